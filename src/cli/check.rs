//! `optdef check`

use crate::cli::flags::Flags;
use crate::cli::outcome::{Failure, print};
use crate::codegen::TableFile;

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let file = TableFile::read(flags.only_operand("the table's FILE")?)?;
    file.warnings().print();
    let table = file.table();
    let count = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (options, settings) =
        (count(table.options().len(), "option"), count(table.settings().len(), "setting"));
    print(format_args!("ok: the table '{}' has {options} and {settings}\n", table.name()))
}
