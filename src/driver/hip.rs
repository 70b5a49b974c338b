//! A HIP job: from the stage views of hiprtc's options to what each stage does.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use hmac_sha256::Hash as Sha256;

use super::consistency;
use super::error::{Error, quoted};
use super::files::{Content, Input, Source};
use super::object::{Language, Object};
use super::pipeline::Pipeline;
use super::plan::{Compile, Libraries, Program, Step, without_sanitizers};
use super::target::Target;
use crate::hip::{self, OptLevel, Options, Schema, Sink, Stage, stage};
use crate::opencl::{Build, Dumps, Unit};
use crate::settings::Settings;
use crate::stage::View;

const STAGES: [Stage; 4] = [Stage::Frontend, Stage::Optimize, Stage::Link, Stage::Backend];

pub fn build(
    pipeline: &mut Pipeline<'_, '_>,
    inputs: &[Input<'_>],
    settings: &Settings<Schema>,
) -> Result<Vec<u8>, Error> {
    let (job, target) = (pipeline.job, pipeline.target);
    let has_source = job.has_source(Language::Hip);
    // clang would read response files anyway, and the driver must see what they hold.
    let parser = hip::parser().response_files();
    let parser = if has_source { parser.environment(settings) } else { parser };
    let options = parser.parse_args(&job.hip_args)?;
    let (frontend, request): (stage::Frontend, stage::Link) = (options.view(), options.view());
    check_target(frontend.offload_arch(), target)?;

    let stops_at_bitcode = job.is_compile_only || request.gpu_rdc();
    let ran = match (has_source, stops_at_bitcode) {
        (true, true) => &STAGES[..2],
        (true, false) => &STAGES,
        (false, _) => &[],
    };
    let mut unused: Vec<_> = options.unused(ran).collect();
    // These three act on the job itself, so they need no compile.
    unused.retain(|unused| {
        use hip::Id::{DumpFlags, GpuRdc, OffloadArch};
        has_source || !matches!(unused.argument().id(), DumpFlags | GpuRdc | OffloadArch)
    });
    pipeline.log.options(&options, unused);

    let compiled = inputs.iter().map(|input| match &input.content {
        Content::Source(_) => Ok(hip::parse_args(stored(&options))?),
        Content::Compiled(object) => {
            hip::parse_args(&object.options).map_err(|refusal| input.refuse_options(&refusal))
        }
    });
    let compiled: Vec<_> = compiled.collect::<Result<_, Error>>()?;
    let equal = |a: &Options<'_>, b: &Options<'_>| a.eq_ignoring(b, &[Sink::Clang]);
    let version = |options: &Options<'_>| options.view::<stage::Link>().code_object_version();
    consistency::check(inputs, &compiled, equal, version, pipeline.log)?;

    let plan = program(&compiled[0], request.dumps(pipeline.build(job.link_number())));
    let libraries = if stops_at_bitcode { Vec::new() } else { pipeline.libraries(&plan)? };
    let headers = match has_source && frontend.builtin_header() {
        true => builtin_header(&pipeline.tools.hip_prefix()?),
        false => vec!["-nogpuinc".into()],
    };
    let units = pipeline.compile_all(inputs, |path, source, build| {
        let first = [&headers[..], &[unit_id(&options, path, source)]].concat();
        compile(&options, first, build)
    })?;

    if job.is_compile_only {
        let (target, options, bitcode) = (target.clone(), stored(&options), units.concat());
        Ok(Object { unit: Unit::Object, language: Language::Hip, target, options, bitcode }
            .encode())
    } else if !stops_at_bitcode {
        pipeline.code_object(&units, libraries, &plan)
    } else if units.len() > 1 {
        pipeline.link(&units, &[], &plan.link)
    } else {
        Ok(units.concat())
    }
}

fn check_target(offload_arch: Option<&OsStr>, target: &Target) -> Result<(), Error> {
    match offload_arch {
        Some(id) if Target::parse(&id.to_string_lossy()).as_ref() != Ok(target) => {
            let (id, target) = (quoted(id), target.id());
            Err(Error::Unsupported(format!(
                "--offload-arch asks for {id}, but the target is {target}; a build has one target"
            )))
        }
        _ => Ok(()),
    }
}

/// What an object carries. Every option that a link reads is forwarded, so the sink says it all.
fn stored(options: &Options<'_>) -> Vec<OsString> {
    options.view::<stage::Frontend>().sink(Sink::Clang).map(Cow::into_owned).collect()
}

/// Stands in for the header that is built into hiprtc.
fn builtin_header(prefix: &Path) -> Vec<OsString> {
    let rocm_path = ["--rocm-path=".as_ref(), prefix.as_os_str()].join(OsStr::new(""));
    vec![rocm_path, "-include".into(), "hip/hip_runtime.h".into()]
}

/// clang names a symbol after each unit. Left to itself, it hashes its command line for that.
fn unit_id(options: &Options<'_>, path: &Path, source: &Source) -> OsString {
    let mut hash = Sha256::new();
    hash.update(options.cache_key(Stage::Frontend).as_bytes());
    hash.update(path.file_name().unwrap_or_default().as_encoded_bytes());
    hash.update(&source.text);
    let digits: String = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("-cuid={digits}").into()
}

fn compile<'o>(options: &'o Options<'_>, first: Vec<OsString>, build: Build<'o>) -> Compile<'o> {
    let view: stage::Frontend = options.view();
    let frontend =
        Step::new(level(view.opt_level()), view.code_object_version(), view.dumps(build))
            .with(first)
            .with([["-std=".as_ref(), view.std()].join(OsStr::new(""))])
            .with(sink(&view));

    let view: stage::Optimize = options.view();
    let optimize =
        Step::new(level(view.opt_level()), view.code_object_version(), view.dumps(build))
            .with(sink(&view));
    Compile { language: Language::Hip, frontend, optimize }
}

fn program<'o>(options: &Options<'_>, dumps: Dumps<'o>) -> Program<'o> {
    let view: stage::Backend = options.view();
    let backend = Step::new(level(view.opt_level()), view.code_object_version(), dumps)
        .with(without_sanitizers(sink(&view)));

    let view: stage::Link = options.view();
    // The link is an OpenCL compile, which knows this switch only by its OpenCL name.
    let link = Step::new(level(view.opt_level()), view.code_object_version(), dumps)
        .with(sink(&view))
        .with(view.flush_denormals_to_zero().then_some("-cl-denorms-are-zero"));
    // To clang, -Ofast implies -ffast-math, which implies -ffinite-math-only, unless taken back.
    let lacks = |negation: &str| sink(&view).all(|arg| *arg != *negation);
    let is_fast =
        view.fast_math() || view.opt_level() == OptLevel::Ofast && lacks("-fno-fast-math");
    let libraries = Libraries {
        language: Language::Hip,
        denorms_are_zero: view.flush_denormals_to_zero(),
        unsafe_math: is_fast,
        finite_only: view.finite_math_only() || is_fast && lacks("-fno-finite-math-only"),
        correctly_rounded_sqrt: view.correctly_rounded_divide_sqrt(),
        wavefront_size_64: view.wavefront_size_64() == Some(true),
    };
    Program { link, libraries, backend }
}

/// clang warns of `-O4`, which `-Werror` would turn into a failure.
fn sink<'o>(view: &View<'o, Schema>) -> impl Iterator<Item = Cow<'o, OsStr>> + use<'o> {
    view.sink(Sink::Clang).map(|arg| if *arg == *"-O4" { OsStr::new("-O3").into() } else { arg })
}

fn level(level: OptLevel) -> &'static str {
    if level == OptLevel::O4 { "3" } else { level.name() }
}
