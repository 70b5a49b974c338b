//! The shortcuts. Real input is mostly flags, and long runs of one option, such as `-DA -DB`.
//!
//! | Step | Shortcut | Saves |
//! |---|---|---|
//! | scan | [`scan_run`] | looking up the name of a run again |
//! | apply | [`apply_simple`] | the writer, for a use that at most replaces its own variable |
//! | sink | [`SinkRun`] | going through the templates, and a string for each argument |
//!
//! Each gives what the plain path would, and leaves to it whatever it is not sure of. None names an
//! option: `table/derive.rs` works out from a row which of them its spellings can take.

mod apply;
mod scan;
mod sink;

pub(super) use apply::apply_simple;
pub(super) use scan::scan_run;
pub(crate) use sink::SinkRun;
