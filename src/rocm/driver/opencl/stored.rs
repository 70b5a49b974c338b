//! The options that an OpenCL object or library carries.

use std::collections::HashSet;
use std::ffi::OsString;

use clap_lex::OsStrExt;

use crate::options::Argument;
use crate::rocm::driver::error::Result;
use crate::rocm::driver::plan::joined;
use crate::rocm::opencl::{self, Id, Options, Sink, Stage, stage};

/// The one option that asks for more accuracy than the default, and not for less.
const CORRECT_ROUNDING: &str = "-cl-fp32-correctly-rounded-divide-sqrt";

/// The options that shape the code, as arguments. Like a cache key, they depend on values and not
/// on spellings, and leave out dumps and logs: equal keys give equal objects.
pub fn arguments(options: &Options<'_>) -> Vec<OsString> {
    [by_variable(options), forwarded(options)].concat()
}

/// The options that reach clang through their variables.
fn by_variable(options: &Options<'_>) -> Vec<OsString> {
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
    words.into_iter().map(OsString::from).collect()
}

/// The options that fill clang's sink, then those that fill LLVM's. A key sees the order within
/// each sink, but neither the order between them nor which option gave an argument.
fn forwarded(options: &Options<'_>) -> Vec<OsString> {
    let written: Vec<_> = options.arguments().flat_map(for_clang).collect();
    let all: HashSet<_> = written.iter().map(OsString::as_os_str).collect();
    let for_clang = written.iter().flat_map(|word| {
        let word = word.strip_prefix("-Wf,").filter(|arg| all.contains(arg)).unwrap_or(word);
        // As one word, -I=inc would be an unknown option.
        let parts = if word.starts_with("-I=") { word.strip_prefix("-I") } else { None };
        parts.map_or(vec![word.into()], |path| vec!["-I".into(), path.into()])
    });
    let for_llvm = options.sink(Sink::Llvm).skip(1).step_by(2).map(|arg| {
        let functions = arg.strip_prefix("-amdgpu-use-native=").filter(|list| !list.is_empty());
        functions.map_or_else(|| joined("-Wb,", &arg), |list| joined("-fuse-native=", list))
    });
    for_clang.chain(for_llvm).collect()
}

/// The normal form of an option that reaches the front end by clang's sink, not by its variable.
fn for_clang(argument: Argument<'_, Id>) -> Vec<OsString> {
    use Id::{ClStd, CodeObjectVersion, ImageSupport, KernelArgInfo, Language, OptLevel};
    let by_variable = [ClStd, CodeObjectVersion, ImageSupport, KernelArgInfo, Language, OptLevel];
    let (option, name) = (argument.descriptor(), argument.name());
    let is_read = option.stages().any(|stage| stage.name() == Stage::Frontend.name());
    if !is_read || !option.is_cached() || by_variable.contains(&argument.id()) {
        return Vec::new();
    }
    let words: Vec<_> = argument.values().map(|value| joined(name, value)).collect();
    if words.is_empty() { vec![name.into()] } else { words }
}

/// The options of a library, for its later links. As in a link, it takes a liberty with accuracy
/// only if all its `inputs` have granted that. The level and the standard are the first input's.
pub fn library_arguments(inputs: &[Options<'_>], enables_link_options: bool) -> Vec<OsString> {
    let all: Vec<_> = inputs.iter().map(forwarded).collect();
    let is_shared = |word: &OsString| all.iter().all(|words| words.contains(word));
    // The first input's macros and directories stay, since they grant no liberty; a word with `=`
    // first is the directory of `-I =inc`. Its -Wf options stay too, as they make sense only
    // together. Only clang can tell what those grant, which `Pipeline::check_library` asks.
    let stays = |word: &OsString| ["-D", "-I", "=", "-Wf,"].iter().any(|it| word.starts_with(it));
    let mut words = by_variable(&inputs[0]);
    words.extend(all[0].iter().filter(|word| stays(word) || is_shared(word)).cloned());
    let rounds = |word: &OsString| word.strip_prefix("-Wf,").unwrap_or(word) == CORRECT_ROUNDING;
    if all.iter().flatten().any(rounds) && !words.iter().any(rounds) {
        words.push(CORRECT_ROUNDING.into());
    }
    words.push("-create-library".into());
    words.extend(enables_link_options.then(|| "-enable-link-options".into()));
    words
}

/// The options of a `link` that shape the code, and so are merged into its inputs.
pub fn to_merge(link: &Options<'_>) -> Result<Options<'static>> {
    Ok(opencl::parse_args(forwarded(link))?)
}

/// Whether two inputs agree after the merge. Being a library or C++ is no difference.
pub fn are_consistent(a: &Options<'static>, b: &Options<'static>) -> bool {
    let as_library = |options: &Options<'static>| {
        let mut library = options.clone();
        library.merge(&opencl::parse("-create-library -enable-link-options -x clc").ok()?).ok()?;
        Some(library)
    };
    as_library(a).zip(as_library(b)).is_some_and(|(a, b)| a.eq_ignoring_frontend(&b))
}
