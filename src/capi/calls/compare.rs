//! Comparing and merging options.

use crate::capi::boundary::{Out, answer, optdef_status, required, status};
use crate::capi::handle::{Content, Parsed, accepted, optdef_options};
use crate::common::diagnostic::Diagnostics;

#[unsafe(no_mangle)]
extern "C" fn optdef_equal(
    a: Option<&optdef_options>,
    b: Option<&optdef_options>,
    equal: Out<'_, bool>,
) -> optdef_status {
    answer(equal, || Ok(accepted(a)?.0 == accepted(b)?.0))
}

/// # Safety
///
/// As for [`merge_with`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_merge(
    options: *mut optdef_options,
    other: *const optdef_options,
) -> optdef_status {
    // SAFETY: the caller's promise is the same.
    status(|| unsafe { merge_with(options, other, &|into, from| into.merge(from)) })
}

/// Merges `source` into `target`. If `merge` fails, the target's log gets the reason.
///
/// # Safety
///
/// Each is null or a live handle, and no other thread uses `target`. They may be the same handle,
/// which is why they are not references.
pub(super) unsafe fn merge_with(
    target: *mut optdef_options,
    source: *const optdef_options,
    merge: &dyn Fn(&mut Parsed, &Parsed) -> Result<(), Diagnostics>,
) -> Result<(), optdef_status> {
    // SAFETY: `source` is null or live, and nothing changes it while this reference is in use.
    let (from, _) = accepted(unsafe { source.as_ref() })?;
    if std::ptr::eq(target, source) {
        return Ok(());
    }
    // SAFETY: `target` is null or live, it is not `source`, and no other thread uses it.
    let target = required(unsafe { target.as_mut() })?;
    let (into, catalog) = accepted(Some(target))?;
    if into.table() != from.table() {
        return Err(optdef_status::WrongTable);
    }
    // C may hold pointers into the target's text, so the merge works on a copy.
    let (mut merged, mut notes) = (into.clone(), target.notes.clone());
    let outcome = merge(&mut merged, from).map_err(|errors| {
        notes.get_or_insert_default().extend(errors.iter().cloned());
        optdef_status::Conflict
    });
    target.replace(optdef_options::new(Content::Accepted(merged, catalog), notes));
    outcome
}
