//! `optdef import`

use optdef::import;

use crate::line::Line;
use crate::outcome::{Failure, print, report};

pub fn run(mut line: Line) -> Result<(), Failure> {
    // The flag may stand on either side of the file.
    let (mut base, mut rest) = (None, Vec::new());
    while let Some(next) = line.peek() {
        if next == "--" {
            rest.extend(&mut line);
        } else if let Some(name) = line.value("extends")? {
            let name = name.into_string().map_err(|name| Failure::unexpected(&name))?;
            if base.replace(name).is_some() {
                return Err(Failure::Usage("give --extends once".into()));
            }
        } else {
            rest.extend(line.next());
        }
    }
    let path = Line::new(rest).only_operand("the OPTIONS.def file")?;
    let import = match base {
        Some(base) => import::read_extending(path, &base)?,
        None => import::read(path)?,
    };
    print(import.toml())?;
    report(import.notes());
    Ok(())
}
