//! All of clr's options: a macro file is made from the reference list, and must give it back.

use std::collections::HashMap;

use optdef::table::Descriptor;

use super::fixture::imported;

type Reference = HashMap<&'static str, &'static str>;

const TYPES: [(&str, &str); 5] = [
    ("OT_BOOL", "bool"),
    ("OT_INT32", "i32"),
    ("OT_UINT32", "u32"),
    ("OT_CSTRING", "string"),
    ("OT_UCHAR", "char"),
];

/// Each word, with the bits of the info word that it stands for and the field that they lie in.
const ATTRIBUTES: [(&str, u32, u32); 15] = [
    ("OVA_OPTIONAL", 0x00, 0xc0),
    ("OVA_REQUIRED", 0x40, 0xc0),
    ("OVA_DISALLOWED", 0x80, 0xc0),
    ("OFA_PREFIX_F", 0x100, 0x300),
    ("OFA_PREFIX_M", 0x200, 0x300),
    ("OA_RUNTIME", 0x400, 0x400),
    ("OA_CLC", 0x800, 0x800),
    ("OA_LINK_EXE", 0x1000, 0x1000),
    ("OA_LINK_LIB", 0x2000, 0x2000),
    ("OA_SEPARATOR_NONE", 0x4000, 0x4000),
    ("OA_SEPARATOR_EQUAL", 0x8000, 0x8000),
    ("OA_SEPARATOR_SPACE", 0x10000, 0x10000),
    ("OVIS_SUPPORT", 0x20000, 0x20000),
    ("OVIS_INTERNAL", 0x40000, 0x40000),
    ("OA_MISC_ALIAS", 0x80000, 0x80000),
];

fn references() -> Vec<Reference> {
    let mut lines =
        include_str!("../../cases/opencl-options.tsv").lines().map(|line| line.split('\t'));
    let columns = lines.next().unwrap();
    let all = lines.map(|cells| columns.clone().zip(cells).collect::<Reference>());
    all.filter(|reference| reference["status"] != "added").collect()
}

fn info(reference: &Reference) -> u32 {
    u32::from_str_radix(&reference["clr_info"][2..], 16).unwrap()
}

fn types(reference: &Reference) -> (&'static str, &'static str) {
    TYPES[info(reference) as usize & 0x3f]
}

fn bounds(reference: &Reference) -> Option<(i128, i128)> {
    let listed = reference["values"].split_once("..");
    match types(reference).1 {
        "i32" | "u32" => listed.map(|(min, max)| (min.parse().unwrap(), max.parse().unwrap())),
        "char" => Some((0, b'z'.into())),
        _ => None,
    }
}

fn macro_row(reference: &Reference) -> String {
    let (info, (c_type, _)) = (info(reference), types(reference));
    let name = |is_long| {
        let mut patterns = reference["spellings"].split(" ; ");
        let pattern = patterns.find(|pattern| pattern.starts_with("--") == is_long)?;
        let name = pattern.split("[no-]").last()?.split(['=', '<', '[', ' ']).next()?;
        Some(format!("\"{}\"", name.trim_start_matches('-')))
    };
    let [short, long] = [false, true].map(|is_long| name(is_long).unwrap_or("NULL".into()));
    let variable = reference["clr_name"].replace('-', "false");
    let (default, default_string) = match (c_type, reference["default"]) {
        (_, "-" | "null") => ("0".to_owned(), "NULL"),
        ("OT_CSTRING", text) => ("0".to_owned(), text),
        (_, other) => (other.replace('"', "'"), "NULL"),
    };
    let (min, max) = bounds(reference).unwrap_or_default();
    let help = format!("\"About {}.\"", reference["id"]);

    let has_variable = reference["type"] != "-";
    let is_whole_range = matches!((min, max), (0, 0 | 0xffff_ffff));
    if has_variable && info & !0x3f == 0x28440 && long == "NULL" && is_whole_range {
        let default = if c_type == "OT_CSTRING" { default_string } else { &default };
        return format!("FLAG({c_type}, OVIS_SUPPORT, {short}, {variable}, {default}, {help})\n");
    }
    let words = ATTRIBUTES.iter().filter(|&&(_, bits, field)| info & field == bits);
    format!(
        "{}({c_type}, \\\n  {}, \\\n  {short}, {long}, {variable}, \\\n  \
         {default}, {min}, {max:#X}, {default_string}, \\\n  {help})\n",
        if has_variable { "OPTION" } else { "NOPTION" },
        words.map(|&(word, ..)| word).collect::<Vec<_>>().join("|"),
    )
}

pub fn macro_file() -> String {
    macro_file_of(|_| true)
}

/// A macro file with those options of clr that `is_wanted` takes.
pub fn macro_file_of(is_wanted: impl FnMut(&&Reference) -> bool) -> String {
    references().iter().filter(is_wanted).map(macro_row).collect()
}

fn without_placeholder_names(patterns: &str) -> String {
    let parts = patterns.split('<').map(|part| part.split_once('>').map_or(part, |(_, rest)| rest));
    parts.collect::<Vec<_>>().join("<>")
}

/// The info word without what a table cannot hold, and a phrase of the note for each such thing.
fn expected_info(mut info: u32) -> (u32, Vec<&'static str>) {
    let mut phrases = Vec::new();
    for (present, lost, phrase) in [
        (0x80000, 0x80000, "alias"),
        (0x60000, 0x40000, "both OVIS_SUPPORT and OVIS_INTERNAL"),
        (0x4080, 0x4000, "separator is dropped"),
    ] {
        if info & present == present {
            info &= !lost;
            phrases.push(phrase);
        }
    }
    (info, phrases)
}

fn compare(option: Descriptor, reference: &Reference, comments: &str) {
    let id = reference["id"];
    // To clr, the sizes of -wgs are one string.
    let spellings = reference["spellings"].replace("<size>,...", "<sizes>");
    assert_eq!(
        without_placeholder_names(&option.patterns().join(" ; ")),
        without_placeholder_names(&spellings)
    );
    assert_eq!(option.help(), format!("About {id}."));
    assert_eq!(option.info().visibility().to_string(), reference["visibility"], "{id}");

    let (info, phrases) = expected_info(info(reference));
    assert_eq!(option.info().bits(), info, "{id}");
    assert!(phrases.iter().all(|phrase| comments.contains(phrase)), "{id}: {comments}");

    let Some(value_type) = option.value_type() else {
        return assert!(reference["type"] == "-" && comments.contains("cannot say"), "{id}");
    };
    assert_ne!(reference["type"], "-", "{id}");
    assert_eq!(value_type.to_string(), types(reference).1, "{id}");
    assert_eq!(value_type.range().map(|range| range.into_inner()), bounds(reference), "{id}");
    let default = match option.default_value().unwrap() {
        optdef::Value::Absent => "null".to_owned(),
        value => value.to_string(),
    };
    assert_eq!(default, reference["default"].trim_matches('"'), "{id}");
    assert_eq!(comments.contains("without a value"), spellings.ends_with(']'), "{id}");
    let modes = reference["modes"].replace("link-exe", "link").replace("link-lib", "library");
    assert_eq!(option.modes().collect::<Vec<_>>().join(" "), modes, "{id}");
}

#[test]
fn every_option_comes_back() {
    let references = references();
    let clr = imported(macro_file());
    assert_eq!((references.len(), clr.table.options().len()), (146, 146));

    let entries = clr.import.toml().split("\n\n").filter(|entry| entry.contains("[option."));
    for ((option, reference), entry) in clr.table.options().zip(&references).zip(entries) {
        compare(option, reference, &entry.replace("\n#  ", ""));
    }
}
