//! Which intermediates a build dumps, and under what names.
//!
//! A table declares its dumps under `[dumps]`. For each build, a compiler asks [`Options::dumps`],
//! [reserves](Dumps::reserve) a set of names, and then writes each dump that [is set](Dumps::is_set)
//! to its [path](Dumps::path). optdef itself writes no dump.
//!
//! ```
//! # #[cfg(feature = "opencl")] {
//! use optdef::dumps::Build;
//! use optdef::opencl::{self, DumpFlags};
//!
//! let options = opencl::parse("-save-temps-all=out/k")?;
//! let build = Build::gpu("gfx90a:xnack+").number(3);
//!
//! let dumps = options.dumps(build);
//! assert!(dumps.is_set(DumpFlags::BC_LINKED));
//! assert_eq!(dumps.path("_linked.bc").to_str(), Some("out/k_3_gfx90a_xnack+_linked.bc"));
//!
//! assert!(!options.dumps(build.encrypted()).is_set(DumpFlags::CL));
//! # }
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

mod build;
pub(crate) mod name;

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub use build::Build;

use super::{Options, Parsed};
use crate::common::text::quoted;
use crate::common::value::Value;
use crate::table::{DumpMask, DumpSchema, Variables};

/// The end of the name of the empty file that [`Dumps::reserve`] leaves.
const RESERVED: &str = ".reserved";

/// The dumps of one build. `F` is the table's mask of dumps.
#[derive(Clone, Copy, Debug)]
pub struct Dumps<'d, F> {
    flags: F,
    prefix: &'d Path,
    build: Build<'d>,
}

impl<'a, S: DumpSchema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// Whether any of `flags` is asked for. For a build that may be encrypted, ask [`Self::dumps`].
    #[inline]
    pub fn is_dump_flag_set(&self, flags: S::Flags) -> bool {
        selected(self) & flags.to_u64() != 0
    }

    /// The dumps of `build`.
    #[inline]
    pub fn dumps<'d>(&'d self, build: Build<'d>) -> Dumps<'d, S::Flags> {
        Dumps::new(self, build)
    }
}

/// The bits of the dumps that `options` ask for.
#[inline]
fn selected(options: &dyn Parsed) -> u64 {
    match options.record().table.dumps.and_then(|dumps| options.value(dumps.mask)) {
        Some(Value::Mask(bits)) => bits,
        _ => 0,
    }
}

impl<'d, F: DumpMask> Dumps<'d, F> {
    pub(crate) fn new(options: &'d dyn Parsed, build: Build<'d>) -> Self {
        let table = options.record().table;
        let prefix = match table.dumps.and_then(|dumps| options.value(dumps.prefix?)) {
            Some(Value::Path(Cow::Borrowed(prefix))) => prefix,
            Some(Value::Text(Cow::Borrowed(prefix))) => Path::new(prefix),
            _ => Path::new(table.dumps.map_or(table.name, |dumps| dumps.default_prefix)),
        };
        let allowed = table.dumps.filter(|_| build.is_encrypted).map_or(!0, |it| it.encrypted);
        Self { flags: F::from_u64(selected(options) & allowed), prefix, build }
    }

    /// Whether this build dumps any of `flags`.
    #[inline]
    pub fn is_set(&self, flags: F) -> bool {
        self.flags.to_u64() & flags.to_u64() != 0
    }

    /// All that this build dumps.
    #[inline]
    pub fn flags(&self) -> F {
        self.flags
    }

    /// The build, with the number that [`Self::reserve`] gave it.
    pub fn build(&self) -> Build<'d> {
        self.build
    }

    /// What the names start with: the value of the table's prefix option, or else its default.
    pub fn prefix(&self) -> &'d Path {
        self.prefix
    }

    /// The same dumps with names that start with `prefix`, whatever the options say.
    #[must_use]
    pub fn with_prefix(self, prefix: &'d Path) -> Self {
        Self { prefix, ..self }
    }

    /// The same dumps under names that no other build has reserved, in this process or another.
    ///
    /// It takes the first free build number from the build's own on, and marks that as taken with
    /// the empty file `<prefix>_<number>.reserved`. The file stays, so a later build does not
    /// replace these dumps either. If the build dumps nothing, no file is made.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// use optdef::dumps::Build;
    ///
    /// let options = optdef::opencl::parse("-save-temps")?;
    /// let first = options.dumps(Build::gpu("gfx90a")).reserve()?;
    /// let second = options.dumps(Build::gpu("gfx90a")).reserve()?;
    /// assert_eq!(first.path(".s").to_str(), Some("_temp_0_gfx90a.s"));
    /// assert_eq!(second.path(".s").to_str(), Some("_temp_1_gfx90a.s"));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no file can be made in the prefix's folder. The message names the file.
    pub fn reserve(self) -> io::Result<Self> {
        self.reserve_at(|name| name.into())
    }

    /// [`Self::reserve`], where `file` turns a name into the path to create. On Windows the two
    /// differ if a C caller gave the prefix in the ANSI code page.
    pub(crate) fn reserve_at(self, file: fn(&OsStr) -> PathBuf) -> io::Result<Self> {
        if self.flags.to_u64() == 0 {
            return Ok(self);
        }
        let number = reserve_number(self.prefix, self.build.number, file)?;
        Ok(Self { build: self.build.number(number), ..self })
    }

    /// `<prefix>_<build number>_<target>[_<kernel>]<suffix>`, with the process id for `%pid%`. A
    /// build with an empty target has no such part.
    ///
    /// Neither target nor kernel can lead out of the prefix's directory. A file name of more than
    /// 255 bytes is shortened with a hash, and keeps its suffix.
    pub fn path(&self, suffix: &str) -> PathBuf {
        name::path(self.prefix.as_os_str(), self.build, suffix.as_ref()).into()
    }
}

/// Making a file that must be new is atomic, so of two builds only one can get a number.
fn reserve_number(prefix: &Path, first: u32, file: fn(&OsStr) -> PathBuf) -> io::Result<u32> {
    for number in first..=u32::MAX {
        let mark = name::path(prefix.as_os_str(), Build::gpu("").number(number), RESERVED.as_ref());
        match File::create_new(file(&mark)) {
            Ok(_) => return Ok(number),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => {
                let message = format!(
                    "cannot reserve names for dumps: {}: {error}",
                    quoted(mark.as_encoded_bytes())
                );
                return Err(io::Error::new(error.kind(), message));
            }
        }
    }
    let message = format!("every build number from {first} on is reserved");
    Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
}
