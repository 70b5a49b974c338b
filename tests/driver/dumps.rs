//! Each dump option writes exactly its files.

use crate::agreement::BARE;
use crate::workspace::{Run, Workspace, assert_has};

const SAVE_TEMPS: [&str; 4] = [".cl", ".i", ".s", ".so"];
const ALL: [&str; 7] = [".bin", ".cl", ".i", ".s", ".so", "_linked.bc", "_optimized.bc"];

/// The files that a build of `saxpy.cl` leaves besides its output.
fn left_by(configure: impl for<'w> FnOnce(Run<'w>) -> Run<'w>) -> Vec<String> {
    let space = Workspace::with(&["saxpy.cl"]);
    configure(space.build(&["saxpy.cl"])).succeeds();
    dumps_in(&space, &["out", "saxpy.cl"])
}

pub fn dumps_in(space: &Workspace, others: &[&str]) -> Vec<String> {
    space.files().into_iter().filter(|name| !others.contains(&name.as_str())).collect()
}

pub fn named(stem: &str, suffixes: &[&str]) -> Vec<String> {
    suffixes.iter().map(|suffix| format!("{stem}{suffix}")).collect()
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn each_option_writes_its_files() {
    let cases: [(&str, &str, &[&str]); 10] = [
        ("", "", &[]),
        ("-save-temps", "out", &SAVE_TEMPS),
        (r#"-save-temps="a b""#, "a b", &SAVE_TEMPS),
        ("-save-temps=_temp", "_temp", &SAVE_TEMPS),
        ("-save-temps-all", "out", &ALL),
        ("-o k", "k", &[".bin"]),
        ("-dump-flags=i,bc-linked -dump-prefix=-p", "-p", &[".i", "_linked.bc"]),
        ("-dump-flags=0x548", "out", &[".s", ".so", "_optimized.bc"]),
        ("-dump-prefix=p", "", &[]),
        ("-save-temps-all -fno-enable-dump", "", &[]),
    ];
    for (options, prefix, suffixes) in cases {
        let expected = named(&format!("{prefix}_0_gfx90a"), suffixes);
        assert_eq!(left_by(|run| run.options(options)), expected, "{options}");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn an_internal_build_dumps_every_stage() {
    let space = Workspace::with(&["saxpy.cl"]);
    let run = space.build(&["saxpy.cl", "--internal"]).target("gfx90a:xnack+");
    run.options("-save-temps-all=k").quietly();
    let stem = "k_0_gfx90a_xnack+";
    let all = named(stem, &[&ALL[..], &["_original.bc"]].concat());
    assert_eq!(dumps_in(&space, &["out", "saxpy.cl"]), all);

    let dump = |suffix| format!("{stem}{suffix}");
    assert_eq!(space.read(&dump(".cl")), space.read("saxpy.cl"));
    assert_eq!(space.read(&dump(".so")), space.read("out"));
    assert_eq!(space.read(&dump(".bin")), space.read("out"));
    assert_has(&space.text(&dump(".i")), "# 1 \"saxpy.cl\"");
    assert_has(&space.text(&dump(".s")), ".amdhsa_kernel saxpy");
    let ir = |suffix| space.tool("llvm-dis-19", &[&dump(suffix), "-o", "-"]);
    assert!(ir("_original.bc").contains("alloca") && !ir("_optimized.bc").contains("alloca"));
    assert!(ir("_linked.bc").contains("@__ockl_") && !ir("_optimized.bc").contains("@__ockl_"));
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn the_environment_and_the_link_options_ask_for_dumps() {
    let from_env = left_by(|run| run.env("AMD_OCL_BUILD_OPTIONS_APPEND", "-save-temps=e"));
    assert_eq!(from_env, named("e_0_gfx90a", &SAVE_TEMPS));
    let ignored = left_by(|run| run.options("-ignore-env").env("AMD_OCL_BUILD_OPTIONS", "-o e"));
    assert_eq!(ignored, [""; 0]);

    let of_the_link = named("l_0_gfx90a", &[".bin", ".s", ".so", "_linked.bc"]);
    assert_eq!(left_by(|run| run.link_options("-save-temps-all=l")), of_the_link);
    assert_eq!(left_by(|run| run.env("AMD_OCL_LINK_OPTIONS", "-save-temps-all=l")), of_the_link);
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn each_source_and_the_link_have_their_own_number() {
    let space = Workspace::with(&["main.cl", "twice.cl"]);
    space.build(&["main.cl", "twice.cl"]).options("-dump-flags=cl,o").quietly();
    let expected = ["out_0_gfx90a.cl", "out_1_gfx90a.cl", "out_2_gfx90a.so"];
    assert_eq!(dumps_in(&space, &["main.cl", "twice.cl", "out"]), expected);
    assert_eq!(space.read("out_1_gfx90a.cl"), space.read("twice.cl"));
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn an_object_does_not_remember_its_dumps() {
    let space = Workspace::with(&["saxpy.cl"]);
    space.build(&["saxpy.cl", "--compile-only"]).options("-save-temps-all=c").output("o").quietly();
    space.build(&["o"]).quietly();
    space.build(&["o"]).options("-save-temps=l").quietly();
    let expected =
        [named("c_0_gfx90a", &[".cl", ".i", "_optimized.bc"]), named("l_0_gfx90a", &[".s", ".so"])];
    assert_eq!(dumps_in(&space, &["saxpy.cl", "o", "out"]), expected.concat());
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn only_a_dump_makes_an_extra_call() {
    let space = Workspace::with(&["saxpy.cl"]);
    let calls = |options| {
        let log = space.build(&["saxpy.cl", "--verbose"]).options(options).succeeds();
        (log.lines().count(), log.contains(" -E "), log.contains(" -S "))
    };
    assert_eq!(calls(""), (6, false, false));
    assert_eq!(calls("-save-temps"), (8, true, true));
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_dump_that_cannot_be_written_is_a_warning() {
    let space = Workspace::with(&["saxpy.cl"]);
    let log = space.build(&["saxpy.cl"]).options("-o absent/k").succeeds();
    assert_has(&log, "warning: cannot write the dump 'absent/k_0_gfx90a.bin': No such file");
    assert_eq!(space.files(), ["out", "saxpy.cl"]);

    space.write("out_0_gfx90a.cl", "// Edited since it was dumped.\n");
    let run = space.build(&["saxpy.cl", "out_0_gfx90a.cl"]).options("-dump-flags=cl");
    assert_has(&run.succeeds(), "'out_0_gfx90a.cl': it is also an input");
    assert_eq!(space.text("out_0_gfx90a.cl"), "// Edited since it was dumped.\n");
}

#[test]
#[ignore = "needs clang-19 and rocm-device-libs"]
fn dumps_that_this_build_does_not_make_are_reported() {
    let space = Workspace::with(&["saxpy.cl"]);
    let log = space.build(&["saxpy.cl", "--compile-only"]).options("-o k").succeeds();
    assert_eq!(
        log,
        "warning: nothing was dumped: no stage of this build makes what was asked for\n"
    );
    assert_eq!(space.files(), ["out", "saxpy.cl"]);
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_failed_build_keeps_the_dumps_so_far() {
    let space = Workspace::with(&["main.cl"]);
    space.write("bad.cl", "kernel void k() { nonsense; }\n");
    space.build(&["bad.cl"]).options("-save-temps=a").fails(1, "compiling 'bad.cl' failed");
    space.build(&["main.cl"]).options("-save-temps=b").fails(1, "undefined hidden symbol: twice");
    let expected = [named("a_0_gfx90a", &[".cl", ".i"]), named("b_0_gfx90a", &[".cl", ".i", ".s"])];
    assert_eq!(dumps_in(&space, &["main.cl", "bad.cl"]), expected.concat());
}

#[test]
#[ignore = "needs clang-19"]
fn builds_in_one_directory_keep_their_dumps_apart() {
    let space = Workspace::with(&["main.cl", "twice.cl", "bare.hip"]);
    space.write("sub/file", "");
    let compile = |source, output| space.build(&[source, "--compile-only"]).output(output);
    compile("main.cl", "k.a").options("-dump-flags=cl").quietly();
    compile("twice.cl", "k.b").options("-dump-flags=cl").quietly();
    compile("bare.hip", "sub/k.a").hip(&[BARE[0], BARE[1], "--save-temps"]).quietly();
    compile("./twice.cl", "/dev/null").options("-dump-flags=cl").quietly();
    for (prefix, source) in
        [("k.a", "main.cl"), ("k.b", "twice.cl"), ("sub/k.a", "bare.hip"), ("twice.cl", "twice.cl")]
    {
        assert_eq!(space.text(&format!("{prefix}_0_gfx90a.cl")), space.text(source));
    }
}
