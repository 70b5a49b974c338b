//! Every name appears plainly and once, in each kind of document.

use optdef::doc::{Audience, Manual};

use super::tables::{flat, linker, load, manuals};

/// The manual of a table with these keys, and with one option that has the keys of `row`.
fn manual(keys: &str, row: &str) -> Manual {
    let option = format!("option.a = {{ help = 'HELP', {row} }}");
    Manual::new(load(&format!("format = 1\ntable = {{ {keys} }}\n{option}")))
}

#[test]
fn patterns_become_plain_names() {
    let cases = [
        ("'[--|-][no-]whole-archive'", "--whole-archive, --no-whole-archive"),
        ("['--[no-]export', '-E']", "--export, -E, --no-export"),
        ("'-f[no-]inline'", "-finline, -fno-inline"),
        ("'[/|-]Zi'", "/Zi, -Zi"),
        ("'[-|--]pie'", "-pie"),
        ("['-v', '--v']", "-v, --v"),
        (
            "['-o <file>', '-o<file>', '--output=<file>', '--output <file>']",
            "-o <file>, --output=<file>",
        ),
        ("'[--|-]build-id[=<style>]'", "--build-id[=<style>]"),
        ("'-Wl,<arg>,...'", "-Wl,<arg>,..."),
        ("['-X<arch> <arg>', '-X <arch> <arg>']", "-X<arch> <arg>, -X <arch> <arg>"),
        ("'<file>...'", "<file>..."),
        ("'*'", "any other option"),
    ];
    for (spell, term) in cases {
        let manual = manual("", &format!("spell = {spell}"));
        assert_eq!(flat(&manual.help(200)), format!("Options: {term} HELP"));
        let markdown = manual.markdown().replace('`', "");
        assert!(markdown.contains(&format!("| {term} | HELP")), "{markdown}");
        let man = manual.man().replace("\\fB", "").replace("\\fR", "").replace("\\&", "");
        assert!(man.replace('\\', "").contains(&format!(".TP\n{term}\nHELP")), "{man}");
    }
}

#[test]
fn the_reference_tells_what_the_names_leave_out() {
    let markdown = manual("", "spell = ['[--|-]map=<file>', '[--|-]map <file>']").markdown();
    assert!(markdown.contains("One dash or two. The value is joined or the next word."));
}

#[test]
fn no_document_has_pattern_syntax() {
    for manual in manuals().chain([Manual::new(linker()).audience(Audience::Internal)]) {
        for document in [manual.help(80), manual.markdown(), manual.man()] {
            let document = document.replace('\\', "");
            for syntax in ["[no-]", "[no]", "[-", "[/"] {
                assert!(!document.contains(syntax), "{syntax}\n{document}");
            }
        }
    }
}

#[test]
fn a_convention_is_said_once_with_its_exceptions() {
    let gnu = |spell| manual("long_names = 'gnu'", &format!("spell = '{spell}'"));
    let lead = "A long option takes one dash or two, and its value after = or as the next word.";
    assert_eq!(flat(&gnu("--map=<f>").help(80)), format!("{lead} Options: --map=<f> HELP"));
    assert!(
        flat(&gnu("[--]output=<f>").help(80)).ends_with("--output=<f> HELP Needs both dashes.")
    );

    assert_eq!(gnu("--map=<f>").completions("-"), ["--map="]);
    assert_eq!(gnu("--static").completions("-st"), ["-static"]);
}

#[test]
fn response_files_are_listed_for_a_parser_that_reads_them() {
    let manual = manual("", "spell = '-a'");
    assert!(!manual.help(80).contains('@'));
    assert!(manual.response_files().markdown().contains("| `@<file>` | Read more arguments"));
}

#[test]
fn an_ignored_option_with_help_is_listed() {
    let help = manual("", "spell = '-pipe', ignored = true").help(80);
    assert_eq!(flat(&help), "Options: Accepted and ignored. -pipe HELP.");
}

#[test]
fn a_range_has_only_the_bounds_that_the_table_sets() {
    let cases = [
        ("type = 'u64'", ""),
        ("type = 'u32'", ""),
        ("type = 'i32'", ""),
        ("type = 'i64'", ""),
        ("type = 'u32', range = [1, 0xffffffff]", " Range: 1 or more."),
        ("type = 'i32', range = [-2147483648, 9]", " Range: 9 or less."),
        ("type = 'u64', range = [0, 9]", " Range: 0 to 9."),
    ];
    for (keys, range) in cases {
        let help = manual("", &format!("spell = '-j<n>', {keys}")).help(80);
        assert_eq!(flat(&help), format!("Options: -j<n> HELP{range}"));
    }
}

#[test]
fn the_usual_values_of_free_text_are_listed_and_completed() {
    let manual = manual("", "spell = '-stdlib=<name>', completions = ['libc++', 'platform']");
    assert!(manual.help(80).contains("Usual values: libc++, platform."));
    assert_eq!(manual.completions("-stdlib=l"), ["-stdlib=libc++"]);
}
