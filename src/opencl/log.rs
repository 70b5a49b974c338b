//! The options log.

use super::{Options, ShowHelp};
use crate::doc::{Audience, Manual};
use crate::table::data::BuildKind;

impl Options<'_> {
    /// The help that `-h` asks for, if it was given.
    pub fn help(&self) -> Option<String> {
        let audience = match (self.variables().show_help?, self.record.build) {
            (ShowHelp::Public, _) => Audience::Public,
            (ShowHelp::Support, _) => Audience::Support,
            (ShowHelp::All, BuildKind::Product) => Audience::Product,
            (ShowHelp::All, BuildKind::Internal) => Audience::Internal,
        };
        Some(Manual::new(self.table()).audience(audience).help(80))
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
        let warnings = Some(self.warnings()).filter(|warnings| !warnings.is_empty());
        let parts = warnings.map(|warnings| format!("{warnings}\n")).into_iter().chain(self.help());
        parts.collect::<Vec<_>>().join("\n")
    }
}
