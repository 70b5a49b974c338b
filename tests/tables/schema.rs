//! The JSON Schema, held against the reader, the reference page and a real TOML tool.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use optdef::codegen::TableFile;
use serde_json::Value as Json;

use crate::support::{blocks, project_file};

/// A place in a table where the format has a fixed list of keys or words.
struct Vocabulary {
    /// A line of TOML with the unknown name `bogus` at that place.
    probe: String,
    /// The dotted path to it, with `a` for an id.
    path: String,
    names: BTreeSet<String>,
    has_keys: bool,
}

fn vocabularies() -> Vec<Vocabulary> {
    let schema: Json = serde_json::from_str(TableFile::SCHEMA).unwrap();
    let mut found = Vec::new();
    walk(&schema, &schema, "", &mut found);
    found
}

/// `path` leads to `node`, and has a dot after each key.
fn walk(schema: &Json, node: &Json, path: &str, found: &mut Vec<Vocabulary>) {
    let target = node["$ref"].as_str().map(|it| schema.pointer(&it[1..]).expect(it));
    let branches = node["anyOf"].as_array().into_iter().flatten();
    for inner in target.into_iter().chain(branches).chain(node.get("items")) {
        walk(schema, inner, path, found);
    }
    if node["additionalProperties"].is_object() {
        walk(schema, &node["additionalProperties"], &format!("{path}a."), found);
    }
    if let Some(words) = node["enum"].as_array() {
        let names = words.iter().map(|word| word.as_str().unwrap().to_owned()).collect();
        let probe = format!("{} = 'bogus'", path.trim_end_matches('.'));
        found.push(Vocabulary { probe, path: path.to_owned(), names, has_keys: false });
    }
    let Some(keys) = node["properties"].as_object() else { return };
    assert_eq!(node["additionalProperties"], false, "{path} takes any key");
    let (probe, names) = (format!("{path}bogus = 0"), keys.keys().cloned().collect());
    found.push(Vocabulary { probe, path: path.to_owned(), names, has_keys: true });
    for (key, inner) in keys {
        let description = inner["description"].as_str().unwrap_or_default();
        assert!(description.ends_with('.'), "{path}{key} has no description");
        walk(schema, inner, &format!("{path}{key}."), found);
    }
}

/// What else a table needs, so that the reader looks at a key that goes only with certain others.
fn company(path: &str) -> String {
    let (owner, key) = path.trim_end_matches('.').rsplit_once('.').unwrap_or_default();
    match (path.split_once("values.a."), key) {
        (Some((owner, _)), _) if !owner.starts_with("enum") => format!("{owner}type = 'enum'"),
        (_, "until") => format!("{owner}.spell = '-- <a>...'"),
        (_, "keywords") => format!("{owner}.spell = '-z <a>'"),
        (_, "quoting") if owner == "setting.a" => format!("{owner}.options = 'last'"),
        (_, "base") => "table.extends = 'hip'".to_owned(),
        _ => String::new(),
    }
}

/// What the reader says that it expects in place of `bogus`.
fn expected_by_reader(Vocabulary { probe, path, .. }: &Vocabulary) -> BTreeSet<String> {
    let table = format!("format = 1\n{}\n{probe}", company(path));
    let faults = TableFile::parse("test.toml", &table).unwrap_err();
    let fault = faults.iter().find(|fault| fault.message().ends_with("'bogus'")).expect(probe);
    let list = fault.help().unwrap().strip_prefix("expected ").unwrap();
    list.replace(" or ", ", ").split(", ").map(Into::into).collect()
}

#[test]
fn the_schema_has_the_keys_and_words_of_the_reader() {
    let all = vocabularies();
    for vocabulary in &all {
        // The reader takes `base` out of a row before it looks at the other keys.
        let mut names = vocabulary.names.clone();
        names.remove("base");
        assert_eq!(names, expected_by_reader(vocabulary), "at {}", vocabulary.probe);
    }
    assert!(all.len() > 50);
}

/// The section of the reference that describes the keys under each path. The longest path counts.
const SECTIONS: [(&str, &str); 19] = [
    ("", "The file"),
    ("table.", "The whole table"),
    ("option.", "Options"),
    ("option.a.cache.", "Stages"),
    ("option.a.forward.", "Sinks"),
    ("option.a.groups.", "Modes"),
    ("option.a.position.", "Positional state"),
    ("option.a.spell.", "Modes"),
    ("heading.", "Headings"),
    ("rule.", "Rules"),
    ("enum.", "Enums"),
    ("mask.", "Masks"),
    ("mode.", "Modes"),
    ("sink.", "Sinks"),
    ("stage.", "Stages"),
    ("family.", "Families and tags"),
    ("tag.", "Families and tags"),
    ("dumps.", "Dumps"),
    ("setting.", "Settings"),
];

#[test]
fn the_reference_has_every_key_and_word_in_its_section() {
    let reference = include_str!("../../docs/reference/table-format.md").replace("\r\n", "\n");
    let section = |title| reference.split("\n## ").find(|it| it.lines().next() == Some(title));
    let mut described = Vec::new();
    for Vocabulary { path, names, .. } in vocabularies() {
        let under = SECTIONS.iter().filter(|(start, _)| path.starts_with(start));
        let (_, title) = under.max_by_key(|(start, _)| start.len()).unwrap();
        let title = if path.ends_with(".base.") { "Extending a table" } else { title };
        let text = section(title).unwrap().replace('"', "");
        let lacks = |name: &&String| *name != "base" && !text.contains(&format!("`{name}`"));
        described.push((path, Vec::from_iter(names.iter().filter(lacks).cloned()), names));
    }
    // A list that several places share, such as the quotings, is described at one of them.
    for (path, missing, names) in &described {
        let is_whole = |(_, missing, same): &(_, Vec<_>, _)| same == names && missing.is_empty();
        assert!(described.iter().any(is_whole), "the reference lacks {missing:?} at {path}");
    }
}

#[test]
fn the_stored_tables_have_every_key() {
    let files = ["every-key", "later-keys", "extends", "keys-0.2"];
    let read = |name| fs::read_to_string(project_file(&format!("tests/tables/files/{name}.toml")));
    let stored = files.map(|name| read(name).unwrap()).concat();
    let headers = stored.lines().filter(|line| line.starts_with('['));
    let headers = headers.filter_map(|line| line.trim_matches(['[', ']']).split('.').next());
    let keys = stored.split(" = ").filter_map(|before| before.split_whitespace().last());
    let used: Vec<_> = headers.chain(keys).collect();
    for key in vocabularies().into_iter().filter(|it| it.has_keys).flat_map(|it| it.names) {
        assert!(used.contains(&key.as_str()), "{key}");
    }
}

/// Every file under `folder`, apart from what tools keep there.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let own = paths.filter(|path| !path.ends_with("target") && !path.ends_with(".git"));
    own.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The tables in the repository's files and pages.
fn tables_of_the_project() -> Vec<String> {
    let mut texts = Vec::new();
    for path in files_in(&project_file("")) {
        let text = || fs::read_to_string(&path).unwrap();
        match path.extension().and_then(|it| it.to_str()) {
            Some("toml") => texts.push(text()),
            Some("md") => {
                let page = text();
                let toml = blocks(&page).into_iter().filter(|(kind, _)| kind.starts_with("toml"));
                texts.extend(toml.map(|(_, block)| block.to_owned()));
            }
            _ => {}
        }
    }
    texts.retain(|text| text.lines().any(|line| line.trim() == "format = 1"));
    texts
}

/// Gives Taplo's report if it finds a fault in any of the `tables`.
fn lint(tables: &[String]) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let schema = folder.path().join("schema.json");
    fs::write(&schema, TableFile::SCHEMA).unwrap();
    let mut taplo = Command::new("taplo");
    taplo.current_dir(&folder).args(["lint", "--no-auto-config", "--schema"]);
    taplo.arg(format!("file://{}", schema.display()));
    for (index, text) in tables.iter().enumerate() {
        // Taplo cannot read a number of 2^63 or more, which TOML leaves to each reader.
        let text = text.replace("0xffff_ffff_ffff_ffff", "1").replace("0x8000_0000_0000_0000", "1");
        fs::write(folder.path().join(format!("{index}.toml")), text).unwrap();
        taplo.arg(format!("{index}.toml"));
    }
    let output = taplo.output().expect("taplo is on PATH");
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    if output.status.success() { Ok(()) } else { Err(report) }
}

#[test]
#[ignore = "needs taplo"]
fn taplo_accepts_every_table_of_the_project() {
    let tables = tables_of_the_project();
    assert!(tables.len() > 40);
    lint(&tables).unwrap_or_else(|report| panic!("{report}"));
}

#[test]
#[ignore = "needs taplo"]
fn taplo_refuses_a_misspelt_key_or_a_wrong_value() {
    let table = |line: &str| [format!("format = 1\n{line}\n")];
    lint(&table("[option.a]\nspell = '-a'")).unwrap();
    for (line, culprit) in [
        ("[options.a]\nspell = '-a'", "'options' was unexpected"),
        ("[option.a]\nspel = '-a'", "'spel' was unexpected"),
        ("[option.a]\nrepeat = 'lats'", "\"lats\" is not"),
        ("[option.a]\ntrim = 'yes'", "\"yes\" is not"),
        ("[option.a]\nforward = { cc = { args = '-a', onyl = 1 } }", "\"onyl\""),
        ("[[heading]]\ntitle = 'T'\n[heading.option]\na = { hlep = '.' }", "\"hlep\""),
        ("[setting.A]\ntyp = 'bool'", "'typ' was unexpected"),
    ] {
        let report = lint(&table(line)).expect_err(line);
        assert!(report.contains(culprit), "{report}");
    }
}
