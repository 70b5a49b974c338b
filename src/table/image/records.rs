//! What an image holds of each of a table's records.
//!
//! Generated sources that users have stored depend on every order and number here. Never change or
//! reuse one. Append a new field, with a blank value that keeps the earlier behaviour, and give a
//! new variant a new number.

use super::coding::{Decoder, Encoder, ImageFault, Stored, record, variants};
use crate::common::keep::keep_one;
use crate::common::value::{
    Choice, Constant, EnumType, Integer, MaskType, Matching, Scalar, Variant,
};
use crate::table::Info;
use crate::table::data::*;

record! {
    TableData {
        name, about, syntax, input, unknown, ignore_environment, rules, headings, modes, submodes,
        sinks, sink_starts, stages, families, tags, settings, setting_prefixes, dumps, version,
        dialects, hashed_outputs,
    }
    // The rows and spellings follow the table as lists of their own.
    derived { rows: &[], spellings: &[], derived: Derived::PENDING }
}
record! {
    Syntax {
        quoting, prefixes, drop_empty, any_case, clusters, end_of_options, keep_missing_files,
        long_names,
    }
}
record! { DumpRow { mask, prefix, default_prefix, encrypted } }
record! { Dialect { mode, programs, first_words, words, quoting } }
record! { Rule { help, when, build, effects } }
record! { HeadingRow { title, text, rows } }
record! { LabelRow { name, help } }
record! { FamilyRow { name, help, parent } }
record! { Submode { name, of, when } }
record! { SettingRow { name, help, scalar, default, mask_bit, options, read_by } }
record! { ExtraOptions { place, modes, quoting } }

record! {
    Row {
        id, about, spellings, info, modes, read_by, cached_for, scalar, variable, bare, forwards,
        family, tags, alias, literal, status, repeat, effects, render, trim, keep_empty,
        ends_with_line, keywords, conflicts, requires, position, cached_when, names_file,
        safety, despite_errors, suggests, user_type,
    }
    derived { needed_by: Set::NONE, wakes_rules: false, forwards_much: false }
}
record! { About { c_name, help, patterns, implied, completions } }
record! { Alias { target, with } }
// C has no user types, so there such a value is any text.
record! { UserType { path } derived { check: |_| Ok(()) } }
record! { Variable { shape, default } }
record! { Effect { target, operation, operand } }
record! { Forward { sink, templates, only, except } }
record! {
    Spelling { name, owner, kind, negated, exists_in }
    derived {
        row: 0, accepted_in: Set::NONE, literal: false, is_plain: false, may_warn: false,
        work: Work::All, sinks: Set::NONE, verbatim_sinks: Set::NONE, letters: 0,
        spares_long_words: false,
    }
}

record! { Integer { signed, wide, min, max } }
record! { EnumType { name, variants } derived { has_numbers: false, index: &[] } }
record! { Variant { name, number, help } }
record! { MaskType { name, wide, bits } }

variants! { Quoting { 0: Gnu, 1: OpenCl, 2: Windows, 3: Blanks } }
variants! { LongNames { 0: Exact, 1: Gnu, 2: TwoDashes } }
// The first images have a boolean here, which says only whether the option is privileged.
variants! { Safety { 0: Unjudged, 1: Privileged, 2: Safe } }
variants! { BuildKind { 0: Product, 1: Internal } }
variants! { Place { 0: Before, 1: After, 2: Last } }
variants! { Status { 0: Current, 1: Discouraged(why), 2: Deprecated(why), 3: Ignored(why) } }
variants! { Repeat { 0: Last, 1: First, 2: Append } }
variants! { Keywords { 0: Closed, 1: Open } }
variants! { Position { 0: Input, 1: State, 2: Save, 3: Restore } }
variants! { Style { 0: Joined, 1: Separate, 2: Commas } }
variants! { Shape { 0: One, 1: List, 2: Array { len, fill } } }
variants! { Operation { 0: Set, 1: Add, 2: Imply, 3: Keep } }
variants! { Template { 0: Itself, 1: Literal(text), 2: Value { before, after } } }
variants! { Matching { 0: Exact, 1: AnyCase, 2: Loose } }
variants! {
    Kind {
        0: Flag, 1: Joined, 2: CommaList, 3: Separate(count), 4: JoinedAndSeparate(count), 5: Rest,
        6: JoinedAndRest, 7: Whole,
    }
}
variants! {
    Scalar {
        0: Bool, 1: Integer(of), 2: Char { min, max }, 3: Text, 4: Macro, 5: Path,
        6: Enum { of, matching }, 7: Mask(of),
    }
}
variants! {
    Constant {
        0: Absent, 1: Bool(value), 2: Signed(value), 3: Unsigned(value), 4: Char(value),
        5: Text(text), 6: Path(path), 7: Enum(choice), 8: Mask(bits), 9: List(items),
    }
}

/// The first images always name a quoting. So naming none has a number that no [`Quoting`] may take.
const NO_QUOTING: u8 = 4;

impl Stored for DeclaredQuoting {
    fn write(&self, to: &mut Encoder) {
        match self.0 {
            Some(quoting) => quoting.write(to),
            None => NO_QUOTING.write(to),
        }
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        Ok(Self(if from.skips(NO_QUOTING) { None } else { Some(Quoting::read(from)?) }))
    }
}

/// As a signed number, so that the set of everything takes one byte.
impl Stored for Set {
    fn write(&self, to: &mut Encoder) {
        i64::from(self.0.cast_signed()).write(to);
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        let bits = i32::try_from(i64::read(from)?).map_err(|_| ImageFault::TooNew)?;
        Ok(Self(bits.cast_unsigned()))
    }
}

impl Stored for Info {
    fn write(&self, to: &mut Encoder) {
        self.bits().write(to);
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        Self::from_bits(u32::read(from)?).ok_or(ImageFault::TooNew)
    }
}

impl Stored for Choice {
    fn write(&self, to: &mut Encoder) {
        (self.index() as u16, self.name()).write(to);
    }

    fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
        Stored::read(from).map(|(index, name)| Self::new(index, name))
    }
}

/// These are behind a reference only to keep a row small, so each is written where it is used.
macro_rules! owned {
    ($($type:ident),*) => {$(
        impl Stored for &'static $type {
            fn write(&self, to: &mut Encoder) {
                $type::write(self, to);
            }

            fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
                Ok(keep_one($type::read(from)?))
            }
        }
    )*};
}

owned!(About, Alias, UserType, Integer);

/// Any number of rows share one of these. It is written as its place among those of its type, and
/// the first time with itself after that.
macro_rules! shared {
    ($($type:ident in $list:ident: $complete:expr),*) => {$(
        impl Stored for &'static $type {
            fn write(&self, to: &mut Encoder) {
                let next = to.$list.len();
                let place = *to.$list.entry(std::ptr::from_ref(*self).addr()).or_insert(next);
                to.number(place as u64);
                if place == next {
                    $type::write(self, to);
                }
            }

            fn read(from: &mut Decoder) -> Result<Self, ImageFault> {
                let place = u32::read(from)? as usize;
                if place == from.$list.len() {
                    let new = keep_one($type::read(from).map($complete)?);
                    from.$list.push(new);
                }
                from.$list.get(place).copied().ok_or(ImageFault::Damaged)
            }
        }
    )*};
}

shared! {
    EnumType in enums: |it| EnumType::new(it.name, it.variants),
    MaskType in masks: |it| it
}
