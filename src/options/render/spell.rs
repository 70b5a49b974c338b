//! One use as words that are read back as that use.

use std::borrow::Cow;
use std::ffi::OsStr;

use clap_lex::OsStrExt;

use crate::common::value::Value;
use crate::parse::Use;
use crate::parse::words::{Piece, written_style};
use crate::table::data::{Kind, Spelling, Template};

/// Which words are wanted, where several would do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wording {
    /// The option's first spelling that fits, and each value's normal form.
    Canonical,
    /// The words that the user wrote.
    Written,
    /// Likewise, but inputs lose a `--` that they can do without.
    Undashed,
    /// Likewise, and clusters are taken apart too.
    Unclustered,
}

impl Wording {
    /// The wording to try when a line in this one would change the meaning.
    pub fn fallback(self) -> Option<Self> {
        match self {
            Self::Canonical => Some(Self::Written),
            Self::Written => Some(Self::Undashed),
            Self::Undashed => Some(Self::Unclustered),
            Self::Unclustered => None,
        }
    }
}

/// The words of `used`. There is at least one.
pub(super) fn pieces<'o>(used: &Use<'o>, wording: Wording) -> Vec<Piece<'o>> {
    let forwards_itself =
        used.row.forwards.iter().any(|forward| forward.templates.contains(&Template::Itself));
    if wording == Wording::Canonical
        && !forwards_itself
        && let Some(canonical) = canonical(used)
    {
        return canonical;
    }
    let mut written: Vec<_> = used.pieces().collect();
    match used.untrimmed_value() {
        Some(untrimmed) if wording != Wording::Canonical => {
            written[0].value = Some(untrimmed.into())
        }
        // In `-D =x` as one word, only a blank keeps the value apart from the name.
        Some(_) if !reads_back(used, used.spelling, used.first_value()) => {
            written[0].value = Some([" ".as_ref(), used.first_value()].join(OsStr::new("")).into());
        }
        _ => {}
    }
    written
}

fn canonical<'o>(used: &Use<'o>) -> Option<Vec<Piece<'o>>> {
    let values: Vec<_> = used.written_values().map(|text| normal_form(used, text)).collect();
    let spelling = canonical_spelling(used, values.first().map_or("".as_ref(), |it| it))?;
    let values = values.into_iter().filter(|_| spelling.kind != Kind::Flag);
    Some(used.lay_out(spelling.name.as_ref(), written_style(spelling.kind), values).collect())
}

fn normal_form<'o>(used: &Use<'o>, text: &'o OsStr) -> Cow<'o, OsStr> {
    let of_one = |text: &'o OsStr| match used.row.scalar.parse(text.into()) {
        // `-licm=1` should not turn into `-licm=true`, which clr would refuse.
        Ok(Value::Bool(on)) => OsStr::new(if on { "1" } else { "0" }).into(),
        Ok(Value::Text(_) | Value::Path(_)) | Err(_) => Cow::Borrowed(text),
        Ok(value) => value.to_text().into_owned().into(),
    };
    match used.spelling.kind {
        // A sink or a view would see the difference, and an input might turn into an option.
        _ if !used.row.forwards.is_empty() || used.row.is_read_in_order() => text.into(),
        Kind::CommaList => {
            let items: Vec<_> = used.values().map(of_one).collect();
            let splits_otherwise = |item: &Cow<'_, OsStr>| item.is_empty() || item.contains(",");
            match items.is_empty() || items.iter().any(splits_otherwise) {
                true => text.into(),
                false => items.join(OsStr::new(",")).into(),
            }
        }
        _ => of_one(text),
    }
}

/// The first spelling of the option that gives the same use. `first` is the first value.
fn canonical_spelling(used: &Use<'_>, first: &OsStr) -> Option<&'static Spelling> {
    let written = used.spelling;
    let fits = |spelling: &&'static Spelling| {
        let same_values = match spelling.kind {
            Kind::Flag => used.is_bare() && (written.kind == Kind::Flag || !written.negated),
            kind => {
                !used.is_bare()
                    && (kind == written.kind || kind.is_single() && written.kind.is_single())
            }
        };
        same_values
            && (spelling.negated, spelling.literal) == (written.negated, written.literal)
            && used.record.admits(spelling)
            && reads_back(used, spelling, first)
    };
    used.record.table.spellings_of(used.row).iter().find(fits)
}

/// Whether `spelling` is matched again when the value `first` follows it.
///
/// `-D` with `=x` after it is no option at all, and `-W` with `all` may be another one. A value
/// that starts with `@` would name a response file if it were a word of its own.
fn reads_back(used: &Use<'_>, spelling: &Spelling, first: &OsStr) -> bool {
    let joined = if spelling.kind.is_joined() { first.as_encoded_bytes() } else { &[] };
    let (matcher, word) = (used.record.matcher(), [spelling.name.as_bytes(), joined].concat());
    let found = match spelling.keyword() {
        Some(_) => matcher.lookup_keyword(&word, matcher.modes),
        None => matcher.lookup(&word),
    };
    found.is_some_and(|found| std::ptr::eq(found.spelling, spelling))
        && (spelling.kind.is_joined() || !first.starts_with("@"))
}
