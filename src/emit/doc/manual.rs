//! The documents of one table, for one audience and perhaps one mode.

use std::ffi::OsStr;
use std::time::{SystemTime, UNIX_EPOCH};

use super::coverage::{Audience, Coverage};
use super::describe::{self, Depth};
use super::outline::Outline;
use super::{complete, help, man, markdown};
use crate::common::text::sorted_distinct;
use crate::table::{Key, Schema, Table};

/// The documents of one table.
///
/// The table's text stays text in each of them: markup is escaped, and so are control characters.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Manual {
    pub(super) scope: Coverage,
    usage: &'static str,
}

impl Manual {
    /// The manual of the public options. It lists `@<file>` if the table keeps missing response
    /// files, since such a table is meant for a parser that reads them.
    pub fn new(table: Table) -> Self {
        let (audience, has_response_files) = (Audience::Public, table.0.syntax.keep_missing_files);
        let scope = Coverage { table, audience, mode: None, builtins: None, has_response_files };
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
        Self { scope: Coverage { mode: mode.index_in(schema.table()), ..all.scope }, ..all }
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
        markdown::render(self.outline(Depth::Reference))
    }

    /// The [man page](Self::man_page) for section 1, or for section 7 if the table has no options.
    /// Its date is 1970-01-01, so that it is the same on every day.
    pub fn man(&self) -> String {
        self.man_page(if self.scope.table.options().len() == 0 { 7 } else { 1 }, UNIX_EPOCH)
    }

    /// The same reference as [`Self::markdown`], as the source of a man page for this `section` of
    /// the manual, with the day of `date` in its footer. It is plain ASCII.
    pub fn man_page(&self, section: u8, date: SystemTime) -> String {
        man::render(&self.outline(Depth::Reference), section, date)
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
        sorted_distinct(complete::separate_value(self.scope, previous_word, prefix))
    }

    /// What to print when a [completion script](super::Shell::script) asks: the candidates for the last of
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
