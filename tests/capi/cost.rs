//! What the C interface allocates, on top of the parser.

use crate::client::{Options, constant};
use crate::ffi;

fn allocations<T>(work: impl FnOnce() -> T) -> u64 {
    allocation_counter::measure(|| drop(std::hint::black_box(work()))).count_total
}

#[test]
fn a_parse_adds_a_box_and_its_variables_to_parse_owned() {
    let text = c"-cl-std=CL2.0 -D N=4 -I include -save-temps";
    let in_rust = allocations(|| optdef::opencl::parser().parse_owned(text.to_str().unwrap()));
    assert!(Options::parse("", 0).ok(), "the first use loads the table");
    // SAFETY: these are terminated strings.
    let parse =
        |text| Options(unsafe { ffi::optdef_table_parse(ffi::optdef_opencl_table(), text, 0) });
    let in_c = |text| allocations(|| parse(text));
    assert_eq!(in_c(text.as_ptr()), in_rust + 2);
    assert_eq!(in_c(c"".as_ptr()), 1);
}

#[test]
fn queries_allocate_nothing() {
    let options = Options::parse("-g -save-temps=out", 0);
    let [debug, level, prefix] =
        ["debug", "opt_level", "dump_prefix"].map(|id| constant(&["opencl_id", id]));
    let (isa, three) = (constant(&["dump_isa"]), constant(&["opencl_opt_level_3"]));
    assert!(allocations(|| options.string(prefix)) > 0, "the first call makes the string");
    let queries = || {
        // SAFETY: the handle is live.
        assert!(options.ok() && unsafe { ffi::optdef_is_dump_flag_set(options.0, isa.into()) });
        assert_eq!(options.ask(ffi::optdef_is_seen, debug), Ok(true));
        assert_eq!(options.ask(ffi::optdef_get_bool, debug), Ok(true));
        assert_eq!(options.ask(ffi::optdef_get_enum, level), Ok(three));
        assert_eq!(options.string(prefix).unwrap(), "out");
    };
    assert_eq!(allocations(queries), 0);
}

#[test]
fn queries_for_arguments_allocate_nothing() {
    let options = Options::parse("-O2 -D A -D \"B C\" -cl-opt-disable", 0);
    let [define, level, disable] =
        ["define", "opt_level", "opt_disable"].map(|id| constant(&["opencl_id", id]));
    let (mut argument, mut spans, mut total, mut is_on) = ([0; 16], [[0; 2]; 2], 0, true);
    // SAFETY: the handle is live, and each result has room.
    let queries = || unsafe {
        assert_eq!(ffi::optdef_unclaimed(options.0, &mut argument), 1);
        assert_eq!(ffi::optdef_last(options.0, &define, 1, &mut argument), 0);
        assert_eq!(ffi::optdef_flag(options.0, level, disable, &mut is_on), 0);
        assert_eq!(ffi::optdef_values(options.0, &define, 1, spans.as_mut_ptr(), 2, &mut total), 0);
    };
    assert_eq!(allocations(queries), 0);
    assert_eq!((is_on, total, spans[1][1]), (false, 2, "B C".len()));
}

#[test]
#[cfg(unix)]
fn an_empty_log_allocates_nothing_and_a_sink_twice() {
    let options = Options::parse("-DA -DB=1 -Iinclude -cl-mad-enable", 0);
    assert_eq!(allocations(|| options.log().len()), 0);
    let (clang, mut args) = (constant(&["opencl_sink_clang"]), std::ptr::null());
    // SAFETY: the handle is live.
    let sink =
        || unsafe { ffi::optdef_sink_args(options.0, clang, &mut args, std::ptr::null_mut()) };
    assert_eq!(allocations(sink), 2);
}
