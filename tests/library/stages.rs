//! Views, traces, the history of a parse, and unused options.

use optdef::diagnostic::Code;
use optdef::opencl::{self, ClStd, Id, Stage};
use optdef::stage::{Reason, Trace};
use optdef::{Cause, Diagnostics, Parser, Value};

use crate::toy::{self, TOY, id, label, parse, stage, texts};

#[test]
fn a_typed_view_reads_and_is_traced() {
    let (options, trace) =
        (opencl::parse("-cl-std=CL2.0 -kernel=k").unwrap(), Trace::new(opencl::Schema));
    assert_eq!(options.view::<opencl::stage::Package>().kernel().unwrap(), "k");
    assert_eq!(trace.reads(), []);

    assert_eq!(options.traced_view::<opencl::stage::Frontend>(&trace).cl_std(), ClStd::Cl2_0);
    assert_eq!(trace.reads(), [(Stage::Frontend, Id::ClStd)]);
}

#[test]
fn a_read_by_id_must_be_declared() {
    let options = parse("-O2");
    assert_eq!(options.view_of(stage("back")).get(id("level")).unwrap().to_string(), "2");
    for (reader, option, help) in [
        ("front", "level", "it is read by back"),
        ("back", "debug", "it is read by front and link"),
        ("front", "quiet", "no stage reads it"),
        ("front", "define", "it has no variable; read it from a sink"),
    ] {
        let error = options.view_of(stage(reader)).get(id(option)).unwrap_err();
        assert_eq!(error.code(), Code::UndeclaredRead);
        assert_eq!(error.message(), format!("stage '{reader}' may not read option '{option}'"));
        assert_eq!(error.help(), Some(help));
    }
}

#[test]
fn a_view_of_a_sink_has_only_the_stages_options() {
    let options = parse("-DX -Wl,a -g");
    let seen_by = |name| texts(options.view_of(stage(name)).sink(label(TOY.sinks(), "cc")));
    assert_eq!(seen_by("front"), ["-pipe", "-DX", "-g"]);
    assert_eq!(seen_by("back"), ["-pipe"]);
    assert_eq!(seen_by("link"), ["-pipe", "-Xlinker", "a", "-g"]);
}

#[test]
fn a_trace_lists_what_was_declared_and_never_read() {
    let (options, trace) = (parse(""), Trace::new(*TOY));
    let view = |name| options.view_of(stage(name)).traced(&trace);
    std::thread::scope(|threads| {
        threads.spawn(|| assert_eq!(view("back").get(id("unroll")), Ok(Value::Bool(false))));
        threads.spawn(|| assert_eq!(view("link").sink(label(TOY.sinks(), "ld")).count(), 0));
        threads.spawn(|| view("back").get(id("debug")).unwrap_err());
    });
    let reads: Vec<_> =
        trace.reads().iter().map(|(stage, option)| (stage.name(), option.id())).collect();
    assert_eq!(
        reads,
        [("back", "unroll"), ("link", "linker"), ("link", "wrap"), ("link", "runtime")]
    );

    let unread = trace.never_read().into_iter().filter(|(reader, _)| *reader == stage("back"));
    assert_eq!(unread.map(|(_, option)| option.id()).collect::<Vec<_>>(), ["level", "fast"]);
}

#[test]
fn the_last_stage_follows_effects_and_rules() {
    for (option, wanted) in [
        ("define", Some("front")),
        ("debug", Some("link")),
        ("small", Some("back")),
        ("quiet", Some("front")),
        ("no_env", None),
        ("noop", None),
    ] {
        assert_eq!(id(option).last_stage(), wanted.map(stage), "{option}");
    }
}

#[test]
fn arguments_from_a_stage_leave_out_what_is_behind_it() {
    let options = parse("-D X --noop --small -O2 -g -Wl,a");
    assert_eq!(
        options.to_args_from(stage("front")).unwrap(),
        ["-DX", "--small", "-O2", "-g", "-Wl,a"]
    );
    assert_eq!(options.to_args_from(stage("back")).unwrap(), ["--small", "-O2", "-g", "-Wl,a"]);
    assert_eq!(options.to_args_from(stage("link")).unwrap(), ["-g", "-Wl,a"]);
}

#[test]
fn arguments_from_a_stage_keep_what_meets_a_requirement() {
    assert_eq!(
        parse("-fpic -DX -shared").to_args_from(stage("link")).unwrap(),
        ["-fpic", "-shared"]
    );
    assert_eq!(
        parse("--portable -shared").to_args_from(stage("link")).unwrap(),
        ["--portable", "-shared"]
    );
    assert_eq!(parse("--portable -fpic").to_args_from(stage("link")).unwrap(), [""; 0]);
}

/// Each write as `variable by cause`, with a `+` if it is implied, and what overrode it.
fn history(text: &str) -> Vec<String> {
    let describe = |write: &optdef::Assignment<'_, optdef::table::Descriptor>| {
        let mark = if write.is_implied() { "+" } else { "" };
        let loss = write.overridden_by().map_or(String::new(), |winner| format!(" < {winner}"));
        format!("{mark}{} by {}{loss}", write.variable().id(), write.cause())
    };
    parse(text).assignments().map(|write| describe(&write)).collect()
}

#[test]
fn assignments_tell_what_set_each_variable() {
    assert_eq!(history("-DX"), [""; 0]);
    assert_eq!(
        history("-O1 -O1 -O2"),
        ["level by -O1 < -O2", "level by -O1 < -O2", "level by -O2"]
    );
    assert_eq!(history("-Ia -isystem b"), ["include by -Ia", "include by -isystem b"]);
    assert_eq!(history("-v"), ["verbose by -v", "traces by a rule"]);
    assert_eq!(
        history("-q -v"),
        ["quiet by -q", "verbose by -v < a rule (-q wins)", "verbose by a rule (-q wins)"]
    );
    assert_eq!(
        history("-fno-unroll -ffast"),
        [
            "unroll by -fno-unroll",
            "level by -ffast",
            "+unroll by -ffast < -fno-unroll",
            "fast by -ffast"
        ]
    );
}

fn unused(text: &str, ran: &[&str]) -> Vec<String> {
    let ran: Vec<_> = ran.iter().map(|name| stage(name)).collect();
    let shorten = |line: String| line.replace(" had no effect", "");
    parse(text).unused(&ran).map(|unused| shorten(unused.to_string())).collect()
}

const ALL: &[&str] = &["front", "back", "link"];

#[test]
fn an_option_is_unused_if_nothing_is_left_of_it() {
    for (text, wanted) in [
        ("-O1 -O2", "'-O1': '-O2' overrides it"),
        ("-O1 -ffast", "'-O1': '-ffast' overrides it"),
        ("--small -funroll", "'--small': '-funroll' overrides it"),
        ("--target=a --target=b", "'--target=b': '--target=a' overrides it"),
        ("--rt=gnu --rt=llvm", "'--rt=gnu': '--rt=llvm' overrides it"),
        ("-v -q", "'-v': a rule (-q wins) overrides it"),
        ("--trace=secret", "'--trace=secret': a rule overrides it"),
    ] {
        assert_eq!(unused(text, ALL), [wanted]);
    }
    for text in ["-ffast -O1", "-O1 -O1", "-Ia -Ib", "-DX -DX", "--trace=secret,lex", "-finline"] {
        assert_eq!(unused(text, ALL), [""; 0], "{text}");
    }
}

#[test]
fn an_option_is_unused_if_none_of_its_stages_ran() {
    let wanted =
        |word, stage| format!("'{word}': it is meant for the {stage} stage, which did not run");
    let text = "-DX -g --small -Wl,a";
    assert_eq!(unused(text, &["front"]), [wanted("--small", "back"), wanted("-Wl,a", "link")]);
    assert_eq!(unused(text, &["back", "link"]), [wanted("-DX", "front")]);
}

#[test]
fn an_option_is_unused_if_no_stage_reads_it() {
    assert_eq!(unused("--silent -g", ALL), ["'--silent': no stage reads it"]);

    let table = toy::table_of("a = { spell = '-a' }\nb = { spell = '-b', ignored = true }");
    let options = Parser::new(table).parse("-a -b").unwrap();
    assert_eq!(texts(options.unused(&[]).map(|unused| unused.argument().text())), ["-b"]);
}

#[test]
fn the_option_that_turns_off_the_environment_is_used() {
    assert_eq!(unused("--no-env", ALL), [""; 0]);
}

#[test]
fn reasons_are_typed_and_become_warnings() {
    let options = opencl::parse("-O1 -O2 -fbin-source -xnack").unwrap();
    let unused: Vec<_> = options.unused(&[Stage::Frontend]).collect();
    let [first, second, third] = &unused[..] else { panic!("{unused:?}") };
    assert!(
        matches!(first.reason(), Reason::Overridden(Cause::Argument(winner)) if winner.span() == (4..7))
    );
    assert!(matches!(second.reason(), Reason::StageDidNotRun(Stage::Package)));
    assert!(matches!(third.reason(), Reason::ReadByNone));

    let warnings: Diagnostics = unused.into_iter().collect();
    let found: Vec<_> =
        warnings.iter().map(|one| (one.code(), one.location().unwrap().span())).collect();
    assert_eq!(found, [0..3, 8..20, 21..27].map(|span| (Code::UnusedOption, span)));
}
