//! The names of `options.hpp`, and what they do.

use crate::client::{DropIn, read};
use crate::reference;

#[test]
#[ignore = "needs g++ and valgrind"]
fn every_member_works() {
    assert_eq!(DropIn::new(None).output(include_str!("members.cpp")), "passed\n");
}

/// Today's clr has no `library.hpp`, and is C++20 on Windows.
#[test]
#[ignore = "needs g++, clang and MinGW"]
fn the_files_compile_in_both_trees_of_clr() {
    let (older, today) = (DropIn::new(None), DropIn::new(None));
    std::fs::remove_file(today.path().join("library.hpp")).unwrap();
    for compiler in ["g++", "clang++-19", "x86_64-w64-mingw32-g++-posix"] {
        for standard in ["c++17", "c++20"] {
            older.assert_compiles(compiler, standard);
            today.assert_compiles(compiler, standard);
        }
    }
}

#[test]
#[ignore = "needs g++, clang and valgrind"]
fn a_fork_has_its_own_rows_and_its_changes() {
    for name in ["fork", "changed"] {
        let drop_in = DropIn::new(Some(&read(&format!("tests/clr/{name}.def.toml"))));
        drop_in.assert_compiles("clang++-19", "c++17");
        assert_eq!(drop_in.output(&read(&format!("tests/clr/{name}.cpp"))), "passed\n");
    }
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn the_descriptors_and_fields_are_those_of_clr() {
    assert_eq!(reference::fields().len(), 137);
    let output = DropIn::new(None).output(include_str!("descriptors.cpp"));
    for ((index, option), line) in reference::options().iter().enumerate().zip(output.lines()) {
        assert!(
            line.starts_with(&format!("{index} {} {} ", option["id"], option["clr_info"])),
            "{line}"
        );
    }
    for line in [
        "12 cl_std 0x8443 cl-std null 0 0..0 CL1.2",
        "22 show_help 0x28403 h help 0 0..0 null",
        "37 bin_exe 0x20580 bin-exe null 1 0..0 null",
        "45 frontend_args 0x24443 Wf, null 0 0..0 null",
        "49 opt_level 0x4404 O null 51 48..122 null",
        "89 sc_opt_level 0x28441 scopt sc-opt-level -1 -1..4 null",
        "146 end 0 null null 0 0..0 null",
    ] {
        assert!(output.lines().any(|found| found == line), "{line} is not in\n{output}");
    }
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn files_of_format_1_still_work() {
    let drop_in = DropIn::new(None);
    for name in ["options.hpp", "options.cpp"] {
        drop_in.write(name, &read(&format!("tests/clr/format-1/{name}")));
    }
    assert_eq!(drop_in.output(include_str!("format-1/main.cpp")), "passed\n");
}
