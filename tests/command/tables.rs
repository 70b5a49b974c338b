//! `check`, `options` and `env`, and `--table`.

use serde_json::json;

use crate::{feed, file, optdef, run};

const TABLE: &str = r#"
format = 1
table  = { name = "toy", setting_prefixes = "TOY_" }
mode   = { build = {}, test = {} }

[option.jobs]
spell = "-j<n>"
type  = "u64"
modes = "test"
help  = "Run this many jobs at once."

[setting.TOY_LEVEL]
type    = "u32"
range   = [0, 7]
default = 1
help    = "How much to log."
"#;

#[test]
fn check_accepts_a_good_table() {
    let ran = run(&["check", file(TABLE).to_str().unwrap()]);
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (0, "ok: the table 'toy' has 1 option and 1 setting\n")
    );
}

#[test]
fn check_points_at_each_fault() {
    let path = file(TABLE.replace("u64", "u46").replace("default = 1", "default = 8"));
    let ran = run(&["check", path.to_str().unwrap()]);
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    for place in ["8:9", "15:11"] {
        assert!(ran.err.contains(&format!("{}:{place}\n", path.display())), "{}", ran.err);
    }
}

#[test]
fn explain_takes_a_table_and_its_modes() {
    let path = file(TABLE);
    let explain = |flags: &[&str]| {
        run(&[
            &["explain", "--json", "--table", path.to_str().unwrap()],
            flags,
            &["-j18446744073709551615"],
        ]
        .concat())
    };
    assert_eq!(explain(&["--mode", "test"]).json()["variables"], json!({"jobs": u64::MAX}));
    assert_eq!(explain(&[]).json()["errors"][0]["code"], "wrong-mode");
    assert_eq!(explain(&["--link"]).status, 2);
}

#[test]
fn options_prints_each_format() {
    let path = file(TABLE);
    let print = |format| run(&["options", "--table", path.to_str().unwrap(), "--format", format]);
    let manual = optdef::doc::Manual::new(optdef::codegen::TableFile::read(&path).unwrap().table());
    assert_eq!(
        [print("help").out, print("markdown").out, print("man").out],
        [manual.help(80), manual.markdown(), manual.man()]
    );

    let jobs = &print("json").json()["options"][0];
    assert_eq!(
        (&jobs["id"], &jobs["type"], &jobs["range"]),
        (&json!("jobs"), &json!("u64"), &json!([0, u64::MAX]))
    );
}

#[test]
fn a_man_page_has_a_section_and_a_reproducible_date() {
    let print = |section: &[&str], epoch| {
        let mut command = crate::optdef(["options", "--format", "man"]);
        crate::feed(command.args(section).env("SOURCE_DATE_EPOCH", epoch), b"")
    };
    assert!(print(&[], "").out.starts_with(".TH \"OPENCL\" 7 1970-01-01\n"));
    assert!(print(&["--section=5"], "86400").out.starts_with(".TH \"OPENCL\" 5 1970-01-02\n"));
    assert_eq!(print(&[], "soon").status, 1);
}

#[test]
fn options_lists_more_with_all() {
    assert!(!run(&["options"]).out.contains("-fno-inline"));
    assert!(run(&["options", "--all"]).out.contains("-fno-inline"));
    assert!(run(&["options", "--hip"]).out.contains("--offload-arch=<id>"));
}

#[test]
fn help_is_wrapped_to_the_terminal() {
    let widest = |columns| {
        feed(optdef(["options"]).env("COLUMNS", columns), b"")
            .out
            .lines()
            .map(str::len)
            .max()
            .unwrap()
    };
    assert!(widest("60") <= 60);
    assert!((81..=100).contains(&widest("100")));
}

#[test]
fn env_shows_values_with_their_origin() {
    let path = file(TABLE);
    let env = |flags: &[&str], variables: &[(&str, &str)]| {
        feed(
            optdef(["env", "--table", path.to_str().unwrap()])
                .args(flags)
                .envs(variables.iter().copied()),
            b"",
        )
    };
    assert_eq!(env(&[], &[]).out, "TOY_LEVEL = 1 (default)\n    How much to log.\n");

    let ran = env(&[], &[("TOY_LEVEL", " 0x7"), ("TOY_LEVLE", "1")]);
    assert_eq!((ran.status, ran.out.lines().next()), (0, Some("TOY_LEVEL = 7 (environment)")));
    assert!(ran.err.contains("did you mean 'TOY_LEVEL'?"), "{}", ran.err);

    let ran = env(&["--json"], &[("TOY_LEVEL", "8")]);
    assert_eq!((ran.status, &ran.json()["errors"][0]["source"]), (1, &json!("TOY_LEVEL")));
    assert_eq!(ran.json()["variables"][0]["value"], json!(null));
}

#[test]
fn env_lists_the_driver_variables_with_a_bundled_table() {
    let ran = feed(optdef(["env"]).env("OPTDEF_CLANG", "/opt/cl\x1bang"), b"");
    assert!(ran.out.contains("AMD_OCL_BUILD_OPTIONS is unset\n"));
    assert!(ran.out.contains("OPTDEF_CLANG = '/opt/cl\\u{1b}ang' (environment)\n"), "{}", ran.out);
}

#[test]
fn schema_prints_that_of_the_library() {
    assert_eq!(run(&["schema"]).out, optdef::codegen::TableFile::SCHEMA);
    assert_eq!(run(&["schema", "extra"]).status, 2);
}
