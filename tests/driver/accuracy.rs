//! No input of a link loses accuracy that it asked for.

use crate::agreement::BARE;
use crate::workspace::{Workspace, assert_has};

const OPENCL: &str = "kernel void NAME(global float *v) {
    v[0] = exp(v[1]) * v[2] + sqrt(v[3]) / v[4] + sin(v[5]);
}\n";
const HIP: &str = r#"extern "C" __attribute__((device)) float __ocml_exp_f32(float);
extern "C" __attribute__((device)) float __ocml_sqrt_f32(float);
extern "C" __attribute__((global)) void NAME(float *v) {
    v[0] = __ocml_exp_f32(v[1]) * v[2] + __ocml_sqrt_f32(v[3]) / v[4];
}
"#;

/// Makes `NAME.o`, with the one kernel `NAME`.
fn compile_opencl(space: &Workspace, name: &str, options: &str) {
    space.write("k.cl", OPENCL.replace("NAME", name));
    space
        .build(&["k.cl", "--compile-only"])
        .options(options)
        .output(&format!("{name}.o"))
        .quietly();
}

/// The instructions of the kernel `strict`, after a link of `inputs`.
fn strict_code(space: &Workspace, inputs: &[&str]) -> Vec<String> {
    space.build(inputs).succeeds();
    let listing = space.tool("llvm-objdump-19", &["--disassemble-symbols=strict", "out"]);
    let instructions = listing.lines().filter_map(|line| Some(line.split_once("//")?.0.trim()));
    let code: Vec<_> = instructions.filter(|it| it.starts_with("v_")).map(str::to_owned).collect();
    assert_has(&code.join("\n"), "v_exp_f32");
    code
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn an_opencl_kernel_is_the_same_beside_a_faster_one() {
    let space = Workspace::with(&[]);
    for (fast, strict) in [
        ("-cl-fast-relaxed-math", ""),
        ("-cl-denorms-are-zero -fuse-native", ""),
        ("-cl-finite-math-only -cl-denorms-are-zero", "-cl-denorms-are-zero"),
        ("", "-cl-fp32-correctly-rounded-divide-sqrt"),
    ] {
        compile_opencl(&space, "fast", fast);
        compile_opencl(&space, "strict", strict);
        let alone = strict_code(&space, &["strict.o"]);
        let beside = strict_code(&space, &["fast.o", "strict.o"]);
        assert_eq!(beside, alone, "{fast}");

        let library = space.build(&["fast.o", "strict.o"]).link_options("-create-library");
        library.output("both.a").succeeds();
        assert_eq!(strict_code(&space, &["both.a"]), beside, "{fast}");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn a_hip_kernel_is_the_same_beside_a_faster_one() {
    let space = Workspace::with(&[]);
    for (fast, strict) in [
        ("-ffast-math -fgpu-flush-denormals-to-zero", ""),
        ("-Xarch_device -Ofast -fno-hip-fp32-correctly-rounded-divide-sqrt", ""),
        ("-ffp-contract=fast", "-ffp-contract=off"),
        ("-ffast-math", "-ffast-math -fno-finite-math-only -fno-unsafe-math-optimizations"),
    ] {
        for (name, args) in [("fast", fast), ("strict", strict)] {
            space.write("k.hip", HIP.replace("NAME", name));
            let args: Vec<_> = BARE.into_iter().chain(args.split_whitespace()).collect();
            let run = space.build(&["k.hip", "--compile-only"]).hip(&args);
            run.output(&format!("{name}.o")).succeeds();
        }
        let alone = strict_code(&space, &["strict.o"]);
        assert_eq!(strict_code(&space, &["fast.o", "strict.o"]), alone, "{fast}");
    }
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn what_no_link_can_keep_apart_is_refused() {
    let space = Workspace::with(&[]);
    compile_opencl(&space, "fast", "-Wf,-ffast-math");
    compile_opencl(&space, "strict", "");
    assert_eq!(strict_code(&space, &["fast.o", "strict.o"]), strict_code(&space, &["strict.o"]));
    let library = space.build(&["fast.o", "strict.o"]).link_options("-create-library");
    library.fails(1, "cannot use 'strict.o': in one library with the other inputs it would get");

    for (name, options) in [("wide", "-Wf,-mwavefrontsize64"), ("narrow", "")] {
        space.write("k.cl", OPENCL.replace("NAME", name));
        let run = space.build(&["k.cl", "--compile-only"]).target("gfx1030");
        run.options(options).output(name).quietly();
    }
    let link = space.build(&["wide", "narrow"]).target("gfx1030");
    link.fails(1, "it needs the device library 'oclc_wavefrontsize64_off.bc', but 'wide' does not");
}
