//! What a runtime asks during a build: dumps, work-groups, comparing, merging and the log.

use std::path::Path;

use optdef::opencl::{self, Build, Call, DumpFlags, Id, Mode, Options, Sink, Unit, stage};

const GPU: Build<'static> = Build::gpu("gfx90a");

fn parse(text: &str) -> Options<'_> {
    opencl::parse(text).unwrap()
}

fn link(text: &str) -> Options<'_> {
    opencl::parser().mode(Mode::Link).parse(text).unwrap()
}

fn dump_name(text: &str, build: Build<'_>, suffix: &str) -> String {
    parse(text).dumps(build).path(suffix).to_str().unwrap().to_owned()
}

#[test]
fn the_bits_and_named_masks() {
    let names =
        "cl i s o dll il isa bif bc-original bc-linked bc-optimized cgil debugil spirv bc-spirv";
    for (bit, name) in names.split(' ').enumerate() {
        let options =
            opencl::parser().internal().parse_owned(format!("-dump-flags={name}")).unwrap();
        assert_eq!(options.variables().dump_flags.bits(), 1 << bit, "{name}");
    }
    let named = [DumpFlags::DEFAULT, DumpFlags::PRODUCT, DumpFlags::ALL, DumpFlags::ENCRYPTED];
    assert_eq!(named.map(|mask| mask.bits()), [0x187f, 0x1eff, 0x7fff, 0x90]);
}

#[test]
fn product_and_encrypted_builds_dump_less() {
    for (text, internal, product, encrypted) in [
        ("", 0, 0, 0),
        ("-save-temps", 0x187f, 0x187f, 0x10),
        ("-save-temps -o a", 0x18ff, 0x18ff, 0x90),
        ("-save-temps-all", 0x7fff, 0x1eff, 0x90),
        ("-save-temps -dump-flags=spirv,bif", 0x2080, 0x80, 0x80),
        ("-fno-enable-dump -save-temps-all", 0, 0, 0),
    ] {
        let of_internal = opencl::parser().internal().parse(text).unwrap();
        assert_eq!(of_internal.dumps(GPU).flags().bits(), internal, "{text}");
        assert_eq!(parse(text).dumps(GPU).flags().bits(), product, "{text}");
        assert_eq!(of_internal.dumps(GPU.encrypted()).flags().bits(), encrypted, "{text}");
    }
}

#[test]
fn a_query_is_true_if_any_bit_is_set() {
    let options = parse("-dump-flags=isa,dll");
    assert!(options.is_dump_flag_set(DumpFlags::ISA | DumpFlags::CL));
    assert!(
        !options.is_dump_flag_set(DumpFlags::CL) && !options.is_dump_flag_set(DumpFlags::empty())
    );

    let encrypted = options.dumps(GPU.encrypted());
    assert!(encrypted.is_set(DumpFlags::ISA | DumpFlags::DLL) && !encrypted.is_set(DumpFlags::ISA));
}

#[test]
fn dump_names() {
    let build = Build::gpu("gfx90a:sramecc-:xnack+").number(3);
    assert_eq!(dump_name("", build, "_linked.bc"), "_temp_3_gfx90a_sramecc-_xnack+_linked.bc");
    assert_eq!(dump_name("-save-temps=out/", GPU.kernel("add"), ".s"), "out/_0_gfx90a_add.s");
    assert_eq!(
        dump_name("-o a -save-temps", GPU.kernel("ns::f<é>.1"), ""),
        "a_0_gfx90a_ns__f____1"
    );

    let pid = std::process::id();
    let wanted = format!("{pid}/a{pid}_0_gfx90a__pid_.s");
    assert_eq!(dump_name("-dump-prefix=%pid%/a%pid%", GPU.kernel("%pid%"), ".s"), wanted);
}

#[test]
fn neither_target_nor_kernel_leaves_the_directory() {
    for name in ["..", "../../a", "/a", r"..\a", "C:a", "a\0b", "a/", ""] {
        let path = dump_name("-save-temps=out/", Build::cpu(name).kernel(name), "");
        assert_eq!(Path::new(&path).parent(), Some(Path::new("out")), "{path}");
        assert!(path.starts_with("out/_0_") && !path.contains(['\\', ':', '\0']), "{path}");
    }
}

#[test]
fn a_file_name_past_255_bytes_is_shortened() {
    let directory = "d".repeat(300);
    let name = |kernel: &str| {
        let path = dump_name(&format!("-save-temps={directory}/p"), GPU.kernel(kernel), ".isa");
        path.strip_prefix(&format!("{directory}/")).unwrap().to_owned()
    };
    let fitting = "k".repeat(240);
    assert_eq!(name(&fitting), format!("p_0_gfx90a_{fitting}.isa"));
    assert_eq!(name(&fitting).len(), 255);

    // The hash is the start of the SHA-256 of the whole name, without its suffix.
    assert_eq!(
        name(&format!("{fitting}a")),
        format!("p_0_gfx90a_{}_f452daf7a853a6f7.isa", &fitting[..223])
    );
    assert_eq!(
        name(&format!("{fitting}b")),
        format!("p_0_gfx90a_{}_acf5c46c9bfa07ba.isa", &fitting[..223])
    );
}

#[test]
fn shortening_keeps_characters_whole() {
    let name = dump_name(&format!("-save-temps={}", "€".repeat(100)), GPU, ".s");
    assert_eq!((name.len(), name.matches('€').count()), (253, 78));
}

#[test]
fn every_stage_sees_the_same_dumps() {
    let options = parse("-save-temps=out");
    for &stage in opencl::Stage::ALL {
        let dumps = options.view_of(stage).dumps(GPU.encrypted());
        assert_eq!((dumps.flags(), dumps.path(".so")), (DumpFlags::DLL, "out_0_gfx90a.so".into()));
    }
    assert!(options.view::<stage::Backend>().dumps(GPU).is_set(DumpFlags::ISA));
}

#[test]
fn work_group_size_and_registers() {
    let cpu = Build::cpu("x86-64");
    assert_eq!(parse("").work_group_size(GPU), Some([256, 1, 1]));
    assert_eq!(parse("").work_group_size(cpu), None);
    assert_eq!(parse("-wgs=8,4,").work_group_size(cpu), Some([8, 4, 1]));

    assert_eq!(parse("").available_registers(GPU), Some(64));
    assert_eq!(parse("-wgs=64").available_registers(cpu), None);
    for (width, registers) in
        [(1, 128), (127, 128), (191, 128), (192, 85), (1024, 16), (i32::MAX, 0)]
    {
        assert_eq!(parse(&format!("-wgs={width},9")).available_registers(GPU), Some(registers));
    }
}

#[test]
fn equality_is_of_variables_and_sinks() {
    for (a, b, is_equal, is_equal_for_a_link) in [
        ("", "-O3 -cl-std=cl1.2", true, true),
        ("-D X -cl-opt-disable", "-O0 \"-DX\"", true, true),
        ("-Wb,a,b", "-Wb,a -Wb,b", true, true),
        ("-DX", "-DY -Ia", false, true),
        ("-g -w", "-w -g", false, true),
        ("-O1", "-O2", false, false),
        ("-Wb,a,b", "-Wb,b,a", false, false),
        ("-Wh,a", "", false, false),
        ("-o a/", "-o a", false, false),
    ] {
        assert_eq!(parse(a) == parse(b), is_equal, "{a} and {b}");
        assert_eq!(parse(a).eq_ignoring_frontend(&parse(b)), is_equal_for_a_link, "{a} and {b}");
    }
    assert!(parse("-Wh,a").eq_ignoring(&parse(""), &[Sink::Finalizer]));
}

#[test]
fn merging_adds_the_arguments_of_the_other() {
    let mut options = parse("-O1 -fbin-source -cl-std=CL2.0 -DX");
    options
        .merge(&parse(&String::from(
            "-O3 -fno-bin-source -kernel=k -cl-unsafe-math-optimizations -DY",
        )))
        .unwrap();

    let wanted = parse("-cl-std=CL2.0 -kernel=k -cl-unsafe-math-optimizations");
    assert!(options.eq_ignoring_frontend(&wanted), "{options:?}");
    assert!(options.is_seen(Id::MadEnable) && options.is_written(Id::UnsafeMath));
    assert_eq!(crate::toy::texts(options.sink(Sink::Clc)), ["-DX", "-DY"]);
}

#[test]
fn a_library_takes_link_options_only_if_it_was_made_to() {
    for (mut input, unit, takes_them) in [
        (parse(""), Unit::Object, true),
        (link("-create-library"), Unit::Library, false),
        (link("-enable-link-options -create-library"), Unit::Library, true),
    ] {
        input.merge_link(&link("-cl-fast-relaxed-math"), unit).unwrap();
        assert_eq!(input.variables().mad_enable, takes_them, "{input:?}");
    }
}

#[test]
fn each_call_has_its_mode_and_error_code() {
    let calls =
        [Call::Build, Call::Compile, Call::Link].map(|call| (call.mode(), call.error_code()));
    assert_eq!(calls, [(Mode::Compile, -43), (Mode::Compile, -66), (Mode::Link, -67)]);
}

#[test]
fn help_has_three_levels_and_hides_internal_options() {
    let listed = |options: Options<'_>| {
        let help = options.help().unwrap();
        ["-cl-std=", "-dump-prefix=", "-xnack", "c99-inline"].map(|name| help.contains(name))
    };
    assert_eq!(parse("").help(), None);
    assert_eq!(listed(parse("-h")), [true, false, false, false]);
    assert_eq!(listed(parse("--help=support")), [true, true, false, false]);
    assert_eq!(listed(parse("-h=all")), [true, true, true, false]);
    assert_eq!(listed(opencl::parser().internal().parse("-h=all").unwrap()), [true; 4]);
}

#[test]
fn the_log_has_the_warnings_and_then_the_help() {
    let warning = "\
warning[deprecated-option]: '-xnack' is deprecated
 --> options:1:1
  | -xnack -h
  | ^^^^^^
  = help: the compiler that read it is gone, so it can be removed
";
    let options = parse("-xnack -h");
    assert_eq!(options.log(), format!("{warning}\n{}", options.help().unwrap()));
}
