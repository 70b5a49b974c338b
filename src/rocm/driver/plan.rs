//! What the options ask of clang, in terms that hold for both languages.

use std::ffi::{OsStr, OsString};

use clap_lex::OsStrExt;

use super::error::{Error, Result, quoted};
use super::object::SourceLanguage;
use super::target::Target;
use crate::rocm::opencl::Dumps;

/// The name under which a source gets the header from `prelude/`. No such file is on any disk.
pub const PRELUDE: &str = "/optdef/prelude.h";

/// One half of a build: from a source to bitcode, or from bitcode to a code object.
pub struct Step<'o> {
    pub language: SourceLanguage,
    /// For clang's driver: the arguments that stand for variables, then the sinks.
    pub args: Vec<OsString>,
    pub dumps: Dumps<'o>,
}

impl<'o> Step<'o> {
    pub fn new(language: SourceLanguage, level: &str, version: u32, dumps: Dumps<'o>) -> Self {
        let args = [format!("-O{level}"), format!("-mcode-object-version={version}")];
        Self { language, args: Vec::new(), dumps }.with(args)
    }

    pub fn with(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn with_prelude(self) -> Self {
        self.with(["-include", PRELUDE])
    }

    pub fn code_object_version(&self) -> &str {
        self.for_device().find_map(|arg| arg.strip_prefix("-mcode-object-version=")).unwrap_or("")
    }

    /// Refuses what clang would ignore or crash on for this target.
    pub fn check(&self, target: &Target) -> Result<()> {
        let sanitizes = self.for_device().find_map(|arg| {
            let (switch, names) = arg.split_once("sanitize=")?;
            let has_address = names.split(',').any(|name| matches!(name, "address" | "all"));
            (has_address && matches!(switch, "-f" | "-fno-")).then_some(switch == "-f")
        });
        let processor = target.processor();
        Err(Error::Unsupported(if sanitizes == Some(true) && !target.has_xnack() {
            format!("-fsanitize=address needs a target with xnack+, such as {processor}:xnack+")
        } else if target.is_generic() && self.code_object_version() < "6" {
            format!("{processor} needs code object version 6; ask for that version, or for none")
        } else {
            return self.args.iter().try_for_each(check_word);
        }))
    }

    /// The arguments that are not for the host alone, from the last to the first.
    fn for_device(&self) -> impl Iterator<Item = &str> {
        let pairs = self.args.windows(2).rev().filter(|pair| pair[0] != "-Xarch_host");
        pairs.filter_map(|pair| pair[1].to_str())
    }
}

/// Refuses a word with which clang or lld would not do what the driver and the cache key assume.
pub fn check_word(word: &OsString) -> Result<()> {
    let names_options = ["@", "--config", "--driver-mode"].iter().any(|it| word.starts_with(it));
    let reason = if names_options || word.contains("mllvm=@") {
        "which would read options from a file that neither the driver nor a cache key sees; \
         write the options themselves, or start the name of a file with ./"
    } else if word.starts_with("-save-temps") || word.starts_with("--save-temps") {
        "which is given no file names; write plain -save-temps"
    } else if word.starts_with("-serialize-diag") || word.starts_with("--serialize-diag") {
        "which would write that file before the driver knows whether it is an input"
    } else if word.contains("\n \"") {
        "whose messages would then look like the commands that it prints"
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(format!("cannot pass {} to clang, {reason}", quoted(word))))
}

pub fn joined(name: &str, value: impl AsRef<OsStr>) -> OsString {
    [name.as_ref(), value.as_ref()].join(OsStr::new(""))
}
