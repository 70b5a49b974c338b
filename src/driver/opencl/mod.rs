//! An OpenCL job: which stages run, and with whose options.

mod stored;
mod views;

use super::consistency;
use super::error::{Error, quoted};
use super::files::Input;
use super::job::Job;
use super::object::{Language, Object};
use super::pipeline::Pipeline;
use crate::Parser;
use crate::opencl::{self, Id, Mode, Options, Schema, Stage, Unit, stage};
use crate::settings::Settings;
use crate::stage::Unused;
pub use views::{logging, refuse_unsupported};

/// What a job makes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Object,
    Library,
    CodeObject,
}

impl Product {
    /// The stages that run after the sources are compiled.
    fn link_stages(self) -> &'static [Stage] {
        match self {
            Self::Object => &[],
            Self::Library => &[Stage::Link],
            Self::CodeObject => &[Stage::Link, Stage::Backend],
        }
    }
}

/// The options for the sources. As in a runtime, only a compile reads their variables.
pub fn parse<'j>(job: &'j Job, settings: &Settings<Schema>) -> Result<Options<'j>, Error> {
    let settings = Some(settings).filter(|_| job.has_source(Language::OpenCl));
    Ok(parser(job, settings).parse(&job.options)?)
}

fn parser(job: &Job, settings: Option<&Settings<Schema>>) -> Parser<Schema> {
    let parser = if job.is_internal { opencl::parser().internal() } else { opencl::parser() };
    settings.into_iter().fold(parser, Parser::environment)
}

pub fn build(
    pipeline: &mut Pipeline<'_, '_>,
    inputs: &[Input<'_>],
    options: &Options<'_>,
    settings: &Settings<Schema>,
) -> Result<Vec<u8>, Error> {
    let (job, target) = (pipeline.job, pipeline.target);
    let linker = parser(job, Some(settings).filter(|_| !job.is_compile_only)).mode(Mode::Link);
    let link = linker.source_name("link-options").parse(&job.link_options)?;

    // Either string may ask for a library or for dumps. What the inputs once asked for is over.
    let mut request = options.clone();
    request.merge(&link);
    let request: stage::Link = request.view();
    let product = match (job.is_compile_only, request.create_library()) {
        (true, _) => Product::Object,
        (false, true) => Product::Library,
        (false, false) => Product::CodeObject,
    };
    report_unused(pipeline, options, &link, product);
    if request.enable_link_options() && product == Product::CodeObject {
        pipeline.log.warn("'-enable-link-options' had no effect: it needs -create-library".into());
    }

    // A source is linked as its object would be, so one step or two make no difference.
    let compiled = inputs.iter().map(|input| stored::options_of(input, options));
    let compiled: Vec<_> = compiled.collect::<Result<_, _>>()?;
    let link = stored::to_merge(&link)?;
    let merge = |(input, compiled): (&Input<'_>, &Options<'static>)| {
        let mut merged = compiled.clone();
        merged.merge_link(&link, input.unit());
        merged
    };
    let merged: Vec<_> = inputs.iter().zip(&compiled).map(merge).collect();
    let version = |options: &Options<'_>| options.view::<stage::Link>().code_object_version();
    consistency::check(inputs, &merged, stored::are_consistent, version, pipeline.log)?;

    let first = &merged[0];
    let dumps = request.dumps(pipeline.build(job.link_number()));
    let plan = views::program(first, &link, dumps);
    let libraries = match product {
        Product::CodeObject => pipeline.libraries(&plan)?,
        Product::Object | Product::Library => Vec::new(),
    };
    let mut units = pipeline.compile_all(inputs, |_, _, build| views::compile(options, build))?;

    let store = |unit, options, bitcode| {
        Object { unit, language: Language::OpenCl, target: target.clone(), options, bitcode }
            .encode()
    };
    match product {
        Product::Object => Ok(store(Unit::Object, stored::arguments(options), units.concat())),
        Product::Library => {
            let arguments = stored::library_arguments(first, request.enable_link_options());
            Ok(store(Unit::Library, arguments, pipeline.link(&units, &[], &plan.link)?))
        }
        Product::CodeObject => {
            for (at, unit) in units.iter_mut().enumerate() {
                let offered = views::attributes(&link, &compiled[at]);
                let gained = views::attributes(&merged[at], &compiled[at]);
                if !gained.is_empty() {
                    *unit = pipeline.add_attributes(unit, &gained, &plan.link)?;
                } else if !offered.is_empty() {
                    pipeline.log.warn(format!(
                        "the link options do not apply to {}, a library that was made without \
                         -enable-link-options",
                        quoted(inputs[at].path)
                    ));
                }
            }
            pipeline.code_object(&units, libraries, &plan)
        }
    }
}

fn report_unused(
    pipeline: &mut Pipeline<'_, '_>,
    options: &Options<'_>,
    link: &Options<'_>,
    product: Product,
) {
    let ran = [&[Stage::Frontend, Stage::Optimize], product.link_stages()].concat();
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
    pipeline.log.options(link, link.unused(product.link_stages()));
}
