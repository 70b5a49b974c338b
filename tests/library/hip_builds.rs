//! What the conformance cases leave out of the hiprtc table.

use optdef::diagnostic::Code;
use optdef::hip::{self, Mode, Sink};
use optdef::opencl::{self, Build, DumpFlags};
use optdef::settings::Settings;

use crate::toy::texts;

#[test]
fn leftovers_from_nvrtc_are_forwarded_with_a_warning() {
    for (word, advice) in [
        ("-G", "write -g"),
        ("-lineinfo", "write -gline-tables-only"),
        ("-default-device", "mark the functions __device__"),
        ("-arch=sm_80", "write --offload-arch=<id>"),
        ("--use_fast_math", "write -ffast-math"),
        ("-ftz=true", "write -fgpu-flush-denormals-to-zero or its -fno- form"),
        ("--ftz=true", "write -fgpu-flush-denormals-to-zero or its -fno- form"),
        ("--prec-div=false", "write -fhip-fp32-correctly-rounded-divide-sqrt or its -fno- form"),
        ("-prec-sqrt=false", "write -fhip-fp32-correctly-rounded-divide-sqrt or its -fno- form"),
        ("--generate-line-info", "write -gline-tables-only"),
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

#[test]
fn each_variable_is_read_by_its_own_call() {
    let variables =
        [("HIPRTC_COMPILE_OPTIONS_APPEND", "-DA"), ("HIPRTC_LINK_OPTIONS_APPEND", "-O1  -g")];
    let settings = Settings::from_vars(hip::Schema, variables);
    assert!(settings.warnings().is_empty());
    let parser = hip::parser().environment(&settings);
    assert_eq!(texts(parser.parse_args(["-w"]).unwrap().sink(Sink::Clang)), ["-DA", "-w"]);
    let link = parser.mode(Mode::Link).parse_args(["-w"]).unwrap();
    assert_eq!(texts(link.sink(Sink::Clang)), ["-w", "-O1", "-g"]);
}

/// Each spelling in clang's own table that takes later words, and how many it takes.
fn options_with_values() -> Vec<(String, usize)> {
    let table = "/usr/lib/llvm-19/include/clang/Driver/Options.inc";
    let table = std::fs::read_to_string(table).unwrap();
    let prefixes = |id: &str| -> Vec<_> {
        let line = table.lines().find(|line| line.starts_with(&format!("PREFIX({id},"))).unwrap();
        line.split('"').skip(1).step_by(2).filter(|prefix| !prefix.is_empty()).collect()
    };
    let mut found = Vec::new();
    for row in table.lines().filter_map(|line| line.strip_prefix("OPTION(")) {
        let fields: Vec<_> = row.split(", ").collect();
        let (joined, count): (&[&str], _) = match fields[3] {
            _ if !fields[8].contains("DefaultVis") => continue,
            "Separate" | "JoinedOrSeparate" => (&[""], 1),
            "JoinedAndSeparate" => (&["", "amdgcn"], 1),
            "MultiArg" => (&[""], fields[9].trim_end_matches(',').parse().unwrap()),
            _ => continue,
        };
        let prefixes = prefixes(fields[0]);
        let name = &fields[1].trim_matches('"')[prefixes[0].len()..];
        for prefix in prefixes {
            found.extend(joined.iter().map(|text| (format!("{prefix}{name}{text}"), count)));
        }
    }
    found
}

#[test]
#[ignore = "needs libclang-19-dev"]
fn the_value_of_a_clang_option_is_never_read_as_an_option() {
    let options = options_with_values();
    assert!(options.len() > 150, "{options:?}");
    // Callers mean NVRTC's -G, which has no value.
    for (name, count) in options.iter().filter(|(name, _)| name != "-G") {
        let args = [vec![name.as_str()], vec!["--save-temps"; *count], vec!["-g"]].concat();
        let options = hip::parse_args(&args).unwrap();
        assert!(options.variables().dump_flags.is_empty() && options.variables().debug, "{name}");
        let forwarded = texts(options.sink(Sink::Clang));
        let is_joined = ["-D", "-I", "-U"].contains(&name.as_str());
        assert!(forwarded == args || is_joined && forwarded.concat() == args.concat(), "{name}");
        assert!(hip::parse_args(&args[..*count]).is_err(), "{name}");
    }
}
