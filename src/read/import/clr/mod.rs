//! From the text of clr's `OPTIONS.def` to the text of a table.

mod attributes;
mod base;
mod c;
mod difference;
mod extension;
mod id;
mod row;
mod spelling;
mod table;
mod value;

use super::report::Report;
use crate::common::diagnostic::Diagnostics;
use base::Base;

/// The table for the macro file `text`, and the notes on it. With a `base`, the table extends that.
pub(super) fn translate(
    file_name: &str,
    text: Vec<u8>,
    base: Option<&str>,
) -> Result<(String, Diagnostics), Diagnostics> {
    let base = base.map(Base::named).transpose()?;
    let source = c::MacroFile::new(text);
    let mut report = Report::new(file_name, source.as_saved());

    let rows = c::preprocess(&source, row::is_reserved, &mut report)
        .map(|tokens| row::read_all(&tokens, &mut report));
    let toml = rows.filter(|_| !report.has_errors()).map(|rows| match &base {
        Some(base) => extension::write(rows, base, &mut report),
        None => table::write(rows, &mut report),
    });
    report.finish().map(|notes| (toml.unwrap_or_default(), notes))
}
