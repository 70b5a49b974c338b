//! What a table is in C and C++: its constants, types and fields, each with its final name.

use std::collections::HashMap;

use super::names::{self, Namespace};
use crate::common::value::{Matching, Scalar, Value};
use crate::read::toml::rust_name::{self, camel};
use crate::read::toml::{Enum, Mask, TableFile};
use crate::table::data::{Position, Row, Shape};
use crate::table::image::FORMAT;
use crate::table::image::number::{Numbered, Numbering, numbered};
use crate::table::opencl::OpenClRows;
use crate::table::{Descriptor, SettingDescriptor, Table};

/// The member of the struct that says which variables have a value.
pub(super) const PRESENCE: &str = "has";

/// The holder of an enum with a number that no enumerator of C can have.
pub(super) const WIDE_ENUM: &str = "int64_t";

/// The names that generated C declares for itself, each after the table's prefix.
const C_ITEMS: [&str; 9] = [
    "variables",
    "table",
    "parse",
    "parse_args",
    "parse_main",
    "get",
    "options",
    "table_image",
    "table_fields",
];

/// The names that generated C++ declares for itself, in the table's namespace.
const CPP_ITEMS: [&str; 5] = ["Table", "Variables", "Options", "Parser", "Settings"];

/// What each list of [`numbered`] holds.
const KEY_HELPS: [&str; 6] = [
    "The options.",
    "The modes. The first is the default.",
    "The sinks.",
    "The stages, as they run.",
    "The families of options.",
    "The tags of options.",
];

pub(super) struct Interface {
    pub table: Table,
    pub prefix: String,
    /// The ids, modes, sinks, stages, families and tags.
    pub keys: Vec<ConstantGroup>,
    pub enums: Vec<ConstantGroup>,
    pub masks: Vec<ConstantGroup>,
    pub fields: Vec<CField>,
    pub settings: Vec<DeclaredSetting>,
    pub classes: Classes,
    /// The mask that selects the dumps, if the table declares any.
    pub dump_flags: Option<ItemType>,
    pub extends_opencl: bool,
}

/// The names of generated C++ types that change if an enum, a mask or a variable has the same one.
pub(super) struct Classes {
    pub trace: String,
    pub state: String,
    pub stage_variables: String,
    pub stage_state: String,
}

/// Constants of one type.
pub(super) struct ConstantGroup {
    pub c_type: String,
    pub cpp_type: String,
    /// The integer type that holds them.
    pub holder: &'static str,
    pub help: String,
    pub constants: Vec<Enumerator>,
}

pub(super) struct Enumerator {
    /// As the table has it.
    pub name: &'static str,
    pub c_name: String,
    pub cpp_name: String,
    pub value: i128,
    pub help: String,
}

/// The type of one value.
#[derive(Clone)]
pub(super) enum ItemType {
    /// A `bool`, an integer or a character, which has one name in both languages.
    Number(&'static str),
    Text,
    /// An enum or mask of the table.
    Named {
        c_type: String,
        cpp_type: String,
    },
}

pub(super) struct CField {
    pub name: String,
    /// The constant for the id of its option.
    pub id: String,
    pub row: &'static Row,
    pub item: ItemType,
    pub count: Count,
    pub help: String,
}

/// How many values a variable has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    One,
    /// None until it is set.
    Optional,
    List,
}

pub(super) struct DeclaredSetting {
    pub descriptor: SettingDescriptor,
    pub c_name: String,
    pub cpp_name: String,
    pub item: ItemType,
}

/// Hands out the names at the top level of both languages.
struct Namer {
    prefix: String,
    c: Namespace,
    cpp: Namespace,
    /// By the name in the table, which no enum shares with a mask.
    types: HashMap<&'static str, ItemType>,
}

impl Interface {
    pub fn new(file: &TableFile) -> Self {
        let table = file.table();
        let prefix = names::prefix(table.name());
        let guards = ["H", "HPP"].map(|end| format!("{}_OPTIONS_{end}", prefix.to_uppercase()));
        let c_items = C_ITEMS.map(|item| format!("{prefix}_{item}"));
        let mut namer = Namer {
            c: Namespace::reserving(c_items.into_iter().chain(guards)),
            cpp: Namespace::reserving(CPP_ITEMS),
            prefix: prefix.clone(),
            types: HashMap::new(),
        };

        let keys = std::iter::zip(numbered(table), KEY_HELPS);
        let keys: Vec<_> = keys.map(|(names, help)| namer.key(table, names, help)).collect();
        let enums: Vec<_> = file.model.enums.iter().map(|it| namer.enumeration(it)).collect();
        let masks: Vec<_> = file.model.masks.iter().map(|it| namer.mask(it)).collect();

        let own_types = enums.iter().chain(&masks).map(|group| group.c_type.as_str());
        let variables = format!("{prefix}_variables");
        let mut members =
            Namespace::reserving(own_types.chain([PRESENCE, "Variables", "_fields", &variables]));
        let stored = std::iter::zip(table.options(), &keys[0].constants);
        let stored: Vec<_> = stored.filter(|(option, _)| option.value_type().is_some()).collect();
        let wanted: Vec<_> =
            stored.iter().map(|(option, _)| names::member(option.c_name())).collect();
        let fields: Vec<_> = std::iter::zip(stored, members.claim_all(&wanted))
            .filter_map(|((option, id), name)| namer.field(option, id, name))
            .collect();

        let mut setting_names = Namespace::default();
        let settings = table.settings().map(|it| namer.setting(it, &mut setting_names)).collect();
        // An accessor with the name of its class would be a constructor.
        namer.cpp.reserve(fields.iter().map(|field| &field.name));
        let [trace, state, stage_variables, stage_state] =
            ["Trace", "State", "StageVariables", "StageState"].map(|name| namer.cpp.claim(name));
        let classes = Classes { trace, state, stage_variables, stage_state };
        let dump_flags = table.0.dumps.map(|dumps| namer.item(table.0.row(dumps.mask).scalar));
        let extends_opencl = OpenClRows::of(table).is_some();
        Self {
            table,
            prefix,
            keys,
            enums,
            masks,
            fields,
            settings,
            classes,
            dump_flags,
            extends_opencl,
        }
    }

    pub fn stages(&self) -> &[Enumerator] {
        &self.keys[3].constants
    }

    /// The name of the files without their extensions, and of the namespace in C++.
    pub fn stem(&self) -> String {
        format!("{}_options", self.prefix)
    }
}

impl Namer {
    fn constant(&mut self, group: &str, name: &str) -> String {
        let [group, name] = [group, name].map(rust_name::constant);
        self.c.claim(&format!("{}_{group}_{name}", self.prefix.to_uppercase()))
    }

    /// The constants for the names of one kind. An option is described by its patterns.
    fn key(&mut self, table: Table, numbered: Numbered, help: &str) -> ConstantGroup {
        let (Numbered { kind, names, numbers }, mut scope) = (numbered, Namespace::default());
        let constants =
            std::iter::zip(names, numbers).enumerate().map(|(at, (label, number))| Enumerator {
                name: label.name,
                c_name: self.constant(kind, label.name),
                cpp_name: scope.claim(&camel(label.name)),
                value: number.into(),
                help: match kind {
                    "id" => table.0.rows[at].about.patterns.join(", "),
                    _ => label.help.to_owned(),
                },
            });
        ConstantGroup {
            constants: constants.collect(),
            c_type: format!("optdef_{kind}"),
            cpp_type: self.cpp.claim(&camel(kind)),
            holder: "uint32_t",
            help: help.to_owned(),
        }
    }

    fn enumeration(&mut self, declared: &Enum) -> ConstantGroup {
        let (name, mut scope) = (declared.of.name, Namespace::default());
        let scalar = Scalar::Enum { of: declared.of, matching: Matching::Exact };
        let values = std::iter::zip(declared.of.variants, &declared.rust_variants).enumerate();
        let constants = values.map(|(position, (value, variant))| Enumerator {
            name: value.name,
            // A value such as `-` has no letter to be named by, so the table has named it.
            c_name: match rust_name::constant(value.name).is_empty() {
                true => self.constant(name, variant),
                false => self.constant(name, value.name),
            },
            cpp_name: scope.claim(variant),
            value: Numbering::of_format(FORMAT).of(scalar, position).into(),
            help: described(value.name, value.help),
        });
        let constants: Vec<_> = constants.collect();
        let holder = match &constants {
            all if all.iter().any(|it| i32::try_from(it.value).is_err()) => WIDE_ENUM,
            all if all.iter().any(|it| it.value < 0) => "int32_t",
            _ => "uint32_t",
        };
        self.own_type(name, &declared.rust_name, holder, declared.help, constants)
    }

    fn mask(&mut self, declared: &Mask) -> ConstantGroup {
        let (name, mut scope) = (declared.of.name, Namespace::default());
        let constants = declared.flags.iter().map(|flag| Enumerator {
            name: flag.name,
            c_name: self.constant(name, flag.name),
            cpp_name: scope.claim(&camel(flag.name)),
            value: flag.bits.into(),
            help: flag.help.to_owned(),
        });
        let constants = constants.collect();
        let holder = if declared.of.wide { "uint64_t" } else { "uint32_t" };
        self.own_type(name, &declared.rust_name, holder, declared.help, constants)
    }

    fn own_type(
        &mut self,
        name: &'static str,
        camel_name: &str,
        holder: &'static str,
        help: &str,
        constants: Vec<Enumerator>,
    ) -> ConstantGroup {
        let c_type = self.c.claim(&format!("{}_{}", self.prefix, name.to_ascii_lowercase()));
        let cpp_type = self.cpp.claim(camel_name);
        self.types
            .insert(name, ItemType::Named { c_type: c_type.clone(), cpp_type: cpp_type.clone() });
        ConstantGroup { c_type, cpp_type, holder, help: help.to_owned(), constants }
    }

    fn item(&self, scalar: Scalar) -> ItemType {
        match scalar {
            Scalar::Bool => ItemType::Number("bool"),
            Scalar::Integer(integer) => ItemType::Number(match (integer.signed, integer.wide) {
                (true, false) => "int32_t",
                (false, false) => "uint32_t",
                (true, true) => "int64_t",
                (false, true) => "uint64_t",
            }),
            Scalar::Char { .. } => ItemType::Number("unsigned char"),
            Scalar::Text | Scalar::Macro | Scalar::Path => ItemType::Text,
            Scalar::Enum { of, .. } => self.types[of.name].clone(),
            Scalar::Mask(of) => self.types[of.name].clone(),
        }
    }

    fn field(&self, option: Descriptor, id: &Enumerator, name: String) -> Option<CField> {
        let (of, default) = (option.value_type()?, option.default_value()?);
        let count = match of.shape {
            Shape::One if default == Value::Absent => Count::Optional,
            Shape::One => Count::One,
            Shape::List | Shape::Array { .. } => Count::List,
        };
        let mut help = described(&id.help, option.help());
        if !default.to_text().is_empty() && !matches!(default, Value::Bool(false) | Value::Mask(0))
        {
            help += &format!(" Default: {default}.");
        }
        let (id, item) = (id.c_name.clone(), self.item(of.scalar));
        Some(CField { name, id, row: option.row(), item, count, help })
    }

    fn setting(&mut self, descriptor: SettingDescriptor, scope: &mut Namespace) -> DeclaredSetting {
        // The C++ name is in camel case, since in capitals it could be a macro, such as `DEBUG`.
        let name = camel(descriptor.name());
        let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic());
        DeclaredSetting {
            descriptor,
            c_name: self.constant("setting", descriptor.name()),
            cpp_name: scope.claim(&if starts_well { name } else { format!("Env{name}") }),
            item: self.item(descriptor.value_type().scalar),
        }
    }
}

fn described(name: &str, help: &str) -> String {
    if name.is_empty() || help.is_empty() {
        [name, help].concat()
    } else {
        format!("{name}: {help}")
    }
}

impl ItemType {
    pub fn c_type(&self) -> &str {
        match self {
            Self::Number(name) => name,
            Self::Text => "const char *",
            Self::Named { c_type, .. } => c_type,
        }
    }
}

impl CField {
    /// Whether the variable applies to the inputs after its option.
    pub fn is_state(&self) -> bool {
        self.row.position == Some(Position::State)
    }

    /// Whether it has a flag in [`PRESENCE`]. An absent string needs none, since it is null.
    pub fn has_presence(&self) -> bool {
        self.count == Count::Optional && !matches!(self.item, ItemType::Text)
    }
}
