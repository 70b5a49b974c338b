//! Making new options from parsed ones.

use std::ffi::OsStr;
use std::marker::PhantomData;

use super::render::{Form, Line};
use super::{Argument, Options};
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::text::quoted;
use crate::parse::Record;
use crate::parse::request::Request;
use crate::table::{Schema, Table, Variables};

/// Changes to the arguments of some options. [`Self::finish`] gives new options, and the original
/// never changes.
///
/// The edited arguments are parsed afresh, so the variables, seen bits, sinks, keys and rendering
/// all agree with them. What a [`merge`](Options::merge) brought in is not among the arguments, and
/// does not carry over.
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
/// assert_eq!(edited.raw(), "-O0 -D A -DB -D C");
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
    /// For each entry of the record.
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
        self,
        argument: Argument<'o, S::Id>,
        words: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        match self.owns(&argument) {
            true => self.insert_before(argument, words).remove([argument]),
            false => self.remove([argument]),
        }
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

    /// Puts `words` at the end, but before an option that takes all the rest.
    pub fn append(self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.insert(usize::MAX, words)
    }

    /// The edited options, in the mode and build of the original. They are those of one array, which
    /// has the words of any response file and of the environment in their places.
    ///
    /// # Errors
    ///
    /// If new words are not whole arguments, if an argument belongs to other options, or if the
    /// edited array is refused.
    pub fn finish(self) -> Result<Options<'static, S::Variables<'static>>, Diagnostics> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let kept = self.record.uses().filter(|used| !self.is_removed[used.index]);
        let mut placed: Vec<_> =
            self.insertions.iter().flat_map(|(at, new)| new.uses().map(|it| (*at, it))).collect();
        // The sort is stable, so new arguments stay before the old one at their place.
        placed.extend(kept.map(|used| (used.index, used)));
        placed.sort_by_key(|&(at, _)| at);
        let line = Line::new(placed.iter().map(|&(_, used)| used));
        line.check()?;

        let words = line.words(Form::Written).map(|(piece, _)| piece.into_word());
        let schema = S::of(Table(self.record.table));
        let mut edited = Options::parsed_array(schema, &Request::like(self.record), words)?;
        for path in self.record.texts.store.files() {
            edited.record.texts.store.add_file(path.clone());
        }
        Ok(edited)
    }

    fn insert(mut self, before: usize, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let new = Request::like(self.record).trial(words);
        match new.and_then(|new| new.check_complete().map(|()| new)) {
            Ok(new) => self.insertions.push((before, new)),
            Err(errors) => self.errors.append(errors),
        }
        self
    }

    fn owns(&self, argument: &Argument<'o, S::Id>) -> bool {
        std::ptr::eq(argument.used.record, self.record)
    }

    /// Reports an argument that belongs to other options.
    fn index_of(&mut self, argument: &Argument<'o, S::Id>) -> Option<usize> {
        if self.owns(argument) {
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
