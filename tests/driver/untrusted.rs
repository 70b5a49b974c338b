//! `--untrusted`, for those who build other people's options.

use std::process::Command;

use crate::agreement::BARE;
use crate::workspace::{Workspace, assert_has};

const REFUSED: &str = "error[privileged-option]";

#[test]
fn what_can_load_code_or_touch_files_is_refused() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    space.write("r", "-O0\n");
    let opencl = || space.build(&["saxpy.cl", "--untrusted"]);
    for options in [
        "-Wf,-fplugin=p.so",
        "-Wb,-info-output-file=f",
        "-Wh,x",
        "-buildlog=f",
        "-save-temps",
        "-save-temps-all=f",
        "-o f",
        "-dump-flags=cl",
        "-dump-prefix=f",
        "--load-fe-dll=p.so",
        "-I @r",
    ] {
        opencl().options(&format!("-O2 {options}")).fails(1, REFUSED);
    }
    opencl().link_options("-Wb,-load=p.so").fails(1, REFUSED);
    for args in [
        "-fplugin=p.so",
        "-fnot-yet-invented",
        "-Xclang -load",
        "-mllvm -load=p.so",
        "-Xarch_device -fpass-plugin=p.so",
        "-Xoffload-linker --reproduce=f",
        "-MF f",
        "--save-temps",
        "@r",
        "-D@r",
        "-include @r",
        "-include secret",
        "-includesecret",
        "--include=secret",
        "-imacros secret",
        "-include-pch secret",
        "-fsanitize-ignorelist=secret",
        "other.hip",
        // To clang, -include is the value of -G, and the plug-in an option.
        "-G -include -fplugin=p.so",
    ] {
        let args: Vec<_> = args.split(' ').collect();
        space.build(&["bare.hip", "--untrusted"]).hip(&args).fails(1, REFUSED);
    }
    assert_eq!(space.files(), ["bare.hip", "r", "saxpy.cl"]);
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn ordinary_options_and_those_of_the_operator_work() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    let run = space.build(&["saxpy.cl", "--untrusted"]).env("AMD_OCL_BUILD_OPTIONS", "-o kept");
    run.options("-O2 -DN=4 -I. -cl-fast-relaxed-math").quietly();
    assert!(space.path("kept_0_gfx90a.bin").exists());

    // A value stays a value in every step, whichever of clang's options it looks like.
    let values = ["-I-emit-obj", "-I-o", "-I-include", "-I-fpass-plugin=p.so", "-isystem", "-c"];
    let args = [&BARE[..], &values, &["-iquote", "-fpass-plugin=p.so", "-ffast-math"]].concat();
    space.build(&["bare.hip", "--untrusted"]).hip(&args).quietly();
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn an_object_cannot_bring_a_privileged_option() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    space.build(&["saxpy.cl", "--compile-only"]).options("-Wf,-mcumode").output("a.o").quietly();
    let args = [BARE[0], BARE[1], "-mcumode"];
    space.build(&["bare.hip", "--compile-only"]).hip(&args).output("b.o").quietly();
    for object in ["a.o", "b.o"] {
        space.build(&[object]).quietly();
        space
            .build(&[object, "--untrusted"])
            .fails(1, "it carries options that this optdef refuses");
    }
}

#[test]
fn explain_has_the_same_switch() {
    let explain = |args: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_optdef")).arg("explain").args(args).output().unwrap()
    };
    assert!(explain(&["--untrusted", "-O2 -DN"]).status.success());
    assert!(explain(&["-buildlog=f"]).status.success());
    let refused = explain(&["--untrusted", "-buildlog=f"]);
    assert_eq!(refused.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&refused.stderr), REFUSED);
}

/// An option that lost its value on the way would take the next word, and free the one after that.
#[test]
#[ignore = "needs clang-19"]
fn an_empty_value_frees_no_other_word() {
    let space = Workspace::with(&["bare.hip"]);
    space.write("secret", "#error the secret\n");
    for option in ["-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "--std"] {
        for value in ["", " "] {
            let args = [BARE[0], BARE[1], option, value, "-isystem", "-includesecret"];
            let ended =
                space.build(&["bare.hip", "--compile-only", "--untrusted"]).hip(&args).run();
            assert!(!ended.stderr.contains("the secret"), "{option} {value:?}: {}", ended.stderr);
        }
    }
}
