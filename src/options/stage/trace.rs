//! A record of the options that stages really read.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::table::{Descriptor, Key, Schema, Table};

/// Records reads through views, so that a test can hold the table to account.
///
/// Reading a sink counts as reading each option that forwards to it.
///
/// ```
/// # #[cfg(feature = "opencl")] {
/// use optdef::opencl::{self, Id, Stage, stage};
///
/// let trace = optdef::stage::Trace::new(opencl::Schema);
/// let options = opencl::parse("")?;
/// options.traced_view::<stage::Frontend>(&trace).cl_std();
///
/// assert_eq!(trace.reads(), [(Stage::Frontend, Id::ClStd)]);
/// assert!(trace.never_read().contains(&(Stage::Frontend, Id::OptLevel)));
/// # }
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Debug)]
pub struct Trace<S> {
    schema: S,
    /// Pairs of stage and row.
    reads: Mutex<BTreeSet<(usize, usize)>>,
}

impl<S: Schema> Trace<S> {
    /// An empty trace. It may be shared by threads, and by many parses.
    pub fn new(schema: S) -> Self {
        Self { schema, reads: Mutex::default() }
    }

    /// The declared reads that have happened.
    pub fn reads(&self) -> Vec<(S::Stage, S::Id)> {
        self.declared(true)
    }

    /// The declared reads of variables and sinks that have not happened.
    pub fn never_read(&self) -> Vec<(S::Stage, S::Id)> {
        self.declared(false)
    }

    /// Notes a read in options of `table`, unless this is the trace of another.
    pub(super) fn record(&self, table: Table, stage: usize, row: usize) {
        if table == self.schema.table() {
            self.lock().insert((stage, row));
        }
    }

    fn declared(&self, was_read: bool) -> Vec<(S::Stage, S::Id)> {
        let (table, reads) = (self.schema.table(), self.lock());
        let is_readable = |option: &Descriptor| {
            let row = option.row();
            row.variable.is_some()
                || !row.forwards.is_empty()
                || (was_read && row.is_read_in_order())
        };
        let pairs = table.stages().flat_map(|stage| {
            table.options().filter(is_readable).map(move |option| (stage, option))
        });
        pairs
            .filter(|(stage, option)| option.row().read_by.contains(stage.index()))
            .filter(|(stage, option)| reads.contains(&(stage.index(), option.index())) == was_read)
            .filter_map(|(stage, option)| {
                S::Stage::from_label(stage).zip(S::Id::from_descriptor(option))
            })
            .collect()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<(usize, usize)>> {
        self.reads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
