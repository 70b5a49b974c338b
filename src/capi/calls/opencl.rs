//! The bundled tables, and the operations of the OpenCL table and of any table that extends it.

use super::compare::merge_with;
use super::dumps::optdef_build;
use crate::capi::boundary::{Out, answer, optdef_status, required, status};
use crate::capi::handle::{Parsed, accepted, optdef_options};
use crate::capi::table::{HIP, OPENCL, optdef_table};
use crate::rocm::opencl::Unit;

/// Each table has a function of its own, so that a program links only the one that it uses.
#[unsafe(no_mangle)]
extern "C" fn optdef_opencl_table() -> &'static optdef_table {
    &OPENCL
}

#[unsafe(no_mangle)]
extern "C" fn optdef_hip_table() -> &'static optdef_table {
    &HIP
}

fn opencl(options: Option<&optdef_options>) -> Result<&Parsed, optdef_status> {
    let (options, catalog) = accepted(options)?;
    catalog.opencl.map(|_| options).ok_or(optdef_status::WrongTable)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_work_group_size(
    options: Option<&optdef_options>,
    build: Option<&optdef_build>,
    size: Out<'_, [u32; 3]>,
) -> optdef_status {
    answer(size, || {
        opencl(options)?.work_group_size(required(build)?.borrowed()).ok_or(optdef_status::Absent)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_available_registers(
    options: Option<&optdef_options>,
    build: Option<&optdef_build>,
    registers: Out<'_, u32>,
) -> optdef_status {
    answer(registers, || {
        opencl(options)?
            .available_registers(required(build)?.borrowed())
            .ok_or(optdef_status::Absent)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_equal_ignoring_frontend(
    a: Option<&optdef_options>,
    b: Option<&optdef_options>,
    equal: Out<'_, bool>,
) -> optdef_status {
    answer(equal, || Ok(opencl(a)?.eq_ignoring_frontend(opencl(b)?)))
}

/// # Safety
///
/// As for [`merge_with`].
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_merge_link(
    options: *mut optdef_options,
    link: *const optdef_options,
    unit: u32,
) -> optdef_status {
    let unit = match unit {
        1 => Unit::Object,
        2 => Unit::Library,
        _ => return optdef_status::BadArgument,
    };
    // SAFETY: the caller's promise is the same.
    status(|| unsafe {
        opencl(link.as_ref())?;
        merge_with(options, link, &|into, from| into.merge_link(from, unit))
    })
}
