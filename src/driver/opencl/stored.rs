//! The options that an OpenCL object or library carries.

use std::ffi::{OsStr, OsString};

use crate::Argument;
use crate::driver::error::Error;
use crate::driver::files::{Content, Input};
use crate::opencl::{self, Id, Options, stage};

/// The options that shape the code, as arguments. Like a cache key, they depend on values and not
/// on spellings, and leave out dumps and logs: equal keys give equal objects.
pub fn arguments(options: &Options<'_>) -> Vec<OsString> {
    let view: stage::Frontend = options.view();
    let mut words = vec![
        format!("-cl-std={}", view.cl_std()),
        format!("-O{}", view.opt_level()),
        format!("-code-object-version={}", view.code_object_version()),
    ];
    if view.language() == Some(opencl::Language::Clcpp) {
        words.extend(["-x", "clc++"].map(String::from));
    }
    words.extend((!view.image_support()).then(|| "-mno-image-support".to_owned()));
    words.into_iter().map(OsString::from).chain(options.arguments().flat_map(forwarded)).collect()
}

/// The normal form of an option that adds to clang's or LLVM's sink, where order counts.
fn forwarded(argument: Argument<'_, Id>) -> Vec<OsString> {
    let joined = |name: &str, value: &OsStr| [OsStr::new(name), value].join(OsStr::new(""));
    match argument.id() {
        Id::Define | Id::Include | Id::Sanitize | Id::FrontendArgs | Id::BackendArgs => {
            argument.values().map(|value| joined(argument.name(), value)).collect()
        }
        Id::UseNative => {
            let functions = argument.values().find(|functions| !functions.is_empty());
            vec![joined("-fuse-native=", functions.unwrap_or("all".as_ref()))]
        }
        Id::NoWarnings
        | Id::WarningsAsErrors
        | Id::SinglePrecisionConstant
        | Id::DenormsAreZero
        | Id::CorrectlyRoundedDivideSqrt
        | Id::MadEnable
        | Id::NoSignedZeros
        | Id::FiniteMathOnly
        | Id::UnsafeMath
        | Id::FastRelaxedMath
        | Id::Debug
        | Id::StrictAliasing
        | Id::UniformWorkGroupSize => vec![argument.name().into()],
        _ => Vec::new(),
    }
}

/// A library has the options of its `first` input, and those of the link that made it.
pub fn library_arguments(first: &Options<'_>, enables_link_options: bool) -> Vec<OsString> {
    let mut words = arguments(first);
    words.push("-create-library".into());
    words.extend(enables_link_options.then(|| "-enable-link-options".into()));
    words
}

/// The options that `input` carries, or will carry once it is compiled with `options`.
pub fn options_of(input: &Input<'_>, options: &Options<'_>) -> Result<Options<'static>, Error> {
    match &input.content {
        Content::Source(_) => Ok(opencl::parse_args(arguments(options))?),
        Content::Compiled(object) => {
            opencl::parse_args(&object.options).map_err(|refusal| input.refuse_options(&refusal))
        }
    }
}

/// The options of a `link` that shape the code, and so are merged into its inputs.
pub fn to_merge(link: &Options<'_>) -> Result<Options<'static>, Error> {
    Ok(opencl::parse_args(link.arguments().flat_map(forwarded))?)
}

/// Whether two inputs agree after the merge. What makes one a library is no difference.
pub fn are_consistent(a: &Options<'static>, b: &Options<'static>) -> bool {
    let as_library = |options: &Options<'static>| {
        let mut library = options.clone();
        library.merge(&opencl::parse("-create-library -enable-link-options").ok()?);
        Some(library)
    };
    as_library(a).zip(as_library(b)).is_some_and(|(a, b)| a.eq_ignoring_frontend(&b))
}

#[cfg(test)]
mod tests {
    use super::super::views;
    use super::*;
    use crate::opencl::Build;

    /// Fails for a new row that reaches clang, until it is stored too.
    #[test]
    fn stored_options_compile_as_the_written_ones() {
        let plan = |options: &Options<'_>| {
            let plan = views::compile(options, Build::gpu("gfx90a"));
            (plan.frontend.args, plan.optimize.args, plan.optimize.code_object_version)
        };
        let parser = opencl::parser().internal();
        for option in opencl::TABLE.options() {
            let values = ["", "1", "4", "a,b", "a=b", "CL2.0", " clc++", " a", "cl"];
            let words = option.names().flat_map(|name| values.map(|it| format!("{name}{it}")));
            let parsed: Vec<_> = words.filter_map(|word| parser.parse_owned(word).ok()).collect();
            assert!(!parsed.is_empty(), "no value fits {}", option.id());
            for written in parsed {
                let stored = opencl::parse_args(arguments(&written)).unwrap();
                assert_eq!(plan(&stored), plan(&written), "{written:?}");
            }
        }
    }
}
