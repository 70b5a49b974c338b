//! `optdef explain --compile-commands`

use std::fs;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::{Ran, feed, optdef};

const TABLE: &str = r#"
    format = 1
    table.quoting = "gnu"
    [option]
    file    = { spell = "<file>", help = "A source." }
    unknown = { spell = "*", suggest = true, visibility = "support" }
    level   = { spell = "-O<n>", type = "u32", help = "Optimise." }
    fastest = { spell = "--fastest", alias = "level", with = "3" }
    define  = { spell = ["-D<macro>", "-D <macro>"], help = "Define a macro." }
    std     = { spell = "-standard=<name>", help = "Follow this standard." }
    old     = { spell = "-old", deprecated = "Use -O1." }
"#;

struct Build(TempDir);

impl Build {
    fn new(database: impl AsRef<[u8]>) -> Self {
        let build = Self(TempDir::new().unwrap());
        build.write("cc.toml", TABLE).write("out/db.json", database);
        build
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn explain(&self, flags: &[&str]) -> Ran {
        let mut command = optdef(["explain", "--compile-commands", "out/db.json"]);
        feed(command.args(flags).current_dir(&self.0), b"")
    }

    fn report(&self) -> Ran {
        self.explain(&["--table", "cc.toml"])
    }

    fn documents(&self) -> Vec<Json> {
        let ran = self.explain(&["--table", "cc.toml", "--json"]);
        assert_eq!(ran.err, "");
        let documents: Vec<Json> = ran.out.lines().map(|it| it.parse().unwrap()).collect();
        assert_eq!(ran.status == 0, documents.iter().all(|it| it["ok"] == true));
        documents
    }

    /// The values of each entry's arguments.
    fn values(&self) -> Json {
        let values = |document: &Json| -> Json {
            let arguments =
                document["arguments"].as_array().unwrap_or_else(|| panic!("{document}"));
            arguments.iter().map(|argument| argument["values"][0].clone()).collect()
        };
        self.documents().iter().map(values).collect()
    }
}

fn commands(lines: &[&str]) -> String {
    let entry = |(at, line)| json!({"directory": ".", "file": format!("{at}.c"), "command": line});
    format!("{:#}", lines.iter().enumerate().map(entry).collect::<Json>())
}

#[test]
fn a_person_sees_each_finding_once() {
    let build = Build::new(commands(&[
        "cc -O2 a.c",
        "cc -zq9 -old -O1 --fastest",
        "cc -standart=c99 -standart=c99 -O1 -O0",
        "cc -standart=c99 -Ox -old",
        "cc -D \"open",
    ]));
    let wanted = "\
5 entries: 3 accepted, 1 refused, 1 bad

Bad entries
  the entry's 'command' ends in the middle of a quote
    in 1 entry: out/db.json:22:3

Unknown
  unknown option '-standart=c99': did you mean '-standard=c99'?
    in 2 entries, such as 2.c
  unknown option '-zq9'
    in 1 entry: 1.c

Other errors
  invalid value 'x' for '-O': expected an integer from 0 to 4294967295
    in 1 entry: 3.c

Deprecated
  '-old' is deprecated: Use -O1.
    in 2 entries, such as 1.c

Overridden
  '-O1': it loses level to --fastest
    in 2 entries, such as 1.c
";
    assert_eq!(build.report(), Ran { status: 1, out: wanted.into(), err: String::new() });
}

#[test]
fn warnings_alone_are_a_success() {
    assert_eq!(Build::new(commands(&["cc -zq9 -old"])).report().status, 0);
    let empty = Build::new("[]");
    assert_eq!(empty.report().out, "0 entries: 0 accepted, 0 refused, 0 bad\n");
    assert!(empty.documents().is_empty());
}

#[test]
fn each_entry_has_the_document_of_its_arguments() {
    let lines = ["--fastest -D A a.c", "-standart=c99 -old", "-Ox -standart=c99", "-standart=c99"];
    let build =
        Build::new(commands(&lines.map(|line| format!("cc {line}")).each_ref().map(|it| &**it)));
    let documents = build.documents();
    assert_eq!(documents.len(), lines.len());
    for (at, line) in lines.into_iter().enumerate() {
        let mut alone = optdef(["explain", "--table", "cc.toml", "--json", "--"]);
        let mut alone = feed(alone.args(line.split(' ')).current_dir(&build.0), b"").json();
        alone["file"] = format!("{at}.c").into();
        assert_eq!(documents[at], alone);
    }
    assert_eq!(
        documents[0]["arguments"][0],
        json!({"id": "level", "source": "arguments", "start": 0, "end": 9,
               "values": ["3"], "alias": "fastest", "rendered": ["-O3"]})
    );
}

#[test]
fn a_command_is_split_as_its_platform_would() {
    let database = json!([
        {"directory": "/b", "command": r#"'/my tools/cc' -DA=\"b\ c\" '-DB="\n"' "-DC=\d""#},
        {"directory": r"C:\b", "command": r#""C:\my tools\"cl.exe -DA=\"b\" C:\src\a.c "C:\a b.c""#},
        {"directory": "C:/b", "command": "cl.exe"},
        {"directory": "/b", "command": "cc ignored", "arguments": ["cc", "-DA='b c'"]},
    ]);
    assert_eq!(
        Build::new(database.to_string()).values(),
        json!([
            [r#"A="b c""#, r#"B="\n""#, r"C=\d"],
            [r#"A="b""#, r"C:\src\a.c", r"C:\a b.c"],
            [],
            ["A='b c'"]
        ])
    );
}

#[test]
fn only_quotes_and_backslashes_are_special() {
    let lines = ["cc #a.c -D'A=b c'", "cc it's.c\t-DA=$B;`c`", r#"cc "" "it's" 'a"b' c\"#];
    assert_eq!(
        Build::new(commands(&lines)).values(),
        json!([["#a.c", "A=b c"], ["it's.c", "A=$B;`c`"], ["", "it's", "a\"b", "c\\"]])
    );
}

#[test]
fn any_sign_of_windows_keeps_the_backslashes() {
    let entry = |(directory, program)| json!({"directory": directory, "command": format!(r"{program} -Dinc\sys")});
    let signs = [
        (".", "g++.exe"),
        ("//srv/share", "g++"),
        (r"\\srv\share", "g++"),
        (".", r"C:\bin\g++"),
        (".", r#"ccache "c:\my tools\G++.EXE""#),
        (".", "SCCACHE.EXE g++"),
    ];
    let database: Json = signs.into_iter().chain([("/b", "g++")]).map(entry).collect();
    let wanted = [vec![[r"inc\sys"]; signs.len()], vec![["incsys"]]].concat();
    assert_eq!(Build::new(database.to_string()).values(), json!(wanted));
}

#[test]
fn what_launches_the_compiler_is_no_input() {
    let lines = [
        "ccache cc a.c",
        "CC=x env cc a.c",
        "/usr/bin/env -i -u A --unset=B -uC -- PATH=/x/y.z /usr/bin/ccache distcc gcc-4.9 a.c",
        "ccache compiler_check=content x86_64-apple-darwin20.4-clang a.c",
        "sccache tools/wrapper.sh a.c",
        "/opt/a=b/cc a.c",
        // Here the launcher stands for the compiler.
        "distcc a.c",
    ];
    assert_eq!(Build::new(commands(&lines)).values(), json!(vec![["a.c"]; lines.len()]));
    assert_eq!(Build::new(commands(&["icecc -DA b"])).values(), json!([["A", "b"]]));
    assert!(Build::new(commands(&["A=1 B=2"])).report().out.contains("command is empty"));
}

const MODES: &str = r#"
    format = 1
    table = { other_modes = "absent", missing_response_files = "kept", quoting = "gnu" }
    [mode]
    gcc = { help = "GCC.", programs = ["cc", "opencl"], words = "--as=gcc" }
    cl  = { help = "MSVC.", programs = "cl", words = "--as=cl", quoting = "windows" }
    cc1 = { help = "Inner.", first_words = "-cc1" }
    [option]
    file   = { spell = "<file>", help = "A source." }
    mode   = { spell = "--as=<mode>", help = "Choose." }
    define = { spell = "/D<macro>", modes = "cl", help = "Define a macro." }
    triple = { spell = "-triple <t>", modes = "cc1", help = "Target." }
"#;

#[test]
fn each_entry_has_its_own_mode_and_quoting() {
    let cases = [
        (r"cl /DA\b", json!([r"A\b"])),
        ("ccache x86_64-clang-cl-19.1 /DA", json!(["A"])),
        ("clang-cl-tot /DA", json!(["A"])),
        ("opencl /DA", json!(["/DA"])),
        ("cl-cc /DA", json!(["/DA"])),
        ("cc /DA --as=gcc --as=cl", json!(["A", "gcc", "cl"])),
        ("cl --as=gcc /DA", json!(["gcc", "/DA"])),
        ("cl -cc1 -triple @x", json!(["@x"])),
        ("cl @flags", json!([r"A\b"])),
        ("cc @flags", json!(["/DAb"])),
    ];
    let build = Build::new(commands(&cases.each_ref().map(|(line, _)| *line)));
    build.write("cc.toml", MODES).write("out/flags", r"/DA\b");
    assert_eq!(build.values(), Json::from_iter(cases.map(|(_, values)| values)));

    // A build for Windows on another system has that system's shell.
    let cross = json!([{"directory": build.0.path().join("out"), "command": "cl '/DA B' @flags"}]);
    if cfg!(unix) {
        assert_eq!(
            build.write("out/db.json", cross.to_string()).values(),
            json!([["A B", r"A\b"]])
        );
    }
    build.write("out/db.json", commands(&["cl -triple x"]));
    assert_eq!(build.explain(&["--table", "cc.toml", "--mode", "cc1"]).status, 0);
    assert_eq!(build.report().status, 1);
}

#[test]
fn a_missing_response_file_is_a_finding_even_where_the_table_keeps_it() {
    let build = Build::new(commands(&["cc @gone.rsp a.c"]));
    let report = build.write("cc.toml", MODES).report();
    assert!(report.out.contains("the response file 'gone.rsp' does not exist"), "{report:?}");

    // The entry is still parsed as LLVM parses it.
    let document = &build.documents()[0];
    assert_eq!(document["warnings"][0]["message"], "the response file 'gone.rsp' does not exist");
    assert_eq!(document["arguments"][0]["values"], json!(["@gone.rsp"]));
}

#[test]
fn the_last_entry_may_have_a_comma() {
    assert_eq!(Build::new("[{\"command\": \"cc a.c\"} ,\r\n]\n").values(), json!([["a.c"]]));
    assert!(Build::new("[,]").report().err.contains("this is not JSON"));
}

#[test]
fn an_entry_past_the_limit_is_bad_and_the_rest_go_on() {
    let build = Build::new(commands(&[&"a ".repeat(4 << 20), "cc a.c"]));
    let report = build.report().out;
    assert!(report.starts_with("2 entries: 1 accepted, 0 refused, 1 bad"), "{report}");
    assert!(report.contains("the entry is larger than the limit of 8 MiB"), "{report}");
}

#[test]
fn response_files_are_found_from_each_entrys_directory() {
    let build = Build::new("");
    let database = json!([
        {"directory": build.0.path().join("x"), "arguments": ["cc", "@flags"]},
        {"directory": "../y", "command": "cc @flags"},
        {"command": "cc @flags"},
    ]);
    build.write("out/db.json", database.to_string()).write("flags", "-DWRONG");
    build.write("x/flags", "-DX @more").write("x/more", "-DMORE");
    build.write("y/flags", "-DY").write("out/flags", "-DOUT");
    assert_eq!(build.values(), json!([["X", "MORE"], ["Y"], ["OUT"]]));
}

#[test]
fn a_bad_entry_is_reported_and_the_rest_go_on() {
    let bad = [
        ("7", "is not an object"),
        ("{}", "neither 'arguments' nor 'command'"),
        (r#"{"arguments": []}"#, "is empty"),
        (r#"{"command": " "}"#, "is empty"),
        (r#"{"arguments": ["cc", 1]}"#, "'arguments' is not an array of strings"),
        (r#"{"command": ["cc"]}"#, "'command' is not a string"),
        (r#"{"command": "cc", "directory": 1}"#, "'directory' is not a string"),
        (r#"{"command": "cc \ud800"}"#, "cannot be read"),
    ];
    let entries = bad.map(|(entry, _)| format!("  {entry},\n")).concat();
    let build =
        Build::new(format!("[\n{entries}{{\"command\": \"cc @none\"}}, {{\"command\": \"cc\"}}]"));
    let documents = build.documents();
    for (at, (_, cause)) in bad.into_iter().enumerate() {
        let error = &documents[at]["errors"][0];
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
        assert_eq!((&error["line"], &error["column"]), (&json!(at + 2), &json!(3)));
    }
    assert_eq!(documents[8]["errors"][0]["code"], "unreadable-file");
    assert!(build.report().out.starts_with("10 entries: 1 accepted, 1 refused, 8 bad\n"));
}

#[test]
fn a_file_that_is_no_database_is_refused_whole() {
    for (text, cause) in
        [("", "not JSON"), ("[{},\n{", "db.json:2:1: this is not JSON"), ("{}", "an array of")]
    {
        let (build, ran) = (Build::new(text), Build::new(text).report());
        assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
        assert_eq!(build.documents()[0]["errors"][0]["code"], "syntax");
    }
    for flags in [["-O2", "-g"], ["--file", "x"], ["--compile-commands", "x"]] {
        assert_eq!(Build::new("[]").explain(&flags).status, 2);
    }
}

#[test]
fn a_database_is_read_however_it_was_saved() {
    let text = commands(&["cc -Dü"]);
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16] {
        assert_eq!(Build::new(saved).values(), json!([["ü"]]));
    }
    let latin1 = Build::new(b"[{\"command\": \"cc -D\xfc\"}]");
    if cfg!(unix) {
        assert_eq!(latin1.values(), json!([["\u{fffd}"]]));
    } else {
        assert_eq!(latin1.documents()[0]["errors"][0]["code"], "unreadable-file");
    }
}

#[test]
fn nothing_in_the_report_acts_on_a_terminal() {
    let database = json!([{"file": "\u{1b}[2J\n.c", "arguments": ["cc", "-standart=\u{1b}[2J"]}]);
    let report = Build::new(database.to_string()).report().out;
    assert!(report.contains("-standard=") && !report.contains('\u{1b}'), "{report}");
}

#[test]
fn the_options_of_a_refusing_table_are_reported_too() {
    let report = Build::new(commands(&["clc -cl-mad", "clc -g -cl-mad"])).explain(&[]).out;
    let wanted =
        "unknown option '-cl-mad': did you mean '-cl-mad-enable'?\n    in 2 entries, such as 0.c\n";
    assert!(report.ends_with(wanted), "{report}");
}

#[test]
fn past_the_limit_only_options_that_were_looked_up_have_a_suggestion() {
    let limit = optdef::limits::REMEMBERED_WORDS;
    let lines: Vec<_> = (0..=limit).chain([0]).map(|at| format!("cc -standart={at}")).collect();
    let documents = Build::new(commands(&Vec::from_iter(lines.iter().map(|it| &**it)))).documents();
    let suggestions: Json =
        documents[limit - 1..].iter().map(|it| it["warnings"][0]["suggestion"].clone()).collect();
    assert_eq!(suggestions, json!([format!("-standard={}", limit - 1), null, "-standard=0"]));
}
