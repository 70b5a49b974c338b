//! HIP sources, with hiprtc's arguments.

use crate::agreement::BARE;
use crate::dumps::{dumps_in, named};
use crate::workspace::{Workspace, assert_has};

const NO_HEADER: &str = "--hiprtc-no-builtin-header";

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19, rocm-device-libs and libamdhip64-dev"]
fn a_kernel_with_the_headers() {
    let space = Workspace::with(&["headers.hip"]);
    let args = ["--offload-arch=gfx90a", "-fgpu-flush-denormals-to-zero", "--save-temps"];
    space.build(&["headers.hip"]).hip(&args).quietly();
    assert_has(&space.notes(), "wave.kd");
    assert_eq!(space.tool("llvm-nm-19", &["-u", "out"]), "");
    let dumps = named("out_0_gfx90a", &[".cl", ".i", ".s", ".so"]);
    assert_eq!(dumps_in(&space, &["headers.hip", "out"]), dumps);
    let assembly = space.text("out_0_gfx90a.s");
    assert!(assembly.contains("denorm_mode_32 0") && !assembly.contains("s_swappc"));

    space.build(&["headers.hip"]).hip(&[NO_HEADER]).fails(1, "undeclared identifier 'threadIdx'");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn a_kernel_without_the_headers() {
    let space = Workspace::with(&["bare.hip"]);
    space.write("more args", "-fno-hip-fp32-correctly-rounded-divide-sqrt -mwavefrontsize64\n");
    let build = |args: &[&str]| {
        let run = space.build(&["bare.hip", "--verbose"]).target("gfx1030");
        let log = run.hip(&[&[NO_HEADER, "-save-temps"], args].concat()).succeeds();
        assert!(!log.contains("warning"), "{log}");
        assert_eq!(space.tool("llvm-nm-19", &["-u", "out"]), "");
        (log, space.text("out_0_gfx1030.s"))
    };

    let (log, assembly) = build(&["-O4", "-Werror", "", "-hip-pch"]);
    for library in ["/hip.bc", "sqrt_on.bc", "wavefrontsize64_off.bc", "unsafe_math_off.bc"] {
        assert_has(&log, library);
    }
    assert!(assembly.contains("v_div_fixup_f32") && assembly.contains("wavefront_size: 32"));

    let (log, assembly) = build(&["-D SCALE=1234", "@more args", "-mcode-object-version=4"]);
    assert!(log.contains("sqrt_off.bc") && log.contains("wavefrontsize64_on.bc"));
    assert!(!assembly.contains("v_div_fixup_f32") && assembly.contains("wavefront_size: 64"));
    assert_has(&assembly, &format!("{:#x}", 1234f32.to_bits()));
    assert_eq!(space.read("out")[8], 2);

    let (log, _) = build(&["-ffast-math"]);
    assert!(log.contains("unsafe_math_on.bc") && log.contains("finite_only_on.bc"));
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn dumps_do_not_change_the_bytes() {
    let space = Workspace::with(&["bare.hip"]);
    space.build(&["bare.hip"]).hip(&[NO_HEADER, "-g", "-DSCALE=2"]).output("plain").quietly();
    let run = space.build(&["bare.hip"]).env("HIPRTC_COMPILE_OPTIONS_APPEND", "--save-temps -g");
    run.hip(&["-D", "SCALE=2", NO_HEADER]).quietly();
    assert!(space.path("out_0_gfx90a.s").exists());
    assert!(space.read("out") == space.read("plain"));
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn relocatable_code_stops_at_bitcode_or_is_linked_later() {
    let space = Workspace::with(&[]);
    let declaration = "extern \"C\" __attribute__((device)) int answer()";
    space.write("answer.hip", format!("{declaration} {{ return 42; }}\n"));
    let kernel = "extern \"C\" __attribute__((global)) void ask(int *out) { *out = answer(); }";
    space.write("ask.hip", format!("{declaration};\n{kernel}\n"));
    let args = [NO_HEADER, "-fgpu-rdc"];

    space.build(&["ask.hip"]).hip(&args).quietly();
    assert_has(&space.tool("llvm-nm-19", &["out"]), "U answer");
    space.build(&["ask.hip", "answer.hip"]).hip(&args).quietly();
    assert!(space.read("out").starts_with(b"BC\xc0\xde"));
    assert_has(&space.tool("llvm-nm-19", &["out"]), "T answer");

    space.build(&["ask.hip", "--compile-only"]).hip(&args).output("ask.o").quietly();
    space.build(&["answer.hip", "--compile-only"]).hip(&args).output("answer.o").quietly();
    space.build(&["ask.o", "answer.o"]).quietly();
    assert_has(&space.notes(), "ask.kd");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_address_sanitizer() {
    let space = Workspace::with(&["bare.hip"]);
    let run = space.build(&["bare.hip"]).target("gfx90a:xnack+");
    run.hip(&[NO_HEADER, "-fsanitize=address"]).quietly();
    assert_has(&space.tool("llvm-nm-19", &["--defined-only", "out"]), "__asan_report_load4");
}

#[test]
fn the_offload_arch_must_be_the_target() {
    let space = Workspace::with(&["bare.hip"]);
    let run = space.build(&["bare.hip"]).hip(&["--gpu-architecture=gfx906"]);
    run.fails(1, "--offload-arch asks for 'gfx906', but the target is gfx90a");

    let run = space.build(&["bare.hip"]).hip(&["--offload-arch=gfx90a", "--offload-arch=gfx906"]);
    run.fails(1, "--offload-arch asks for 'gfx906', but the target is gfx90a");

    // The order of features is no difference, so this gets as far as the search for clang.
    let run = space.build(&["bare.hip", "--compile-only"]).target("gfx90a:xnack+:sramecc-");
    let args = [NO_HEADER, "--offload-arch=gfx90a:sramecc-:xnack+"];
    run.hip(&args).env("PATH", "").env("OPTDEF_CLANG", "none").fails(1, "OPTDEF_CLANG");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn an_option_for_hip_alone_draws_no_warning_from_the_link() {
    let space = Workspace::with(&["bare.hip"]);
    let args = ["--gpu-max-threads-per-block=256", "-fgpu-allow-device-init", "-Werror"];
    space.build(&["bare.hip"]).hip(&[&BARE[..], &args].concat()).quietly();
    assert_has(&space.notes(), ".max_flat_workgroup_size: 256");
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_flag_names_the_language_of_any_source() {
    let space = Workspace::with(&["bare.hip", "twice.cl", "main.cl"]);
    space.write("k.cpp", space.read("bare.hip"));
    space.write("twice.txt", space.read("twice.cl"));
    space.build(&["k.cpp"]).hip(&BARE).fails(1, "give --language");
    space.build(&["k.cpp", "--language", "hip"]).hip(&BARE).quietly();

    space.build(&["main.cl", "--compile-only"]).output("main.o").quietly();
    space.build(&["main.o", "twice.txt", "--language=opencl"]).quietly();
    space.build(&["main.o", "--language=hip"]).fails(1, "it is OpenCL, not HIP");
}

#[test]
#[ignore = "needs clang-19 and libamdhip64-dev"]
fn the_headers_are_those_of_rocm_path() {
    let space = Workspace::with(&[]);
    space.write("k.hip", "#include <hip/hip_runtime.h>\n#include <hip/hip_version.h>\nmine x;\n");
    let build = || space.build(&["k.hip", "--compile-only"]).env("ROCM_PATH", "rocm");
    build().fails(1, "cannot find the HIP headers under 'rocm' (ROCM_PATH)");

    space.write("rocm/include/file", "");
    space.tool("cp", &["-rL", "/usr/include/hip", "rocm/include"]);
    let version = "rocm/include/hip/hip_version.h";
    space.write(version, space.text(version) + "typedef int mine;\n");
    build().quietly();
    space.write("k.hip", "#include <hip/hip_version.h>\nmine x;\n");
    build().hip(&[NO_HEADER]).quietly();
}

#[test]
#[ignore = "needs clang-19 and libamdhip64-dev"]
fn the_macros_of_hiprtc_work() {
    let space = Workspace::with(&[]);
    let compile = || space.build(&["k.hip", "--compile-only"]);
    let version = "static_assert(HIP_VERSION_MAJOR >= 5 && HIP_VERSION_MINOR + HIP_VERSION_PATCH);";
    space.write("k.hip", format!("{version}\n#include <hip/hip_version.h>\n"));
    compile().hip(&BARE).quietly();

    space.write("k.hip", "static_assert(__is_same(ptrdiff_t, WANTED));\n");
    compile().hip(&["-DWANTED=long"]).quietly();
    compile().hip(&["-DWANTED=long long", "-D__HIPRTC_PTRDIFF_T_IS_LONG_LONG__=1"]).quietly();
}
