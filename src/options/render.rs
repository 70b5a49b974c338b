//! Back from a result to canonical arguments.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};

use clap_lex::OsStrExt;

use super::Options;
use crate::diagnostic::{Code, Diagnostic};
use crate::parse::{Bits, Record, Use};
use crate::source::quote;
use crate::table::data::{Kind, Repeat, RowIndex, Spelling, TableData, Template};
use crate::table::{Key, Quoting, Schema, Variables};
use crate::text::{is_blank, os_str, quoted};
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
    of: Use<'o>,
}

fn arguments<'o>(uses: impl Iterator<Item = Use<'o>> + Clone) -> Vec<OsString> {
    let join = |piece: Piece<'_>| {
        [OsStr::new(piece.name), &piece.value.unwrap_or_default()].join(OsStr::new(""))
    };
    all_pieces(uses).map(join).collect()
}

fn command_string(record: &Record<'_>, quoting: Quoting) -> Result<OsString, Diagnostic> {
    let mut text = Vec::new();
    for Piece { name, value, of: used } in all_pieces(record.uses()) {
        if !text.is_empty() {
            text.push(b' ');
        }
        text.extend(name.as_bytes());
        if let Some(value) = value.filter(|value| name.is_empty() || !value.is_empty()) {
            let written = quote(value.as_encoded_bytes(), quoting, used.row.backslash());
            let is_whole = quoting == Quoting::OpenCl && used.spelling.kind == Kind::Whole;
            let written = written.filter(|written| !(is_whole && is_misread(&value, written)));
            text.extend(written.ok_or_else(|| {
                let message =
                    format!("{} cannot be written in {quoting} quoting", quoted(used.written()));
                Diagnostic::new(Code::Unquotable, message).at(used.location())
            })?);
        }
    }
    Ok(os_str(&text).to_owned())
}

/// An OpenCL string tells an input from an unknown option by what stands before its first quote or
/// blank. Where that misleads, `\"` may be read by the other one's rule.
fn is_misread(word: &OsStr, written: &[u8]) -> bool {
    let misleads = match *word.as_encoded_bytes() {
        [b'"', ..] | [b'-', b'"', ..] => true,
        [b'-', second, ..] => is_blank(second),
        _ => false,
    };
    misleads && written.windows(2).any(|pair| pair == b"\\\"")
}

/// An option that takes all the rest ends only its own source. Here it has to end them all, so it
/// goes last, and those of several sources become one.
fn all_pieces<'o>(uses: impl Iterator<Item = Use<'o>> + Clone) -> impl Iterator<Item = Piece<'o>> {
    let takes_rest = |used: &Use<'_>| used.spelling.kind == Kind::Rest;
    let mut rests: Vec<_> = uses.clone().filter(takes_rest).collect();
    match rests.first().filter(|first| first.row.variable.is_some()).map(|first| first.row.repeat) {
        Some(Repeat::First) => rests.truncate(1),
        Some(Repeat::Last) => rests = rests.split_off(rests.len() - 1),
        Some(Repeat::Append) | None => {}
    }
    let rest = rests.into_iter().enumerate();
    let rest = rest.flat_map(|(place, used)| pieces(used).skip(usize::from(place > 0)));
    uses.filter(move |used| !takes_rest(used)).flat_map(pieces).chain(rest)
}

fn pieces(used: Use<'_>) -> impl Iterator<Item = Piece<'_>> {
    let mut written = used.value_spans().map(|span| used.record.texts.get(span));
    let first_written = written.next();
    let normal = first_written.map(|text| normal_form(&used, text));
    let (spelling, first) = match canonical_spelling(&used, normal.as_deref().unwrap_or_default()) {
        Some(spelling) => (spelling, normal),
        None => (used.spelling, first_written.map(|text| as_written(&used, text))),
    };
    let (joined, separate) = match spelling.kind {
        Kind::Flag => (None, None),
        kind if kind.is_joined() || kind == Kind::Whole => (first, None),
        _ => (None, first),
    };
    let others = separate.into_iter().chain(written.map(move |text| normal_form(&used, text)));
    let others = others.map(move |value| Piece { name: "", value: Some(value), of: used });
    std::iter::once(Piece { name: spelling.name, value: joined, of: used }).chain(others)
}

fn normal_form<'o>(used: &Use<'o>, text: &'o OsStr) -> Cow<'o, OsStr> {
    let of_one = |text: &'o OsStr| match used.row.scalar.parse(text.into()) {
        // `-licm=1` should not turn into `-licm=true`, which clr would refuse.
        Ok(Value::Bool(on)) => OsStr::new(if on { "1" } else { "0" }).into(),
        Ok(Value::Text(_) | Value::Path(_)) | Err(_) => Cow::Borrowed(text),
        Ok(value) => value.to_text().into_owned().into(),
    };
    match used.spelling.kind {
        // A sink would see the difference, and an input might turn into an option.
        kind if !used.row.forwards.is_empty() || kind == Kind::Whole => text.into(),
        Kind::CommaList => {
            let items: Vec<_> = used.values().map(of_one).collect();
            match items.is_empty() || items.iter().any(|item| item.contains(",")) {
                true => text.into(),
                false => items.join(OsStr::new(",")).into(),
            }
        }
        _ => of_one(text),
    }
}

/// The first spelling of the option that can take `value`. `None` if it must stay as written.
fn canonical_spelling(used: &Use<'_>, value: &OsStr) -> Option<&'static Spelling> {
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
        spelling.negated == written.negated && same_values && reads_back(table, spelling, value)
    };
    table.spellings_of(used.row).iter().filter(|_| !forwards_itself).find(fits)
}

/// `-D` with `=x` after it is no option at all, and `-W` with `all` may be another one.
fn reads_back(table: &TableData, spelling: &Spelling, value: &OsStr) -> bool {
    if !spelling.kind.is_joined() {
        return !value.starts_with("@");
    }
    let word = [spelling.name.as_bytes(), value.as_encoded_bytes()].concat();
    let found = table.names.lookup(&word);
    found.is_some_and(|found| std::ptr::eq(table.spelling(found.spelling), spelling))
}

/// The first value, with a blank back in front if that was all that kept it apart from the name.
fn as_written<'o>(used: &Use<'o>, value: &'o OsStr) -> Cow<'o, OsStr> {
    let may_run_on = used.row.trim && used.spelling.kind.is_joined();
    match may_run_on && !reads_back(used.record.table, used.spelling, value) {
        true => [OsStr::new(" "), value].join(OsStr::new("")).into(),
        false => value.into(),
    }
}

/// The written rows that reach `stage` or a later one, and those they cannot be parsed without.
fn needed_from(record: &Record<'_>, stage: usize) -> Bits {
    let table = record.table;
    let written: BTreeSet<RowIndex> = record.uses().map(|used| used.spelling.row).collect();
    let mut setters: BTreeMap<RowIndex, Vec<RowIndex>> = BTreeMap::new();
    for &row in &written {
        for effect in table.row(row).effects {
            setters.entry(effect.target).or_default().push(row);
        }
    }

    let reaches = |&row: &RowIndex| table.row(row).needed_by.last() >= Some(stage);
    let selectors = record.submodes().map(|(_, submode)| submode.when);
    let mut open: Vec<_> = written.iter().copied().filter(reaches).chain(selectors).collect();
    let mut needed = Bits::default();
    while let Some(index) = open.pop() {
        if needed.contains(index) || !written.contains(&index) {
            continue;
        }
        needed.insert(index);
        let row = table.row(index);
        open.extend(row.requires);
        // Setting a variable can meet a requirement, or turn off an option that has constraints.
        let is_constrained = !row.requires.is_empty() || !row.conflicts.is_empty();
        for target in row.requires.iter().chain(is_constrained.then_some(&index)) {
            open.extend(setters.remove(target).into_iter().flatten());
        }
    }
    needed
}
