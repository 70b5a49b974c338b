//! An OpenCL and HIP compiler driver on stock clang.
//!
//! It turns sources into AMDGPU code objects with clang, lld and the ROCm device libraries, and
//! needs no GPU. `optdef build` is a thin layer on it, and `docs/driver.md` is the manual of both.
//!
//! ```no_run
//! use optdef::driver::{Driver, Job};
//!
//! let job = Job::new("gfx90a", "saxpy.hsaco").input("saxpy.cl").options("-O2 -save-temps");
//! Driver::from_env().build(&job, |message| eprintln!("{message}"))?;
//! # Ok::<(), optdef::driver::Error>(())
//! ```
//!
//! Its source is also an example of using optdef. `opencl/views.rs` and `hip.rs` read the options
//! through stage views into arguments for clang, and `pipeline.rs` runs what clang makes of them.

mod clang;
mod consistency;
mod error;
mod hip;
mod input;
mod job;
mod libraries;
mod log;
mod object;
mod opencl;
mod output;
mod pipeline;
mod plan;
mod process;
mod target;
mod tools;

use std::ffi::OsStr;
use std::time::Instant;

pub use error::Error;
pub use job::Job;
pub use log::Message;

use crate::parse::settings::Settings;
use crate::rocm::opencl::Options;
use error::{Result, quoted};
use input::{Content, InputFile};
use log::Log;
use object::{Language, Object};
use pipeline::Pipeline;
use plan::Step;
use process::Scratch;
use target::Target;
use tools::Tools;

/// The settings that say where the tools are.
pub mod environment {
    mod table {
        crate::include_table!("driver");
    }

    pub use table::{Schema, TABLE, setting};
}

/// Runs [`Job`]s. It holds a snapshot of the environment, and may be shared by threads.
///
/// ```
/// use optdef::driver::{Driver, Error, Job};
///
/// let driver = Driver::from_vars([("AMD_OCL_BUILD_OPTIONS", "-x spir")]);
/// let job = Job::new("gfx90a", "saxpy.hsaco").input("saxpy.cl");
/// assert!(matches!(driver.build(&job, |_| {}), Err(Error::Unsupported(_))));
/// ```
#[derive(Debug)]
pub struct Driver {
    tools: Tools,
    opencl: Settings<crate::rocm::opencl::Schema>,
    hip: Settings<crate::rocm::hip::Schema>,
}

impl Driver {
    /// A driver with the environment of this process.
    pub fn from_env() -> Self {
        Self::from_vars(std::env::vars_os())
    }

    /// A driver that sees only these variables: `PATH`, those of [`environment`], and those that
    /// hold options. clang itself still inherits the environment of this process.
    pub fn from_vars(
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        let owned: Vec<_> = variables.into_iter().collect();
        let variables = || owned.iter().map(|(name, value)| (name.as_ref(), value.as_ref()));
        let path = variables().rfind(|(name, _)| name.eq_ignore_ascii_case("PATH"));
        let settings = Settings::from_vars(environment::Schema, variables());
        Self {
            tools: Tools::new(settings, path.unwrap_or_default().1),
            opencl: Settings::from_vars(crate::rocm::opencl::Schema, variables()),
            hip: Settings::from_vars(crate::rocm::hip::Schema, variables()),
        }
    }

    /// Builds `job`, and tells `listener` each message as it arises.
    ///
    /// # Errors
    ///
    /// If the output could not be made. A file that was there before is then untouched.
    pub fn build(&self, job: &Job, mut listener: impl FnMut(Message)) -> Result<(), Error> {
        let start = Instant::now();
        job.check()?;
        let target = Target::parse(&job.target).map_err(Error::Usage)?;
        // These come first, as they say where the log goes.
        let options = opencl::parse(job, &self.opencl)?;
        let mut log = Log::open(job, &options.view(), &mut listener)?;

        let result = self.run(job, &target, &options, &mut log);
        log.time("the whole build", start);
        log.close(result.as_ref().err());
        result
    }

    fn run(
        &self,
        job: &Job,
        target: &Target,
        options: &Options<'_>,
        log: &mut Log<'_>,
    ) -> Result<()> {
        let mut misspelt = self.tools.settings.warnings().clone();
        misspelt.append(self.opencl.warnings().clone());
        misspelt.append(self.hip.warnings().clone());
        log.diagnostics(misspelt);
        if let Some(help) = options.help() {
            log.send(Message::Help(help));
        }
        opencl::refuse_unsupported(options)?;

        let inputs = InputFile::read_all(&job.inputs, target)?;
        let language = inputs.first().map_or(Language::OpenCl, |input| input.language);
        job.check_language(language)?;
        let unwritable = |cause| Error::Write { path: job.output.clone(), cause };
        // This fails now, so that no one waits for a build that cannot be saved.
        output::draft(&job.output).map_err(unwritable)?;

        let mut pipeline = Pipeline::new(job, target, &self.tools, log)?;
        let bytes = match language {
            Language::OpenCl => opencl::build(&mut pipeline, &inputs, options, &self.opencl),
            Language::Hip => hip::build(&mut pipeline, &inputs, &self.hip),
        }?;
        pipeline.finish();
        output::write_whole(&job.output, &bytes).map_err(unwritable)
    }
}
