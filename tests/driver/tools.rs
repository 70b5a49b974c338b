//! The search for clang and the device libraries, with scripts and empty files in their place.

use std::path::Path;

use crate::workspace::{Run, Workspace, assert_has};

/// A clang that says who it is and fails.
fn add_clang(space: &Workspace, name: &str, version: &str) {
    let body =
        format!("[ \"$1\" = -dumpversion ] && echo {version} && exit\necho 'I am {name}' >&2");
    space.script(name, &format!("{body}\nexit 1"));
}

fn add_libraries(space: &Workspace, directory: &str) {
    let names = "opencl ocml ockl oclc_daz_opt_off oclc_unsafe_math_off oclc_finite_only_off \
                 oclc_correctly_rounded_sqrt_off oclc_wavefrontsize64_on oclc_wavefrontsize64_off \
                 oclc_isa_version_90a oclc_abi_version_500";
    names.split(' ').for_each(|name| space.write(&format!("{directory}/{name}.bc"), ""));
}

fn compile(space: &Workspace) -> Run<'_> {
    space.build(&["saxpy.cl", "--compile-only"]).env("PATH", space.path("bin"))
}

#[test]
fn the_best_clang_is_chosen() {
    let space = Workspace::with(&["saxpy.cl"]);
    add_clang(&space, "bin/clang-15", "15.0.6");
    add_clang(&space, "bin/clang", "14.0.6");
    // A ROCm in its default place is the last resort, and would be found.
    if !Path::new("/opt/rocm").exists() {
        compile(&space).fails(1, "cannot find clang 16 or later; install clang-19 and lld-19");
    }
    for (name, version) in [("17", "17"), ("18", "18"), ("41", "41"), ("", "20.1"), ("19", "19")] {
        let name = format!("bin/clang-{name}").trim_end_matches('-').to_owned();
        add_clang(&space, &name, version);
        compile(&space).fails(1, &format!("I am {name}\n"));
    }

    add_clang(&space, "clang-19", "19");
    for path in ["", ":"] {
        assert!(!compile(&space).env("PATH", path).run().stderr.contains("I am clang-19"));
    }
    space.write("early/clang-19", "not executable");
    let path = std::env::join_paths([space.path("early"), space.path("bin")]).unwrap();
    compile(&space).env("PATH", path).fails(1, "I am bin/clang-19\n");

    add_clang(&space, "my rocm/llvm/bin/clang", "17");
    let in_rocm = || compile(&space).env("ROCM_PATH", "my rocm");
    in_rocm().fails(1, "I am my rocm/llvm/bin/clang");
    in_rocm().env("OPTDEF_CLANG", "clang-15").fails(1, "I am bin/clang-15");
    in_rocm().env("OPTDEF_CLANG", "bin/clang-17").fails(1, "I am bin/clang-17");
    in_rocm()
        .env("OPTDEF_CLANG", "none")
        .fails(1, "OPTDEF_CLANG is 'none', which is not a program");
    in_rocm().env("OPTDEF_CLANG", "./saxpy.cl").fails(1, "which is not a program");
    in_rocm().env("OPTDEF_CLAN", "x").fails(1, "did you mean 'OPTDEF_CLANG'?");
}

#[test]
fn the_device_libraries_are_found_or_named() {
    let space = Workspace::with(&["saxpy.cl"]);
    add_clang(&space, "bin/clang-19", "19");
    for directory in ["lib/amdgcn/bitcode", "rocm/amdgcn/bitcode", "mine"] {
        add_libraries(&space, directory);
    }
    let build = || space.build(&["saxpy.cl"]).env("PATH", space.path("bin"));
    build().fails(1, "I am bin/clang-19");

    // A target without a library shows which directory was chosen.
    let lacking = |directory| format!("oclc_isa_version_1100.bc, which is not in '{directory}");
    let gfx1100 = || build().target("gfx1100");
    let log = gfx1100().fails(1, &lacking(space.path("lib/amdgcn/bitcode").display()));
    assert_has(&log, "install a rocm-device-libs that has it");
    gfx1100().env("ROCM_PATH", "rocm").fails(1, "/rocm/amdgcn/bitcode'");
    gfx1100().env("ROCM_PATH", "rocm").env("OPTDEF_DEVICE_LIBS", "mine").fails(1, "/mine'");
    build().target("gfx10-3-generic").fails(1, "oclc_isa_version_10-3-generic.bc");
    build().options("-code-object-version=6").fails(1, "code object version 6 needs the device");

    for place in ["lib/llvm", "lib/llvm/lib/clang/22/lib", "lib/clang/17"] {
        let (root, directory) = (place.replace('/', "-"), format!("{place}/amdgcn/bitcode"));
        add_libraries(&space, &format!("{root}/{directory}"));
        gfx1100().env("ROCM_PATH", &root).fails(1, &format!("/{root}/{directory}'"));
    }

    let log = build().env("ROCM_PATH", "bin").fails(1, "libraries under 'bin' (ROCM_PATH)");
    assert_has(&log, "install rocm-device-libs");
    build().env("OPTDEF_DEVICE_LIBS", "bin").fails(1, "libraries in 'bin' (OPTDEF_DEVICE_LIBS)");
}

#[test]
#[ignore = "needs clang-19 and rocm-device-libs"]
fn a_missing_linker_is_named() {
    let space = Workspace::with(&["saxpy.cl"]);
    // clang looks for lld next to itself and on the PATH. Here it is in neither place.
    let clang = space.tool("sh", &["-c", "command -v clang-19"]);
    space.write("bin/file", "");
    std::os::unix::fs::symlink(clang.trim(), space.path("bin/real")).unwrap();
    let headers = "-resource-dir \"$(bin/real -print-resource-dir)\"";
    space.script("bin/clang-19", &format!("exec bin/real -no-canonical-prefixes {headers} \"$@\""));
    let run = space.build(&["saxpy.cl"]).env("PATH", space.path("bin"));
    run.fails(1, "clang cannot find its linker; install the lld of clang's version");
}
