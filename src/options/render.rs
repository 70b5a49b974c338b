//! Back from a result to canonical arguments.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};

use super::Options;
use crate::diagnostic::{Code, Diagnostic};
use crate::parse::{Bits, Record, Use};
use crate::source::quote;
use crate::table::data::{Kind, RowIndex, Spelling, Template};
use crate::table::{Key, Quoting, Schema, Variables};
use crate::text::{os_str, quoted};
use crate::value::Value;

impl<'a, S: Schema, V: Variables<'a, Schema = S>> Options<'a, V> {
    /// The options as a canonical argument list, which parses to an equal result.
    ///
    /// Each option takes its first spelling that fits, and values their normal form, unless a sink
    /// would see the difference. Options from the environment and from response files are included.
    ///
    /// ```
    /// # #[cfg(feature = "opencl")] {
    /// let options = optdef::opencl::parse(r#"-D  N=4 -cl-std=cl2.0 -I "my dir""#)?;
    /// assert_eq!(options.to_args(), ["-DN=4", "-cl-std=CL2.0", "-Imy dir"]);
    /// # }
    /// # Ok::<(), optdef::Diagnostics>(())
    /// ```
    pub fn to_args(&self) -> Vec<OsString> {
        arguments(self.record.uses())
    }

    /// Like [`Self::to_args`], without the options that neither `stage` nor a later one needs.
    pub fn to_args_from(&self, stage: S::Stage) -> Vec<OsString> {
        let needed = needed_from(&self.record, stage.index());
        arguments(self.record.uses().filter(|used| needed.contains(used.spelling.row)))
    }

    /// [`Self::to_args`] as one string, which parses to an equal result in the same `quoting`.
    ///
    /// # Errors
    ///
    /// If the quoting cannot say a value: [`Quoting::Blanks`] one with a blank, or
    /// [`Quoting::OpenCl`] a path with a lone double quote.
    pub fn to_command_string(&self, quoting: Quoting) -> Result<OsString, Diagnostic> {
        command_string(&self.record, quoting)
    }
}

/// A word to be written: a name, a value or both.
struct Piece<'o> {
    name: &'static str,
    value: Option<Cow<'o, OsStr>>,
}

fn arguments<'o>(uses: impl Iterator<Item = Use<'o>>) -> Vec<OsString> {
    let join = |piece: Piece<'_>| {
        [OsStr::new(piece.name), &piece.value.unwrap_or_default()].join(OsStr::new(""))
    };
    uses.flat_map(|used| pieces(&used)).map(join).collect()
}

fn command_string(record: &Record<'_>, quoting: Quoting) -> Result<OsString, Diagnostic> {
    let mut words = Vec::new();
    for used in record.uses() {
        for Piece { name, value } in pieces(&used) {
            let value = value.as_deref().map(OsStr::as_encoded_bytes);
            let value = value.filter(|value| name.is_empty() || !value.is_empty());
            let written =
                value.map_or(Some(Vec::new()), |value| quote(value, quoting, used.row.backslash()));
            let written = written.ok_or_else(|| {
                let message =
                    format!("{} cannot be written in {quoting} quoting", quoted(used.written()));
                Diagnostic::new(Code::Unquotable, message).at(used.location())
            })?;
            words.push([name.as_bytes(), &written].concat());
        }
    }
    Ok(os_str(&words.join(&b' ')).to_owned())
}

fn pieces<'o>(used: &Use<'o>) -> Vec<Piece<'o>> {
    let texts = &used.record.texts;
    let mut values = used.value_spans().map(|span| normal_form(used, texts.get(span)));
    let first_value = values.next();
    let spelling = canonical_spelling(used, first_value.as_deref().unwrap_or_default());

    let is_joined = spelling.kind.is_joined() || spelling.kind == Kind::Whole;
    let (joined, separate) = match spelling.kind {
        Kind::Flag => (None, None),
        _ if is_joined => (first_value, None),
        _ => (None, first_value),
    };
    let others =
        separate.into_iter().chain(values).map(|value| Piece { name: "", value: Some(value) });
    std::iter::once(Piece { name: spelling.name, value: joined }).chain(others).collect()
}

fn normal_form<'o>(used: &Use<'o>, text: &'o OsStr) -> Cow<'o, OsStr> {
    let is_seen_by_no_sink = used.row.forwards.is_empty();
    let is_one_value = !used.spelling.kind.is_plural();
    match used.row.scalar.parse(text.into()) {
        // `-licm=1` should not turn into `-licm=true`, which clr would refuse.
        Ok(Value::Bool(on)) if is_seen_by_no_sink && is_one_value => {
            OsStr::new(if on { "1" } else { "0" }).into()
        }
        Ok(value) if is_seen_by_no_sink && is_one_value => value.to_text().into_owned().into(),
        _ => text.into(),
    }
}

fn canonical_spelling(used: &Use<'_>, value: &OsStr) -> &'static Spelling {
    let (table, written) = (used.record.table, used.spelling);
    let forwards_itself =
        used.row.forwards.iter().any(|forward| forward.templates.contains(&Template::Itself));
    let is_single = |kind| matches!(kind, Kind::Joined | Kind::Separate(1));
    let fits = |spelling: &&'static Spelling| {
        let same_values = match spelling.kind {
            Kind::Flag => used.is_bare() && !written.negated || written.kind == Kind::Flag,
            kind => {
                !used.is_bare()
                    && (kind == written.kind || is_single(kind) && is_single(written.kind))
            }
        };
        // `-D` with `=x` after it is no option at all, and `-W` with `all` may be another one.
        let reads_back = match spelling.kind.is_joined() {
            true => {
                let word = [spelling.name.as_bytes(), value.as_encoded_bytes()].concat();
                table
                    .names
                    .lookup(&word)
                    .is_some_and(|found| std::ptr::eq(table.spelling(found.spelling), *spelling))
            }
            false => !value.as_encoded_bytes().starts_with(b"@"),
        };
        spelling.negated == written.negated && same_values && reads_back
    };
    table.spellings_of(used.row).iter().filter(|_| !forwards_itself).find(fits).unwrap_or(written)
}

/// The written rows that reach `stage` or a later one, and those that they cannot be parsed without.
fn needed_from(record: &Record<'_>, stage: usize) -> Bits {
    let reaching = record.uses().filter(|used| used.row.needed_by.last() >= Some(stage));
    let selectors = record.submodes().map(|(_, submode)| submode.when);
    let mut open: Vec<RowIndex> = reaching.map(|used| used.spelling.row).chain(selectors).collect();
    let mut needed = Bits::default();
    while let Some(row) = open.pop() {
        if !needed.contains(row) {
            needed.insert(row);
            open.extend(record.table.row(row).requires);
        }
    }
    needed
}
