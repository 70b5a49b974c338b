//! "Off" means one thing everywhere, `set` is as if written, and a list is split in one way.

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::settings::Settings;
use optdef::{Parser, Value, hip};

use crate::toy::{self, assert_errors, changes, sink, texts};

const TABLE: &str = r#"
    format = 1
    table.ignore_environment = "noenv"
    mode = { link = {}, library = { refines = "link", when = "shared" } }
    setting.T_FLAGS = { options = "after", help = "." }
    [option]
    shared = { spell = "-shared[=<b>]", type = "bool", modes = ["link", "library"], help = "." }
    dylib  = { spell = "-dylib", set = { shared = true }, help = "." }
    entry  = { spell = "-e <s>", type = "string", modes = "link", help = "." }
    soname = { spell = "-soname <s>", type = "string", modes = "library", help = "." }
    noenv  = { spell = "-noenv[=<b>]", type = "bool", help = "." }
    clean  = { spell = "-clean", set = { noenv = true }, help = "." }
    n      = { spell = "-n=<v>", type = "u32", repeat = "first", help = "." }
    big    = { spell = "-big", set = { n = 9 }, help = "." }
    q      = { spell = "-q=<a>,...", type = "string", count = 3, forward = { cc = "{value}" }, help = "." }
    l      = { spell = "-l[=<a>]", type = "string", repeat = "append", default = ["a"], bare = "{default}", help = "." }
"#;

#[test]
fn options_end_as_their_last_word_leaves_them() {
    let table = toy::load(TABLE);
    let parser = Parser::new(table).environment(&Settings::from_vars(table, [("T_FLAGS", "-l=e")]));
    for (text, wanted) in [
        ("-shared=0 -e x", "entry=x l=a,e"),
        ("-dylib -shared=0 -e x", "entry=x l=a,e"),
        ("-dylib -soname x", "shared=true soname=x l=a,e"),
        ("-noenv=0", "l=a,e"),
        ("-noenv", "noenv=true"),
        ("-clean", "noenv=true"),
        ("-noenv -n=2 -big", "noenv=true n=2"),
        ("-noenv -big -n=2", "noenv=true n=9"),
        ("-noenv -l", "noenv=true"),
        ("-noenv -l=x -l", "noenv=true l=a,x"),
    ] {
        assert_eq!(changes(&parser.parse(text).unwrap()), wanted, "{text}");
    }
    assert_errors(
        &parser,
        &[("-dylib -e x", Code::Conflict, "'-e' cannot be combined with '-dylib'")],
    );
}

#[test]
fn a_value_that_loses_to_the_first_draws_a_warning_unless_it_is_the_same() {
    let parser = Parser::new(toy::load(TABLE));
    let warnings = |text| {
        let warnings = parser.parse(text).unwrap().warnings();
        Vec::from_iter(warnings.iter().map(|warning| warning.message().to_owned()))
    };
    assert_eq!(warnings("-big -n=2"), ["'-n=2' has no effect: the earlier '-big' wins"]);
    assert_eq!(warnings("-n=2 -big"), ["'-big' has no effect on '-n=': the earlier '-n=2' wins"]);
    assert_eq!(warnings("-n=9 -big -n=9"), [""; 0]);

    let twice = hip::parse_args(["--offload-arch=gfx90a"; 2]).unwrap();
    assert!(twice.warnings().is_empty());
    assert_eq!(twice.unused(hip::Stage::ALL).count(), 0);
}

#[test]
fn variable_sink_and_rendering_agree_on_an_empty_item() {
    let options = Parser::new(toy::load(TABLE)).parse("-q=a,,c").unwrap();
    assert_eq!(changes(&options), "q=a,,c");
    assert_eq!(sink(&options, "cc"), ["a", "", "c"]);
    assert_eq!(toy::values(&options), ["a", "", "c"]);
    assert_eq!(options.to_args().unwrap(), ["-q=a,,c"]);
}

#[test]
fn a_list_of_fixed_length_is_refused_at_the_first_value_too_many() {
    let error = toy::only_error(
        Parser::new(toy::table_of("size = { spell = '-s=<n>,...', type = 'u32', count = 3 }"))
            .parse("-s=1,1,1,1,x"),
    );
    assert_eq!(error.message(), "'-s=' takes 3 values");
}

#[test]
fn the_check_warns_of_tables_that_cannot_mean_what_they_say() {
    let warnings = |text: &str| {
        let file = TableFile::parse("test.toml", text).unwrap();
        Vec::from_iter(file.warnings().iter().map(|it| (it.code(), it.message().to_owned())))
    };
    assert_eq!(warnings(TABLE), []);
    assert_eq!(
        warnings(&TABLE.replace(r#"["link", "library"]"#, "'link'")),
        [(Code::SuspiciousKey, "mode 'library' refuses 'shared', which selects it".to_owned())]
    );
}

#[test]
fn a_stage_reads_the_uses_of_an_option_that_has_no_variable_or_sink() {
    let options = toy::parse("--mark=a -O1 --mark=b");
    let view = options.view_of(toy::stage("back"));
    let [a, b] = ["a", "b"].map(|text| Value::Text(std::ffi::OsStr::new(text).into()));
    assert_eq!(view.get(toy::id("marker")), Ok(Value::List(vec![a, b])));
    assert_eq!(texts(view.uses().flat_map(|used| used.values())), ["a", "b"]);
}
