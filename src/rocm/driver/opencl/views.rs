//! From the stage views of OpenCL options to what each stage does.

use crate::rocm::driver::error::{Error, Result};
use crate::rocm::driver::object::SourceLanguage;
use crate::rocm::driver::plan::Step;
use crate::rocm::opencl::{self, ClStd, Dumps, OptLevel, Options, Sink, stage};

/// The optional features of OpenCL C 3.0 that every device with OpenCL 2.0 has. clang 19 leaves
/// them off, and the device libraries have only the functions that go with them.
const FEATURES: &str = "-Xclang -cl-ext=+__opencl_c_generic_address_space,+__opencl_c_pipes,\
    +__opencl_c_program_scope_global_variables,+__opencl_c_device_enqueue,\
    +__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst,\
    +__opencl_c_read_write_images,+__opencl_c_subgroups -D__opencl_c_atomic_scope_device \
    -D__opencl_c_atomic_scope_all_devices -D__opencl_c_work_group_collective_functions";

/// A runtime asks its device. This is what clr says for one that is not there, 512 MiB.
const GLOBAL_VARIABLE_SIZE: &str = "-DCL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE=536870912";

/// Refuses options that the driver cannot honour. A warning that they are unused would not do,
/// since the output would not be what the user counts on.
pub fn refuse_unsupported(options: &Options<'_>) -> Result<()> {
    let problem = if options.view::<stage::Frontend>().language() == Some(opencl::Language::Spir) {
        "-x spir is not supported: the driver compiles source text, and cannot read SPIR"
    } else if options.view::<stage::Package>().bin_encrypt() {
        "-fbin-encrypt is not supported: the driver cannot encrypt a code object"
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(problem.to_owned()))
}

pub fn compile<'o>(options: &Options<'_>, dumps: Dumps<'o>) -> Step<'o> {
    let view: stage::Frontend = options.view();
    let standard = standard(view.cl_std(), view.language());
    let is_before_2_0 = matches!(standard, ClStd::Cl1_0 | ClStd::Cl1_1 | ClStd::Cl1_2);
    Step::new(SourceLanguage::OpenCl, level(view.opt_level()), view.code_object_version(), dumps)
        .with([format!("-cl-std={standard}")])
        .with([format!("-D__OPENCL_VERSION__={}", device_version(standard))])
        .with(view.image_support().then_some("-D__IMAGE_SUPPORT__=1"))
        .with((!is_before_2_0).then_some(GLOBAL_VARIABLE_SIZE))
        .with(FEATURES.split(' ').filter(|_| device_version(standard) >= 300))
        .with_prelude()
        .with(view.sink(Sink::Clang))
        .with(options.view::<stage::Optimize>().sink(Sink::Llvm))
}

/// `merged` is an input's options, `compiled`, with those of the `link` merged in. The link's
/// arguments for LLVM count even if that input is a library which takes no link options.
pub fn program<'o>(
    merged: &Options<'_>,
    compiled: &Options<'_>,
    link: &Options<'_>,
    dumps: Dumps<'o>,
) -> Step<'o> {
    let view: stage::Link = merged.view();
    Step::new(SourceLanguage::OpenCl, level(view.opt_level()), view.code_object_version(), dumps)
        .with([format!("-cl-std={}", standard(view.cl_std(), view.language()))])
        .with(view.sink(Sink::Clang))
        .with(compiled.view::<stage::Backend>().sink(Sink::Llvm))
        .with(link.view::<stage::Backend>().sink(Sink::Llvm))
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
