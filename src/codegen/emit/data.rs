//! The table itself, as a `static`.
//!
//! `Debug` of a string, a number or a variant with only such fields is its Rust literal.

use std::collections::HashMap;
use std::fmt::Debug;

use super::lines;
use super::variables::lifetime;
use crate::codegen::read::Model;
use crate::table::data::{
    Effect, Forward, Row, Rule, SettingRow, Shape, Spelling, TableData, Variable,
};
use crate::table::names::{Bucket, NameIndex};
use crate::value::{Constant, EnumType, MaskType, Scalar};

pub(super) fn module(model: &Model) -> String {
    let printer = Printer {
        variables_type: format!("super::Variables{}", lifetime(model.data, "'static")),
        enums: model
            .enums
            .iter()
            .map(|declared| std::ptr::from_ref(declared.of))
            .zip(0..)
            .collect(),
        masks: model
            .masks
            .iter()
            .map(|declared| std::ptr::from_ref(declared.of))
            .zip(0..)
            .collect(),
    };
    let enums = lines(model.enums.iter().enumerate(), |(index, declared)| {
        let EnumType { name, variants } = declared.of;
        format!(
            "static ENUM_{index}: EnumType = EnumType {{ name: {name:?}, variants: &{variants:?} }};"
        )
    });
    let masks = lines(model.masks.iter().enumerate(), |(index, declared)| {
        let MaskType { name, wide, bits } = declared.of;
        format!(
            "static MASK_{index}: MaskType = MaskType {{ name: {name:?}, wide: {wide}, bits: &{bits:?} }};"
        )
    });
    let table = printer.table(model.data);
    format!(
        "mod data {{\nuse super::__optdef::__private::*;\n\n{enums}\n{masks}\n\npub(super) static TABLE: TableData = {table};\n}}"
    )
}

struct Printer {
    variables_type: String,
    enums: HashMap<*const EnumType, usize>,
    masks: HashMap<*const MaskType, usize>,
}

impl Printer {
    fn table(&self, table: &TableData) -> String {
        let TableData {
            name, about, quoting, drop_empty, input, unknown, ignore_environment, ..
        } = table;
        let TableData {
            constrained,
            rules_always_run,
            headings,
            modes,
            submodes,
            sinks,
            stages,
            setting_prefixes,
            ..
        } = table;
        format!(
            "TableData {{
    name: {name:?},
    about: {about:?},
    quoting: Quoting::{quoting:?},
    drop_empty: {drop_empty},
    rows: {rows},
    spellings: {spellings},
    names: {names},
    input: {input:?},
    unknown: {unknown:?},
    ignore_environment: {ignore_environment:?},
    constrained: &{constrained:?},
    rules: {rules},
    rules_always_run: {rules_always_run},
    headings: &{headings:?},
    modes: &{modes:?},
    submodes: &{submodes:?},
    sinks: &{sinks:?},
    sink_starts: {sink_starts},
    stages: &{stages:?},
    settings: {settings},
    setting_prefixes: &{setting_prefixes:?},
    field_offset: field_offset::<{variables_type}>,
}}",
            variables_type = self.variables_type,
            rows = long_slice(table.rows, |row| self.row(row)),
            spellings = long_slice(table.spellings, spelling),
            names = name_index(&table.names),
            rules = long_slice(table.rules, rule),
            sink_starts = slice(table.sink_starts, |start| format!("&{start:?}")),
            settings = long_slice(table.settings, |row| self.setting(row)),
        )
    }

    fn row(&self, row: &Row) -> String {
        let Row { id, help, patterns, spellings, status, repeat, trim, modes, .. } = row;
        let Row { conflicts, requires, read_by, needed_by, wakes_rules, cached, .. } = row;
        let Row { c_name, privileged, .. } = row;
        format!(
            "Row {{ id: {id:?}, help: {help:?}, patterns: &{patterns:?}, spellings: {spellings:?}, \
             info: Info::packed({info:#x}), status: Status::{status:?}, scalar: {scalar}, variable: {variable}, \
             bare: {bare}, repeat: Repeat::{repeat:?}, trim: {trim}, modes: {modes:?}, effects: {effects}, \
             forwards: {forwards}, conflicts: &{conflicts:?}, requires: &{requires:?}, read_by: {read_by:?}, \
             needed_by: {needed_by:?}, wakes_rules: {wakes_rules}, cached: {cached}, \
             c_name: {c_name:?}, privileged: {privileged} }}",
            info = row.info.bits(),
            scalar = self.scalar(row.scalar),
            variable = option(row.variable.as_ref(), variable),
            bare = option(row.bare.as_ref(), constant),
            effects = slice(row.effects, effect),
            forwards = slice(row.forwards, forward),
        )
    }

    fn scalar(&self, scalar: Scalar) -> String {
        match scalar {
            Scalar::Integer(integer) => format!("Scalar::Integer(&{integer:?})"),
            Scalar::Enum { of, matching } => {
                format!(
                    "Scalar::Enum {{ of: &ENUM_{}, matching: Matching::{matching:?} }}",
                    self.enums[&std::ptr::from_ref(of)]
                )
            }
            Scalar::Mask(of) => {
                format!("Scalar::Mask(&MASK_{})", self.masks[&std::ptr::from_ref(of)])
            }
            other => variant("Scalar", other),
        }
    }

    fn setting(&self, row: &SettingRow) -> String {
        let SettingRow { name, help, mask_bit, .. } = row;
        let options = option(row.options.as_ref(), |options| {
            let (place, modes, quoting) = (options.place, options.modes, options.quoting);
            format!(
                "ExtraOptions {{ place: Place::{place:?}, modes: {modes:?}, quoting: Quoting::{quoting:?} }}"
            )
        });
        let (scalar, default) = (self.scalar(row.scalar), constant(&row.default));
        format!(
            "SettingRow {{ name: {name:?}, help: {help:?}, scalar: {scalar}, default: {default}, mask_bit: {mask_bit:?}, options: {options} }}"
        )
    }
}

fn variable(Variable { shape, default }: &Variable) -> String {
    let shape = match shape {
        Shape::Array { len, fill } => {
            format!("Shape::Array {{ len: {len}, fill: {} }}", option(fill.as_ref(), constant))
        }
        other => variant("Shape", other),
    };
    format!("Variable {{ shape: {shape}, default: {} }}", constant(default))
}

fn spelling(Spelling { name, row, kind, negated }: &Spelling) -> String {
    format!("Spelling {{ name: {name:?}, row: {row}, kind: Kind::{kind:?}, negated: {negated} }}")
}

fn name_index(NameIndex { names, slots, buckets }: &NameIndex) -> String {
    let buckets = slice(&buckets[..], |bucket| match bucket {
        Bucket::Names { longest, joined_lengths } => {
            format!("Bucket::Names {{ longest: {longest}, joined_lengths: &{joined_lengths:?} }}")
        }
        other => variant("Bucket", other),
    });
    let names = long_slice(names, |name| format!("{name:?}"));
    format!("NameIndex {{ names: {names}, slots: &{slots:?}, buckets: {buckets} }}")
}

fn rule(Rule { help, when, build, effects }: &Rule) -> String {
    let when = slice(when, |(row, wanted)| format!("({row}, {})", constant(wanted)));
    let (build, effects) =
        (option(build.as_ref(), |build| variant("BuildKind", build)), slice(effects, effect));
    format!("Rule {{ help: {help:?}, when: {when}, build: {build}, effects: {effects} }}")
}

fn effect(Effect { target, operation, operand }: &Effect) -> String {
    format!(
        "Effect {{ target: {target}, operation: Operation::{operation:?}, operand: {} }}",
        option(operand.as_ref(), constant)
    )
}

fn forward(Forward { sink, templates, only, except }: &Forward) -> String {
    let templates = slice(templates, |template| variant("Template", template));
    format!(
        "Forward {{ sink: {sink}, templates: {templates}, only: &{only:?}, except: &{except:?} }}"
    )
}

fn constant(value: &Constant) -> String {
    match value {
        Constant::Enum(choice) => {
            format!("Constant::Enum(Choice::new({}, {:?}))", choice.index(), choice.name())
        }
        Constant::List(items) => format!("Constant::List({})", slice(items, constant)),
        other => variant("Constant", other),
    }
}

fn variant(type_name: &str, value: impl Debug) -> String {
    format!("{type_name}::{value:?}")
}

fn option<T>(value: Option<&T>, print: impl FnOnce(&T) -> String) -> String {
    value.map_or_else(|| "None".to_owned(), |value| format!("Some({})", print(value)))
}

fn slice<T>(items: &[T], print: impl FnMut(&T) -> String) -> String {
    format!("&[{}]", items.iter().map(print).collect::<Vec<_>>().join(", "))
}

fn long_slice<T>(items: &[T], mut print: impl FnMut(&T) -> String) -> String {
    format!("&[\n{}\n    ]", lines(items, |item| format!("        {},", print(item))))
}
