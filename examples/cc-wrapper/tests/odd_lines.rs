//! Valid command lines that are easily refused or misread.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use cc_wrapper::Invocation;
use cc_wrapper::cc::{self, Action, Language, Sanitizers, Sink};
use optdef::settings::Settings;

#[track_caller]
fn call(compiler: &str, words: &[&str]) -> Invocation {
    Invocation::new(compiler, words).unwrap()
}

fn step(call: &Invocation, sink: Sink) -> Vec<String> {
    call.command(sink).get_args().map(|word| word.to_str().unwrap().to_owned()).collect()
}

/// A call of clang-cl in a directory where the file `two.rsp` has this text.
fn cl_with_file(text: &str, words: &[&str]) -> Invocation {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.rsp"), text).unwrap();
    Invocation::for_client(folder.path(), &Settings::new(cc::Schema), "clang-cl", words).unwrap()
}

#[test]
fn a_directory_may_start_at_the_sysroot() {
    let call = call("gcc", &["-I=/x", "-I", "=/y", "-L=/usr/lib"]);
    assert_eq!(call.options().variables().include_dirs, ["=/x", "=/y"].map(Path::new));
    assert_eq!(step(&call, Sink::Preprocessor), ["-E", "-I=/x", "-I=/y"]);
    assert_eq!(step(&call, Sink::Linker), ["-L=/usr/lib"]);
}

#[test]
fn empty_values_are_kept() {
    let call = call("gcc", &["-I", "", "--sysroot=", "-L", "", "-Wl,-rpath,,-z,now"]);
    let variables = call.options().variables();
    assert_eq!(variables.include_dirs, [Path::new("")]);
    assert_eq!(variables.sysroot.as_deref(), Some(Path::new("")));
    assert_eq!(variables.linker_args, ["-rpath", "", "-z", "now"].map(OsStr::new));
    assert_eq!(step(&call, Sink::Preprocessor), ["-E", "-I", "", "--sysroot="]);
    assert_eq!(step(&call, Sink::Linker), ["--sysroot=", "-L", "", "-Wl,-rpath,,-z,now"]);
}

#[test]
fn a_word_that_names_no_response_file_stays() {
    let words = ["-Xlinker", "-rpath", "-Xlinker", "@loader_path/plugins"];
    assert_eq!(step(&call("clang", &words), Sink::Linker), words);
}

#[test]
fn a_separate_value_is_no_input() {
    let line = "-c a.c -imacros m.h -idirafter d -isysroot s -B b -mllvm -x -z now -u f -T a.ld";
    let call = call("clang", &line.split(' ').collect::<Vec<_>>());
    assert_eq!(call.options().variables().inputs, [Path::new("a.c")]);
    assert!(call.cache_key().is_some());
}

#[test]
fn preprocessing_wins_wherever_it_stands() {
    for words in [["-E", "-S"], ["-S", "-E"], ["-MM", "-S"]] {
        assert_eq!(call("gcc", &words).options().variables().action, Action::Preprocess);
    }
}

#[test]
fn a_slash_starts_an_option_only_for_clang_cl() {
    let cl = call("clang-cl", &["/c", "/O2", "/DN=1", "/I", "inc", "m.c"]);
    assert_eq!(cl.options().variables().inputs, [Path::new("m.c")]);
    assert_eq!(step(&cl, Sink::Preprocessor), ["-E", "/O2", "-DN=1", "-Iinc"]);
    assert_eq!(step(&cl, Sink::Compiler), ["/O2"]);

    let paths =
        ["/Users/a.c", "/Data/b.c", "/Include/c.c", "/Objects/d.o", "/work/e.c", "/Foo/f.c"];
    assert_eq!(call("clang", &paths).options().variables().inputs, paths.map(Path::new));
}

#[test]
fn link_ends_with_its_line() {
    let call = cl_with_file("/link /opt:ref\r\n", &["@two.rsp", "/c", "m.c"]);
    let variables = call.options().variables();
    assert_eq!(
        (variables.action, &variables.inputs[..]),
        (Action::Object, &[Path::new("m.c").into()][..])
    );
    assert_eq!(step(&call, Sink::Linker), ["m.c", "/link", "/opt:ref"]);
}

#[test]
fn windows_splits_only_at_space_tab_and_line_ends() {
    let call = cl_with_file("a\x0b.c\tb\x0c.c\rc.c\nd.c", &["@two.rsp"]);
    assert_eq!(
        call.options().variables().inputs,
        ["a\x0b.c", "b\x0c.c", "c.c", "d.c"].map(Path::new)
    );
}

#[test]
fn a_rule_can_be_asked_for_through_the_preprocessor() {
    let rule = |words: &[&str]| call("gcc", words).dependency_file();
    assert_eq!(rule(&["-c", "m.c", "-Wp,-MMD,m.d", "-MP"]), Some("m.d".into()));
    assert_eq!(rule(&["-c", "m.c", "-Wp,-DA,-MD", "-Xpreprocessor", "x.d"]), Some("x.d".into()));
    assert_eq!(rule(&["-c", "m.c", "-MD", "-o", "out/m.o"]), Some("out/m.d".into()));
    assert_eq!(rule(&["-c", "m.c", "-Wp,-DA"]), None);
}

#[test]
fn an_error_in_passed_arguments_points_inside_them() {
    let words = ["a.o", "-Wl,-z,now,--version-script", "-lm"];
    let errors = Invocation::new("gcc", words).unwrap_err();
    let error = errors.errors().next().unwrap();
    assert_eq!(error.message(), "'--version-script' needs a value");
    assert_eq!(&words.join(" ")[error.location().unwrap().span()], "--version-script");
}

#[test]
fn sanitizers_and_languages_beyond_the_common_ones() {
    let checks = |words: &[&str]| call("clang", words).options().variables().sanitize;
    assert_eq!(checks(&["-fsanitize=fuzzer"]), Sanitizers::FUZZER);
    assert_eq!(
        checks(&["-fsanitize=fuzzer,vptr,leak", "-fno-sanitize=vptr,fuzzer"]),
        Sanitizers::LEAK
    );
    assert_eq!(checks(&["-fsanitize=address", "-fno-sanitize=all"]), Sanitizers::empty());
    assert!(
        call("clang", &["-x", "hip", "k.cpp"])
            .sources()
            .eq([("k.cpp".as_ref(), Some(Language::Hip))])
    );
}

#[test]
fn preprocessing_keeps_the_names_that_came_from_the_output() {
    let edited = |words: &[&str]| {
        let command = call("gcc", words).preprocess().unwrap();
        command.get_args().collect::<Vec<_>>().join(OsStr::new(" "))
    };
    assert_eq!(edited(&["-c", "a.c", "-MD", "-oout/a.o"]), "a.c -MD -E -MQ out/a.o -MF out/a.d");
    assert_eq!(edited(&["-MD", "-MT", "t", "-MF", "f", "-c", "a.c"]), "-MD -MT t -MF f a.c -E");
    assert_eq!(edited(&["-c", "-O2", "--", "-a.c"]), "-O2 -E -- -a.c");
}
