//! Objects, libraries and the merge of link options.

use crate::workspace::{Workspace, assert_has};

const FLUSH: &str = "-cl-denorms-are-zero";

fn compile(space: &Workspace, source: &str, options: &str, output: &str) {
    space.build(&[source, "--compile-only"]).options(options).output(output).quietly();
}

/// Links, and gives the warnings and the assembly.
fn link(space: &Workspace, inputs: &[&str], options: &str) -> (String, String) {
    let log = space.build(inputs).link_options(&format!("{options} -save-temps-all")).succeeds();
    assert_eq!(space.tool("llvm-nm-19", &["-u", "out"]), "");
    (log, space.text("out_0_gfx90a.s"))
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn separate_steps_give_the_bytes_of_one() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    let options = "-O2 -g -cl-std=CL2.0 -cl-mad-enable -Wb,-unroll-count=2";
    space.build(&["main.cl", "twice.cl"]).options(options).link_options(FLUSH).quietly();
    compile(&space, "main.cl", options, "main.o");
    compile(&space, "twice.cl", options, "twice.o");
    space.build(&["main.o", "twice.o"]).link_options(FLUSH).output("stepwise").quietly();
    assert!(space.read("out") == space.read("stepwise"));
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn a_library_takes_link_options_only_if_it_was_made_to() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    compile(&space, "main.cl", "-DMAIN", "main.o");
    compile(&space, "twice.cl", "-I.", "twice.o");
    let library = |inputs: &[&str], options, name| {
        space.build(inputs).link_options(options).output(name).quietly();
    };
    library(&["twice.o"], "-enable-link-options -create-library", "open.a");
    library(&["twice.o"], "-create-library", "closed.a");
    library(&["open.a", "main.o"], "-create-library", "closed-again.a");

    assert_eq!(link(&space, &["main.o", "closed.a"], "").0, "");
    let (log, assembly) = link(&space, &["open.a", "main.o"], FLUSH);
    assert_eq!(log, "");
    assert_has(&assembly, "denorm_mode_32 0");
    assert!(!assembly.contains("s_swappc"), "the option keeps a call from inlining");

    let (log, _) = link(&space, &["main.o", "closed.a"], FLUSH);
    assert_has(&log, "inconsistent options: those of 'closed.a' differ from those of 'main.o'");
    let (log, assembly) = link(&space, &["closed-again.a"], FLUSH);
    assert_has(&log, "the link options do not apply to 'closed-again.a'");
    assert_has(&assembly, "denorm_mode_32 3");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_compile_options_can_ask_for_a_library() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    space.build(&["twice.cl"]).options("-create-library").output("twice.a").quietly();
    space.build(&["main.cl", "twice.a"]).quietly();
    assert_has(&space.notes(), "doubled.kd");

    // An object does not pass the wish on to its link.
    let log = space.build(&["twice.cl", "--compile-only"]).options("-create-library").output("o");
    assert_has(&log.succeeds(), "'-create-library' had no effect: it is meant for the link stage");
    let log = space.build(&["o", "main.cl"]).options("-enable-link-options").succeeds();
    assert_eq!(log, "warning: '-enable-link-options' had no effect: it needs -create-library\n");
    assert_has(&space.notes(), "doubled.kd");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn link_options_change_the_code() {
    let space = Workspace::with(&["effects.cl", "loop.cl"]);
    compile(&space, "effects.cl", "", "effects.o");
    let plain = link(&space, &["effects.o"], "").1;
    // A division scales its operands to stay exact, and sin asks if its argument is finite.
    let cases =
        [("-cl-unsafe-math-optimizations", "v_frexp"), ("-cl-finite-math-only", "v_cmp_class")];
    for (option, gone) in cases {
        let changed = link(&space, &["effects.o"], option).1;
        assert!(plain.contains(gone) && !changed.contains(gone), "{option}");
    }

    compile(&space, "loop.cl", "-Wb,-unroll-threshold=0,-unroll-partial-threshold=0", "loop.o");
    let stores = |options| link(&space, &["loop.o"], options).1.matches("global_store").count();
    assert_eq!(stores(""), 1);
    assert_eq!(
        stores("-Wb,-unroll-count=4,-unroll-threshold=300,-unroll-partial-threshold=300"),
        4
    );

    compile(&space, "loop.cl", "-cl-std=CL2.0", "loop.o");
    let is_uniform = |options| link(&space, &["loop.o"], options).1.contains("uniform_work_group");
    assert!(is_uniform("-cl-uniform-work-group-size") && !is_uniform(""));
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn inputs_with_different_options_draw_one_warning() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    compile(&space, "main.cl", "-cl-finite-math-only", "main.o");
    compile(&space, "twice.cl", "-O1", "twice.o");
    for (inputs, level) in [(["main.o", "twice.o"], " -O3 "), (["twice.o", "main.o"], " -O1 ")] {
        let log = space.build(&[inputs[0], inputs[1], "--verbose"]).succeeds();
        assert_eq!(log.matches("warning: inconsistent options").count(), 1, "{log}");
        assert_has(&log, "oclc_finite_only_off.bc");
        assert_has(&log, level);
    }

    let log = space.build(&["twice.o"]).options("-O0 -time").succeeds();
    assert_has(&log, "'-O0' had no effect: it is meant for the frontend stage");
    assert_eq!(log.matches("had no effect").count(), 1, "{log}");
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn any_input_may_need_the_sanitizer() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    let run = space.build(&["main.cl", "--compile-only"]).options("-fsanitize=address");
    run.target("gfx90a:xnack+").output("main.o").quietly();
    space.build(&["twice.cl", "main.o"]).target("gfx90a:xnack+").quietly();
    assert_has(&space.tool("llvm-nm-19", &["--defined-only", "out"]), "__asan_report_load4");
}

#[test]
#[ignore = "needs clang-19 and rocm-device-libs"]
fn a_symbol_that_is_defined_twice_is_named() {
    let space = Workspace::with(&["twice.cl"]);
    space.build(&["twice.cl", "twice.cl"]).fails(1, "'twice': symbol multiply defined");
}
