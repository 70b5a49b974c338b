//! What a table says once for many options: long names, quoting, and the keys of headings.

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::{Parser, Quoting, Table};

use crate::{load, places};

const KEYS: &str = include_str!("files/keys-0.2.toml");

fn with_long_names(convention: &str, patterns: &[&str]) -> Table {
    let row = |(index, spell)| format!("option.o{index} = {{ spell = {spell}, help = '.' }}\n");
    let rows: String = patterns.iter().enumerate().map(row).collect();
    load(&format!("format = 1\ntable.long_names = '{convention}'\n{rows}")).table()
}

/// The id and the values of each argument of `text`, or `refused`.
fn read(table: Table, text: &str) -> String {
    let Ok(options) = Parser::new(table).parse(text) else { return "refused".into() };
    let arguments = options.arguments().map(|it| {
        let values: String = it.values().map(|value| format!(":{}", value.display())).collect();
        format!("{}{values}", it.descriptor().id())
    });
    arguments.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_long_name_takes_the_forms_of_its_convention() {
    let forms = ["--map=f", "--map f", "-map=f", "-map f"];
    for (convention, pattern, accepted) in [
        ("exact", "'--map=<f>'", [true, false, false, false]),
        ("two-dashes", "'--map=<f>'", [true, true, false, false]),
        ("two-dashes", "'-map=<f>'", [false, false, true, false]),
        ("gnu", "'--map=<f>'", [true; 4]),
        ("gnu", "'-map <f>'", [true; 4]),
        ("gnu", "['--map=<f>', '-map <f>']", [true; 4]),
        ("gnu", "'[--]map=<f>'", [true, true, false, false]),
        ("gnu", "'--map[=<f>]'", [true, false, true, false]),
        ("gnu", "'--map=<f>,...'", [true, false, true, false]),
    ] {
        let table = with_long_names(convention, &[pattern]);
        let expected = accepted.map(|is_accepted| if is_accepted { "o0:f" } else { "refused" });
        assert_eq!(forms.map(|form| read(table, form)), expected, "{convention} {pattern}");
    }
}

#[test]
fn written_spellings_stay_with_their_rows() {
    let rows = [
        "['-o<f>', '[--]output=<f>']",
        "'--[no-]relax'",
        "['-e <s>', '-Xa<b>']",
        "'--dn'",
        "'-dn'",
        "'--size=<n>'",
        "'--size'",
        "'<file>'",
    ];
    let table = with_long_names("gnu", &rows);
    assert_eq!(read(table, "-output --output f -no-relax"), "o0:utput o0:f o1");
    assert_eq!(read(table, "--dn -dn -size=1 -size 1"), "o3 o4 o5:1 o6 o7:1");
    assert_eq!(["--e s", "-e=s", "--Xab"].map(|text| read(table, text)), ["refused"; 3]);
    assert_eq!(table.option("o1").unwrap().patterns(), ["--[no-]relax"]);
}

#[test]
fn a_letter_takes_its_value_joined_or_as_the_next_word() {
    let rows = ["'-o <f>'", "'-l<n>'", "'-O[<n>]'", "'-E<e>'", "'-E'", "'<file>'"];
    for convention in ["gnu", "two-dashes"] {
        let table = with_long_names(convention, &rows);
        assert_eq!(read(table, "-of -o f -lm -l m"), "o0:f o0:f o1:m o1:m");
        assert_eq!(read(table, "-O 2 -E B"), "o2 o5:2 o4 o5:B");
    }
    assert_eq!(read(with_long_names("exact", &rows), "-of"), "refused");
    assert_eq!(read(with_long_names("two-dashes", &rows), "-omy-file"), "o0:my-file");
}

#[test]
fn a_letter_does_not_swallow_a_long_option_that_the_table_lacks() {
    for quoting in ["gnu", "opencl"] {
        let file = load(&format!(
            "format = 1
            table = {{ long_names = 'gnu', quoting = '{quoting}' }}
            [option]
            e = {{ spell = '-e <s>', help = '.' }}
            h = {{ spell = ['--soname=<s>', '-h <s>'], help = '.' }}
            x = {{ spell = '--export-dynamic', help = '.' }}
            l = {{ spell = '-l<n>', help = '.' }}
            z = {{ spell = '-z <k>', keywords = 'open', help = '.' }}"
        ));
        let table = file.table();
        for word in
            ["-error-limit", "-export-dynamc", "-export-dynamic=1", "-heap=1", "-help", "-exp"]
        {
            for text in [word.to_owned(), format!("-emain -emain {word}"), format!("-ha {word}")] {
                assert_eq!(read(table, &text), "refused", "{text}");
            }
        }
        assert_eq!(
            read(table, "-emain -e a-b -hlibgtk-3.so -e-1 -lgtk-x11 -zmax-size=8"),
            "e:main e:a-b h:libgtk-3.so e:-1 l:gtk-x11 z:max-size=8"
        );
        let error = |word| Parser::new(table).parse(word).unwrap_err().to_string();
        assert!(error("-export-dynamc").contains("export-dynamic'"), "{}", error("-export-dynamc"));
        assert!(
            error("-emy-start").contains("if it is '-e' with a value"),
            "{}",
            error("-emy-start")
        );
    }
}

#[test]
fn a_mode_has_its_quoting_unless_the_caller_chooses_one() {
    let table = load(KEYS).table();
    let [gcc, cl, _] = table.modes().collect::<Vec<_>>()[..] else { panic!() };
    let output = |parser: Parser<Table>| {
        let options = parser.parse(r"--output C:\out\new.exe").unwrap();
        options.get(table.option("output").unwrap()).unwrap().to_string()
    };
    let (kept, dropped) = (r"C:\out\new.exe", "C:outnew.exe");
    assert_eq!(output(Parser::new(table).mode(cl)), kept);
    assert_eq!(output(Parser::new(table).quoting(Quoting::Gnu).mode(cl)), dropped);
    let of_system = if cfg!(windows) { kept } else { dropped };
    assert_eq!(output(Parser::new(table).mode(cl).mode(gcc)), of_system);
}

#[test]
fn a_word_selects_one_mode() {
    let table = "format = 1
mode.a.programs = ['cc', 'cl.exe', '']
mode.b.programs = 'cc'
mode.c = { refines = 'a', when = 'x', words = '-x' }
option.x = { spell = '-x', help = '.' }";
    let (invalid, twice) = (Code::InvalidKey, Code::Duplicate);
    assert_eq!(
        places(table),
        [(invalid, 2, 26), (invalid, 2, 36), (twice, 3, 19), (invalid, 4, 39)]
    );
}

#[test]
fn a_version_is_not_inherited() {
    assert_eq!(load(KEYS).table().version(), Some("2.1"));
    let fork = "format = 1\ntable.extends = 'tests/tables/files/keys-0.2.toml'";
    assert_eq!(load(fork).table().version(), None);
}

#[test]
fn one_line_rows_stand_under_their_headings() {
    let headings = load(KEYS).table().headings().skip(1);
    let ids = headings.map(|it| (it.title(), Vec::from_iter(it.options().map(|it| it.id()))));
    assert_eq!(Vec::from_iter(ids), [("Files", vec!["output"]), ("Macros", vec!["define"])]);

    let twice = format!("{KEYS}output = {{ spell = '-x', help = '.' }}");
    assert_eq!(places(&twice), [(Code::Duplicate, KEYS.lines().count() + 1, 1)]);
    let faults = TableFile::parse("t.toml", "format = 1\n[option]\n[option]").unwrap_err();
    assert!(faults.to_string().contains("write [heading.option]"), "{faults}");
}

#[test]
fn a_heading_cannot_leave_its_options_out_of_cache_keys() {
    for cache in ["false", "{ when = 'b' }", "{ stages = [] }"] {
        let file = load(&format!(
            "format = 1
            stage.compile = {{}}
            [[heading]]
            title = 'Logs'
            cache = {cache}
            option.a = {{ spell = '-a', type = 'bool', help = '.' }}
            option.b = {{ spell = '-b', type = 'bool', cache = false, help = '.' }}"
        ));
        let warnings = file.warnings().iter().map(|it| (it.code(), it.location().unwrap().line()));
        assert_eq!(Vec::from_iter(warnings), [(Code::SuspiciousKey, 5)]);
        let stage = file.table().stages().next().unwrap();
        let key = |text| Parser::new(file.table()).parse(text).unwrap().cache_key(stage);
        assert!(key("-a") != key("") && key("-b") == key(""), "{cache}");
    }
}
