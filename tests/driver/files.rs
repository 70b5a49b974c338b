//! Sources and outputs as people name and save them.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use crate::workspace::{Workspace, assert_has};

#[test]
fn unreadable_inputs() {
    let space = Workspace::with(&[]);
    space.build(&["absent.cl"]).fails(1, "cannot use 'absent.cl': No such file");
    space.write("folder.cl/file", "");
    space.build(&["folder.cl"]).fails(1, "it is not a regular file");
    fs::File::create(space.path("huge.cl")).unwrap().set_len((256 << 20) + 1).unwrap();
    space.build(&["huge.cl"]).fails(1, "it is larger than the limit of 256 MiB");
    space.write("wide.cl", b"\xff\xfe\0\0k\0\0\0");
    space.build(&["wide.cl"]).fails(1, "line 1 holds a NUL character; save it as UTF-8");
    space.write("@k.cl", "");
    space.build(&["@k.cl", "--compile-only"]).fails(1, "a name that starts with '@'");
}

#[test]
fn no_input_is_overwritten() {
    let space = Workspace::with(&["saxpy.cl"]);
    let source = space.read("saxpy.cl");
    symlink("saxpy.cl", space.path("link")).unwrap();
    fs::hard_link(space.path("saxpy.cl"), space.path("twin")).unwrap();
    for name in ["saxpy.cl", "./saxpy.cl", "link", "twin"] {
        space.build(&["saxpy.cl"]).output(name).fails(2, "is also an input");
        let run = space.build(&["saxpy.cl"]).options(&format!("-buildlog={name}"));
        run.fails(2, "is also an input");
    }
    space.build(&["saxpy.cl"]).options("-buildlog=./out").fails(2, "is also the output");
    assert_eq!(space.read("saxpy.cl"), source);

    space.write("k.hip", "");
    space.write("outer.rsp", "@inner.rsp");
    space.write("inner.rsp", "-O1");
    for name in ["outer.rsp", "./inner.rsp"] {
        space.build(&["k.hip"]).hip(&["@outer.rsp"]).output(name).fails(2, "is also an input");
    }
    assert_eq!(space.text("outer.rsp") + &space.text("inner.rsp"), "@inner.rsp-O1");
}

#[test]
#[ignore = "needs clang-19 and rocm-device-libs"]
fn no_header_is_overwritten() {
    let space = Workspace::with(&["twice.cl"]);
    let headers = ["h.h", "a dir/#$ \"x.h", "system/s.h", "forced.h", "out_0_gfx90a.cl"];
    headers.iter().for_each(|name| space.write(name, format!("// {name}\n")));
    let source = "#include \"h.h\"\n#include <a dir/#$ \"x.h>\n#include <s.h>\n\
                  #include \"out_0_gfx90a.cl\"\n";
    space.write("k.cl", source);
    space.write("broken.cl", format!("#include \"absent.h\"\n#error broken\n{source}"));
    let search = "-I. -Wf,-isystem,system,-include,forced.h,-MD,-MF,k.d,-MT,out,-MP";
    let build = |source, options: &str| {
        space.build(&["twice.cl", source]).options(&format!("{search} {options}"))
    };
    for name in headers {
        build("k.cl", "").output(name).fails(2, "is also an input");
    }
    for source in ["k.cl", "broken.cl"] {
        build(source, "-buildlog=h.h").fails(2, "the build log 'h.h' is also an input");
    }
    for option in ["-MF,h.h", "-ftime-trace=h.h", "-Xclang=-stats-file=./h.h"] {
        build("k.cl", &format!("-Wf,{option}")).fails(2, "h.h', which is also an input");
    }
    // clang opens this file even when it is only asked what it would run.
    for option in ["--serialize-diagnostics", "-serialize-diagnostic-file"] {
        build("k.cl", &format!("-Wf,{option},h.h")).fails(1, "which would write that file");
    }
    // The first source's dump would replace a header of the second.
    space.write("out", "old");
    let log = build("k.cl", "-dump-flags=cl -create-library").succeeds();
    assert_has(&log, "cannot write the dump 'out_0_gfx90a.cl': it is also an input");
    headers.iter().for_each(|name| assert_eq!(space.text(name), format!("// {name}\n")));
    assert_has(&space.text("k.d"), "h.h");
}

#[test]
#[ignore = "needs clang-19"]
fn a_replaced_file_keeps_its_mode() {
    let space = Workspace::with(&["twice.cl"]);
    let modes = [("out", 0o600), ("log", 0o640), ("out_0_gfx90a.cl", 0o755)];
    for (name, mode) in modes {
        space.write(name, "old");
        fs::set_permissions(space.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    space.build(&["twice.cl", "--compile-only"]).options("-buildlog=log -dump-flags=cl").quietly();
    for (name, mode) in modes {
        assert_ne!(space.text(name), "old");
        assert_eq!(fs::metadata(space.path(name)).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn an_unwritable_output_fails_before_the_build() {
    let space = Workspace::with(&["saxpy.cl"]);
    for output in ["absent/out", ".", "new/", "saxpy.cl/out"] {
        let run = space.build(&["saxpy.cl", "--verbose"]).output(output);
        let log = run.fails(1, &format!("error: cannot write to '{output}': "));
        assert_eq!(log.lines().count(), 1, "{log}");
    }
    assert_eq!(space.files(), ["saxpy.cl"]);
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn awkward_names_work_and_diagnostics_use_them() {
    let space = Workspace::with(&[]);
    space.write("near.h", "#define WHERE 0\n");
    space.write("@dir/near.h", "#define WHERE 1\n");
    for (name, place) in [("-x.cl", 0), ("a b.cl", 0), ("@dir/it's $HOME;.CL", 1)] {
        let check = format!("#if WHERE != {place}\n#error wrong header\n#endif");
        space.write(name, format!("#include \"near.h\"\n#warning here\n{check}\n"));
        let log = space.build(&[name]).output("-o ut").succeeds();
        assert_has(&log, &format!("{name}:2:2: warning: here"));
        assert!(space.read("-o ut").starts_with(b"\x7fELF"));
    }
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn every_way_to_save_a_source_gives_the_same_code() {
    let space = Workspace::with(&[]);
    space.write("src/n.h", "#define N 4\n");
    let clean = "#include \"n.h\"\n#warning é\nkernel void k(global int *out) { *out = N; }\n";
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let outputs = [clean.as_bytes(), saved.as_bytes(), &utf16].map(|bytes| {
        space.write("src/k.cl", bytes);
        assert_has(&space.build(&["src/k.cl"]).succeeds(), "src/k.cl:2:2: warning: é");
        space.read("out")
    });
    assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2]);
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_failed_build_leaves_the_old_output() {
    let space = Workspace::with(&["main.cl"]);
    space.write("out", "old");
    let cases = [
        ("", "linking the code object failed"),
        ("-I-", "'-I-' not supported"),
        ("-Wf,-E", "an argument such as -E or -S kept clang from making code"),
        ("-Wb,-no-such-option", "Unknown command line argument '-no-such-option'"),
    ];
    for (options, message) in cases {
        space.build(&["main.cl"]).options(options).fails(1, message);
    }
    assert_eq!(space.text("out"), "old");
    assert_eq!(space.files(), ["main.cl", "out"]);
}

#[test]
#[ignore = "needs clang-19"]
fn the_output_is_an_ordinary_file_or_goes_where_its_path_leads() {
    let space = Workspace::with(&["twice.cl"]);
    space.write("real", "");
    let mode = |name| fs::metadata(space.path(name)).unwrap().permissions().mode();
    let usual = mode("real");
    symlink("real", space.path("out")).unwrap();
    space.build(&["twice.cl", "--compile-only"]).quietly();
    assert!(space.path("out").is_symlink() && space.read("real").starts_with(b"\x89OPTDEF"));
    assert_eq!(mode("real"), usual);

    space.tool("mkfifo", &["pipe"]);
    let pipe = space.path("pipe");
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    space.build(&["twice.cl", "--compile-only"]).output("pipe").quietly();
    assert!(fs::metadata(space.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), space.read("real"));
}

#[test]
#[ignore = "needs clang-19, lld-19 and rocm-device-libs"]
fn a_file_named_like_standard_output_survives() {
    let space = Workspace::with(&["saxpy.cl"]);
    space.build(&["saxpy.cl"]).options("-g").output("-").quietly();
    let first = space.read("-");
    space.build(&["saxpy.cl"]).options("-g").quietly();
    space.build(&["saxpy.cl"]).options("-Dx=").output("-").fails(1, "compiling 'saxpy.cl' failed");
    assert!(space.read("-") == first && space.read("out") == first);
}
