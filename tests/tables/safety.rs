//! What a table says of each option for untrusted input.

use std::fs;

use optdef::codegen::TableFile;

/// Each option with its safety, in a table whose files extend each other in this order.
#[track_caller]
fn verdicts(files: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = |index: usize| folder.path().join(format!("{index}.toml"));
    for (index, text) in files.iter().enumerate() {
        let base = index.checked_sub(1).map(|base| format!("table.extends = '{base}.toml'"));
        let text = text.replace("spell", "help = '.', spell");
        fs::write(path(index), format!("format = 1\n{}\n{text}", base.unwrap_or_default()))
            .unwrap();
    }
    let table = TableFile::read(path(files.len() - 1)).unwrap().table();
    let verdicts = table.options().map(|option| format!("{}:{}", option.id(), option.safety()));
    verdicts.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_nearest_judgement_counts() {
    let rows = "option.a = { spell = '-a' }
        option.b = { spell = '-b', privileged = true }
        [[heading]]
        title = 'T'
        privileged = true
        option.c = { spell = '-c' }
        option.d = { spell = '-d', privileged = false }
        [[heading]]
        title = 'U'
        option.e = { spell = '-e' }";
    assert_eq!(verdicts(&[rows]), "a:unjudged b:privileged c:privileged d:safe e:unjudged");
    assert_eq!(
        verdicts(&[&format!("table.privileged = false\n{rows}")]),
        "a:safe b:privileged c:privileged d:safe e:safe"
    );
}

#[test]
fn privilege_follows_effects_aliases_and_files() {
    let table = "table.privileged = false
        [option]
        log = { spell = '-log=<f>', type = 'path', repeat = 'append', privileged = true }
        set = { spell = '-set=<f>', set = { log = '{value}' } }
        add = { spell = '-add', add = { log = 'x' }, privileged = false }
        imply = { spell = '-imply', imply = { log = 'x' } }
        unset = { spell = '-unset', unset = 'log' }
        alias = { spell = '-alias=<f>', alias = 'set' }
        read = { spell = '-read=<f>', file = true }
        checked = { spell = '-checked=<f>', file = true, privileged = false }";
    assert_eq!(
        verdicts(&[table]),
        "log:privileged set:privileged add:privileged imply:privileged unset:privileged \
         alias:privileged read:privileged checked:safe"
    );
    let warnings =
        crate::load(&format!("format = 1\n{}", table.replace("spell", "help = '.', spell")));
    let warnings: Vec<_> = warnings.warnings().iter().map(|it| it.message().to_owned()).collect();
    assert_eq!(warnings, ["'add' is privileged all the same"]);
}

#[test]
fn privilege_follows_rules_that_give_something() {
    let table = "table.privileged = false
        rule = [
            { when = { first = true }, set = { second = true } },
            { when = { second = true }, set = { log = ['x'] } },
            { when = { quiet = true }, set = { log = [] } },
        ]
        [option]
        log = { spell = '-log=<f>', type = 'path', repeat = 'append', privileged = true }
        first = { spell = '-first', type = 'bool' }
        second = { spell = '-second', type = 'bool' }
        quiet = { spell = '-quiet', type = 'bool' }
        start = { spell = '-start', set = { first = true } }";
    assert_eq!(
        verdicts(&[table]),
        "log:privileged first:privileged second:privileged quiet:safe start:privileged"
    );
}

#[test]
fn the_options_for_dumps_are_privileged() {
    let table = "table.privileged = false
        dumps = { mask = 'dump', prefix = 'to' }
        mask.phase.bits.ir = 1
        option.dump = { spell = '-dump=<p>', type = 'phase' }
        option.to = { spell = '-to=<p>', type = 'path' }";
    assert_eq!(verdicts(&[table]), "dump:privileged to:privileged");
}

const BASE: &str = "table.privileged = false
    option.a = { spell = '-a<n>', type = 'u32' }
    option.b = { spell = '-b', privileged = false }
    option.c = { spell = '-c', privileged = true }";

#[test]
fn a_judgement_stays_in_its_file() {
    let fork = "option.a = { base = 'amend', default = 1 }
        option.b = { base = 'amend', forward = { cc = '-load' } }
        option.d = { spell = '-d' }";
    assert_eq!(verdicts(&[BASE, fork]), "a:safe b:unjudged c:privileged d:unjudged");
    let judging = format!("table.privileged = false\n{fork}");
    assert_eq!(verdicts(&[BASE, &judging]), "a:safe b:safe c:privileged d:safe");

    let base = "option.a = { spell = '-a', type = 'bool' }";
    let fork = "table.privileged = false\noption.b = { spell = '-b', set = { a = true } }";
    assert_eq!(verdicts(&[base, fork]), "a:unjudged b:unjudged");
}

#[test]
fn a_new_row_with_a_privileged_id_is_privileged_until_it_says_otherwise() {
    let fork = "option.a = { base = 'replace', spell = '-a' }
        option.c = { base = 'replace', spell = '-c' }";
    assert_eq!(verdicts(&[BASE, fork]), "b:safe a:unjudged c:privileged");
    let judging = format!("table.privileged = false\n{fork}");
    assert_eq!(verdicts(&[BASE, &judging]), "b:safe a:safe c:privileged");

    let again = "table.privileged = false\noption.c = { spell = '-c' }";
    assert_eq!(verdicts(&[BASE, "option.c.base = 'remove'", again]), "a:safe b:safe c:privileged");
    let cleared = "option.c = { base = 'replace', spell = '-c', privileged = false }";
    assert_eq!(verdicts(&[BASE, cleared]), "a:safe b:safe c:safe");
}
