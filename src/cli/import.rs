//! `optdef import`

use std::path::Path;

use optdef::import::llvm::{self, Switches};
use optdef::import::{self, Import};
use optdef::text::read_text_file;
use optdef::{Diagnostic, limits};

use crate::line::Line;
use crate::outcome::{Failure, print, report};

const SWITCHES: [(&str, Switches); 3] = [
    ("ignore-case", Switches::IGNORE_CASE),
    ("grouped", Switches::GROUPED),
    ("dash-dash", Switches::DASH_DASH),
];

pub fn run(mut line: Line) -> Result<(), Failure> {
    // The flags may stand on either side of the file.
    let (mut base, mut switches, mut rest) = (None, Switches::empty(), Vec::new());
    while let Some(next) = line.peek() {
        if next == "--" {
            rest.extend(&mut line);
        } else if let Some(name) = line.value("extends")? {
            let name = name.into_string().map_err(|name| Failure::unexpected(&name))?;
            if base.replace(name).is_some() {
                return Err(Failure::Usage("give --extends once".into()));
            }
        } else if let Some((_, switch)) = SWITCHES.iter().find(|(name, _)| line.flag(name)) {
            switches |= *switch;
        } else {
            rest.extend(line.next());
        }
    }
    let path = Line::new(rest).only_operand("the OPTIONS.def file or TableGen dump")?;
    let import = import(path.as_ref(), base.as_deref(), switches)?;
    print(import.toml())?;
    report(import.notes());
    Ok(())
}

/// The file is read once, so that it can be a pipe. JSON starts with a bracket, and no C file does.
fn import(path: &Path, base: Option<&str>, switches: Switches) -> Result<Import, Failure> {
    let name = path.display().to_string();
    let text = read_text_file(path, limits::TABLEGEN_BYTES)
        .map_err(|error| Diagnostic::unreadable(&name, &error))?;
    let text = text.as_encoded_bytes();
    let is_json = matches!(text.trim_ascii_start(), [b'{' | b'[', ..]);
    // With a name or a flag of LLVM's, an error about JSON helps more than one about macros.
    let is_named_so = path.extension().is_some_and(|it| it == "json" || it == "td");
    let is_dump = is_json || is_named_so || !switches.is_empty();
    match base {
        None if is_dump => Ok(llvm::parse(&name, text, switches)?),
        None => Ok(import::parse(&name, text)?),
        Some(base) if !is_dump => Ok(import::parse_extending(&name, text, base)?),
        Some(_) => {
            Err(Failure::Usage("--extends is for an OPTIONS.def, not a TableGen dump".into()))
        }
    }
}
