//! Command lines that mean different things have different keys.

use std::fs;
use std::path::Path;

use cc_wrapper::Invocation;
use cc_wrapper::cc::{self, Language, Sink, Stage, setting, stage};
use optdef::settings::Settings;
use optdef::stage::CacheKey;

#[track_caller]
fn call_in(directory: impl AsRef<Path>, line: &str) -> Invocation {
    let mut words = line.split_whitespace();
    let (compiler, environment) = (words.next().unwrap(), Settings::new(cc::Schema));
    Invocation::for_client(directory.as_ref(), &environment, compiler, words).unwrap()
}

#[track_caller]
fn key(line: &str) -> CacheKey {
    call_in("", line).cache_key().unwrap()
}

fn link_key(line: &str) -> CacheKey {
    call_in("", line).options().cache_key(Stage::Link)
}

#[test]
fn a_language_applies_to_the_inputs_after_it() {
    assert_ne!(key("gcc -x c++ -c a.c"), key("gcc -c a.c -x c++"));

    let call = call_in("", "gcc a.c -x c++ b.c -lm -x none c.c -x c");
    assert!(call.sources().map(|source| source.1).eq([None, Some(Language::Cpp), None]));
    assert!(call_in("", "gcc -c a.c -x c++").command(Sink::Preprocessor).get_args().eq(["-E"]));
}

#[test]
fn the_output_counts_only_where_the_object_names_it() {
    let differ = |flags| {
        key(&format!("gcc {flags} -c a.c -o a.o")) != key(&format!("gcc {flags} -c a.c -o b.o"))
    };
    for flags in ["-g -gsplit-dwarf", "-gsplit-dwarf=single", "--coverage", "-fprofile-generate"] {
        assert!(differ(flags), "{flags}");
    }
    assert!(!differ("-g") && !differ("-g -gsplit-dwarf -gno-split-dwarf"));
}

#[test]
fn a_link_depends_on_the_order_of_its_inputs() {
    assert_ne!(
        link_key("gcc -Wl,--whole-archive a.a b.a"),
        link_key("gcc a.a -Wl,--whole-archive b.a")
    );
    assert_ne!(link_key("gcc a.o -lm"), link_key("gcc -lm a.o"));
    assert_ne!(link_key("gcc a.o b.o"), link_key("gcc b.o a.o"));
    assert_eq!(link_key("gcc a.o -lm -o a"), link_key("gcc -o b a.o -l m"));
}

#[test]
fn the_compiler_and_how_far_it_goes_count() {
    assert_ne!(key("gcc -c a.c"), key("clang -c a.c"));
    assert_ne!(link_key("gcc -c a.c"), link_key("gcc -S a.c"));
}

#[test]
fn a_setting_counts_for_the_stage_that_reads_it() {
    let environment = Settings::from_vars(cc::Schema, [("SOURCE_DATE_EPOCH", "86400")]);
    let call = Invocation::for_client("", &environment, "gcc", ["-c", "a.c"]).unwrap();
    let view: stage::Preprocess = call.options().view();
    assert_eq!(view.setting(setting::SOURCE_DATE_EPOCH), Ok(Some(86400)));
    assert_ne!(call.cache_key().unwrap(), key("gcc -c a.c"));
    assert_eq!(call.relocatable().unwrap().cache_key(), call.cache_key());
}

#[test]
fn clang_cl_has_its_own_options_in_the_key() {
    let lines = ["", "/O2", "/O1", "/MD", "-MD", "-MT", "/MDd", "/DA", "/EHsc", "/std:c++20"];
    let mut keys = lines.map(|flags| key(&format!("clang-cl /c {flags} m.c"))).to_vec();
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), lines.len());
}

#[test]
fn what_no_key_covers_is_not_cached() {
    for flags in ["-march=native", "-fprofile-use", "-P", "-Wp,-DA,-P", "-frecord-gcc-switches"] {
        assert_eq!(call_in("", &format!("gcc -c a.c {flags}")).cache_key(), None, "{flags}");
    }
    assert_eq!(call_in("", "gcc -x c -c -").cache_key(), None);
}

#[test]
fn the_files_that_options_name_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("flags"), "-fsanitize-ignorelist=skip.txt").unwrap();
    fs::write(folder.path().join("for-ld"), "--version-script=v.map").unwrap();
    let call = call_in(
        &folder,
        "clang a.c @flags -Xclang -load -Xclang p.so -Wl,-z,now,-T -Xlinker a.ld -Wl,@for-ld",
    );
    let paths = |names: &[&str]| names.iter().map(|it| folder.path().join(it)).collect::<Vec<_>>();
    assert_eq!(call.files(Stage::Compile), paths(&["a.c", "skip.txt", "p.so"]));
    assert_eq!(call.files(Stage::Link)[3..], paths(&["a.ld", "v.map", "for-ld"]));
    assert_eq!(call.options().response_files(), paths(&["flags"]));
}

#[test]
#[cfg(unix)]
fn two_checkouts_share_their_keys() {
    let call = |root: &str| {
        let line = "gcc -I/opt/include -IROOT -isystem ROOT/-x -c ROOT/a.c --output=ROOT/a.o";
        call_in(root, &line.replace("ROOT", root))
    };
    let (one, other) = (call("/home/ann/app"), call("/build/7"));
    assert_ne!(one.cache_key(), other.cache_key());

    let (one, other) = (one.relocatable().unwrap(), other.relocatable().unwrap());
    assert_eq!(one.options().raw(), "-I/opt/include -I ./ -isystem ./-x -c ./a.c -o ./a.o");
    assert_eq!(one.cache_key(), other.cache_key());
}
