//! The stages of a build, for both languages. Each dumps what it has made, if the options ask.
//!
//! The calls that lead to the output are the same whatever is dumped, and so is the output.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::accuracy;
use super::clang::{self, Answer, BITCODE, ToolCall, words};
use super::error::{Error, Result, quoted};
use super::headers;
use super::input::{self, InputContent, InputFile};
use super::job::Job;
use super::libraries::{offer, require};
use super::log::{Log, Message};
use super::object::SourceLanguage;
use super::plan::{PRELUDE, Step, check_word, joined};
use super::process::{STDOUT, Scratch, ToolOutcome};
use super::target::Target;
use super::tools::Tools;
use crate::emit::files::FileWriter;
use crate::rocm::opencl::{Build, DumpFlags};

/// A unit keeps its symbols for the link. The step runs even at -O0, since it lowers printf.
const OPTIMIZE_UNIT: &str =
    "-emit-llvm-bc -mllvm -amdgpu-prelink -mllvm -amdgpu-internalize-symbols=0";
const OPTIMIZE_PROGRAM: &str = "-emit-llvm-bc -mllvm -amdgpu-internalize-symbols";

/// Bitcode, or machine code in an ELF file.
type Code = Vec<u8>;

/// A source for which clang has said what it would run.
struct PreparedSource<'s, 'o> {
    path: &'s Path,
    text: &'s [u8],
    step: Step<'o>,
    answer: Answer,
    /// The end of each command that reads the source: its language, its name and its overlay.
    operands: [OsString; 4],
    /// The files that the options have clang write, such as a depfile.
    side_outputs: Vec<PathBuf>,
}

pub struct Pipeline<'p, 'l> {
    pub job: &'p Job,
    pub target: &'p Target,
    pub tools: &'p Tools,
    pub log: &'p mut Log<'l>,
    writer: &'p mut FileWriter,
    scratch: Scratch<'p>,
    /// The dumps that any stage was asked for, and those that a stage had.
    dumps_asked: DumpFlags,
    dumps_offered: DumpFlags,
}

impl<'p, 'l> Pipeline<'p, 'l> {
    pub fn new(
        job: &'p Job,
        target: &'p Target,
        tools: &'p Tools,
        log: &'p mut Log<'l>,
        writer: &'p mut FileWriter,
    ) -> Result<Self> {
        Ok(Self {
            job,
            target,
            tools,
            log,
            writer,
            scratch: Scratch::new(tools, &job.interrupt)?,
            dumps_asked: DumpFlags::empty(),
            dumps_offered: DumpFlags::empty(),
        })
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

    /// Notes files that the build reads, and fails if the output or the log is one of them.
    pub fn protect(&mut self, files: impl IntoIterator<Item: Into<PathBuf>>) -> Result<()> {
        self.writer.protect(files);
        self.job.check_destinations(self.writer, self.log.file())
    }

    /// The bitcode of each input. The sources are compiled as `plan` says, and numbered from 0.
    pub fn compile_all<'o>(
        &mut self,
        inputs: &[InputFile<'_>],
        plan: impl Fn(&Path, &[u8], Build<'p>) -> Result<Step<'o>>,
    ) -> Result<Vec<Code>> {
        // The headers of all sources are known before the first dump could replace one.
        let mut sources = Vec::new();
        for (at, InputFile { path, content, .. }) in inputs.iter().enumerate() {
            if let InputContent::Source { text, was_decoded } = content {
                let step = plan(path, text, self.build(sources.len() as u32))?;
                sources.push((at, self.prepare(path, text, *was_decoded, step)?));
            }
        }
        let mut side_outputs = sources.iter().flat_map(|(_, source)| &source.side_outputs);
        if let Some(path) = side_outputs.find(|path| self.writer.is_protected(path)) {
            let problem = format!("clang is to write {}, which is also an input", quoted(path));
            return Err(Error::Usage(problem));
        }
        let stored = |input: &InputFile<'_>| input.object().map(|object| object.bitcode.clone());
        let mut units: Vec<_> = inputs.iter().map(|it| stored(it).unwrap_or_default()).collect();
        for (at, source) in sources {
            units[at] = self.compile(&source)?;
        }
        Ok(units)
    }

    /// Asks clang how it would compile a source, and which files it would read for that.
    fn prepare<'s, 'o>(
        &mut self,
        path: &'s Path,
        text: &'s [u8],
        was_decoded: bool,
        step: Step<'o>,
    ) -> Result<PreparedSource<'s, 'o>> {
        let (operand, what) = (input::operand(path)?, format!("compiling {}", quoted(path)));
        let (language, prelude) = match step.language {
            SourceLanguage::OpenCl => ("cl", include_str!("prelude/opencl.h")),
            SourceLanguage::Hip => ("hip", include_str!("prelude/hip.h")),
        };
        let answer = self.ask(&what, &step, "-nogpulib -c -emit-llvm -o -", &[&operand])?;
        // A decoded source keeps its name, and so its diagnostics and the headers next to it.
        let files = [(PRELUDE.as_ref(), prelude.as_bytes()), (path, text)];
        let overlay = self.scratch.overlay(&files[..1 + usize::from(was_decoded)])?;
        let operands = [language.into(), operand, "-ivfsoverlay".into(), overlay.into()];

        // If the source has errors, the compile will report them.
        let rule = self.scratch.write("headers", b"")?;
        let mut list = answer.on_source(what, headers::LIST, &operands).command;
        let side_outputs = headers::divert_side_outputs(&mut list, &self.scratch.path("side"));
        list.extend(["-dependency-file".into(), rule.clone().into()]);
        self.scratch.run(&list, b"")?;
        self.protect(headers::in_rule(&fs::read(rule).unwrap_or_default()))?;
        self.protect(&answer.binary_inputs)?;
        Ok(PreparedSource { path, text, step, answer, operands, side_outputs })
    }

    /// The front end and the optimisation before the link.
    fn compile(&mut self, source: &PreparedSource<'_, '_>) -> Result<Code> {
        let PreparedSource { path, text, step, answer, operands, .. } = source;
        let name = quoted(path);
        let read = |verb, action| answer.on_source(format!("{verb} {name}"), action, operands);

        self.dump(step, DumpFlags::CL, ".cl", text);
        self.dump_call(step, DumpFlags::I, ".i", read("preprocessing", "-E"))?;
        let original = self.run(read("compiling", BITCODE))?;
        self.dump(step, DumpFlags::BC_ORIGINAL, "_original.bc", &original);
        let call = answer.on_ir(&format!("optimising {name}"), OPTIMIZE_UNIT, &original);
        let unit = self.run(call)?;
        self.dump(step, DumpFlags::BC_OPTIMIZED, "_optimized.bc", &unit);
        Ok(unit)
    }

    /// How clang would make a code object of the `inputs`, each of which asks for one of the
    /// `links`. It is asked before any compile, so that a missing library fails the build early.
    pub fn program(&mut self, inputs: &[InputFile<'_>], links: &[Step<'_>]) -> Result<Answer> {
        let mut program = self.link_of_one(&links[0])?;
        for at in distinct(links).skip(1) {
            if let Err(library) = accuracy::restrict(&mut program, &self.link_of_one(&links[at])?) {
                let (library, first) = (quoted(library), quoted(inputs[0].path));
                let problem =
                    format!("it needs the device library {library}, but {first} does not");
                return Err(Error::input(inputs[at].path, problem));
            }
        }
        self.protect(&program.libraries)?;
        Ok(program)
    }

    fn link_of_one(&mut self, step: &Step<'_>) -> Result<Answer> {
        let (directory, offered) = (self.tools.device_libraries()?, self.scratch.path(""));
        offer(&directory, self.target, step.code_object_version(), &self.scratch)?;
        let mut answer = self.ask_link(step, &joined("--rocm-device-lib-path=", &offered))?;
        let real = |it: &PathBuf| Some(directory.join(it.strip_prefix(&offered).ok()?));
        answer.libraries =
            answer.libraries.iter().filter_map(real).filter(|it| it.exists()).collect();
        if answer.linker.is_empty() { Err(no_code()) } else { Ok(answer) }
    }

    /// Refuses a `library` whose options would cost one of its `inputs` accuracy in a later link.
    pub fn check_library(
        &mut self,
        library: &Step<'_>,
        inputs: &[InputFile<'_>],
        links: &[Step<'_>],
    ) -> Result<()> {
        let own = self.ask_link(library, "-nogpulib".as_ref())?;
        for at in distinct(links).filter(|&at| links[at].args != library.args) {
            let input = self.ask_link(&links[at], "-nogpulib".as_ref())?;
            if let Some(liberty) = accuracy::excess(&own, &input) {
                let problem = format!(
                    "in one library with the other inputs it would get {}, which it did not ask \
                     for; compile them with the same -Wf options",
                    quoted(liberty)
                );
                return Err(Error::input(inputs[at].path, problem));
            }
        }
        Ok(())
    }

    /// Gives `attributes` to every function, as the front end would have for an option.
    pub fn add_attributes(&mut self, ir: &[u8], attributes: &[u8], how: &Answer) -> Result<Code> {
        // clang has no option for this. In the text form, the last of two equal keys wins.
        let text = self.run(how.on_ir("reading bitcode", "-emit-llvm -disable-llvm-passes", ir))?;
        let extend = |line: &[u8]| match line.trim_ascii_end().strip_suffix(b"}") {
            Some(open) if line.starts_with(b"attributes #") => [open, attributes, b"}"].concat(),
            _ => line.to_vec(),
        };
        let lines: Vec<_> = text.split(|&byte| byte == b'\n').map(extend).collect();
        self.run(how.on_ir("applying the link options", BITCODE, &lines.join(&b'\n')))
    }

    /// Joins `units`, without the device libraries.
    pub fn join(&mut self, units: &[Code], step: &Step<'_>) -> Result<Code> {
        let mut answer = self.ask_link(step, "-nogpulib".as_ref())?;
        answer.libraries.clear();
        self.link(units, &answer, step)
    }

    /// Links into an empty source, since only with a source does clang give the functions of the
    /// libraries its floating-point attributes. An empty HIP source would define a symbol, so
    /// C++ stands in for HIP.
    fn link(&mut self, units: &[Code], how: &Answer, step: &Step<'_>) -> Result<Code> {
        let language = if step.language == SourceLanguage::Hip { "-x c++" } else { "-x cl" };
        let mut call = how.on_ir("linking the bitcode", language, b"");
        for (number, unit) in units.iter().enumerate() {
            let file = self.scratch.write(format!("unit{number}"), unit)?;
            call.command.extend(["-mlink-bitcode-file".into(), file.into()]);
        }
        let builtin = |file: &PathBuf| ["-mlink-builtin-bitcode".into(), file.into()];
        call.command.extend(how.libraries.iter().flat_map(builtin).chain(words(BITCODE)));
        let linked = self.run(call)?;
        self.dump(step, DumpFlags::BC_LINKED, "_linked.bc", &linked);
        Ok(linked)
    }

    /// The link with the device libraries, and the back end.
    pub fn generate(&mut self, units: &[Code], mut how: Answer, step: &Step<'_>) -> Result<Code> {
        // Any input may be instrumented, whatever the first one's options are, so its symbols decide.
        if units.iter().any(|unit| unit.windows(7).any(|symbol| symbol == b"__asan_")) {
            let directory = self.tools.device_libraries()?;
            how.libraries.insert(0, require(&directory, "asanrtl", "-fsanitize=address")?);
            self.protect(&how.libraries[..1])?;
        }
        let linked = self.link(units, &how, step)?;
        let program = self.run(how.on_ir("optimising the program", OPTIMIZE_PROGRAM, &linked))?;
        let call = how.on_ir("writing the assembly", "-S -disable-llvm-passes", &program);
        self.dump_call(step, DumpFlags::ISA, ".s", call)?;
        let call = how.on_ir("generating code", "-emit-obj -disable-llvm-passes", &program);
        let object = self.run(call)?;
        self.scratch.write(&how.object, &object)?;

        let what = "linking the code object".to_owned();
        let code_object = self.run(ToolCall { what, command: how.linker, stdin: b"" })?;
        self.dump(step, DumpFlags::O, ".so", &code_object);
        self.dump(step, DumpFlags::BIF, ".bin", &code_object);
        Ok(code_object)
    }

    fn ask_link(&mut self, step: &Step<'_>, libraries: &OsStr) -> Result<Answer> {
        // A user's -c or -emit-llvm must not stop the link early. The units have their debug
        // information and their instrumentation already, so the link adds neither.
        let args = step.args.iter().filter(|&arg| arg != "-c" && arg != "-emit-llvm").cloned();
        let (step, output) = (Step { args: args.collect(), ..*step }, self.scratch.path(STDOUT));
        let own = "-g0 -fno-sanitize=all - -o";
        self.ask("checking the arguments", &step, own, &[output.as_ref(), libraries])
    }

    /// Asks clang what it would run, and checks the words into which it has turned the user's.
    fn ask(&mut self, what: &str, step: &Step<'_>, own: &str, paths: &[&OsStr]) -> Result<Answer> {
        step.check(self.target)?;
        let mut query = clang::query(&self.tools.clang()?, step, self.target);
        query.extend(words(own).chain(paths.iter().map(OsString::from)));
        let ToolOutcome { stderr, product } = self.scratch.run(&query, b"")?;
        let (diagnostics, commands) = clang::read_answer(&stderr);
        self.log.tool(&diagnostics);
        product.map_err(|reason| clang::failure(what, &reason, &diagnostics))?;
        commands.iter().flatten().try_for_each(check_word)?;
        Answer::of(commands).ok_or_else(no_code)
    }

    /// Runs a call that the output depends on.
    fn run(&mut self, call: ToolCall<'_>) -> Result<Code> {
        let ToolOutcome { stderr, product } = self.attempt(&call)?;
        let lines = clang::printable(&stderr);
        self.log.tool(&lines);
        let product = product.map_err(|reason| clang::failure(&call.what, &reason, &lines))?;
        // An argument such as -mllvm -help succeeds, and prints text.
        let is_code = product.starts_with(b"BC\xc0\xde") || product.starts_with(b"\x7fELF");
        let wants_text = call.command.iter().any(|word| word == "-emit-llvm");
        if is_code || wants_text { Ok(product) } else { Err(no_code()) }
    }

    fn attempt(&mut self, call: &ToolCall<'_>) -> Result<ToolOutcome> {
        self.log.send(Message::Command(clang::show(&call.command)));
        let start = Instant::now();
        self.scratch.run(&call.command, call.stdin).inspect(|_| self.log.time(&call.what, start))
    }

    /// Runs a call only to dump what it makes. Its diagnostics are dropped, since the call that
    /// follows it reports the same ones.
    fn dump_call(
        &mut self,
        step: &Step<'_>,
        flag: DumpFlags,
        suffix: &str,
        call: ToolCall<'_>,
    ) -> Result<()> {
        if step.dumps.is_set(flag) {
            match self.attempt(&call)?.product {
                Ok(text) => self.dump(step, flag, suffix, &text),
                Err(_) => self.skip_dump(&step.dumps.path(suffix), &(call.what + " failed")),
            }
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
        if self.job.is_output(&path) {
            self.skip_dump(&path, "it is also the output");
        } else if let Err(failure) = self.writer.write(&path, bytes) {
            self.skip_dump(&path, &failure.cause.to_string());
        }
    }

    fn skip_dump(&mut self, path: &Path, reason: &str) {
        self.log.warn(format!("cannot write the dump {}: {reason}", quoted(path)));
    }
}

/// The position of the first of each kind of step. Most inputs of a link ask for the same.
fn distinct(steps: &[Step<'_>]) -> impl Iterator<Item = usize> {
    let mut seen = HashSet::new();
    (0..steps.len()).filter(move |&at| seen.insert(&steps[at].args))
}

fn no_code() -> Error {
    Error::Clang("an argument such as -E or -S kept clang from making code".to_owned())
}
