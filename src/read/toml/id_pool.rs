//! Ids for an importer, which has to settle the clashes that the check would refuse.

use std::collections::HashMap;

use super::names::is_well_formed;
use super::rust_name;

/// Whether an option, a mode, a family or a tag can have this id.
pub(crate) fn is_usable_id(id: &str) -> bool {
    is_well_formed(id)
        && !rust_name::UNUSABLE_FIELDS.contains(&id)
        && !rust_name::RESERVED_VARIANTS.contains(&rust_name::camel(id).as_str())
}

/// The ids of one kind that have been given out. They differ as variants in Rust too, where `a_1`
/// and `a1` are the same.
#[derive(Default)]
pub(crate) struct IdPool<Owner> {
    /// The owner of each variant.
    owners: HashMap<String, Owner>,
    /// The last number that was put after each stem, so that many equal stems take linear time.
    numbers: HashMap<String, usize>,
}

impl<Owner: Copy> IdPool<Owner> {
    /// Gives `id` to `owner`, if it is usable and free.
    pub fn claim(&mut self, id: &str, owner: Owner) -> bool {
        let is_free = is_usable_id(id) && self.owner(id).is_none();
        self.owners.extend(is_free.then(|| (rust_name::camel(id), owner)));
        is_free
    }

    pub fn owner(&self, id: &str) -> Option<Owner> {
        self.owners.get(&rust_name::camel(id)).copied()
    }

    /// Gives `owner` the first free one of `stem_2`, `stem_3` and so on. The `stem` must be a usable
    /// id, with room for the number.
    pub fn claim_numbered(&mut self, stem: &str, owner: Owner) -> String {
        loop {
            let number = self.numbers.entry(stem.replace('_', "")).or_insert(1);
            *number += 1;
            let id = format!("{stem}_{number}");
            if self.claim(&id, owner) {
                return id;
            }
        }
    }
}
