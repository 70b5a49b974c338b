//! `optdef import`

use crate::line::Line;
use crate::outcome::{Failure, print, report};

pub fn run(line: Line) -> Result<(), Failure> {
    let import = optdef::import::read(line.only_operand("the OPTIONS.def file")?)?;
    print(import.toml())?;
    report(import.notes());
    Ok(())
}
