//! Seeded command lines and queries, which LLVM and optdef both answer.
//!
//! A script has a step on each line, with tabs between its fields. `parse MODE WORD...` starts a
//! case, and each query after it has two keys. LLVM gets a key by its name. optdef gets a letter
//! for its kind and its position in the table, such as `o12`.
//!
//! The answer has a line for each step. An argument is shown as `ID:ALIAS:<VALUE>...:<WORD>...`. If a
//! value is missing, every step of the case is answered with `missing`.

use std::collections::HashMap;

use optdef::Table;
use serde_json::Value as Json;

const VALUES: [&str; 11] = ["1", "", "=x", "a,b", ",,c,", "-", "--", "-v", "two words", "ü", "/d"];
const STRAYS: [&str; 8] = ["m.c", "/Users/m.c", "-", "--", "", "-zq9", "--zq9=1", "@zq9"];
const QUERIES: [&str; 5] = ["all", "last", "value", "values", "flag"];

#[derive(Clone)]
struct Key {
    llvm: String,
    optdef: String,
}

/// One spelling of the dump, with the keys that an argument which is written so should match.
struct Spelling {
    text: String,
    keys: Vec<Key>,
}

/// The same script for each side.
#[derive(Default)]
pub struct Scripts {
    pub llvm: String,
    pub optdef: String,
}

pub struct Writer {
    spellings: Vec<Spelling>,
    modes: Vec<Key>,
    tags: Vec<Key>,
    random: Random,
    scripts: Scripts,
}

impl Writer {
    /// The spellings are taken from the `dump`, so that one which the import lost is still tried.
    pub fn new(dump: &Json, table: Table) -> Self {
        let options = keys('o', table.options().map(|it| it.c_name()));
        let families = keys('f', table.families().map(|it| origin(it.help())));
        let by_name: HashMap<_, _> =
            options.iter().chain(&families).map(|it| (&*it.llvm, it)).collect();
        let linked = |record: &Json, field| record[field]["def"].as_str().map(|name| &dump[name]);
        let key = |record: &Json| {
            by_name[record["EnumName"].as_str().or(record["!name"].as_str()).unwrap()].clone()
        };

        let mut spellings = Vec::new();
        for name in texts(&dump["!instanceof"]["Option"]) {
            let aliases = std::iter::successors(Some(&dump[name]), |it| linked(it, "Alias"));
            let related =
                aliases.flat_map(|it| std::iter::successors(Some(it), |it| linked(it, "Group")));
            let keys: Vec<_> = related.map(key).collect();
            for prefix in texts(&dump[name]["Prefixes"]) {
                let text = format!("{prefix}{}", dump[name]["Name"].as_str().unwrap());
                spellings.push(Spelling { text, keys: keys.clone() });
            }
        }
        Self {
            spellings,
            modes: keys('m', table.modes().map(|it| origin(it.help()))),
            tags: keys('t', table.tags().map(|it| origin(it.help()))),
            random: Random(1),
            scripts: Scripts::default(),
        }
    }

    /// In each mode: every spelling alone, with a joined value and with words after it, and then
    /// this many `mixtures`.
    pub fn write(mut self, mixtures: usize) -> Scripts {
        for mode in self.modes.clone() {
            for at in 0..self.spellings.len() {
                let (name, value) = (self.spellings[at].text.clone(), *self.random.pick(&VALUES));
                self.parse(&mode, [&*name]);
                self.parse(&mode, [&*format!("{name}{value}"), "p"]);
                self.parse(&mode, [&*name, value, "q", "r", "s", "t"]);
            }
            (0..mixtures).for_each(|_| self.mixture(&mode));
        }
        self.scripts
    }

    /// A line of a few spellings, so that some repeat, and queries for what those should match.
    fn mixture(&mut self, mode: &Key) {
        let few = [(); 4].map(|()| self.random.below(self.spellings.len()));
        let words: Vec<_> = (0..self.random.below(10)).map(|_| self.word(&few)).collect();
        self.parse(mode, words.iter().map(String::as_str));
        for _ in 0..4 {
            let [a, b] = [(); 2].map(|()| {
                let spelling = &self.spellings[*self.random.pick(&few)];
                self.random.pick(&spelling.keys).clone()
            });
            let query = *self.random.pick(&QUERIES);
            self.step(query, &[&a, &b], "");
        }
        let tag = self.random.pick(&self.tags).clone();
        self.step("tagged", &[&tag, &tag], "");
        self.step("unclaimed", &[&tag, &tag], "");
    }

    fn word(&mut self, few: &[usize]) -> String {
        let name = &self.spellings[*self.random.pick(few)].text;
        match self.random.below(16) {
            0 => (*self.random.pick(&STRAYS)).into(),
            1 | 2 => (*self.random.pick(&VALUES)).into(),
            3 => name.to_ascii_uppercase(),
            4 => name[..name.len() - 1].into(),
            5 => format!("-{}{}", self.random.pick(&["v", "q", "qv", "vQ"]), &name[1..]),
            6..10 => format!("{name}{}", self.random.pick(&VALUES)),
            _ => name.clone(),
        }
    }

    fn parse<'w>(&mut self, mode: &Key, words: impl IntoIterator<Item = &'w str>) {
        let words: String = words.into_iter().flat_map(|word| ["\t", word]).collect();
        self.step("parse", &[mode], &words);
    }

    fn step(&mut self, step: &str, keys: &[&Key], rest: &str) {
        let line = |name: fn(&Key) -> &str| {
            let keys: String = keys.iter().flat_map(|key| ["\t", name(key)]).collect();
            format!("{step}{keys}{rest}\n")
        };
        self.scripts.llvm += &line(|key| &key.llvm);
        self.scripts.optdef += &line(|key| &key.optdef);
    }
}

fn keys(kind: char, names: impl Iterator<Item = &'static str>) -> Vec<Key> {
    let key = |(at, name): (usize, &str)| Key { llvm: name.into(), optdef: format!("{kind}{at}") };
    names.enumerate().map(key).collect()
}

/// The record that the help of an imported mode, tag or family names.
fn origin(help: &'static str) -> &'static str {
    help.trim_end_matches('.').rsplit(' ').next().unwrap()
}

pub fn texts(list: &Json) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap())
}

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % end
    }

    fn pick<'i, T>(&mut self, items: &'i [T]) -> &'i T {
        &items[self.below(items.len())]
    }
}
