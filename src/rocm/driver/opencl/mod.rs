//! An OpenCL job: which stages run, and with whose options.

mod stored;
mod views;

use std::path::Path;

use super::consistency;
use super::error::{Result, quoted};
use super::input::InputFile;
use super::job::Job;
use super::object::{self, SourceLanguage};
use super::pipeline::Pipeline;
use super::target::Target;
use crate::options::stage::Unused;
use crate::parse::settings::Settings;
use crate::rocm::opencl::{self, Build, Dumps, Id, Mode, Options, Schema, Stage, Unit, stage};
pub use views::refuse_unsupported;

/// The options for the sources. As in a runtime, the environment adds to them only if there is a
/// source to compile.
pub fn parse<'j>(job: &'j Job, settings: &Settings<Schema>) -> Result<Options<'j>> {
    let parser = job.parser(opencl::parser());
    let has_source = job.has_source(SourceLanguage::OpenCl);
    let parser = if has_source { parser.environment(settings) } else { parser };
    Ok(parser.parse(&job.options)?)
}

/// `options`, with the defaults that follow from the target and from the name of a source.
fn completed<'a>(options: &Options<'a>, path: &Path, target: &Target) -> Result<Options<'a>> {
    let is_cpp = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("clcpp"));
    let mut completed = options.clone();
    for (applies, id, default) in [
        (is_cpp, Id::Language, "-x clc++"),
        (target.is_generic(), Id::CodeObjectVersion, "-code-object-version=6"),
    ] {
        if applies && !options.is_written(id) {
            completed.merge(&opencl::parse(default)?)?;
        }
    }
    Ok(completed)
}

pub fn build(
    pipeline: &mut Pipeline<'_, '_>,
    inputs: &[InputFile<'_>],
    options: &Options<'_>,
    settings: &Settings<Schema>,
) -> Result<Vec<u8>> {
    let (job, target) = (pipeline.job, pipeline.target);
    let linker = job.parser(opencl::parser()).mode(Mode::Link);
    let linker = if job.is_compile_only { linker } else { linker.environment(settings) };
    let link = linker.source_name("link-options").parse(&job.link_options)?;

    // Either string may ask for a library or for dumps. The inputs' own wishes do not count.
    let mut both = options.clone();
    both.merge(&link)?;
    let request: stage::Link = both.view();
    let link_stages: &[Stage] = match (job.is_compile_only, request.create_library()) {
        (true, _) => &[],
        (false, true) => &[Stage::Link],
        (false, false) => &[Stage::Link, Stage::Backend],
    };
    let makes_program = link_stages.contains(&Stage::Backend);
    report_unused(pipeline, options, link_stages);
    pipeline.log.options(&link, link.unused(link_stages));
    if request.enable_link_options() && makes_program {
        pipeline.log.warn("'-enable-link-options' had no effect: it needs -create-library".into());
    }

    // A source is linked as its object would be, so one step or two make no difference.
    let compiled = inputs.iter().map(|input| {
        let source = stored::arguments(&completed(options, input.path, target)?);
        input.options(job, opencl::parser(), source)
    });
    let compiled: Vec<_> = compiled.collect::<Result<_>>()?;
    let link = stored::to_merge(&link)?;
    let merge = |(input, compiled): (&InputFile<'_>, &Options<'static>)| {
        let mut merged = compiled.clone();
        merged.merge_link(&link, input.object().map_or(Unit::Object, |object| object.unit))?;
        Ok(merged)
    };
    let merged: Vec<_> = inputs.iter().zip(&compiled).map(merge).collect::<Result<_>>()?;
    let version = |options: &Options<'_>| options.view::<stage::Link>().code_object_version();
    consistency::check(inputs, &merged, stored::are_consistent, version, pipeline.log)?;

    let dumps = dumps_of(job, &both, pipeline.build(job.link_number()));
    let links = merged.iter().zip(&compiled).map(|(it, own)| views::program(it, own, &link, dumps));
    let links = Vec::from_iter(links);
    let program = makes_program.then(|| pipeline.program(inputs, &links)).transpose()?;
    let mut units = pipeline.compile_all(inputs, |path, _, build| {
        Ok(views::compile(&completed(options, path, target)?, dumps_of(job, options, build)))
    })?;

    let Some(program) = program else {
        let (unit, options, bitcode) = if job.is_compile_only {
            (Unit::Object, stored::arguments(&compiled[0]), units.concat())
        } else {
            let arguments = stored::library_arguments(&merged, request.enable_link_options());
            let library = opencl::parse_args(&arguments)?;
            let step = views::program(&library, &library, &link, dumps);
            pipeline.check_library(&step, inputs, &links)?;
            (Unit::Library, arguments, pipeline.join(&units, &step)?)
        };
        return Ok(object::encode(unit, SourceLanguage::OpenCl, target, &options, &bitcode));
    };
    for (at, unit) in units.iter_mut().enumerate() {
        let offered = views::attributes(&link, &compiled[at]);
        let gained = views::attributes(&merged[at], &compiled[at]);
        if !gained.is_empty() {
            *unit = pipeline.add_attributes(unit, gained.join(" ").as_bytes(), &program)?;
        } else if !offered.is_empty() {
            pipeline.log.warn(format!(
                "the link options do not apply to {}, a library that was made without \
                 -enable-link-options",
                quoted(inputs[at].path)
            ));
        }
    }
    pipeline.generate(&units, program, &links[0])
}

fn dumps_of<'d>(job: &'d Job, options: &'d Options<'_>, build: Build<'d>) -> Dumps<'d> {
    let dumps = options.dumps(build);
    if options.is_seen(Id::DumpPrefix) { dumps } else { dumps.with_prefix(job.dump_prefix()) }
}

fn report_unused(pipeline: &mut Pipeline<'_, '_>, options: &Options<'_>, link_stages: &[Stage]) {
    let ran = [&[Stage::Frontend, Stage::Optimize], link_stages].concat();
    let mut unused: Vec<_> = options.unused(&ran).collect();
    if !pipeline.job.has_source(SourceLanguage::OpenCl) {
        // Options that shape code reach a link only through a compile, and there was none.
        let shapes_code = |unused: &Unused<'_, Schema>| {
            let argument = unused.argument();
            argument.descriptor().is_cached()
                && !matches!(argument.id(), Id::CreateLibrary | Id::EnableLinkOptions)
        };
        unused.retain(|unused| !shapes_code(unused));
        unused.extend(options.unused(&[]).filter(shapes_code));
    }
    pipeline.log.options(options, unused);
}
