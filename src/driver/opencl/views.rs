//! From the stage views of OpenCL options to what each stage does.

use crate::driver::error::Error;
use crate::driver::log::Logging;
use crate::driver::object::Language;
use crate::driver::plan::{Compile, Libraries, Program, Step, without_sanitizers};
use crate::opencl::{self, Build, ClStd, Dumps, OptLevel, Options, Sink, stage};

pub fn logging<'o>(options: &'o Options<'_>) -> Logging<'o> {
    let frontend: stage::Frontend = options.view();
    Logging { destination: frontend.build_log(), is_timed: frontend.time_build() }
}

/// To call these unused would not do: the output would not be what the user counts on.
pub fn refuse_unsupported(options: &Options<'_>) -> Result<(), Error> {
    let problem = if options.view::<stage::Frontend>().language() == Some(opencl::Language::Spir) {
        "-x spir is not supported: the driver compiles source text, and cannot read SPIR"
    } else if options.view::<stage::Package>().bin_encrypt() {
        "-fbin-encrypt is not supported: the driver cannot encrypt a code object"
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(problem.to_owned()))
}

pub fn compile<'o>(options: &'o Options<'_>, build: Build<'o>) -> Compile<'o> {
    let view: stage::Frontend = options.view();
    let standard = standard(view.cl_std(), view.language());
    let frontend =
        Step::new(level(view.opt_level()), view.code_object_version(), view.dumps(build))
            .with([format!("-cl-std={standard}")])
            .with([format!("-D__OPENCL_VERSION__={}", device_version(standard))])
            .with(view.image_support().then_some("-D__IMAGE_SUPPORT__=1"))
            .with(view.sink(Sink::Clang));

    let view: stage::Optimize = options.view();
    let optimize =
        Step::new(level(view.opt_level()), view.code_object_version(), view.dumps(build))
            .with(view.sink(Sink::Clang))
            .with(view.sink(Sink::Llvm));
    Compile { language: Language::OpenCl, frontend, optimize }
}

/// `merged` is the first input's options with those of the `link` merged in. A merge copies
/// variables only, so the link's own arguments for LLVM are added here.
pub fn program<'o>(merged: &Options<'_>, link: &Options<'_>, dumps: Dumps<'o>) -> Program<'o> {
    let view: stage::Backend = merged.view();
    let backend = Step::new(level(view.opt_level()), view.code_object_version(), dumps)
        .with(without_sanitizers(view.sink(Sink::Clang)))
        .with(view.sink(Sink::Llvm))
        .with(link.view::<stage::Backend>().sink(Sink::Llvm));

    let view: stage::Link = merged.view();
    // LLVM inlines a library function only if it treats subnormal numbers as its caller does.
    let link = Step::new(level(view.opt_level()), view.code_object_version(), dumps)
        .with([format!("-cl-std={}", standard(view.cl_std(), view.language()))])
        .with(view.sink(Sink::Clang))
        .with(view.denorms_are_zero().then_some("-cl-denorms-are-zero"));
    let libraries = Libraries {
        language: Language::OpenCl,
        denorms_are_zero: view.denorms_are_zero(),
        unsafe_math: view.unsafe_math(),
        finite_only: view.finite_math_only(),
        correctly_rounded_sqrt: view.correctly_rounded_divide_sqrt(),
        wavefront_size_64: false,
    };
    Program { link, libraries, backend }
}

/// The function attributes for the link options that `options` has, and `compiled` code lacks.
pub fn attributes(options: &Options<'_>, compiled: &Options<'_>) -> Vec<&'static str> {
    let of = |view: stage::Link| {
        let table = [
            (view.denorms_are_zero(), r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#),
            (view.no_signed_zeros(), r#""no-signed-zeros-fp-math"="true""#),
            (view.finite_math_only(), r#""no-nans-fp-math"="true" "no-infs-fp-math"="true""#),
            (view.unsafe_math(), r#""unsafe-fp-math"="true" "approx-func-fp-math"="true""#),
            (view.uniform_work_group_size(), r#""uniform-work-group-size"="true""#),
        ];
        table.into_iter().filter_map(|(is_set, attributes)| is_set.then_some(attributes))
    };
    let present: Vec<_> = of(compiled.view()).collect();
    of(options.view()).filter(|attributes| !present.contains(attributes)).collect()
}

fn level(level: OptLevel) -> &'static str {
    match level {
        OptLevel::O4 => "3",
        OptLevel::O5 => "s",
        level => level.name(),
    }
}

/// clang tells C from C++ by the standard alone.
fn standard(standard: ClStd, language: Option<opencl::Language>) -> ClStd {
    match (language, standard) {
        (_, ClStd::Clcpp | ClStd::Clcpp1_0 | ClStd::Clcpp2021) => standard,
        (Some(opencl::Language::Clcpp), ClStd::Cl3_0 | ClStd::Cl3_1) => ClStd::Clcpp2021,
        (Some(opencl::Language::Clcpp), _) => ClStd::Clcpp,
        _ => standard,
    }
}

/// The version of OpenCL that the device claims: 2.0, or as much more as the source needs.
fn device_version(standard: ClStd) -> u32 {
    match standard {
        ClStd::Cl3_0 | ClStd::Clcpp2021 => 300,
        ClStd::Cl3_1 => 310,
        _ => 200,
    }
}
