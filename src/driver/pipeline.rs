//! The stages of a build, for both languages. Each asks the dump query for what it has made.
//!
//! The calls that lead to the output are the same whatever is dumped, and so is the output.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tempfile::{NamedTempFile, TempPath};

use super::clang::{Call, Emit, Outcome};
use super::error::{Error, quoted};
use super::files::{Content, Input, Source};
use super::job::Job;
use super::log::{Log, Message};
use super::object::Language;
use super::plan::{Compile, Program, Step};
use super::target::Target;
use super::tools::Tools;
use crate::opencl::{Build, DumpFlags};

pub struct Pipeline<'p, 'l> {
    pub job: &'p Job,
    pub target: &'p Target,
    pub tools: &'p Tools,
    pub log: &'p mut Log<'l>,
    clang: Option<PathBuf>,
    /// What clang has said. Stages share arguments, and would each repeat a remark about one.
    said: Vec<String>,
    /// The dumps that any stage was asked for, and those that a stage had.
    dumps_asked: DumpFlags,
    dumps_offered: DumpFlags,
}

impl<'p, 'l> Pipeline<'p, 'l> {
    pub fn new(job: &'p Job, target: &'p Target, tools: &'p Tools, log: &'p mut Log<'l>) -> Self {
        let (dumps_asked, dumps_offered) = (DumpFlags::empty(), DumpFlags::empty());
        Self { job, target, tools, log, clang: None, said: Vec::new(), dumps_asked, dumps_offered }
    }

    /// Ends a build that succeeded.
    pub fn finish(self) {
        if !self.dumps_asked.is_empty() && !self.dumps_asked.intersects(self.dumps_offered) {
            let warning = "nothing was dumped: no stage of this build makes what was asked for";
            self.log.warn(warning.to_owned());
        }
    }

    pub fn build(&self, number: u32) -> Build<'p> {
        Build::gpu(self.target.id()).number(number)
    }

    /// The bitcode of each input. The sources are compiled as `plan` says, and numbered from 0.
    pub fn compile_all<'o>(
        &mut self,
        inputs: &[Input<'_>],
        plan: impl Fn(&Path, &Source, Build<'p>) -> Compile<'o>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let mut number = 0;
        let bitcode = |input: &Input<'_>| match &input.content {
            Content::Compiled(object) => Ok(object.bitcode.clone()),
            Content::Source(source) => {
                let plan = plan(input.path, source, self.build(number));
                number += 1;
                self.compile(input.path, source, &plan)
            }
        };
        inputs.iter().map(bitcode).collect()
    }

    /// The front end and the optimisation before the link.
    fn compile(
        &mut self,
        path: &Path,
        source: &Source,
        plan: &Compile<'_>,
    ) -> Result<Vec<u8>, Error> {
        let Compile { language, frontend, optimize } = plan;
        let target = self.target;
        frontend.check(target)?;
        optimize.check(target)?;
        let operand = operand(path)?;
        let decoded = source.was_decoded.then(|| temporary(&source.text)).transpose()?;
        let read_source = |emit| {
            let call = Call::new(&frontend.args, emit);
            let call = match language {
                Language::OpenCl => call.target(target, frontend).args(["-x", "cl"]),
                Language::Hip => (call.args([format!("--offload-arch={}", target.id())]))
                    .args(["--cuda-device-only", "--no-gpu-bundle-output", "-x", "hip"])
                    .abi(frontend),
            };
            // The source keeps its name, and so its diagnostics and the headers next to it.
            let remapped = decoded.iter().fold(call, |call, text| {
                call.xclang("-remap-file", [&operand, text.as_os_str()].join(OsStr::new(";")))
            });
            remapped.args([&operand])
        };
        let name = quoted(path);

        self.dump(frontend, DumpFlags::CL, ".cl", &source.text);
        if frontend.dumps.is_set(DumpFlags::I) {
            let call = read_source(Emit::Preprocessed);
            self.dump_call(frontend, DumpFlags::I, ".i", &format!("preprocessing {name}"), &call)?;
        }
        let original = self.run(&format!("compiling {name}"), &read_source(Emit::Bitcode))?;
        self.dump(frontend, DumpFlags::BC_ORIGINAL, "_original.bc", &original);

        // Even at -O0: this is where printf is lowered.
        let call = self.on_ir(optimize, Emit::Optimized("-amdgpu-prelink"), &original);
        let optimized = self.run(&format!("optimising {name}"), &call)?;
        self.dump(optimize, DumpFlags::BC_OPTIMIZED, "_optimized.bc", &optimized);
        Ok(optimized)
    }

    /// Gives `attributes` to every function, as the front end would have for an option.
    pub fn add_attributes(
        &mut self,
        bitcode: &[u8],
        attributes: &[&str],
        step: &Step<'_>,
    ) -> Result<Vec<u8>, Error> {
        // clang has no option for this. In the text form, the last of two equal keys wins.
        let text = self.run("reading bitcode", &self.on_ir(step, Emit::IrText, bitcode))?;
        let closing = format!("{} }}", attributes.join(" "));
        let extend = |line: &[u8]| match line.trim_ascii_end().strip_suffix(b"}") {
            Some(open) if line.starts_with(b"attributes #") => [open, closing.as_bytes()].concat(),
            _ => line.to_vec(),
        };
        let lines: Vec<_> = text.split(|&byte| byte == b'\n').map(extend).collect();
        self.run("applying the link options", &self.on_ir(step, Emit::Bitcode, &lines.join(&b'\n')))
    }

    /// Joins `units`, and takes from `libraries` what they need.
    pub fn link(
        &mut self,
        units: &[Vec<u8>],
        libraries: &[PathBuf],
        step: &Step<'_>,
    ) -> Result<Vec<u8>, Error> {
        step.check(self.target)?;
        let files: Vec<_> = units.iter().map(|unit| temporary(unit)).collect::<Result<_, _>>()?;
        let call = Call::piped(step, Emit::Bitcode, self.target, "cl", b"").args(["-g0"]);
        let call = files.iter().fold(call, |call, file| call.xclang("-mlink-bitcode-file", file));
        let call =
            libraries.iter().fold(call, |call, file| call.xclang("-mlink-builtin-bitcode", file));
        let linked = self.run("linking the bitcode", &call)?;
        self.dump(step, DumpFlags::BC_LINKED, "_linked.bc", &linked);
        Ok(linked)
    }

    /// The device libraries of `plan`. Asked before any compile, this fails early if one is absent.
    pub fn libraries(&self, plan: &Program<'_>) -> Result<Vec<PathBuf>, Error> {
        let names = plan.libraries.names(self.target, plan.link.code_object_version);
        let directory = self.tools.device_libraries()?;
        names.iter().map(|name| library(&directory, name, self.target)).collect()
    }

    /// The link with the device libraries, and the back end.
    pub fn code_object(
        &mut self,
        units: &[Vec<u8>],
        mut libraries: Vec<PathBuf>,
        plan: &Program<'_>,
    ) -> Result<Vec<u8>, Error> {
        let backend = &plan.backend;
        backend.check(self.target)?;
        // The symbols tell, since any input may be instrumented, whatever the first one's options.
        if units.iter().any(|unit| unit.windows(7).any(|symbol| symbol == b"__asan_")) {
            libraries.insert(0, library(&self.tools.device_libraries()?, "asanrtl", self.target)?);
        }
        let linked = self.link(units, &libraries, &plan.link)?;

        let call = self.on_ir(backend, Emit::Optimized("-amdgpu-internalize-symbols"), &linked);
        let program = self.run("optimising the program", &call)?;
        if backend.dumps.is_set(DumpFlags::ISA) {
            let call = self.on_ir(backend, Emit::Assembly, &program);
            self.dump_call(backend, DumpFlags::ISA, ".s", "writing the assembly", &call)?;
        }
        let object = self.run("generating code", &self.on_ir(backend, Emit::Object, &program))?;

        let file = temporary(&object)?;
        let call = Call::new(&[], Emit::CodeObject).target(self.target, backend).args([&*file]);
        let code_object = self.run("linking the code object", &call)?;
        self.dump(backend, DumpFlags::O, ".so", &code_object);
        self.dump(backend, DumpFlags::BIF, ".bin", &code_object);
        Ok(code_object)
    }

    fn on_ir<'i>(&self, step: &Step<'_>, emit: Emit, ir: &'i [u8]) -> Call<'i> {
        Call::piped(step, emit, self.target, "ir", ir)
    }

    /// Runs a call that the output depends on.
    fn run(&mut self, what: &str, call: &Call<'_>) -> Result<Vec<u8>, Error> {
        let Outcome { diagnostics, product } = self.attempt(what, call)?;
        if product.is_err() && diagnostics.contains(r#"Executable "ld.lld" doesn't exist"#) {
            let message = "clang cannot find its linker; install the lld of clang's version, \
                           such as lld-19 for clang-19";
            return Err(Error::NotInstalled(message.to_owned()));
        }
        if !diagnostics.is_empty() && !self.said.contains(&diagnostics) {
            self.said.push(diagnostics.clone());
            self.log.send(Message::Tool(diagnostics));
        }
        product.map_err(|reason| Error::Clang(format!("{what} failed: {reason}")))
    }

    fn attempt(&mut self, what: &str, call: &Call<'_>) -> Result<Outcome, Error> {
        let clang = match &self.clang {
            Some(clang) => clang,
            None => self.clang.insert(self.tools.clang()?),
        };
        self.log.send(Message::Command(call.show(clang)));
        let start = Instant::now();
        let outcome = call.run(clang)?;
        self.log.time(what, start);
        Ok(outcome)
    }

    /// Runs a call only to dump what it makes. The next call has the same diagnostics to report.
    fn dump_call(
        &mut self,
        step: &Step<'_>,
        flag: DumpFlags,
        suffix: &str,
        what: &str,
        call: &Call<'_>,
    ) -> Result<(), Error> {
        match self.attempt(what, call)?.product {
            Ok(text) => self.dump(step, flag, suffix, &text),
            Err(_) => self.skip_dump(&step.dumps.path(suffix), &format!("{what} failed")),
        }
        Ok(())
    }

    fn dump(&mut self, step: &Step<'_>, flag: DumpFlags, suffix: &str, bytes: &[u8]) {
        self.dumps_asked |= step.dumps.flags();
        self.dumps_offered |= flag;
        if !step.dumps.is_set(flag) {
            return;
        }
        let path = step.dumps.path(suffix);
        if self.job.uses(&path) {
            self.skip_dump(&path, "it is an input or the output");
        } else if let Err(cause) = fs::write(&path, bytes) {
            self.skip_dump(&path, &cause.to_string());
        }
    }

    fn skip_dump(&mut self, path: &Path, reason: &str) {
        self.log.warn(format!("cannot write the dump {}: {reason}", quoted(path)));
    }
}

/// A source's path in a form that clang does not take for an option.
fn operand(path: &Path) -> Result<OsString, Error> {
    let starts_with = |text: &OsStr, first: &[u8]| text.as_encoded_bytes().starts_with(first);
    // clang hands the bare file name to its front end, so no directory before it would help.
    if path.file_name().is_some_and(|name| starts_with(name, b"@")) {
        let problem = "clang takes a name that starts with '@' for a file of options; rename it";
        return Err(Error::input(path, problem));
    }
    let is_misleading = starts_with(path.as_os_str(), b"-") || starts_with(path.as_os_str(), b"@");
    Ok(if is_misleading { Path::new(".").join(path).into() } else { path.into() })
}

fn library(directory: &Path, name: &str, target: &Target) -> Result<PathBuf, Error> {
    let path = directory.join(format!("{name}.bc"));
    if path.is_file() {
        return Ok(path);
    }
    let purpose = match name.strip_prefix("oclc_abi_version_") {
        Some(version) => format!("code object version {}", version.trim_end_matches('0')),
        None if name == "asanrtl" => "-fsanitize=address".to_owned(),
        None => target.processor().to_owned(),
    };
    Err(Error::NotInstalled(format!(
        "{purpose} needs the device library {name}.bc, which is not in {}; install a \
         rocm-device-libs that has it, and set OPTDEF_DEVICE_LIBS or ROCM_PATH",
        quoted(directory)
    )))
}

/// A file that is removed when its path is dropped.
fn temporary(bytes: &[u8]) -> Result<TempPath, Error> {
    let mut file = NamedTempFile::with_prefix("optdef-").map_err(Error::temporary_file)?;
    file.write_all(bytes).map_err(Error::temporary_file)?;
    Ok(file.into_temp_path())
}
