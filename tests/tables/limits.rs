//! Each limit on a table, at it and past it.

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::{Parser, limits};

use crate::{load, places};

/// Options under this heading need no help.
const START: &str = "format = 1\n[[heading]]\ntitle = 'All'\nvisibility = 'support'\n";

/// A table of `start`, and then one line for each item. It loads with `limit` items. One more is
/// refused at its line, and nothing else is blamed.
#[track_caller]
fn check(limit: usize, start: &str, item: impl Fn(usize) -> String) -> TableFile {
    let table =
        |count| (0..count).fold(format!("{START}{start}\n"), |text, n| text + &item(n) + "\n");
    let past = table(limit + 1);
    let faults: Vec<_> = places(&past).into_iter().map(|(code, line, _)| (code, line)).collect();
    assert_eq!(faults, [(Code::LimitExceeded, past.lines().count())]);
    load(&table(limit))
}

#[test]
fn options() {
    let row = |n| format!("o{n} = {{ spell = '-o{n}', type = 'bool' }}");
    let table = check(limits::TABLE_ROWS, "[option]", row).table();
    let options = Parser::new(table).parse("-o15999 -o0").unwrap();
    assert_eq!(options.seen().map(|option| option.id()).collect::<Vec<_>>(), ["o0", "o15999"]);
}

#[test]
fn spellings() {
    // Each line has ten spellings, so the count of options stays below its own limit.
    let row = |n| {
        let patterns = ["a", "b", "c", "d", "e"].map(|name| format!("-f[no-]{name}{n}"));
        format!("o{n}.spell = {patterns:?}")
    };
    let table = check(limits::TABLE_SPELLINGS / 10, "[option]", row).table();
    let options = Parser::new(table).parse("-fno-e5999").unwrap();
    assert_eq!(options.seen().map(|option| option.id()).collect::<Vec<_>>(), ["o5999"]);

    let far_past: String = (0..limits::TABLE_SPELLINGS / 10 + 5).map(|n| row(n) + "\n").collect();
    assert_eq!(places(&format!("{START}[option]\n{far_past}")).len(), 1);
}

#[test]
fn settings() {
    let row = |n| format!("S{n} = {{ type = 'bool', help = 'S.' }}");
    let table = check(limits::TABLE_ROWS, "[setting]", row).table();
    assert_eq!(table.settings().len(), limits::TABLE_ROWS);
}

#[test]
fn rules_and_headings() {
    let option = "[option.a]\nspell = '-a'\ntype = 'bool'";
    for (limit, header, body) in [
        (limits::TABLE_ROWS, "[[rule]]", "set.a = true"),
        (limits::TABLE_ROWS - 1, "[[heading]]", "title = 'T'"),
    ] {
        let at_limit = format!("{START}{option}\n{}", format!("{header}\n{body}\n").repeat(limit));
        assert_eq!(places(&at_limit), []);
        let line = at_limit.lines().count() + 1;
        assert_eq!(
            places(&format!("{at_limit}{header}\n{body}")),
            [(Code::LimitExceeded, line, 1)]
        );
    }
}

#[test]
fn modes_sinks_and_stages() {
    let label = |what| check(limits::TABLE_LABELS, what, |n| format!("l{n} = {{}}")).table();
    assert_eq!(label("[sink]").sinks().count(), limits::TABLE_LABELS);

    let table = label("[option.a]\nspell = '-a'\nstages = 'l31'\n[stage]");
    assert_eq!(table.option("a").unwrap().last_stage().unwrap().name(), "l31");

    let table = label("[option.a]\nspell = '-a'\nmodes = 'l31'\n[mode]");
    let takes_it = |&mode: &_| Parser::new(table).mode(mode).parse("-a").is_ok();
    assert_eq!(table.modes().filter(takes_it).map(|mode| mode.name()).collect::<Vec<_>>(), ["l31"]);
}

#[test]
fn enums_and_their_values() {
    check(limits::TABLE_TYPES, "[enum]", |n| format!("e{n}.values = ['a']"));

    let start = "[option.a]\nspell = '-a<v>'\ntype = 'enum'\n[option.a.values]";
    let table = check(limits::TABLE_ROWS, start, |n| format!("v{n} = {n}")).table();
    let options = Parser::new(table).parse("-a15999").unwrap();
    assert_eq!(options.get(table.option("a").unwrap()).unwrap().to_string(), "v15999");
}

#[test]
fn masks_and_their_names() {
    check(limits::TABLE_TYPES, "[mask]", |n| format!("m{n}.bits.a = 1"));
    check(limits::MASK_NAMES, "[mask.m.bits]", |n| format!("b{n} = {}", n + 1));
    check(limits::MASK_NAMES, "[mask.m]\nbits.a = 1", |n| format!("sets.s{n} = ['a']"));
}

#[test]
fn names() {
    let id = |len| places(&format!("{START}[option.{}]\nspell = '-a'", "a".repeat(len)));
    assert_eq!(id(limits::NAME_BYTES), []);
    assert_eq!(id(limits::NAME_BYTES + 1), [(Code::InvalidKey, 5, 9)]);

    let name = format!("-{}", "a".repeat(limits::NAME_BYTES - 1));
    let spelled = |name| format!("{START}[option.a]\nspell = '{name}<v>'\ntype = 'u32'");
    let table = load(&spelled(name.clone())).table();
    let options = Parser::new(table).parse_args([format!("{name}7")]).unwrap();
    assert_eq!(options.get(table.option("a").unwrap()), Some(optdef::Value::Unsigned(7)));
    assert_eq!(places(&spelled(name + "a")), [(Code::InvalidPattern, 6, 9)]);
}

#[test]
fn bytes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (len, expected) in
        [(limits::TABLE_BYTES, None), (limits::TABLE_BYTES + 1, Some(Code::LimitExceeded))]
    {
        let text = format!("{START}{}", "#".repeat(len - START.len()));
        std::fs::write(&file, &text).unwrap();
        for result in [TableFile::parse("test.toml", &text), TableFile::read(&file)] {
            assert_eq!(result.err().map(|faults| faults.iter().next().unwrap().code()), expected);
        }
    }
}

#[test]
fn faults_past_the_limit_are_counted() {
    let keys: String = (0..limits::DIAGNOSTICS + 7).map(|n| format!("k{n} = 0\n")).collect();
    let faults = TableFile::parse("test.toml", &format!("format = 1\n{keys}")).unwrap_err();
    assert_eq!(faults.iter().count(), limits::DIAGNOSTICS);
    assert!(faults.to_string().ends_with("... and 7 more errors"));
}

#[test]
fn deep_nesting_is_refused() {
    let depth = 100_000;
    for nested in [
        format!("a = {}{}", "[".repeat(depth), "]".repeat(depth)),
        format!("a = {}1{}", "{a=".repeat(depth), "}".repeat(depth)),
        format!("{}a = 1", "a.".repeat(depth)),
        format!("[{}a]", "a.".repeat(depth)),
    ] {
        let codes: Vec<_> = places(&nested).into_iter().map(|(code, ..)| code).collect();
        assert_eq!(codes, [Code::Syntax]);
    }
}

#[test]
fn what_rows_share_counts_for_each_of_them() {
    // With the heading's title and what the value counts for besides its help, a row has 64 KiB.
    let help = "x".repeat((64 << 10) - "All".len() - "v".len() - 8);
    let start = format!("[enum.large]\nvalues.v = '{help}'\n[option]");
    let row = |n| format!("o{n} = {{ spell = '-o{n}=<v>', type = 'large' }}");
    check(limits::EXPANDED_TABLE_BYTES >> 16, &start, row);
}

#[test]
fn a_large_enum_is_read_as_a_small_one_is() {
    for count in [4, 400] {
        let values = (0..count).map(|n| format!("v{n} = {}, V{n} = {{ rust = 'W{n}' }}", 7 * n));
        let values = Vec::from_iter(values).join(", ");
        let row = format!(
            "a = {{ spell = '-a<v>', type = 'enum', any_case = true, values = {{ {values}, Zz = 1 }} }}"
        );
        let table = load(&format!("{START}[option]\n{row}")).table();
        let read =
            |text| Some(Parser::new(table).parse(text).ok()?.get(table.option("a")?)?.to_string());
        let found = ["-av3", "-aV3", "-azZ", "-a0x15", "-a2", "-av"].map(read);
        assert_eq!(
            found.each_ref().map(Option::as_deref),
            [Some("v3"), Some("V3"), Some("Zz"), Some("v3"), None, None]
        );
    }
}
