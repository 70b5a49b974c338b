//! `optdef_build`: one build for one device, and the answers that depend on it.

use std::ffi::c_char;

use bitflags::bitflags;

use super::boundary::{
    Out, Status, Text, answer, given, optdef_text_free, os_str, required, status,
};
use super::handle::{Handle, accepted, either};
use crate::options::dumps::{Build, Dumps};

bitflags! {
    /// `OPTDEF_BUILD_*`
    struct Flags: u32 {
        const CPU = 1;
        const ENCRYPTED = 2;
    }
}

/// `optdef_build`: a [`Build`] that owns its names.
struct OwnedBuild {
    flags: Flags,
    target: String,
    number: u32,
    kernel: Option<String>,
}

impl OwnedBuild {
    fn borrowed(&self) -> Build<'_> {
        let device = if self.flags.contains(Flags::CPU) { Build::cpu } else { Build::gpu };
        let build = device(&self.target).number(self.number);
        let build = if self.flags.contains(Flags::ENCRYPTED) { build.encrypted() } else { build };
        self.kernel.as_ref().map_or(build, |kernel| build.kernel(kernel))
    }
}

/// A name goes only into file names, where all but ASCII becomes `_`, so this loses nothing.
fn name(text: &Text) -> String {
    text.lossy().into_owned()
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_new(
    target: Text,
    number: u32,
    flags: u32,
    build: Out<'_, Box<OwnedBuild>>,
) -> Status {
    answer(build, || {
        let flags = Flags::from_bits(flags).ok_or(Status::BadArgument)?;
        Ok(Box::new(OwnedBuild { flags, target: name(&target), number, kernel: None }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_set_number(build: Option<&mut OwnedBuild>, number: u32) -> Status {
    status(|| required(build).map(|build| build.number = number))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_set_kernel(build: Option<&mut OwnedBuild>, kernel: Text) -> Status {
    status(|| {
        required(build)?.kernel = Some(name(&kernel)).filter(|name| !name.is_empty());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_free(build: Option<Box<OwnedBuild>>) {
    drop(build);
}

#[inline]
fn dumps<'d>(options: Option<&'d Handle>, build: Build<'d>) -> Result<Dumps<'d, u64>, Status> {
    let (options, _) = accepted(options)?;
    options.record().table.dumps.ok_or(Status::WrongTable)?;
    Ok(either!(options, it => Dumps::new(it, build)))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_dump_flag_set(options: Option<&Handle>, dump_flags: u32) -> bool {
    let flags = dump_flags.into();
    dumps(options, Build::gpu("")).is_ok_and(|dumps| dumps.is_set(flags))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_dump_flag_set_for(
    options: Option<&Handle>,
    build: Option<&OwnedBuild>,
    dump_flags: u32,
) -> bool {
    let flags = dump_flags.into();
    build.is_some_and(|build| dumps(options, build.borrowed()).is_ok_and(|it| it.is_set(flags)))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_dump_path(
    options: Option<&Handle>,
    build: Option<&OwnedBuild>,
    suffix: Text,
    path: Out<'_, *const c_char>,
) -> Status {
    answer(path, || {
        // The suffix need not be UTF-8, and only its length bears on the rest of the name.
        let suffix = suffix.bytes();
        let named = dumps(options, required(build)?.borrowed())?.path(&"_".repeat(suffix.len()));
        let named = named.as_os_str().as_encoded_bytes();
        let whole = [&named[..named.len() - suffix.len()], suffix].concat();
        given(os_str(&whole).ok_or(Status::BadArgument)?)
    })
}

/// # Safety
///
/// `path` is null, or came from [`optdef_dump_path`] and has not been changed or freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn optdef_path_free(path: *const c_char) {
    // SAFETY: the caller's promise is the same.
    unsafe { optdef_text_free(path) }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_work_group_size(
    options: Option<&Handle>,
    build: Option<&OwnedBuild>,
    size: Out<'_, [u32; 3]>,
) -> Status {
    answer(size, || {
        let build = required(build)?.borrowed();
        accepted(options)?.0.opencl()?.work_group_size(build).ok_or(Status::Absent)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_available_registers(
    options: Option<&Handle>,
    build: Option<&OwnedBuild>,
    registers: Out<'_, u32>,
) -> Status {
    answer(registers, || {
        let build = required(build)?.borrowed();
        accepted(options)?.0.opencl()?.available_registers(build).ok_or(Status::Absent)
    })
}
