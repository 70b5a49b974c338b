//! Each compiler links a program, and ld links it again from what the parser made of that line.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use linker::Link;
use linker::ld::Product;
use tempfile::TempDir;

use crate::succeed;

/// Stands in for the linker. The environment is kept too, since GCC's plug-in reads it.
const RECORDER: &str = r#"#!/bin/sh
printf '%s\0' "$@" >arguments
env -0 >environment
exec ld "$@"
"#;

const C: &str = r#"#include <math.h>
#include <stdio.h>
int main(int count, char **words) { printf("%.0f\n", cbrt(count * 74088.0)); }
"#;

const CPP: &str = r#"#include <iostream>
int main() { try { throw 42; } catch (int answer) { std::cout << answer << "\n"; } }
"#;

const RUST: &str = r#"#[unsafe(no_mangle)]
pub extern "C" fn answer() { println!("42"); }
pub fn main() { answer() }
"#;

/// The flags of a C compiler for each kind of link, and what they ask ld for.
const C_LINKS: [(&str, Product); 6] = [
    ("-fPIE -pie", Product::Pie),
    ("-fno-PIE -static", Product::Executable),
    ("-fPIC -shared -Wl,-soname,libp.so.1,-z,defs", Product::Shared),
    ("-fPIE -static-pie", Product::Pie),
    ("-fPIE -pie -O2 -flto", Product::Pie),
    (
        "-no-pie -static-libgcc -rdynamic -s -Wl,-O1,--gc-sections,-z,now,-rpath,$ORIGIN \
         -Wl,-zmax-page-size=0x10000,-Ttext-segment=800000,-build-id=0x0123 \
         -Wl,--push-state,-Bstatic,--whole-archive,-lanl,--pop-state",
        Product::Executable,
    ),
];

const RUST_LINKS: [(&str, Product); 5] = [
    ("-Copt-level=0", Product::Pie),
    ("-Ctarget-feature=+crt-static -Crelocation-model=static", Product::Executable),
    ("--crate-type=cdylib", Product::Shared),
    ("-Ctarget-feature=+crt-static", Product::Pie),
    ("-O -Clto -Cstrip=debuginfo", Product::Pie),
];

struct Build(TempDir);

impl Build {
    fn new(file_name: &str, source: &str) -> Self {
        let build = Self(TempDir::new().unwrap());
        fs::write(build.path(file_name), source).unwrap();
        fs::write(build.path("ld.bfd"), RECORDER).unwrap();
        fs::set_permissions(build.path("ld.bfd"), fs::Permissions::from_mode(0o755)).unwrap();
        build
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        command
    }

    fn recorded(&self, name: &str) -> Vec<String> {
        let text = String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned();
        text.split_terminator('\0').map(Into::into).collect()
    }

    /// The file that ld writes, and the names of those that it reads.
    fn link(&self, arguments: &[OsString]) -> (Vec<u8>, String) {
        fs::remove_file(self.path("program")).unwrap();
        let environment = self.recorded("environment");
        let environment = environment.iter().filter_map(|entry| entry.split_once('='));
        let trace = succeed(self.command("ld").envs(environment).args(arguments).arg("--trace"));
        (fs::read(self.path("program")).unwrap(), trace)
    }

    fn check(&self, flags: &str, product: Product) {
        let original = fs::read(self.path("program")).unwrap();
        let written = self.recorded("arguments");
        let link = Link::parse(&written).unwrap_or_else(|errors| panic!("{flags}: {errors}"));
        for warnings in [link.warnings(), &link.options().warnings()] {
            assert!(warnings.is_empty(), "{flags}: {warnings}");
        }
        assert_eq!(link.options().variables().product, product, "{flags}");

        let rendered = link.options().to_args().unwrap();
        let (program, trace) = self.link(&rendered);
        assert!(program == original, "{flags}: {rendered:?} links another program");

        // Here ld sees only the states that the parser worked out.
        let spelled_out = link.spelled_out().unwrap().to_args().unwrap();
        assert!(self.link(&spelled_out).0 == original, "{flags}: {spelled_out:?} differs");

        let mut read = trace.lines().map(|line| self.path(line));
        for (file, _) in link.files().unwrap() {
            let file = self.0.path().join(file);
            assert!(read.any(|it| it == file), "{flags}: ld did not read {file:?} next:\n{trace}");
        }
        if product != Product::Shared {
            assert_eq!(succeed(&mut Command::new(self.path("program"))), "42\n");
        }
    }
}

fn check_c_compiler(compiler: &str, file_name: &str, source: &str) {
    for (flags, product) in C_LINKS {
        let build = Build::new(file_name, source);
        let words = || flags.split_whitespace();
        succeed(build.command(compiler).args(words()).args(["-c", file_name, "-o", "main.o"]));
        let rest = ["-B.", "-fuse-ld=bfd", "main.o", "-lm", "-o", "program"];
        succeed(build.command(compiler).args(words()).args(rest));
        build.check(flags, product);
    }
}

#[test]
#[ignore = "needs gcc and ld"]
fn gcc() {
    check_c_compiler("gcc", "main.c", C);
}

#[test]
#[ignore = "needs g++ and ld"]
fn gxx() {
    check_c_compiler("g++", "main.cpp", CPP);
}

#[test]
#[ignore = "needs clang-19, its plug-in for ld, and ld"]
fn clang() {
    check_c_compiler("clang-19", "main.c", C);
}

#[test]
#[ignore = "needs gcc and ld, and runs rustc"]
fn rustc() {
    for (flags, product) in RUST_LINKS {
        let build = Build::new("main.rs", RUST);
        let rest = ["-Csave-temps", "-Clink-args=-B. -fuse-ld=bfd", "main.rs", "-o", "program"];
        succeed(build.command("rustc").args(flags.split(' ')).args(rest));
        build.check(flags, product);
    }
}
