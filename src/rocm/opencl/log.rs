//! The options log.

use crate::common::value::Value;
use crate::emit::doc::{Audience, Manual};
use crate::options::{Options, Parsed};
use crate::table::data::{BuildKind, RowIndex};
use crate::table::opencl::OpenClRows;
use crate::table::{OpenClSchema, Table, Variables};

const HELP_COLUMNS: usize = 80;

impl<'a, S: OpenClSchema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The help that OpenCL's `-h` asks for, if it was given.
    pub fn help(&self) -> Option<String> {
        help(self, S::opencl_rows(self.table()))
    }

    /// The options log of an accepted OpenCL string: its warnings, then the help that `-h` asks for.
    /// The log of a refused string is the `Display` of its [`Diagnostics`](crate::Diagnostics).
    ///
    /// ```
    /// assert_eq!(optdef::opencl::parse("-g")?.log(), "");
    /// assert!(optdef::opencl::parse("-h")?.log().contains("-cl-std=<version>"));
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    #[inline]
    pub fn log(&self) -> String {
        log(self, S::opencl_rows(self.table()))
    }
}

/// [`Options::help`], for a caller that keeps the table's `rows`.
#[inline]
pub(crate) fn help(options: &dyn Parsed, rows: OpenClRows) -> Option<String> {
    help_on(options, rows.show_help.filter(|&row| options.seen_rows().contains(row))?)
}

#[cold]
fn help_on(options: &dyn Parsed, show_help: RowIndex) -> Option<String> {
    let Value::Enum(topic) = options.value(show_help)? else { return None };
    let audience = match (topic.name(), options.record().build) {
        ("public", _) => Audience::Public,
        ("support", _) => Audience::Support,
        ("all", BuildKind::Product) => Audience::Product,
        ("all", BuildKind::Internal) => Audience::Internal,
        _ => return None,
    };
    Some(Manual::new(Table(options.record().table)).audience(audience).help(HELP_COLUMNS))
}

/// [`Options::log`], for a caller that keeps the table's `rows`.
#[inline]
pub(crate) fn log<'a, V: Variables<'a>>(options: &Options<'a, V>, rows: OpenClRows) -> String {
    let warnings = options.warnings();
    match help(options, rows) {
        help if warnings.is_empty() => help.unwrap_or_default(),
        Some(help) => format!("{warnings}\n\n{help}"),
        None => format!("{warnings}\n"),
    }
}
