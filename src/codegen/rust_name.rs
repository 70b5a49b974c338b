//! The Rust names for a table's names.

/// Every keyword, strict or reserved, that `r#` can escape.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// The names that not even `r#` can escape.
pub(super) const UNUSABLE: [&str; 4] = ["crate", "self", "super", "Self"];

/// The types that every generated module has.
pub(super) const FIXED_TYPES: [&str; 7] =
    ["Id", "Mode", "Options", "Schema", "Sink", "Stage", "Variables"];

/// A field or method: `type` gives `r#type`.
pub(super) fn field(id: &str) -> String {
    let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == id);
    if is_keyword { format!("r#{id}") } else { id.to_owned() }
}

/// A type or variant: `cl_std` gives `ClStd`, `CL2.0` gives `Cl2_0` and `c++17` gives `Cpp17`.
pub(super) fn camel(name: &str) -> String {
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
pub(super) fn constant(name: &str) -> String {
    words(name).join("_").to_ascii_uppercase()
}

/// The variants for the values of the enum `type_name`. A variant cannot start with a digit, so if
/// one would, all start with the type's initial: `O0`, `O3`, `Os`.
pub(super) fn variants(type_name: &str, values: &[&str]) -> Vec<String> {
    let needs_initial = values.iter().any(|value| !is_identifier(&camel(value)));
    let initial = type_name.get(..1).filter(|_| needs_initial).unwrap_or_default();
    values.iter().map(|value| camel(&format!("{initial}{value}"))).collect()
}

pub(super) fn is_identifier(name: &str) -> bool {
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
