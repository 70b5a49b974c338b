//! Rendering, editing and merging give an equal result, or an error that names the place.

use optdef::diagnostic::Code;
use optdef::opencl::{self, Mode, Sink, Unit};
use optdef::{Parser, Quoting, Table};

use crate::toy::{self, Loaded, only_error, place, sink, table_of, texts};

/// A table of these `rows`, with these keys under `[table]`.
fn table_with(keys: &str, rows: &str) -> Table {
    toy::load(&format!(
        "format = 1\ntable = {{ {keys} }}\n[[heading]]\ntitle = 'All'\nvisibility = 'support'\n\
         [option]\n{rows}"
    ))
}

/// The options of `text`, and then those of a second source.
fn two_sources<'a>(table: Table, text: &'a str, second: &str) -> Loaded<'a> {
    Parser::new(table).profile(second).parse(text).unwrap()
}

#[track_caller]
fn rendered(options: &Loaded<'_>) -> String {
    texts(options.to_args().unwrap()).join(" ")
}

#[track_caller]
fn assert_fits_no_line(options: &Loaded<'_>, message: &str, at: &str) {
    let errors = [
        options.to_args().unwrap_err(),
        options.to_command_string(Quoting::Gnu).unwrap_err(),
        only_error(options.edit().finish()),
    ];
    for error in errors {
        assert_eq!(
            (error.code(), error.message(), &*place(&error)),
            (Code::Unquotable, message, at)
        );
    }
}

#[test]
fn two_options_that_take_the_rest_join_only_if_that_means_the_same() {
    let options = |keys| {
        let rows = format!("input.spell = '<f>'\nlink = {{ spell = '/link <a>...', {keys} }}");
        two_sources(table_of(&rows), "a.c /link a.lib", "/link b.lib")
    };
    for keys in ["type = 'string', repeat = 'append'", "forward = { out = '{value}' }"] {
        assert_eq!(rendered(&options(keys)), "a.c /link a.lib b.lib");
    }
    for keys in ["type = 'string'", "forward = 'out'", "help = '.'"] {
        let message = "'/link b.lib' cannot follow '/link a.lib' in one line";
        assert_fits_no_line(&options(keys), message, "profile 0..11");
    }
}

#[test]
fn a_keyword_is_written_as_the_table_can_read_it() {
    let table = table_of(
        "input = { spell = '<f>' }
         z     = { spell = '-z<k>', keywords = 'closed' }
         now   = { spell = '-z now', type = 'bool', forward = 'out' }
         page  = { spell = '-z page=<n>', type = 'u32' }",
    );
    let options = Parser::new(table).parse("-znow -zpage=0x10").unwrap();
    assert_eq!(rendered(&options), "-znow -zpage=16");
    assert_eq!(sink(&options, "out"), ["-znow"]);
    assert_eq!(texts(options.arguments().flat_map(|it| it.rendered())), ["-znow", "-zpage=0x10"]);
}

#[test]
fn an_input_after_the_end_of_options_never_gains_state() {
    let table = table_with(
        "end_of_options = true",
        "input = { spell = '<f>' }\nwhole = { spell = '--whole', type = 'bool', position = 'state' }",
    );
    let options = two_sources(table, "-- -a.a", "--whole b.a");
    assert_fits_no_line(&options, "'--whole' cannot follow '-a.a' in one line", "profile 0..7");
    assert_eq!(rendered(&two_sources(table, "-- a.a", "--whole b.a")), "a.a --whole b.a");

    let options = Parser::new(table).parse("-- -a.a").unwrap();
    assert_eq!(only_error(options.edit().append(["--whole"]).finish()).code(), Code::Unquotable);
}

#[test]
fn words_after_the_end_of_options_keep_their_order_without_an_input_row() {
    let table = table_with("end_of_options = true", "other.spell = '*'\ndebug.spell = '-g'");
    assert_eq!(rendered(&Parser::new(table).parse("-- -g x").unwrap()), "-- -g x");
}

#[test]
fn an_edit_leaves_other_words_as_they_were_written() {
    let table = table_with(
        "clusters = true, end_of_options = true",
        "input   = { spell = '<f>' }
         output  = { spell = ['-o <f>', '-o<f>'], type = 'path' }
         system  = { spell = ['-isystem <d>', '-isystem<d>'] }
         jobs    = { spell = ['-j<n>', '--jobs=<n>'], type = 'u32' }
         verbose = { spell = '-v' }
         quiet   = { spell = '-q' }
         compile = { spell = '-c' }",
    );
    let words = "-object-file-name=x -isystem-after /x --jobs=0x10 -vqj4";
    let options = Parser::new(table).parse_owned(format!("-c {words} -- a")).unwrap();
    let edit = options.edit().remove(options.all(table.option("compile").unwrap()));
    assert_eq!(rendered(&edit.append(["-q"]).finish().unwrap()), format!("{words} -q -- a"));
}

#[test]
fn a_cluster_comes_apart_where_its_remains_would_be_another_option() {
    let table = table_with(
        "clusters = true",
        "a.spell = '-a'\nb.spell = '-b'\nc.spell = '-c'\nac.spell = '-ac'",
    );
    let options = Parser::new(table).parse("-abc").unwrap();
    let without = |id| options.edit().remove(options.all(table.option(id).unwrap())).finish();
    assert_eq!(rendered(&without("a").unwrap()), "-bc");
    assert_eq!(rendered(&without("b").unwrap()), "-a -c");
}

#[test]
fn an_empty_value_does_not_let_a_tool_take_the_next_word() {
    let table = table_of(
        "include = { spell = ['-I<d>', '-I <d>'], literal = true, forward = { out = '-I{value}' } }
         library = { spell = ['-L<d>', '-L <d>'], literal = true, forward = 'out' }
         long    = { spell = '--library=<d>', alias = 'library' }
         root    = { spell = '--root=<d>', literal = true, forward = { out = '--sysroot={value}' } }
         level   = { spell = '-O[<n>]', type = 'string', bare = '', forward = { out = '-O{value}' } }
         define  = { spell = '-D<m>', forward = 'out' }",
    );
    for (quoting, text) in [
        (Quoting::Gnu, "-I '' -DX --library= --root= -O"),
        (Quoting::OpenCl, r#"-I"" -DX -L"" --root= -O"#),
    ] {
        let options = Parser::new(table).quoting(quoting).parse(text).unwrap();
        assert_eq!(sink(&options, "out"), ["-I", "", "-DX", "-L", "", "--sysroot=", "-O"]);
    }
}

#[test]
fn after_a_merge_the_variables_sinks_keys_and_string_agree() {
    let link = opencl::parser().mode(Mode::Link).parse("-cl-denorms-are-zero -Wb,-x").unwrap();
    let mut options = opencl::parse("-O1 -D \"A=a b\"").unwrap();
    options.merge_link(&link, Unit::Object).unwrap();

    let text = options.to_command_string(Quoting::OpenCl).unwrap();
    assert_eq!(text, "-O1 -D\"A=a b\" -cl-denorms-are-zero -Wb,-x");
    let again = opencl::parse(&text).unwrap();
    assert!(options.variables().denorms_are_zero && options == again);
    assert!(options.cache_keys().eq(again.cache_keys()));
    assert_eq!(texts(options.sink(Sink::Llvm)), ["-mllvm", "-x"]);
    assert_eq!(options.raw(), "-O1 -D \"A=a b\"");

    let last = options.arguments().last().unwrap();
    assert_eq!((last.text(), last.span()), ("-Wb,-x".as_ref(), 21..27));
}

#[test]
fn a_merge_moves_to_a_mode_that_takes_both_sides() {
    let link = |text| opencl::parser().mode(Mode::Link).parse(text).unwrap();
    let mut options = link("-cl-finite-math-only");
    options.merge(&link("-cl-denorms-are-zero")).unwrap();
    assert_eq!(options.mode(), Some(Mode::Link));
    options.merge(&link("-create-library")).unwrap();
    assert_eq!(options.mode(), Some(Mode::Compile));
    assert!(opencl::parse_args(options.to_args().unwrap()).unwrap() == options);
}

#[test]
fn options_of_modes_that_exclude_each_other_merge_but_fit_no_line() {
    let table = toy::load(
        "format = 1\nmode = { a = {}, b = {} }
         option.x = { spell = '-x', type = 'bool', modes = 'a', help = '.' }
         option.y = { spell = '-y', type = 'bool', modes = 'b', help = '.' }",
    );
    let mut options = Parser::new(table).parse("-x").unwrap();
    options
        .merge(&Parser::new(table).mode(toy::label(table.modes(), "b")).parse("-y").unwrap())
        .unwrap();
    assert_eq!(toy::changes(&options), "x=true y=true");
    assert_eq!(
        options.to_args().unwrap_err().message(),
        "the options cannot be written as one line: '-y' is not allowed in a mode"
    );
}

#[test]
fn a_refused_merge_changes_nothing() {
    let rows =
        "a = { spell = '-a', type = 'bool', conflicts = 'b' }\nb = { spell = '-b', type = 'bool' }";
    let [parser, twin] = [rows; 2].map(|rows| Parser::new(table_of(rows)));
    let mut options = parser.parse("-a").unwrap();
    assert_eq!(only_error(options.merge(&parser.parse("-b").unwrap())).code(), Code::Conflict);
    assert_eq!(only_error(options.merge(&twin.parse("-a").unwrap())).code(), Code::UnknownName);
    assert_eq!((toy::changes(&options), rendered(&options)), ("a=true".into(), "-a".into()));
}
