//! Options change the code as they should.

use optdef::opencl::{self, Stage};

use crate::workspace::{Workspace, assert_has};

/// Builds `kernel` without a warning or an undefined symbol, and dumps its assembly.
fn built(kernel: &str, target: &str, options: &str) -> Workspace {
    let space = Workspace::with(&[kernel]);
    let options = format!("{options} -dump-flags=isa,bc-optimized");
    space.build(&[kernel]).target(target).options(&options).quietly();
    assert_eq!(space.tool("llvm-nm-19", &["-u", "out"]), "", "{options}");
    space
}

fn assembly(kernel: &str, options: &str) -> String {
    built(kernel, "gfx90a", options).text("out_0_gfx90a.s")
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn math_options() {
    let plain = assembly("effects.cl", "");
    // Each option, what it takes out of the plain assembly, and what it puts in.
    let cases = [
        ("-cl-fast-relaxed-math", Some("v_cmp_u_f32"), None),
        ("-cl-finite-math-only", Some("v_cmp_u_f32"), None),
        ("-cl-denorms-are-zero", Some("denorm_mode_32 3"), Some("denorm_mode_32 0")),
        ("-cl-fp32-correctly-rounded-divide-sqrt", None, Some("v_div_fixup_f32")),
        ("-cl-single-precision-constant", Some("0x3f0\n"), Some("0x3ec\n")),
        ("-fuse-native", None, Some("v_sin_f32")),
    ];
    for (option, gone, new) in cases {
        let changed = assembly("effects.cl", option);
        assert!(gone.is_none_or(|it| plain.contains(it) && !changed.contains(it)), "{option}");
        assert!(new.is_none_or(|it| !plain.contains(it) && changed.contains(it)), "{option}");
        assert!(!changed.contains("s_swappc"), "{option} keeps a library call from inlining");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn options_and_target_choose_the_device_libraries() {
    let space = Workspace::with(&["saxpy.cl"]);
    let libraries = |target, options| {
        let log =
            space.build(&["saxpy.cl", "--verbose"]).target(target).options(options).succeeds();
        let names = log.split(' ').filter_map(|word| word.rsplit_once('/')?.1.strip_suffix(".bc"));
        names.map(|name| name.trim_start_matches("oclc_")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        libraries("gfx906", ""),
        "opencl ocml ockl daz_opt_off unsafe_math_off finite_only_off correctly_rounded_sqrt_off \
         wavefrontsize64_on isa_version_906 abi_version_500"
    );
    let options = "-cl-denorms-are-zero -cl-fast-relaxed-math -code-object-version=4 \
                   -cl-fp32-correctly-rounded-divide-sqrt";
    assert_eq!(
        libraries("gfx1030", options),
        "opencl ocml ockl daz_opt_on unsafe_math_on finite_only_on correctly_rounded_sqrt_on \
         wavefrontsize64_off isa_version_1030 abi_version_400"
    );
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn optimisation_debug_information_and_code_object_version() {
    let facts = |options| {
        let space = built("saxpy.cl", "gfx90a", options);
        let ir = space.tool("llvm-dis-19", &["out_0_gfx90a_optimized.bc", "-o", "-"]);
        let sections = space.tool("llvm-readelf-19", &["--sections", "out"]);
        let attributes = ["optnone", "optsize"].map(|attribute| ir.contains(attribute));
        (attributes, sections.contains(".debug_info"), space.read("out")[8])
    };
    assert_eq!(facts("-O4 -Werror -I. -code-object-version=5"), ([false, false], false, 3));
    assert_eq!(facts("-O0 -code-object-version=4"), ([true, false], false, 2));
    assert_eq!(facts("-O5 -g"), ([false, true], true, 3));
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn target_and_printf_are_in_the_notes() {
    for (target, options) in [("gfx90a:xnack+", ""), ("gfx1030", "-O0")] {
        let notes = built("hello.cl", target, options).notes();
        let line = notes.lines().find(|line| line.starts_with("amdhsa.target")).unwrap();
        assert!(line.trim_end_matches('\'').ends_with(&format!("amdhsa--{target}")), "{line}");
        assert_has(&notes, "amdhsa.printf");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn llvm_gets_its_arguments() {
    let stores = |options| assembly("loop.cl", options).matches("global_store").count();
    assert_eq!(stores("-Wb,-unroll-count=1"), 1);
    assert_eq!(stores("-Wb,-unroll-count=4"), 4);
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_address_sanitizer_acts_before_the_link() {
    let space = built("saxpy.cl", "gfx90a:xnack+", "-fsanitize=address");
    assert_has(&space.tool("llvm-nm-19", &["out"]), "__asan_report_load4");

    let run = space.build(&["saxpy.cl", "--verbose"]).target("gfx90a:xnack+");
    let log = run.options("-Wf,-fsanitize=address").succeeds();
    let has_it: Vec<_> = log.lines().map(|call| call.contains("-fsanitize=address")).collect();
    assert_eq!(has_it, [true, true, false, false, false, false]);
}

#[test]
#[ignore = "needs clang-19"]
fn the_source_sees_its_language_and_macros() {
    let space = Workspace::with(&[]);
    space.write("my dir/n.h", "#define FROM_HEADER 7\n");
    let cases = [
        ("", "__OPENCL_C_VERSION__ == 120 && __OPENCL_VERSION__ == 200 && __IMAGE_SUPPORT__"),
        ("-cl-std=CL3.0", "__OPENCL_C_VERSION__ == 300 && __OPENCL_VERSION__ == 300"),
        ("-x clc++", "__OPENCL_CPP_VERSION__ == 100"),
        ("-mno-image-support", "!defined(__IMAGE_SUPPORT__)"),
        (r#"-D N=4 -I "my dir" -Wf,-include,n.h"#, "N + FROM_HEADER == 11"),
    ];
    for (options, condition) in cases {
        space.write("k.cl", format!("#if !({condition})\n#error wrong\n#endif\n"));
        space.build(&["k.cl", "--compile-only"]).options(options).quietly();
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_language_version_reaches_the_notes_and_a_forced_include_is_compiled_once() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    space.build(&["main.cl"]).options("-cl-std=CL2.0 -Wf,-include,twice.cl").quietly();
    assert_has(&space.notes(), ".language_version:\n      - 2\n      - 0");
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn equal_keys_give_equal_bytes() {
    let space = Workspace::with(&["effects.cl"]);
    let pairs = [
        ("-g -DN=1", "-O1 -O3 -cl-std=cl1.2 -g -D N=1 -save-temps-all=a -time -buildlog=log"),
        ("-O0 -g -fsanitize=address", "-g -fsanitize=address -cl-opt-disable -o b -licm=0"),
        ("-fuse-native -Wf,-DA,-DB", "-fuse-native=all -Wf,-DA -Wf,-DB -fno-bin-exe"),
    ];
    for (one, other) in pairs {
        let key = |options| opencl::parse(options).unwrap().cache_key(Stage::Backend);
        assert_eq!(key(one), key(other), "{one}");
        for args in [&["effects.cl", "--internal"][..], &["effects.cl", "--compile-only"]] {
            space.build(args).target("gfx90a:xnack+").options(one).output("one").succeeds();
            space.build(args).target("gfx90a:xnack+").options(other).output("other").succeeds();
            assert!(space.read("one") == space.read("other"), "{args:?} {one}");
        }
    }
}
