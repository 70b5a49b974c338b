//! `optdef check`

use optdef::codegen::TableFile;

use crate::line::Line;
use crate::outcome::{Failure, print};

pub fn run(line: Line) -> Result<(), Failure> {
    let table = TableFile::read(line.only_operand("the table's FILE")?)?.table();
    let count = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (options, settings) =
        (count(table.options().len(), "option"), count(table.settings().len(), "setting"));
    print(format_args!("ok: the table '{}' has {options} and {settings}\n", table.name()))
}
