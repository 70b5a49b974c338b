//! The table itself, as a `static`.

use super::text::lines;
use super::types::RustTypes;
use crate::common::value::{Constant, EnumType, Integer, MaskType, Scalar, Variant};
use crate::table::Info;
use crate::table::data::*;
use crate::table::names::{Bucket, NameIndex};

pub(super) fn module(types: &RustTypes<'_>) -> String {
    let model = types.model;
    let printer = &Printer { types, plain_row: Vec::new() };
    let printer = &Printer { types, plain_row: Row::PLAIN.fields(printer) };
    let enums = lines(model.enums.iter().enumerate(), |(index, declared)| {
        format!("static ENUM_{index}: EnumType = {};", (*declared.of).literal(printer))
    });
    let masks = lines(model.masks.iter().enumerate(), |(index, declared)| {
        format!("static MASK_{index}: MaskType = {};", (*declared.of).literal(printer))
    });
    format!(
        "mod data {{
use super::__optdef::__private::*;

{enums}
{masks}

pub(super) static TABLE: TableData = TableData {{
{table}
}};
}}",
        table = lines(model.data.fields(printer), |field| field + ","),
    )
}

struct Printer<'p> {
    types: &'p RustTypes<'p>,
    /// The fields of [`Row::PLAIN`].
    plain_row: Vec<String>,
}

/// A part of a table that can be printed as a Rust expression.
trait Literal {
    fn literal(&self, printer: &Printer<'_>) -> String;
}

/// A struct whose fields can be printed, each as `name: value`.
trait Struct {
    fn fields(&self, printer: &Printer<'_>) -> Vec<String>;
}

/// Implements [`Literal`] for each type, as this expression of `self` and the printer.
macro_rules! literals {
    ($($($type:ty),+ => |$this:pat, $printer:pat_param| $text:expr;)*) => {$($(
        impl Literal for $type {
            fn literal(&self, $printer: &Printer<'_>) -> String {
                let $this = self;
                $text
            }
        }
    )+)*};
}

/// For enums whose variants hold only numbers and strings.
macro_rules! variants {
    ($($type:ident),*) => {
        literals! { $($type => |it, _| format!("{}::{it:?}", stringify!($type));)* }
    };
}

fn field(name: &str, value: &dyn Literal, printer: &Printer<'_>) -> String {
    format!("{name}: {}", value.literal(printer))
}

/// Each struct is taken apart whole, so that a new field cannot be forgotten.
macro_rules! structs {
    ($($type:ident { $($field:ident),* $(,)? })*) => {$(
        impl Struct for $type {
            fn fields(&self, printer: &Printer<'_>) -> Vec<String> {
                let Self { $($field),* } = self;
                vec![$(field(stringify!($field), $field, printer)),*]
            }
        }
    )*};
}

/// [`structs!`] that are printed with all their fields.
macro_rules! whole_structs {
    ($($type:ident $fields:tt)*) => {
        structs! { $($type $fields)* }
        literals! {$($type => |it, printer| {
            format!("{} {{ {} }}", stringify!($type), it.fields(printer).join(", "))
        };)*}
    };
}

structs! {
    TableData {
        name, about, syntax, rows, spellings, input, unknown, ignore_environment, rules, headings,
        modes, submodes, sinks, sink_starts, stages, families, tags, settings, setting_prefixes,
        dumps, version, dialects, hashed_outputs, derived,
    }
    Row {
        id, about, spellings, info, status, scalar, user_type, variable, bare, repeat, trim,
        literal, keep_empty, ends_with_line, keywords, alias, modes, effects, forwards, conflicts,
        requires, position, family, tags, render, read_by, cached_for, cached_when, names_file,
        safety, despite_errors, suggests, needed_by, wakes_rules, forwards_much,
    }
}

whole_structs! {
    Syntax {
        quoting, prefixes, drop_empty, any_case, clusters, end_of_options, keep_missing_files,
        long_names,
    }
    Spelling {
        name, owner, kind, negated, exists_in, row, accepted_in, literal, spares_long_words,
        is_plain, may_warn, work, sinks, verbatim_sinks, letters,
    }
    About { c_name, help, patterns, implied, completions }
    Alias { target, with }
    Variable { shape, default }
    Effect { target, operation, operand }
    Forward { sink, templates, only, except }
    Rule { help, when, build, effects }
    Dialect { mode, programs, first_words, words, quoting }
    SettingRow { name, help, scalar, default, mask_bit, options, read_by }
    ExtraOptions { place, modes, quoting }
    EnumType { name, variants, has_numbers, index }
    MaskType { name, wide, bits }
    Derived { names, rules_always_run, with_submodes, state_rows, user_constants }
    NameIndex { any_case, slots, bucket_of, buckets }
}

variants!(
    BuildKind, Keywords, Kind, LongNames, Operation, Place, Position, Quoting, Repeat, Safety,
    Status, Style, Template, Work
);

literals! {
    // `Debug` prints these as Rust writes them.
    bool, u8, u16, u32, u64, &str, [u8; 256], Set, Bucket, DumpRow, FamilyRow, HeadingRow, Integer,
    LabelRow, Submode, Variant => |it, _| format!("{it:?}");

    // Only the fields that differ from `Row::PLAIN`, which keeps a large table quick to build.
    Row => |row, printer| {
        let fields = row.fields(printer).into_iter().zip(&printer.plain_row);
        let telling = fields.filter(|(field, plain)| field != *plain).map(|(it, _)| it + ", ");
        format!("Row {{ {}..Row::PLAIN }}", telling.collect::<String>())
    };
    Info => |info, _| format!("Info::packed({:#x})", info.bits());
    DeclaredQuoting => |it, printer| format!("DeclaredQuoting({})", it.0.literal(printer));
    UserType => |it, printer| {
        let (path, alias) = (it.path, printer.types.users.alias(it, "super::"));
        format!("UserType {{ path: {path:?}, check: check_user_type::<{alias}> }}")
    };
    Shape => |shape, printer| match shape {
        Shape::Array { len, fill } => {
            format!("Shape::Array {{ len: {len}, fill: {} }}", fill.literal(printer))
        }
        other => format!("Shape::{other:?}"),
    };
    Scalar => |scalar, printer| match scalar {
        Scalar::Integer(integer) => format!("Scalar::Integer({})", integer.literal(printer)),
        Scalar::Enum { of, matching } => {
            let index = printer.types.positions[of.name];
            format!("Scalar::Enum {{ of: &ENUM_{index}, matching: Matching::{matching:?} }}")
        }
        Scalar::Mask(of) => format!("Scalar::Mask(&MASK_{})", printer.types.positions[of.name]),
        other => format!("Scalar::{other:?}"),
    };
    Constant => |constant, printer| match constant {
        Constant::Enum(choice) => {
            format!("Constant::Enum(Choice::new({}, {:?}))", choice.index(), choice.name())
        }
        Constant::List(items) => format!("Constant::List({})", items.literal(printer)),
        other => format!("Constant::{other:?}"),
    };
}

impl<T: Literal> Literal for &T {
    fn literal(&self, printer: &Printer<'_>) -> String {
        format!("&{}", T::literal(self, printer))
    }
}

impl<T: Literal> Literal for &[T] {
    fn literal(&self, printer: &Printer<'_>) -> String {
        format!("&[{}]", Vec::from_iter(self.iter().map(|it| T::literal(it, printer))).join(", "))
    }
}

impl<T: Literal> Literal for Option<T> {
    fn literal(&self, printer: &Printer<'_>) -> String {
        self.as_ref().map_or("None".to_owned(), |it| format!("Some({})", T::literal(it, printer)))
    }
}

impl<A: Literal, B: Literal> Literal for (A, B) {
    fn literal(&self, printer: &Printer<'_>) -> String {
        format!("({}, {})", self.0.literal(printer), self.1.literal(printer))
    }
}
