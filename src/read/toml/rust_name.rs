//! The Rust names for a table's names.

/// Every keyword, strict or reserved, that `r#` can escape.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where \
    while yield";

/// The ids that cannot be fields in Rust, even after `r#`. `self` is not listed, since its variant
/// `Self` is refused already.
pub(super) const UNUSABLE_FIELDS: [&str; 2] = ["crate", "super"];

/// What a variant cannot be called: every generated enum has a constant `ALL`.
pub(super) const RESERVED_VARIANTS: [&str; 2] = ["Self", "ALL"];

/// What an enum or mask cannot be called. `bitflags!` defines the last one beside each mask.
pub(super) const RESERVED_TYPES: [&str; 10] = [
    "Id",
    "Mode",
    "Options",
    "Schema",
    "Self",
    "Sink",
    "Stage",
    "TABLE",
    "Variables",
    "InternalBitFlags",
];

/// A field or method: `type` gives `r#type`.
pub(crate) fn field(id: &str) -> String {
    let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == id);
    if is_keyword { format!("r#{id}") } else { id.to_owned() }
}

/// A type or variant: `cl_std` gives `ClStd`, `CL2.0` gives `Cl2_0` and `c++17` gives `Cpp17`.
pub(crate) fn camel(name: &str) -> String {
    let mut camel = String::new();
    for word in words(name) {
        let is_digit = |c: char| c.is_ascii_digit();
        if camel.ends_with(is_digit) && word.starts_with(is_digit) {
            camel.push('_');
        }
        let (first, rest) = word.split_at(1);
        camel += &(first.to_ascii_uppercase() + &rest.to_ascii_lowercase());
    }
    camel
}

/// A constant: `bc-linked` gives `BC_LINKED`.
pub(crate) fn constant(name: &str) -> String {
    words(name).join("_").to_ascii_uppercase()
}

/// The variants of the enum `type_name`, for its values and any names chosen for them.
///
/// A variant cannot start with a digit, so if one would, all that are derived start with the type's
/// initial: `O0`, `O3`, `Os`.
pub(crate) fn variants(type_name: &str, values: &[(&str, Option<&str>)]) -> Vec<String> {
    let needs_initial =
        values.iter().any(|(value, chosen)| chosen.is_none() && !is_identifier(&camel(value)));
    let initial = type_name.get(..1).filter(|_| needs_initial).unwrap_or_default();
    let derived = |value| camel(&format!("{initial}{value}"));
    values.iter().map(|(value, chosen)| chosen.map_or_else(|| derived(value), Into::into)).collect()
}

pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn words(name: &str) -> Vec<String> {
    let name = name.replace('+', "p");
    name.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}
