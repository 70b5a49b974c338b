//! What the rows of a table can refer to by name.

use super::family::Families;
use super::labels::{Labels, Modes};
use super::names::Names;
use super::variable::Storage;

pub(super) struct Scope {
    pub options: Names,
    /// For each option.
    pub storage: Vec<Storage>,
    pub modes: Modes,
    pub sinks: Labels,
    pub stages: Labels,
    pub families: Families,
    pub tags: Labels,
}
