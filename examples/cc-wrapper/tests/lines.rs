//! What is accepted and refused from the command line alone, with no compiler.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use cc_wrapper::cc::{self, Id, Sink, Stage};
use cc_wrapper::{Client, Compilation, Refusal};
use optdef::stage::CacheKey;

fn client(directory: &Path) -> Client {
    Client { directory: directory.to_owned(), environment: [].into() }
}

/// No word of `line` has a blank in it.
fn read(line: &str) -> Result<Compilation, Refusal> {
    Compilation::new(line.split_whitespace(), client(Path::new(".")))
}

#[track_caller]
fn key(line: &str) -> CacheKey {
    read(line).unwrap().options().cache_key(Stage::Compile)
}

#[track_caller]
fn assert_refused(line: &str, reason: &str) {
    let Err(refusal) = read(line) else { panic!("accepted: {line}") };
    assert!(refusal.to_string().contains(reason), "{line}\n{refusal}");
}

#[test]
fn what_is_not_known_to_be_safe_is_refused_by_name() {
    let words = [
        // The option names a file.
        "-fmodule-file=m=m.pcm --config=./x.cfg -Wa,@w -fmodules -fplugin=p.so -specs=s -I@x",
        // The object holds its name or its command line.
        "-grecord-gcc-switches -gcodeview --debug=split-dwarf -fembed-bitcode-marker --coverage",
        // The preprocessor prints nothing of the source, or no markers.
        "--no-line-commands -P -Wp,-P -Wp,-MMD,a.d,-P -M -E -fpreprocessed -xcpp-output",
        // The host decides.
        "-Xarch_host -march=native -mcpu=native+crc -fprofile-use",
        // There is another output.
        "-fstack-usage -save-temps=obj -gsplit-dwarf -Wa,-al=a.lst -Wa,--noexecstack,-al=a.lst",
        // The word only starts as a safe option does.
        "-object-file-name=x -isystem-after -ObjC -include-pch -fnot-invented-yet",
    ];
    for word in words.iter().flat_map(|words| words.split(' ')) {
        assert_refused(&format!("clang {word} -c a.c"), &format!("| {word} -c a.c"));
    }
    assert_refused("clang-cl /Z7 /c a.c", "more than one input");
    assert_refused("clang-cl -Z7 /c a.c", "unknown option '-Z7'");
    assert_refused("gcc -march=native -c a.c", "depends on the processor");
}

#[test]
fn a_command_must_compile_one_source_to_one_object() {
    for (line, reason) in [
        ("gcc -c p.i", "no file that the preprocessor reads"),
        ("gcc -c a.s", "no file that the preprocessor reads"),
        ("gcc -c a.h", "no file that the preprocessor reads"),
        ("gcc -c a.s -x c", "no file that the preprocessor reads"),
        ("gcc -x c -c -", "no file that the preprocessor reads"),
        ("gcc -c a.c b.c", "more than one input"),
        ("gcc -c", "no source"),
        ("gcc a.c", "without -c"),
        ("gcc -c a.c -o -", "no extension"),
        ("gcc -c a.c -MD -MF -", "standard output"),
        ("gcc -c a.c -MD -Wp,-MMD,a.d", "cannot be combined"),
        ("gcc -c a.c @gone.rsp", "cannot read"),
        ("clang -cc1 -c a.c", "unknown option '-cc1'"),
        ("cl.exe /c a.c", "neither GCC nor clang"),
        ("CPATH=x gcc -c a.c", "changes its environment"),
        ("env -i gcc -c a.c", "changes its environment"),
        ("", "no command"),
    ] {
        assert_refused(line, reason);
    }
}

#[test]
fn a_variable_that_holds_options_is_refused() {
    let mut client = client(Path::new("."));
    client.environment.insert("CCC_OVERRIDE_OPTIONS".into(), "+-O2".into());
    let refusal = Compilation::new(["clang", "-c", "a.c"], client).unwrap_err();
    assert!(matches!(refusal, Refusal::Variable("CCC_OVERRIDE_OPTIONS")), "{refusal}");
}

#[test]
fn no_option_is_judged_safe_for_a_stranger() {
    for word in ["-fplugin=x.so", "--include=secret"] {
        assert!(cc::parser().untrusted().parse_args([word]).is_err(), "{word}");
    }
}

#[test]
fn the_outputs_are_the_object_and_the_rule() {
    for (line, expected) in [
        ("gcc -c src/a.c", "a.o"),
        ("gcc -c a.c -MF unused.d", "a.o"),
        ("ccache x86_64-linux-gnu-g++-12 -c a.cc -MMD -o out/a.cc.o", "out/a.cc.o out/a.cc.d"),
        ("cc -MD -MQ t -MFx.d -c a.c", "a.o x.d"),
        ("gcc -Wp,-MMD,k/.a.o.d -c -o k/a.o k/a.S", "k/a.o k/.a.o.d"),
        ("clang /Users/a.c -c", "a.o"),
        ("clang --driver-mode=cl /c -MD a.c", "a.obj"),
        (
            r"clang-cl.exe /nologo -TP -DN=1 /DWIN32 /EHsc /O2 /Ob2 -MD /showIncludes /Foo\a.obj
              /Fdo\ -c -- C:\src\a.cpp",
            r"o\a.obj",
        ),
    ] {
        let expected: Vec<_> = expected.split(' ').map(PathBuf::from).collect();
        assert_eq!(read(line).unwrap().outputs(), expected, "{line}");
    }
}

#[test]
fn every_spelling_keeps_its_meaning() {
    for line in [
        "gcc --include cfg.h -c a.c",
        "gcc -Wlarger-than=1MB -c a.c",
        "gcc -g3 -gdwarf-4 -c a.c",
        "gcc -isystem/opt -I=/x -x c++ -c a.c",
        "clang-cl /Zl -c a.c",
    ] {
        let compilation = read(line).unwrap();
        let options = compilation.options();
        assert_eq!(options.files(Stage::Compile), [Path::new("a.c")], "{line}");
        let written = line.split(' ').skip(1).filter(|&word| word != "-c");
        assert!(options.sink(Sink::Preprocessor).skip(5).eq(written.map(OsStr::new)), "{line}");
        assert_eq!(options.unused(Stage::ALL).count(), 0, "{line}");
    }
}

#[test]
fn the_options_share_of_the_key_follows_what_changes_the_outputs() {
    assert_eq!(key("gcc -O2 -DA -c a.c -o a.o"), key("gcc -c -pipe -o b.o -O2 -D B -Ix a.c"));
    for (one, other) in [
        ("-fwrapv a.c", "-fno-strict-aliasing a.c"),
        ("-fPIC -fno-pic a.c", "-fno-pic -fPIC a.c"),
        ("-x c++ a.c", "a.c -x c++"),
        ("a.c -MD", "a.c -MMD"),
        ("a.c -MD -MTtgt", "a.c -MD"),
        ("a.c -MD -MTt$", "a.c -MD -MQt$"),
        ("a.c -MD -o a.o", "a.c -MD -o b.o"),
        ("a.c -Wp,-MMD,a.d -o a.o", "a.c -Wp,-MMD,a.d -o b.o"),
        ("a.c -g -o a.o", "a.c -g -o b.o"),
    ] {
        assert_ne!(key(&format!("gcc -c {one}")), key(&format!("gcc -c {other}")), "{one}");
    }
}

/// Reads `line` in a directory where the file `r` has this `text`.
fn read_with_file(text: &str, line: &str) -> Compilation {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("r"), text).unwrap();
    Compilation::new(line.split(' '), client(folder.path())).unwrap()
}

#[test]
fn response_files_are_split_as_each_compiler_does() {
    for (compiler, last) in [("gcc", "ab"), ("clang-cl", r"a\b")] {
        let compilation = read_with_file(r#"-I"my dir" -Ia\b"#, &format!("{compiler} @r -c a.c"));
        assert!(compilation.options().values(Id::HeaderDirs).eq(["my dir", last]));
    }
}

#[test]
fn link_ends_with_its_line() {
    let compilation = read_with_file("/link /opt:ref\r\n", "clang-cl @r /c m.c");
    assert!(compilation.options().values(Id::ClLink).eq(["/opt:ref"]));
    assert_eq!(compilation.outputs(), [Path::new("m.obj")]);
}
