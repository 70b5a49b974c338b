//! A job from its start to its output.

use std::ffi::OsStr;
use std::time::Instant;

use super::environment;
use super::error::{Error, Result};
use super::hip;
use super::input::InputFile;
use super::job::Job;
use super::log::{Log, Message};
use super::object::SourceLanguage;
use super::opencl;
use super::pipeline::Pipeline;
use super::target::Target;
use super::tools::Tools;
use crate::emit::files::FileWriter;
use crate::parse::settings::Settings;
use crate::rocm::opencl::Options;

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

    /// A driver that sees only these variables. It reads `PATH`, `OPTDEF_CLANG`,
    /// `OPTDEF_DEVICE_LIBS`, `ROCM_PATH` and those that hold options, and passes on to the tools only
    /// what they need in order to start.
    pub fn from_vars(
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        let owned: Vec<_> = variables.into_iter().collect();
        let variables = || owned.iter().map(|(name, value)| (name.as_ref(), value.as_ref()));
        Self {
            tools: Tools::new(Settings::from_vars(environment::Schema, variables()), variables()),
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
        // The OpenCL options come first, as they say where the log goes.
        let options = opencl::parse(job, &self.opencl)?;
        let mut log = Log::open(job, &options.view(), &mut listener)?;

        let mut writer = FileWriter::default();
        writer.protect(&job.inputs);
        let result = job
            .check_destinations(&writer, log.file())
            .and_then(|()| self.run(job, &target, &options, &mut log, &mut writer));
        log.time("the whole build", start);
        log.close(result.as_ref().err(), &writer);
        result
    }

    fn run(
        &self,
        job: &Job,
        target: &Target,
        options: &Options<'_>,
        log: &mut Log<'_>,
        writer: &mut FileWriter,
    ) -> Result<()> {
        let mut misspelt = self.tools.settings.warnings().clone();
        misspelt.append(self.opencl.warnings().clone());
        misspelt.append(self.hip.warnings().clone());
        log.diagnostics(misspelt);
        if let Some(help) = options.help() {
            log.send(Message::Help(help));
        }
        opencl::refuse_unsupported(options)?;

        let inputs = InputFile::read_all(job, target)?;
        let language = inputs.first().map_or(SourceLanguage::OpenCl, |input| input.language);
        job.check_language(language)?;
        // This fails now, so that no one waits for a build that cannot be saved.
        writer.check(&job.output)?;

        let mut pipeline = Pipeline::new(job, target, &self.tools, log, writer)?;
        let bytes = match language {
            SourceLanguage::OpenCl => opencl::build(&mut pipeline, &inputs, options, &self.opencl),
            SourceLanguage::Hip => hip::build(&mut pipeline, &inputs, &self.hip),
        }?;
        pipeline.finish();
        Ok(writer.write(&job.output, &bytes)?)
    }
}
