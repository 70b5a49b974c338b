//! Rendering, editing and merging keep the meaning or give an error, on tables that mix keywords,
//! options that take the rest, `--`, clusters, positional state and options from the environment.

use std::collections::BTreeMap;
use std::ffi::OsStr;

use optdef::diagnostic::Code;
use optdef::settings::Settings;
use optdef::{Parser, Table};

use super::{Dice, OPTIONS, load};
use crate::support::laws;
use crate::toy::{Loaded, QUOTINGS, texts};

const WORDS: [&str; 34] = [
    "a.a",
    "b.a",
    "-a.a",
    "--",
    "--",
    "-v",
    "-x",
    "-vx",
    "-vxofile",
    "-o",
    "-ofile",
    "-znow",
    "-z",
    "now",
    "-zpage=0x10",
    "page=8",
    "-zother",
    "--whole",
    "--no-whole",
    "--push",
    "--pop",
    "-lm",
    "/link",
    "/link",
    "-rest",
    "-restx",
    "-I",
    "-Idir",
    "",
    "-U x",
    "-Wl,a,b",
    "-g",
    "--fast",
    "x y",
];

fn random_table(dice: &mut Dice) -> String {
    let [end_of_options, clusters] = [2, 2].map(|count| dice.one_in(count));
    let inputs = match end_of_options {
        true => dice.pick(&["'<f>'", "'<f>'", ""]),
        false => dice.pick(&["'<f>'", "['<f>', '-- <f>...']"]),
    };
    let lead = dice.pick(&["'-z<k>'", "'-z <k>'", "['-z <k>', '-z<k>']", "['-z<k>', '-z <k>']"]);
    let output = dice.pick(&["['-o <f>', '-o<f>']", "['-o<f>', '-o <f>']"]);
    let [link, rest] = [(); 2].map(|()| {
        dice.pick(&[
            "",
            ", type = 'string'",
            ", type = 'string', repeat = 'append'",
            ", forward = 'ld'",
            ", forward = { ld = '{value}' }",
        ])
    });
    let [input, now, page, include, trimmed, library] =
        [(); 6].map(|()| dice.pick(&["", ", forward = 'ld'"]));
    let input = match inputs {
        "" => String::new(),
        _ => format!("input = {{ spell = {inputs}{input} }}\n"),
    };
    let unknown = if inputs.is_empty() || dice.one_in(2) { "other = { spell = '*' }" } else { "" };
    format!(
        "format = 1\nstage.only = {{}}\nsink.ld = {{}}\n\
         table = {{ quoting = 'gnu', end_of_options = {end_of_options}, clusters = {clusters} }}\n\
         setting.FIRST = {{ options = 'before', help = '.' }}\n\
         setting.LAST = {{ options = 'after', help = '.' }}\n{OPTIONS}{input}{unknown}
         verbose = {{ spell = '-v', type = 'bool' }}
         extra   = {{ spell = '-x' }}
         fast    = {{ spell = '--fast', set = {{ page = 1 }} }}
         output  = {{ spell = {output}, type = 'path' }}
         z       = {{ spell = {lead}, keywords = 'open' }}
         now     = {{ spell = '-z now', type = 'bool'{now} }}
         page    = {{ spell = '-z page=<n>', type = 'u32'{page} }}
         whole   = {{ spell = '--[no-]whole', type = 'bool', position = 'state' }}
         push    = {{ spell = '--push', position = 'save' }}
         pop     = {{ spell = '--pop', position = 'restore' }}
         library = {{ spell = '-l<name>', position = 'input'{library} }}
         link    = {{ spell = '/link <a>...'{link} }}
         rest    = {{ spell = '-rest<a> <b>...'{rest} }}
         include = {{ spell = ['-I<d>', '-I <d>'], literal = true{include} }}
         trimmed = {{ spell = '-U<m>', trim = true{trimmed} }}
         linker  = {{ spell = '-Wl,<a>,...', forward = {{ ld = '{{value}}' }} }}"
    )
}

fn random_words(dice: &mut Dice, most: usize) -> Vec<&'static str> {
    dice.some(most, |dice| dice.pick(&WORDS))
}

fn as_string(words: &[&str]) -> String {
    Vec::from_iter(words.iter().map(|word| format!("'{word}'"))).join(" ")
}

/// What a program can find out, gathered without the library's own comparison.
fn observed(options: &Loaded<'_>) -> String {
    let table = options.table();
    let variables =
        Vec::from_iter(table.options().map(|id| (options.get(id), options.is_seen(id))));
    let sinks = Vec::from_iter(table.sinks().map(|sink| texts(options.sink(sink))));
    let whole = table.option("whole").unwrap();
    let inputs =
        options.inputs().map(|input| (input.id(), input.value(), input.get(whole).cloned()));
    let queried = ["link", "rest", "other", "include"].map(|id| table.option(id));
    let queried = queried.map(|id| id.map(|id| texts(options.values(id))));
    let keys = Vec::from_iter(options.cache_keys());
    format!("{variables:?}\n{sinks:?}\n{:?}\n{queried:?}\n{keys:?}", Vec::from_iter(inputs))
}

/// Calls `check` with each table and its text, and gives how often it returned each outcome.
fn outcomes(
    mut check: impl FnMut(&mut Dice, Table, &str) -> &'static str,
) -> BTreeMap<&'static str, usize> {
    let (mut dice, mut counts) = (Dice::new(), BTreeMap::new());
    for _ in 0..60 {
        let text = random_table(&mut dice);
        let table = load(&text);
        for _ in 0..40 {
            *counts.entry(check(&mut dice, table, &text)).or_default() += 1;
        }
    }
    counts
}

#[test]
fn one_array_always_renders_and_an_empty_edit_keeps_its_words() {
    let counts = outcomes(|dice, table, text| {
        let (parser, mut words) = (Parser::new(table), random_words(dice, 6));
        let Ok(options) = parser.parse_args(&words) else { return "refused" };
        let context = format!("{words:?} with\n{text}");
        let again = parser.parse_args(options.to_args().expect(&context)).expect(&context);
        assert_eq!(observed(&again), observed(&options), "{context}");

        let kept = texts(options.edit().finish().expect(&context).to_args().expect(&context));
        // A `--` that nothing follows is no argument.
        if kept.len() < words.len() {
            assert_eq!(words.pop(), Some("--"), "{context}");
        }
        assert_eq!(kept, words, "{context}");

        if dice.one_in(4) {
            laws::round_trip(&parser, &options);
            let new = Vec::from_iter(random_words(dice, 2).into_iter().map(OsStr::new));
            laws::edits_agree(&parser, &options, dice.below(6), &new);
        }
        "checked"
    });
    assert!(counts["checked"] > 1200, "{counts:?}");
}

#[test]
fn several_sources_give_an_equal_line_or_an_error() {
    let counts = outcomes(|dice, table, text| {
        let [first, own, last] = [2, 4, 3].map(|most| random_words(dice, most));
        let variables = [("FIRST", as_string(&first)), ("LAST", as_string(&last))];
        let (parser, settings) = (Parser::new(table), Settings::from_vars(table, variables));
        let Ok(options) = parser.clone().environment(&settings).parse_args(&own) else {
            return "refused";
        };
        let (wanted, context) = (observed(&options), format!("{first:?} {own:?} {last:?}\n{text}"));
        let quoting = dice.pick(&QUOTINGS);
        if let Ok(line) = options.to_command_string(quoting) {
            let again = parser.clone().quoting(quoting).parse(&line).expect(&context);
            assert_eq!(observed(&again), wanted, "{line:?} for {context}");
        }
        match (options.to_args(), options.edit().finish()) {
            (Ok(words), Ok(edited)) => {
                let again = parser.parse_args(&words).expect(&context);
                assert_eq!(observed(&again), wanted, "{words:?} for {context}");
                assert_eq!(observed(&edited), wanted, "{context}");
                "equal"
            }
            (Err(error), Err(_)) => {
                assert_eq!(error.code(), Code::Unquotable, "{context}");
                let ends_early = |word: &&str| ["--", "/link", "-rest", "-restx"].contains(word);
                assert!(first.iter().chain(&own).any(ends_early), "{error} for {context}");
                "no line"
            }
            differing => panic!("{differing:?} for {context}"),
        }
    });
    assert!(counts["equal"] > 800 && counts["no line"] > 50, "{counts:?}");
}

#[test]
fn a_merge_is_one_more_source() {
    let counts = outcomes(|dice, table, text| {
        let (parser, [own, more]) = (Parser::new(table), [4, 4].map(|it| random_words(dice, it)));
        let (Ok(mut merged), Ok(other)) = (parser.parse_args(&own), parser.parse_args(&more))
        else {
            return "refused";
        };
        let context = format!("{own:?} and {more:?} with\n{text}");
        merged.merge(&other).expect(&context);
        let together = parser.clone().profile(as_string(&more)).parse_args(&own).expect(&context);
        assert_eq!(observed(&merged), observed(&together), "{context}");
        assert_eq!(merged.to_args().ok(), together.to_args().ok(), "{context}");
        "checked"
    });
    assert!(counts["checked"] > 1000, "{counts:?}");
}

#[test]
fn an_insertion_means_what_a_source_in_its_place_would() {
    let counts = outcomes(|dice, table, text| {
        let (parser, [own, new]) = (Parser::new(table), [4, 2].map(|it| random_words(dice, it)));
        let settings = Settings::from_vars(table, [("FIRST", as_string(&new))]);
        let together = parser.clone().environment(&settings).parse_args(&own);
        let (Ok(options), Ok(together)) = (parser.parse_args(&own), together) else {
            return "refused";
        };
        let Some(first) = options.arguments().next() else { return "empty" };
        let context = format!("{new:?} before {own:?} with\n{text}");
        match options.edit().insert_before(first, &new).finish() {
            Ok(edited) => {
                assert_eq!(observed(&edited), observed(&together), "{context}");
                "equal"
            }
            Err(errors) => {
                assert!(together.to_args().is_err(), "{errors} for {context}");
                "no line"
            }
        }
    });
    assert!(counts["equal"] > 800 && counts["no line"] > 10, "{counts:?}");
}
