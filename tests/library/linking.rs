//! What a linker or a compiler cache asks for: state, keywords, editing, second parses and keys.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::LazyLock;

use optdef::diagnostic::Code;
use optdef::settings::Settings;
use optdef::table::{Descriptor, Stage};
use optdef::{Parser, Quoting, Table};

use crate::toy::{self, Loaded, assert_errors, changes, only_error, place, sink, texts};

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toy::load(include_str!("../tables/files/later-keys.toml")));

fn parser() -> Parser<Table> {
    Parser::new(*TABLE)
}

fn dos() -> Parser<Table> {
    parser().mode(toy::label(TABLE.modes(), "dos")).quoting(Quoting::Windows)
}

#[track_caller]
fn parse(text: &str) -> Loaded<'_> {
    parser().parse(text).unwrap()
}

fn id(name: &str) -> Descriptor {
    TABLE.option(name).unwrap()
}

fn stage(name: &str) -> Stage {
    toy::label(TABLE.stages(), name)
}

/// Each input, with a `+` while `--whole` holds.
fn inputs(options: &Loaded<'_>) -> Vec<String> {
    let mark = |is_whole| if is_whole { "+" } else { "" };
    let describe = |input: optdef::Input<'_, Table>| {
        let is_whole = input.get(id("whole")) == Some(&optdef::Value::Bool(true));
        format!("{}{}", mark(is_whole), input.value().unwrap().display())
    };
    options.inputs().map(describe).collect()
}

#[test]
fn each_input_has_the_state_at_its_place() {
    let options = parse("a --whole -lm --push --no-whole b --pop c -- -v");
    assert_eq!(inputs(&options), ["a", "+m", "b", "+c", "+-v"]);
    assert_eq!(
        options.to_args().unwrap(),
        options.raw().to_str().unwrap().split(' ').collect::<Vec<_>>()
    );
    assert!(parse("--whole a --no-whole") != parse("a --whole --no-whole"));
    assert!(parse("a -lm") != parse("-lm a"));
    assert!(parse("--push --whole a --pop -v") == parse("-v --whole a --no-whole"));

    let error = only_error(parser().parse("--push --pop --pop"));
    assert_eq!(
        (error.message(), &*place(&error)),
        ("'--pop' has no saved state to restore", "options 13..18")
    );
}

#[test]
fn state_is_unused_only_if_no_input_gets_it() {
    let unused = |text| {
        let stages = Vec::from_iter(TABLE.stages());
        Vec::from_iter(
            parse(text).unused(&stages).map(|it| it.to_string().replace(" had no effect", "")),
        )
    };
    assert_eq!(unused("--whole a --no-whole b"), [""; 0]);
    assert_eq!(unused("--whole --push --no-whole a --pop b"), [""; 0]);
    assert_eq!(unused("--whole --no-whole a"), ["'--whole': '--no-whole' overrides it"]);
    assert_eq!(unused("a --whole"), ["'--whole': no input follows it"]);
    assert_eq!(unused("--push --whole --pop a"), ["'--whole': no input follows it"]);
}

#[test]
fn keywords_are_options_of_two_words() {
    let options = parse("-z relro -zpage=0x10");
    assert_eq!(changes(&options), "relro=true page=16");
    assert_eq!(
        texts(options.arguments().flat_map(|it| it.written_words())),
        ["-z", "relro", "-zpage=0x10"]
    );
    assert_eq!(options.to_args().unwrap(), ["-z", "relro", "-z", "page=16"]);
    assert_eq!(changes(&parse("-z relro -znorelro")), "");

    let error = only_error(parser().parse("-v -z paeg=4"));
    assert_eq!(error.message(), "unknown keyword 'paeg=4' for '-z'");
    assert_eq!((error.suggestion(), &*place(&error)), (Some("-z page=4"), "options 3..12"));
    assert_eq!(only_error(parser().parse("-z x")).help(), Some("expected relro, norelro or page="));
    assert_errors(
        &parser(),
        &[("-z page=x", Code::InvalidValue, "invalid value 'x' for '-z page='")],
    );
    assert!(parser().parse_args(["-z relro"]).is_err());
}

#[test]
fn a_table_can_keep_what_others_refuse() {
    let options = parser().parse_args(["-I=/x", "-I", "", "-Wl,-rpath,,-z,"]).unwrap();
    assert_eq!(toy::values(&options), ["=/x", "", "-rpath", "", "-z", ""]);
    assert_eq!(
        texts(options.all(id("include")).flat_map(|it| it.rendered())),
        ["-I", "=/x", "-I", ""]
    );
    crate::support::laws::round_trip(&parser(), &options);
}

#[test]
fn masks_are_negated_and_variables_unset() {
    assert_eq!(changes(&parse("-fcheck=address,thread -fno-check=address")), "checks=0x2");
    assert_eq!(changes(&parse("-fno-check=address -fcheck=address")), "checks=0x1");
    assert_eq!(changes(&parse("-o a --stdout")), "action=print");
    assert_eq!(changes(&parse("--stdout -o a")), "output=a action=print");
}

#[test]
fn help_works_beside_a_bad_option() {
    assert_eq!(changes(&parse("-v -z bogus --help -o")), "usage=true");
    assert_eq!(changes(&parse("-v --help")), "usage=true verbose=true");
    assert!(parser().parse("-z bogus -o --help").is_err());
}

#[test]
fn an_unknown_option_that_is_kept_draws_a_suggestion() {
    let warnings = parse("--wohle +x /y").warnings();
    let found = Vec::from_iter(warnings.iter().map(|it| (it.code(), it.suggestion())));
    assert_eq!(
        found,
        [(Code::UnrecognizedOption, Some("--whole")), (Code::UnrecognizedOption, None)]
    );
}

#[test]
fn queries_go_by_the_target_of_an_alias_and_claim() {
    let options = parse("-gdwarf=4 -Ia -g5 -gsplit -Ib -v");
    let (debugging, slow) = (TABLE.family("debugging").unwrap(), TABLE.tag("slow").unwrap());
    let unclaimed = || texts(options.claiming().unclaimed().map(|it| it.text()));
    assert_eq!(options.all(debugging).count(), 3);
    assert_eq!(options.all((slow, id("include"))).count(), 5);
    assert!(options.last(id("dwarf_5")).is_none() && options.last(id("version")).is_some());
    assert_eq!(unclaimed(), ["-gdwarf=4", "-Ia", "-g5", "-gsplit", "-Ib"]);

    let last = options.claiming().last(id("version")).unwrap();
    assert_eq!(
        (last.alias(), texts(last.written_words())),
        (Some(id("dwarf_5")), vec!["-g5".to_owned()])
    );
    assert_eq!(texts(last.rendered()), ["-gdwarf=5"]);
    assert_eq!(texts(options.claiming().values(id("include")).take(1)), ["a"]);
    assert_eq!(unclaimed(), ["-gsplit"]);
    assert_eq!(options.flag(id("version"), id("split")), Some(false));
    assert_eq!(options.flag(id("plugin"), id("output")), None);
    assert_eq!(parse("--no-whole").flag(id("whole"), id("split")), Some(false));
}

#[test]
fn an_edit_gives_options_that_agree_with_their_words() {
    let options = parse("-o a.out --whole a -I x -- -b");
    let input = options.inputs().next().unwrap().argument();
    let edited =
        options.edit().remove(options.all(id("output"))).insert_after(input, ["--no-whole", "c"]);
    let edited = edited.insert_before(input, ["-lm"]).append(["-v", "-Wl,d"]).finish().unwrap();
    assert_eq!(edited.raw(), "--whole -lm a --no-whole c -I x -v -Wl,d -- -b");
    assert_eq!(inputs(&edited), ["+m", "+a", "c", "-b"]);
    assert_eq!(
        (changes(&edited), sink(&edited, "ld")),
        ("verbose=true".into(), vec!["-Wl,d".to_owned()])
    );
    assert!(!edited.is_seen(id("output")));
}

#[test]
fn a_bad_edit_gives_diagnostics() {
    let (options, other) = (parse("--push a --pop"), parse("a"));
    let [push, input, _] = Vec::from_iter(options.arguments())[..] else { panic!() };
    let code = |edit: optdef::Edit<'_, Table>| only_error(edit.finish()).code();
    assert_eq!(code(options.edit().insert_before(input, ["-o"])), Code::MissingValue);
    assert_eq!(code(options.edit().remove([push])), Code::MissingRequirement);
    assert_eq!(
        code(options.edit().replace(other.arguments().next().unwrap(), ["b"])),
        Code::UnknownName
    );

    let linking = dos().parse("/link a").unwrap();
    assert_eq!(code(linking.edit().append(["--", "-v"])), Code::Unquotable);
    assert_eq!(linking.edit().append(["--", "b"]).finish().unwrap().raw(), "b /link a");
}

#[test]
fn a_second_parse_points_at_the_users_words() {
    let outer = parse(r#"a -Wl,-z,page=x -v "-Wl,-z,page=y z""#);
    let refusal = parser().parse_values(&outer, id("linker")).unwrap_err();
    assert_eq!(Vec::from_iter(refusal.errors().map(place)), ["options 6..15", "options 19..36"]);

    let outer = parse("-Wl,-z -v -Wl,relro,--whole,a");
    let inner = parser().parse_values(&outer, id("linker")).unwrap();
    assert_eq!(
        (changes(&inner), inputs(&inner)),
        ("whole=true relro=true".into(), vec!["+a".to_owned()])
    );
    let own = inner.inputs().next().unwrap().argument().error("no such\tfile");
    assert_eq!((own.message(), &*place(&own)), (r"no such\tfile", "options 28..29"));
}

#[test]
fn response_files_come_from_the_callers_reader() {
    let read = |path: &Path| match &*path.to_str().unwrap().replace('\\', "/") {
        "dir/one" => Ok(b"\xef\xbb\xbfa /link /opt:ref\r\n@two".to_vec()),
        "dir/two" => Ok(b"/link x".to_vec()),
        "dir/locked" => Err(ErrorKind::PermissionDenied.into()),
        _ => Err(ErrorKind::NotFound.into()),
    };
    let parser = dos().response_files_in("dir").response_files_from(read);
    let options = parser.parse("@one -v @loader_path/b").unwrap();
    assert_eq!(options.response_files(), ["dir/one", "dir/two"].map(Path::new));
    assert_eq!(inputs(&options), ["a", "@loader_path/b"]);
    assert_eq!(sink(&options, "ld"), ["/link", "/opt:ref", "/link", "x"]);
    assert_eq!(options.to_args().unwrap_err().code(), Code::Unquotable);
    assert_eq!(only_error(parser.parse("@locked")).code(), Code::UnreadableFile);
}

#[test]
fn keys_cover_order_state_mode_and_settings() {
    let differing = |a: &Loaded<'_>, b: &Loaded<'_>| {
        a.cache_keys().zip(b.cache_keys()).find(|(a, b)| a != b).map(|((stage, _), _)| stage.name())
    };
    for (a, b, wanted) in [
        ("--whole a --no-whole", "a --whole --no-whole", Some("compile")),
        ("a -lm", "-lm a", Some("compile")),
        ("-gsplit -o a", "-gsplit -o b", Some("compile")),
        ("a", "b", Some("link")),
        ("-o a", "-o b", None),
        ("-g5", "-gdwarf=5", None),
        ("-v a", "a -v", None),
    ] {
        assert_eq!(differing(&parse(a), &parse(b)), wanted, "{a} and {b}");
    }
    assert_eq!(differing(&parse(""), &dos().parse("").unwrap()), Some("compile"));

    let with = |level| {
        parser().environment(&Settings::from_vars(*TABLE, [("LATER_LEVEL", level)])).parse("")
    };
    let options = with("2").unwrap();
    assert_eq!(differing(&parse(""), &options), Some("link"));
    assert_eq!(differing(&parse(""), &with("1").unwrap()), None);
    assert_eq!(
        options.view_of(stage("link")).setting_named("LATER_LEVEL").unwrap().to_string(),
        "2"
    );
    let refused = options.view_of(stage("compile")).setting_named("LATER_LEVEL").unwrap_err();
    assert_eq!(refused.code(), Code::UndeclaredRead);
    assert_eq!(only_error(with("x")).code(), Code::InvalidValue);
}

#[test]
fn the_files_that_options_name_are_listed() {
    assert_eq!(parse("--plugin=a -o b --plugin=c").files(stage("compile")), [Path::new("c")]);
    let table = toy::load(
        "format = 1\nstage = { a = {}, b = {} }\n\
         option.script = { spell = '-T<f>', value = 'path', file = true, stages = 'b', help = '.' }",
    );
    let options = Parser::new(table).parse("-Tx -Ty -Tx").unwrap();
    assert_eq!(
        Vec::from_iter(table.stages().map(|stage| texts(options.files(stage)))),
        [&[][..], &["x", "y"]]
    );
}
