//! The table itself, as a `static`.
//!
//! `Debug` of a string, a number or a variant with only such fields is its Rust literal.

use std::fmt::Debug;

use super::text::lines;
use super::types::RustTypes;
use crate::common::value::{Constant, EnumType, MaskType, Scalar};
use crate::table::data::{
    About, Alias, Derived, Dialect, Effect, Forward, Quoting, Row, Rule, SettingRow, Shape,
    Spelling, Syntax, TableData, UserType, Variable,
};
use crate::table::names::NameIndex;

pub(super) fn module(types: &RustTypes<'_>) -> String {
    let model = types.model;
    let enums = lines(model.enums.iter().enumerate(), |(index, declared)| {
        let EnumType { name, variants, has_numbers, index: hashes } = declared.of;
        format!(
            "static ENUM_{index}: EnumType = EnumType {{ name: {name:?}, variants: &{variants:?}, \
             has_numbers: {has_numbers}, index: &{hashes:?} }};"
        )
    });
    let masks = lines(model.masks.iter().enumerate(), |(index, declared)| {
        let MaskType { name, wide, bits } = declared.of;
        format!(
            "static MASK_{index}: MaskType = MaskType {{ name: {name:?}, wide: {wide}, bits: &{bits:?} }};"
        )
    });
    let table = table(model.data, types);
    format!(
        "mod data {{\nuse super::__optdef::__private::*;\n\n{enums}\n{masks}\n\npub(super) static TABLE: TableData = {table};\n}}"
    )
}

fn table(table: &TableData, types: &RustTypes<'_>) -> String {
    let TableData {
        name,
        about,
        syntax,
        rows,
        spellings,
        input,
        unknown,
        ignore_environment,
        rules,
        headings,
        modes,
        submodes,
        sinks,
        sink_starts,
        stages,
        families,
        tags,
        settings,
        setting_prefixes,
        dumps,
        version,
        dialects,
        hashed_outputs,
        derived,
    } = table;
    let plain = fields(&Row::PLAIN, types);
    format!(
        "TableData {{
    name: {name:?},
    about: {about:?},
    syntax: {syntax},
    rows: {rows},
    spellings: {spellings},
    input: {input:?},
    unknown: {unknown:?},
    ignore_environment: {ignore_environment:?},
    rules: {rules},
    headings: &{headings:?},
    modes: &{modes:?},
    submodes: &{submodes:?},
    sinks: &{sinks:?},
    sink_starts: {sink_starts},
    stages: &{stages:?},
    families: &{families:?},
    tags: &{tags:?},
    settings: {settings},
    setting_prefixes: &{setting_prefixes:?},
    dumps: {dumps:?},
    version: {version:?},
    dialects: {dialects},
    hashed_outputs: {hashed_outputs:?},
    derived: {derived},
}}",
        dialects = slice(dialects, dialect),
        syntax = self::syntax(syntax),
        rows = long_slice(rows, |it| row(it, &plain, types)),
        spellings = long_slice(spellings, spelling),
        rules = long_slice(rules, rule),
        sink_starts = slice(sink_starts, |start| format!("&{start:?}")),
        settings = long_slice(settings, |row| setting(row, types)),
        derived = self::derived(derived),
    )
}

/// Prints only the fields that differ from the `plain` ones of [`Row::PLAIN`], which keeps a large
/// table quick to build.
fn row(row: &Row, plain: &[String], types: &RustTypes<'_>) -> String {
    let fields = fields(row, types).into_iter().zip(plain);
    let telling = fields.filter(|(field, plain)| field != *plain).map(|(field, _)| field + ", ");
    format!("Row {{ {}..Row::PLAIN }}", telling.collect::<String>())
}

fn fields(row: &Row, types: &RustTypes<'_>) -> Vec<String> {
    // The macro destructures the whole row, so that a new field cannot be forgotten.
    macro_rules! fields {
        (as_debug: $($plain:ident),*; $($field:ident => $text:expr,)*) => {{
            let Row { $($plain,)* $($field,)* } = row;
            vec![
                $(format!("{}: {:?}", stringify!($plain), $plain),)*
                $(format!("{}: {}", stringify!($field), $text),)*
            ]
        }};
    }
    fields! {
        as_debug: id, spellings, trim, literal, keep_empty, ends_with_line, modes, family, tags,
            read_by, cached_for, names_file, despite_errors, suggests, needed_by,
            wakes_rules, forwards_much;
        about => self::about(about),
        info => format!("Info::packed({:#x})", info.bits()),
        status => variant("Status", status),
        scalar => self::scalar(*scalar, types),
        user_type => option(user_type.as_ref(), |it| self::user_type(it, types)),
        variable => option(variable.as_ref(), self::variable),
        bare => option(bare.as_ref(), constant),
        safety => variant("Safety", safety),
        repeat => variant("Repeat", repeat),
        keywords => option(keywords.as_ref(), |it| variant("Keywords", it)),
        alias => option(alias.as_ref(), |Alias { target, with }| {
            format!("&Alias {{ target: {target}, with: &{with:?} }}")
        }),
        effects => slice(effects, effect),
        forwards => slice(forwards, forward),
        conflicts => format!("&{conflicts:?}"),
        requires => format!("&{requires:?}"),
        position => option(position.as_ref(), |it| variant("Position", it)),
        render => option(render.as_ref(), |it| variant("Style", it)),
        cached_when => format!("&{cached_when:?}"),
    }
}

fn user_type(user_type: &UserType, types: &RustTypes<'_>) -> String {
    let (path, alias) = (user_type.path, types.users.alias(user_type, "super::"));
    format!("&UserType {{ path: {path:?}, check: check_user_type::<{alias}> }}")
}

fn scalar(scalar: Scalar, types: &RustTypes<'_>) -> String {
    match scalar {
        Scalar::Integer(integer) => format!("Scalar::Integer(&{integer:?})"),
        Scalar::Enum { of, matching } => {
            let index = types.positions[of.name];
            format!("Scalar::Enum {{ of: &ENUM_{index}, matching: Matching::{matching:?} }}")
        }
        Scalar::Mask(of) => format!("Scalar::Mask(&MASK_{})", types.positions[of.name]),
        other => variant("Scalar", other),
    }
}

fn setting(row: &SettingRow, types: &RustTypes<'_>) -> String {
    let SettingRow { name, help, mask_bit, read_by, .. } = row;
    let options = option(row.options.as_ref(), |options| {
        let (place, modes, quoting) = (options.place, options.modes, quoting(options.quoting.0));
        format!(
            "ExtraOptions {{ place: Place::{place:?}, modes: {modes:?}, quoting: DeclaredQuoting({quoting}) }}"
        )
    });
    let (scalar, default) = (scalar(row.scalar, types), constant(&row.default));
    format!(
        "SettingRow {{ name: {name:?}, help: {help:?}, scalar: {scalar}, default: {default}, mask_bit: {mask_bit:?}, options: {options}, read_by: {read_by:?} }}"
    )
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

fn about(About { c_name, help, patterns, implied, completions }: &About) -> String {
    format!(
        "&About {{ c_name: {c_name:?}, help: {help:?}, patterns: &{patterns:?}, implied: {implied}, completions: &{completions:?} }}"
    )
}

fn syntax(syntax: &Syntax) -> String {
    let Syntax { quoting, prefixes, drop_empty, any_case, clusters, .. } = syntax;
    let Syntax { end_of_options, keep_missing_files, long_names, .. } = syntax;
    let quoting = self::quoting(quoting.0);
    format!(
        "Syntax {{ quoting: DeclaredQuoting({quoting}), prefixes: &{prefixes:?}, drop_empty: {drop_empty}, \
         any_case: {any_case}, clusters: {clusters}, end_of_options: {end_of_options}, \
         keep_missing_files: {keep_missing_files}, long_names: LongNames::{long_names:?} }}"
    )
}

fn quoting(quoting: Option<Quoting>) -> String {
    option(quoting.as_ref(), |it| variant("Quoting", it))
}

fn dialect(Dialect { mode, programs, first_words, words, quoting }: &Dialect) -> String {
    format!(
        "Dialect {{ mode: {mode}, programs: &{programs:?}, first_words: &{first_words:?}, \
         words: &{words:?}, quoting: {} }}",
        self::quoting(*quoting)
    )
}

fn spelling(spelling: &Spelling) -> String {
    let Spelling { name, owner, kind, negated, exists_in, row, accepted_in, .. } = spelling;
    let Spelling { literal, is_plain, may_warn, work, sinks, verbatim_sinks, letters, .. } =
        spelling;
    let spares_long_words = spelling.spares_long_words;
    format!(
        "Spelling {{ name: {name:?}, owner: {owner}, kind: Kind::{kind:?}, negated: {negated}, \
         exists_in: {exists_in:?}, row: {row}, accepted_in: {accepted_in:?}, literal: {literal}, \
         spares_long_words: {spares_long_words}, is_plain: {is_plain}, may_warn: {may_warn}, \
         work: Work::{work:?}, sinks: {sinks:?}, verbatim_sinks: {verbatim_sinks:?}, letters: {letters:#x} }}"
    )
}

fn derived(derived: &Derived) -> String {
    let Derived { names, rules_always_run, with_submodes, state_rows, user_constants } = derived;
    let NameIndex { any_case, slots, bucket_of, buckets } = names;
    format!(
        "Derived {{
        names: NameIndex {{ any_case: {any_case}, slots: &{slots:?}, bucket_of: &{bucket_of:?}, \
            buckets: &{buckets:?} }},
        rules_always_run: {rules_always_run},
        with_submodes: {with_submodes:?},
        state_rows: &{state_rows:?},
        user_constants: &{user_constants:?},
    }}"
    )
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
