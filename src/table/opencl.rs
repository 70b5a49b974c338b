//! Where a table has the rows that OpenCL's own rules read.
//!
//! A table that extends the OpenCL one may add, move and remove rows, so the rules cannot use the
//! bundled table's positions. This is here, and not with those rules, because the generator needs it.

#![allow(missing_docs, reason = "the record is public only for generated code")]

use super::data::{LabelRow, RowIndex, Set};
use super::{Schema, Table};

/// The sinks of the front ends, which a link ignores when it compares its inputs.
const FRONTEND_SINKS: [&str; 2] = ["clang", "clc"];

/// A row is `None` if the table has removed its option, which then counts as never written.
#[derive(Clone, Copy, Debug)]
pub struct OpenClRows {
    pub work_group_size: Option<RowIndex>,
    pub enable_link_options: Option<RowIndex>,
    pub show_help: Option<RowIndex>,
    pub frontend_sinks: Set,
}

impl OpenClRows {
    /// `None` unless `table` is the OpenCL table or one that extends it. Such a table is known by
    /// its modes and sinks, since a stored image does not name its base.
    #[cfg_attr(not(any(feature = "codegen", feature = "capi")), allow(dead_code))]
    pub(crate) fn of(table: Table) -> Option<Self> {
        let has = |labels: &[LabelRow], name| labels.iter().any(|label| label.name == name);
        let is_opencl = ["compile", "link"].into_iter().all(|mode| has(table.0.modes, mode))
            && FRONTEND_SINKS.into_iter().all(|sink| has(table.0.sinks, sink));
        is_opencl.then(|| Table::opencl_rows(table))
    }
}

/// The OpenCL table, or one that extends it. With the feature `opencl`, its options have the
/// methods that an OpenCL runtime needs. The generator implements it; do not implement it yourself.
#[diagnostic::on_unimplemented(
    message = "this table does not extend the OpenCL table",
    note = "add extends = \"opencl\" under [table]"
)]
pub trait OpenClSchema: Schema {
    #[doc(hidden)]
    fn opencl_rows(table: Table) -> OpenClRows;
}

impl OpenClSchema for Table {
    fn opencl_rows(table: Table) -> OpenClRows {
        let row = |id| table.option(id).map(|option| option.index);
        let sinks = table.0.sinks.iter().enumerate();
        let frontends = sinks.filter(|(_, sink)| FRONTEND_SINKS.contains(&sink.name));
        OpenClRows {
            work_group_size: row("work_group_size"),
            enable_link_options: row("enable_link_options"),
            show_help: row("show_help"),
            frontend_sinks: frontends.map(|(index, _)| index).collect(),
        }
    }
}
