//! `optdef import`

use crate::line::Line;
use crate::outcome::Failure;

pub fn run(line: Line) -> Result<(), Failure> {
    line.finish()
}
