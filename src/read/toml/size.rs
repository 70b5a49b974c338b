//! A bound on the table with all that its rows share written out.
//!
//! Help, JSON and generated code describe each row in full. Thousands of rows that share one large
//! enum, or one long message from their heading, would make those far larger than the file.

use super::node::Node;
use crate::common::diagnostic::Code;
use crate::common::limits;
use crate::common::value::{Constant, Scalar};
use crate::table::Status;
use crate::table::data::{HeadingRow, Row, SettingRow};

/// What a name or a constant counts for besides its bytes, since a document also puts marks around it.
const ITEM_BYTES: usize = 8;

/// Reports the row at which the table passes the limit. `nodes` are the options and then the settings.
pub(super) fn check<'f>(
    nodes: impl Iterator<Item = Node<'f>>,
    rows: &[Row],
    headings: &[HeadingRow],
    settings: &[SettingRow],
) {
    let titles = headings.iter().flat_map(|it| (it.rows.0..it.rows.1).map(|_| it.title.len()));
    let of_options = rows.iter().zip(titles).map(|(row, title)| title + of_row(row, rows));
    let mut sizes = of_options.chain(settings.iter().map(|row| of_type(row.scalar))).zip(nodes);
    let mut total = 0;
    let is_past_limit = |(size, _): &(usize, _)| {
        total += size;
        total > limits::EXPANDED_TABLE_BYTES
    };
    if let Some((_, node)) = sizes.find(is_past_limit) {
        let limit = limits::EXPANDED_TABLE_BYTES >> 20;
        let message =
            format!("written out for each row, the table is larger than the limit of {limit} MiB");
        node.fail_key(Code::LimitExceeded, message, "give a large enum to fewer options");
    }
}

fn of_row(row: &Row, rows: &[Row]) -> usize {
    let message = match row.status {
        Status::Current => "",
        Status::Discouraged(text) | Status::Deprecated(text) | Status::Ignored(text) => text,
    };
    let operands = row.effects.iter().filter_map(|effect| effect.operand).map(of_constant);
    let switches = row.cached_when.iter().map(|&it| ITEM_BYTES + rows[usize::from(it)].id.len());
    of_type(row.scalar) + message.len() + operands.chain(switches).sum::<usize>()
}

fn of_type(scalar: Scalar) -> usize {
    let help = match scalar {
        Scalar::Enum { of, .. } => of.variants.iter().map(|variant| variant.help.len()).sum(),
        _ => 0,
    };
    help + scalar.names().map(|name| ITEM_BYTES + name.len()).sum::<usize>()
}

fn of_constant(constant: Constant) -> usize {
    match constant {
        Constant::Text(text) | Constant::Path(text) => ITEM_BYTES + text.len(),
        Constant::List(items) => items.iter().copied().map(of_constant).sum(),
        _ => ITEM_BYTES,
    }
}
