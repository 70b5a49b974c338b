//! The layers of each setting: the snapshot, a lasting override, and scoped ones above it.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use crate::common::diagnostic::Diagnostic;
use crate::common::value::Value;
use crate::table::data::SettingRow;

/// A value, nothing if unset, or what was wrong with the variable.
pub(super) type Reading = Result<Option<Value<'static>>, Diagnostic>;

/// Where a setting's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The program set it.
    Override,
    /// Its own variable in the snapshot.
    Environment,
    /// Its bit in the mask variable of this name.
    MaskBit(&'static str),
    /// It is unset.
    Default,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Override => f.pad("override"),
            Self::Environment => f.pad("environment"),
            Self::MaskBit(mask) => f.pad(&format!("bit of {mask}")),
            Self::Default => f.pad("default"),
        }
    }
}

#[derive(Debug, Default)]
pub(super) enum Layer {
    /// Shows the snapshot.
    #[default]
    Snapshot,
    /// `None` hides the snapshot, as if the variable were unset.
    Override(Option<Value<'static>>),
}

#[derive(Debug, Default)]
struct Layers {
    lasting: Layer,
    /// The newest is on top. Each guard removes its own, so the order of drops does not matter.
    scoped: Vec<(u64, Layer)>,
}

#[derive(Debug)]
pub(super) struct SettingsState {
    pub rows: &'static [SettingRow],
    snapshot: Vec<Reading>,
    layers: RwLock<Vec<Layers>>,
    next_token: AtomicU64,
}

impl SettingsState {
    pub fn new(rows: &'static [SettingRow], snapshot: Vec<Reading>) -> Self {
        let layers = rows.iter().map(|_| Layers::default());
        Self {
            rows,
            snapshot,
            layers: RwLock::new(layers.collect()),
            next_token: AtomicU64::new(0),
        }
    }

    pub fn read(&self, index: usize) -> (Reading, Origin) {
        let layers = self.layers.read().unwrap_or_else(PoisonError::into_inner);
        let own = |index: usize| {
            let Layers { lasting, scoped } = &layers[index];
            match scoped.last().map_or(lasting, |(_, layer)| layer) {
                Layer::Snapshot => (self.snapshot[index].clone(), Origin::Environment),
                Layer::Override(value) => (Ok(value.clone()), Origin::Override),
            }
        };
        let (reading, origin) = match (own(index), self.rows[index].mask_bit) {
            ((Ok(None), _), Some((mask, bit))) => {
                let has_bit =
                    |value| Value::Bool(matches!(value, Value::Mask(bits) if bits & bit == bit));
                let reading = own(mask.into()).0.map(|value| value.map(has_bit));
                (reading, Origin::MaskBit(self.rows[usize::from(mask)].name))
            }
            (own, _) => own,
        };
        let is_unset = matches!(reading, Ok(None));
        (reading, if is_unset { Origin::Default } else { origin })
    }

    /// Replaces the top layer, so that the change is seen at once and ends with the newest guard.
    pub fn replace(&self, index: usize, layer: Layer) {
        let Layers { lasting, scoped } = &mut self.lock()[index];
        *scoped.last_mut().map_or(lasting, |(_, layer)| layer) = layer;
    }

    pub fn push(&self, index: usize, value: Option<Value<'static>>) -> Guard<'_> {
        let token = self.next_token.fetch_add(1, Ordering::Relaxed);
        self.lock()[index].scoped.push((token, Layer::Override(value)));
        Guard { state: self, scope: OverrideId { index, token } }
    }

    pub fn end(&self, scope: OverrideId) {
        self.lock()[scope.index].scoped.retain(|&(token, _)| token != scope.token);
    }

    pub fn reset_all(&self) {
        self.lock().fill_with(Layers::default);
    }

    /// Nothing can panic while the lock is held, so a poisoned lock still guards a sound state.
    fn lock(&self) -> RwLockWriteGuard<'_, Vec<Layers>> {
        self.layers.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Holds an override in place until it is dropped.
///
/// The newest living guard of a setting decides its value. Guards may be dropped in any order, and
/// during a panic. A change made while a guard is the newest ends with that guard.
#[derive(Debug)]
#[must_use = "the override ends when the guard is dropped"]
pub struct Guard<'s> {
    state: &'s SettingsState,
    scope: OverrideId,
}

/// Names one scoped override of one setting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OverrideId {
    index: usize,
    token: u64,
}

#[cfg(feature = "capi")]
impl Guard<'_> {
    /// Keeps the override until `Settings::end` is called, for a caller that cannot hold a borrow.
    pub(crate) fn detach(self) -> OverrideId {
        std::mem::ManuallyDrop::new(self).scope
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.state.end(self.scope);
    }
}
