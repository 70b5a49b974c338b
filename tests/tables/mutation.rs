//! Damaged tables. None makes the reader panic, and one that passes can be printed and parsed with.

use optdef::Parser;
use optdef::codegen::TableFile;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::EVERY_KEY;

/// Stand in for a value, or land anywhere in a line.
const SCRAPS: &[&str] = &[
    "''",
    "'é'",
    "'-'",
    "'*'",
    "'<a>'",
    "'-a[<b>,...]'",
    "'-[no-]'",
    "'{value}'",
    "'{default}'",
    "'enum'",
    "'dumps'",
    "'level'",
    "'append'",
    "0",
    "-1",
    "255",
    "0x7fffffffffffffffffff",
    "1.5",
    "true",
    "[]",
    "[[]]",
    "[{}]",
    "{}",
    "1979-05-27",
    "\"",
    "[",
    ".",
    "\\",
    "\r",
    "\0",
    "_",
];

#[derive(Clone, Debug)]
enum Edit {
    Remove,
    CopyFrom(Index),
    ValueFrom(Index),
    KeyFrom(Index),
    Value(&'static str),
    Insert(Index, &'static str),
}

impl Edit {
    fn strategy() -> impl Strategy<Value = Self> {
        prop_oneof![
            Just(Self::Remove),
            any::<Index>().prop_map(Self::CopyFrom),
            any::<Index>().prop_map(Self::ValueFrom),
            any::<Index>().prop_map(Self::KeyFrom),
            select(SCRAPS).prop_map(Self::Value),
            (any::<Index>(), select(SCRAPS)).prop_map(|(at, scrap)| Self::Insert(at, scrap)),
        ]
    }

    fn apply(&self, line: &str, lines: &[&str]) -> String {
        let halves = |line: &str| {
            let (key, value) = line.split_once('=').unwrap_or((line, ""));
            (key.to_owned(), value.to_owned())
        };
        let (key, value) = halves(line);
        match self {
            Self::Remove => String::new(),
            Self::CopyFrom(other) => format!("{line}\n{}", other.get(lines)),
            Self::ValueFrom(other) => {
                format!("{key}={}", halves(lines[other.index(lines.len())]).1)
            }
            Self::KeyFrom(other) => {
                format!("{}={value}", halves(lines[other.index(lines.len())]).0)
            }
            Self::Value(scrap) => format!("{key}= {scrap}"),
            Self::Insert(at, scrap) => {
                let (before, after) = line.split_at(at.index(line.len() + 1));
                format!("{before}{scrap}{after}")
            }
        }
    }
}

fn exercise(text: &str) {
    match TableFile::parse("test.toml", text) {
        Ok(file) => {
            let table = file.table();
            assert!(file.to_rust().contains("pub struct Variables"));
            for name in table.options().flat_map(|option| option.names()) {
                if let Ok(options) = Parser::new(table).parse_args([name, "1", &format!("{name}1")])
                {
                    assert_eq!(
                        Parser::new(table).parse_args(options.to_args().unwrap()).unwrap(),
                        options
                    );
                }
            }
        }
        Err(faults) => {
            assert!(!faults.is_empty());
            for fault in &faults {
                assert!(fault.location().is_some() && fault.help().is_some(), "{fault}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edited_lines(edits in prop::collection::vec((any::<Index>(), Edit::strategy()), 1..3)) {
        let lines: Vec<_> = EVERY_KEY.lines().filter(|line| !line.is_empty()).collect();
        let mut edited: Vec<_> = lines.iter().map(|&line| line.to_owned()).collect();
        for (at, edit) in edits {
            let at = at.index(lines.len());
            edited[at] = edit.apply(lines[at], &lines);
        }
        exercise(&edited.join("\n"));
    }
}

#[test]
fn every_start_of_a_table() {
    (0..EVERY_KEY.len()).step_by(7).for_each(|len| exercise(&EVERY_KEY[..len]));
}
