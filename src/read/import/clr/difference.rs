//! How a row of the file differs from its row in the base.
//!
//! Help texts are not compared, since the base has its own. A value that the base has corrected is
//! no difference either.

use super::base::spelling;
use super::row::MacroRow;
use super::spelling::TakenSpellings;
use super::{table, value};
use crate::common::text::quoted;
use crate::read::import::report::{FileSpan, Remark};
use crate::read::import::write::{TomlRow, TomlValue};
use crate::table::clr::ClrRow;
use crate::table::{Groups, InfoType, ValueNeed};

/// The entry that turns `known` into `row`, if they differ.
pub(super) fn change(row: &MacroRow, known: ClrRow) -> Option<TomlRow> {
    let id = known.option.id();
    let (mut plain, patterns) = table::option(row, id, &mut TakenSpellings::default());
    if let Some(reason) = reason_to_replace(row, known) {
        plain.insert(0, "base", TomlValue::string("replace"));
        plain.insert_c_name(row.c_name());
        if row.reaches_front_end() {
            plain.add("forward", TomlValue::string("clc"));
        }
        plain.notes.push(reason);
        return Some(plain);
    }

    let mut entry = TomlRow::new(format!("option.{id}"));
    entry.add("base", TomlValue::string("amend"));
    let mut amendment = Amendment { row, known, plain, entry };
    amendment.name();
    amendment.spelling(patterns);
    amendment.range();
    amendment.default();
    amendment.audience();
    // Each difference has a note, so an entry without one changes nothing.
    Some(amendment.entry).filter(|entry| !entry.notes.is_empty())
}

/// The note for a `row` that can keep nothing of what `known` does.
fn reason_to_replace(row: &MacroRow, known: ClrRow) -> Option<Remark> {
    let id = known.option.id();
    if !is_same_kind(row, known) {
        return Some(Remark::new(
            row.written_as.span,
            format!("the option has another type than '{id}' of the base, so it replaces that"),
            "it keeps nothing of what the base's option does; add the 'set' and 'forward' it needs",
        ));
    }
    let message = format!(
        "without OA_RUNTIME clr runs none of its code for the option, so this row replaces '{id}' \
         of the base, sets nothing and does not reach clang or LLVM"
    );
    let advice = "remove the row to keep what the base's option does";
    let has_left_runtime = known.groups().contains(Groups::RUNTIME) && !row.reaches_runtime();
    has_left_runtime.then(|| Remark::new(row.attributes.span, message, advice))
}

fn is_same_kind(row: &MacroRow, known: ClrRow) -> bool {
    let info = known.option.info();
    // A few options have a variable only in clr, or only in the table.
    let has_variable = [known.field.is_some(), known.option.value_type().is_some()];
    row.of == info.value_type()
        && row.attributes.value.is_alias == info.is_alias()
        && has_variable.contains(&row.has_variable())
}

struct Amendment<'r> {
    row: &'r MacroRow,
    known: ClrRow,
    /// The row as an import without a base writes it.
    plain: TomlRow,
    entry: TomlRow,
}

impl Amendment<'_> {
    fn note(&mut self, span: FileSpan, what: &str, here: impl ToString, in_base: impl ToString) {
        let (here, in_base) = (here.to_string(), in_base.to_string());
        let message = format!("the {what} is {here} here, and {in_base} in the base");
        self.entry.notes.push(Remark::new(span, message, "remove the change if it is not meant"));
    }

    fn name(&mut self) {
        if let Some(name) = self.row.c_name().filter(|&name| name != self.known.name) {
            self.entry.add("c_name", TomlValue::string(name));
            self.note(self.row.variable.span, "name in C", quoted(name), quoted(self.known.name));
        }
    }

    fn spelling(&mut self, mut patterns: Vec<String>) {
        let (own, option) = (self.row.attributes.value, self.known.option);
        let takes_value_alike = own.need == option.info().value_need()
            && (own.need == ValueNeed::Disallowed || own.separators == option.info().separators());
        if takes_value_alike && self.row.spelling() == spelling(self.known) {
            return;
        }
        // To clr, a comma list is one string.
        if option.patterns().iter().any(|pattern| pattern.ends_with(">,...")) {
            for pattern in &mut patterns {
                *pattern = pattern.replace("<value>", "<value>,...");
            }
        }
        let (here, in_base) =
            (TomlValue::one_or_list(&patterns), TomlValue::one_or_list(option.patterns()));
        self.note(self.row.short.span, "spelling", &here, in_base);
        self.entry.add("spell", here);
        if let Some(bare) = self.plain.take("bare").filter(|_| option.bare_value().is_none()) {
            self.entry.add("bare", bare);
        }
    }

    fn range(&mut self) {
        let in_base = self.known.option.value_type().and_then(|of| of.range());
        let own = value::stated_range(self.row, &mut Vec::new());
        let (Some(own), Some(in_base)) = (own, in_base) else { return };
        let (own, in_base) = (own.into_inner(), in_base.into_inner());
        if own != in_base && Some(own) != self.known.uncorrected_bounds() {
            let span = self.row.bounds.as_ref().map_or(self.row.written_as.span, |at| at.span);
            self.note(span, "range", TomlValue::pair(own), TomlValue::pair(in_base));
            self.entry.add("range", TomlValue::pair(own));
        }
    }

    fn default(&mut self) {
        let (row, known) = (self.row, self.known);
        if !row.has_variable() {
            return;
        }
        if row.of != InfoType::String {
            let (own, in_base) = (value::stated_default(row), known.default_number());
            if own != in_base {
                let [own, in_base] = [own, in_base].map(|number| value::constant(row.of, number));
                self.note(row.default.span, "default", &own, in_base);
                self.entry.add("default", own);
            }
            return;
        }
        // clr takes a null string and an empty one for the same.
        let own = TomlValue::String(row.default_string.value.clone().unwrap_or_default());
        let in_base = TomlValue::String(known.default_string().unwrap_or_default());
        if own != in_base {
            self.note(row.default_string.span, "default", &own, in_base);
            self.entry.add("default", own);
        }
    }

    /// An amendment replaces `forward` whole, so a change of `OA_CLC` is left to the reader.
    fn front_end(&mut self) {
        let (message, advice) = match self.row.reaches_front_end() {
            same if same == self.known.groups().contains(Groups::FRONT_END) => return,
            true => {
                ("with OA_CLC clr hands the option to clc, and this row does not", "add that to")
            }
            false => ("without OA_CLC clr hands the option to no front end", "take those out of"),
        };
        let advice = format!("{advice} the base's 'forward', and write the result here");
        self.entry.notes.push(Remark::new(self.row.attributes.span, message, advice));
    }

    /// The groups and the visibility: which calls take the option, and in which builds.
    fn audience(&mut self) {
        let (own, info) = (&self.row.attributes, self.known.option.info());
        if ![info.groups(), self.known.groups()].contains(&own.value.groups) {
            let groups = table::group_names(own.value.groups);
            self.note(own.span, "list of groups", &groups, table::group_names(info.groups()));
            self.entry.add("modes", table::mode_names(own.value.groups));
            self.entry.add("groups", groups);
            self.front_end();
        }
        if own.value.visibility != info.visibility() {
            self.note(own.span, "visibility", own.value.visibility, info.visibility());
            self.entry.add("visibility", TomlValue::string(own.value.visibility));
            let lacks_help = self.known.option.help().is_empty();
            if let Some(help) = self.plain.take("help").filter(|_| lacks_help) {
                self.entry.add("help", help);
            }
        }
    }
}
