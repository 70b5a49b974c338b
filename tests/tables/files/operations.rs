//! A crate with a table that declares dumps, and with a fork of the OpenCL table.

#![cfg(test)]

use std::path::Path;

use renamed::dumps::Build;
use renamed::opencl::Unit;

mod own {
    renamed::include_table!("own");
}

mod fork {
    renamed::include_table!("fork");
}

#[test]
fn dumps_are_typed_by_the_tables_own_mask() {
    use own::Phase;
    let (options, build) = (own::parse("-keep=ir,wide").unwrap(), Build::gpu("gfx90a").number(3));
    assert!(options.is_dump_flag_set(Phase::WIDE) && !options.is_dump_flag_set(Phase::AST));
    assert_eq!(options.dumps(build).flags(), Phase::IR | Phase::WIDE);
    assert_eq!(options.dumps(build.encrypted()).flags(), Phase::WIDE);
    assert_eq!(options.dumps(build).path(".ll"), Path::new("_own_3_gfx90a.ll"));

    let options = own::parse("-keep=ast -keep-as=k").unwrap();
    let reserve = || options.dumps(build).reserve().unwrap().path(".ast");
    assert_eq!([reserve(), reserve()], ["k_3_gfx90a.ast", "k_4_gfx90a.ast"].map(Path::new));
}

#[test]
fn a_fork_answers_for_a_build() {
    let (options, build) = (fork::parse("-wgs=512 -save-temps=k -h").unwrap(), Build::gpu("gfx90a"));
    assert_eq!(options.work_group_size(build), Some([512, 1, 1]));
    assert_eq!(options.available_registers(build), Some(32));
    assert!(options.dumps(build).is_set(fork::DumpFlags::CL));
    assert_eq!(options.dumps(build).path(".cl"), Path::new("k_0_gfx90a.cl"));
    assert!(options.log().contains("-waves=<n>"));
    assert_eq!(options.help(), Some(options.log()));
}

#[test]
fn a_fork_links() {
    let parse = |text| fork::parse(text).unwrap();
    assert!(parse("-Ia -waves=2").eq_ignoring_frontend(&parse("-Ib -waves=2")));
    assert!(!parse("-waves=2").eq_ignoring_frontend(&parse("-waves=4")));

    let link = fork::parser().mode(fork::Mode::Link).parse("-cl-denorms-are-zero").unwrap();
    for (text, unit, is_merged) in [
        ("-waves=2", Unit::Object, true),
        ("-create-library", Unit::Library, false),
        ("-create-library -enable-link-options", Unit::Library, true),
    ] {
        let mut options = parse(text);
        options.merge_link(&link, unit).unwrap();
        assert_eq!(options.variables().denorms_are_zero, is_merged, "{text}");
    }
}
