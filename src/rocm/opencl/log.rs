//! The options log.

use super::{Options, ShowHelp};
use crate::emit::doc::{Audience, Manual};
use crate::table::Variables;
use crate::table::data::BuildKind;

const HELP_COLUMNS: usize = 80;

impl Options<'_> {
    /// The help that `-h` asks for, if it was given.
    pub fn help(&self) -> Option<String> {
        help(self, self.help_topic()?)
    }

    /// The options log of an accepted string: its warnings, then the help that `-h` asks for. That
    /// of a refused string is the `Display` of its [`Diagnostics`](crate::Diagnostics).
    ///
    /// ```
    /// assert_eq!(optdef::opencl::parse("-g")?.log(), "");
    /// assert!(optdef::opencl::parse("-h")?.log().contains("-cl-std=<version>"));
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn log(&self) -> String {
        log(self, self.help_topic())
    }

    fn help_topic(&self) -> Option<&'static str> {
        self.variables().show_help.map(ShowHelp::name)
    }
}

/// The help for a value of `-h`, in the OpenCL table or in one that extends it.
pub(crate) fn help<'a, V: Variables<'a>>(
    options: &crate::Options<'a, V>,
    topic: &str,
) -> Option<String> {
    let audience = match (topic, options.record.build) {
        ("public", _) => Audience::Public,
        ("support", _) => Audience::Support,
        ("all", BuildKind::Product) => Audience::Product,
        ("all", BuildKind::Internal) => Audience::Internal,
        _ => return None,
    };
    Some(Manual::new(options.table()).audience(audience).help(HELP_COLUMNS))
}

/// Likewise the options log. `topic` is the value of `-h`, if that was given.
#[inline]
pub(crate) fn log<'a, V: Variables<'a>>(
    options: &crate::Options<'a, V>,
    topic: Option<&str>,
) -> String {
    let (warnings, help) = (options.warnings(), topic.and_then(|topic| help(options, topic)));
    match help {
        _ if warnings.is_empty() => help.unwrap_or_default(),
        Some(help) => format!("{warnings}\n\n{help}"),
        None => format!("{warnings}\n"),
    }
}
