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
fn every_command_has_help() {
    let overview = run(&["--help"]).out;
    for command in ["explain", "options", "env", "check", "import", "build", "completions"] {
        assert!(overview.contains(&format!("\n  {command} ")));
        assert!(run(&[command, "--help"]).out.contains(&format!("Usage: optdef {command} ")));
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
