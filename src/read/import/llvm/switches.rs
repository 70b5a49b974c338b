//! What an import has to be told.

bitflags::bitflags! {
    /// How a tool sets up its `OptTable`. That is in its C++ code, so the dump cannot tell.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Switches: u8 {
        /// It passes `IgnoreCase` to the constructor.
        const IGNORE_CASE = 1;
        /// It calls `setGroupedShortOptions(true)`.
        const GROUPED = 2;
        /// It calls `setDashDashParsing(true)`.
        const DASH_DASH = 4;
    }
}
