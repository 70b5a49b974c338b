//! Storing a record again, in scratch variables. A parse keeps no history, so a question about what
//! happened on the way, such as which option won, is answered by a replay.

use super::decode::Fault;
use super::write::{Watcher, Writer};
use super::{Record, Seen};
use crate::table::{LoadedVariables, Table, Variables};

/// Tells `watcher` of each step of the parse that gave `record`.
pub(crate) fn replay(record: &Record<'_>, watcher: &mut dyn Watcher) {
    let (mut variables, mut seen) =
        (LoadedVariables::defaults(Table(record.table)), Seen::default());
    let mut writer = Writer::new(record, &mut variables, &mut seen);
    writer.watcher = Some(watcher);
    write_options(record, &mut writer);
    writer.rules();
}

/// The variables as the options of `record` leave them, before any rule runs. An option with a
/// fault stores nothing.
pub(super) fn replay_options<'a>(record: &Record<'a>) -> (LoadedVariables<'a>, Seen) {
    let (mut variables, mut seen) =
        (LoadedVariables::defaults(Table(record.table)), Seen::default());
    write_options(record, &mut Writer::new(record, &mut variables, &mut seen));
    (variables, seen)
}

#[inline(never)]
fn write_options(record: &Record<'_>, writer: &mut Writer<'_, '_>) {
    for used in record.uses() {
        if let Err(Fault::TooManyCopies) = writer.option(&used) {
            return;
        }
    }
}
