//! What is clang's to decide comes out as one direct call of clang decides it.

use std::fs;
use std::process::Command;

use proptest::prelude::Strategy;
use proptest::sample::subsequence;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::toolchain::{self, targets};
use crate::workspace::{Run, Workspace, assert_has};

/// These leave out every header, which `bare.hip` does not need and which take long to read.
pub const BARE: [&str; 2] = ["--hiprtc-no-builtin-header", "-nogpuinc"];

const OPENCL: &str = "-O0|-O1|-g|-cl-std=CL2.0|-cl-std=CL3.0|-cl-denorms-are-zero|-cl-mad-enable|\
    -cl-finite-math-only|-cl-unsafe-math-optimizations|-cl-fast-relaxed-math|-cl-no-signed-zeros|\
    -cl-fp32-correctly-rounded-divide-sqrt|-Wf,-mwavefrontsize64|-Wf,-mcumode|-Wf,-ffast-math|\
    -Wf,-fdenormal-fp-math=preserve-sign|-Wf,-mno-amdgpu-ieee,-fno-honor-nans|-Wf,-flto";
const HIP: &str = "-O0|-O2|-Ofast|-g|-ffast-math|-fno-fast-math|-ffinite-math-only|-flto|\
    -fno-finite-math-only|-funsafe-math-optimizations|-fgpu-flush-denormals-to-zero|-mcumode|\
    -fno-hip-fp32-correctly-rounded-divide-sqrt|-mwavefrontsize64|-Xarch_host -ffast-math|\
    -Xarch_host -O0|-Xarch_device -ffast-math|-Xarch_device -fgpu-flush-denormals-to-zero|\
    -Xarch_host -mwavefrontsize64|-mno-amdgpu-ieee -fno-honor-nans|\
    -fdenormal-fp-math=preserve-sign";

#[derive(Debug, PartialEq)]
struct Facts {
    libraries: Vec<String>,
    /// From the kernel descriptor: rounding, subnormal numbers, clamping and IEEE mode.
    float_modes: u32,
    is_wave32: bool,
    /// From the ELF header: the code object version, and the processor with its features.
    target: (u8, [u8; 4]),
}

/// The facts of the code object `out`, whose only kernel was built by the commands in `log`.
fn facts(space: &Workspace, log: &str) -> Facts {
    let words = log.split_whitespace().map(|word| word.trim_matches('"'));
    let libraries = words.filter_map(|word| word.rsplit_once('/')?.1.strip_suffix(".bc"));
    let (symbols, file) = (space.tool("llvm-nm-19", &["out"]), space.read("out"));
    let symbol = symbols.lines().find(|line| line.ends_with(".kd")).unwrap();
    // The descriptor is in the first segment, where an address is also a place in the file.
    let descriptor = &file[usize::from_str_radix(&symbol[..16], 16).unwrap()..];
    Facts {
        libraries: libraries.map(str::to_owned).collect(),
        float_modes: u32::from_le_bytes(descriptor[48..52].try_into().unwrap()) & 0x00af_f000,
        is_wave32: descriptor[57] & 0x04 != 0,
        target: (file[8], file[48..52].try_into().unwrap()),
    }
}

/// `None` if clang refuses the arguments, as it does some mixtures.
fn direct(space: &Workspace, target: &str, args: &str) -> Option<Facts> {
    let version = if target.ends_with("generic") { 6 } else { 5 };
    let output = Command::new(toolchain::program("clang-19"))
        .args(["-v", "-O3", &format!("-mcode-object-version={version}"), "-o", "out"])
        .arg(format!("--rocm-device-lib-path={}", toolchain::device_libraries().display()))
        .args(args.split_whitespace())
        .current_dir(space.path(""))
        .output()
        .unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    let facts = output.status.success().then(|| facts(space, &log))?;
    assert!(facts.libraries.contains(&"ocml".to_owned()), "{log}");
    fs::remove_file(space.path("out")).unwrap();
    Some(facts)
}

/// Asserts that `run` ends as `expected`, and gives whether it built.
fn agrees(space: &Workspace, run: Run<'_>, expected: Option<Facts>, case: &str) -> bool {
    let ended = run.run();
    let found = (ended.status == Some(0)).then(|| facts(space, &ended.stderr));
    assert_eq!(found, expected, "{case}\n{}", ended.stderr);
    found.is_some()
}

fn opencl_agrees(target: &str, options: &str) -> bool {
    let space = Workspace::with(&["saxpy.cl"]);
    let args = options.replace("-Wf,", "").replace(',', " ");
    let args = format!("-target amdgcn-amd-amdhsa -mcpu={target} {args} -fno-lto saxpy.cl");
    let expected = direct(&space, target, &args);
    let run = space.build(&["saxpy.cl", "--verbose"]).target(target).options(options);
    agrees(&space, run, expected, &args)
}

fn hip_agrees(target: &str, args: &str) -> bool {
    let space = Workspace::with(&["bare.hip"]);
    let device = "-nogpuinc --cuda-device-only --no-gpu-bundle-output";
    let expected =
        direct(&space, target, &format!("--offload-arch={target} {device} {args} bare.hip"));
    let all: Vec<_> = BARE.into_iter().chain(args.split_whitespace()).collect();
    let run = space.build(&["bare.hip", "--verbose"]).target(target).hip(&all);
    agrees(&space, run, expected, &format!("{target} {args}"))
}

/// Calls `check` for each target with the same seeded sets of `options` in every run.
fn for_random_sets(options: &'static str, check: fn(&str, &str) -> bool) {
    let sets = subsequence(options.split('|').collect::<Vec<_>>(), 1..=6).prop_shuffle();
    let mut runner = TestRunner::deterministic();
    for target in targets() {
        let drawn = (0..10).map(|_| sets.new_tree(&mut runner).unwrap().current().join(" "));
        let built = drawn.filter(|set| check(target, set)).count();
        assert!(built >= 8, "only {built} sets built for {target}");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn random_opencl_options() {
    for_random_sets(OPENCL, opencl_agrees);
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn random_hip_options() {
    for_random_sets(HIP, hip_agrees);
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn options_that_imply_others() {
    assert!(opencl_agrees("gfx803", ""));
    assert!(opencl_agrees("gfx90a:xnack+", "-Wf,-mcode-object-version=4"));
    for args in [
        "-funsafe-math-optimizations",
        "-Ofast",
        "-ffast-math -fno-finite-math-only",
        "-Xarch_host -ffast-math",
        "-Xarch_device -DFOO -mllvm -amdgpu-early-inline-all=true",
        "-mno-amdgpu-ieee -fno-honor-nans",
        "-flto",
    ] {
        assert!(hip_agrees(targets()[0], args));
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn a_wide_wavefront_counts_all_its_lanes() {
    let space = Workspace::with(&[]);
    space.write("k.cl", "kernel void k(global uint *out) { *out = get_sub_group_local_id(); }\n");
    for target in &targets()[1..] {
        for (option, is_wide) in [("", false), ("-Wf,-mwavefrontsize64", true)] {
            // In two steps, so that the object has to carry the option.
            let run = space.build(&["k.cl", "--compile-only"]).target(target).output("k.o");
            run.options(&format!("-cl-std=CL2.0 {option}")).quietly();
            space.build(&["k.o"]).target(target).quietly();
            let code = space.tool("llvm-objdump-19", &["-d", "out"]);
            assert_has(&code, "v_mbcnt_lo");
            assert_eq!(code.contains("v_mbcnt_hi"), is_wide, "{target} {option}");
        }
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn each_argument_reaches_the_tool_that_it_is_for() {
    let space = Workspace::with(&["bare.hip", "saxpy.cl"]);
    let build = |args: &[&str]| space.build(&["bare.hip"]).hip(&[&BARE, args].concat());
    let code = |args: &[&str]| {
        build(args).succeeds();
        space.tool("llvm-objdump-19", &["-d", "out"])
    };
    let plain = code(&[]);
    for for_host in ["-O0", "-ffast-math", "-DSCALE=3", "-fsanitize=address"] {
        assert_eq!(code(&["-Xarch_host", for_host]), plain, "{for_host}");
    }
    assert_eq!(code(&["-Xarch_device", "-O0"]), code(&["-O0"]));
    assert_ne!(code(&["-Xarch_device", "-DSCALE=3"]), plain);
    assert_eq!(code(&["-c", "-foffload-lto"]), plain);

    build(&["-Xoffload-linker", "--bogus"]).fails(1, "unknown argument '--bogus'");
    let opencl = |options| space.build(&["saxpy.cl"]).options(options);
    opencl("-Wf,-Xlinker,--bogus").fails(1, "unknown argument '--bogus'");
    opencl("-Wf,-c").quietly();
    for options in ["-Wb,-help", "-Wf,-Xlinker,--version", "-Wf,-S", "-Wf,-no-integrated-cpp"] {
        opencl(options).fails(1, "kept clang from making code");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_libraries_need_not_have_what_rocm_has_dropped() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    let directory = "rocm/lib/llvm/lib/clang/22/lib/amdgcn/bitcode";
    for entry in fs::read_dir(toolchain::device_libraries()).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !name.contains("daz_opt") && !name.contains("correctly_rounded_sqrt") {
            space.write(&format!("{directory}/{name}"), fs::read(entry.path()).unwrap());
        }
    }
    for (source, args) in [("saxpy.cl", &[][..]), ("bare.hip", &BARE)] {
        let run = space.build(&[source, "--verbose"]).env("ROCM_PATH", "rocm");
        assert_has(&run.hip(args).succeeds(), &format!("{directory}/ocml.bc"));
        assert_eq!(space.tool("llvm-nm-19", &["-u", "out"]), "");
    }
}

#[test]
#[ignore = "needs clang-19 and rocm-device-libs"]
fn what_the_toolchain_lacks_is_named() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    let run = space.build(&["saxpy.cl"]).options("-cl-std=CL3.1");
    run.fails(1, "error: this clang does not support -cl-std=CL3.1; set OPTDEF_CLANG");
    let run = space.build(&["bare.hip"]).hip(&["-mcode-object-version=3"]);
    run.fails(1, "error: this clang does not support -mcode-object-version=3;");
    let run = space.build(&["saxpy.cl", "--compile-only"]).target("gfx9999");
    run.fails(1, "error: this clang does not support gfx9999;");
}

#[test]
#[ignore = "needs clang-19"]
fn a_generic_target_has_code_object_version_6() {
    let space = Workspace::with(&["saxpy.cl", "bare.hip"]);
    let compile =
        |source| space.build(&[source, "--compile-only", "--verbose"]).target("gfx11-generic");
    assert_has(&compile("saxpy.cl").succeeds(), "-mcode-object-version=6");
    assert_has(&compile("bare.hip").hip(&BARE).succeeds(), "-mcode-object-version=6");
    let message = "gfx11-generic needs code object version 6";
    compile("saxpy.cl").options("-code-object-version=5").fails(1, message);
    compile("bare.hip").hip(&["-mcode-object-version=4"]).fails(1, message);
}
