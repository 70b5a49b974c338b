//! The constants of the headers. `src/capi/bundled_header.rs` checks that they are up to date.

use optdef::table::{Info, ValueNeed};

use crate::client::{constant, read};

/// Programs have these compiled in. If one changes, do not update this test: put the number back.
#[test]
fn numbers_never_change() {
    for (name, number) in [
        ("opencl_id_define", 0x0c9c_c996),
        ("opencl_id_cl_std", 0x765f_0f08),
        ("opencl_id_xnack", 0x320c_12c0),
        ("opencl_cl_std_cl2_0", 0x6bd3_1057),
        ("opencl_sink_clang", 0x44a2_e9e8),
        ("opencl_stage_backend", 0x2148_51a0),
        ("hip_id_offload_arch", 0x7bc0_656f),
        ("hip_sink_clang", 0x27f1_1210),
        ("hip_stage_backend", 0x6ee0_6568),
        ("dump_isa", 0x40),
    ] {
        assert_eq!(constant(&[name]), number, "{name}");
    }
}

#[test]
fn the_info_constants_decode_as_rust_does() {
    let every_option = optdef::opencl::TABLE.options().chain(optdef::hip::TABLE.options());
    // No bundled option has the form `-W[no-]`.
    let w_form = Info::from_bits(3 << 8 | (ValueNeed::Disallowed as u32) << 6);
    for info in every_option.map(|option| option.info()).chain([w_form.unwrap()]) {
        let bits = |words: &[&str]| info.bits() & constant(&[&["info"], words].concat());
        for (field, value) in [
            ("type", info.value_type().to_string()),
            ("value", info.value_need().to_string()),
            ("form", info.form().to_string().replace('-', "")),
            ("visibility", info.visibility().to_string()),
        ] {
            assert_eq!(bits(&[field, "mask"]), constant(&["info", field, &value]), "{info:?}");
        }
        for (name, group) in optdef::table::Groups::all().iter_names() {
            assert_eq!(bits(&["group", name]) != 0, info.groups().contains(group));
        }
        for (name, separator) in optdef::table::Separators::all().iter_names() {
            assert_eq!(bits(&["separator", name]) != 0, info.separators().contains(separator));
        }
        assert_eq!(bits(&["alias"]) != 0, info.is_alias());
    }
}

#[test]
fn the_version_is_the_crates() {
    let header = read("include/optdef_table.h");
    let parts = [
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ];
    let number = parts.iter().fold(0, |sum, part| sum * 100 + part.parse::<u32>().unwrap());
    let [major, minor, patch] = parts;
    let expected = format!(
        "#define OPTDEF_VERSION_MAJOR  {major}
#define OPTDEF_VERSION_MINOR  {minor}
#define OPTDEF_VERSION_PATCH  {patch}
#define OPTDEF_VERSION_NUMBER {number}
#define OPTDEF_VERSION        \"{major}.{minor}.{patch}\""
    );
    assert!(header.contains(&expected), "optdef_table.h should have\n{expected}");
}
