//! Wrong usage, and what the driver cannot do. None of this needs clang.

use std::process::Command;

use crate::workspace::{Workspace, assert_has};

#[test]
fn wrong_usage() {
    let space = Workspace::with(&["main.cl", "twice.cl", "bare.hip"]);
    let build = |args: &[&str]| space.build(args);
    build(&[]).fails(2, "there is no input file");
    build(&["main.cl", "-O2"]).fails(2, "unexpected argument \"-O2\"");
    build(&["main.cl"]).options("-g").options("-w").fails(2, "--options is given twice");
    build(&["main.cl"]).output("").fails(2, "--output FILE is missing");
    build(&["main.cl", "twice.cl", "--compile-only"]).fails(2, "it takes one source");
    build(&["main.o", "--compile-only"]).fails(2, "it takes one source");
    build(&["main.cl"]).hip(&["-O2"]).fails(2, "the arguments after '--' are for HIP");
    build(&["bare.hip"]).options("-O2").fails(2, "HIP takes its arguments after '--'");
    build(&["bare.hip"]).link_options("-create-library").fails(2, "are for OpenCL");
    assert_eq!(space.files(), ["bare.hip", "main.cl", "twice.cl"]);

    let bare = Command::new(env!("CARGO_BIN_EXE_optdef")).args(["build", "k.cl"]).output().unwrap();
    assert_eq!(bare.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&bare.stderr), "--target ID is missing");
}

#[test]
fn malformed_targets() {
    let space = Workspace::with(&["saxpy.cl"]);
    let processors = ["sm_80", "gfx", "gfx9", "GFX90A", "gfx9é", "gfx90a/../x", "gfx+900", "-g"];
    let features = ["gfx90a:", "gfx90a:xnack", "gfx90a:ecc+", "gfx90a:xnack+:xnack-", ":xnack+"];
    for target in processors.into_iter().chain(features) {
        space.build(&["saxpy.cl"]).target(target).fails(2, &format!("'{target}' is not a target"));
    }
    space.build(&["saxpy.cl"]).target("\x1b[2J").fails(2, r"'\u{1b}[2J' is not a target id");
}

#[test]
fn refused_options_name_their_string() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    space.build(&["saxpy.cl"]).options("-cl-mad").fails(1, "did you mean '-cl-mad-enable'?");
    space.build(&["saxpy.cl"]).link_options("-g").fails(1, "--> link-options:1:1");
    space.build(&["saxpy.cl"]).options("-fno-inline").fails(1, "error[internal-option]");
    let run = space.build(&["saxpy.cl"]).env("AMD_OCL_LINK_OPTIONS", "-enable-link-options");
    run.fails(1, "--> AMD_OCL_LINK_OPTIONS:1:1");
    space.build(&["bare.hip"]).hip(&["-mllvm"]).fails(1, "error[missing-value]");
}

#[test]
fn what_the_driver_cannot_do() {
    let space = Workspace::with(&["saxpy.cl"]);
    let cases = [
        ("-x spir", "-x spir is not supported"),
        ("-fbin-encrypt -save-temps", "-fbin-encrypt is not supported"),
        ("-fsanitize=address", "needs a target with xnack+, such as gfx90a:xnack+"),
        ("-Wf,@more", "cannot pass '@more' to clang"),
        ("-Wf,--save-temps=obj", "write plain -save-temps"),
        ("-Wb,@more", "cannot pass '@more' to clang"),
    ];
    for (options, message) in cases {
        space.build(&["saxpy.cl", "--compile-only"]).options(options).fails(1, message);
    }
    assert_eq!(space.files(), ["saxpy.cl"]);
}
