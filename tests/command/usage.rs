use crate::run;

#[test]
fn wrong_usage_exits_with_2() {
    let cases: [(&[&str], &str); 10] = [
        (&[], "a command is missing"),
        (&["explian"], "did you mean 'explain'?"),
        (&["explain"], "there is nothing to explain"),
        (&["explain", "--file"], "--file needs a value"),
        (&["explain", "--file", "-", "-g"], "unexpected argument \"-g\""),
        (&["explain", "--hip", "--table", "t", "-g"], "choose one table"),
        (&["options", "--format", "pdf"], "expected help, markdown, man, json"),
        (&["env", "--al\x1bl"], "unexpected argument \"--al\\u{1b}l\""),
        (&["check"], "FILE is missing"),
        (&["completions", "csh"], "expected bash, zsh or fish"),
    ];
    for (arguments, message) in cases {
        let ran = run(arguments);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{arguments:?}");
        assert!(ran.err.contains(message), "{arguments:?}: {}", ran.err);
    }
}

#[test]
fn odd_lines_have_their_exit_statuses() {
    let cases = [
        ("help more", 0),
        ("-V --bogus", 0),
        ("optdef", 2),
        ("--help=x", 2),
        ("check --help a", 2),
        ("check -a", 1),
        ("check --a", 2),
        ("check -- --a", 1),
        ("check a --", 2),
        ("check --", 2),
        ("options --format=pdf --format json", 0),
        ("options --format json --format=jsonl", 2),
        ("options --all=1", 2),
        ("options --json", 2),
        ("env --hip --hip", 0),
        ("env --table a --table=a", 1),
        ("env --table a --table b", 2),
        ("env --table=", 1),
        ("explain --", 0),
        ("explain --file a --file a", 2),
        ("explain --mode= -g", 2),
        ("explain --mode compile --link -create-library", 0),
        ("explain --json=1", 1),
        ("import a --extends b --extends b", 2),
        ("generate --lang d --lang c --output x", 2),
        ("generate --lang c --output=", 2),
    ];
    for (line, status) in cases {
        assert_eq!(run(&line.split(' ').collect::<Vec<_>>()).status, status, "{line}");
    }
}

#[test]
fn the_input_of_explain_starts_at_the_first_word_that_is_no_flag() {
    let document = run(&["explain", "--json", "-g", "--hip", "--file"]).json();
    let errors = document["errors"].as_array().unwrap().iter().map(|error| &error["message"]);
    assert!(errors.eq(["unknown option '--hip'", "unknown option '--file'"]));
}

#[test]
fn a_mistyped_flag_draws_a_suggestion_from_its_own_command() {
    assert!(run(&["env", "--jsno"]).err.contains(r#"did you mean "--json"?"#));
    assert!(!run(&["options", "--jsno"]).err.contains("did you mean"));
}

#[test]
fn the_manual_has_every_command() {
    let manual = include_str!("../../docs/reference/cli.md");
    let table = optdef::codegen::TableFile::read("src/cli/flags.def.toml").unwrap().table();
    for command in table.modes().skip(1) {
        assert!(manual.contains(&format!("`{}`", command.name())), "{command:?}");
    }
}

#[test]
fn every_command_has_help() {
    let overview = run(&["--help"]).out;
    for command in [
        "explain",
        "options",
        "env",
        "check",
        "schema",
        "import",
        "generate",
        "build",
        "completions",
    ] {
        assert!(overview.contains(&format!("\n  {command} ")));
        let usage = run(&[command, "--help"]).out.replace('\n', " ");
        assert!(usage.contains(&format!("Usage: optdef {command} ")));
    }
    assert_eq!(run(&["--version"]).out, concat!("optdef ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn help_among_other_words_is_an_opencl_option() {
    assert_eq!(run(&["explain", "--json", "--help"]).json()["variables"]["show_help"], "public");
    assert!(run(&["explain", "-h=support"]).out.contains("-dump-flags=<mask>"));
}

#[test]
fn the_readme_shows_what_its_command_prints() {
    let readme = include_str!("../../README.md").replace("\r\n", "\n");
    let between = |start, end| readme.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let printed = run(&["explain", between("cargo run -- explain '", "'")]).out;
    assert_eq!(printed.split_once("\nCache keys").unwrap().0, between("```text\n", "```"));
}
