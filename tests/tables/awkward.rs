//! Tables that are hard on the generator.

use optdef::codegen::TableFile;

use crate::EVERY_KEY;

/// Keywords, the prelude, generated items, and what the macros in generated code call things.
const NAMES: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro_rules match mod move mut override priv \
    pub raw ref return safe self self_ static struct super trait true try type typeof union unsafe \
    unsized use virtual where while yield \
    option result some none ok err vec cow os_str clone copy debug default eq hash ord send sized \
    iterator into_iterator from drop deref target output item str usize core std alloc \
    id mode options schema sink stage variables table t_a_b_l_e a_l_l n_a_m_e_s all name parse \
    parser data setting view get wrap fmt field detach row value key descriptor \
    internal_bit_flags flag flags bits empty iter iter_names primitive internal public_flags \
    a f h i t a__b trailing_ x1_2 x12";

/// Text that means something in Rust, in Markdown or to rustdoc.
pub const TEXTS: [&str; 17] = [
    r##"Say "hi" and 'bye', or r#"raw"#."##,
    r"C:\new\table \u{41} \",
    "/* open */ and */ close // line",
    "{} {0} {name} {{ }",
    "`one ``two ``` and ~~~",
    "```rust\npanic!()\n```",
    "Before.\n\n    indented(code);\n\n\tand_a_tab();",
    "[link] [`Absent`] [a](b) [^note] ![image] x[0]",
    "<b>bold <T> Vec<u8> <!-- &amp;",
    ".leading dot",
    "https://example.org/a_b?c=d and <http://example.org>",
    "# Heading",
    "1. item\n- item\n> quote",
    "---",
    "\u{202e}turned \u{7} \0 größer 𝛑",
    "\u{a0}.",
    r#"Long enough to be broken, (with [one {bracket <open, a "quote", 'b', a  gap, a \ and \" = \
    - in a line 1. or two + more # of them `so that` -> some => break // falls /* beside each."#,
];

/// A part that a name can play, as table lines with `@` for the name.
const ROLES: [(&str, &str); 9] = [
    ("option", "option.@ = { spell = '--@=<v>', type = 'string', help = 'H.' }"),
    (
        "enum",
        "enum.@.values = ['a']\noption.o_@_o = { spell = '--@=<v>', type = '@', help = 'H.' }",
    ),
    ("mask", "mask.@.bits.a = 1\noption.o_@_o = { spell = '--@=<v>', type = '@', help = 'H.' }"),
    ("value", "enum.values.values.@ = 'H.'"),
    ("bit", "mask.many.bits.@ = 1"),
    ("mode", "mode.@ = {}"),
    ("sink", "sink.@ = {}"),
    ("stage", "stage.@ = {}"),
    ("setting", "setting.@ = { type = 'enum', values = ['a'], help = 'H.' }"),
];

/// Gives every role's table a variable with each kind of type, and a view to read them through.
const COMPANY: &str = "format = 1
stage.company = {}
enum.colour.values = ['red']
mask.letters.bits.a = 1
option.company_1 = { spell = '-1<v>', type = 'path', repeat = 'append', help = 'H.' }
option.company_2 = { spell = '-2<v>', type = 'colour', help = 'H.' }
option.company_3 = { spell = '-3<v>', type = 'letters', help = 'H.' }
setting.COMPANY = { type = 'u32', help = 'H.' }
";

/// Every table, with a name for its module.
pub fn tables() -> Vec<(String, String)> {
    let fixed = [
        ("nothing", "format = 1".to_owned()),
        (
            "no_variables",
            "format = 1\nstage.a = {}\noption.a = { spell = '-a', help = 'A.' }".into(),
        ),
        ("no_strings", shapes(&TYPES[..8])),
        ("shapes", shapes(&TYPES)),
        ("texts", texts()),
        ("every_key", EVERY_KEY.replace("every-key", "every_key")),
        ("settings_only", settings()),
        ("values", include_str!("files/values.toml").to_owned()),
        ("large_mask", large_mask()),
    ];
    let mut tables: Vec<_> =
        fixed.into_iter().map(|(name, text)| (name.to_owned(), text)).collect();
    for (role, lines) in ROLES {
        let (accepted, _) = sort_names(lines);
        // A table has only so many modes, sinks and stages.
        let is_label = ["mode", "sink", "stage"].contains(&role);
        for (part, names) in accepted.chunks(if is_label { 31 } else { usize::MAX }).enumerate() {
            tables.push((format!("{role}_names_{part}"), with_names(lines, names)));
        }
    }
    tables
}

fn with_names(lines: &str, names: &[&str]) -> String {
    names.iter().fold(COMPANY.to_owned(), |text, name| text + &lines.replace('@', name) + "\n")
}

/// The names that the reader accepts in a role, and those that it refuses.
fn sort_names(lines: &str) -> (Vec<&'static str>, Vec<&'static str>) {
    let passes = |name: &&str| TableFile::parse("test.toml", &with_names(lines, &[name])).is_ok();
    let (mut accepted, refused): (Vec<_>, _) = NAMES.split_whitespace().partition(passes);
    // Where `self` is allowed, the two are one in Rust.
    accepted.retain(|&name| name != "self_");
    (accepted, refused)
}

#[test]
fn few_names_are_refused() {
    let variant = "crate self self_ super a_l_l";
    let type_name = "self self_ super id mode options schema sink stage variables t_a_b_l_e \
        internal_bit_flags";
    let expected = [
        variant,
        &format!("crate enum {type_name}"),
        &format!("crate enum {type_name}"),
        "self self_ a_l_l",
        "",
        variant,
        variant,
        variant,
        &type_name.replace("super ", ""),
    ];
    assert_eq!(ROLES.map(|(_, lines)| sort_names(lines).1.join(" ")), expected);
}

/// Each type with a constant of it. The first eight borrow nothing.
const TYPES: [(&str, &str); 11] = [
    ("bool", "true"),
    ("i32", "-2147483648"),
    ("u32", "4294967295"),
    ("i64", "-9223372036854775808"),
    ("u64", "'0xffffffffffffffff'"),
    ("char", r#""'""#),
    ("colour", "'red'"),
    ("wide", "['top']"),
    ("string", r#"'"\{}'"#),
    ("macro", "'A=\"b\"'"),
    ("path", r"'C:\new'"),
];

const NAMED_TYPES: &str = "format = 1
enum.colour.values = ['red', 'green']
mask.wide.bits = { low = 1, top = 0x8000_0000_0000_0000 }
";

/// Each type in each shape, with a default and without.
fn shapes(types: &[(&str, &str)]) -> String {
    let mut text = format!("{NAMED_TYPES}stage.only = {{}}\n[option]\n");
    for (name, value) in types {
        let shapes = [
            ("one", "<v>", String::new(), (*value).to_owned()),
            ("list", " <v>...", String::new(), format!("[{value}, {value}]")),
            ("array", " <a> <b>", format!("count = 40, fill = {value},"), {
                format!("[{}]", format!("{value},").repeat(40))
            }),
        ];
        for (shape, tail, keys, default) in shapes {
            for (id, default) in [("", String::new()), ("_or", format!("default = {default},"))] {
                let id = format!("{shape}_{name}{id}");
                let keys = format!("{keys} {default} type = '{name}', help = 'H.'");
                text += &format!("{id} = {{ spell = '--{id}:{tail}', {keys} }}\n");
            }
        }
    }
    text
}

fn settings() -> String {
    let rows = TYPES.map(|(name, value)| {
        format!(
            "setting._{name} = {{ type = '{name}', help = 'H.' }}
            setting.{name}_OR = {{ type = '{name}', default = {value}, help = 'H.' }}\n"
        )
    });
    NAMED_TYPES.to_owned() + &rows.concat()
}

/// Each of the [`TEXTS`] in every place that takes text.
fn texts() -> String {
    let rows = TEXTS.iter().enumerate().map(|(n, text)| {
        let text = serde_json::to_string(text).unwrap();
        format!(
            "mode.m{n}.help = {text}
            sink.s{n} = {{ help = {text}, start = {text} }}
            stage.s{n}.help = {text}
            enum.e{n} = {{ help = {text}, values.a = {text} }}
            mask.m{n} = {{ help = {text}, bits.a = {{ bit = 1, help = {text} }} }}
            option.o{n} = {{ spell = '-{n}`*/{{<``` [a] */>', type = 'string', default = {text}, \
                warning = {text}, help = {text} }}
            setting.S{n} = {{ type = 'path', default = {text}, help = {text} }}\n"
        )
    });
    format!("format = 1\n{}", rows.collect::<String>())
}

fn large_mask() -> String {
    let rows = (0..optdef::limits::MASK_NAMES)
        .map(|n| format!("mask.m.bits.b{n} = {}\nmask.m.sets.s{n} = ['b{n}']\n", n + 1));
    format!("format = 1\nmask.none.bits = {{}}\n{}", rows.collect::<String>())
}
