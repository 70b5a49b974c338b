use std::process::Stdio;

use serde_json::json;

use crate::{feed, file, optdef, run};

fn without_keys(explanation: &str) -> &str {
    explanation.split_once("\nCache keys\n").unwrap().0
}

#[test]
fn any_table_has_its_dumps_and_effects_explained() {
    let table = file(
        r#"format = 1
        mask.phase.bits = { ast = 1, ir = 2 }
        dumps = { mask = "kept", prefix = "to" }
        [option]
        kept = { spell = "-dump=<phase>", type = "phase", help = "." }
        to   = { spell = "-to=<path>", type = "path", help = "." }
        all  = { spell = "-all", set = { kept = "ir" }, imply = { to = "k" }, help = "." }"#,
    );
    let out = run(&["explain", "--table", table.to_str().unwrap(), "-all"]).out;
    let ends = |start, end| out.lines().any(|line| line.starts_with(start) && line.ends_with(end));
    assert!(ends("  kept =", " set by -all") && ends("  to =", " implied by -all"), "{out}");
    assert!(out.contains("Dumps\n  selected  ir\n  prefix    k\n"), "{out}");
    let out = run(&["explain", "--table", table.to_str().unwrap(), "-dump=ast"]).out;
    assert!(out.contains("Dumps\n  selected  ast\n  prefix    _"), "{out}");
}

#[test]
fn a_person_sees_what_changed_and_why() {
    let mut command =
        optdef(["explain", r#"-cl-unsafe-math-optimizations -O2 -I "my dir" -o out -licm=1"#]);
    let ran = feed(command.env("AMD_OCL_BUILD_OPTIONS", "-O1 -Wb,-x"), b"");
    let wanted = r#"Variables
  mad_enable = true       (was false)    set by -cl-unsafe-math-optimizations
  no_signed_zeros = true  (was false)    set by -cl-unsafe-math-optimizations
  unsafe_math = true      (was false)    set by -cl-unsafe-math-optimizations
  opt_level = 1           (was 3)        set by -O1 (from AMD_OCL_BUILD_OPTIONS)
  dump_flags = 0x80       (was 0x0)      set by -o out
  dump_prefix = out       (was _temp)    set by -o out
  licm = true             (the default)  set by -licm=1

Overridden
  -O2  loses opt_level to -O1 (from AMD_OCL_BUILD_OPTIONS)

Unused
  -licm=1  no stage reads it

Dumps
  selected  bif
  prefix    out

Sources
  options                -cl-unsafe-math-optimizations -O2 -I "my dir" -o out -licm=1
  AMD_OCL_BUILD_OPTIONS  -O1 -Wb,-x

Sinks
  clang  -cl-kernel-arg-info -cl-unsafe-math-optimizations '-Imy dir'
  clc    '-Imy dir'
  llvm   -mllvm -x
"#;
    assert_eq!((ran.status, without_keys(&ran.out)), (0, wanted));
    assert!(ran.err.starts_with("warning[deprecated-option]"), "{}", ran.err);
}

#[test]
fn the_keys_are_those_of_the_generated_code() {
    let options = optdef::opencl::parse("-O0").unwrap();
    let key = options.cache_key(optdef::opencl::Stage::Backend).to_string();
    assert_eq!(run(&["explain", "--json", "-cl-opt-disable"]).json()["keys"]["backend"], key);
    assert!(run(&["explain", "-O0"]).out.contains(&format!("  backend   {key}\n")));
}

#[test]
fn json_has_the_result() {
    let document = run(&["explain", "--json", "-g -cl-opt-disable -wgs=8"]).json();
    assert_eq!((&document["ok"], &document["warnings"]), (&json!(true), &json!([])));
    for (id, value) in [
        ("opt_level", json!("0")),
        ("dump_flags", json!(0)),
        ("work_group_size", json!([8, 1, 1])),
        ("kernel", json!(null)),
    ] {
        assert_eq!(document["variables"].get(id), Some(&value));
    }
    assert_eq!(document["seen"], json!(["debug", "opt_disable", "opt_level", "work_group_size"]));
    assert_eq!(document["written"], json!(["debug", "opt_disable", "work_group_size"]));
    assert_eq!(
        document["sinks"],
        json!({"clang": ["-cl-kernel-arg-info", "-g"], "clc": ["-g"], "llvm": [], "finalizer": []})
    );
    assert_eq!(
        document["arguments"][1],
        json!({"id": "opt_disable", "source": "options", "start": 3, "end": 18,
               "values": [], "alias": null, "rendered": ["-cl-opt-disable"]})
    );
}

#[test]
fn json_has_the_errors() {
    let ran = run(&["explain", "--json", "-g -cl-mad"]);
    let error = json!({
        "code": "unknown-option", "message": "unknown option '-cl-mad'", "source": "options", "start": 3, "end": 10,
        "line": 1, "column": 4, "suggestion": "-cl-mad-enable", "help": null,
    });
    assert_eq!(
        (ran.status, &ran.json()["ok"], &ran.json()["errors"]),
        (1, &json!(false), &json!([error]))
    );

    for arguments in [&["--file", "no/such/file"][..], &["--table", "no/such/file", "-g"]] {
        let ran = run(&[&["explain", "--json"], arguments].concat());
        assert_eq!((ran.status, &ran.json()["errors"][0]["code"]), (1, &json!("unreadable-file")));
    }
}

#[test]
fn errors_go_to_standard_error_without_colour() {
    let ran = run(&["explain", "--link", "-g"]);
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(
        ran.err
            .starts_with("error[wrong-mode]: '-g' is not allowed in link mode\n --> options:1:1\n"),
        "{}",
        ran.err
    );
}

#[test]
fn one_word_is_a_string_and_several_are_an_array() {
    let clc = |input: &[&str]| {
        run(&[&["explain", "--json"], input].concat()).json()["sinks"]["clc"].clone()
    };
    assert_eq!(clc(&["-DA -DB"]), json!(["-DA", "-DB"]));
    assert_eq!(clc(&["--", "-DA -DB"]), json!(["-DA -DB"]));
    assert_eq!(clc(&["-DA -DB", "-DC"]), json!(["-DA -DB", "-DC"]));
    assert_eq!(clc(&["-I", "--link"]), json!(["-I--link"]));
    assert_eq!(clc(&["--"]), json!([]));
    assert_eq!(clc(&[""]), json!([]));
}

#[test]
fn files_are_read_as_people_save_them() {
    let text = "-D N=4\t-I \"données 1\"\r\n-w\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let wanted = run(&["explain", "-D N=4 -I \"données 1\" -w"]);
    assert_eq!(wanted.status, 0);
    for saved in [
        text.into(),
        format!("\u{feff}{text}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(run(&["explain", "--file", file(&saved).to_str().unwrap()]), wanted);
        assert_eq!(feed(&mut optdef(["explain", "--file=-"]), &saved), wanted);
    }
}

#[test]
fn an_error_in_a_file_names_its_line() {
    let path = file("-g\n  -O9\n");
    let ran = run(&["explain", "--file", path.to_str().unwrap()]);
    assert!(ran.err.contains(&format!(" --> {}:2:3\n", path.display())), "{}", ran.err);
}

#[test]
fn response_files_are_opened_only_when_asked() {
    let path = file("-DA '-DB=a b'");
    let word = format!("@{}", path.display());
    assert_eq!(run(&["explain", "--", &word]).status, 1);
    assert_eq!(
        run(&["explain", "--json", "--response-files", "--", &word]).json()["sinks"]["clc"],
        json!(["-DA", "-DB=a b"])
    );
}

#[test]
fn hiprtc_arrays_take_their_variable() {
    let mut command = optdef(["explain", "--hip", "--json", "--", "--offload-arch=gfx90a", "-G"]);
    let document = feed(command.env("HIPRTC_COMPILE_OPTIONS_APPEND", "-DX"), b"").json();
    assert_eq!(document["variables"]["offload_arch"], "gfx90a");
    assert_eq!(document["sinks"]["clang"], json!(["-DX", "-G"]));
    assert_eq!(document["arguments"][0]["source"], "HIPRTC_COMPILE_OPTIONS_APPEND");
    assert_eq!(document["warnings"][0]["code"], "discouraged-option");
}

#[test]
fn input_is_read_up_to_the_limit_and_no_further() {
    let mut text = vec![b' '; optdef::limits::INPUT_BYTES];
    assert_eq!(feed(&mut optdef(["explain", "--file", "-"]), &text).status, 0);
    text.push(b' ');
    let ran = feed(&mut optdef(["explain", "--json", "--file", "-"]), &text);
    assert_eq!((ran.status, &ran.json()["errors"][0]["code"]), (1, &json!("limit-exceeded")));
    #[cfg(unix)]
    assert!(
        run(&["explain", "--file", "/dev/zero"]).err.contains("larger than the limit of 256 MiB")
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let path = file("-DNAME=value ".repeat(50_000));
    let mut command = optdef(["explain", "--file", path.to_str().unwrap()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
#[ignore = "needs bash"]
fn a_pasted_sink_gives_the_same_arguments() {
    use std::os::unix::ffi::OsStrExt;

    let awkward: [&[u8]; 5] = [
        b"-DA='x y'",
        b"-DB=$(true)`true`;*~",
        b"-DC=\x1b[2J\n\\",
        b"-DD=\xff'",
        "-DÉ=\"é\"".as_bytes(),
    ];
    let ran = feed(optdef(["explain", "--"]).args(awkward.map(std::ffi::OsStr::from_bytes)), b"");
    assert!(!ran.out.contains('\x1b'));
    let line = ran.out.lines().find_map(|line| line.strip_prefix("  clc")).unwrap();
    let echoed = std::process::Command::new("bash")
        .args(["-c", &format!("printf '%s\\0' {line}")])
        .output()
        .unwrap();
    assert_eq!(echoed.stdout, awkward.map(|word| [word, b"\0"].concat()).concat());
}

#[test]
fn long_histories_are_cut_short_with_a_count() {
    let ran = run(&["explain", &"-O1 -O2 -w ".repeat(60)]);
    assert!(ran.out.contains("set by -w, and 56 more\n"), "{}", ran.out);
    assert!(ran.out.contains("  -O2  loses opt_level to -O1\n  ... and 19 more\n"), "{}", ran.out);
}
