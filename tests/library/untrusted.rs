//! Untrusted input may use only what the table has judged safe, however it gets into the options.

use optdef::diagnostic::Code;
use optdef::{Diagnostics, Parser, Table, opencl};

use crate::toy::{self, only_error, place};

/// A table whose author has judged every row.
fn judged() -> Table {
    toy::load(
        "format = 1
         table = { privileged = false, end_of_options = true }
         [[heading]]
         title = 'All'
         visibility = 'support'
         [option]
         input   = { spell = '<name>', forward = { ld = '{value}' } }
         verbose = { spell = '-v', type = 'bool' }
         include = { spell = ['-I<dir>', '-I <dir>'] }
         linker  = { spell = '-Wl,<a>,...', keep_empty = true, forward = 'ld' }
         plugin  = { spell = '--plugin=<file>', type = 'path', privileged = true }
         load    = { spell = '--load=<file>', alias = 'plugin' }
         lto     = { spell = '-flto', set = { plugin = 'lto.so' } }
         script  = { spell = '-T<file>', value = 'path', file = true }",
    )
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Diagnostics>, help: &str) {
    let error = only_error(result);
    assert_eq!(error.code(), Code::PrivilegedOption, "{error}");
    assert!(error.help().unwrap().contains(help), "{error}");
}

#[test]
fn a_table_that_has_judged_nothing_refuses_everything() {
    let table = toy::table_of("plugin = { spell = '-fplugin=<file>' }\ninput = { spell = '<f>' }");
    let stranger = Parser::new(table).untrusted();
    assert_refused(stranger.parse("-fplugin=x.so"), "option 'plugin'");
    assert_refused(stranger.parse("a.c"), "add privileged = false");
    assert!(Parser::new(table).parse("-fplugin=x.so a.c").is_ok());
}

#[test]
fn privilege_follows_aliases_effects_and_files() {
    let stranger = Parser::new(judged()).untrusted();
    for text in ["--plugin=a", "--load=a", "-flto", "-Tsecret"] {
        assert_refused(stranger.parse(text), "read or write files");
    }
    assert!(stranger.parse("-v -Ia -Wl,b c").is_ok());
}

#[test]
fn no_value_can_become_an_option_of_a_later_tool() {
    let stranger = Parser::new(judged()).response_files().untrusted();
    for text in ["-Wl,a,@b", "-I@a", "-I @a", "@Cargo.toml"] {
        assert_refused(stranger.parse(text), "'@'");
    }
    assert_refused(stranger.parse("-Wl,a,"), "empty value");
    assert_refused(stranger.parse("-- --plugin=a"), "for an option");
}

#[test]
fn an_edit_is_as_untrusted_as_the_original() {
    let options = opencl::parser().untrusted().parse("-I a").unwrap();
    let include = options.arguments().next().unwrap();
    assert_refused(options.edit().append(["-buildlog=x"]).finish(), "write files");
    assert_refused(options.edit().replace(include, ["-I", "@x"]).finish(), "'@'");

    let edited = options.edit().append(["-g"]).finish().unwrap();
    assert_refused(edited.edit().append(["-buildlog=x"]).finish(), "write files");
}

#[test]
fn the_operators_options_stay_trusted_through_an_edit() {
    let options = Parser::new(judged()).untrusted().profile("--plugin=a").parse("-v").unwrap();
    let edited = options.edit().append(["-Ib"]).finish().unwrap();
    assert_eq!(edited.to_args().unwrap(), ["-v", "--plugin=a", "-Ib"]);
}

#[test]
fn a_merge_is_untrusted_if_either_side_is() {
    let table = judged();
    let (parser, linker) = (Parser::new(table), table.option("linker").unwrap());
    let own = parser.parse("--plugin=own").unwrap();
    let strangers = parser.clone().untrusted().parse("-Wl,--plugin=a").unwrap();
    for (mut merged, other) in [(own.clone(), &strangers), (strangers.clone(), &own)] {
        merged.merge(other).unwrap();
        assert_refused(merged.edit().append(["-flto"]).finish(), "write files");
        assert_refused(parser.parse_values(&merged, linker), "write files");
    }
}

#[test]
fn a_second_parse_trusts_only_the_operators_values() {
    let table = judged();
    let (parser, linker) = (Parser::new(table), table.option("linker").unwrap());
    let stranger = parser.clone().untrusted();

    let outer = stranger.clone().profile("-Wl,--plugin=own").parse("-Wl,-v,--plugin=a").unwrap();
    assert_eq!(place(&only_error(parser.parse_values(&outer, linker))), "options 7..17");
    let edited = stranger.parse("-Wl,--plugin=a").unwrap().edit().finish().unwrap();
    assert_refused(parser.parse_values(&edited, linker), "write files");

    let reading = parser.clone().response_files_from(|_| Ok(b"-Wl,--plugin=a".to_vec()));
    assert_refused(stranger.parse_values(&reading.parse("@file").unwrap(), linker), "write files");
}
