//! The options log.

use crate::common::value::Value;
use crate::emit::doc::{Audience, Manual};
use crate::options::{Options, Parsed};
use crate::table::data::{BuildKind, RowIndex};
use crate::table::{OpenClSchema, Table, Variables};

const HELP_COLUMNS: usize = 80;

impl<'a, S: OpenClSchema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The help that OpenCL's `-h` asks for, if it was given.
    pub fn help(&self) -> Option<String> {
        help(self, S::opencl_rows(self.table()).show_help)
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
        log(self, S::opencl_rows(self.table()).show_help)
    }
}

/// Whether [`log`] can be other than empty, as few logs are. It reads no argument.
#[cfg(feature = "capi")]
#[inline]
pub(crate) fn may_have_text(options: &dyn Parsed, show_help: Option<RowIndex>) -> bool {
    let seen = options.seen_rows();
    seen.may_warn || show_help.is_some_and(|row| seen.contains(row))
}

fn help(options: &dyn Parsed, show_help: Option<RowIndex>) -> Option<String> {
    let show_help = show_help.filter(|&row| options.seen_rows().contains(row))?;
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

/// [`Options::log`] for any table. `show_help` is its row for OpenCL's `-h`, if it has one.
pub(crate) fn log<'a, V: Variables<'a>>(
    options: &Options<'a, V>,
    show_help: Option<RowIndex>,
) -> String {
    let warnings = options.warnings();
    match help(options, show_help) {
        help if warnings.is_empty() => help.unwrap_or_default(),
        Some(help) => format!("{warnings}\n\n{help}"),
        None => format!("{warnings}\n"),
    }
}
