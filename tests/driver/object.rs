//! The file format of objects and libraries.

use std::fs;

use optdef::driver::{Driver, Error, Job};
use optdef::opencl::{self, Id, Sink, Stage};

use crate::workspace::{Workspace, assert_has, fixture};

/// `kernels/twice.cl` for gfx90a as a library in format version 1. Never make it anew: every later
/// optdef has to open this very file.
fn sample() -> Vec<u8> {
    fs::read(fixture("samples/twice-v1.a")).unwrap()
}

/// Why the driver refuses `file`, or `None` if it goes on to look for its tools.
fn problem_with(space: &Workspace, file: &[u8]) -> Option<String> {
    space.write("input", file);
    let driver = Driver::from_vars([("OPTDEF_DEVICE_LIBS", space.path("absent"))]);
    let job = Job::new("gfx90a", space.path("out")).input(space.path("input"));
    match driver.build(&job, |_| {}) {
        Err(Error::Input { problem, .. }) => Some(problem),
        Err(Error::NotInstalled(_)) => None,
        other => panic!("{other:?}"),
    }
}

/// The layout as `docs/reference/driver.md` gives it, up to the bitcode's length.
fn documented_start(kind: u8, options: &[&str]) -> Vec<u8> {
    let number = |number: usize| (number as u64).to_le_bytes().to_vec();
    let text = |text: &str| [number(text.len()), text.into()].concat();
    let start = [b"\x89OPTDEF\n\x01\0\0\0".to_vec(), vec![kind, 0], text("gfx90a")];
    let options = [number(options.len())].into_iter().chain(options.iter().map(|it| text(it)));
    start.into_iter().chain(options).flatten().collect()
}

#[test]
fn the_sample_opens() {
    assert_eq!(problem_with(&Workspace::with(&[]), &sample()), None);
}

#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn the_sample_links_with_the_options_that_it_carries() {
    let space = Workspace::with(&["main.cl"]);
    space.write("twice.a", sample());
    let run = space.build(&["twice.a", "main.cl"]).options("-O2");
    run.link_options("-cl-finite-math-only").quietly();
    assert_has(&space.notes(), "doubled.kd");
}

/// The two objects were written by the first release, as the library was.
#[test]
#[ignore = "needs clang-19, lld-19, llvm-19 and rocm-device-libs"]
fn objects_of_the_first_release_link() {
    let space = Workspace::with(&["twice.cl"]);
    for name in ["main-v1.o", "bare-v1.o", "twice-v1.a"] {
        space.write(name, fs::read(fixture("samples").join(name)).unwrap());
    }
    for other in ["twice-v1.a", "twice.cl"] {
        space.build(&["main-v1.o", other]).succeeds();
        assert_has(&space.tool("llvm-objdump-19", &["-d", "out"]), "v_sin_f32");
    }
    assert_has(&space.build(&["bare-v1.o", "--verbose"]).succeeds(), "oclc_unsafe_math_on.bc");
    assert_has(&space.notes(), "divide.kd");
}

/// Fails for a new row that reaches clang, if the object does not carry it.
#[test]
#[ignore = "needs clang-19"]
fn an_object_carries_every_option_that_a_stage_hands_to_clang() {
    let written = opencl::TABLE.options().flat_map(|option| {
        let values = ["", "-unroll-count=2", "-fno-vectorize", "A=b,c", " =a", "sin,cos", "CL2.0"];
        let words = option.names().flat_map(move |name| values.map(|it| format!("{name}{it}")));
        let fits = |word: &String| match option.id() {
            "sanitize" | "bin_encrypt" | "show_help" | "create_library" => false,
            "frontend_args" => word.ends_with("-fno-vectorize"),
            _ => option.is_cached() && opencl::parse(word).is_ok(),
        };
        words.filter(fits).take(1).collect::<Vec<_>>()
    });
    let written = written.collect::<Vec<_>>().join(" ") + " -fno-sanitize=address -x clc++ -Os";
    let space = Workspace::with(&["twice.cl"]);
    space.build(&["twice.cl", "--compile-only"]).options(&written).succeeds();

    let file = space.read("out");
    let mut rest = &file[documented_start(0, &[]).len() - 8..];
    let number =
        |rest: &mut &[u8]| u64::from_le_bytes(rest.split_off(..8).unwrap().try_into().unwrap());
    let stored = (0..number(&mut rest)).map(|_| {
        let length = number(&mut rest) as usize;
        str::from_utf8(rest.split_off(..length).unwrap()).unwrap()
    });
    let stored = opencl::parse_args(stored).unwrap();
    let written = opencl::parse(&written).unwrap();
    for stage in [Stage::Frontend, Stage::Optimize, Stage::Link, Stage::Backend] {
        for sink in [Sink::Clang, Sink::Llvm] {
            let args = |options: &opencl::Options<'_>| -> Vec<_> {
                options.view_of(stage).sink(sink).map(|arg| arg.into_owned()).collect()
            };
            assert_eq!(args(&stored), args(&written), "{stage} {sink}");
        }
    }
    assert!(written.sink(Sink::Clang).count() > 15 && written.sink(Sink::Llvm).count() == 4);
    for id in [Id::ClStd, Id::Language, Id::OptLevel, Id::ImageSupport, Id::CodeObjectVersion] {
        assert_eq!(stored.get(id), written.get(id));
    }
}

#[test]
#[ignore = "needs clang-19"]
fn an_object_has_the_documented_layout() {
    let space = Workspace::with(&["twice.cl"]);
    let options = "-D N=1 -cl-opt-disable -g -Wb,-licm-max-num-uses-traversed=8 -time";
    space.build(&["twice.cl", "--compile-only"]).options(options).succeeds();
    let defaults = ["-cl-std=CL1.2", "-O0", "-code-object-version=5"];
    let written = ["-DN=1", "-g", "-Wb,-licm-max-num-uses-traversed=8"];
    let file = space.read("out");
    let rest = file.strip_prefix(&*documented_start(0, &[defaults, written].concat())).unwrap();
    let (length, rest) = rest.split_first_chunk().unwrap();
    let (bitcode, checksum) = rest.split_at(u64::from_le_bytes(*length) as usize);
    assert!(bitcode.starts_with(b"BC\xc0\xde"));
    assert_eq!(checksum, hmac_sha256::Hash::hash(&file[..file.len() - 32]));
}

#[test]
fn truncation_and_damage_are_noticed_anywhere() {
    let (space, sample) = (Workspace::with(&[]), sample());
    for at in (1..200).chain((200..sample.len()).rev().step_by(97)) {
        assert_has(&problem_with(&space, &sample[..at]).unwrap(), "truncated");
        let mut damaged = sample.clone();
        damaged[at] ^= 0x40;
        assert!(problem_with(&space, &damaged).is_some(), "byte {at}");
    }
    assert_has(&problem_with(&space, &[&sample[..], b"\n"].concat()).unwrap(), "damaged");
}

#[test]
fn foreign_and_later_files_are_refused() {
    let space = Workspace::with(&[]);
    for foreign in [&b""[..], b"\x7fELF\x02\x01", b"BC\xc0\xde", b"kernel void k() {}"] {
        assert_has(&problem_with(&space, foreign).unwrap(), "neither a source");
    }
    let mut later = sample();
    later[8] = 2;
    assert_has(&problem_with(&space, &later).unwrap(), "it has format version 2");

    let sealed = |mut file: Vec<u8>| {
        file.extend(0u64.to_le_bytes());
        file.extend(hmac_sha256::Hash::hash(&file));
        problem_with(&space, &file).unwrap()
    };
    assert_has(&sealed(documented_start(2, &[])), "damaged");
    assert_has(&sealed(documented_start(0, &["-new"])), "refuses: unknown option '-new'");
}

#[test]
fn inputs_must_go_together() {
    let space = Workspace::with(&["main.cl", "bare.hip"]);
    space.write("twice.a", sample());
    let run = space.build(&["main.cl", "twice.a"]).target("gfx90a:xnack+");
    run.fails(1, "cannot use 'twice.a': it was built for gfx90a, not gfx90a:xnack+");
    space.build(&["twice.a", "bare.hip"]).fails(1, "it is HIP, but 'twice.a' is OpenCL");
    let run = space.build(&["main.cl", "twice.a"]).options("-code-object-version=4");
    run.fails(1, "it has code object version 5, but 'main.cl' has 4");
}
