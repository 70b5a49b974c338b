//! A kernel sees the macros, headers and functions that a runtime gives it.

use std::os::unix::fs::symlink;

use crate::agreement::BARE;
use crate::toolchain::targets;
use crate::workspace::{Workspace, assert_has};

/// Builds `source` for every target, without a warning or an undefined symbol.
#[track_caller]
fn assert_builds(name: &str, source: &str, options: &str) {
    let space = Workspace::with(&[]);
    space.write(name, format!("{source}\n"));
    for target in targets() {
        let run = space.build(&[name]).target(target);
        let args: Vec<_> = options.split_whitespace().collect();
        if name.ends_with(".hip") { run.hip(&args) } else { run.options(options) }.quietly();
        assert_eq!(space.tool("llvm-nm-19", &["-u", "out"]), "");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_media_functions() {
    let mut source = "kernel void k(global uint *v) { v[0] = amd_bitalign(v[1], v[2], 7u); }
        kernel void pack(global uint4 *u, float4 f) { u->x = amd_pack(f) + amd_sad4(*u, *u, 1u); }"
        .to_owned();
    for n in ["", "2", "3", "4", "8", "16"] {
        source += &format!(
            "kernel void k_{n}(global int{n} *i, global uint{n} *u,
                               global float{n} *f, global ulong{n} *l) {{"
        );
        for name in ["bitalign", "bytealign", "lerp", "sad", "sadhi", "sadd", "sadw", "msad", "bfe"]
        {
            source += &format!("*u = amd_{name}(u[0], u[1], u[2]);");
        }
        for (name, v) in
            ["min3", "median3", "max3"].iter().flat_map(|it| ["i", "u", "f"].map(|v| (it, v)))
        {
            source += &format!("*{v} = amd_{name}({v}[0], {v}[1], {v}[2]);");
        }
        source += "*i = amd_bfe(*i, *u, *u); *u = amd_bfm(*u, *u);
            *f += amd_unpack0(*u) + amd_unpack1(*u) + amd_unpack2(*u) + amd_unpack3(*u);
            *l = amd_qsad(*l, *u, *l) + amd_mqsad(*l, *u, *l); }";
    }
    let space = Workspace::with(&[]);
    space.write("k.cl", source + "\n");
    space.build(&["k.cl"]).options("-Werror -Dwidth=1 -Dsrc0=2 -Dname=3").quietly();
    assert_has(&space.tool("llvm-objdump-19", &["-d", "out"]), "v_sad_u8");
}

/// clang 22 names the atomic functions otherwise than the clang that built any packaged library.
#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_atomics_of_opencl_3_link() {
    let source = "kernel void k(global atomic_int *n) {
        atomic_fetch_add_explicit(n, 1, memory_order_relaxed, memory_scope_work_group);
        atomic_fetch_sub(n, atomic_load_explicit(n, memory_order_acquire, memory_scope_device)); }";
    for options in ["-cl-std=CL2.0", "-cl-std=CL3.0"] {
        assert_builds("k.cl", source, options);
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn opencl_3_has_what_opencl_2_has() {
    let source = "global int total;
        int first(int *generic_pointer) { return *generic_pointer; }
        int width(read_write image2d_t image) { return get_image_width(image); }
        kernel void k(global int *out) {
            total = work_group_reduce_add(first(out)) + sub_group_reduce_add(*out);
            *out = CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE >= 65536;
        }";
    for options in ["-cl-std=CL2.0", "-cl-std=CL3.0 -Werror", "-cl-std=CLC++2021"] {
        assert_builds("k.cl", source, options);
    }
    assert_builds("k.cl", "#ifdef CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE\n#error\n#endif", "");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_name_of_a_source_says_that_it_is_cpp() {
    let template = "template <class T> T same(T x) { return x; }";
    assert_builds(
        "k.clcpp",
        &format!("{template} kernel void k(global int *o) {{ *o = same(1); }}"),
        "",
    );

    let space = Workspace::with(&["main.cl"]);
    let twice = "extern \"C\" float twice(float x) { return 2 * same(x); }";
    space.write("twice.clcpp", format!("{template}\n{twice}\n"));
    space.build(&["main.cl", "twice.clcpp"]).quietly();
    space.build(&["twice.clcpp"]).options("-x clc").fails(1, "unknown type name 'template'");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19, rocm-device-libs and libamdhip64-dev"]
fn hip_is_compiled_as_hiprtc_does() {
    let source = "#ifndef __HIPCC_RTC__\n#error offline\n#endif
        typedef long long int64_t;
        template <auto N> struct S {};
        static_assert(HIP_VERSION_MAJOR >= 5 && sizeof(ptrdiff_t) == 8, \"\");
        extern \"C\" __global__ void k(float *out) {
            atomicAdd(out, sinf(out[threadIdx.x]));
        }";
    // hashcat passes the second pair.
    for options in ["-Werror", "-nocudainc -nocudalib"] {
        assert_builds("k.hip", source, options);
    }
    let empty = "extern \"C\" __global__ void k() {}";
    assert_builds("k.hip", &format!("#ifdef __HIPCC_RTC__\n#error\n#endif\n{empty}"), BARE[0]);
    assert_builds(
        "k.hip",
        &format!("static_assert(__cplusplus == 201402, \"\");{empty}"),
        "-std=c++14",
    );
}

/// Debian's headers for these need what clang 22 has dropped.
#[test]
#[ignore = "needs clang-19, lld-19, llvm-19, rocm-device-libs and libamdhip64-dev"]
fn hip_has_barriers_warps_and_halves_with_or_without_an_include() {
    let kernel = "extern \"C\" __global__ void k(float *out, __half *h, hipFloatComplex *c) {
        __syncthreads();
        *out = __shfl_down(*out, warpSize / 2) + __half2float(*h) + hipCrealf(*c); }";
    assert_builds("k.hip", kernel, "");
    let includes = "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>";
    assert_builds("k.hip", &format!("{includes}\n{kernel}"), "");
}

#[test]
#[ignore = "needs clang-19"]
fn headers_are_found_where_the_system_finds_them() {
    let space = Workspace::with(&[]);
    space.write("=inc/a.h", "");
    space.write("real/inc/b.h", "");
    space.write("real/deep/file", "");
    symlink("real/deep", space.path("link")).unwrap();
    space.write("k.cl", "#include <a.h>\n#include <b.h>\n");
    space
        .build(&["k.cl", "--compile-only"])
        .options("-I =inc -I link/../inc")
        .output("k.o")
        .quietly();
    space.build(&["k.o"]).link_options("-create-library").quietly();
    // To clang, the = stands for the system root, if there is one.
    space.write("k.hip", "#include <b.h>\n");
    let args = [BARE[0], BARE[1], "-I", "=inc", "-Ilink/../inc"];
    space.build(&["k.hip", "--compile-only"]).hip(&args).quietly();
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn the_variable_for_hip_links_is_read_where_objects_are_linked() {
    let space = Workspace::with(&["bare.hip"]);
    let build = |args: &[&str]| {
        space.build(args).env("HIPRTC_LINK_OPTIONS_APPEND", "-Xoffload-linker --bogus")
    };
    build(&["bare.hip"]).hip(&BARE).quietly();
    build(&["bare.hip", "--compile-only"]).hip(&BARE).output("bare.o").quietly();
    build(&["bare.o"]).fails(1, "unknown argument '--bogus'");
    space.build(&["bare.o"]).env("HIPRTC_COMPILE_OPTIONS_APPEND", "--bogus").quietly();
}
