//! The way in: a parser, set up once and used for any number of inputs.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use super::result::Options;
use crate::common::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::common::limits;
use crate::common::text::quoted;
use crate::common::value::Value;
use crate::parse::Trust;
use crate::parse::request::{Extra, Request};
use crate::parse::settings::{Entry, Settings};
use crate::table::data::{BuildKind, ExtraOptions, Place, Set};
use crate::table::{Key, Quoting, Schema, Select, Variables};

const PROFILE: &str = "profile";

/// Parses command strings and argument arrays with one table.
///
/// A new parser is in the table's first mode, refuses internal options, and reads neither the
/// environment nor response files. It costs nothing to make.
///
/// ```
/// # #[cfg(feature = "opencl")] {
/// use optdef::opencl::{self, Mode};
///
/// let linker = opencl::parser().mode(Mode::Link);
/// assert!(linker.parse("-create-library")?.variables().create_library);
///
/// let refusal = linker.parse_args(["-g"]).unwrap_err();
/// assert_eq!(refusal.errors().next().unwrap().message(), "'-g' is not allowed in link mode");
/// # }
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Parser<S> {
    pub(super) schema: S,
    pub(crate) request: Request,
}

impl<S: Schema> Parser<S> {
    /// A parser for a generated `Schema`, or for a [`Table`](crate::Table) loaded at run time.
    #[inline]
    pub fn new(schema: S) -> Self {
        Self { schema, request: Request::new(schema.table().0) }
    }

    /// Takes only the options of this mode. With a mode of another table, every parse is refused.
    pub fn mode(mut self, mode: S::Mode) -> Self {
        let Some(index) = mode.index_in(self.schema.table()) else {
            let message = format!("the mode {} is of another table", quoted(mode.name()));
            self.request.context().refusal = Some(Diagnostic::new(Code::UnknownName, message));
            return self;
        };
        self.request.mode = index;
        if !self.request.keeps_quoting {
            self.request.quoting = self.request.table.quoting(index);
        }
        self
    }

    /// Parses for an internal build, which takes internal options and skips the product rules.
    pub fn internal(mut self) -> Self {
        self.request.build = BuildKind::Internal;
        self
    }

    /// Splits command strings in this way, whatever the table or the mode says.
    pub fn quoting(mut self, quoting: Quoting) -> Self {
        (self.request.quoting, self.request.keeps_quoting) = (quoting, true);
        self
    }

    /// Replaces each word `@file` by the words in that file.
    ///
    /// Leave this off where the string comes from someone who must not choose which files you read.
    /// Files are split as Windows does if that is the parser's quoting, and otherwise as GCC does.
    pub fn response_files(mut self) -> Self {
        self.request.context().response_files.get_or_insert_default();
        self
    }

    /// Turns on [response files](Self::response_files), with relative paths starting at `directory`
    /// and not at the working directory.
    pub fn response_files_in(mut self, directory: impl Into<PathBuf>) -> Self {
        self.request.context().response_files.get_or_insert_default().directory = directory.into();
        self
    }

    /// Turns on [response files](Self::response_files), and has `read` supply their bytes in place
    /// of the file system. An error of the kind `NotFound` says that there is no such file.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let parser = optdef::opencl::parser().response_files_from(|path| match path.to_str() {
    ///     Some("debug.rsp") => Ok(b"-g -O0".to_vec()),
    ///     _ => Err(std::io::ErrorKind::NotFound.into()),
    /// });
    /// let options = parser.parse("@debug.rsp")?;
    /// assert!(options.variables().debug);
    /// assert_eq!(options.response_files(), [std::path::Path::new("debug.rsp")]);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn response_files_from(
        mut self,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        self.request.context().response_files.get_or_insert_default().set_reader(Box::new(read));
        self
    }

    /// Takes the input as a stranger's. It may use only the options that the table says are not
    /// `privileged`, so a table that says nothing refuses them all. No value may start with `@`, and
    /// no response file is read, even after [`Self::response_files`].
    ///
    /// The result stays untrusted through [edits](Options::edit), [merges](Options::merge) and
    /// [second parses](Self::parse_values).
    ///
    /// Options from the environment and from a profile are the operator's, and stay trusted.
    pub fn untrusted(mut self) -> Self {
        self.request.trust = Trust::None;
        self
    }

    /// Has this parser and its clones look up each unknown word only once. Use it for the many
    /// commands of a build, since finding a suggestion reads every name of the table.
    ///
    /// After [`REMEMBERED_WORDS`](crate::common::limits::REMEMBERED_WORDS) distinct words, new ones are not
    /// looked up at all.
    pub fn remember_suggestions(mut self) -> Self {
        self.request.context().memory.get_or_insert_default();
        self
    }

    /// Names the input in diagnostics, in place of `options` or `arguments`.
    pub fn source_name(mut self, name: impl Into<String>) -> Self {
        self.request.context().source_name = Some(name.into());
        self
    }

    /// Adds the options that the table's environment variables hold, as `settings` has them now.
    /// The settings that the table gives to stages are taken from there too.
    pub fn environment(self, settings: &Settings<S>) -> Self {
        self.with_settings(&Vec::from_iter(settings.entries()))
    }

    /// Like [`Self::environment`], from an entry for every setting of this table.
    pub(crate) fn with_settings(mut self, settings: &[Entry]) -> Self {
        take_settings(&mut self.request, settings);
        self
    }

    /// Adds the options of an application profile, which apply in the table's first mode only.
    ///
    /// They count as part of the environment, and come after the variables whose place is `after`
    /// and before those whose place is `last`.
    pub fn profile(mut self, options: impl Into<OsString>) -> Self {
        let (text, modes) = (options.into(), Set::of(0));
        add(
            &mut self.request,
            Extra { name: PROFILE, text, place: Place::After, modes, quoting: None },
        );
        self
    }

    /// Parses a command string. The result borrows from it.
    ///
    /// # Errors
    ///
    /// Every error in the input, and the warnings too.
    #[inline]
    pub fn parse<'a>(
        &self,
        text: &'a (impl AsRef<OsStr> + ?Sized),
    ) -> Result<Options<'a, S::Variables<'a>>, Diagnostics> {
        self.parse_string(Cow::Borrowed(text.as_ref()))
    }

    /// Like [`Self::parse`], but the result keeps the string.
    #[inline]
    pub fn parse_owned(
        &self,
        text: impl Into<OsString>,
    ) -> Result<Options<'static, S::Variables<'static>>, Diagnostics> {
        self.parse_string(Cow::Owned(text.into()))
    }

    /// Parses an argument array, such as `std::env::args_os().skip(1)`. No element is split or
    /// unquoted. The result keeps one copy of the elements, as its raw text.
    pub fn parse_args(
        &self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Options<'static, S::Variables<'static>>, Diagnostics> {
        Options::parsed_array(&self.request, arguments)
    }

    /// Parses the values of some arguments of an earlier parse, as if they were an array. Use it for
    /// what `-Xclang` or `-Wl,` collected. Diagnostics and spans point at the user's own words.
    ///
    /// This claims the `wanted` arguments. If those came from untrusted input, so do the values.
    /// The result has the raw text of `outer`, and its response files start with those of `outer`.
    ///
    /// ```
    /// # #[cfg(feature = "hip")] {
    /// use optdef::{hip, opencl};
    ///
    /// let outer = opencl::parse("-g -Wf,-O1,-mcode-object-version=9")?;
    /// let refusal = hip::parser().parse_values(&outer, opencl::Id::FrontendArgs).unwrap_err();
    /// let span = refusal.errors().next().unwrap().location().unwrap().span();
    /// assert_eq!(&outer.raw().to_str().unwrap()[span], "-mcode-object-version=9");
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn parse_values<'a, V: Variables<'a>>(
        &self,
        outer: &Options<'a, V>,
        wanted: impl Select<V::Schema>,
    ) -> Result<Options<'a, S::Variables<'a>>, Diagnostics> {
        let arguments = outer.claiming().all(wanted);
        let words = arguments.flat_map(|argument| argument.used.value_words());
        // One word past the limit is enough for the scan to refuse them.
        let words = Vec::from_iter(words.take(limits::INPUT_WORDS + 1));
        let mut request = self.request.clone();
        if outer.record.trust == Trust::None {
            request.trust = Trust::None;
        }
        Options::parsed(&request, outer.record.texts.clone(), Some(&words))
    }

    #[inline]
    fn parse_string<'a>(
        &self,
        text: Cow<'a, OsStr>,
    ) -> Result<Options<'a, S::Variables<'a>>, Diagnostics> {
        Options::parsed(&self.request, self.request.texts(text, false), None)
    }
}

/// Replaces what `request` has from the environment: the values of the settings that stages read,
/// and the options that variables hold. Profiles stay.
fn take_settings(request: &mut Request, settings: &[Entry]) {
    let is_staged = |entry: &Entry| entry.descriptor().0.read_by != Set::NONE;
    let staged = settings.iter().map(|entry| match is_staged(entry) {
        true => entry.value().cloned().map_err(Clone::clone),
        false => Ok(Value::Absent),
    });
    if settings.iter().any(is_staged) {
        request.context().settings = Some(staged.collect());
    }

    if request.context.is_some() {
        request.context().extras.retain(|extra| extra.name == PROFILE);
    }
    for entry in settings {
        let row = entry.descriptor().0;
        if let (Some(ExtraOptions { place, modes, quoting }), Ok(value)) =
            (row.options, entry.value())
            && !value.to_text().is_empty()
        {
            let text = value.to_text().into_owned();
            add(
                request,
                Extra { name: row.name, text, place, modes, quoting: Some(quoting.resolve()) },
            );
        }
    }
}

/// Adds `extra` after all that are read before it: by place, and in one place profiles come last.
fn add(request: &mut Request, extra: Extra) {
    let rank = |extra: &Extra| (extra.place as u8, extra.name == PROFILE);
    let extras = &mut request.context().extras;
    let at = extras.partition_point(|earlier| rank(earlier) <= rank(&extra));
    extras.insert(at, extra);
}
