//! The text of one parse, in one address space.
//!
//! The caller's input comes first. After it, a store holds whatever else there is: options from the
//! environment, response files, and words with their quotes removed. So a [`Span`] names any text in
//! eight bytes, and a plain command string needs no copy.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::common::diagnostic::Location;
use crate::common::text::os_str;
use crate::table::Quoting;

/// A range of the address space. The limit on input keeps it within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline]
    pub fn skip(self, bytes: usize) -> Self {
        Self { start: self.start + bytes as u32, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    /// Where the word was written, quotes included.
    pub span: Span,
    /// What the word says, without its quotes.
    pub text: Span,
}

impl Word {
    #[inline]
    pub fn plain(span: Span) -> Self {
        Self { span, text: span }
    }
}

/// A variable, a profile, a response file, or the input of options that were merged in.
#[derive(Clone, Debug)]
struct Source {
    name: Cow<'static, str>,
    span: Span,
    /// `None` for an argument array.
    quoting: Option<Quoting>,
    /// Whether it is a variable or a profile. Those stay trusted when the input is not.
    is_operators: bool,
}

/// The text that follows the caller's input.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    input_len: usize,
    /// `None` for an argument array.
    input_quoting: Option<Quoting>,
    bytes: Vec<u8>,
    /// `None` while the input is the only source and has its usual name, as in most parses.
    origins: Option<Arc<Origins>>,
    /// The address of each stand-in. Without this list, each argument's place would take a search.
    #[cfg(all(feature = "capi", windows))]
    stand_ins: std::sync::OnceLock<Vec<usize>>,
}

#[derive(Clone, Debug, Default)]
struct Origins {
    /// The name of the input in messages, if not `options` or `arguments`.
    input_name: Option<String>,
    sources: Vec<Source>,
    files: Vec<PathBuf>,
}

impl Store {
    #[inline]
    pub fn new(input_len: usize, input_quoting: Option<Quoting>) -> Self {
        Self {
            input_len,
            input_quoting,
            bytes: Vec::new(),
            origins: None,
            #[cfg(all(feature = "capi", windows))]
            stand_ins: std::sync::OnceLock::new(),
        }
    }

    fn origins_mut(&mut self) -> &mut Origins {
        Arc::make_mut(self.origins.get_or_insert_default())
    }

    pub fn name_input(&mut self, name: &str) {
        self.origins_mut().input_name = Some(name.to_owned());
    }

    /// The response files that were read, in order.
    pub fn files(&self) -> &[PathBuf] {
        self.origins.as_ref().map_or(&[], |origins| &origins.files)
    }

    pub fn add_file(&mut self, path: PathBuf) {
        self.origins_mut().files.push(path);
    }

    /// Keeps the bytes that `write` appends, and gives their span.
    pub fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        // An empty span at the end of the input must not be taken for one at the start of the
        // store, so one address between them is left unused.
        let base = self.input_len + 1;
        let start = self.bytes.len();
        write(&mut self.bytes);
        #[cfg(all(feature = "capi", windows))]
        self.stand_ins.take();
        Span::new(base + start, base + self.bytes.len())
    }

    /// Keeps a copy of `text`, and returns its address.
    pub fn add_source(&mut self, name: Cow<'static, str>, text: &[u8], quoting: Quoting) -> usize {
        let span = self.add(|bytes| bytes.extend_from_slice(text));
        let source = Source { name, span, quoting: Some(quoting), is_operators: false };
        self.origins_mut().sources.push(source);
        span.range().start
    }

    /// Likewise for a variable or a profile.
    pub fn add_operators_source(
        &mut self,
        name: &'static str,
        text: &[u8],
        quoting: Quoting,
    ) -> usize {
        let address = self.add_source(name.into(), text, quoting);
        self.origins_mut().sources.last_mut().into_iter().for_each(|it| it.is_operators = true);
        address
    }

    /// Keeps a copy of all the texts of another parse, and returns what to add to their spans.
    pub fn append(&mut self, other: &Texts<'_>) -> u32 {
        let (input, store) = (other.input.as_encoded_bytes(), &other.store);
        let parts = [input, b" ", &store.bytes];
        let start = self.add(|bytes| parts.iter().for_each(|it| bytes.extend_from_slice(it))).start;
        let input_source = Source {
            name: store.input_name().to_owned().into(),
            span: Span::new(0, input.len()),
            quoting: store.input_quoting,
            is_operators: false,
        };
        let later = store.origins.iter().flat_map(|origins| origins.sources.iter().cloned());
        let origins = self.origins_mut();
        origins.sources.extend([input_source].into_iter().chain(later).map(|it| Source {
            span: Span { start: it.span.start + start, end: it.span.end + start },
            ..it
        }));
        origins.files.extend_from_slice(store.files());
        start
    }

    #[inline]
    pub fn get<'t>(&'t self, input: &'t [u8], span: Span) -> &'t [u8] {
        input.get(span.range()).unwrap_or_else(|| self.stored(span))
    }

    #[inline(never)]
    fn stored(&self, span: Span) -> &[u8] {
        let (range, base) = (span.range(), self.input_len + 1);
        let stored = range.start.wrapping_sub(base)..range.end.wrapping_sub(base);
        self.bytes.get(stored).unwrap_or_default()
    }

    /// The source that `written` lies in. `None` if that is the caller's input.
    #[inline(never)]
    fn source(&self, written: Span) -> Option<&Source> {
        let sources = &self.origins.as_ref()?.sources;
        let after = sources.partition_point(|source| source.span.start <= written.start);
        sources.get(after.checked_sub(1)?)
    }

    /// Whether `text` stands in some source as it is, and is not a copy without quotes.
    pub fn is_in_place(&self, text: Span) -> bool {
        text.range().end <= self.source(text).map_or(self.input_len, |it| it.span.range().end)
    }

    /// Whether `written` lies in a variable or a profile.
    pub fn is_operators(&self, written: Span) -> bool {
        self.source(written).is_some_and(|source| source.is_operators)
    }

    fn input_name(&self) -> &str {
        let given = self.origins.as_ref().and_then(|origins| origins.input_name.as_deref());
        given.unwrap_or(if self.input_quoting.is_some() { "options" } else { "arguments" })
    }

    #[inline]
    pub fn same_source(&self, a: Span, b: Span) -> bool {
        let start = |span| self.source(span).map(|source| source.span.start);
        self.origins.is_none() || start(a) == start(b)
    }

    /// The name of the source that `written` lies in, and where in it.
    pub fn place(&self, written: Span) -> (&str, Range<usize>) {
        let Some(source) = self.source(written) else {
            return (self.input_name(), written.range());
        };
        let (range, base) = (written.range(), source.span.range().start);
        (&source.name, range.start - base..range.end - base)
    }

    pub fn locate(&self, input: &[u8], written: Span) -> Location {
        let (name, range) = self.place(written);
        let text = self.source(written).map_or(input, |source| self.get(input, source.span));
        Location::new(name, text, range)
    }

    /// The quoting in force where `written` stands. `None` in an argument array.
    pub fn quoting(&self, written: Span) -> Option<Quoting> {
        self.source(written).map_or(self.input_quoting, |source| source.quoting)
    }
}

/// All the text of one parse.
#[derive(Clone, Debug)]
pub(crate) struct Texts<'a> {
    pub input: Cow<'a, OsStr>,
    pub store: Store,
}

impl<'a> Texts<'a> {
    /// The bytes of the input and of the store together.
    pub fn size(&self) -> usize {
        self.store.input_len + self.store.bytes.len()
    }

    #[inline]
    pub fn bytes(&self, span: Span) -> &[u8] {
        self.store.get(self.input.as_encoded_bytes(), span)
    }

    #[inline]
    pub fn get(&self, span: Span) -> &OsStr {
        os_str(self.bytes(span))
    }

    /// The text for a variable to keep: borrowed from the caller where that is possible.
    #[inline]
    pub fn lend(&self, span: Span) -> Cow<'a, OsStr> {
        match self.input {
            Cow::Borrowed(input) if span.range().end <= input.len() => {
                Cow::Borrowed(os_str(&input.as_encoded_bytes()[span.range()]))
            }
            _ => Cow::Owned(self.get(span).to_owned()),
        }
    }

    pub fn locate(&self, written: Span) -> Location {
        self.store.locate(self.input.as_encoded_bytes(), written)
    }

    /// Where `written` lies in its source, in the bytes that a C caller gave.
    #[cfg(all(feature = "capi", not(windows)))]
    #[inline]
    pub fn original_span(&self, written: Span) -> Range<usize> {
        self.store.place(written).1
    }

    #[cfg(all(feature = "capi", windows))]
    pub fn original_span(&self, written: Span) -> Range<usize> {
        use crate::common::text::stand_in::{original_offset, positions};

        let addresses = self.store.stand_ins.get_or_init(|| {
            let stored = positions(&self.store.bytes).map(|at| self.store.input_len + 1 + at);
            positions(self.input.as_encoded_bytes()).chain(stored).collect()
        });
        let below = |address| addresses.partition_point(|&at| at < address);
        let span = self.store.place(written).1;
        let source = written.range().start - span.start;
        let original = |at| original_offset(at, below(source + at) - below(source));
        original(span.start)..original(span.end)
    }

    pub fn into_owned(self) -> Texts<'static> {
        Texts { input: Cow::Owned(self.input.into_owned()), store: self.store }
    }
}
