//! What a command line does not show: the source, the headers, the compiler and the environment.

use crate::project::Project;

const COMPILERS: [&str; 2] = ["gcc", "clang-19"];
const SOURCE: &str = "#include \"a.h\"\nint f(int a) { return g(a) + N; }\n";
const HEADER: &str = "#ifndef N\n#define N 1\n#endif\nstatic int g(int a) { return a * 3; }\n";

fn project() -> Project {
    Project::new(&[("a.c", SOURCE), ("a.h", HEADER), ("list", "")])
}

#[track_caller]
fn assert_refused(project: &Project, line: &str, reason: &str) {
    let Err(refusal) = project.key(line) else { panic!("it has a key: {line}") };
    assert!(refusal.to_string().contains(reason), "{line}\n{refusal}");
}

/// The `change` must give `line` another object, and another key.
#[track_caller]
fn assert_counts(mut project: Project, line: &str, change: impl FnOnce(&mut Project)) {
    let (key, object) = (project.key(line).unwrap(), project.compile(line).unwrap());
    change(&mut project);
    assert!(project.compile(line).unwrap() != object, "the object is the same: {line}");
    assert_ne!(project.key(line).unwrap(), key, "{line}");
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn what_leaves_the_object_alone_gives_a_hit() {
    for compiler in COMPILERS {
        let (here, mut there) = (project(), project());
        there.client.environment.insert("MAKELEVEL".into(), "2".into());
        let line = |rest| format!("{compiler} -O2 -c a.c {rest}");
        let key = here.key(&line("-DA -o a.o")).unwrap();
        assert_eq!(there.key(&line("-DB -Inone -o b.o")).unwrap(), key);
        assert_ne!(here.key(&line("-DN=2 -o a.o")).unwrap(), key);
    }
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn a_line_that_fails_gets_no_hit_from_one_with_the_same_text() {
    let project = Project::new(&[("a.c", "#if A\n#endif\nint a;\n")]);
    for compiler in
        ["gcc -Wa,--noexecstack", "clang-19 -mcmodel=small", "clang-19 --driver-mode=cl"]
    {
        let line = format!("{compiler} -Wundef -Werror -c a.c");
        project.key(&format!("{line} -DA=0")).unwrap();
        assert_refused(&project, &line, "the preprocessor fails");
    }
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn debug_information_holds_columns_macros_and_the_directory() {
    for compiler in COMPILERS {
        let line = format!("{compiler} -g -c a.c");
        let spaced = |text: &str| text.replace("return ", "return   ");
        assert_counts(project(), &line, |it| it.write("a.c", &spaced(SOURCE)));
        assert_counts(project(), &line, |it| it.write("a.h", &spaced(HEADER)));
        assert_counts(project(), &line, |it| *it = project());
    }
    let project = project();
    let lines = ["gcc -g3 -c a.c -DA", "gcc -g3 -c a.c -DB"];
    assert!(project.compile(lines[0]) != project.compile(lines[1]));
    assert_ne!(project.key(lines[0]).unwrap(), project.key(lines[1]).unwrap());
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn a_header_with_an_odd_name_is_hashed() {
    for compiler in COMPILERS {
        let project = project();
        project.write("ré\\n\"/b.h", HEADER);
        project.write("a.c", &SOURCE.replace("a.h", "b.h"));
        let change =
            |it: &mut Project| it.write("ré\\n\"/b.h", &HEADER.replace("return ", "return  "));
        assert_counts(project, &format!("{compiler} -g -Iré\\n\" -c a.c"), change);
    }
}

#[test]
#[ignore = "needs clang-19"]
fn a_file_that_an_option_names_is_hashed() {
    let line = "clang-19 -fsanitize-coverage=trace-pc -fsanitize-coverage-allowlist=list -c a.c";
    assert_counts(project(), line, |it| it.write("list", "src:*\nfun:*\n"));
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn the_compiler_and_an_unknown_variable_count() {
    let mut project = project();
    let key = |project: &Project, compiler| project.key(&format!("{compiler} -c a.c")).unwrap();
    let plain = key(&project, "gcc");
    assert!(plain != key(&project, "g++") && plain != key(&project, "clang-19"));
    project.client.environment.insert("NOT_INVENTED_YET".into(), "1".into());
    assert_ne!(plain, key(&project, "gcc"));
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn a_file_that_the_assembler_reads_is_refused() {
    for compiler in COMPILERS {
        for (name, text, reason) in [
            ("b.S", ".include \"list\"\n", ".include"),
            ("b.c", r#"__asm__(".include \"list\"");"#, ".include"),
            ("b.c", "__asm__(\".INC\"\n  \"BIN \\\"list\\\"\");", ".incbin"),
        ] {
            let (project, line) = (project(), format!("{compiler} -c {name}"));
            project.write(name, text);
            assert!(project.compile(&line).is_some(), "{text}");
            assert_refused(&project, &line, reason);
        }
        let member = "struct { int include; } s; int f(void) { return s.include; }";
        Project::new(&[("a.c", member)]).key(&format!("{compiler} -c a.c")).unwrap();
    }
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn a_precompiled_header_that_the_compiler_finds_is_refused() {
    let project = project();
    project.write("early/none", "");
    project.write("b.c", "#include <a.h>\n");
    project.run("gcc -x c-header a.h -o early/a.h.gch").unwrap();
    assert_refused(&project, "gcc -Iearly -I. -c b.c", "precompiled header");
    project.run("clang-19 -x c-header a.h -o a.h.pch").unwrap();
    project.write("b.c", "");
    assert_refused(&project, "clang-19 -include a.h -c b.c", "precompiled header");
}

#[test]
#[ignore = "needs clang-19"]
fn a_configuration_file_that_clang_finds_is_refused() {
    let project = project();
    // The usual folder for that file belongs to the system, so this names another.
    project.write("bin/clang", "#!/bin/sh\nexec clang-19 --config-user-dir=. \"$@\"\n");
    project.run("chmod +x bin/clang").unwrap();
    project.key("bin/clang -c a.c").unwrap();
    project.write("clang.cfg", "-O2");
    assert_refused(&project, "bin/clang -c a.c", "configuration file");
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn a_run_that_prints_no_source_is_refused() {
    let project = project();
    assert_refused(&project, "clang-19 -mcpu=help -c a.c", "does not print the source");
    assert_refused(&project, "gcc -include gone.h -c a.c", "the preprocessor fails");
    assert_refused(&project, "gcc -c gone.c", "cannot read");
    assert_refused(&project, "gcc -x c -c /dev/null", "no regular file");
    assert_refused(&project, "no-such-gcc -c a.c", "not found");
}
