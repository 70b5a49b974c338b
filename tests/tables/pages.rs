//! The tutorial, the guides and the reference, held against the product.

use optdef::codegen::TableFile;

use crate::support::blocks;
use crate::support::walkthrough::follow;
use crate::{EVERY_KEY, load};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const REFERENCE: &str = include_str!("../../docs/table-format.md");

#[test]
#[ignore = "runs cargo as the tutorial does"]
fn the_tutorial_works_as_written() {
    follow(TUTORIAL);
}

#[test]
#[ignore = "runs cargo as the guide does"]
fn the_guide_for_linkers_works_as_written() {
    follow(include_str!("../../docs/linkers.md"));
}

#[test]
#[ignore = "runs cargo as the guide does"]
fn the_guide_for_caches_works_as_written() {
    follow(include_str!("../../docs/caches.md"));
}

#[test]
fn the_examples_in_the_reference_are_tables() {
    let tables: Vec<_> = blocks(REFERENCE).into_iter().map(|(_, block)| load(block)).collect();
    assert_eq!(tables.len(), 14);
}

/// Each place that has fixed keys, with `?` for a key, and the section that describes it.
const KEYS: [(&str, &str); 20] = [
    ("? = 0", "The file"),
    ("table.? = 0", "The whole table"),
    ("option.a.? = 0", "Options"),
    ("option.a.forward.b.? = 0", "Sinks"),
    ("heading.? = 0", "Headings"),
    ("rule.? = 0", "Rules"),
    ("enum.a.? = 0", "Enums"),
    ("enum.a.values.b.? = 0", "Enums"),
    ("mask.a.? = 0", "Masks"),
    ("mask.a.bits.b.? = 0", "Masks"),
    ("mask.a.sets.b.? = 0", "Masks"),
    ("mode.a.? = 0", "Modes"),
    ("sink.a.? = 0", "Sinks"),
    ("stage.a.? = 0", "Stages"),
    ("setting.A.? = 0", "Settings"),
    ("option.a.spell.? = 0", "Modes"),
    ("option.a.cache.? = 0", "Stages"),
    ("family.a.? = 0", "Families and tags"),
    ("dumps.? = 0", "Dumps"),
    ("tag.a.? = 0", "Families and tags"),
];

/// Likewise each key that takes one of the format's own words.
const WORDS: [(&str, &str); 11] = [
    ("table.quoting = '?'", "The whole table"),
    ("option.a.type = '?'", "Options"),
    ("option.a.repeat = '?'", "Options"),
    ("option.a.visibility = '?'", "Options"),
    ("table.other_modes = '?'", "The whole table"),
    ("table.missing_response_files = '?'", "The whole table"),
    ("option.a.render = '?'", "Options"),
    ("option.a.position = '?'", "Positional state"),
    ("rule.build = '?'", "Rules"),
    ("mode.a.groups = '?'", "Modes"),
    ("setting.A.options = '?'", "Settings"),
];

/// What the reader says that it expects in place of the `?`.
fn expected_at(place: &str) -> Vec<String> {
    let table = format!("format = 1\n{}", place.replace('?', "bogus"));
    let faults = TableFile::parse("test.toml", &table).unwrap_err();
    let fault = faults.iter().find(|fault| fault.message().ends_with("'bogus'")).unwrap();
    let list = fault.help().unwrap().strip_prefix("expected ").unwrap();
    list.replace(" or ", ", ").split(", ").map(Into::into).collect()
}

#[test]
fn the_reference_has_every_key_and_word_in_its_section() {
    for (place, title) in KEYS.into_iter().chain(WORDS) {
        let is_wanted = |section: &&str| section.lines().next() == Some(title);
        let section = REFERENCE.split("\n## ").find(is_wanted).unwrap();
        for word in expected_at(place) {
            assert!(section.contains(&format!("`{word}`")), "'{title}' lacks `{word}`");
        }
    }
}

#[test]
fn the_stored_table_has_every_key() {
    let later = [
        include_str!("files/later-keys.toml"),
        include_str!("files/extends.toml"),
        include_str!("files/keys-0.2.toml"),
    ];
    let stored = [EVERY_KEY, &later.concat()].concat();
    let headers = stored.lines().filter(|line| line.starts_with('['));
    let headers = headers.filter_map(|line| line.trim_matches(['[', ']']).split('.').next());
    let keys = stored.split(" = ").filter_map(|before| before.split_whitespace().last());
    let used: Vec<_> = headers.chain(keys).collect();
    for key in KEYS.into_iter().flat_map(|(place, _)| expected_at(place)) {
        assert!(used.contains(&key.as_str()), "{key}");
    }
}
