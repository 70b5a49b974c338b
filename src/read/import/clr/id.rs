//! A snake_case id for each row, which is also a name of its own in Rust.

use super::row::MacroRow;
use crate::common::limits;
use crate::common::text::quoted;
use crate::read::import::report::Remark;
use crate::read::toml::format::{IdPool, is_usable_id};

/// Placeholders that files write as the variable of a row that has none.
const DUMMIES: [&str; 4] = ["dummy", "unused", "none", "no_var"];

/// The longest id, which leaves room for a number that tells two ids apart.
const LONGEST: usize = limits::NAME_BYTES - 8;

/// Why a row is not named after its variable.
enum Obstacle {
    NoName,
    Unusable,
    /// The row at this position has the id.
    Taken(usize),
    /// An option of the base has the id.
    InBase,
}

/// An id for each row, other than the ids `in_base`. A row gets a note if its id is not the one
/// that its variable's name would give.
pub(super) fn assign<'b>(
    rows: &mut [MacroRow],
    in_base: impl IntoIterator<Item = &'b str>,
) -> Vec<String> {
    let mut pool = Pool::default();
    for id in in_base {
        pool.claim(id, None);
    }
    // Ids from variables are assigned first, so that a made-up id never takes one of them.
    let own: Vec<_> = (0..rows.len()).map(|at| of_variable(&mut pool, at, &rows[at])).collect();
    let assign = |(at, own): (usize, Result<String, Obstacle>)| {
        own.unwrap_or_else(|obstacle| {
            let id = of_spelling(&mut pool, at, &rows[at]);
            let note = explain(&rows[at], &id, &obstacle, rows);
            rows[at].notes.extend(note);
            id
        })
    };
    own.into_iter().enumerate().map(assign).collect()
}

/// The owner of an id is the position of a row, or `None` for an option of the base.
type Pool = IdPool<Option<usize>>;

fn of_variable(pool: &mut Pool, at: usize, row: &MacroRow) -> Result<String, Obstacle> {
    let id = snake_case(row.variable_name().ok_or(Obstacle::NoName)?);
    if !row.has_variable() && DUMMIES.contains(&&*id) {
        Err(Obstacle::NoName)
    } else if !is_usable_id(&id) {
        Err(Obstacle::Unusable)
    } else if pool.claim(&id, Some(at)) {
        Ok(id)
    } else {
        Err(pool.owner(&id).flatten().map_or(Obstacle::InBase, Obstacle::Taken))
    }
}

fn of_spelling(pool: &mut Pool, at: usize, row: &MacroRow) -> String {
    let names = [&row.long, &row.short].into_iter().filter_map(|name| name.value.as_deref());
    let mut stem = names.map(snake_case).find(|stem| !stem.is_empty()).unwrap_or_default();
    stem.truncate(LONGEST);
    if !is_usable_id(&stem) {
        stem.insert_str(0, "option_");
    }
    let stem = stem[..stem.len().min(LONGEST)].trim_end_matches('_');
    if pool.claim(stem, Some(at)) { stem.to_owned() } else { pool.claim_numbered(stem, Some(at)) }
}

fn explain(row: &MacroRow, id: &str, obstacle: &Obstacle, rows: &[MacroRow]) -> Option<Remark> {
    let variable = |row: &MacroRow| quoted(row.variable.value.as_deref().unwrap_or("0"));
    let (name, mut advice) = (variable(row), "rename it as you like");
    let reason = match *obstacle {
        Obstacle::NoName if !row.has_variable() => return None,
        Obstacle::NoName => format!("{name} is not a variable's name"),
        Obstacle::Unusable => format!("{name} gives no name that a table and Rust can use"),
        Obstacle::InBase => format!("{name} gives the id of another option of the base"),
        Obstacle::Taken(owner) if rows[owner].variable.value != row.variable.value => {
            format!("{name} is too like the earlier {}", variable(&rows[owner]))
        }
        Obstacle::Taken(_) => {
            advice = "to share one variable, replace this option's 'type' by a 'set'";
            format!("an earlier row is called {name} too")
        }
    };
    Some(Remark::new(row.variable.span, format!("{reason}, so the option is '{id}'"), advice))
}

/// `FP32RoundDivide` gives `fp32_round_divide`, and `save-temps` gives `save_temps`.
fn snake_case(name: &str) -> String {
    let mut id = String::new();
    for part in name.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()) {
        for (at, byte) in part.iter().enumerate() {
            let starts_word = at == 0
                || (byte.is_ascii_uppercase()
                    && (!part[at - 1].is_ascii_uppercase()
                        || part.get(at + 1).is_some_and(u8::is_ascii_lowercase)));
            if starts_word && !id.is_empty() {
                id.push('_');
            }
            id.push(byte.to_ascii_lowercase().into());
        }
    }
    id
}
