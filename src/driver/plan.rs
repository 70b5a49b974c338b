//! What each stage is to do, in terms that hold for both languages.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};

use super::error::{Error, quoted};
use super::object::Language;
use super::target::Target;
use crate::opencl::Dumps;

/// What one stage has read from its view.
pub struct Step<'o> {
    pub code_object_version: u32,
    /// For clang: those that the driver makes from variables, then the sinks.
    pub args: Vec<OsString>,
    pub dumps: Dumps<'o>,
}

/// From a source to bitcode.
pub struct Compile<'o> {
    pub language: Language,
    pub frontend: Step<'o>,
    pub optimize: Step<'o>,
}

/// From bitcode to a code object.
pub struct Program<'o> {
    pub link: Step<'o>,
    pub libraries: Libraries,
    pub backend: Step<'o>,
}

/// The choice of device libraries.
pub struct Libraries {
    pub language: Language,
    pub denorms_are_zero: bool,
    pub unsafe_math: bool,
    pub finite_only: bool,
    pub correctly_rounded_sqrt: bool,
    pub wavefront_size_64: bool,
}

impl<'o> Step<'o> {
    pub fn new(opt_level: &str, code_object_version: u32, dumps: Dumps<'o>) -> Self {
        Self { code_object_version, args: vec![format!("-O{opt_level}").into()], dumps }
    }

    pub fn with(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Refuses the arguments with which clang would not do what was asked.
    pub fn check(&self, target: &Target) -> Result<(), Error> {
        if let Some(file) = self.args.iter().find(|arg| arg.as_encoded_bytes().starts_with(b"@")) {
            return Err(Error::Unsupported(format!(
                "cannot pass {} to clang, which would read options from that file that neither \
                 the driver nor a cache key sees; write the options themselves",
                quoted(file)
            )));
        }
        let keeps_temps = |arg: &&OsString| {
            arg.to_string_lossy().trim_start_matches('-').split('=').next() == Some("save-temps")
        };
        if let Some(arg) = self.args.iter().find(keeps_temps) {
            return Err(Error::Unsupported(format!(
                "cannot pass {} to clang, which is given no file names; write plain -save-temps",
                quoted(arg)
            )));
        }
        let sanitizes_addresses = self.args.iter().rev().find_map(|arg| {
            let (switch, names) = sanitizer(arg)?;
            names.split(',').any(|name| matches!(name, "address" | "all")).then_some(switch)
        });
        if sanitizes_addresses == Some("-fsanitize") && !target.has_xnack() {
            let processor = target.processor();
            return Err(Error::Unsupported(format!(
                "-fsanitize=address needs a target with xnack+, such as {processor}:xnack+"
            )));
        }
        Ok(())
    }
}

impl Libraries {
    /// Their names, in the order in which they are linked. The last two depend on the target.
    pub fn names(&self, target: &Target, code_object_version: u32) -> Vec<String> {
        let runtime = match self.language {
            Language::OpenCl => "opencl",
            Language::Hip => "hip",
        };
        let switches = [
            ("daz_opt", self.denorms_are_zero),
            ("unsafe_math", self.unsafe_math),
            ("finite_only", self.finite_only),
            ("correctly_rounded_sqrt", self.correctly_rounded_sqrt),
            ("wavefrontsize64", self.wavefront_size_64 || target.is_wave64_only()),
        ];
        let mut names = [runtime, "ocml", "ockl"].map(String::from).to_vec();
        names.extend(
            switches.map(|(name, on)| format!("oclc_{name}_{}", if on { "on" } else { "off" })),
        );
        names.push(format!("oclc_isa_version_{}", target.processor().trim_start_matches("gfx")));
        names.push(format!("oclc_abi_version_{code_object_version}00"));
        names
    }
}

/// A sink without `-fsanitize`, for the stages after the one that instruments the code.
pub fn without_sanitizers<'o>(
    sink: impl Iterator<Item = Cow<'o, OsStr>>,
) -> impl Iterator<Item = Cow<'o, OsStr>> {
    sink.filter(|arg| sanitizer(arg).is_none())
}

fn sanitizer(arg: &OsStr) -> Option<(&str, &str)> {
    let parts = arg.to_str()?.split_once('=');
    parts.filter(|(switch, _)| matches!(*switch, "-fsanitize" | "-fno-sanitize"))
}
