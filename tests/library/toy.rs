//! The toy table, and short ways to look at results.

use std::ffi::OsStr;
use std::sync::LazyLock;

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::table::{Descriptor, Label, LoadedVariables, Schema, Variables};
use optdef::{Diagnostic, Diagnostics, Options, Parser, Quoting, Table};

pub type Loaded<'a> = Options<'a, LoadedVariables<'a>>;

pub const QUOTINGS: [Quoting; 4] =
    [Quoting::OpenCl, Quoting::Gnu, Quoting::Windows, Quoting::Blanks];

pub static TOY: LazyLock<Table> = LazyLock::new(|| load(include_str!("toy.def.toml")));

pub fn load(text: &str) -> Table {
    TableFile::parse("test.toml", text).unwrap().table()
}

/// A table of these inline `rows`, with one sink, `out`.
pub fn table_of(rows: &str) -> Table {
    load(&format!(
        "format = 1\ntable.quoting = 'gnu'\n[sink.out]\n\
         [[heading]]\ntitle = 'All'\nvisibility = 'support'\n[option]\n{rows}"
    ))
}

pub fn parser() -> Parser<Table> {
    Parser::new(*TOY)
}

#[track_caller]
pub fn parse(text: &str) -> Loaded<'_> {
    parser().parse(text).unwrap()
}

pub fn id(name: &str) -> Descriptor {
    TOY.option(name).unwrap()
}

pub fn label<Kind>(mut labels: impl Iterator<Item = Label<Kind>>, name: &str) -> Label<Kind> {
    labels.find(|label| label.name() == name).unwrap()
}

pub fn stage(name: &str) -> optdef::table::Stage {
    label(TOY.stages(), name)
}

pub fn linker() -> Parser<Table> {
    parser().mode(label(TOY.modes(), "link"))
}

pub fn texts(words: impl IntoIterator<Item: AsRef<OsStr>>) -> Vec<String> {
    words.into_iter().map(|word| word.as_ref().to_str().unwrap().to_owned()).collect()
}

pub fn sink(options: &Loaded<'_>, name: &str) -> Vec<String> {
    texts(options.sink(label(options.table().sinks(), name)))
}

/// The variables that differ from their defaults, as `id=value id=value`.
pub fn changes(options: &Loaded<'_>) -> String {
    let change = |option: Descriptor| {
        let value =
            options.get(option).filter(|value| option.default_value().unwrap() != *value)?;
        Some(format!("{}={value}", option.id()))
    };
    options.table().options().filter_map(change).collect::<Vec<_>>().join(" ")
}

/// Each pair is an input for the toy table, and its [`changes`].
#[track_caller]
pub fn assert_changes(cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        assert_eq!(changes(&parse(text)), *wanted, "{text}");
    }
}

/// The values of all the arguments, in order.
pub fn values<'a, V: Variables<'a>>(options: &Options<'a, V>) -> Vec<String> {
    texts(options.arguments().flat_map(|argument| argument.values()))
}

#[track_caller]
pub fn only_error<T>(result: Result<T, Diagnostics>) -> Diagnostic {
    let Err(report) = result else { panic!("accepted") };
    assert_eq!(report.errors().count(), 1, "{report}");
    report.errors().next().unwrap().clone()
}

/// Each triple is an input, and the code and message of its one error.
#[track_caller]
pub fn assert_errors<S: Schema>(parser: &Parser<S>, cases: &[(&str, Code, &str)]) {
    for &(text, code, message) in cases {
        let error = only_error(parser.parse(text));
        assert_eq!((error.code(), error.message()), (code, message), "{text}");
    }
}

/// The source and the span of a diagnostic, as `options 3..5`.
pub fn place(diagnostic: &Diagnostic) -> String {
    let location = diagnostic.location().unwrap();
    format!("{} {:?}", location.source(), location.span())
}
