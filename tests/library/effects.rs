//! What options do to each other and to the sinks: effects, rules, constraints, modes and status.

use optdef::diagnostic::Code;

use crate::toy::{self, assert_changes, assert_errors, changes, id, linker, parse, sink};

#[test]
fn set_follows_the_order_of_the_options() {
    assert_changes(&[
        ("-O1 -ffast", "level=2 unroll=true fast=true"),
        ("-ffast -O1", "level=1 unroll=true fast=true"),
        ("-funroll --small", ""),
    ]);
}

#[test]
fn an_implication_yields_to_a_choice_on_either_side() {
    for text in ["-fno-unroll -ffast", "-ffast -fno-unroll", "--small -ffast", "-ffast --small"] {
        assert_changes(&[(text, "level=2 fast=true")]);
    }
}

#[test]
fn a_negated_option_has_no_effects() {
    assert_changes(&[("-fno-fast", "")]);
    assert!(!parse("-fno-fast").is_seen(id("level")));
}

#[test]
fn add_appends_to_a_list_and_joins_a_mask() {
    assert_changes(&[
        ("-Ia -isystem b -Ic", "include=a,b,c"),
        ("--trace=parse -g", "traces=0x6 debug=true"),
    ]);
}

#[test]
fn an_option_that_is_set_is_seen_but_does_nothing_itself() {
    let table = toy::table_of(
        "a = { spell = '-a', set = { b = true } }
         b = { spell = '-b', type = 'bool', set = { c = true }, forward = 'out' }
         c = { spell = '-c', type = 'bool' }",
    );
    let options = optdef::Parser::new(table).parse("-a").unwrap();
    let states =
        table.options().map(|option| (options.is_seen(option), options.is_written(option)));
    assert_eq!(states.collect::<Vec<_>>(), [(true, true), (true, false), (false, false)]);
    assert_eq!(changes(&options), "b=true");
    assert_eq!(sink(&options, "out"), [""; 0]);
}

#[test]
fn rules_run_in_order_after_the_last_option_and_mark_nothing_seen() {
    assert_changes(&[("-v", "verbose=true traces=0x1"), ("-q -v", "quiet=true")]);
    assert_eq!(parse("-v").seen().collect::<Vec<_>>(), [id("verbose")]);
}

#[test]
fn an_internal_build_takes_more_options_and_skips_product_rules() {
    assert_changes(&[("--trace=secret,lex", "traces=0x1")]);
    let message = "'--secret' is only available in an internal build";
    assert_errors(&toy::parser(), &[("--secret", Code::InternalOption, message)]);

    let options = toy::parser().internal().parse("--trace=secret,lex --secret").unwrap();
    assert_eq!(changes(&options), "traces=0x9 secret=true");
}

#[test]
fn of_two_options_in_conflict_the_later_is_blamed() {
    assert_errors(
        &toy::parser(),
        &[
            (
                "-fpic -shared -static",
                Code::Conflict,
                "'-static' cannot be combined with '-shared'",
            ),
            (
                "-fpic -static -shared",
                Code::Conflict,
                "'-shared' cannot be combined with '-static'",
            ),
        ],
    );
    assert_changes(&[("-fpic -static -shared -no-static", "pic=true shared=true")]);
}

#[test]
fn a_requirement_is_met_in_any_order_and_by_an_alias() {
    for text in ["-fpic -shared", "-shared -fpic", "-shared --portable"] {
        assert_changes(&[(text, "pic=true shared=true")]);
    }
    for text in ["-shared", "-fpic -shared -fno-pic", "--portable -shared -fno-pic"] {
        assert_errors(
            &toy::parser(),
            &[(text, Code::MissingRequirement, "'-shared' needs '-fpic'")],
        );
    }
    let error = toy::only_error(toy::parser().parse("-soname a"));
    assert_eq!(error.help(), Some("add '--abi=<n>'"));
}

#[test]
fn a_mode_takes_only_its_own_options() {
    assert_eq!(changes(&linker().parse("-s a.o").unwrap()), "input=a.o strip=true");
    assert_errors(&linker(), &[("-g", Code::WrongMode, "'-g' is not allowed in link mode")]);
    assert_errors(
        &toy::parser(),
        &[("-s", Code::WrongMode, "'-s' is not allowed in compile mode")],
    );
}

#[test]
fn an_option_selects_its_submode_wherever_it_stands() {
    for text in ["--archive --thin", "--thin --archive"] {
        assert_eq!(changes(&linker().parse(text).unwrap()), "archive=true thin=true");
    }
    assert_errors(
        &linker(),
        &[
            ("--thin", Code::MissingRequirement, "'--thin' needs '--archive'"),
            ("-s --archive", Code::Conflict, "'-s' cannot be combined with '--archive'"),
            ("--archive -g", Code::WrongMode, "'-g' is not allowed in link mode"),
        ],
    );
}

#[test]
fn status_draws_a_warning_and_only_ignored_options_do_nothing() {
    let options = parse("--old --noop=1 --silent --risky --target=a --target=a --target=b");
    assert_eq!(changes(&options), "target=a old=true risky=true");

    let warnings = options.warnings();
    let found: Vec<_> =
        warnings.iter().map(|one| (one.code(), one.message(), one.help())).collect();
    assert_eq!(
        found,
        [
            (Code::DeprecatedOption, "'--old' is deprecated", Some("write --verbose")),
            (Code::IgnoredOption, "'--noop=' is ignored", Some("it never did anything")),
            (
                Code::DiscouragedOption,
                "'--risky' may not do what you want",
                Some("it breaks the ABI")
            ),
            (
                Code::RepeatedOption,
                "'--target=b' has no effect: the earlier '--target=a' wins",
                None
            ),
        ]
    );
}

#[test]
fn a_sink_has_its_start_and_then_the_options_in_order() {
    assert_eq!(sink(&parse(""), "cc"), ["-pipe"]);
    assert_eq!(
        sink(&parse("-DA -g -D B -g '-U C'"), "cc"),
        ["-pipe", "-DA", "-g", "-DB", "-g", "-UC"]
    );
}

#[test]
fn forwarding_templates() {
    for (text, cc, ld) in [
        ("-Wl,a,,b", "-Xlinker a -Xlinker b", "a b"),
        ("-Xarch_arm '-v'", "-Xarch_arm -v", ""),
        ("-fno-sanitize=a,b", "-fno-sanitize=a,b", ""),
        ("--wrap --wrap= --wrap=f", "", "{main}.o {main}.o {f}.o"),
        ("--rt=gnu", "-rt=Gnu", "-lgcc"),
        ("--rt=LLVM", "-rt=Llvm", ""),
        ("--rt=none", "", ""),
    ] {
        let options = parse(text);
        assert_eq!(sink(&options, "cc")[1..].join(" "), cc, "{text}");
        assert_eq!(sink(&options, "ld").join(" "), ld, "{text}");
    }
}

#[test]
fn broken_constraints_are_reported_in_the_order_of_the_input() {
    let table = crate::toy::load(
        "format = 1
         option.a = { spell = '-a', requires = 'c', help = '.' }
         option.b = { spell = '-b', requires = 'c', help = '.' }
         option.c = { spell = '-c', help = '.' }",
    );
    let refusal = optdef::Parser::new(table).parse("-b -a").unwrap_err();
    let messages: Vec<_> = refusal.errors().map(|error| error.message()).collect();
    assert_eq!(messages, ["'-b' needs '-c'", "'-a' needs '-c'"]);
}

#[test]
fn a_table_that_declares_no_sinks_has_those_in_use() {
    let table = crate::toy::load(
        "format = 1
         option.a = { spell = '-a', forward = ['cc', 'ld'], help = '.' }
         option.b = { spell = '-b<v>', forward = { as = '{value}', cc = '-x' }, help = '.' }",
    );
    let options = optdef::Parser::new(table).parse("-a -b1").unwrap();
    let describe = |sink: optdef::table::Sink| (sink.name(), options.sink(sink).count());
    assert_eq!(table.sinks().map(describe).collect::<Vec<_>>(), [("cc", 2), ("ld", 1), ("as", 1)]);
}
