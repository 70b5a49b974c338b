//! A HIP job: from the stage views of hiprtc's options to what each stage does.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use hmac_sha256::Hash as Sha256;

use super::consistency;
use super::error::{Error, Result, quoted};
use super::input::InputFile;
use super::object::{self, SourceLanguage};
use super::pipeline::Pipeline;
use super::plan::{Step, joined};
use super::target::Target;
use super::tools::HipHeaders;
use crate::options::stage::View;
use crate::parse::settings::Settings;
use crate::rocm::hip::{self, Mode, Options, Schema, Sink, Stage, stage};
use crate::rocm::opencl::Unit;

pub fn build(
    pipeline: &mut Pipeline<'_, '_>,
    inputs: &[InputFile<'_>],
    settings: &Settings<Schema>,
) -> Result<Vec<u8>> {
    let (job, target) = (pipeline.job, pipeline.target);
    let has_source = job.has_source(SourceLanguage::Hip);
    // clang would read response files anyway, and the driver must see what they hold.
    let parser = job.parser(hip::parser().response_files());
    let parser = if has_source { parser.environment(settings) } else { parser };
    let options = parser.parse_args(&job.hip_args)?;
    pipeline.protect(options.response_files())?;
    let (frontend, request): (stage::Frontend, stage::Link) = (options.view(), options.view());
    // hiprtc hands every --offload-arch to clang, so a second target fails there too.
    let is_other = |id: &&OsStr| Target::parse(&id.to_string_lossy()).as_ref() != Ok(target);
    if let Some(id) = options.values(hip::Id::OffloadArch).find(is_other) {
        let (id, target) = (quoted(id), target.id());
        return Err(Error::Unsupported(format!(
            "--offload-arch asks for {id}, but the target is {target}; a build has one target"
        )));
    }

    let stops_at_bitcode = job.is_compile_only || request.gpu_rdc();
    let ran: &[Stage] = match (has_source, stops_at_bitcode) {
        (true, true) => &[Stage::Frontend, Stage::Optimize],
        (true, false) => Stage::ALL,
        (false, _) => &[],
    };
    let mut unused: Vec<_> = options.unused(ran).collect();
    // These three options act on the job itself, so they need no compile.
    unused.retain(|unused| {
        use hip::Id::{DumpFlags, GpuRdc, OffloadArch};
        has_source || !matches!(unused.argument().id(), DumpFlags | GpuRdc | OffloadArch)
    });
    pipeline.log.options(&options, unused);

    let compiled = inputs.iter().map(|input| input.options(job, hip::parser(), stored(&options)));
    let compiled: Vec<_> = compiled.collect::<Result<_>>()?;
    let equal = |a: &Options<'_>, b: &Options<'_>| a.eq_ignoring(b, &[Sink::Clang]);
    let version = |options: &Options<'_>| match options.is_written(hip::Id::CodeObjectVersion) {
        false if target.is_generic() => 6,
        _ => options.view::<stage::Link>().code_object_version(),
    };
    consistency::check(inputs, &compiled, equal, version, pipeline.log)?;

    // As in hiprtc, the variable for links is read only where compiled code is linked.
    let mut link_args = Vec::new();
    if inputs.iter().any(|input| input.object().is_some()) {
        let more = hip::parser().mode(Mode::Link).environment(settings).parse("")?;
        pipeline.log.options(&more, more.unused(&[Stage::Link, Stage::Backend]));
        link_args.extend(sink(&more.view::<stage::Link>()).map(Cow::into_owned));
    }
    // hiprtc optimises fully, unless a later argument says otherwise.
    let step = |options, dumps| Step::new(SourceLanguage::Hip, "3", version(options), dumps);
    let dumps = request.dumps(pipeline.build(job.link_number())).with_prefix(job.dump_prefix());
    // The link reads no source, so it needs no headers, and it goes on past bitcode.
    let links = Vec::from_iter(compiled.iter().map(|options| {
        let own = step(options, dumps).with(sink(&options.view::<stage::Link>()));
        own.with(&link_args).with(["-nogpuinc", "-fno-gpu-rdc"])
    }));
    let link = &links[0];
    let program = (!stops_at_bitcode).then(|| pipeline.program(inputs, &links)).transpose()?;

    let tools = pipeline.tools;
    let units = pipeline.compile_all(inputs, |path, source, build| {
        let step = step(&options, frontend.dumps(build).with_prefix(job.dump_prefix()))
            .with([unit_id(&options, path, source)])
            .with(["-Wno-gnu-line-marker", "-Wno-missing-prototypes"]);
        let (step, headers) = match (frontend.builtin_header(), tools.hip_headers()) {
            (true, headers) => {
                (step.with(["-D__HIPCC_RTC__", "-nogpuinc"]).with_prelude(), Some(headers?))
            }
            (false, Ok(headers)) => {
                let step = step.with([joined("--rocm-path=", &headers.prefix)]);
                (step.with(headers.version_macros()), Some(headers))
            }
            (false, Err(_)) => (step.with(["-nogpuinc"]), None),
        };
        // The user's own -isystem comes first, and so wins.
        Ok(step.with(sink(&frontend)).with(headers.iter().flat_map(HipHeaders::search_arguments)))
    })?;

    if let Some(program) = program {
        pipeline.generate(&units, program, link)
    } else if job.is_compile_only {
        Ok(object::encode(Unit::Object, SourceLanguage::Hip, target, &stored(&options), &units[0]))
    } else if units.len() > 1 {
        pipeline.join(&units, link)
    } else {
        Ok(units.concat())
    }
}

/// What an object carries. Every option that a link reads is forwarded, so the sink says it all.
fn stored(options: &Options<'_>) -> Vec<OsString> {
    options.view::<stage::Frontend>().sink(Sink::Clang).map(Cow::into_owned).collect()
}

/// clang names a symbol after each unit. Left to itself, it hashes its command line for that.
fn unit_id(options: &Options<'_>, path: &Path, source: &[u8]) -> OsString {
    let mut hash = Sha256::new();
    hash.update(options.cache_key(Stage::Frontend).as_bytes());
    hash.update(path.file_name().unwrap_or_default().as_encoded_bytes());
    hash.update(source);
    let digits: String = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    joined("-cuid=", digits)
}

/// clang warns of `-O4`, which `-Werror` would turn into a failure.
fn sink<'o>(view: &View<'o, Schema>) -> impl Iterator<Item = Cow<'o, OsStr>> + use<'o> {
    view.sink(Sink::Clang).map(|arg| if *arg == *"-O4" { OsStr::new("-O3").into() } else { arg })
}
