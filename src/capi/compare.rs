//! Comparing and merging handles.

use super::boundary::{Out, Status, answer, required, status};
use super::handle::{Accepted, Handle, accepted};
use crate::rocm::opencl::Unit;

#[unsafe(no_mangle)]
extern "C" fn optdef_equal(a: Option<&Handle>, b: Option<&Handle>, equal: Out<'_, bool>) -> Status {
    answer(equal, || match (accepted(a)?.0, accepted(b)?.0) {
        (Accepted::OpenCl(a), Accepted::OpenCl(b)) => Ok(a == b),
        (Accepted::Hip(a), Accepted::Hip(b)) => Ok(a == b),
        (Accepted::Generated(a), Accepted::Generated(b)) => Ok(a == b),
        _ => Ok(false),
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_equal_ignoring_frontend(
    a: Option<&Handle>,
    b: Option<&Handle>,
    equal: Out<'_, bool>,
) -> Status {
    answer(equal, || Ok(accepted(a)?.0.opencl()?.eq_ignoring_frontend(accepted(b)?.0.opencl()?)))
}

/// # Safety
///
/// As for [`merge`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_merge(options: *mut Handle, other: *const Handle) -> Status {
    // SAFETY: the caller's promise is the same.
    status(|| unsafe { merge(options, other, None) })
}

/// # Safety
///
/// As for [`merge`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_merge_link(
    options: *mut Handle,
    link: *const Handle,
    unit: u32,
) -> Status {
    let unit = match unit {
        1 => Unit::Object,
        2 => Unit::Library,
        _ => return Status::BadArgument,
    };
    // SAFETY: the caller's promise is the same.
    status(|| unsafe { merge(options, link, Some(unit)) })
}

/// # Safety
///
/// Each is null or a live handle, and no other thread uses `target`. They may be the same handle,
/// which is why they are not references.
unsafe fn merge(
    target: *mut Handle,
    source: *const Handle,
    unit: Option<Unit>,
) -> Result<(), Status> {
    // SAFETY: it is null or live, and nothing changes it while this reference is in use.
    let from = accepted(unsafe { source.as_ref() })?.0;
    if std::ptr::eq(target, source) {
        return if unit.is_some() { from.opencl().map(drop) } else { Ok(()) };
    }
    // SAFETY: it is null or live, it is not `source`, and no other thread uses it.
    required(unsafe { target.as_mut() })?.change(|into| {
        match (into, from, unit) {
            (Accepted::OpenCl(into), Accepted::OpenCl(from), None) => into.merge(from),
            (Accepted::OpenCl(into), Accepted::OpenCl(from), Some(unit)) => {
                into.merge_link(from, unit)
            }
            (Accepted::Hip(into), Accepted::Hip(from), None) => into.merge(from),
            (Accepted::Generated(into), Accepted::Generated(from), None)
                if into.table() == from.table() =>
            {
                into.merge(from)
            }
            _ => return Err(Status::WrongTable),
        }
        .map_err(|_| Status::BadValue)
    })
}
