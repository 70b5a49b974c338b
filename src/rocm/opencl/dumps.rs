//! Which intermediates a build dumps, and under what names.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, is_separator};

use clap_lex::OsStrExt;

use super::{Build, DumpFlags, Id, Options, Schema};
use crate::common::text::{cut, os_str};
use crate::common::value::Value;
use crate::options::stage::View;

/// The longest file name that common file systems take.
const NAME_BYTES: usize = 255;

/// The dumps of one build.
///
/// ```
/// use optdef::opencl::{self, Build, DumpFlags};
///
/// let options = opencl::parse("-save-temps-all=out/k")?;
/// let build = Build::gpu("gfx90a:xnack+").number(3);
///
/// let dumps = options.dumps(build);
/// assert!(dumps.is_set(DumpFlags::BC_LINKED));
/// assert_eq!(dumps.path("_linked.bc").to_str(), Some("out/k_3_gfx90a_xnack+_linked.bc"));
///
/// assert!(!options.dumps(build.encrypted()).is_set(DumpFlags::CL));
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dumps<'d> {
    flags: DumpFlags,
    prefix: &'d Path,
    build: Build<'d>,
}

impl Options<'_> {
    /// Whether any of `flags` is asked for. For a build that may be encrypted, ask [`Self::dumps`].
    #[inline]
    pub fn is_dump_flag_set(&self, flags: DumpFlags) -> bool {
        self.variables().dump_flags.intersects(flags)
    }

    /// The dumps of `build`.
    #[inline]
    pub fn dumps<'d>(&'d self, build: Build<'d>) -> Dumps<'d> {
        Dumps::new(self.variables().dump_flags, &self.variables().dump_prefix, build)
    }
}

impl<'o> View<'o, Schema> {
    /// The dumps of `build`. Every stage may ask.
    pub fn dumps(&self, build: Build<'o>) -> Dumps<'o> {
        match (self.get(Id::DumpFlags), self.get(Id::DumpPrefix)) {
            (Ok(Value::Mask(bits)), Ok(Value::Path(Cow::Borrowed(prefix)))) => {
                Dumps::new(DumpFlags::from_bits_retain(bits as u32), prefix, build)
            }
            _ => Dumps::new(DumpFlags::empty(), Path::new(""), build),
        }
    }
}

impl<'d> Dumps<'d> {
    #[inline]
    pub(crate) fn new(flags: DumpFlags, prefix: &'d Path, build: Build<'d>) -> Self {
        let flags = if build.is_encrypted { flags & DumpFlags::ENCRYPTED } else { flags };
        Self { flags, prefix, build }
    }

    /// Whether this build dumps any of `flags`.
    #[inline]
    pub fn is_set(&self, flags: DumpFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// All that this build dumps.
    #[inline]
    pub fn flags(&self) -> DumpFlags {
        self.flags
    }

    /// `<prefix>_<build number>_<target>[_<kernel>]<suffix>`, with the process id for `%pid%`.
    ///
    /// Neither target nor kernel can lead out of the prefix's directory. A file name of more than
    /// 255 bytes is shortened with a hash, and keeps its suffix.
    pub fn path(&self, suffix: &str) -> PathBuf {
        let Build { number, target, kernel, .. } = self.build;
        let mut path = stem(self.prefix.as_os_str(), number, Some(target), kernel, suffix.len());
        path.push(suffix);
        path.into()
    }
}

/// The path of a dump up to its suffix, which has `suffix_len` bytes.
pub(crate) fn stem(
    prefix: &OsStr,
    number: u32,
    target: Option<&str>,
    kernel: Option<&str>,
    suffix_len: usize,
) -> OsString {
    let pieces: Vec<_> = prefix.split("%pid%").collect();
    let mut stem = pieces.join(OsStr::new(&std::process::id().to_string()));
    stem.push(format!("_{number}"));
    let names = [target.map(|name| harmless(name, "+-.")), kernel.map(|name| harmless(name, ""))];
    for name in names.into_iter().flatten() {
        stem.push(format!("_{name}"));
    }
    shortened(stem, suffix_len)
}

/// `name` with `_` for all but letters, digits and the `kept` characters.
fn harmless(name: &str, kept: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && !kept.contains(c), "_")
}

fn shortened(stem: OsString, suffix_len: usize) -> OsString {
    let bytes = stem.as_encoded_bytes();
    let name_start = bytes
        .iter()
        .rposition(|&byte| byte.is_ascii() && is_separator(byte.into()))
        .map_or(0, |at| at + 1);
    let name = &bytes[name_start..];
    if name.len() + suffix_len <= NAME_BYTES {
        return stem;
    }
    let hash: String =
        hmac_sha256::Hash::hash(name)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let kept = cut(name, NAME_BYTES.saturating_sub(suffix_len + "_".len() + hash.len()));
    let mut short = os_str(&bytes[..name_start + kept]).to_owned();
    short.push(format!("_{hash}"));
    short
}
