//! Unused options, `-buildlog`, `-time` and `-h`.

use optdef::driver::{Driver, Job, Message};

use crate::workspace::{Run, Workspace, assert_has};

fn compile<'w>(space: &'w Workspace, options: &str) -> Run<'w> {
    space.write("k.cl", "#warning mind\n#ifdef BAD\n#error broken\n#endif\n");
    space.build(&["k.cl", "--compile-only"]).options(options)
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn each_unused_option_is_reported_once() {
    let space = Workspace::with(&["saxpy.cl"]);
    let unused = ["-O1", "-Wh,x", "-wgs=64", "-fno-bin-exe", "-legacy", "-cl-no-subgroup-ifp"];
    let options = format!("{} -O2 -licm=0 -fc99-inline -DN -w -fenable-dump", unused.join(" "));
    let log = space.build(&["saxpy.cl", "--internal"]).options(&options).succeeds();
    for option in unused.into_iter().chain(["-fc99-inline"]) {
        assert_has(&log, &format!("warning[unused-option]: '{option}' had no effect"));
    }
    assert_has(&log, "warning[deprecated-option]: '-licm");
    assert_eq!(log.matches("warning[").count(), unused.len() + 2, "{log}");

    let run = space.build(&["saxpy.cl", "--compile-only"]).link_options("-cl-finite-math-only");
    assert_has(&run.succeeds(), "'-cl-finite-math-only' had no effect");
}

#[test]
#[ignore = "needs clang-19"]
fn the_build_log_goes_where_it_is_sent() {
    let space = Workspace::with(&[]);
    for (define, status, errors) in [("-DGOOD", 0, 0), ("-DBAD", 1, 1)] {
        let run = |to| compile(&space, &format!("{define} -legacy -buildlog={to}")).run();
        let (stdout, stderr, file) = (run("stdout"), run("stderr"), run("log"));
        for log in [&stdout.stdout, &stderr.stderr, &file.stderr, &space.text("log")] {
            assert_eq!(log.matches("'-legacy' had no effect").count(), 1, "{log}");
            assert_eq!(log.matches("k.cl:1:2: warning: mind").count(), 1, "{log}");
            assert_eq!(log.matches("k.cl:3:2: error: broken").count(), errors, "{log}");
            assert_eq!(log.matches("error: compiling 'k.cl' failed").count(), errors, "{log}");
        }
        assert!(!stdout.stderr.contains("mind") && stderr.stdout.is_empty());
        assert_eq!([stdout.status, stderr.status, file.status], [Some(status); 3]);
    }
    let log = compile(&space, "-buildlog=absent/log").succeeds();
    assert!(log.contains("cannot write the build log 'absent/log'") && log.contains("mind"));
}

#[test]
fn the_build_log_has_a_failure_before_clang() {
    let space = Workspace::with(&[]);
    space.build(&["absent.cl"]).options("-buildlog=log").fails(1, "cannot use 'absent.cl'");
    assert_has(&space.text("log"), "error: cannot use 'absent.cl'");
}

#[test]
#[ignore = "needs clang-19"]
fn warnings_can_be_silenced_or_made_fatal() {
    let space = Workspace::with(&[]);
    compile(&space, "-w").quietly();
    compile(&space, "-Werror").fails(1, "k.cl:1:2: error: mind");
    assert_eq!(compile(&space, "-save-temps").succeeds().matches("warning: mind").count(), 1);
}

#[test]
#[ignore = "needs clang-19"]
fn help_is_printed_and_the_build_goes_on() {
    let space = Workspace::with(&[]);
    let ended = compile(&space, "-w -h").run();
    assert_has(&ended.stdout, "-cl-fast-relaxed-math");
    assert_eq!((ended.status, &*ended.stderr), (Some(0), ""));
    assert!(space.path("out").exists());
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_library_user_hears_commands_and_times() {
    let space = Workspace::with(&["saxpy.cl"]);
    let driver = Driver::from_vars([("PATH", std::env::var_os("PATH").unwrap())]);
    let job = Job::new("gfx90a", space.path("out")).input(space.path("saxpy.cl")).options("-time");
    let (mut commands, mut times) = (0, Vec::new());
    let built = driver.build(&job, |message| match message {
        Message::Command(_) => commands += 1,
        Message::Time { step, .. } => times.push(step),
        other => panic!("{other}"),
    });
    built.unwrap();
    assert_eq!((commands, times.len()), (6, 7));
    assert_eq!(times[5..], ["linking the code object", "the whole build"]);
    assert!(space.read("out").starts_with(b"\x7fELF"));
}
