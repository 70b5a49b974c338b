//! Making new options from parsed ones.

use std::ffi::OsStr;
use std::marker::PhantomData;

use super::argument::Argument;
use super::render::{Wording, reparsed};
use super::result::Options;
use super::splice::Splice;
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::parse::request::Request;
use crate::parse::{Record, Use};
use crate::table::data::RowIndex;
use crate::table::{Schema, Variables};

/// Changes to the arguments of some options. [`Self::finish`] gives new options, and the original
/// never changes.
///
/// The edited arguments are parsed afresh, so the variables, seen bits, sinks, keys and rendering
/// all agree with them. Words that the edit does not touch stay as they were written, in
/// [`Options::to_args`] too. If the original was [untrusted](crate::Parser::untrusted), so are the
/// new words and the result.
///
/// ```
/// # #[cfg(feature = "opencl")] {
/// use optdef::opencl::{self, Id, OptLevel};
///
/// let options = opencl::parse("-O2 -D A -g -DB")?;
/// let edited = options
///     .edit()
///     .remove(options.all(Id::Debug))
///     .replace(options.last(Id::OptLevel).unwrap(), ["-O0"])
///     .append(["-D", "C"])
///     .finish()?;
/// assert_eq!(edited.to_args()?, ["-O0", "-D", "A", "-DB", "-D", "C"]);
/// assert_eq!(edited.variables().opt_level, OptLevel::O0);
///
/// assert!(options.edit().append(["-O9"]).finish().is_err());
/// # }
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing happens until `finish` is called"]
pub struct Edit<'o, S> {
    record: &'o Record<'o>,
    /// Whether each entry of the record is left out.
    is_removed: Vec<bool>,
    /// New arguments, each with the index of the entry that they go before.
    insertions: Vec<(usize, Record<'static>)>,
    errors: Diagnostics,
    schema: PhantomData<S>,
}

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Starts to remove, replace or add arguments.
    pub fn edit(&self) -> Edit<'_, S> {
        Edit {
            record: &self.record,
            is_removed: vec![false; self.record.entries.len()],
            insertions: Vec::new(),
            errors: Diagnostics::default(),
            schema: PhantomData,
        }
    }
}

/// New `words` are whole arguments, as in an array: an option cannot take its value from the
/// argument after them. Those for one place keep the order of the calls.
impl<'o, S: Schema> Edit<'o, S> {
    /// Leaves out these arguments, such as those of [`Options::all`].
    pub fn remove(mut self, arguments: impl IntoIterator<Item = Argument<'o, S::Id>>) -> Self {
        for argument in arguments {
            if let Some(index) = self.index_of(&argument) {
                self.is_removed[index] = true;
            }
        }
        self
    }

    /// Puts `words` in the place of `argument`.
    pub fn replace(
        mut self,
        argument: Argument<'o, S::Id>,
        words: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        let Some(index) = self.index_of(&argument) else { return self };
        self.is_removed[index] = true;
        self.insert(index, words)
    }

    /// Puts `words` right before `argument`.
    pub fn insert_before(
        mut self,
        argument: Argument<'o, S::Id>,
        words: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        match self.index_of(&argument) {
            Some(index) => self.insert(index, words),
            None => self,
        }
    }

    /// Puts `words` right after `argument`.
    pub fn insert_after(
        mut self,
        argument: Argument<'o, S::Id>,
        words: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        match self.index_of(&argument) {
            Some(index) => self.insert(index + 1, words),
            None => self,
        }
    }

    /// Puts `words` at the end, but before a last option that takes all the rest, such as `/link`.
    /// They go before `--` too, unless they have inputs or change the state of inputs.
    pub fn append(mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        if let Some(new) = self.scan(words) {
            self.insertions.push((end_for(&new, self.record), new));
        }
        self
    }

    /// The edited options, in the mode and build of the original. They are those of one array, which
    /// has the words of any response file and of the environment in their places.
    ///
    /// # Errors
    ///
    /// If new words are not whole arguments, if an argument belongs to other options, if the edited
    /// arguments are refused, or if no one array [means the same](Options::to_args) as they do.
    pub fn finish(self) -> Result<Options<'static, S::Variables<'static>>, Diagnostics> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let intended = splice(self.record, &self.is_removed, self.insertions)?.finish()?;
        let (_, mut edited) = reparsed(&intended, Wording::Written)?;
        (edited.is_edited, edited.record.trust) = (true, self.record.trust);
        for path in self.record.texts.store.files() {
            edited.record.texts.store.add_file(path.clone());
        }
        Ok(edited)
    }

    fn insert(mut self, before: usize, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        if let Some(new) = self.scan(words) {
            self.insertions.push((before, new));
        }
        self
    }

    /// The arguments that `words` make. If they are refused, the errors wait for [`Self::finish`].
    fn scan(&mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Option<Record<'static>> {
        let mut request = Request::like(self.record);
        request.trust = self.record.trust;
        let new = request.trial(words).and_then(|new| new.check_words().map(|()| new));
        new.map_err(|errors| self.errors.append(errors)).ok()
    }

    /// The entry of `argument`. One that belongs to other options has none, and is reported.
    fn index_of(&mut self, argument: &Argument<'o, S::Id>) -> Option<usize> {
        if std::ptr::eq(argument.used.record, self.record) {
            return Some(argument.used.index);
        }
        self.errors.error(|| {
            let text = quoted(argument.used.written());
            let message = format!("{text} is not an argument of the options that are edited");
            Diagnostic::new(Code::UnknownName, message).at(argument.used.location())
        });
        None
    }
}

/// The entry of `record` before which [`Edit::append`] puts the `new` arguments.
fn end_for(new: &Record<'_>, record: &Record<'_>) -> usize {
    let has_position = |row: RowIndex| record.table.row(row).position.is_some();
    let is_positional = new.uses().any(|used| {
        has_position(used.spelling.row) || used.row.effects.iter().any(|it| has_position(it.target))
    });
    let stays_last = |used: &Use<'_>| {
        (used.spelling.kind.takes_rest() || used.follows_end_of_options())
            && !(is_positional && used.row.is_input())
    };
    // The place is the start of the run of such uses that ends the record.
    let extend = |start: usize, used: Use<'_>| match stays_last(&used) {
        true => start.min(used.index),
        false => usize::MAX,
    };
    record.uses().fold(usize::MAX, extend)
}

/// The arguments of `record` that are not removed, with the `insertions` among them.
fn splice<'o>(
    record: &'o Record<'o>,
    is_removed: &[bool],
    mut insertions: Vec<(usize, Record<'static>)>,
) -> Result<Splice<'o>, Diagnostic> {
    // The sort is stable, so insertions at one place keep the order of the calls.
    insertions.sort_by_key(|&(before, _)| before);
    let mut kept = record.uses().filter(|used| !is_removed[used.index]).peekable();
    let mut splice = Splice::new(record);
    for (before, new) in &insertions {
        while let Some(used) = kept.next_if(|used| used.index < *before) {
            splice.keep(used.entries());
        }
        splice.append(new)?;
    }
    kept.for_each(|used| splice.keep(used.entries()));
    Ok(splice)
}
