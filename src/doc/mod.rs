//! Documents made from a table: help, Markdown, a man page and completion candidates.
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
mod complete;
mod describe;
mod help;
mod man;
mod markdown;
mod outline;
mod wrap;

use crate::table::{Descriptor, Status, Table, Visibility};
use describe::Depth;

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

impl Audience {
    fn lists(self, option: Descriptor) -> bool {
        let first = match (option.info().visibility(), option.status()) {
            (Visibility::Internal, _) => Self::Internal,
            (_, Status::Deprecated(_) | Status::Ignored(_)) => Self::Product,
            (Visibility::Support, _) => Self::Support,
            (Visibility::Public, _) => Self::Public,
        };
        first <= self && !option.patterns().is_empty()
    }
}

/// The documents of one table.
///
/// The table's text stays text in each of them: markup is escaped, and so are control characters.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Manual {
    table: Table,
    audience: Audience,
}

impl Manual {
    /// The manual of the public options.
    pub fn new(table: Table) -> Self {
        Self { table, audience: Audience::Public }
    }

    /// Lists the options for this audience.
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// Help for a terminal of `width` columns: each option and environment variable, with its
    /// values and default. A width below 20 counts as 20.
    pub fn help(&self, width: usize) -> String {
        help::render(&describe::table(self.table, self.audience, Depth::Help), width)
    }

    /// The full reference, in GitHub's Markdown.
    ///
    /// Beyond the help, it has what each option sets, implies, forwards, needs and conflicts with,
    /// and the table's modes, sinks, stages and rules.
    pub fn markdown(&self) -> String {
        markdown::render(&describe::table(self.table, self.audience, Depth::Reference))
    }

    /// The same reference as [`Self::markdown`], as the source of a man page. It is plain ASCII.
    ///
    /// The page is in section 1, or in section 7 if the table has no options.
    pub fn man(&self) -> String {
        let section = if self.table.options().len() == 0 { 7 } else { 1 };
        man::render(&describe::table(self.table, self.audience, Depth::Reference), section)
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
        complete::word(self.table, self.audience, prefix)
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
        complete::separate_value(self.table, self.audience, previous_word, prefix)
    }
}
