//! The functions of the headers that the Rust tests call. The C programs call them all.

use std::ffi::{c_char, c_void};

pub type Handle = *mut c_void;
pub type Table = *const c_void;
pub type Text = *const c_char;
pub type List = *const Text;

#[repr(C)]
pub struct Descriptor {
    pub id: u32,
    pub info: u32,
    pub value_type: u32,
    pub standing: u32,
    pub name: Text,
    pub help: Text,
    pub default_value: Text,
    pub bare_value: Text,
    pub patterns: List,
    pub names: List,
    pub values: List,
    pub modes: List,
    pub stages: List,
}

/// Room for an `optdef_argument`.
pub type Argument = [usize; 16];

unsafe extern "C" {
    pub safe fn optdef_opencl_table() -> Table;
    pub safe fn optdef_hip_table() -> Table;
    pub fn optdef_table_parse(table: Table, text: Text, flags: u32) -> Handle;
    pub fn optdef_table_parse_args(table: Table, args: List, count: usize, flags: u32) -> Handle;
    pub fn optdef_free(options: Handle);
    pub fn optdef_ok(options: Handle) -> bool;
    pub fn optdef_log(options: Handle) -> Text;
    pub fn optdef_raw(options: Handle, text: *mut Text) -> i32;
    pub fn optdef_is_dump_flag_set(options: Handle, flags: u64) -> bool;
    pub fn optdef_is_seen(options: Handle, id: u32, seen: *mut bool) -> i32;
    pub fn optdef_is_written(options: Handle, id: u32, written: *mut bool) -> i32;
    pub fn optdef_get_bool(options: Handle, id: u32, value: *mut bool) -> i32;
    pub fn optdef_get_int(options: Handle, id: u32, value: *mut i64) -> i32;
    pub fn optdef_get_uint(options: Handle, id: u32, value: *mut u64) -> i32;
    pub fn optdef_get_enum(options: Handle, id: u32, value: *mut u32) -> i32;
    pub fn optdef_get_string(options: Handle, id: u32, value: *mut Text) -> i32;
    pub fn optdef_get_uint_list(
        options: Handle,
        id: u32,
        items: *mut u64,
        capacity: usize,
        count: *mut usize,
    ) -> i32;
    pub fn optdef_sink_args(options: Handle, sink: u32, args: *mut List, count: *mut usize) -> i32;
    pub fn optdef_cache_key(options: Handle, stage: u32, key: *mut [u8; 32]) -> i32;
    pub fn optdef_last(
        options: Handle,
        wanted: *const u32,
        count: usize,
        last: *mut Argument,
    ) -> i32;
    pub fn optdef_unclaimed(options: Handle, argument: *mut Argument) -> i32;
    pub fn optdef_flag(options: Handle, on: u32, off: u32, is_on: *mut bool) -> i32;
    pub fn optdef_values(
        options: Handle,
        wanted: *const u32,
        count: usize,
        items: *mut [usize; 2],
        capacity: usize,
        total: *mut usize,
    ) -> i32;
    pub fn optdef_merge(options: Handle, other: Handle) -> i32;
    pub fn optdef_table_describe(table: Table, id: u32, descriptor: *mut *const Descriptor) -> i32;
    pub fn optdef_descriptor_free(descriptor: *const Descriptor);
}
