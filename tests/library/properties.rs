//! The [`laws`] on seeded random input.

use std::cell::Cell;
use std::ffi::OsString;
use std::fmt::Debug;

use optdef::table::{Key, Schema};
use optdef::{Parser, Table, hip, opencl};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner};

use crate::support::laws;
use crate::toy::{self, QUOTINGS, TOY};

/// The same `cases` inputs in every run.
pub fn check<T: Debug>(
    cases: u32,
    inputs: impl Strategy<Value = T>,
    test: impl Fn(T) -> TestCaseResult,
) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    if let Err(failure) = TestRunner::new_with_rng(config, random).run(&inputs, test) {
        panic!("{failure}");
    }
}

/// A parser for each mode, and an internal one.
fn parsers<S: Schema>(schema: S) -> Vec<Parser<S>> {
    let modes = schema.table().modes().filter_map(S::Mode::from_label);
    let in_modes = modes.skip(1).map(|mode| Parser::new(schema).mode(mode));
    [Parser::new(schema), Parser::new(schema).internal()].into_iter().chain(in_modes).collect()
}

/// An option of `table`, with what is often a valid value for it.
fn option(table: Table) -> impl Strategy<Value = Vec<String>> {
    let awkward = r#"[a-c]?[a-c "'\\=,@\t\n\-é]{0,5}"#;
    let numbers = select(&["0", "1", "+1", "04", "0x4", "-1", "4,2,", "On"][..]);
    let any_value = prop_oneof![awkward, numbers.prop_map(str::to_owned)];
    let options: Vec<_> = table.options().collect();
    (select(options), any::<[Index; 2]>(), any::<bool>(), vec(any_value, 2)).prop_map(
        |(option, [which, named], is_negated, mut values)| {
            let names: Vec<_> = option.value_type().into_iter().flat_map(|of| of.names()).collect();
            if !names.is_empty() {
                values[0] = (*named.get(&names)).to_owned();
            }
            let pattern =
                which.get(option.patterns()).replace("[no-]", if is_negated { "no-" } else { "" });
            let pattern = pattern.replace(['[', ']'], "").replace(",...", "").replace("...", "");
            let mut values = values.iter().cycle();
            let fill = |word: &str| match word.split_once(['<', '*']) {
                Some((name, _)) => format!("{name}{}", values.next().unwrap()),
                None => word.to_owned(),
            };
            pattern.split(' ').map(fill).collect()
        },
    )
}

/// As many of `options` as `parser` takes together.
fn accepted<S: Schema>(parser: &Parser<S>, options: Vec<Vec<String>>) -> Vec<String> {
    options.into_iter().fold(Vec::new(), |kept, option| {
        let longer = [&kept[..], &option].concat();
        if parser.parse_args(&longer).is_ok() { longer } else { kept }
    })
}

fn valid_options_obey_the_laws<S: Schema>(schema: S) {
    let (words, inputs) =
        (Cell::new(0), (select(parsers(schema)), vec(option(schema.table()), 0..12)));
    check(200, inputs, |(parser, options)| {
        let arguments = accepted(&parser, options);
        words.set(words.get() + arguments.len());
        let result = parser.parse_args(arguments);
        laws::consistent(&parser, &result);
        laws::round_trip(&parser, &result.unwrap());
        Ok(())
    });
    assert!(words.get() > 400, "only {} words were valid", words.get());
}

#[test]
fn valid_options_of_the_toy_table() {
    valid_options_obey_the_laws(*TOY);
}

#[test]
fn valid_options_of_the_bundled_tables() {
    valid_options_obey_the_laws(opencl::Schema);
    valid_options_obey_the_laws(hip::Schema);
}

/// Random bytes, with enough names and quotes among them to get past the first check.
fn noise(table: Table) -> impl Strategy<Value = OsString> {
    let names: Vec<_> = table.options().flat_map(|option| option.names()).collect();
    let special =
        select(&[" ", " ", " -I", " -D", "\"", "'", "\\", "=", ",", "@", "–", "\u{a0}", "“"][..]);
    let text = prop_oneof![select(names), special].prop_map(|text| text.as_bytes().to_vec());
    vec(prop_oneof![2 => text, 1 => vec(any::<u8>(), 0..4)], 0..8).prop_map(|pieces| {
        #[cfg(unix)]
        return std::os::unix::ffi::OsStringExt::from_vec(pieces.concat());
        #[cfg(not(unix))]
        return String::from_utf8_lossy(&pieces.concat()).into_owned().into();
    })
}

fn any_bytes_obey_the_laws<S: Schema>(schema: S) {
    check(200, (select(parsers(schema)), vec(noise(schema.table()), 1..3)), |(parser, words)| {
        let strings = QUOTINGS.map(|quoting| parser.clone().quoting(quoting).parse(&words[0]));
        for result in strings {
            laws::consistent(&parser, &result);
            result.iter().for_each(|options| laws::round_trip(&parser, options));
        }
        laws::consistent(&parser, &parser.parse_args(&words));
        Ok(())
    });
}

#[test]
fn any_bytes() {
    any_bytes_obey_the_laws(*TOY);
    any_bytes_obey_the_laws(opencl::Schema);
    any_bytes_obey_the_laws(hip::Schema);
}

/// An option with one piece put in, or in place of a character.
fn mistake(table: Table) -> impl Strategy<Value = String> {
    let pieces = select(&["", "", "-", "_", "=", " ", "x", "X", "–", "\u{a0}", "\"", "'"][..]);
    (option(table), any::<Index>(), pieces, 0..2usize).prop_map(|(words, at, piece, removed)| {
        let chars: Vec<_> = words.join(" ").chars().collect();
        let (before, after) = chars.split_at(at.index(chars.len() + 1));
        before
            .iter()
            .copied()
            .chain(piece.chars())
            .chain(after.iter().copied().skip(removed))
            .collect()
    })
}

fn suggestions_are_never_refused<S: Schema>(schema: S) {
    let inputs =
        (select(parsers(schema)), select(&QUOTINGS[..]), vec(mistake(schema.table()), 1..3));
    let suggestions = Cell::new(0);
    check(1000, inputs, |(parser, quoting, words)| {
        let found = laws::suggestions_hold(&parser.quoting(quoting), &words.join(" "));
        suggestions.set(suggestions.get() + found);
        Ok(())
    });
    assert!(suggestions.get() > 200, "only {} suggestions were made", suggestions.get());
}

#[test]
fn suggestions_are_accepted() {
    suggestions_are_never_refused(*TOY);
    suggestions_are_never_refused(opencl::Schema);
}

/// All that can be seen of a result, without the types that differ between the twins.
fn observed<S: Schema>(parser: &Parser<S>, arguments: &[String]) -> String {
    let options = match parser.parse_args(arguments) {
        Ok(options) => options,
        Err(report) => return report.to_string(),
    };
    let table = options.table();
    let variables: Vec<_> = table
        .options()
        .filter_map(S::Id::from_descriptor)
        .map(|id| (id.name(), options.get(id), options.is_seen(id), options.is_written(id)))
        .collect();
    let sinks: Vec<_> = table
        .sinks()
        .filter_map(S::Sink::from_label)
        .map(|sink| toy::texts(options.sink(sink)))
        .collect();
    let key =
        table.stages().last().and_then(S::Stage::from_label).map(|last| options.cache_key(last));
    let unused: Vec<_> = options.unused(&[]).map(|unused| unused.to_string()).collect();
    format!("{:?}", (variables, sinks, key, unused, options.warnings(), options.to_args().unwrap()))
}

fn agrees_with_its_file<S: Schema>(schema: S, file: &str) {
    let twins: Vec<_> = parsers(schema).into_iter().zip(parsers(toy::load(file))).collect();
    check(
        150,
        (select(twins), vec(option(schema.table()), 0..12)),
        |((generated, loaded), options)| {
            for arguments in [options.concat(), accepted(&generated, options)] {
                prop_assert_eq!(observed(&generated, &arguments), observed(&loaded, &arguments));
            }
            Ok(())
        },
    );
}

#[test]
fn a_loaded_table_agrees_with_its_generated_twin() {
    agrees_with_its_file(opencl::Schema, include_str!("../../options.def.toml"));
    agrees_with_its_file(hip::Schema, include_str!("../../src/rocm/hip/options.def.toml"));
}
