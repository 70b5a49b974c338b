//! A table's text stays text, whatever it holds.

use optdef::doc::{Audience, Manual};

use super::tables::load;
use crate::support::typeset::{assert_clean_roff, html, typeset};

const MARKUP: [&str; 23] = [
    r#"Say "this" and 'that', */ or /* {braces} {{0}} ^ ~ end\"#,
    ".so missing.1",
    "'br",
    ". . .",
    r#"\fBbold\fR \" comment \n(.g \*(lq \[u0041] \c"#,
    "# heading #",
    "- item",
    "+ item",
    "1. item",
    "12) item",
    "---",
    "-- -",
    "===",
    "> quote",
    "```fence",
    "`code` ``more``",
    "*em* __strong__ ~~gone~~ $x$",
    "[link](x) ![image](y) [^1] [ref]: z",
    "<b>html</b> <!-- comment --> &amp; &#42;",
    r"a | b \| c \\| d |---|",
    "https://example.invalid/a_b www.example.invalid",
    "Größe naïve ½ µs Ωμεγα кириллица",
    "漢字かな한글 😀 → ∑",
];

/// A table with `text` in every place that takes prose or a free value.
fn manual(text: &str) -> Manual {
    let escaped: String = text.chars().map(|c| format!("\\U{:08X}", u32::from(c))).collect();
    let placeholder = text.replace(|c: char| c.is_control() || "<>".contains(c), "");
    let placeholder = serde_json::to_string(&format!("-p=<a{placeholder}>")).unwrap();
    let template = r#"
        format = 1
        table = { about = TEXT }
        mode.m.help = TEXT
        stage.s.help = TEXT
        sink.k = { help = TEXT, start = [TEXT] }
        rule = [{ help = TEXT, set = { plain = TEXT } }]
        setting.S = { type = "string", default = TEXT, help = TEXT }
        [[heading]]
        title = TEXT
        text = TEXT
        [option]
        plain = { spell = PATTERN, type = "string", default = TEXT, help = TEXT, warning = TEXT }
        named = { spell = "-n=<v>", type = "enum", values = { v = TEXT }, help = TEXT }
        gone = { spell = "-g=<v>", type = "string", default = TEXT, help = TEXT, deprecated = TEXT }
    "#;
    let table =
        template.replace("TEXT", &format!("\"{escaped}\"")).replace("PATTERN", &placeholder);
    Manual::new(load(&table)).audience(Audience::Internal)
}

/// Each text is repeated at uneven distances, so that it also turns up at the start of later lines.
fn texts() -> impl Iterator<Item = String> {
    let repeated =
        |text| (1..16).fold(String::from(text), |all, n| format!("{all} {:w<n$} {text}", ""));
    let long = ["W".repeat(500), "漢".repeat(200), "Ж@½".repeat(90), "a-".repeat(200)];
    MARKUP.into_iter().map(repeated).chain(long).chain(["-", "--", "1.", "."].map(String::from))
}

fn unspaced(text: &str) -> String {
    text.split_whitespace().collect()
}

/// How often the documents of [`manual`] repeat its text, the title and the pattern apart.
const PLACES: usize = 18;

#[test]
#[ignore = "needs groff"]
fn in_a_man_page() {
    for text in texts() {
        let page = manual(&text).man();
        assert_clean_roff(&page);
        let shown = typeset(&page);
        assert!(unspaced(&shown).matches(&unspaced(&text)).count() >= PLACES, "{text}\n{shown}");
    }
}

#[test]
#[ignore = "needs groff"]
fn groff_takes_any_character() {
    let blocks = (0x80..0x700).chain(0x1e00..0x2c00).chain(0xfb00..0x10000);
    let characters = blocks.chain((0x700..0x11_0000).step_by(997)).filter_map(char::from_u32);
    assert_clean_roff(&manual(&characters.collect::<String>()).man());
}

#[test]
#[ignore = "needs cmark-gfm"]
fn in_markdown() {
    // The tags, and the text between them.
    let read = |text: &str| -> (Vec<String>, String) {
        let html = html(&manual(text).markdown());
        let parts = html.split('<').filter_map(|part| part.split_once('>'));
        let (tags, shown): (Vec<_>, String) =
            parts.map(|(tag, text)| (tag.to_owned(), text)).unzip();
        let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
        (tags, entities.iter().fold(shown, |shown, (entity, c)| shown.replace(entity, c)))
    };
    let (harmless_tags, _) = read("harmless");
    for text in texts() {
        let (tags, shown) = read(&text);
        assert_eq!(tags, harmless_tags, "{text}");
        assert!(unspaced(&shown).matches(&unspaced(&text)).count() >= PLACES, "{text}\n{shown}");
    }
}

#[test]
fn in_help() {
    for text in texts() {
        let help = manual(&text).help(24);
        assert!(help.lines().all(|line| line.chars().count() <= 24), "{help}");
        assert!(unspaced(&help).contains(&unspaced(&text)), "{text}\n{help}");
    }
}

#[test]
fn control_characters_are_escaped_everywhere() {
    let manual = manual("a\u{1b}[2J\u{7}\u{0}\u{9b}\u{202e}\r\n\tb");
    for document in [manual.help(80), manual.markdown(), manual.man()] {
        let acts = |c: char| c != '\n' && (c.is_control() || c == '\u{202e}');
        assert!(!document.contains(acts) && document.contains("u{1b}"), "{document:?}");
    }
}
