//! A table that takes the shortcuts, held against a twin that cannot.

use optdef::{Diagnostics, Parser, Quoting, Table};

use super::{Dice, OPTIONS, load};
use crate::toy::{Loaded, sink};

/// One is a letter, since runs are scanned only for those.
const NAMES: [&str; 3] = ["-A", "-bb", "--long-name"];

/// `N` stands for the name.
const FLAGS: [&str; 3] = ["spell = 'N'", "spell = 'N', type = 'bool'", "spell = 'N[=<v>]'"];

const PATTERNS: [&str; 5] = ["'N<v>'", "'N <v>'", "['N<v>', 'N <v>']", "'N=<v>'", "'N<v>,...'"];

const VALUES: [&str; 8] = [
    "value = 'string'",
    "value = 'macro'",
    "value = 'path', literal = true",
    "value = 'string', trim = true",
    "type = 'string'",
    "type = 'enum', values = ['a', 'B_1']",
    "type = 'enum', values = ['a', 'B_1'], any_case = true",
    "type = 'enum', values = ['a', 'B_1'], repeat = 'first'",
];

const TEMPLATES: [&str; 5] =
    ["'{self}'", "'{value}'", "'N{value}'", "'-x{value}'", "['x', '{self}']"];

/// The twin forwards this after each use.
const MARK: &str = "|";

/// A conflict sends each use through the writer, and a second forward through the templates.
fn table_and_twin(dice: &mut Dice) -> [String; 2] {
    let syntax = dice.pick(&["", "", "clusters = true", "any_case = true"]);
    let head = format!(
        "format = 1\n[table]\n{syntax}\n[sink.out]\n{OPTIONS}\
         never.spell = '-never'\nwrap = {{ spell = '-W,<v>,...', value = 'string' }}\n"
    );
    let mut texts = [head.clone(), head];
    for (index, name) in NAMES.into_iter().enumerate() {
        let (row, templates) = match dice.below(8) {
            0 | 1 => (dice.pick(&FLAGS).to_owned(), dice.pick(&[TEMPLATES[0], TEMPLATES[4]])),
            2 if index == 0 => ("spell = '<file>'".to_owned(), dice.pick(&TEMPLATES[..2])),
            2 => ("spell = 'N[<v>]', value = 'string', bare = 'b'".into(), dice.pick(&TEMPLATES)),
            _ => match dice.pick(&PATTERNS) {
                list @ "'N<v>,...'" => (format!("spell = {list}"), dice.pick(&TEMPLATES)),
                one => (format!("spell = {one}, {}", dice.pick(&VALUES)), dice.pick(&TEMPLATES)),
            },
        };
        let endings = [
            format!("forward.out = {templates}"),
            format!(
                "conflicts = 'never', forward.out = [{{ args = {templates} }}, {{ args = '{MARK}' }}]"
            ),
        ];
        for (text, ending) in texts.iter_mut().zip(endings) {
            *text += &format!("o{index} = {{ {row}, {ending} }}\n").replace('N', name);
        }
    }
    texts
}

/// Some ways to write an option, each with whether `table` accepts it.
fn random_uses(dice: &mut Dice, table: Table) -> Vec<(Vec<String>, bool)> {
    let one = |_| {
        let (name, value) = (dice.pick(&NAMES), dice.pick(&["a", "a", "B_1", "b_1", "1", ""]));
        let words = match dice.below(5) {
            0 => vec![name.to_owned()],
            1 => vec![format!("{name}={value}")],
            2 => vec![format!("{name}{value}")],
            _ => vec![name.to_owned(), value.to_owned()],
        };
        let is_accepted = Parser::new(table).parse_args(&words).is_ok();
        (words, is_accepted)
    };
    (0..30).map(one).collect()
}

/// Runs of uses, nearly all of which are accepted.
fn random_words(dice: &mut Dice, uses: &[(Vec<String>, bool)]) -> Vec<String> {
    let runs = dice.some(10, |dice| match dice.pick(uses) {
        (words, is_accepted) if is_accepted || dice.one_in(16) => {
            vec![words; 1 + dice.below(3)].concat()
        }
        _ => Vec::new(),
    });
    runs.concat()
}

/// The variables, what was seen, and the sink; or else the errors.
fn outcome(parsed: Result<Loaded<'_>, Diagnostics>) -> Result<String, String> {
    let options = parsed.map_err(|refusal| refusal.to_string())?;
    let variables = Vec::from_iter(options.table().options().map(|id| options.get(id)));
    let seen = Vec::from_iter(options.seen().map(|id| id.id()));
    let mut arguments = sink(&options, "out");
    arguments.retain(|argument| argument != MARK);
    Ok(format!("{variables:?} {seen:?} {arguments:?}"))
}

/// The outcome for each way in which words reach a parser. Those before `cut` are also put in a file.
fn outcomes(table: Table, words: &[String], text: &str, cut: usize) -> Vec<Result<String, String>> {
    let parser = Parser::new(table);
    let (file, after_file) = (words[..cut].join(" "), words[cut..].join(" "));
    let with_file = parser.clone().response_files_from(move |_| Ok(file.clone().into()));
    let wrapped = parser.parse_args([format!("-W,{}", words.join(","))]);
    vec![
        outcome(parser.parse_args(words)),
        outcome(parser.clone().quoting(Quoting::OpenCl).parse(text)),
        outcome(parser.clone().quoting(Quoting::Gnu).parse(text)),
        outcome(with_file.parse(&format!("{text} @file {after_file}"))),
        outcome(wrapped.and_then(|it| parser.parse_values(&it, table.option("wrap").unwrap()))),
    ]
}

#[test]
fn the_shortcuts_give_what_the_plain_path_gives() {
    let (mut dice, mut accepted) = (Dice::new(), 0);
    for _ in 0..300 {
        let texts = table_and_twin(&mut dice);
        let tables = [load(&texts[0]), load(&texts[1])];
        let uses = random_uses(&mut dice, tables[1]);
        for _ in 0..10 {
            let words = random_words(&mut dice, &uses);
            let written = words.iter().map(|word| match dice.below(8) {
                _ if word.is_empty() => "\"\"".to_owned(),
                0 => format!("\"{word}\""),
                1 => format!("\t{word}"),
                2 => format!("{word}\"\""),
                _ => word.clone(),
            });
            let (text, cut) = (Vec::from_iter(written).join(" "), dice.below(words.len() + 1));
            let [quick, plain] = tables.map(|table| outcomes(table, &words, &text, cut));
            assert_eq!(quick, plain, "{text:?}, cut at {cut}, with\n{}", texts[0]);
            accepted += quick.iter().filter(|it| it.is_ok() && !words.is_empty()).count();
        }
    }
    assert!(accepted > 5000, "{accepted}");
}
