//! Command lines in the forms that build systems write, and what the wrapper makes of them.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use cc_wrapper::Invocation;
use cc_wrapper::cc::{Action, Id, Language, OptLevel, Sanitizers, Sink, stage};
use optdef::Diagnostics;

/// No word of `line` has a blank in it.
fn try_call(line: &str) -> Result<Invocation, Diagnostics> {
    let mut words = line.split_whitespace();
    Invocation::new(words.next().unwrap(), words)
}

#[track_caller]
fn call(line: &str) -> Invocation {
    try_call(line).unwrap()
}

fn step(call: &Invocation, sink: Sink) -> String {
    let command = call.command(sink);
    command.get_args().collect::<Vec<_>>().join(OsStr::new(" ")).into_string().unwrap()
}

/// The code and message of each error, or else of each warning.
fn report(line: &str) -> Vec<String> {
    let report = try_call(line).map_or_else(|errors| errors, |call| call.options().warnings());
    report.iter().map(|each| format!("{}: {}", each.code(), each.message())).collect()
}

#[test]
fn cmake_compiles() {
    let call = call(
        "/usr/bin/c++ -DFMT_SHARED -Dapp_EXPORTS -I/src/include -isystem /opt/boost/include -O3 \
         -DNDEBUG -std=gnu++17 -fPIC -fvisibility=hidden -Wall -MD -MT CMakeFiles/app.dir/a.cc.o \
         -MF CMakeFiles/app.dir/a.cc.o.d -o CMakeFiles/app.dir/a.cc.o -c /src/a.cc",
    );
    let variables = call.options().variables();
    assert_eq!(variables.action, Action::Object);
    assert_eq!(variables.inputs, [Path::new("/src/a.cc")]);
    assert_eq!(variables.output.as_deref(), Some(Path::new("CMakeFiles/app.dir/a.cc.o")));
    assert_eq!(variables.standard.as_deref(), Some(OsStr::new("gnu++17")));
    assert_eq!((variables.opt_level, variables.pic), (OptLevel::O3, Some(true)));
    assert_eq!(
        step(&call, Sink::Preprocessor),
        "-E -DFMT_SHARED -Dapp_EXPORTS -I/src/include -isystem /opt/boost/include -O3 -DNDEBUG \
         -std=gnu++17 -fPIC -fvisibility=hidden -Wall -MD -MT CMakeFiles/app.dir/a.cc.o \
         -MF CMakeFiles/app.dir/a.cc.o.d"
    );
    assert_eq!(step(&call, Sink::Compiler), "-O3 -std=gnu++17 -fPIC -fvisibility=hidden -Wall");
    assert_eq!(call.command(Sink::Compiler).get_program(), "/usr/bin/c++");
}

#[test]
fn cmake_links() {
    let call = call(
        "cc -fPIC -O2 -g -shared -Wl,-soname,libz.so.1 -o libz.so.1.3 a.o -Wl,--whole-archive b.a \
         -Wl,--no-whole-archive -L /opt/lib -Xlinker -rpath=a,b -lm -l dl -pthread",
    );
    let variables = call.options().variables();
    assert_eq!(
        (variables.action, variables.shared, variables.r#static),
        (Action::Link, true, false)
    );
    assert_eq!(variables.libraries, ["m", "dl"].map(OsStr::new));
    assert_eq!(
        variables.linker_args,
        ["-soname", "libz.so.1", "--whole-archive", "--no-whole-archive", "-rpath=a,b"]
            .map(OsStr::new)
    );
    assert_eq!(
        step(&call, Sink::Linker),
        "-shared -Wl,-soname,libz.so.1 a.o -Wl,--whole-archive b.a -Wl,--no-whole-archive \
         -L/opt/lib -Xlinker -rpath=a,b -lm -ldl -pthread"
    );
    assert_eq!(call.cache_key(), None);
}

#[test]
fn the_kernel_compiles() {
    let call = call(
        r#"gcc -Wp,-MMD,kernel/.fork.o.d -nostdinc -I./arch/x86/include -I./include
        -include ./include/linux/kconfig.h -D__KERNEL__ -fmacro-prefix-map=./= -Wall -Wundef
        -Werror=strict-prototypes -Wno-trigraphs -fno-strict-aliasing -fno-PIE -std=gnu11 -mno-sse
        -m64 -mno-red-zone -mcmodel=kernel -O2 --param=allow-store-data-races=0
        -Wframe-larger-than=2048 -mstack-protector-guard-offset=-0x28 -fno-omit-frame-pointer -pg
        -Wno-error -Wa,-gdwarf-5 -gdwarf-5 -DKBUILD_MODNAME="fork" -c -o kernel/fork.o
        kernel/fork.c"#,
    );
    let variables = call.options().variables();
    assert_eq!(variables.include_dirs, ["./arch/x86/include", "./include"].map(Path::new));
    assert_eq!((variables.red_zone, variables.warnings_as_errors), (false, false));
    assert_eq!(variables.guard_offset, Some(-40));
    assert_eq!(variables.debug.as_deref(), Some(OsStr::new("dwarf-5")));
    assert_eq!(
        step(&call, Sink::Preprocessor),
        "-E -Wp,-MMD,kernel/.fork.o.d -nostdinc -I./arch/x86/include -I./include \
         -include ./include/linux/kconfig.h -D__KERNEL__ -fmacro-prefix-map=./= -Wall -Wundef \
         -Werror=strict-prototypes -Wno-trigraphs -fno-strict-aliasing -fno-PIE -std=gnu11 \
         -mno-sse -m64 -mcmodel=kernel -O2 -Wframe-larger-than=2048 -Wno-error \
         -DKBUILD_MODNAME=\"fork\""
    );
    assert_eq!(
        step(&call, Sink::Compiler),
        "-fmacro-prefix-map=./= -Wall -Wundef -Werror=strict-prototypes -Wno-trigraphs \
         -fno-strict-aliasing -fno-PIE -std=gnu11 -mno-sse -m64 -mno-red-zone -mcmodel=kernel -O2 \
         --param=allow-store-data-races=0 -Wframe-larger-than=2048 \
         -mstack-protector-guard-offset=-0x28 -fno-omit-frame-pointer -pg -Wno-error \
         -Wa,-gdwarf-5 -gdwarf-5"
    );
}

#[test]
fn the_kernel_probes_for_an_option() {
    let call = call("gcc -Werror -Wlarger-than=18446744073709551615 -c -x c - -o /dev/null");
    let variables = call.options().variables();
    assert_eq!(variables.inputs, [Path::new("-")]);
    assert_eq!((variables.language, variables.larger_than), (Some(Language::C), Some(u64::MAX)));
    assert!(variables.warnings_as_errors);
}

#[test]
fn libtool_compiles() {
    let call = call(
        "x86_64-linux-gnu-gcc-12 -DHAVE_CONFIG_H -I. -I .. -U_FORTIFY_SOURCE -g -O -pipe \
         --param ssp-buffer-size=4 -MT x.lo -MD -MP -MF .deps/x.Tpo -c x.c -fPIC -DPIC \
         -o .libs/x.o",
    );
    assert_eq!(
        step(&call, Sink::Preprocessor),
        "-E -DHAVE_CONFIG_H -I. -I.. -U_FORTIFY_SOURCE -O1 -MT x.lo -MD -MP -MF .deps/x.Tpo -fPIC \
         -DPIC"
    );
    assert_eq!(step(&call, Sink::Compiler), "-g -O1 --param=ssp-buffer-size=4 -fPIC");
    assert!(call.options().warnings().is_empty());
}

#[test]
fn clang_builds_for_apple() {
    let call = call(
        "clang++-19 -target arm64-apple-macos13 -arch arm64 -Xarch_arm64 -mcpu=apple-m1 -Xclang \
         -fno-pch-timestamp -fsanitize=address,undefined -fsanitize=leak \
         -sectalign __DATA __data 4000 -oapp -- -odd.cc b.cc",
    );
    let variables = call.options().variables();
    assert_eq!(variables.inputs, ["-odd.cc", "b.cc"].map(Path::new));
    assert_eq!(variables.output.as_deref(), Some(Path::new("app")));
    assert_eq!(variables.sanitize, Sanitizers::ADDRESS | Sanitizers::UNDEFINED | Sanitizers::LEAK);
    assert!(variables.sanitize.intersects(Sanitizers::SHADOW_MEMORY));
    assert_eq!(
        step(&call, Sink::Linker),
        "-target arm64-apple-macos13 -arch arm64 -Xarch_arm64 -mcpu=apple-m1 \
         -fsanitize=address,undefined -fsanitize=leak -sectalign __DATA __data 4000 -- -odd.cc b.cc"
    );
}

#[test]
fn clang_cl_takes_slashes() {
    let compile = call(r"clang-cl.exe /nologo -DWIN32 /Foobj\a.obj /c -- C:\src\a.c");
    let variables = compile.options().variables();
    assert_eq!(variables.action, Action::Object);
    assert_eq!(variables.output.as_deref(), Some(Path::new(r"obj\a.obj")));
    assert_eq!(variables.inputs, [Path::new(r"C:\src\a.c")]);

    let link = call("clang-cl a.obj /link /DEBUG -c");
    assert_eq!(link.options().variables().action, Action::Link);
    assert_eq!(step(&link, Sink::Linker), "a.obj /link /DEBUG -c");
}

#[test]
fn response_files_are_split_as_each_compiler_does() {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (outer, inner) = (dir.join("outer.rsp"), dir.join("inner.rsp"));
    fs::write(&inner, r#"-I"my dir" -Ia\b"#).unwrap();
    fs::write(&outer, format!("-O2\r\n{:?}\r\n", format!("@{}", inner.display()))).unwrap();

    for (compiler, last_dir) in [("gcc", "ab"), ("clang-cl", r"a\b")] {
        let call =
            Invocation::new(compiler, [format!("@{}", outer.display()), "a.c".into()]).unwrap();
        let variables = call.options().variables();
        assert_eq!(variables.include_dirs, ["my dir", last_dir].map(Path::new));
        assert_eq!(variables.opt_level, OptLevel::O2);
    }
}

#[test]
fn an_implication_yields_wherever_it_stands() {
    let errno = |line| call(line).options().variables().math_errno;
    assert!(!errno("gcc -ffast-math"));
    assert!(errno("gcc -fno-fast-math"));
    assert!(errno("gcc -ffast-math -fmath-errno") && errno("gcc -fmath-errno -ffast-math"));

    let action = |line| call(line).options().variables().action;
    assert_eq!([action("gcc -E -c"), action("gcc -c -E")], [Action::Preprocess; 2]);
    assert_eq!(
        [action("gcc -S -c"), action("gcc -MM -MT a.o")],
        [Action::Assembly, Action::Preprocess]
    );
}

#[test]
fn the_first_or_the_last_wins() {
    let line = "gcc --cache-dir=/fast -O3 -fpic -Os -fno-PIC --cache-dir=/slow";
    let call = call(line);
    let variables = call.options().variables();
    assert_eq!((variables.opt_level, variables.pic), (OptLevel::Os, Some(false)));
    assert_eq!(variables.cache_dir.as_deref(), Some(Path::new("/fast")));
    assert_eq!(
        report(line),
        [
            "repeated-option: '--cache-dir=/slow' has no effect: the earlier '--cache-dir=/fast' wins"
        ]
    );
}

#[test]
fn every_error_is_reported() {
    let mut errors = report("gcc -O9 -Xclang x -fomit-frame-pointer -pg -MF a.d -o");
    errors.sort();
    assert_eq!(
        errors,
        [
            "conflict: '-pg' cannot be combined with '-fomit-frame-pointer'",
            "invalid-value: invalid value '9' for '-O'",
            "missing-requirement: '-MF' needs '-MD'",
            "missing-value: '-o' needs a value",
            "wrong-mode: '-Xclang' is not allowed in gcc mode",
        ]
    );
}

#[test]
fn old_habits_draw_warnings() {
    let line = "gcc -Ia -I- -fstrength-reduce -pipe";
    assert_eq!(
        report(line),
        [
            "deprecated-option: '-I-' is deprecated",
            "ignored-option: '-fstrength-reduce' is ignored"
        ]
    );
    assert_eq!(step(&call(line), Sink::Preprocessor), "-E -Ia -I-");
}

#[test]
fn the_key_follows_what_changes_the_object() {
    let key = |line| call(line).cache_key().unwrap();
    let plain = key("gcc -O -DN=1 -c a.c");
    assert_eq!(plain, key("gcc -pipe -O1 -D N=1 -MD -MF b.d -lm -c b.c -o b.o"));
    assert_ne!(plain, key("gcc -O2 -DN=1 -c a.c"));
    assert_ne!(plain, key("gcc -O -DN=1 -funknown-to-us -c a.c"));
    assert_eq!(call("gcc -c a.c b.c").cache_key(), None);
}

#[test]
fn a_stage_reads_its_own_options() {
    let call = call("gcc -static -lz -O2 a.c");
    let link: stage::Link = call.options().view();
    assert!(link.r#static());
    assert_eq!(link.libraries(), [OsStr::new("z")]);
    assert!(link.get(Id::OptLevel).is_err());
}
