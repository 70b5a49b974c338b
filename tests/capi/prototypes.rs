//! The headers against the Rust functions and structs.
//!
//! cbindgen declares each function as Rust defines it, and a C compiler refuses a second declaration
//! that differs from the header's.

use std::fs;
use std::process::{Command, Output};

use crate::support::native::run;
use crate::support::project_file;

fn from_rust() -> String {
    let config = ["--quiet", "--config", "cbindgen.toml", "src/capi/mod.rs"];
    let code = run(Command::new("cbindgen").args(config).current_dir(project_file("")));
    // A pointer to an array and a pointer to its first item are the same argument.
    let line = |line: &str| match line.split_once("(*Out_") {
        Some((item, rest)) => format!("{item}*Out_{};\n", rest.split(')').next().unwrap()),
        None => format!("{line}\n"),
    };
    let code: String = code.lines().map(line).collect();
    // cbindgen knows no atomics, and C does not see a descriptor's last field.
    let code = code.replace("AtomicPtr<Catalog> ", "void *").replace("  Pool pool;\n", "");

    let mut parts = code.split("typedef struct {\n");
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |all, part| all + &compared_struct(part))
}

/// `part` starts with the fields of a struct, which the header defines too. It gets another name,
/// and assertions that the two agree.
fn compared_struct(part: &str) -> String {
    let (fields, rest) = part.split_once("} ").unwrap();
    let (name, rest) = rest.split_once(';').unwrap();
    let mut code = format!("struct rust_{name} {{\n{fields}}};\n");
    code += &format!("_Static_assert(sizeof({name}) == sizeof(struct rust_{name}), \"size\");\n");
    for field in fields.split_terminator(";\n") {
        let declarator = field.split(')').next().unwrap();
        let field = declarator.rsplit([' ', '*']).next().unwrap();
        code += &format!("SAME_FIELD({name}, struct rust_{name}, {field});\n");
    }
    code + rest
}

fn compile(from_rust: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let start = r#"
        #include "optdef.h"
        #include "optdef_clr.h"
        #define TYPE(of, field) __typeof__(((of *)0)->field)
        #define SAME_FIELD(a, b, field) _Static_assert(offsetof(a, field) == offsetof(b, field) \
            && __builtin_types_compatible_p(TYPE(a, field), TYPE(b, field)), #field)
    "#;
    fs::write(folder.path().join("both.c"), [start, from_rust].concat()).unwrap();
    let mut gcc = Command::new("gcc");
    gcc.args(["-std=c11", "-Werror", "-fsyntax-only", "both.c", "-I"]).arg(project_file("include"));
    gcc.current_dir(folder.path()).output().unwrap()
}

#[test]
#[ignore = "needs cbindgen and gcc"]
fn the_headers_declare_what_rust_defines() {
    let code = from_rust();
    let output = compile(&code);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    // The same check notices a wrong parameter, and a wrong field.
    for (right, wrong) in [("uint32_t flags", "uint64_t flags"), ("int64_t min", "uint64_t min")] {
        assert!(!compile(&code.replace(right, wrong)).status.success(), "{wrong}");
    }
}
