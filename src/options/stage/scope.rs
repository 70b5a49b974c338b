//! The stages that one cache key answers for.

use crate::table::data::{Set, TableData};

/// What the key of a stage, and its list of files, have to cover.
#[derive(Clone, Copy)]
pub(super) struct KeyScope {
    /// The stage and all those before it.
    pub up_to: Set,
    /// Those of them that come after the last stage whose output the caller hashes.
    unhashed: Set,
}

impl KeyScope {
    /// The scope of the stage at this position. `None` stands for a stage of another table, of which
    /// nothing is known, so everything is covered.
    pub fn of(table: &TableData, stage: Option<usize>) -> Self {
        let Some(stage) = stage else { return Self { up_to: Set::ALL, unhashed: Set::ALL } };
        let hashed = (0..stage).rfind(|&earlier| table.hashed_outputs.contains(earlier));
        let first = hashed.map_or(0, |hashed| hashed + 1);
        Self { up_to: (0..=stage).collect(), unhashed: (first..=stage).collect() }
    }

    /// Those of `readers` that are in scope. It is empty if hashed output stands in for all of them.
    pub fn readers(self, readers: Set) -> Set {
        if readers.meets(self.unhashed) { Set(readers.0 & self.up_to.0) } else { Set::NONE }
    }
}
