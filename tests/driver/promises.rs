//! Keys cover the output, files stay whole, and nothing outlives a build.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::Duration;

use optdef::driver::{Driver, Error, Job, Message};
use optdef::opencl::{self, Stage};

use crate::agreement::BARE;
use crate::workspace::{Run, Workspace, assert_has};

const HIDDEN: &str = "which would read options from a file";

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn no_spelling_reads_options_from_a_file() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    space.write("r", "-O0\n");
    for options in [
        "-I@r",
        "-I @r",
        "-Wf,-Xclang=@r",
        "-Wf,--config=./r",
        "-Wf,--config,./r",
        "-Wf,--config-user-dir=.",
        "-Wf,--driver-mode=cl",
        "-Wf,-mllvm=@r",
        "-Wf,--for-linker=@r",
        "-Wf,--for-linker=--mllvm=@r",
    ] {
        space.build(&["saxpy.cl"]).options(options).fails(1, HIDDEN);
    }
    for args in [&["-Wp,@r"][..], &["-D@r"], &["-include@r"], &["-Xarch_device", "-I@r"]] {
        space.build(&["bare.hip"]).hip(&[&BARE, args].concat()).fails(1, HIDDEN);
    }
    space.build(&["saxpy.cl"]).options("-I./@r -DAT=@r").quietly();
    // A warning that repeats this would pass for the command that clang wants to run.
    let run = space.build(&["bare.hip"]).hip(&["-Wx\n \"false\" \"-emit-obj\""]);
    run.fails(1, "would then look like the commands");
}

#[test]
#[ignore = "needs clang-19"]
fn equal_keys_give_equal_objects_and_libraries() {
    let space = Workspace::with(&["effects.cl"]);
    for (one, other) in [
        ("-g -fuse-native", "-fuse-native -g"),
        ("-Wb,-unroll-count=2 -DA -w", "-DA -Wb,-unroll-count=2 -w"),
        ("-g -w -Wf,-g -DA", "-Wf,-g -w -g -DA"),
        ("-fuse-native -Wb,-amdgpu-use-native=all", "-Wb,-amdgpu-use-native=all -fuse-native"),
    ] {
        let key = |options| opencl::parse(options).unwrap().cache_key(Stage::Link);
        let (one_key, other_key) = (key(one), key(other));
        assert_eq!(one_key, other_key, "{one}");
        for product in [&["--compile-only"][..], &["--link-options", "-create-library"]] {
            let bytes = |options| {
                space.build(&[&["effects.cl"], product].concat()).options(options).succeeds();
                space.read("out")
            };
            assert!(bytes(one) == bytes(other), "{one} {product:?}");
        }
    }
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn no_scratch_name_reaches_the_output() {
    let space = Workspace::with(&["bare.hip"]);
    let source = "kernel void k(global uint *v) { *v = amd_bfm(v[1], v[2]); }";
    space.write("k.cl", format!("\u{feff}{source}\n"));
    let bytes = |source, options, args: &[&str]| {
        space.build(&[source]).options(options).hip(args).succeeds();
        space.read("out")
    };
    let recorded = ["-g3", "-frecord-command-line", "-grecord-command-line"];
    let options = format!("-Wf,{}", recorded.join(","));
    assert!(bytes("k.cl", &options, &[]) == bytes("k.cl", &options, &[]));
    let args = [&BARE[..], &recorded].concat();
    assert!(bytes("bare.hip", "", &args) == bytes("bare.hip", "", &args));
}

#[test]
#[ignore = "needs clang-19"]
fn a_log_or_a_dump_damages_nothing_that_the_build_reads() {
    let space = Workspace::with(&[]);
    let source = "#include \"q.h\"\n#warning mind\nconstant int n = N;\n";
    space.write("s.cl", source);
    space.write("q.h", "#define N 1\n");
    space.write("out", "old");
    let compile = |options: &str| space.build(&["s.cl", "--compile-only"]).options(options);
    for (name, link) in [("s.cl", "h"), ("s.cl", "out_0_gfx90a.i"), ("out", "o")] {
        fs::hard_link(space.path(name), space.path(link)).unwrap();
    }
    compile("-buildlog=o -Werror").fails(2, "is also the output");
    compile("-buildlog=log -Werror").fails(1, "error: mind");
    assert_eq!(space.text("out"), "old");
    compile("-buildlog=h").fails(2, "is also an input");
    assert_has(&compile("-dump-flags=i").succeeds(), "it is also an input, as 's.cl'");
    assert_eq!(space.text("s.cl"), source);

    symlink("new", space.path("dangling")).unwrap();
    compile("-buildlog=dangling").output("new").fails(2, "is also the output");
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn the_environment_does_not_reach_the_tools() {
    let space = Workspace::with(&[]);
    space.write("stray/n.h", "");
    let source = "#if __has_include(<n.h>)\n#error found\n#endif\n\
                  kernel void k(global int *v) { *v = v[1] * 3; }\n";
    space.write("k.cl", source);
    space.build(&["k.cl"]).output("plain").quietly();
    let variables = [
        ("CCC_OVERRIDE_OPTIONS", "+-O0"),
        ("CPATH", "stray"),
        ("C_INCLUDE_PATH", "stray"),
        ("LLD_VERSION", "other"),
    ];
    variables.iter().fold(space.build(&["k.cl"]), |run, (name, it)| run.env(name, it)).quietly();
    assert!(space.read("out") == space.read("plain"));
}

#[test]
#[ignore = "needs clang-19"]
fn a_dump_that_does_not_fit_is_absent() {
    let space = Workspace::with(&[]);
    space.write("k.cl", format!("// {}\n", "x".repeat(1 << 20)));
    // A limit on the size of files has the effect of a full disk.
    let script = "trap '' XFSZ; ulimit -f 512; exec \"$0\" build k.cl --compile-only \
                  --target gfx90a --output out --options -dump-flags=cl 2>&1";
    let log = space.tool("sh", &["-c", script, env!("CARGO_BIN_EXE_optdef")]);
    assert_has(&log, "cannot write the dump 'out_0_gfx90a.cl': File too large");
    assert_eq!(space.files(), ["k.cl", "out"]);
}

#[test]
#[ignore = "needs clang-19"]
fn any_name_goes_with_any_encoding() {
    let space = Workspace::with(&[]);
    space.write("it's;a dir/n.h", "#warning near\n");
    let text = "\u{feff}#include \"n.h\"\n#warning here\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for name in ["it's;a dir/a;b.cl", "./it's;a dir/../it's;a dir/é: #{x}.cl"] {
        for bytes in [text.as_bytes(), &utf16] {
            space.write(name, bytes);
            let log = space.build(&[name, "--compile-only"]).succeeds();
            assert_has(&log, &format!("{name}:2:2: warning: here"));
            assert_has(&log, "n.h:1:2: warning: near");
        }
    }
}

#[test]
#[ignore = "needs clang-19"]
fn standard_output_is_appended_to_and_a_dangling_link_is_followed() {
    let space = Workspace::with(&["twice.cl"]);
    let compile = || space.build(&["twice.cl", "--compile-only"]);
    space.write("sub/file", "");
    symlink("../target", space.path("sub/second")).unwrap();
    symlink("sub/second", space.path("out")).unwrap();
    compile().quietly();
    assert!(space.path("out").is_symlink() && space.path("sub/second").is_symlink());

    space.write("log", "before\n");
    let log = File::options().append(true).open(space.path("log")).unwrap();
    assert!(compile().output("/dev/stdout").command().stdout(log).status().unwrap().success());
    assert!(space.read("log") == [&b"before\n"[..], &space.read("target")].concat());

    symlink("loop", space.path("loop")).unwrap();
    compile().output("loop").fails(1, "cannot write to 'loop'");
}

#[test]
fn a_clang_that_prints_without_end_is_stopped() {
    let space = Workspace::with(&["saxpy.cl"]);
    space.script("bin/clang", &format!("exec yes {} >&2", "x".repeat(4000)));
    let run = space.build(&["saxpy.cl", "--compile-only"]).env("OPTDEF_CLANG", "bin/clang");
    let log = run.fails(1, "clang wrote more than 256 MiB");
    assert!(log.len() < 5 << 20 && log.contains("(the log is cut after 4 MiB)"));
}

/// Starts `run` through the shell's words `launcher`, and waits until its clang is running.
fn start(space: &Workspace, run: Run<'_>, launcher: &str) -> Child {
    let build = run.command();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{launcher} \"$0\" \"$@\"")]).arg(build.get_program());
    shell.args(build.get_args()).current_dir(space.path("")).env_clear();
    shell.envs(build.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut child = shell.spawn().unwrap();
    while !space.path("running").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(5));
    }
    child
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_so() {
    let space = Workspace::with(&["saxpy.cl"]);
    space.script("bin/clang", ": >running; until [ -e go ]; do sleep 0.01; done; exit 1");
    let run = space.build(&["saxpy.cl", "--compile-only"]).env("OPTDEF_CLANG", "bin/clang");
    let mut build = start(&space, run, "trap '' HUP; exec 2>log; exec");
    space.tool("sh", &["-c", &format!("kill -HUP {}; : >go", build.id())]);
    assert_eq!(build.wait().unwrap().code(), Some(1));
    assert_has(&space.text("log"), "clang reported errors");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_no_scratch_file_and_no_clang() {
    for (name, number) in [("-HUP", 1), ("-INT", 2), ("-QUIT", 3), ("-TERM", 15)] {
        let space = Workspace::with(&["saxpy.cl"]);
        space
            .script("bin/clang", ": >\"$TMPDIR/left\"; echo $$ >id; mv id running; exec sleep 600");
        let run = space.build(&["saxpy.cl", "--compile-only"]).env("OPTDEF_CLANG", "bin/clang");
        // The tests may have been started with some signals ignored, and must leave no core file.
        let mut build = start(&space, run, "ulimit -c 0; exec env --default-signal");
        space.tool("sh", &["-c", &format!("kill {name} {}", build.id())]);
        assert_eq!(build.wait().unwrap().signal(), Some(number));
        space.assert_no_scratch_files();
        assert!(!Path::new("/proc").join(space.text("running").trim()).exists());
        assert_eq!(space.files(), ["bin", "running", "saxpy.cl", "script"]);
    }
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_library_user_can_interrupt_a_build() {
    let space = Workspace::with(&["saxpy.cl"]);
    let flag = Arc::new(AtomicBool::new(false));
    let job = Job::new("gfx90a", space.path("out")).input(space.path("saxpy.cl"));
    let mut commands = 0;
    let built = Driver::from_env().build(&job.interrupted_by(flag.clone()), |message| {
        commands += usize::from(matches!(message, Message::Command(_)));
        flag.store(commands == 2, Ordering::Relaxed);
    });
    assert!(matches!(built, Err(Error::Interrupted)), "{built:?}");
    assert_eq!((commands, space.files()), (2, vec!["saxpy.cl".to_owned()]));
}
