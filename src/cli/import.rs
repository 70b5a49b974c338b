//! `optdef import`

use std::path::Path;

use optdef::import::llvm::{self, Switches};
use optdef::import::{self, Import};
use optdef::text::read_text_file;
use optdef::{Diagnostic, limits};

use crate::flags::{Flags, Id};
use crate::outcome::{Failure, print, report};

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let base = flags.once(Id::Extends)?;
    let base =
        base.map(|name| name.to_str().ok_or_else(|| Failure::unexpected(name))).transpose()?;
    let path = flags.only_operand("the OPTIONS.def file or TableGen dump")?;
    let (variables, mut switches) = (flags.variables(), Switches::empty());
    switches.set(Switches::IGNORE_CASE, variables.ignore_case);
    switches.set(Switches::GROUPED, variables.grouped);
    switches.set(Switches::DASH_DASH, variables.dash_dash);

    let import = import(path.as_ref(), base, switches)?;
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
        None => Ok(import::read(&name, text, None)?),
        Some(base) if !is_dump => Ok(import::read(&name, text, Some(base))?),
        Some(_) => {
            Err(Failure::Usage("--extends is for an OPTIONS.def, not a TableGen dump".into()))
        }
    }
}
