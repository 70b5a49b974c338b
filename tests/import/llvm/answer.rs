//! Answers a script with optdef; `script.rs` describes both. The crate that is made for a generated
//! table has a copy of this file.

use std::ffi::OsStr;

use optdef::diagnostic::Code;
use optdef::table::{Key, Schema, Select, Variables};
use optdef::{Argument, Options, Parser};

/// What a script can name, each in the order of the table.
pub struct Keys<S: Schema, F, T> {
    pub modes: Vec<S::Mode>,
    pub options: Vec<S::Id>,
    pub families: Vec<F>,
    pub tags: Vec<T>,
}

impl<S: Schema<Id: Select<S>>, F: Select<S>, T: Select<S>> Keys<S, F, T> {
    pub fn answer(&self, parser: &Parser<S>, script: &str) -> String {
        let (mut parsed, mut answers) = (None, String::new());
        for line in script.lines() {
            let fields: Vec<_> = line.split('\t').collect();
            if let ["parse", mode, words @ ..] = &fields[..] {
                let mode = self.modes[mode[1..].parse::<usize>().unwrap()];
                parsed = Some(parser.clone().mode(mode).parse_args(words));
            }
            answers += &match parsed.as_ref().unwrap() {
                Ok(options) => self.step(options, &fields),
                Err(it) if it.errors().map(|it| it.code()).eq([Code::MissingValue]) => {
                    "missing".into()
                }
                Err(refusal) => format!("{:?}", refusal.to_string()),
            };
            answers.push('\n');
        }
        answers
    }

    fn step<'a, V: Variables<'a, Schema = S>>(
        &self,
        options: &Options<'a, V>,
        fields: &[&str],
    ) -> String {
        let (a, b) = (|| self.select(fields[1]), || self.select(fields[fields.len() - 1]));
        match fields[0] {
            "parse" => self.show(options, options.arguments()),
            "all" | "tagged" => self.show(options, options.all((a(), b()))),
            "last" => self.show(options, options.claiming().last((a(), b()))),
            "unclaimed" => self.show(options, options.claiming().unclaimed()),
            "value" => options.claiming().last_value(a()).unwrap_or_default().display().to_string(),
            "values" => words(options.claiming().values(a())),
            "flag" => options
                .claiming()
                .flag(a(), b())
                .map_or("", |on| if on { "on" } else { "off" })
                .into(),
            other => panic!("no step is called {other}"),
        }
    }

    /// Two of the three slices are empty.
    fn select(&self, key: &str) -> (&[S::Id], &[F], &[T]) {
        let (kind, at) = (&key[..1], key[1..].parse::<usize>().unwrap());
        let range = |wanted| if kind == wanted { at..at + 1 } else { 0..0 };
        (&self.options[range("o")], &self.families[range("f")], &self.tags[range("t")])
    }

    fn show<'a, 'o, V: Variables<'a, Schema = S>>(
        &self,
        options: &Options<'a, V>,
        arguments: impl IntoIterator<Item = Argument<'o, S::Id>>,
    ) -> String {
        let name = |id: S::Id| options.table().options().nth(id.index()).unwrap().c_name();
        let show = |it: Argument<'o, S::Id>| {
            let (id, alias) = (name(it.id()), it.alias().map_or("", name));
            format!("{id}:{alias}:{}:{} ", words(it.values()), words(it.rendered()))
        };
        arguments.into_iter().map(show).collect()
    }
}

fn words(words: impl Iterator<Item: AsRef<OsStr>>) -> String {
    words.map(|word| format!("<{}>", word.as_ref().display())).collect()
}
