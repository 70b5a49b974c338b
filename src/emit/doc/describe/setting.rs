//! Environment variables in words.

use super::{Depth, Describer, codes, fact, value};
use crate::common::value::{Constant, Scalar};
use crate::emit::doc::outline::{Definition, Section, Text, code, prose};
use crate::table::data::{ExtraOptions, Place, SettingRow};

impl Describer {
    pub(super) fn settings(&self) -> Section {
        let entries = self.table.0.settings.iter().map(|row| self.setting(row)).collect();
        let text = if self.depth == Depth::Reference { self.syntax() } else { Text::default() };
        Section { title: "Environment variables", text, entries, lists: Vec::new() }
    }

    /// How the kinds of value that the table has are written.
    fn syntax(&self) -> Text {
        let sentence = |is_kind: fn(Scalar) -> bool, sentence: &str| {
            let is_used = self.table.0.settings.iter().any(|row| is_kind(row.scalar));
            prose(if is_used { sentence } else { "" })
        };
        let sentences = [
            sentence(
                |scalar| scalar == Scalar::Bool,
                "A boolean is true or false, on or off, y(es) or n(o), or enable(d) or disable(d), \
                 in any case, or an integer, of which only 0 is false.",
            ),
            sentence(
                |scalar| matches!(scalar, Scalar::Integer(_)),
                "An integer is decimal, hexadecimal after 0x, or octal after 0.",
            ),
            sentence(
                |scalar| matches!(scalar, Scalar::Enum { .. }),
                "A named value may be written in any case, or as its number. Values that show no \
                 numbers count from 0.",
            ),
            sentence(
                |scalar| matches!(scalar, Scalar::Mask(_)),
                "A mask is a comma list of the names of bits and of numbers.",
            ),
        ];
        sentences.into_iter().fold(Text::default(), Text::then)
    }

    fn setting(&self, row: &SettingRow) -> Definition {
        let mut facts = Vec::from_iter(value::allowed(row.scalar));
        facts.extend(match row.mask_bit {
            Some((mask, bit)) => {
                self.mask_default(row, &self.table.0.settings[usize::from(mask)], bit)
            }
            None => value::default(row.scalar, row.default),
        });
        if let (Some(options), Depth::Reference) = (row.options, self.depth) {
            facts.extend(self.extra_options(options).into_iter().flatten());
        }
        let values = value::explained(row.scalar);
        Definition { term: code(row.name), help: prose(row.help), facts, values }
    }

    fn mask_default(&self, row: &SettingRow, mask: &SettingRow, bit: u64) -> Option<Text> {
        let bit = value::written(mask.scalar, Constant::Mask(bit));
        let text = prose("the bit").code(bit).prose("of").code(mask.name).prose("if that is set");
        fact("Default", text.mark(",").prose("else").then(value::shown(row.scalar, row.default)))
    }

    fn extra_options(&self, options: ExtraOptions) -> [Option<Text>; 4] {
        let place = match options.place {
            Place::Before => "before the caller's options",
            Place::After => "after the caller's options, and before those of a profile",
            Place::Last => "after all other options",
        };
        // The caller's string can only turn off what is read after it.
        let switch = self.table.0.ignore_environment.filter(|_| options.place != Place::Before);
        let switch = switch.filter(|&row| self.may_name(row)).map(|row| self.name(row));
        [
            fact("Place", prose(place)),
            fact("Modes", codes(self.table.0.mode_names(options.modes))),
            fact("Quoting", code(options.quoting.resolve())),
            fact("Turned off by", switch.unwrap_or_default()),
        ]
    }
}
