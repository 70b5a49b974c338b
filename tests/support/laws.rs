//! What must hold for any input. The property tests and the fuzz targets share these checks.

use std::ffi::OsStr;

use optdef::diagnostic::Code;
use optdef::table::{Key, Schema};
use optdef::{Diagnostics, Options, Parser, Quoting};

pub type Parsed<'a, S> = Options<'a, <S as Schema>::Variables<'a>>;

/// `options` parse again from their arguments, and from their command string in each quoting, to
/// an equal result that renders the same.
pub fn round_trip<S: Schema>(parser: &Parser<S>, options: &Parsed<'_, S>) {
    let arguments = options.to_args().unwrap();
    let assert_same = |written: &dyn std::fmt::Debug, again: Result<Parsed<'static, S>, _>| {
        let again = again.unwrap_or_else(|report| panic!("{options:?} as {written:?}\n{report}"));
        assert!(again == *options, "{options:?} as {written:?}");
        assert_eq!(seen::<S>(&again), seen::<S>(options), "{options:?} as {written:?}");
        assert_eq!(again.to_args().unwrap(), arguments, "{options:?} as {written:?}");
    };
    assert_same(&arguments, parser.parse_args(&arguments));

    for quoting in [Quoting::OpenCl, Quoting::Gnu, Quoting::Windows, Quoting::Blanks] {
        let is_beyond = |argument: &OsStr| match (quoting, argument.as_encoded_bytes()) {
            (Quoting::Blanks, bytes) => {
                bytes.is_empty() || bytes.iter().any(|byte| b" \t\n\x0b\x0c\r".contains(byte))
            }
            (Quoting::OpenCl, bytes) => bytes.contains(&b'"'),
            _ => false,
        };
        match options.to_command_string(quoting) {
            Ok(text) => {
                assert_same(&(quoting, &text), parser.clone().quoting(quoting).parse_owned(&text))
            }
            Err(error) => assert!(arguments.iter().any(|argument| is_beyond(argument)), "{error}"),
        }
    }
}

/// An alias is rendered as its target, so it does not count.
fn seen<S: Schema>(options: &Parsed<'_, S>) -> Vec<&'static str> {
    let descriptors = options.table().options().filter(|option| option.alias_of().is_none());
    let seen = descriptors.filter(|&it| options.is_seen(S::Id::from_descriptor(it).unwrap()));
    seen.map(|option| option.id()).collect()
}

/// An edit that changes nothing gives equal options. One that puts `words` in place of the argument
/// at `place` gives a harmless report, or options that obey every other law.
pub fn edits_agree<S: Schema>(
    parser: &Parser<S>,
    options: &Parsed<'_, S>,
    place: usize,
    words: &[&OsStr],
) {
    assert!(options.edit().finish().is_ok_and(|same| same == *options), "{options:?}");
    let edited = match options.arguments().nth(place) {
        Some(argument) => options.edit().replace(argument, words).finish(),
        None => options.edit().append(words).finish(),
    };
    consistent(parser, &edited);
    if let Ok(edited) = &edited {
        // Edited options render as written, and only a fresh parse of their words is canonical.
        let again = parser.parse_args(edited.to_args().unwrap()).unwrap();
        assert!(again == *edited, "{edited:?}");
        round_trip(parser, &again);
    }
}

/// Asks everything of a result, and checks what does not depend on the table.
pub fn consistent<S: Schema>(parser: &Parser<S>, result: &Result<Parsed<'_, S>, Diagnostics>) {
    let options = match result {
        Ok(options) => options,
        Err(report) => {
            assert!(report.errors().next().is_some());
            return harmless(report);
        }
    };
    let table = options.table();
    harmless(&options.warnings());
    assert!(options.clone().into_owned() == *options);
    for argument in options.arguments() {
        assert!(options.is_written(argument.id()));
        assert_eq!(
            options.raw().as_encoded_bytes()[argument.span()],
            *argument.text().as_encoded_bytes()
        );
        assert!(!argument.to_string().contains(char::is_control));
    }

    let assigned: Vec<_> = options.assignments().map(|write| write.variable()).collect();
    for option in table.options() {
        let id = S::Id::from_descriptor(option).unwrap();
        assert!(options.get(id) == option.default_value() || assigned.contains(&id), "{id:?}");
    }

    let stages: Vec<_> = table.stages().filter_map(S::Stage::from_label).collect();
    for (place, &stage) in stages.iter().enumerate() {
        harmless(&options.unused(&stages[..place]).collect());

        // What is dropped for a stage makes no difference to it.
        let trimmed = parser.parse_args(options.to_args_from(stage).unwrap()).unwrap();
        let (whole, part) = (options.view_of(stage), trimmed.view_of(stage));
        for id in options.seen().chain(assigned.iter().copied()) {
            assert_eq!(whole.get(id).ok(), part.get(id).ok(), "{id:?} in {stage:?}");
        }
        for sink in table.sinks().filter_map(S::Sink::from_label) {
            assert!(whole.sink(sink).eq(part.sink(sink)), "{sink:?} in {stage:?}");
        }
    }
    if let Some(&last) = stages.last() {
        assert_eq!(
            options.cache_key(last),
            parser.parse_args(options.to_args().unwrap()).unwrap().cache_key(last)
        );
    }
}

/// A report can be printed to a terminal, and its size does not depend on the input's.
pub fn harmless(report: &Diagnostics) {
    for diagnostic in report {
        let text = diagnostic.to_string();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        assert!(text.lines().count() <= 6 && text.len() < 1 << 16, "{text}");
    }
}

/// No suggestion for `text` draws an error where it is put, except about the options around it.
/// Returns how many there were.
pub fn suggestions_hold<S: Schema>(parser: &Parser<S>, text: &str) -> usize {
    let Err(report) = parser.parse(text) else { return 0 };
    let suggested = report.errors().filter_map(|error| error.suggestion().zip(error.location()));
    let check = |(suggestion, at): &(&str, &optdef::diagnostic::Location)| {
        let mut corrected = text.to_owned();
        corrected.replace_range(at.span(), suggestion);
        let put = at.span().start..at.span().start + suggestion.len();
        let Err(again) = parser.parse(&corrected) else { return };
        for error in again.errors() {
            let span = error.location().unwrap().span();
            let is_elsewhere =
                !put.contains(&span.start) || error.code() == Code::StrayWord && span.end > put.end;
            let is_of_two = matches!(error.code(), Code::Conflict | Code::MissingRequirement);
            assert!(is_elsewhere || is_of_two, "{text:?} became {corrected:?}\n{error}");
        }
    };
    suggested.inspect(check).count()
}
