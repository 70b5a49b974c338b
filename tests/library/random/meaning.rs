//! What the options do to the variables: repetition, effects, constraints, submodes and state.

use optdef::Value;

use super::{Dice, OPTIONS, in_mode, load};
use crate::support::laws;

const ROWS: usize = 6;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Effect {
    Set(u64),
    Imply(u64),
    Unset,
}

/// A switch `-oN[=<b>]`, which counts as a number that is 0 or 1, or a number `-oN=<n>`.
struct Row {
    is_switch: bool,
    has_variable: bool,
    keeps_first: bool,
    is_state: bool,
    /// Whether the mode takes it, and whether its submode does.
    modes: [bool; 2],
    effect: Option<(usize, Effect)>,
    conflict: Option<usize>,
    requirement: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Word {
    Option(usize, u64),
    Input,
    Push,
    Pop,
}

type Values = [Option<u64>; ROWS];

/// The first row selects the submode.
fn random_rows(dice: &mut Dice) -> Vec<Row> {
    let mut rows = Vec::from_iter((0..ROWS).map(|index| {
        let (has_variable, keeps_first) = (!dice.one_in(4), dice.one_in(4));
        let mut other =
            |count| Some(dice.below(ROWS)).filter(|&it| it != index && dice.one_in(count));
        let conflict = other(6);
        Row {
            requirement: other(6).filter(|&it| Some(it) != conflict),
            conflict,
            is_switch: index == 0 || dice.one_in(2),
            has_variable,
            keeps_first: has_variable && keeps_first,
            is_state: has_variable && !keeps_first && dice.one_in(3),
            modes: dice.pick(&[[true; 2], [true; 2], [true; 2], [true, false], [false, true]]),
            effect: None,
        }
    }));
    for index in 0..ROWS {
        let (target, value) = (dice.below(ROWS), dice.below(2) as u64);
        let effect = dice.pick(&[
            Effect::Set(value),
            Effect::Set(value),
            Effect::Imply(value),
            Effect::Unset,
        ]);
        let is_allowed = rows[target].has_variable
            && target != index
            && !(rows[target].is_state && effect == Effect::Imply(value));
        rows[index].effect = is_allowed.then_some((target, effect));
    }
    rows
}

fn text(rows: &[Row]) -> String {
    let mut text = format!(
        "format = 1\nmode = {{ main = {{}}, sub = {{ refines = 'main', when = 'o0' }} }}\n\
         stage.only = {{}}\n{OPTIONS}"
    );
    for (index, row) in rows.iter().enumerate() {
        let (pattern, of) = if row.is_switch { ("[=<b>]", "bool") } else { ("=<n>", "u32") };
        let modes = ["main", "sub"].into_iter().zip(row.modes).filter(|it| it.1).map(|it| it.0);
        let keys = [
            Some(format!("spell = '-o{index}{pattern}', modes = {:?}", Vec::from_iter(modes))),
            Some(format!("{} = '{of}'", if row.has_variable { "type" } else { "value" })),
            row.keeps_first.then(|| "repeat = 'first'".to_owned()),
            row.is_state.then(|| "position = 'state'".to_owned()),
            row.conflict.map(|other| format!("conflicts = 'o{other}'")),
            row.requirement.map(|other| format!("requires = 'o{other}'")),
            row.effect.map(|(target, effect)| match effect {
                Effect::Set(value) => format!("set.o{target} = '{value}'"),
                Effect::Imply(value) => format!("imply.o{target} = '{value}'"),
                Effect::Unset => format!("unset = 'o{target}'"),
            }),
        ];
        text += &format!(
            "o{index} = {{ {} }}\n",
            Vec::from_iter(keys.into_iter().flatten()).join(", ")
        );
    }
    text + "input.spell = '<f>'\npush = { spell = '-push', position = 'save' }\n\
            pop = { spell = '-pop', position = 'restore' }\n"
}

/// The final values, and those at each input. `None` if the words are refused.
fn model(rows: &[Row], words: &[Word]) -> Option<(Values, Vec<Values>)> {
    let default = |index: usize| (rows[index].is_switch && rows[index].has_variable).then_some(0);
    let is_on = |index: usize, value: Option<u64>| {
        value.is_some_and(|it| it == 1 || !rows[index].is_switch)
    };
    let mut values: Values = std::array::from_fn(default);
    let [mut written, mut chosen] = [[false; ROWS]; 2];
    let (mut saved, mut inputs) = (Vec::<Values>::new(), Vec::new());
    for &word in words {
        match word {
            Word::Input => inputs.push(values),
            Word::Push => saved.push(values),
            Word::Pop => {
                let old = saved.pop()?;
                (0..ROWS).filter(|&it| rows[it].is_state).for_each(|it| values[it] = old[it]);
            }
            Word::Option(index, value) => {
                written[index] = true;
                if std::mem::replace(&mut chosen[index], true) && rows[index].keeps_first {
                    continue;
                }
                values[index] = Some(value);
                match rows[index].effect.filter(|_| is_on(index, Some(value))) {
                    Some((target, Effect::Imply(value))) if !chosen[target] => {
                        values[target] = Some(value)
                    }
                    None | Some((_, Effect::Imply(_))) => {}
                    Some((target, _)) if chosen[target] && rows[target].keeps_first => {}
                    Some((target, Effect::Set(value))) => {
                        (values[target], chosen[target]) = (Some(value), true)
                    }
                    Some((target, Effect::Unset)) => {
                        (values[target], chosen[target]) = (default(target), true)
                    }
                }
            }
        }
    }
    let ends_on = |index: usize| is_on(index, values[index]);
    let is_fine = |index: usize| {
        let row = &rows[index];
        let is_broken = row.conflict.is_some_and(|other| written[other] && ends_on(other))
            || row.requirement.is_some_and(|other| !ends_on(other));
        row.modes[usize::from(ends_on(0))] && !(ends_on(index) && is_broken)
    };
    (0..ROWS).filter(|&index| written[index]).all(is_fine).then_some((values, inputs))
}

fn number(value: Option<&Value<'_>>) -> Option<u64> {
    match *value? {
        Value::Bool(on) => Some(on.into()),
        Value::Unsigned(number) => Some(number),
        _ => None,
    }
}

#[test]
fn variables_and_state_are_what_a_plain_model_makes_them() {
    let (mut dice, mut accepted) = (Dice::new(), 0);
    for _ in 0..300 {
        let rows = random_rows(&mut dice);
        let (text, rows) = (text(&rows), &rows);
        let (table, only) = (load(&text), |values: Values, keep: fn(&Row) -> bool| {
            Vec::from_iter(values.into_iter().zip(rows).map(|(it, row)| it.filter(|_| keep(row))))
        });
        let (parser, ids) = (in_mode(table, 0), || table.options().take(ROWS));
        for _ in 0..20 {
            let words = dice.some(7, |dice| match dice.below(12) {
                0 | 1 => Word::Input,
                2 | 3 => Word::Push,
                4 => Word::Pop,
                _ => Word::Option(dice.below(ROWS), dice.pick(&[0, 1, 1])),
            });
            let written = words.iter().map(|word| match *word {
                Word::Option(index, 1) if rows[index].is_switch && index % 2 == 0 => {
                    format!("-o{index}")
                }
                Word::Option(index, value) => format!("-o{index}={value}"),
                Word::Input => "file".to_owned(),
                Word::Push => "-push".to_owned(),
                Word::Pop => "-pop".to_owned(),
            });
            let result = parser.parse_args(written);
            let read = result.as_ref().ok().map(|options| {
                let state =
                    |input: optdef::Input<'_, _>| ids().map(|id| number(input.get(id))).collect();
                let values = ids().map(|id| number(options.get(id).as_ref()));
                (Vec::from_iter(values), Vec::from_iter(options.inputs().map(state)))
            });
            let wanted = model(rows, &words).map(|(values, inputs)| {
                let states = inputs.into_iter().map(|it| only(it, |row| row.is_state));
                (only(values, |row| row.has_variable), Vec::from_iter(states))
            });
            assert_eq!(read, wanted, "{words:?} with\n{text}");
            laws::consistent(&parser, &result);
            result.iter().for_each(|options| laws::round_trip(&parser, options));
            if let Ok(options) = &result {
                laws::edits_agree(
                    &parser,
                    options,
                    dice.below(6),
                    &["-o1=1".as_ref(), "file".as_ref()],
                );
            }
            accepted += usize::from(result.is_ok());
        }
    }
    assert!(accepted > 2000, "{accepted}");
}
