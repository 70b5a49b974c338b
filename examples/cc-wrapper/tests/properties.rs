//! On random command lines, the generated table agrees with its loaded twin, and with itself after
//! rendering.

use std::sync::LazyLock;

use cc_wrapper::cc::{self, Id, Mode, Sink};
use optdef::codegen::TableFile;
use optdef::table::Key;
use optdef::{Parser, Quoting, Table};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

static LOADED: LazyLock<Table> = LazyLock::new(|| {
    TableFile::read(concat!(env!("CARGO_MANIFEST_DIR"), "/cc.def.toml")).unwrap().table()
});

/// Something for every type, and text that is hard to quote.
const VALUES: &[&str] = &[
    "2",
    "s",
    "c++",
    "c",
    "0x10",
    "-7",
    "18446744073709551615",
    "address,leak",
    "thread",
    "N=1",
    "a,,b",
    "a b",
    "\"q\"",
    "it's",
    r"C:\dir\",
    "",
    "-",
    "--",
    "-c",
    "=x",
    "@x",
    "no-x",
    "größe",
    "a\tb\n",
];

/// One use of an option, made by filling in one of its patterns, or else a stray word.
fn words() -> impl Strategy<Value = Vec<String>> {
    let patterns: Vec<_> = cc::TABLE.options().flat_map(|option| option.patterns()).collect();
    let values = prop::array::uniform3(select(VALUES));
    (select(patterns), values, any::<bool>()).prop_map(|(pattern, values, is_full)| {
        let mut values = values.into_iter();
        let word = |word: &str| {
            // What is in brackets is left out, or kept without them.
            let parts = word.trim_end_matches(['.', ',']).split(['[', ']']);
            let word: String = parts.step_by(if is_full { 1 } else { 2 }).collect();
            match word.split_once('<') {
                Some((name, _)) => format!("{name}{}", values.next().unwrap()),
                None => word.replace('*', "-funknown"),
            }
        };
        pattern.split(' ').map(word).collect()
    })
}

fn command_line() -> impl Strategy<Value = (Mode, Vec<String>)> {
    (select(Mode::ALL), prop::collection::vec(words(), 0..8).prop_map(|uses| uses.concat()))
}

fn accepted() -> impl Strategy<Value = (Parser<cc::Schema>, cc::Options<'static>)> {
    command_line().prop_filter_map("it has an error", |(mode, words)| {
        let parser = cc::parser().mode(mode).internal();
        let options = parser.parse_args(words).ok()?;
        Some((parser, options))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_loaded_table_gives_the_same_results((mode, words) in command_line()) {
        let same_mode = LOADED.modes().find(|label| label.name() == mode.name()).unwrap();
        let generated = cc::parser().mode(mode).parse_args(&words);
        let loaded = Parser::new(*LOADED).mode(same_mode).parse_args(&words);
        prop_assert_eq!(generated.as_ref().err(), loaded.as_ref().err());
        let (Ok(generated), Ok(loaded)) = (generated, loaded) else { return Ok(()) };

        for (&id, option) in Id::ALL.iter().zip(LOADED.options()) {
            prop_assert_eq!(generated.get(id), loaded.get(option));
        }
        for (&sink, label) in Sink::ALL.iter().zip(LOADED.sinks()) {
            prop_assert!(generated.sink(sink).eq(loaded.sink(label)));
        }
        for (&stage, label) in cc::Stage::ALL.iter().zip(LOADED.stages()) {
            prop_assert_eq!(generated.cache_key(stage), loaded.cache_key(label));
        }
        prop_assert!(generated.seen().map(Key::name).eq(loaded.seen().map(Key::name)));
        prop_assert_eq!(generated.warnings(), loaded.warnings());
        prop_assert_eq!(generated.to_args().unwrap(), loaded.to_args().unwrap());
    }

    #[test]
    fn arguments_round_trip((parser, options) in accepted()) {
        let again = parser.parse_args(options.to_args().unwrap()).unwrap();
        prop_assert_eq!(&again, &options);
        prop_assert_eq!(again.to_args().unwrap(), options.to_args().unwrap());
    }

    #[test]
    fn command_strings_round_trip((parser, options) in accepted()) {
        for quoting in [Quoting::Gnu, Quoting::Windows] {
            let text = options.to_command_string(quoting).unwrap();
            prop_assert_eq!(&parser.clone().quoting(quoting).parse(&text).unwrap(), &options);
        }
    }
}
