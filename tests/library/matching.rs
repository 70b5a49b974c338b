//! From words to options: patterns, prefixes, inputs and unknown options.

use optdef::Parser;
use optdef::diagnostic::Code;

use crate::toy::{self, assert_changes, assert_errors, changes, parse, sink, table_of, values};

#[test]
fn flags_take_any_prefix() {
    assert_changes(&[
        ("", ""),
        ("-v", "verbose=true traces=0x1"),
        ("--verbose", "verbose=true traces=0x1"),
        ("/v", "verbose=true traces=0x1"),
    ]);
}

#[test]
fn negatable_flags() {
    assert_changes(&[
        ("-finline", ""),
        ("-fno-inline", "inline=false"),
        ("-mred-zone", "red_zone=true"),
        ("-mno-red-zone", "red_zone=false"),
        ("-Wshadow", "shadow=true"),
        ("-Wshadow -Wno-shadow", ""),
    ]);
}

#[test]
fn each_place_for_a_value() {
    assert_changes(&[
        ("-Ia -I b", "include=a,b"),
        ("-std=c99", "std=c99"),
        ("-x c++", "language=c++"),
        ("-x -v", "language=-v"),
        ("/Fe:a.exe", "exe=a.exe"),
        ("-sect a -b", "section=a,-b"),
        ("-- -v -- b", "rest=-v,--,b"),
        ("--", ""),
    ]);
    assert_eq!(values(&parse("-Xarch_arm -v")), ["arm", "-v"]);
    assert_eq!(values(&parse("-Wl,a,,b,")), ["a", "b"]);
    assert_eq!(values(&parse("-- '' a")), ["", "a"]);
}

#[test]
fn an_absent_or_empty_optional_value_is_the_bare_one() {
    assert_changes(&[
        ("-O", "level=1"),
        ("-O2", "level=2"),
        ("-O 2", "input=2 level=1"),
        ("-align", "align=16"),
        ("-align=", "align=16"),
        ("-align=8", "align=8"),
    ]);
}

#[test]
fn an_absent_or_empty_required_value_is_an_error() {
    let missing = |text, message| (text, Code::MissingValue, message);
    assert_errors(
        &toy::parser(),
        &[
            missing("-x", "'-x' needs a value"),
            missing("-x ''", "'-x' needs a value"),
            missing("-std= -v", "'-std=' needs a value"),
            missing("-std", "'-std' needs a value after '='"),
            missing("-Wl,", "'-Wl,' needs a value"),
            missing("-Wl,,,", "'-Wl,' needs a value"),
            missing("-sect a", "'-sect' needs more values"),
            missing("-Xarch_arm", "'-Xarch_' needs more values"),
            missing("-Xarch_ a", "'-Xarch_' needs more values"),
        ],
    );
}

#[test]
fn an_exact_name_wins_and_then_the_longest_joined_one() {
    let table = table_of(
        "flag    = { spell = '-ab', type = 'bool' }
         short   = { spell = '-a<v>', type = 'string' }
         long    = { spell = '-abc<v>', type = 'string' }
         equals  = { spell = '-abcd=<v>', type = 'string' }
         longest = { spell = '-abcd=e<v>', type = 'string' }",
    );
    for (word, wanted) in [
        ("-ab", "flag=true"),
        ("-abx", "short=bx"),
        ("-abcx", "long=x"),
        ("-abcd", "long=d"),
        ("-abcd=x=y", "equals=x=y"),
        ("-abcd==", "equals=="),
        ("-abcd=ef", "longest=f"),
        // A joined value may not start with `=`, so these fall to a shorter name.
        ("-abc=x", "short=bc=x"),
        ("-abcd=e=f", "equals=e=f"),
    ] {
        assert_eq!(changes(&Parser::new(table).parse(word).unwrap()), wanted, "{word}");
    }
    assert_errors(&Parser::new(table), &[("-a=x", Code::UnknownOption, "unknown option '-a=x'")]);
    assert_changes(&[("-Wshadow -Wshadows -Wl", "shadow=true warn=shadows,l")]);
}

#[test]
fn words_that_are_not_options_are_inputs() {
    assert_changes(&[("a.c - /usr/b.c -Ic d.c", "include=c input=a.c,-,/usr/b.c,d.c")]);
    assert_errors(&toy::parser(), &[("a.c -zz", Code::UnknownOption, "unknown option '-zz'")]);
}

#[test]
fn a_table_without_inputs_refuses_them() {
    assert_errors(
        &Parser::new(table_of("debug = { spell = '-g' }")),
        &[
            ("a.c", Code::StrayWord, "'a.c' is not an option"),
            ("''", Code::StrayWord, "'' is not an option"),
            ("-", Code::UnknownOption, "unknown option '-'"),
            ("--", Code::UnknownOption, "unknown option '--'"),
        ],
    );
}

#[test]
fn an_open_table_forwards_unknown_options_in_order() {
    let known = "other = { spell = '*', forward = 'out' }
                 known = { spell = '-k', forward = { out = '--known' } }";
    let options = Parser::new(table_of(known)).parse("-z -k a.c --y=1").unwrap();
    assert_eq!(sink(&options, "out"), ["-z", "--known", "a.c", "--y=1"]);

    let with_inputs = format!("{known}\ninput = {{ spell = '<file>', type = 'path' }}");
    let options = Parser::new(table_of(&with_inputs)).parse("-z a.c --y=1").unwrap();
    assert_eq!(sink(&options, "out"), ["-z", "--y=1"]);
    assert_eq!(changes(&options), "input=a.c");
}

#[test]
fn an_element_of_an_array_is_never_split_or_unquoted() {
    let options = toy::parser().parse_args(["-x", "\"a b\" \\", "-I 'c'", "-U  d", ""]).unwrap();
    assert_eq!(values(&options), ["\"a b\" \\", " 'c'", "d", ""]);
}

/// The set of seen options is inline for 192 of them, and on the heap beyond.
#[test]
fn a_large_table_tells_all_its_options_apart() {
    const ROWS: usize = 700;
    let row = |n| {
        format!(
            "o{n} = {{ spell = '-o{n}', type = 'bool', set = {{ o{} = true }} }}\n",
            (n + 1) % ROWS
        )
    };
    let table = table_of(&(0..ROWS).map(row).collect::<String>());
    for n in 0..ROWS {
        let options = Parser::new(table).parse_owned(format!("-o{n}")).unwrap();
        let seen: Vec<_> = options
            .seen()
            .map(|option| (option.id().to_owned(), options.is_written(option)))
            .collect();
        let mut wanted = [(n, true), ((n + 1) % ROWS, false)];
        wanted.sort_unstable();
        assert_eq!(seen, wanted.map(|(n, is_written)| (format!("o{n}"), is_written)));
    }
}

/// What the options of [`every_short_sequence_of_awkward_words`] mean, said a second time.
fn model(words: &[&str]) -> Option<Vec<String>> {
    let mut read = Vec::new();
    let mut words = words.iter().copied();
    while let Some(word) = words.next() {
        let mut value = || words.next().filter(|value| !value.is_empty());
        read.push(match word {
            "-v" | "/v" => "verbose".to_owned(),
            "-align" | "-align=" => "align".to_owned(),
            "-Ia=" => "include a=".to_owned(),
            "-I" => format!("include {}", value()?),
            "-sect" => format!("section {} {}", value()?, value()?),
            "--" => words.by_ref().fold("rest".to_owned(), |all, word| format!("{all} {word}")),
            "" | "-" | "=" | "/" | "@" | "a b" | "\"" => format!("input {word}"),
            _ => return None,
        });
    }
    Some(read)
}

#[test]
fn every_short_sequence_of_awkward_words() {
    const WORDS: [&str; 19] = [
        "", "-", "--", "---", "=", "-=", "/", "@", "a b", "\"", "-v", "/v", "-v=", "-I", "-I=",
        "-Ia=", "-align", "-align=", "-sect",
    ];
    let parser = toy::parser();
    let mut sequences = vec![Vec::new()];
    for _ in 0..3 {
        let longer = |start: &Vec<_>| WORDS.map(|word| [start, &[word][..]].concat());
        sequences = sequences.iter().flat_map(longer).collect();
        for words in &sequences {
            let options = parser.parse_args(words).ok();
            let read = options.as_ref().map(|options| {
                let describe = |argument: optdef::Argument<'_, _>| {
                    let id = argument.descriptor().id().to_owned();
                    [vec![id], toy::texts(argument.values())].concat().join(" ")
                };
                options.arguments().map(describe).collect()
            });
            assert_eq!(read, model(words), "{words:?}");
            options.inspect(|options| crate::support::laws::round_trip(&parser, options));
        }
    }
}
