//! The sizes past which input is refused or output is cut short.

/// Bytes of input for one parse: the string or array, the options from the environment and every
/// response file, each time that it is named.
pub const INPUT_BYTES: usize = 256 << 20;

/// Words in that input, which bound the memory of a parse. An element of an array is one word. In
/// a string or file, every blank separates words for this count, even between quotes.
pub const INPUT_WORDS: usize = 4_000_000;

/// How deep response files may nest.
pub const RESPONSE_FILE_DEPTH: usize = 16;

/// Response files opened by one parse.
pub const RESPONSE_FILES: usize = 10_000;

/// Values that one parse may copy on the table's orders: into lists, by effects and aliases, for the
/// positional state, and for sinks that get more than a few from one use. A list counts once for
/// each item, and a text once more for each 32 bytes.
pub const COPIED_VALUES: usize = 4_000_000;

/// What a text of so many bytes counts for in [`COPIED_VALUES`].
#[inline]
pub(crate) const fn copies(bytes: usize) -> usize {
    1 + bytes / 32
}

/// Bytes of a table with what its rows share written out for each of them: the values of an enum or
/// mask, and the title and message of a heading.
pub const EXPANDED_TABLE_BYTES: usize = 16 << 20;

/// Families in a table.
pub const TABLE_FAMILIES: usize = 1_000;

/// How deep families may nest.
pub const FAMILY_DEPTH: usize = 16;

/// Bytes of a table file together with those that it extends, or of an `OPTIONS.def` file.
pub const TABLE_BYTES: usize = 4 << 20;

/// Bytes of the JSON that `llvm-tblgen` dumps for an option table.
pub const TABLEGEN_BYTES: usize = 64 << 20;

/// Distinct unknown words that a parser which remembers its suggestions looks up.
pub const REMEMBERED_WORDS: usize = 5_000;

/// Bases of a table: the one that it extends, the one that this extends, and so on.
pub const TABLE_BASES: usize = 16;

/// Options in a table, and likewise settings, rules, and the values of one enum.
pub const TABLE_ROWS: usize = 16_000;

/// Spellings in a table. A negatable or optional pattern counts twice.
pub const TABLE_SPELLINGS: usize = 60_000;

/// Modes in a table, and likewise stages, sinks and tags.
pub const TABLE_LABELS: usize = 32;

/// Named enums in a table, and likewise masks.
pub const TABLE_TYPES: usize = 1_000;

/// Named bits of one mask, and likewise named sets of them.
pub const MASK_NAMES: usize = 256;

/// Bytes in an option's name.
pub const NAME_BYTES: usize = 128;

/// Errors in one report, and likewise warnings. The rest are counted.
pub const DIAGNOSTICS: usize = 100;
