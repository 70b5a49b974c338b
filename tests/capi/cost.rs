//! What the C interface allocates, on top of the parser.

use crate::client::{Options, constant};
use crate::ffi;

fn allocations<T>(work: impl FnOnce() -> T) -> u64 {
    allocation_counter::measure(|| drop(std::hint::black_box(work()))).count_total
}

#[test]
fn a_parse_adds_one_box_to_parse_owned() {
    let text = c"-cl-std=CL2.0 -D N=4 -I include -save-temps";
    let in_rust = allocations(|| optdef::opencl::parser().parse_owned(text.to_str().unwrap()));
    // SAFETY: these are terminated strings.
    let in_c = |text| allocations(|| Options(unsafe { ffi::optdef_parse(text, 0) }));
    assert_eq!(in_c(text.as_ptr()), in_rust + 1);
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
        assert!(options.ok() && unsafe { ffi::optdef_is_dump_flag_set(options.0, isa) });
        assert_eq!(options.ask(ffi::optdef_is_seen, debug), Ok(true));
        assert_eq!(options.ask(ffi::optdef_get_bool, debug), Ok(true));
        assert_eq!(options.ask(ffi::optdef_get_enum, level), Ok(three));
        assert_eq!(options.string(prefix).unwrap(), "out");
    };
    assert_eq!(allocations(queries), 0);
}
