//! The limits that `docs/reference/limits.md` gives, whether the library exports them or not.

#[allow(unused_imports, reason = "no suite uses every limit")]
pub use optdef::limits::*;

pub const RESPONSE_FILES: usize = 10_000;
pub const RESPONSE_FILE_DEPTH: usize = 16;
pub const COPIED_VALUES: usize = 4_000_000;
pub const TABLE_BASES: usize = 16;
pub const EXPANDED_TABLE_BYTES: usize = 16 << 20;
pub const TABLE_ROWS: usize = 16_000;
pub const TABLE_SPELLINGS: usize = 60_000;
pub const TABLE_LABELS: usize = 32;
pub const TABLE_TYPES: usize = 1_000;
pub const MASK_NAMES: usize = 256;
pub const NAME_BYTES: usize = 128;
