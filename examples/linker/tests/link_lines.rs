//! What the linker makes of its arguments.

use std::fs;
use std::path::{Path, PathBuf};

use linker::ld::{HashStyle, Id, Product, Strip};
use linker::{Address, BuildId, Link, PageSize, SectionStart};

#[track_caller]
fn link(line: &str) -> Link {
    Link::parse(line.split_whitespace()).unwrap()
}

/// Each input, with a letter for each part of the state that is on.
fn inputs(line: &str) -> String {
    let link = link(line);
    let described = link.options().inputs().map(|input| {
        let state = input.state();
        let parts =
            [(state.archives_only, "S"), (state.whole_archive, "W"), (state.as_needed, "N")];
        let letters: String = parts.iter().filter(|part| part.0).map(|part| part.1).collect();
        format!("{}[{letters}]", input.argument())
    });
    described.collect::<Vec<_>>().join(" ")
}

/// The text that each error or warning points at, with its help or else its message.
fn report(line: &str) -> Vec<(&str, String)> {
    let link = Link::parse(line.split(' '));
    let found = link.map_or_else(|errors| errors, |link| link.warnings().clone());
    let described = found.iter().map(|it| {
        (&line[it.location().unwrap().span()], it.help().unwrap_or(it.message()).to_owned())
    });
    described.collect()
}

#[test]
fn state_applies_to_the_inputs_after_it() {
    assert_eq!(
        inputs("a.o --whole-archive b.a -no-whole-archive -Bstatic -l z -dy -lc --as-needed"),
        "a.o[] b.a[W] -l z[S] -lc[]"
    );
    assert_eq!(inputs("-lm -r -( -lc -)"), "-lm[] -([S] -lc[S] -)[S]");
}

#[test]
fn saved_states_nest() {
    let line = "--as-needed --push-state -static -la --push-state --whole-archive --no-as-needed \
        -lb --pop-state -lc --pop-state -ld";
    assert_eq!(inputs(line), "-la[SN] -lb[SW] -lc[SN] -ld[N]");

    let spelled_out = link(line).spelled_out().unwrap();
    assert!(!spelled_out.is_written(Id::PushState));
    assert_eq!(inputs(spelled_out.raw().to_str().unwrap()), inputs(line));
}

#[test]
fn options_are_equal_only_if_their_inputs_and_states_are() {
    let same = |one, other| link(one).options() == link(other).options();
    assert!(same("-static -l m -znow", "-z now -Bstatic --library=m"));
    assert!(!same("a.o -lm", "-lm a.o"));
    assert!(!same("--whole-archive a.a b.a", "a.a --whole-archive b.a"));
}

#[test]
fn a_long_option_takes_either_prefix_and_either_separator() {
    for line in ["-soname x", "--soname x", "-soname=x", "--soname=x", "-h x", "-hx"] {
        assert_eq!(link(line).options().to_args().unwrap(), ["--soname=x"], "{line}");
    }
    let link = link("-hash-style=gnu -export-dynamic -emain -output");
    let variables = link.options().variables();
    assert_eq!((variables.hash_style, variables.export_dynamic), (Some(HashStyle::Gnu), true));
    assert_eq!(variables.entry.as_deref(), Some("main".as_ref()));
    assert_eq!(variables.output, Path::new("utput"));
}

#[test]
fn a_long_option_that_has_no_row_is_not_read_as_a_letter() {
    for word in ["-error-unresolved-symbols", "-hash-size=9", "-Trodata-segment=0", "-out-implib"] {
        assert!(Link::parse([word]).unwrap_err().to_string().contains("unknown option"), "{word}");
    }
    let link = link("-lgtk-x11 -Lsub-dir -Tmy-board.ld -u_printf_float -melf_x86_64");
    let values = link.options().arguments().flat_map(|it| it.values());
    assert!(values.eq(["gtk-x11", "sub-dir", "my-board.ld", "_printf_float", "elf_x86_64"]));
}

#[test]
fn the_last_choice_wins() {
    let link = link("-shared -pie -s -S -dynamic-linker /lib/ld.so --no-dynamic-linker");
    let variables = link.options().variables();
    assert_eq!((variables.product, variables.strip), (Product::Pie, Strip::Debug));
    assert_eq!(variables.loader, None);
}

#[test]
fn keywords_are_typed_options() {
    let link = link("-z now -znorelro -z stack-size=0x100000 -z defs -z noexecstack -zlazy");
    let variables = link.options().variables();
    assert_eq!((variables.now, variables.relro, variables.no_undefined), (false, false, true));
    assert_eq!((variables.stack_size, variables.exec_stack), (Some(1 << 20), Some(false)));
    assert!(link.warnings().is_empty());
    assert_eq!(report("-z nowish a.o"), [("-z nowish", "this keyword is ignored".into())]);
}

#[test]
fn values_have_the_linkers_own_types() {
    let link =
        link("-Ttext 8000 --section-start=.boot=0x7C00 -z max-page-size=010000 --build-id=0xab-CD");
    let variables = link.options().variables();
    assert_eq!(variables.text_start.as_deref(), Some(&Address(0x8000)));
    let boot = SectionStart { section: ".boot".into(), address: Address(0x7c00) };
    assert!(variables.section_starts.iter().map(|start| &**start).eq([&boot]));
    assert_eq!(variables.max_page_size.as_deref(), Some(&PageSize(4096)));
    assert_eq!(variables.build_id.as_deref(), Some(&BuildId::Given(vec![0xab, 0xcd])));
    assert_eq!(
        self::link("--build-id").options().variables().build_id.as_deref(),
        Some(&BuildId::Sha1)
    );
}

#[test]
fn errors_point_at_the_users_words() {
    let cases = [
        ("-Ttext=main", "expected a hexadecimal address"),
        ("--section-start .boot", "expected a section, '=' and an address"),
        ("-z max-page-size=1000", "expected a power of two"),
        ("--build-id=0xabc", "pairs of hexadecimal digits"),
        ("--end-group", "a group that never started"),
        ("-plugin-opt=O2", "there is no -plugin before this"),
        ("--pop-state", "--push-state"),
    ];
    for (words, advice) in cases {
        let line = format!("a.o {words} b.o");
        assert!(Link::parse(line.split(' ')).is_err(), "{line}");
        let [(text, help)] = &report(&line)[..] else { panic!("{:?}", report(&line)) };
        assert!(*text == words && help.contains(advice), "{line}: {text}: {help}");
    }
    assert_eq!(report("-( -la"), [("-(", "this group runs to the end of the line".into())]);
}

#[test]
fn response_files_continue_the_state() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("libraries");
    fs::write(&file, "'my lib.a'\r\n--no-whole-archive -lm\r\n").unwrap();
    let link =
        Link::parse(["--whole-archive", &format!("@{}", file.display()), "@plain.o"]).unwrap();

    let inputs = link.options().inputs();
    let inputs: Vec<_> = inputs.map(|it| (it.value().unwrap(), it.state().whole_archive)).collect();
    let expected = [("my lib.a", true), ("m", false), ("@plain.o", false)];
    assert_eq!(inputs, expected.map(|(name, is_whole)| (name.as_ref(), is_whole)));
    assert_eq!(link.options().response_files(), [file]);
}

#[test]
fn a_library_is_searched_for_as_its_state_says() {
    let root = tempfile::tempdir().unwrap();
    let lib = root.path().join("lib");
    fs::create_dir(&lib).unwrap();
    for name in ["libz.a", "libz.so", "libz.so.1"] {
        fs::write(lib.join(name), "").unwrap();
    }
    let files = |line: &str| {
        let sysroot = format!("--sysroot={}", root.path().display());
        Link::parse(line.split(' ').chain([&*sysroot, "-L=/lib"])).unwrap().files()
    };
    let found = files("-lz -Bstatic -lz -l:libz.so.1").unwrap().into_iter().map(|file| file.0);
    assert!(found.eq(["libz.so", "libz.a", "libz.so.1"].map(|name| lib.join(name))));
    assert_eq!(files("-lz -lq").unwrap_err().location().unwrap().span(), 4..7);
}

#[test]
fn a_response_file_may_list_300_000_objects() {
    let folder = "out/Release/obj/third_party/some_large_project/renderer/core/layout/inline";
    let path = |number| format!("{folder}/a_translation_unit_with_a_long_name_{number:06}.o");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, String::from_iter((0..300_000).map(|number| path(number) + "\n"))).unwrap();

    let files = Link::parse([format!("@{}", file.path().display())]).unwrap().files().unwrap();
    let expected = (0..300_000).map(|number| PathBuf::from(path(number)));
    assert!(files.into_iter().map(|(path, _)| path).eq(expected));
}
