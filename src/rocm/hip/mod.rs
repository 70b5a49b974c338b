//! The options of `hiprtcCompileProgram`.
//!
//! The table knows the options that a driver must act on, and forwards all others to clang.
//!
//! ```
//! use optdef::hip::{self, Sink};
//!
//! let options = hip::parse_args(["--offload-arch=gfx90a", "-D N=4", "-Wall"])?;
//! assert_eq!(options.variables().offload_arch.as_deref().unwrap(), "gfx90a");
//! assert!(options.sink(Sink::Clang).eq(["-DN=4", "-Wall"].map(std::ffi::OsStr::new)));
//! # Ok::<(), optdef::Diagnostics>(())
//! ```

use std::path::Path;

use crate::common::value::Value;
use crate::options::stage::View;
use crate::rocm::opencl::{Build, Dumps};

crate::include_table!("hip");

/// hiprtc has no option that names its dumps.
pub(crate) const DUMP_PREFIX: &str = "_hip_";

impl Options<'_> {
    /// Whether any of `flags` is asked for.
    #[inline]
    pub fn is_dump_flag_set(&self, flags: DumpFlags) -> bool {
        self.variables().dump_flags.intersects(flags)
    }

    /// The dumps of `build`. Their names start with `_hip_`.
    #[inline]
    pub fn dumps<'d>(&self, build: Build<'d>) -> Dumps<'d> {
        Dumps::new(self.variables().dump_flags, Path::new(DUMP_PREFIX), build)
    }
}

impl View<'_, Schema> {
    /// The dumps of `build`. Every stage may ask.
    pub fn dumps<'d>(&self, build: Build<'d>) -> Dumps<'d> {
        let bits =
            if let Ok(Value::Mask(bits)) = self.get(Id::DumpFlags) { bits as u32 } else { 0 };
        Dumps::new(DumpFlags::from_bits_retain(bits), Path::new(DUMP_PREFIX), build)
    }
}
