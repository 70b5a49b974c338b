//! What the conformance cases leave out of the hiprtc table: warnings and dumps.

use optdef::diagnostic::Code;
use optdef::hip::{self, Sink};
use optdef::opencl::{self, Build, DumpFlags};

use crate::toy::texts;

#[test]
fn leftovers_from_nvrtc_are_forwarded_with_a_warning() {
    for (word, advice) in [
        ("-G", "write -g"),
        ("-lineinfo", "write -gline-tables-only"),
        ("-default-device", "mark the functions __device__"),
        ("-arch=sm_80", "write --offload-arch=<id>"),
        ("--use_fast_math", "write -ffast-math"),
        ("-ftz=true", "write -f[no-]gpu-flush-denormals-to-zero"),
        ("--fmad=false", "-ffp-contract=off"),
    ] {
        let options = hip::parse_args([word]).unwrap();
        assert_eq!(texts(options.sink(Sink::Clang)), [word]);
        let warnings = options.warnings();
        let [warning] = warnings.iter().as_slice() else { panic!("{warnings}") };
        assert_eq!(warning.code(), Code::DiscouragedOption);
        assert!(warning.help().unwrap().ends_with(advice), "{warning}");
    }
}

#[test]
fn only_a_different_second_target_draws_a_warning() {
    let first = "--offload-arch=gfx90a";
    let same =
        hip::parse_args([first, "--gpu-architecture=gfx90a", "-hip-pch", "", "-Wall"]).unwrap();
    assert!(same.warnings().is_empty());

    let different = hip::parse_args([first, "--offload-arch=gfx1100"]).unwrap();
    assert_eq!(different.variables().offload_arch.as_deref().unwrap(), "gfx90a");
    let codes: Vec<_> = different.warnings().iter().map(|warning| warning.code()).collect();
    assert_eq!(codes, [Code::RepeatedOption]);
}

#[test]
fn save_temps_dumps_what_it_does_in_opencl() {
    let (options, build) =
        (hip::parse_args(["--save-temps"]).unwrap(), Build::gpu("gfx90a:xnack-"));
    assert_eq!(options.dumps(build).flags(), DumpFlags::DEFAULT);
    assert_eq!(options.dumps(build.encrypted()).flags(), DumpFlags::DLL);
    assert!(options.is_dump_flag_set(DumpFlags::ISA) && !options.is_dump_flag_set(DumpFlags::BIF));
    for &stage in hip::Stage::ALL {
        let dumps = options.view_of(stage).dumps(build.number(2));
        assert_eq!(
            (dumps.flags(), dumps.path(".s")),
            (DumpFlags::DEFAULT, "_hip__2_gfx90a_xnack-.s".into())
        );
    }
    assert!(hip::parse_args(["-g"]).unwrap().dumps(build).flags().is_empty());
}

/// The two tables share one Rust type for the mask, and each numbers the bits itself.
#[test]
fn each_bit_of_the_mask_is_that_of_opencl() {
    let [of_hip, of_opencl] = [hip::TABLE, opencl::TABLE]
        .map(|table| table.option("dump_flags").unwrap().value_type().unwrap());
    for bit in (0..32).map(|place| 1 << place) {
        let shared = bit & u64::from(DumpFlags::DEFAULT.bits());
        assert_eq!(texts(of_hip.bit_names(bit)), texts(of_opencl.bit_names(shared)), "{bit:#x}");
    }
}
