//! Help for a terminal.

use optdef::doc::{Audience, Manual};

use super::tables::{flat, load, manuals, settings_only, toy};

#[test]
fn descriptions_stand_beside_their_options() {
    let expected = include_str!("toy.help.txt");
    let help = Manual::new(toy()).audience(Audience::Product).help(72);
    assert!(help.lines().eq(expected.lines()), "{help}");
}

#[test]
fn in_a_narrow_terminal_descriptions_stand_under_their_terms() {
    let expected =
        "Environment\nvariables:\n  JOBS\n    Jobs.\n    Range: 1 to 64.\n    Default: 4.\n";
    assert_eq!(Manual::new(settings_only()).help(20), expected);
    assert_eq!(Manual::new(settings_only()).help(0), expected);
}

#[test]
fn every_width_is_kept_and_loses_nothing() {
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    for manual in manuals() {
        let whole = unspaced(&manual.help(usize::MAX));
        for width in [20, 21, 33, 59, 60, 61, 80, 200] {
            let help = manual.help(width);
            let faulty = help.lines().find(|line| line.len() > width || line.ends_with(' '));
            assert_eq!(faulty, None, "at width {width}");
            assert_eq!(unspaced(&help), whole, "at width {width}");
        }
    }
}

#[test]
fn wide_characters_take_two_columns() {
    let help = format!("help = '{}'", "漢".repeat(20));
    let table = load(&format!("format = 1\n[option.a]\nspell = '-a'\n{help}"));
    let counts: Vec<_> =
        Manual::new(table).help(20).lines().map(|line| line.matches('漢').count()).collect();
    assert_eq!(counts, [0, 0, 8, 8, 4]);
}

#[test]
fn each_audience_adds_its_options() {
    let listed = |audience| {
        let help = Manual::new(toy()).audience(audience).help(80);
        ["-shared", "Debugging:", "--verify", "--old", "-pipe", "--secret"]
            .map(|name| u8::from(help.contains(name)))
    };
    assert_eq!(listed(Audience::Public), [1, 0, 0, 0, 0, 0]);
    assert_eq!(listed(Audience::Support), [1, 1, 1, 0, 0, 0]);
    assert_eq!(listed(Audience::Product), [1, 1, 1, 1, 1, 0]);
    assert_eq!(listed(Audience::Internal), [1, 1, 1, 1, 1, 1]);
}

#[test]
fn a_flag_that_stores_false_is_not_on_by_default() {
    let help = flat(&Manual::new(optdef::hip::TABLE).help(200));
    assert!(help.contains("otherwise read before the source. Optimisation and"), "{help}");
}

#[test]
fn an_empty_table_has_no_help() {
    assert_eq!(Manual::new(load("format = 1")).help(80), "");
}

#[test]
fn the_usage_follows_the_first_sentence() {
    let table = super::tables::load("format = 1\ntable.about = 'Pack files.'");
    let manual = Manual::new(table).usage("pack [options] <file>...\n  pack --list\n");
    assert_eq!(
        manual.help(80),
        "Pack files.\n\nUsage: pack [options] <file>...\n       pack --list\n"
    );
    assert!(manual.help(24).contains("Usage: pack [options]\n       <file>...\n"));
    assert!(manual.markdown().contains("\n\nUsage: `pack [options] <file>...`\n\nUsage: `pack"));
    assert!(manual.man().contains(".SH \"SYNOPSIS\"\n\\fBpack [options] <file>...\\fR\n.br\n"));
}
