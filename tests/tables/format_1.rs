//! What a table of format 1 means. None of this may ever change.

use optdef::diagnostic::Code;
use optdef::{Parser, Table};

use crate::{EVERY_KEY, load};

fn table() -> Table {
    load(EVERY_KEY).table()
}

/// Each variable that differs from its default, and each sink.
fn outcome(parser: &Parser<Table>, text: &str) -> String {
    let options = parser.parse(text).unwrap();
    let table = options.table();
    let changed = table.options().filter(|&option| options.get(option) != option.default_value());
    let variables =
        changed.map(|option| format!("{}={}", option.id(), options.get(option).unwrap()));
    let sinks = table.sinks().map(|sink| {
        format!("{}={:?}", sink.name(), options.sink(sink).collect::<Vec<_>>()).replace('"', "")
    });
    variables.chain(sinks).collect::<Vec<_>>().join(" ")
}

#[test]
fn values_of_every_type_and_shape() {
    let text = "a.c -OALL-OUT -finline --std c++17 -std=c99 -j=8 --grid=4,5 --span -1 0x10 /seed:7 \
        --letter=z -D ' N=1' -Xarch_arm -g '' --dump=ast --dump=ir,secret -v b.c -- -x y";
    assert_eq!(
        outcome(&Parser::new(table()), text),
        "inputs=a.c,b.c inline=true level=all-out std=c++17 jobs=8 grid=4,5,-1 span=-1,16 seed=7 \
         letter=z rest=-x,y dumps=0x3 \
         cc=[-cc1, -X, c++17, -C, -DN=1, -Xarch_arm, -g, -v] ld=[{arm}, {-g}]"
    );
}

#[test]
fn effects_and_rules() {
    let (product, internal) = (Parser::new(table()), Parser::new(table()).internal());
    for (parser, text, expected) in [
        (&product, "", "inline=false dumps=0x1"),
        (&product, "-O -j=8 -j", "level=some"),
        (&product, "-O9 --threads=3", "level=all-out jobs=3"),
        (&product, "--fast", "inline=true level=all-out dumps=0x2"),
        (&product, "-fno-inline --fast", "inline=false level=all-out dumps=0x2"),
        (&internal, "-O --dump=secret --crash", "level=some dumps=0x100000000"),
    ] {
        assert_eq!(outcome(parser, text), format!("{expected} cc=[-cc1] ld=[]"), "{text}");
    }
}

#[test]
fn errors_and_warnings() {
    let table = table();
    let (compile, link) =
        (Parser::new(table), Parser::new(table).mode(table.modes().last().unwrap()));
    let cases: [(_, _, &[_]); 7] = [
        (&compile, "-j=65 --letter=A -D1", &[Code::InvalidValue; 3]),
        (&compile, "--crash -shared", &[Code::InternalOption, Code::WrongMode]),
        (&link, "-shared -soname x", &[]),
        (&link, "-soname x", &[Code::MissingRequirement]),
        (&link, "-shared --fast", &[Code::Conflict]),
        (&link, "--old -pipe --risky", &[Code::DeprecatedOption, Code::DiscouragedOption]),
        (&link, "--retired", &[Code::IgnoredOption]),
    ];
    for (parser, text, expected) in cases {
        let report = parser.parse(text).map_or_else(|errors| errors, |options| options.warnings());
        assert_eq!(report.iter().map(|each| each.code()).collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn an_option_belongs_to_the_heading_before_it() {
    let sizes: Vec<_> =
        table().headings().map(|each| (each.title(), each.options().count())).collect();
    let expected = [
        ("", 2),
        ("Values", 12),
        ("Behaviour", 9),
        ("Deprecated", 0),
        ("Discouraged", 0),
        ("Retired", 1),
    ];
    assert_eq!(sizes, expected);
    assert_eq!(table().headings().nth(1).unwrap().text(), "One option for each type and shape.");
}

#[test]
fn a_table_is_named_after_its_file() {
    let name = |file| optdef::codegen::TableFile::parse(file, "format = 1").unwrap().table().name();
    assert_eq!(name("tables/cc.def.toml"), "cc");
    assert_eq!(name("my tool.toml"), "my_tool");
    assert_eq!(table().name(), "every-key");
}
