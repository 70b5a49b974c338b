//! `optdef import`

use std::env;
use std::path::Path;

use crate::Diagnostic;
use crate::cli::flags::{Flags, Id};
use crate::cli::outcome::{Failure, print, warn};
use crate::codegen::TableFile;
use crate::common::text::read_file_bytes;
use crate::emit::files::{FileWriter, WriteFailure, directory_of, way_between};
use crate::import::llvm::{self, Switches};
use crate::import::{self, Import};
use crate::limits;

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let base = flags.once(Id::Extends)?;
    let base =
        base.map(|name| name.to_str().ok_or_else(|| Failure::unexpected(name))).transpose()?;
    let path = Path::new(flags.only_operand("the OPTIONS.def file or TableGen dump")?);
    let (variables, mut switches) = (flags.variables(), Switches::empty());
    switches.set(Switches::IGNORE_CASE, variables.ignore_case);
    switches.set(Switches::GROUPED, variables.grouped);
    switches.set(Switches::DASH_DASH, variables.dash_dash);

    // The file is read once, so that it can be a pipe.
    let text = read_file_bytes(path, limits::TABLEGEN_BYTES)
        .map_err(|error| Diagnostic::unreadable(&path.to_string_lossy(), &error))?;
    let import = |base: Option<&str>| import(path, &text, base, switches);
    let base_file = base.filter(|name| TableFile::bundled(name).is_err()).map(Path::new);

    let Some(output) = flags.once(Id::OutputTable)?.map(Path::new) else {
        let import = import(base)?;
        print(import.toml())?;
        import.notes().print();
        if base_file.is_some_and(|file| file.is_relative() && directory_of(file) != Path::new("."))
        {
            warn(
                "the table finds its base only if it is saved in the working directory; \
                 to save it elsewhere, use --output FILE",
            );
        }
        return Ok(());
    };

    let mut writer = FileWriter::default();
    writer.protect([path]);
    if let Some(file) = base_file {
        writer.protect(TableFile::read(file)?.files());
    }
    writer.check(output)?;
    let import = match base_file.filter(|file| file.is_relative()) {
        Some(file) => import_beside(output, file, import)?,
        None => import(base)?,
    };
    writer.write(output, import.toml().as_bytes())?;
    import.notes().print();
    Ok(())
}

/// Runs `import` with the path that leads to `base` from the folder of `output`. A table finds its
/// base from its own folder, and an import from the working directory, so both must be the same.
fn import_beside(
    output: &Path,
    base: &Path,
    import: impl Fn(Option<&str>) -> Result<Import, Failure>,
) -> Result<Import, Failure> {
    let failure = |cause| WriteFailure { path: output.into(), cause };
    let folder = directory_of(output).canonicalize().map_err(failure)?;
    let base_folder = directory_of(base).canonicalize().map_err(failure)?;
    let way = way_between(&folder, &base_folder.join(base.file_name().unwrap_or_default()));

    let start = env::current_dir().map_err(failure)?;
    env::set_current_dir(&folder).map_err(failure)?;
    let import = import(Some(&as_base(&way)));
    env::set_current_dir(start).map_err(failure)?;
    import
}

/// `path` as a value of `extends`. A relative one has the slashes that every system reads, and
/// cannot be taken for the name of a bundled table.
fn as_base(path: &Path) -> String {
    if path.is_absolute() {
        return path.to_string_lossy().into_owned();
    }
    let way = Vec::from_iter(path.iter().map(|step| step.to_string_lossy())).join("/");
    if way.contains(['/', '.']) { way } else { format!("./{way}") }
}

fn import(
    path: &Path,
    text: &[u8],
    base: Option<&str>,
    switches: Switches,
) -> Result<Import, Failure> {
    let name = path.display().to_string();
    // JSON starts with a bracket, and no C file does.
    let is_json = matches!(text.trim_ascii_start(), [b'{' | b'[', ..]);
    // If the file's name or a flag says that a dump is meant, an error about JSON helps more than
    // one about macros.
    let is_named_so = path.extension().is_some_and(|it| it == "json" || it == "td");
    let is_dump = is_json || is_named_so || !switches.is_empty();
    match base {
        _ if !is_dump => Ok(import::read(&name, text, base)?),
        None => Ok(llvm::parse(&name, text, switches)?),
        Some(_) => {
            Err(Failure::Usage("--extends is for an OPTIONS.def, not a TableGen dump".into()))
        }
    }
}
