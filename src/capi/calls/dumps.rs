//! One build for one device, and its dumps.

use std::ffi::c_char;

use bitflags::bitflags;

use super::text::optdef_text_free;
use crate::capi::boundary::{CText, Out, answer, caught, given, optdef_status, required, status};
use crate::capi::handle::{Content, accepted, optdef_options};
use crate::options::dumps::{Build, Dumps, name};

bitflags! {
    /// `OPTDEF_BUILD_*`
    struct BuildFlags: u32 {
        const CPU = 1;
        const ENCRYPTED = 2;
    }
}

/// A [`Build`] that owns its names. They go only into file names, where all but ASCII becomes `_`,
/// so reading them as lossy UTF-8 loses nothing.
pub(super) struct optdef_build {
    flags: BuildFlags,
    target: String,
    number: u32,
    kernel: String,
}

impl optdef_build {
    pub fn borrowed(&self) -> Build<'_> {
        let device = if self.flags.contains(BuildFlags::CPU) { Build::cpu } else { Build::gpu };
        let build = device(&self.target).number(self.number);
        let build =
            if self.flags.contains(BuildFlags::ENCRYPTED) { build.encrypted() } else { build };
        if self.kernel.is_empty() { build } else { build.kernel(&self.kernel) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_new(
    target: CText,
    number: u32,
    flags: u32,
    build: Out<'_, Box<optdef_build>>,
) -> optdef_status {
    answer(build, || {
        let flags = BuildFlags::from_bits(flags).ok_or(optdef_status::BadArgument)?;
        let (target, kernel) = (target.lossy().into_owned(), String::new());
        Ok(Box::new(optdef_build { flags, target, number, kernel }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_set_number(
    build: Option<&mut optdef_build>,
    number: u32,
) -> optdef_status {
    status(|| required(build).map(|build| build.number = number))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_set_kernel(
    build: Option<&mut optdef_build>,
    kernel: CText,
) -> optdef_status {
    status(|| required(build).map(|build| build.kernel = kernel.lossy().into_owned()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_build_free(build: Option<Box<optdef_build>>) {
    drop(build);
}

fn dumps<'d>(
    options: Option<&'d optdef_options>,
    build: Build<'d>,
) -> Result<Dumps<'d, u64>, optdef_status> {
    let handle = required(options)?;
    handle.catalog()?.table.0.dumps.ok_or(optdef_status::WrongTable)?;
    match &handle.content {
        Content::View(view) => Ok(view.view().dumps(build)),
        _ => Ok(accepted(options)?.0.dumps(build)),
    }
}

fn is_set(options: Option<&optdef_options>, build: Build<'_>, dump_flags: u64) -> bool {
    caught(|| dumps(options, build).is_ok_and(|dumps| dumps.is_set(dump_flags))) == Some(true)
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_dump_flag_set(options: Option<&optdef_options>, dump_flags: u64) -> bool {
    match accepted(options) {
        Ok((options, _)) => options.is_dump_flag_set(dump_flags),
        Err(_) => is_set(options, Build::gpu(""), dump_flags),
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_is_dump_flag_set_for(
    options: Option<&optdef_options>,
    build: Option<&optdef_build>,
    dump_flags: u64,
) -> bool {
    build.is_some_and(|build| is_set(options, build.borrowed(), dump_flags))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_reserve_dumps(
    options: Option<&optdef_options>,
    build: Option<&mut optdef_build>,
    reason: Out<'_, *const c_char>,
) -> optdef_status {
    status(|| {
        let build = required(build)?;
        let dumps = dumps(options, build.borrowed())?;
        #[cfg(windows)]
        let reserved = dumps.reserve_at(crate::capi::windows::path);
        #[cfg(not(windows))]
        let reserved = dumps.reserve();
        match reserved {
            Ok(reserved) => build.number = reserved.build().number,
            Err(error) => {
                if let Some(reason) = reason {
                    reason.write(given(error.to_string())?);
                }
                return Err(optdef_status::File);
            }
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_dump_path(
    options: Option<&optdef_options>,
    build: Option<&optdef_build>,
    suffix: CText,
    path: Out<'_, *const c_char>,
) -> optdef_status {
    answer(path, || {
        let dumps = dumps(options, required(build)?.borrowed())?;
        given(name::path(dumps.prefix().as_os_str(), dumps.build(), &suffix.text()))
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
