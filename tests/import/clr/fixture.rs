//! What the tests share.

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::import::{self, Import};
use optdef::{Diagnostics, Parser, Table};

pub const SAMPLE: &str = include_str!("OPTIONS.def");

pub struct Imported {
    pub import: Import,
    pub table: Table,
}

/// Checks all that holds for every import.
#[track_caller]
pub fn checked(import: Import) -> Imported {
    let (toml, notes) = (import.toml(), import.notes());
    let file = TableFile::parse("imported.toml", toml);
    let table = file.unwrap_or_else(|faults| panic!("{faults}\n\n{toml}")).table();
    assert!(!toml.contains(|c: char| c.is_control() && c != '\n'), "{toml:?}");

    assert!(notes.iter().all(|note| note.code() == Code::NeedsReview && note.location().is_some()));
    let omitted = notes.omitted(Code::NeedsReview.severity());
    let comments = toml.lines().filter(|line| line.starts_with("# REVIEW: "));
    assert_eq!(comments.count(), notes.iter().count() + omitted, "{toml}");
    Imported { import, table }
}

#[track_caller]
pub fn imported(text: impl AsRef<[u8]>) -> Imported {
    checked(import::read("OPTIONS.def", text.as_ref(), None).unwrap())
}

#[track_caller]
pub fn refused(text: impl AsRef<[u8]>) -> Diagnostics {
    import::read("OPTIONS.def", text.as_ref(), None).map(|import| import.toml().len()).unwrap_err()
}

impl Imported {
    pub fn ids(&self) -> Vec<&str> {
        self.table.options().map(|option| option.id()).collect()
    }

    /// The variable `id` after parsing `options`, or the code of the first error.
    pub fn value(&self, options: &str, id: &str) -> Result<String, Code> {
        let parsed = Parser::new(self.table).parse(options);
        let parsed = parsed.map_err(|errors| errors.errors().next().unwrap().code())?;
        Ok(match parsed.get(self.table.option(id).unwrap()).unwrap() {
            optdef::Value::Absent => "absent".to_owned(),
            value => value.to_text().to_str().unwrap().to_owned(),
        })
    }

    /// There is one note for each of the `phrases`, in order, and no other.
    #[track_caller]
    pub fn assert_notes(&self, phrases: &[&str]) {
        let notes: Vec<_> = self.import.notes().iter().map(|note| note.message()).collect();
        let agree = notes.iter().zip(phrases).all(|(note, phrase)| note.contains(phrase));
        assert!(agree && notes.len() == phrases.len(), "{notes:#?} are not {phrases:#?}");
    }
}

/// A row that needs no review, on a line of its own.
pub fn flag(name: &str) -> String {
    format!("FLAG(OT_BOOL, OVIS_SUPPORT, \"{name}\", {name}, 0, 0)\n")
}
