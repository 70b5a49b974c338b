//! Questions about a result as a whole.

use std::ffi::c_char;

use super::boundary::{Out, Status, answer, answer_array, required};
use super::handle::{Handle, accepted, either};

#[unsafe(no_mangle)]
extern "C" fn optdef_ok(options: Option<&Handle>) -> bool {
    accepted(options).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn optdef_raw(options: Option<&Handle>, text: Out<'_, *const c_char>) -> Status {
    answer(text, || Ok(required(options)?.raw()?.as_ptr()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_sink_args(
    options: Option<&Handle>,
    sink: u32,
    args: Out<'_, *const *const c_char>,
    count: Out<'_, usize>,
) -> Status {
    answer_array(args, count, || Ok(required(options)?.sink(sink)?.as_array()))
}

#[unsafe(no_mangle)]
extern "C" fn optdef_cache_key(
    options: Option<&Handle>,
    stage: u32,
    key: Out<'_, [u8; 32]>,
) -> Status {
    answer(key, || {
        let (options, catalog) = accepted(options)?;
        let key = either!(options, it => it.cache_key(catalog.stage(stage)?));
        Ok(*key.as_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_status_message(status: i32) -> *const c_char {
    let messages = [
        (Status::Ok, c"success"),
        (Status::Absent, c"there is no value"),
        (Status::Null, c"a pointer is null"),
        (Status::Refused, c"the options were refused"),
        (Status::UnknownId, c"the table has no such option, sink or stage"),
        (Status::WrongType, c"the option has no variable of this type"),
        (Status::WrongTable, c"the options are of the wrong table for this call"),
        (Status::BadArgument, c"a flag or constant is unknown"),
        (Status::Internal, c"a fault in optdef"),
        (Status::BadTable, c"this library cannot use the generated table"),
        (Status::BadValue, c"a value does not fit"),
    ];
    let known = messages.into_iter().find(|&(known, _)| known as i32 == status);
    known.map_or(c"unknown status", |(_, message)| message).as_ptr()
}
