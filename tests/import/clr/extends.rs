//! Imports that hold only what differs from the OpenCL table.

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::{Parser, import};

use super::fixture::{Imported, SAMPLE, checked, imported};
use super::whole::{macro_file, macro_file_of};

#[track_caller]
fn extending(text: &str) -> Imported {
    checked(import::read("OPTIONS.def", text.as_bytes(), Some("opencl")).unwrap())
}

/// clr's file with each text replaced by the other.
#[track_caller]
fn edited(edits: &[(&str, &str)]) -> Imported {
    let edit = |file: String, &(old, new): &(&str, &str)| {
        assert_eq!(file.matches(old).count(), 1, "{old}");
        file.replace(old, new)
    };
    extending(&edits.iter().fold(macro_file().replace("\\\n  ", ""), edit))
}

/// The lines of the table that are neither comments nor its start.
fn rows(fork: &Imported) -> Vec<String> {
    let lines = fork.import.toml().lines().skip_while(|line| !line.starts_with("[option."));
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn sink(fork: &Imported, options: &str, name: &str) -> Vec<String> {
    let sink = fork.table.sinks().find(|sink| sink.name() == name).unwrap();
    let options = Parser::new(fork.table).parse(options).unwrap();
    options.sink(sink).map(|argument| argument.to_str().unwrap().to_owned()).collect()
}

#[test]
fn the_file_of_clr_makes_no_difference() {
    // These are what the real file has, where the reference list has the corrected value.
    let as_in_clr = edited(&[
        ("5, 4, 0x6,", "5, 4, 0x5,"),
        ("'3', 0, 0x7A", "'3', 0, 's'"),
        ("Frontend, 0, 0, 0x0, NULL", "Frontend, 0, 0, 0x0, \"\""),
        ("\"sc\", \"load-sc-dll\"", "\"-sc\", \"--load-sc-dll\""),
        ("FSanitize, 0, 0, 0x0, NULL", "FSanitize, 0, 0, 0x0, \"address\""),
    ]);
    for same in [extending(&macro_file()), as_in_clr] {
        same.assert_notes(&[]);
        assert!(same.import.toml().ends_with("\nformat = 1\n\n[table]\nextends = \"opencl\"\n"));
    }
}

#[test]
fn a_new_row_stands_beside_those_of_the_base() {
    let own = r#"
        FLAG(OT_UINT32, OVIS_PUBLIC, "waves", MaxWaves, 8, "Limit the waves.")
        FLAG(OT_BOOL, OVIS_SUPPORT, "dbg", Debug, 0, 0)
        FLAG(OT_BOOL, OVIS_SUPPORT, "licm", OtherLICM, 0, 0)
        NOPTION(OT_CSTRING, OA_CLC|OVA_REQUIRED|OA_SEPARATOR_NONE, "U", 0, PP_U, 0, 0, 0, 0, "U.")
    "#;
    let fork = extending(&(macro_file() + own));
    fork.assert_notes(&[
        "the id of another option of the base",
        "has no spelling",
        "the option 'licm' has its name",
        "cannot say what it does",
    ]);
    assert_eq!(fork.table.option("max_waves").unwrap().c_name(), "MaxWaves");
    assert_eq!(fork.table.option("max_waves").unwrap().modes().collect::<Vec<_>>(), ["compile"]);
    assert_eq!(fork.value("-waves=3 -cl-fast-relaxed-math", "mad_enable").unwrap(), "true");
    assert_eq!(fork.value("-dbg=1", "debug").unwrap(), "false");
    assert_eq!(sink(&fork, "-UX", "clc"), ["-UX"]);
}

#[test]
fn a_changed_row_keeps_what_the_base_does() {
    let fork = edited(&[
        ("'3', 0,", "'2', 0,"),
        ("5, 4, 0x6,", "6, 4, 0x7,"),
        ("\"cl-fast-relaxed-math\", NULL", "\"cl-fast-relaxed-math\", \"fast\""),
        ("OA_RUNTIME, \"cl-mad-enable\"", "OA_RUNTIME|OA_LINK_EXE|OVIS_SUPPORT, \"cl-mad-enable\""),
        ("StricAliasing", "StrictAliasing"),
        ("\"Wb,\"", "\"Wl,\""),
        ("\"CL1.2\"", "\"CL2.0\""),
    ]);
    let expected = r#"[option.strict_aliasing]; base = "amend"; c_name = "StrictAliasing"
        [option.mad_enable]; base = "amend"; modes = ["compile", "link"]
            groups = ["runtime", "link-executable"]; visibility = "support"
        [option.fast_relaxed_math]; base = "amend"; spell = ["-cl-fast-relaxed-math", "--fast"]
        [option.cl_std]; base = "amend"; default = "CL2.0"
        [option.backend_args]; base = "amend"; spell = "-Wl,<arg>,..."
        [option.opt_level]; base = "amend"; default = "2"
        [option.code_object_version]; base = "amend"; range = [4, 7]; default = 6"#;
    assert_eq!(rows(&fork), expected.split([';', '\n']).map(str::trim).collect::<Vec<_>>());
    assert_eq!(fork.import.notes().iter().count(), 9);
    assert_eq!(fork.value("--fast", "unsafe_math").unwrap(), "true");
    assert_eq!(fork.value("-Ofast", "opt_level"), Err(Code::InvalidValue));
    assert_eq!(sink(&fork, "-Wl,a,b", "llvm"), ["-mllvm", "a", "-mllvm", "b"]);
}

/// Today's clr has `-fsanitize` in the group `OA_CLC` alone, so its parser only copies the text.
#[test]
fn a_row_that_leaves_the_runtime_only_reaches_the_older_front_end() {
    let fork = edited(&[(
        r#"OA_RUNTIME|OA_SEPARATOR_EQUAL, "sanitize""#,
        r#"OA_CLC|OA_SEPARATOR_EQUAL, "sanitize""#,
    )]);
    let notes = fork.import.notes();
    assert!(notes.iter().any(|note| note.message().contains("does not reach clang")), "{notes}");
    assert_eq!(sink(&fork, "-fsanitize=address", "clang"), ["-cl-kernel-arg-info"]);
    assert_eq!(sink(&fork, "-fsanitize=address", "clc"), ["-fsanitize=address"]);
    assert_eq!(fork.table.option("sanitize").unwrap().c_name(), "FSanitize");
}

#[test]
fn a_row_that_also_joins_the_front_end_says_what_it_lacks() {
    let fork =
        edited(&[(r#"OA_RUNTIME, "cl-mad-enable""#, r#"OA_RUNTIME|OA_CLC, "cl-mad-enable""#)]);
    fork.assert_notes(&["list of groups", "hands the option to clc, and this row does not"]);
}

#[test]
fn a_row_of_another_type_replaces_that_of_the_base() {
    let fork = edited(&[(
        "FLAG(OT_BOOL, OVIS_SUPPORT, \"licm\"",
        "FLAG(OT_UINT32, OVIS_SUPPORT, \"licm\"",
    )]);
    fork.assert_notes(&["replaces"]);
    assert_eq!(fork.value("-licm=7", "licm").unwrap(), "7");
    assert_eq!(fork.table.option("licm").unwrap().c_name(), "OptLICM");
}

#[test]
fn a_row_that_the_file_lacks_is_removed() {
    let fork =
        extending(&macro_file_of(|row| !["xnack", "use_jit", "legacy"].contains(&row["id"])));
    fork.assert_notes(&["-legacy", "use-jit", "-xnack"]);
    assert_eq!(fork.value("-xnack", "debug"), Err(Code::UnknownOption));
    assert_eq!(fork.value("-g -cl-no-subgroup-ifp", "debug").unwrap(), "true");
}

#[test]
fn a_change_that_the_base_cannot_take_is_commented_out() {
    let without = |ids: &[&str]| extending(&macro_file_of(|row| !ids.contains(&row["id"])));
    let fork = without(&["mad_enable", "xnack"]);
    fork.assert_notes(&["-cl-mad-enable", "unknown option 'mad_enable'", "-xnack"]);
    assert_eq!(rows(&fork), ["[option.xnack]", "base = \"remove\""]);

    // Here the options that set it go too.
    let fork = without(&["mad_enable", "unsafe_math", "fast_relaxed_math", "create_library"]);
    assert!(fork.table.option("mad_enable").is_none());
    assert!(fork.table.option("create_library").is_some());

    edited(&[("\"CL1.2\"", "\"HIP\"")]).assert_notes(&["the default is \"HIP\"", "commented out"]);
}

#[test]
fn retired_options_stay_for_a_file_that_has_none() {
    let today = extending(&macro_file_of(|row| row["status"] != "retired"));
    today.assert_notes(&["none of the 88 retired options"]);
    assert_eq!(today.value("-xnack", "xnack").unwrap(), "true");
}

#[test]
fn a_part_of_a_file_removes_nothing() {
    let part = extending(SAMPLE);
    assert!(
        part.import.toml().contains("only adds")
            && !part.import.toml().contains("\nbase = \"remove")
    );
    assert_eq!(part.value("-Wshadow -cl-unsafe-math-optimizations", "mad_enable").unwrap(), "true");
}

#[test]
fn the_base_can_be_a_file_that_extends_opencl() {
    let folder = tempfile::tempdir().unwrap();
    let own = "FLAG(OT_UINT32, OVIS_SUPPORT, \"waves\", MaxWaves, 8, 0)";
    let file = macro_file() + own;
    let path = folder.path().join("fork.toml");
    std::fs::write(&path, extending(&file).import.toml()).unwrap();

    let again = import::read("OPTIONS.def", file.as_bytes(), Some(path.to_str().unwrap())).unwrap();
    assert!(again.notes().is_empty() && !again.toml().contains("[option."));
    assert!(TableFile::parse("again", again.toml()).unwrap().table().option("max_waves").is_some());

    for (base, phrase) in [("hip", "clr needs the sink"), ("absent.toml", "cannot read")] {
        let faults = import::read("OPTIONS.def", own.as_bytes(), Some(base)).unwrap_err();
        assert!(faults.to_string().contains(phrase), "{faults}");
    }
}

#[test]
fn a_plain_import_says_what_it_loses() {
    let plain = imported(macro_file());
    assert_eq!(plain.value("-cl-fast-relaxed-math", "mad_enable").unwrap(), "false");
    let notes = plain.import.notes();
    let note =
        notes.iter().find(|note| note.message().contains("'-cl-fast-relaxed-math'")).unwrap();
    assert!(note.help().unwrap().contains("--extends opencl"));
    assert!(plain.import.toml().contains("--extends opencl"));
}
