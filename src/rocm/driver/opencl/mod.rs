//! An OpenCL job: which stages run, and with whose options.

mod stored;
mod views;

use std::path::Path;

use super::{InputFile, Job, Language, Pipeline, Result, Target, consistency, object, quoted};
use crate::options::Parser;
use crate::options::stage::Unused;
use crate::parse::settings::Settings;
use crate::rocm::opencl::{self, Id, Mode, Options, Schema, Stage, Unit, stage};
pub use views::refuse_unsupported;

/// The options for the sources. As in a runtime, only a compile reads their variables.
pub fn parse<'j>(job: &'j Job, settings: &Settings<Schema>) -> Result<Options<'j>> {
    let settings = Some(settings).filter(|_| job.has_source(Language::OpenCl));
    Ok(parser(job, settings).parse(&job.options)?)
}

fn parser(job: &Job, settings: Option<&Settings<Schema>>) -> Parser<Schema> {
    settings.into_iter().fold(job.parser(opencl::parser()), Parser::environment)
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
    let linker = parser(job, Some(settings).filter(|_| !job.is_compile_only)).mode(Mode::Link);
    let link = linker.source_name("link-options").parse(&job.link_options)?;

    // Either string may ask for a library or for dumps. What the inputs once asked for is over.
    let mut request = options.clone();
    request.merge(&link)?;
    let request: stage::Link = request.view();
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

    let first = &merged[0];
    let dumps = request.dumps(pipeline.build(job.link_number()));
    let step = views::program(first, &compiled[0], &link, dumps);
    let program = makes_program.then(|| pipeline.program(&step)).transpose()?;
    let mut units = pipeline.compile_all(inputs, |path, _, build| {
        Ok(views::compile(&completed(options, path, target)?, options.dumps(build)))
    })?;

    let Some(program) = program else {
        let (unit, options, bitcode) = if job.is_compile_only {
            (Unit::Object, stored::arguments(&compiled[0]), units.concat())
        } else {
            let arguments = stored::library_arguments(first, request.enable_link_options());
            (Unit::Library, arguments, pipeline.join(&units, &step)?)
        };
        return Ok(object::encode(unit, Language::OpenCl, target, &options, &bitcode));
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
    pipeline.generate(&units, program, &step)
}

fn report_unused(pipeline: &mut Pipeline<'_, '_>, options: &Options<'_>, link_stages: &[Stage]) {
    let ran = [&[Stage::Frontend, Stage::Optimize], link_stages].concat();
    let mut unused: Vec<_> = options.unused(&ran).collect();
    if !pipeline.job.has_source(Language::OpenCl) {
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
