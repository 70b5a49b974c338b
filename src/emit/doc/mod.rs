//! Documents made from a table: help, Markdown, a man page and shell completions. A [`Program`]
//! prints them when its command line asks.
//!
//! ```
//! # #[cfg(feature = "opencl")] {
//! use optdef::doc::{Audience, Manual};
//!
//! let manual = Manual::new(optdef::opencl::TABLE);
//! assert!(manual.help(80).contains("Default: CL1.2."));
//! assert_eq!(manual.completions("-cl-std=CL3"), ["-cl-std=CL3.0", "-cl-std=CL3.1"]);
//!
//! assert!(!manual.markdown().contains("-buildlog="));
//! assert!(manual.audience(Audience::Support).markdown().contains("-buildlog="));
//! # }
//! ```

// `describe` turns a table into an `outline`, which `help`, `markdown` and `man` only lay out.
mod builtin;
mod complete;
mod coverage;
mod describe;
mod help;
mod man;
mod markdown;
mod outline;
pub(crate) mod program;
mod reply;
mod shell;
mod terminal;
mod wrap;

use std::collections::BTreeSet;
use std::ffi::OsStr;

pub use program::Program;
pub use reply::Reply;
pub use shell::{Shell, UnknownShell};
pub use terminal::terminal_width;

use crate::table::{Key, Schema, Table};
use coverage::Coverage;
use describe::Depth;
use outline::Outline;

/// Which options a document lists. Each audience has those of the one before, too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// The public options that are in use.
    #[default]
    Public,
    /// The support options.
    Support,
    /// All that a product build takes, deprecated and ignored options too.
    Product,
    /// The internal options.
    Internal,
}

/// The documents of one table.
///
/// The table's text stays text in each of them: markup is escaped, and so are control characters.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Manual {
    scope: Coverage,
    usage: &'static str,
}

impl Manual {
    /// The manual of the public options.
    pub fn new(table: Table) -> Self {
        let audience = Audience::Public;
        let scope =
            Coverage { table, audience, mode: None, builtins: None, has_response_files: false };
        Self { scope, usage: "" }
    }

    /// The manual of the public options that one mode takes, as for a subcommand. It starts with
    /// the mode's help, if there is any, in place of the table's `about`.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// use optdef::{doc::Manual, opencl};
    ///
    /// let linker = Manual::for_mode(opencl::Schema, opencl::Mode::Link).help(80);
    /// assert!(linker.contains("-create-library") && !linker.contains("-cl-std"));
    /// # }
    /// ```
    pub fn for_mode<S: Schema>(schema: S, mode: S::Mode) -> Self {
        let all = Self::new(schema.table());
        Self { scope: Coverage { mode: Some(mode.index()), ..all.scope }, ..all }
    }

    /// Says how the program is called, as in `cc [options] <file>...`. Each line is one way.
    pub fn usage(self, usage: &'static str) -> Self {
        Self { usage, ..self }
    }

    /// Lists `@<file>` too, for a parser that reads [response files](crate::Parser::response_files).
    pub fn response_files(self) -> Self {
        Self { scope: Coverage { has_response_files: true, ..self.scope }, ..self }
    }

    /// Lists the options for this audience.
    pub fn audience(self, audience: Audience) -> Self {
        Self { scope: Coverage { audience, ..self.scope }, ..self }
    }

    /// Help for a terminal of `width` columns: each option and environment variable, with its
    /// values and default. A width below 20 counts as 20.
    pub fn help(&self, width: usize) -> String {
        help::render(&self.outline(Depth::Help), width, false)
    }

    /// The full reference, in GitHub's Markdown.
    ///
    /// Beyond the help, it has what each option sets, implies, forwards, needs and conflicts with,
    /// and the table's modes, sinks, stages and rules.
    pub fn markdown(&self) -> String {
        markdown::render(&self.outline(Depth::Reference))
    }

    /// The same reference as [`Self::markdown`], as the source of a man page. It is plain ASCII.
    ///
    /// The page is in section 1, or in section 7 if the table has no options.
    pub fn man(&self) -> String {
        let section = if self.scope.table.options().len() == 0 { 7 } else { 1 };
        man::render(&self.outline(Depth::Reference), section)
    }

    /// The words that `prefix` could become, sorted: option names, and once a name is complete,
    /// that name with each value that can be joined to it.
    ///
    /// A name that awaits a value keeps its `=` or `,`. The candidates are not quoted for a shell.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// # use optdef::doc::{Audience, Manual};
    /// let manual = Manual::new(optdef::opencl::TABLE).audience(Audience::Support);
    /// assert_eq!(manual.completions("-cl-st"), ["-cl-std=", "-cl-strict-aliasing"]);
    /// assert_eq!(manual.completions("-dump-flags=cl,is"), ["-dump-flags=cl,isa"]);
    /// # }
    /// ```
    pub fn completions(&self, prefix: &str) -> Vec<String> {
        complete::word(self.scope, prefix)
    }

    /// The values that `prefix` could become, sorted, if `previous_word` is an option that takes
    /// the next word. It is empty for any other word, and for free text such as a path.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let manual = optdef::doc::Manual::new(optdef::opencl::TABLE);
    /// assert_eq!(manual.value_completions("-x", "cl"), ["clc", "clc++"]);
    /// # }
    /// ```
    pub fn value_completions(&self, previous_word: &str, prefix: &str) -> Vec<String> {
        let values = complete::separate_value(self.scope, previous_word, prefix);
        BTreeSet::from_iter(values).into_iter().collect()
    }

    /// What to print when a [completion script](Shell::script) asks: the candidates for the last of
    /// the `words`, one on each line. The words are those after the program's name.
    ///
    /// With no candidate, the script completes the name of a file.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let manual = optdef::doc::Manual::new(optdef::opencl::TABLE);
    /// assert_eq!(manual.complete(["-g", "-cl-mad"]), "-cl-mad-enable\n");
    /// assert_eq!(manual.complete(["-x", "cl"]), "clc\nclc++\n");
    /// assert_eq!(manual.complete(["-I", ""]), "");
    /// # }
    /// ```
    pub fn complete(&self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
        let words = words.into_iter().map(|word| word.as_ref().to_string_lossy().into_owned());
        let candidates = complete::last_word(self.scope, &words.collect::<Vec<_>>());
        candidates.into_iter().map(|candidate| candidate + "\n").collect()
    }

    fn outline(&self, depth: Depth) -> Outline {
        describe::table(self.scope, self.usage, depth)
    }
}
