//! Equal keys mean equal views.

use std::collections::HashMap;

use optdef::settings::Settings;
use optdef::table::Stage;

use super::{Dice, OPTIONS, in_mode, load};
use crate::toy::Loaded;

/// `N` stands for the row's number. Each comes with the words that can use it.
const ROWS: [(&str, &[&str]); 10] = [
    ("spell = '-[no-]oN', type = 'bool'", &["-oN", "-no-oN"]),
    ("spell = '-[no-]oN', type = 'bool', position = 'state'", &["-oN", "-no-oN"]),
    ("spell = '-oN=<v>', type = 'string', position = 'state', literal = true", &["-oN=a", "-oN="]),
    ("spell = '-oN=<v>', position = 'input'", &["-oN=a", "-oN=b"]),
    ("spell = '-oN=<v>', position = 'input', forward = { out = '{value}' }", &["-oN=a", "-oN=b"]),
    ("spell = '-[no-]oN[=<v>]'", &["-oN", "-no-oN", "-oN=a", "-no-oN=a"]),
    ("spell = '-oN=<v>,...', keep_empty = true", &["-oN=a,", "-oN=a", "-oN=,a", "-oN="]),
    ("spell = '-oN=<v>,...', forward = { out = '{value}' }", &["-oN=a,b", "-oN=a", "-oN=b"]),
    ("spell = '-oN=<v>,...', type = 'string', repeat = 'append'", &["-oN=a,b", "-oN=a", "-oN=b"]),
    ("spell = '-oN', set = { level = N }", &["-oN"]),
];

const STAGES: [&str; 4] = ["['a', 'b']", "'a'", "'b'", "[]"];

/// All that a stage can find out.
fn everything_in_view(options: &Loaded<'_>, stage: Stage) -> String {
    let (table, view) = (options.table(), options.view_of(stage));
    let variables = table.options().map(|option| view.get(option).ok());
    let sinks = table.sinks().map(|sink| Vec::from_iter(view.sink(sink)));
    let uses = view.uses().map(|used| {
        let state = Vec::from_iter(table.options().map(|option| used.get(option).cloned()));
        (used.id(), used.is_negated(), Vec::from_iter(used.values()), state)
    });
    let lists = (Vec::from_iter(variables), Vec::from_iter(sinks), Vec::from_iter(uses));
    format!("{:?} {:?} {lists:?}", view.mode(), view.setting_named("LEVEL").ok())
}

#[test]
fn equal_keys_mean_equal_views() {
    let (mut dice, mut shared_keys) = (Dice::new(), 0);
    for _ in 0..100 {
        let mut text = format!(
            "format = 1\nmode = {{ m0 = {{}}, m1 = {{}} }}\nsink.out = {{}}\n\
             stage = {{ a = {{ hashed_output = {} }}, b = {{}} }}\n\
             setting.LEVEL = {{ type = 'u32', stages = {}, help = '.' }}\n{OPTIONS}\
             level = {{ spell = [], type = 'u32', stages = {} }}\n\
             input = {{ spell = ['<f>', '-- <f>...'], stages = {} }}\n\
             push = {{ spell = '-push', position = 'save' }}\n\
             pop = {{ spell = '-pop', position = 'restore' }}\n",
            dice.one_in(3),
            dice.pick(&STAGES),
            dice.pick(&STAGES),
            dice.pick(&STAGES),
        );
        let mut words = ["a", "b", "--", "-push", "-pop"].map(str::to_owned).to_vec();
        for number in ["0", "1", "2"] {
            let ((keys, uses), stages) = (dice.pick(&ROWS), dice.pick(&STAGES));
            text += &format!("oN = {{ {keys}, stages = {stages} }}\n").replace('N', number);
            words.extend(uses.iter().map(|word| word.replace('N', number)));
        }
        let (table, mut views) = (load(&text), HashMap::new());
        for _ in 0..60 {
            let settings = Settings::from_vars(table, [("LEVEL", dice.pick(&["", "", "", "1"]))]);
            let parser = in_mode(table, usize::from(dice.one_in(4))).environment(&settings);
            let line = dice.some(4, |dice| dice.pick(&words));
            // The same words in another order are the likeliest to get the same key wrongly.
            for line in [line.clone(), line.into_iter().rev().collect()] {
                let Ok(options) = parser.parse_args(&line) else { continue };
                for (stage, key) in options.cache_keys() {
                    let view = everything_in_view(&options, stage);
                    let first = views.entry(key).or_insert((view.clone(), line.clone()));
                    assert_eq!(first.0, view, "{:?} and {line:?} with\n{text}", first.1);
                    shared_keys += usize::from(first.1 != line);
                }
            }
        }
    }
    assert!(shared_keys > 2000, "{shared_keys}");
}
