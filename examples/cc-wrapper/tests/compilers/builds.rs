//! The command lines of ordinary builds get a key.

use std::fs;

use crate::project::Project;

const SOURCES: [(&str, &str); 3] = [
    ("a.c", "#include <stdio.h>\nint f(void) { return puts(NAME); }\n"),
    ("main.cpp", "#include <cstdlib>\nint main() { return EXIT_SUCCESS; }\n"),
    ("inc/none.h", ""),
];

const CMAKE: &str = r#"
cmake_minimum_required(VERSION 3.16)
project(p C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-Wall -Wextra -Werror -pthread)
add_library(a SHARED a.c)
target_compile_definitions(a PRIVATE NAME="a")
target_include_directories(a SYSTEM PUBLIC inc)
add_executable(main main.cpp)
target_link_libraries(main a)
"#;

const MESON: &str = r#"
project('p', 'c', 'cpp', default_options: ['warning_level=3', 'werror=true', 'cpp_std=c++17'])
inc = include_directories('inc', is_system: true)
a = shared_library('a', 'a.c', c_args: '-DNAME="a"', gnu_symbol_visibility: 'hidden')
executable('main', 'main.cpp', link_with: a, include_directories: inc,
           dependencies: dependency('threads'), pie: true)
"#;

/// Each command that ninja would run to compile gets a key, and writes the outputs that it lists.
fn assert_cached(mut project: Project, configure: &str) {
    project.run(configure).unwrap();
    project.client.directory.push("build");
    let database = project.run("ninja -t compdb").unwrap();
    let entries: Vec<serde_json::Value> = serde_json::from_str(&database).unwrap();
    let commands = entries.iter().map(|entry| entry["command"].as_str().unwrap());
    let mut compiled = 0;
    for command in commands.filter(|command| command.contains(" -c ")) {
        // Only the value of NAME is quoted.
        let line = command.replace(['\'', '\\'], "");
        let compilation = project.read(&line).unwrap_or_else(|why| panic!("{line}\n{why}"));
        compilation.key().unwrap_or_else(|why| panic!("{line}\n{why}"));
        let outputs = compilation.outputs().iter().map(|it| project.client.directory.join(it));
        let outputs: Vec<_> = outputs.collect();
        assert!(outputs.len() == 2 && !outputs.iter().any(|it| it.exists()), "{line}");
        fs::create_dir_all(outputs[0].parent().unwrap()).unwrap();
        project.run(&line).unwrap();
        assert!(outputs.iter().all(|it| it.exists()), "{line}");
        compiled += 1;
    }
    assert_eq!(compiled, 2);
}

fn project(build_file: (&str, &str), [c, cpp]: [&str; 2]) -> Project {
    let mut project = Project::new(&[&SOURCES[..], &[build_file]].concat());
    project.client.environment.extend([("CC".into(), c.into()), ("CXX".into(), cpp.into())]);
    project
}

#[test]
#[ignore = "needs cmake, meson, ninja, gcc, g++ and clang-19"]
fn cmake_and_meson_get_keys() {
    for compilers in [["cc", "c++"], ["clang-19", "clang++-19"]] {
        let cmake = "cmake -G Ninja -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo";
        assert_cached(project(("CMakeLists.txt", CMAKE), compilers), cmake);
        assert_cached(project(("meson.build", MESON), compilers), "meson setup build");
    }
}

#[test]
#[ignore = "needs gcc"]
#[cfg(target_arch = "x86_64")]
fn the_kernel_gets_keys() {
    let common = "-nostdinc -I./arch/x86/include -I./include -include ./include/linux/kconfig.h
        -D__KERNEL__ -fmacro-prefix-map=./= -Werror";
    let c = r#"-std=gnu11 -fshort-wchar -funsigned-char -fno-common -fno-PIE -fno-strict-aliasing
        -mno-sse -mno-mmx -mno-sse2 -mno-3dnow -mno-avx -fcf-protection=branch -fno-jump-tables -m64
        -falign-jumps=1 -falign-loops=1 -mno-80387 -mno-fp-ret-in-387 -mpreferred-stack-boundary=3
        -mskip-rax-setup -mtune=generic -mno-red-zone -mcmodel=kernel -Wno-sign-compare
        -fno-asynchronous-unwind-tables -mindirect-branch=thunk-extern -mindirect-branch-register
        -mindirect-branch-cs-prefix -mfunction-return=thunk-extern -mharden-sls=all
        -fpatchable-function-entry=16,16 -fno-delete-null-pointer-checks -O2
        -fno-allow-store-data-races -fstack-protector-strong -ftrivial-auto-var-init=zero
        -fomit-frame-pointer -fno-stack-clash-protection -falign-functions=16 -fno-strict-overflow
        -fno-stack-check -fconserve-stack -fno-builtin-wcslen -Wall -Wundef -Wimplicit-fallthrough=5
        -Werror=strict-prototypes -Wframe-larger-than=2048 -g -gdwarf-5 -fno-omit-frame-pointer -pg
        -mrecord-mcount -mfentry -fsanitize=bounds-strict -fsanitize=shift --param=ssp-buffer-size=4
        -DKBUILD_MODNAME="fork""#;
    let assembly = "-D__ASSEMBLY__ -fno-PIE -m64 -g -Wa,-gdwarf-5 -Wa,--fatal-warnings";
    let project = Project::new(&[
        ("include/linux/kconfig.h", "#define N 1\n"),
        ("fork.c", "int f(void) { return N; }\n"),
        ("head.S", "movl $N + N, %eax\n"),
    ]);
    for (flags, source) in [(c, "fork.c"), (assembly, "head.S")] {
        let line = format!("gcc -Wp,-MMD,.a.o.d {common} {flags} -c -o a.o {source}");
        project.key(&line).unwrap_or_else(|why| panic!("{why}"));
        let written = project.compile(&line).unwrap();
        assert!(written.keys().rev().eq(project.read(&line).unwrap().outputs()), "{source}");
    }
}
