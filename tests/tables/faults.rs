//! Each fault that the reader reports, with its code, place, message and hint.

use optdef::codegen::TableFile;
use optdef::diagnostic::Code::{self, *};

use crate::places;

/// Stands just before the text at fault.
const MARK: char = '‸';

/// Goes before each case that has no `format`. Options under this heading need no help.
const START: &str = "format = 1\nheading = { title = 'All', visibility = 'support' }\n";

/// `marked` has one fault and no other. `hint` is how the hint starts.
#[track_caller]
fn check(marked: &str, code: Code, message: &str, hint: &str) {
    let start = if marked.contains("format") { "" } else { START };
    let marked = format!("{start}{marked}");
    let (before, after) = marked.split_once(MARK).unwrap();
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;

    let faults = TableFile::parse("test.toml", &format!("{before}{after}")).unwrap_err();
    let [fault] = faults.iter().as_slice() else { panic!("not one fault:\n{faults}") };
    let at = fault.location().unwrap();
    assert_eq!(
        (fault.code(), at.source(), at.line(), at.column(), fault.message()),
        (code, "test.toml", line, column, message),
        "\n{fault}"
    );
    assert!(fault.help().unwrap().starts_with(hint), "\n{fault}");
}

macro_rules! faults {
    ($($name:ident: $marked:literal => $code:ident, $message:literal, $hint:literal;)*) => {$(
        #[test]
        fn $name() {
            check($marked, $code, $message, $hint);
        }
    )*};
}

mod file {
    use super::*;

    faults! {
        not_toml: "option.a.spell = ‸-a"
            => Syntax, "string values must be quoted, expected literal string",
               "a table file is TOML";
        old_mac_line_end: "format = 1\r‸[table]"
            => Syntax, "carriage return must be followed by newline, expected newline",
               "save the file with LF or CRLF";
        no_break_space: "format =‸\u{a0}1"
            => Syntax, "string values must be quoted, expected literal string",
               "this is a no-break space";
        curly_quotes: "table.about = ‸“Pasted”"
            => Syntax, "string values must be quoted, expected literal string",
               "use straight quotes";
        windows_path: r#"table.about = "C:\u‸sers""#
            => Syntax, "too few unicode value digits, expected unicode hexadecimal value",
               "in double quotes, write a backslash twice";
        key_twice: "[option.a]\nspell = '-a'\n[option.‸a]"
            => Duplicate, "duplicate key", "rename or remove one";
        no_format: "‸# The format is missing."
            => MissingKey, "the file has no 'format'", "start it with format = 1";
        later_format_hides_all_else: "format = ‸2\nnew_key = true"
            => InvalidKey, "unknown format 2", "this version of optdef reads format 1";
        unknown_key: "‸options = {}"
            => UnknownKey, "unknown key 'options'", "expected format, table, heading, option,";
        not_a_table: "option.a = ‸'-a'"
            => InvalidKey, "'a' takes a table, not this string", "write it as { key = value }";
        not_a_string: "table.about = ‸1"
            => InvalidKey, "'about' takes a string, not this integer", "write it as \"text\"";
        not_a_boolean: "table.drop_empty = ‸'yes'"
            => InvalidKey, "'drop_empty' takes a boolean, not this string", "write it as true or";
        not_an_integer: "format = ‸1.0"
            => InvalidKey, "'format' takes an integer, not this float", "write it as 42";
        unknown_word: "table.quoting = ‸'posix'"
            => InvalidKey, "unknown quoting 'posix'", "expected opencl, gnu, windows or blanks";
        table_name: "table.name = ‸'../up'"
            => InvalidKey, "this cannot name a table", "use ASCII letters, digits, '_' and '-'";
        heading_without_title: "format = 1\n[[heading]]\ntitle = 'A'\n‸[[heading]]"
            => MissingKey, "'heading' has no 'title'", "add title = ";
        column_counts_characters: "table = { about = 'größer', ‸nom = 'x' }"
            => UnknownKey, "unknown key 'nom'", "expected name, about,";
    }
}

mod names {
    use super::*;

    faults! {
        not_snake_case: "option.‸fast-math.spell = '-a'"
            => InvalidKey, "'fast-math' is not a valid name", "use up to 128 lower-case letters";
        upper_case: "sink.‸LD = {}"
            => InvalidKey, "'LD' is not a valid name", "use up to 128 lower-case letters";
        keyword_without_escape: "option.‸crate.spell = '-a'"
            => InvalidKey, "'crate' cannot be a name in Rust", "rename it";
        option_called_self: "option.‸self.spell = '-a'"
            => Duplicate, "'self' would be 'Self' in Rust, which is reserved", "rename it";
        variant_called_all: "stage.‸a_l_l = {}"
            => Duplicate, "'a_l_l' would be 'ALL' in Rust, which is reserved", "rename it";
        one_in_rust: "option.o_3.spell = '-a'\noption.‸o3.spell = '-b'"
            => Duplicate, "'o3' and 'o_3' are both 'O3' in Rust", "rename it";
        enum_called_self: "enum.‸self.values = ['a']"
            => Duplicate, "'self' would be 'Self' in Rust, which is reserved", "rename it";
        mask_called_table: "mask.‸t_a_b_l_e.bits.a = 1"
            => Duplicate, "'t_a_b_l_e' would be 'TABLE' in Rust, which is reserved", "rename it";
        enum_in_place_called_mode: "option.‸mode = { spell = '-m<m>', type = 'enum', values = 'a' }"
            => Duplicate, "'mode' would be 'Mode' in Rust, which is reserved",
               "declare the values under";
        enum_and_mask: "enum.a.values = ['a']\nmask.‸a.bits.a = 1"
            => Duplicate, "'a' and 'a' are both 'A' in Rust", "rename it";
        built_in_type: "enum.‸path.values = ['a']"
            => Duplicate, "'path' is a built-in type", "rename it";
    }
}

mod patterns {
    use super::*;

    faults! {
        absent: "[option.‸a]\ntype = 'u32'"
            => MissingKey, "'a' has no 'spell'", "add spell = \"-name\"";
        none: "option.a.spell = ‸[]"
            => InvalidPattern, "an option needs a pattern", "list at least one";
        control_character: r#"option.a.spell = ‸"-a\t<b>""#
            => InvalidPattern, r"'-a\t<b>' is not a pattern", "remove the control character";
        open_placeholder: "option.a.spell = ‸'-a<b'"
            => InvalidPattern, "'-a<b' is not a pattern", "close the '<' with '>'";
        nameless_placeholder: "option.a.spell = ‸'-a<>'"
            => InvalidPattern, "'-a<>' is not a pattern", "name the value";
        unknown_shape: "option.a.spell = ['-a', ‸'-b [<c>]']"
            => InvalidPattern, "'-b [<c>]' is not a pattern", "write it like -g, -f[no-]x,";
        not_ascii: "option.a.spell = ‸'–a'"
            => InvalidPattern, "'–a' is not a pattern", "a name is printable ASCII";
        no_prefix: "option.a.spell = ‸'all'"
            => InvalidPattern, "'all' is not a pattern", "start with a prefix";
        response_file_prefix: "option.a.spell = ‸'@a'"
            => InvalidPattern, "'@a' is not a pattern", "start with a prefix";
        twice: "option.a.spell = '-f[no-]x'\noption.b.spell = ‸'-fno-x'"
            => Duplicate, "the spelling '-fno-x' is used twice", "option 'a' has it too";
        flag_and_separate: "option.a.spell = ['-x', ‸'-x <v>']"
            => Duplicate, "the spelling '-x <v>' is used twice", "option 'a' has it too";
        two_inputs: "option.a.spell = '<a>'\noption.b.spell = ‸'<b>...'"
            => Duplicate, "the spelling '<b>...' is used twice", "option 'a' has it too";
        negated_number: "option.a = { spell = ‸'-f[no-]a=<n>', type = 'u32' }"
            => InvalidPattern, "this variable cannot be negated", "[no-] goes with a flag";
        negated_value_stored_elsewhere: "option.a = { spell = '-a<v>', type = 'string' }
            option.b = { spell = ‸'-f[no-]b=<v>', set.a = '{value}' }"
            => InvalidPattern, "this variable cannot be negated", "[no-] goes with a flag";
        fewer_values_than_count: "option.a = { spell = ‸'-a <x> <y>', type = 'u32', count = 3 }"
            => InvalidPattern, "'count' is 3, but this pattern gives 2", "make them agree";
        more_values_than_count:
            "option.a = { spell = ‸'-a<x> <y>', type = 'u32', count = 1, fill = 0 }"
            => InvalidPattern, "'count' is 1, but this pattern gives 2", "make them agree";
    }
}

mod options {
    use super::*;

    faults! {
        public_without_help: "format = 1\n[option.‸a]\nspell = '-a'"
            => MissingKey, "the public option 'a' has no help", "add help = ";
        help_not_text: "format = 1\n[option.a]\nspell = '-a'\nhelp = ‸['A.']"
            => InvalidKey, "'help' takes a string, not this array", "write it as \"text\"";
        unknown_type: "option.a = { spell = '-a<n>', type = ‸'int', default = 1 }"
            => UnknownName, "unknown type 'int'", "expected bool, i32, u32, i64, u64, char,";
        type_and_value: "option.a = { spell = '-a<n>', type = 'u32', ‸value = 'u32' }"
            => InvalidKey, "'value' has no meaning here", "'type' already gives";
        default_without_type: "option.a = { spell = '-a', ‸default = true }"
            => InvalidKey, "'default' has no meaning here", "it needs a variable";
        range_without_type: "option.a = { spell = '-a<n>', ‸range = [0, 1] }"
            => InvalidKey, "'range' has no meaning here", "it needs a 'type' or a 'value'";
        range_of_text: "option.a = { spell = '-a<n>', type = 'string', ‸range = [0, 1] }"
            => InvalidKey, "'range' has no meaning here", "it goes with an integer or a char";
        range_backwards: "option.a = { spell = '-a<n>', type = 'u32', range = ‸[2, 1] }"
            => InvalidKey, "this is not a range of the type", "write [min, max], with 0 <= min";
        range_too_wide: "option.a = { spell = '-a<n>', type = 'char', range = ‸[0, 256] }"
            => InvalidKey, "this is not a range of the type", "write [min, max], with 0 <= min";
        values_without_enum: "option.a = { spell = '-a<n>', type = 'string', ‸values = ['a'] }"
            => InvalidKey, "'values' has no meaning here", "it goes with type = \"enum\"";
        any_case_without_enum: "option.a = { spell = '-a<n>', type = 'path', ‸any_case = true }"
            => InvalidKey, "'any_case' has no meaning here", "it goes with an enum";
        optional_number: "option.a = { spell = '-a<n>', type = 'u32', ‸optional = true }"
            => InvalidKey, "'optional' has no meaning here", "it goes with a bool that has no";
        fill_without_count: "option.a = { spell = '-a<n>,...', type = 'u32', ‸fill = 1 }"
            => InvalidKey, "'fill' has no meaning here", "it goes with 'count'";
        count_of_zero: "option.a = { spell = '-a<n>,...', type = 'u32', count = ‸0 }"
            => InvalidKey, "this 'count' cannot hold", "it is a fixed length of 1 or more";
        count_too_large: "option.a = { spell = '-a<n>,...', type = 'u32', count = ‸256 }"
            => InvalidKey, "this number is out of range", "it must fit in u8";
        default_out_of_range:
            "option.a = { spell = '-a<n>', type = 'u32', range = [1, 4], default = ‸5 }"
            => InvalidValue, "invalid value '5' for 'default'", "expected an integer from 1 to 4";
        default_of_other_type: "option.a = { spell = '-a<n>', type = 'path', default = ‸true }"
            => InvalidValue, "this boolean does not fit the type path", "expected a path";
        default_too_short:
            "option.a = { spell = '-a<n>,...', type = 'u32', count = 2, default = ‸[1] }"
            => InvalidValue, "this list needs 2 items", "give one for each place";
        nothing_to_store: "option.a = { spell = ‸'-a[=<n>]', type = 'u32' }"
            => MissingKey, "'-a[=<n>]' has nothing to store when it is written without a value",
               "add bare = a value";
        never_bare: "option.a = { spell = '-a<n>', type = 'u32', ‸bare = 1 }"
            => InvalidKey, "'bare' has no meaning here", "every pattern of this option has a value";
        bare_default_without_type: "option.a = { spell = '-a[=<v>]', bare = ‸'{default}' }"
            => InvalidValue, "an option without a 'type' has no default", "write the value itself";
        two_statuses: "option.a = { spell = '-a', ignored = true, ‸warning = 'No.' }"
            => InvalidKey, "'warning' does not go with 'ignored'", "keep one of them";
        ignored_with_type: "option.a = { spell = '-a', ignored = true, ‸type = 'bool' }"
            => InvalidKey, "'type' has no meaning here", "an ignored option does nothing";
        conflict_with_unknown: "option.a = { spell = '-a', conflicts = ‸'b' }"
            => UnknownName, "unknown option 'b'", "expected a";
        requires_itself: "option.a = { spell = '-a', requires = [‸'a'] }"
            => InvalidKey, "an option cannot be in its own 'requires'", "name another";
        requires_its_rival: "option.a.spell = '-a'
            option.b = { spell = '-b', conflicts = 'a', requires = ‸'a' }"
            => InvalidKey, "this option requires one that it conflicts with", "remove it from one";
        unknown_mode: "option.a = { spell = '-a', modes = ‸'link' }"
            => UnknownName, "unknown mode 'link'", "the table declares no mode";
        unknown_stage: "stage.parse = {}\noption.a = { spell = '-a', stages = ['parse', ‸'emit'] }"
            => UnknownName, "unknown stage 'emit'", "expected parse";
        unknown_group: "option.a = { spell = '-a', groups = ‸'linker' }"
            => InvalidKey, "unknown groups 'linker'", "expected runtime, front-end,";
    }
}

mod types {
    use super::*;

    faults! {
        enum_without_values: "option.‸a = { spell = '-a<v>', type = 'enum' }"
            => MissingKey, "'a' has no 'values'", "add values = ";
        empty_enum_is_not_blamed_again:
            "enum.e.values = ‸[]\noption.a = { spell = '-a<v>', type = 'e', default = 'x' }"
            => InvalidKey, "an enum needs a value", "list at least one";
        value_not_text: "enum.e.values = [‸0]"
            => InvalidKey, "'values' takes a string, not this integer", "write it as \"text\"";
        empty_value: "enum.e.values = ['a', ‸'']"
            => InvalidKey, "'' cannot name a value", "use visible characters";
        value_twice: "enum.e.values = ['a', ‸'a']"
            => Duplicate, "the value 'a' is listed twice", "remove one";
        values_one_in_rust: "enum.e.values = ['a-b', ‸'a_b']"
            => Duplicate, "'a_b' and 'a-b' are both 'AB' in Rust", "name its variant";
        value_called_self: "enum.e.values = [‸'self']"
            => Duplicate, "'self' would be 'Self' in Rust, which is reserved", "name its variant";
        number_twice: "enum.e.values = { a = 1, b = ‸1 }"
            => Duplicate, "two values have this number", "give each its own";
        variant_name: "enum.e.values.a.rust = ‸'lower'"
            => InvalidKey, "this cannot name a variant", "write it like \"FastMath\"";
        mask_without_bits: "mask.‸m.help = 'M.'"
            => MissingKey, "'m' has no 'bits'", "add bits = ";
        bit_without_value: "mask.m.bits.‸a.help = 'A.'"
            => MissingKey, "'a' has no 'bit'", "add bit = ";
        zero_bit_is_not_blamed_again: "mask.m = { bits.a = ‸0, sets.all = ['a'] }"
            => InvalidKey, "a bit cannot be 0", "write 0x1, 0x2";
        negative_bit: "mask.m.bits.a = ‸-1"
            => InvalidKey, "this number is out of range", "it must fit in u64";
        bit_name: "mask.m.bits.‸'a,b' = 1"
            => InvalidKey, "'a,b' cannot name a bit", "start it with a letter";
        bits_one_in_rust: "mask.m = { bits.isa = 1, sets.‸ISA = ['isa'] }"
            => Duplicate, "'ISA' and 'isa' are both 'ISA' in Rust", "rename it";
        unknown_bit: "mask.m = { bits.a = 1, sets.all = ['a', ‸'b'] }"
            => UnknownName, "unknown bit 'b'", "expected a";
        code_for_a_type: "mask.m = { bits.a = 1, rust_type = ‸'u8; fn f() {}' }"
            => InvalidKey, "this is not a path to a type", "write it like \"crate::";
    }
}

mod effects {
    use super::*;

    faults! {
        unknown_target: "option.a = { spell = '-a', set.‸b = true }"
            => UnknownName, "unknown option 'b'", "expected a";
        target_without_variable: "option.a.spell = '-a'\noption.b = { spell = '-b', imply.‸a = 1 }"
            => InvalidKey, "option 'a' has no variable", "name an option that has a 'type'";
        operand_of_other_type: "option.a = { spell = '-a', type = 'bool' }
            option.b = { spell = '-b', set.a = ‸2 }"
            => InvalidValue, "this integer does not fit the type bool", "expected 1 or 0";
        add_to_one_value: "option.a = { spell = '-a', type = 'bool' }
            option.b = { spell = '-b', add.a = ‸true }"
            => InvalidKey, "'add' needs a mask or a list, which 'a' is not", "use 'set'";
        value_too_wide: "option.a = { spell = '-a<n>', type = 'u32' }
            option.b = { spell = '-b<n>', value = 'u64', set.a = ‸'{value}' }"
            => InvalidValue, "this option's value does not fit the variable 'a'",
               "give both the same";
        keep_of_no_mask: "option.a = { spell = '-a', type = 'bool' }\nrule.keep.a = ‸true"
            => InvalidKey, "'keep' needs a mask, which 'a' is not", "use 'set'";
        value_in_rule: "option.a = { spell = '-a<v>', type = 'string' }\nrule.set.a = ‸'{value}'"
            => InvalidValue, "a rule has no value of its own", "write the value itself";
        idle_rule: "‸[[rule]]\nbuild = 'product'"
            => MissingKey, "'rule' has no 'set'", "add set = { variable = value }, or 'add' or";
        unknown_sink: "sink.cc = {}\noption.a = { spell = '-a', forward.‸ld = '{self}' }"
            => UnknownName, "unknown sink 'ld'", "expected cc";
        template: "sink.cc = {}\noption.a = { spell = '-a<v>', forward.cc = ‸'-b{name}' }"
            => InvalidKey, "'-b{name}' is not a template", "write {self} alone, or {value} once";
        filter_without_args: "sink.cc = {}\noption.a = { spell = '-a<v>', forward.‸cc.only = 'x' }"
            => MissingKey, "'cc' has no 'args'", "add args = ";
        filter_of_other_type: "sink.cc = {}
            option.a = { spell = '-a<n>', value = 'u32', forward.cc = { args = 'x', only = ‸'x' } }"
            => InvalidValue, "invalid value 'x' for 'only'", "expected an integer from 0";
        submode_without_option: "mode.a = {}\nmode.‸b.refines = 'a'"
            => MissingKey, "'b' has no 'when'", "add when = ";
        submode_of_submode: "option.o.spell = '-o'\nmode.a = {}
            mode.b = { refines = 'a', when = 'o' }\nmode.c = { refines = ‸'b', when = 'o' }"
            => InvalidKey, "this mode refines another itself", "name a mode without 'refines'";
    }
}

mod settings {
    use super::*;

    faults! {
        name: "setting.‸'A-B' = { type = 'bool', help = 'A.' }"
            => InvalidKey, "'A-B' cannot name an environment variable", "use ASCII letters, digits";
        one_in_rust: "setting.A = { type = 'bool', help = 'A.' }
            setting.‸a = { type = 'bool', help = 'A.' }"
            => Duplicate, "'a' and 'A' are both 'A' in Rust", "rename it";
        no_help: "setting.‸A.type = 'bool'"
            => MissingKey, "'A' has no 'help'", "add help = ";
        no_type: "setting.‸A.help = 'A.'"
            => MissingKey, "'A' has no 'type'", "add type = ";
        empty_prefix: "table.setting_prefixes = ['A_', ‸'']"
            => InvalidKey, "an empty prefix would claim every environment variable",
               "write it like";
        options_with_type: "setting.A = { options = 'after', ‸type = 'path', help = 'A.' }"
            => InvalidKey, "'type' has no meaning here", "a variable that holds options is plain";
        quoting_without_options: "setting.A = { type = 'path', ‸quoting = 'gnu', help = 'A.' }"
            => InvalidKey, "'quoting' has no meaning here", "it goes with 'options'";
        bit_without_mask: "setting.A = { type = 'bool', mask_bit = ‸'a', help = 'A.' }"
            => InvalidKey, "this does not name a bit", "write \"MASK_VARIABLE.bit\"";
        bit_of_unknown: "setting.A = { type = 'bool', mask_bit = ‸'M.a', help = 'A.' }"
            => UnknownName, "unknown setting 'M'", "expected A";
        bit_of_no_mask: "setting.A = { type = 'bool', mask_bit = ‸'A.a', help = 'A.' }"
            => InvalidKey, "that setting is not a mask", "write \"MASK_VARIABLE.bit\"";
        bit_for_no_bool: "setting.A = { type = 'u32', mask_bit = ‸'A.a', help = 'A.' }"
            => InvalidKey, "only a bool can stand for a bit", "write \"MASK_VARIABLE.bit\"";
        unknown_bit: "mask.m.bits.a = 1\nsetting.M = { type = 'm', help = 'M.' }
            setting.A = { type = 'bool', mask_bit = ‸'M.b', help = 'A.' }"
            => UnknownName, "unknown bit 'b'", "expected a";
        ignoring_what_came_before: "table.ignore_environment = ‸'a'\noption.a.spell = '-a'
            setting.A = { options = 'before', help = 'A.' }"
            => InvalidKey, "an option cannot turn off a variable that is read before it",
               "give each";
    }
}

const MANY: &str = r#"format = 1

[option.level]
spell   = "-O<level>"
type    = "enum"
values  = ["none", "speed", "size"]
default = "sped"
help    = "Choose what to optimise for."

[option.fast]
spell = "-O<x>"
set   = { levle = "speed" }

[[rule]]
wehn = { level = "none" }
set  = { level = 7 }

[mask.dumps]
bits = { ast = 0 }
"#;

#[test]
fn one_pass_finds_every_fault_in_the_order_of_the_file() {
    let expected = [
        (InvalidValue, 7, 11),
        (MissingKey, 10, 9),
        (Duplicate, 11, 9),
        (UnknownName, 12, 11),
        (UnknownKey, 15, 1),
        (InvalidValue, 16, 18),
        (InvalidKey, 19, 16),
    ];
    assert_eq!(places(MANY), expected);
}

#[test]
fn slips_draw_suggestions() {
    let faults = TableFile::parse("test.toml", MANY).unwrap_err();
    let suggestions: Vec<_> = faults.iter().filter_map(|fault| fault.suggestion()).collect();
    assert_eq!(suggestions, ["speed", "level", "when"]);
}

mod relations {
    use super::*;

    faults! {
        no_prefix_in_list: "option.a.spell = ‸'[]a'"
            => InvalidPattern, "'[]a' is not a pattern", "start with a prefix, or with up to 8";
        prefix_is_a_letter: "table.prefixes = ['-', ‸'x']"
            => InvalidKey, "this is not a prefix", "write it like";
        twice_in_any_case: "table.any_case = true\noption.a.spell = '-a'\noption.b.spell = ‸'-A'"
            => Duplicate, "the spelling '-A' is used twice", "option 'a' has it too";
        twice_in_one_mode: "table.other_modes = 'absent'\nmode = { x = {}, y = {} }\noption.a.spell = '-a'\noption.b = { spell = ‸'-a', modes = 'y' }"
            => Duplicate, "the spelling '-a' is used twice", "option 'a' has it too";
        keyword_without_option: "option.a.spell = ‸'-z now'"
            => InvalidPattern, "no option '-z' takes keywords", "add one with spell";
        keyword_with_separate_value: "option.a.spell = ‸'-z size <n>'"
            => InvalidPattern, "'-z size <n>' is not a pattern", "join a keyword's value";
        keywords_of_a_flag: "option.a = { spell = '-z', ‸keywords = 'open' }"
            => InvalidKey, "'keywords' has no meaning here", "it goes with patterns of one value";
        c_name_twice: "option.a.spell = '-a'\noption.b = { spell = '-b', ‸c_name = 'a' }"
            => Duplicate, "'b' and 'a' are both 'a' in C", "change a 'c_name'";
        completions_of_a_number: "option.a = { spell = '-a<n>', type = 'u32', ‸completions = '1' }"
            => InvalidKey, "'completions' has no meaning here", "it goes with a value that can be any text";
        alias_of_alias: "option.a.spell = '-a'\noption.b = { spell = '-b', alias = 'a' }\noption.c = { spell = '-c', alias = ‸'b' }"
            => InvalidKey, "'b' cannot be the target of an alias", "name the option that it leads to";
        alias_with_effect: "option.a.spell = '-a'\noption.b = { spell = '-b', alias = 'a', ‸forward = 'cc' }"
            => InvalidKey, "'forward' has no meaning here", "an alias does what its target does";
        alias_without_value: "option.a = { spell = '-a<n>', type = 'u32' }\noption.b = { spell = ‸'-b', alias = 'a' }"
            => InvalidPattern, "'-b' does not give what 'a' stores", "give it as many values";
        alias_with_wrong_value: "option.a = { spell = '-a<n>', type = 'u32' }\noption.b = { spell = '-b', alias = 'a', with = ‸'x' }"
            => InvalidValue, "this is no value of 'a'", "expected an integer";
        family_within_itself: "family.a.within = ‸'a'"
            => InvalidKey, "this family is within itself", "name another";
        state_without_variable: "option.a = { spell = '-a', position = ‸'state' }"
            => InvalidKey, "this option cannot have position = \"state\"", "give it a 'type'";
        state_is_implied: "option.a = { spell = '-a', type = 'bool', position = 'state' }\noption.b = { spell = '-b', imply = ‸{ a = true } }"
            => InvalidKey, "'a' applies to the inputs after it, and cannot be implied", "use 'set'";
        state_in_a_rule: "option.a = { spell = '-a', type = 'bool', position = 'state' }\n‸rule = { set = { a = true } }"
            => InvalidKey, "a rule runs after the last input, too late to change 'a'", "use an option's 'set'";
        state_is_taken: "enum.state.values = 'x'\noption.a = { spell = '-a', type = 'bool', ‸position = 'state' }"
            => Duplicate, "'position' and 'state' are both 'State' in Rust", "rename the enum or mask";
        own_type_of_a_number: "option.a = { spell = '-a<n>', type = 'u32', ‸rust_type = 'Size' }"
            => InvalidKey, "'rust_type' has no meaning here", "it goes with type = \"string\"";
        empty_items_of_a_flag: "option.a = { spell = '-a', ‸keep_empty = true }"
            => InvalidKey, "'keep_empty' has no meaning here", "it goes with a comma list";
        unset_without_variable: "option.a.spell = '-a'\noption.b = { spell = '-b', unset = ‸'a' }"
            => InvalidKey, "option 'a' has no variable", "name an option that has a 'type'";
    }
}
