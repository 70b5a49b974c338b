//! Dumps that a table declares, and the OpenCL operations of a table that extends that one.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, thread};

use optdef::codegen::TableFile;
use optdef::diagnostic::Code;
use optdef::dumps::Build;
use optdef::opencl::{self, Unit};
use optdef::{Parser, Table, Value};

const PHASES: &str = r#"
    mask.phase.bits = { ast = 0x1, ir = 0x2, far = 0x100_0000_0000 }
    option.dumps = { spell = "-dump=<phase>,...", type = "phase", help = "Keep these." }
    option.to    = { spell = "-to=<path>", type = "string", help = "Name them so." }
"#;

fn read(text: &str) -> Result<TableFile, optdef::Diagnostics> {
    TableFile::parse("toy.def.toml", &format!("format = 1\n{text}"))
}

fn load(text: &str) -> Table {
    read(text).unwrap().table()
}

/// The selected bits, and the name of the dump `.ll`.
fn dumps(table: Table, line: &str, build: Build<'_>) -> (u64, String) {
    let options = Parser::new(table).parse(line).unwrap();
    let dumps = options.dumps(build);
    (dumps.flags(), dumps.path(".ll").display().to_string())
}

const BUILD: Build<'_> = Build::cpu("x86").number(3);

#[test]
fn a_table_says_which_options_select_and_name_its_dumps() {
    let table = load(&format!("{PHASES}dumps = {{ mask = 'dumps', prefix = 'to' }}"));
    assert_eq!(dumps(table, "", BUILD), (0, "_toy_3_x86.ll".into()));
    assert_eq!(dumps(table, "-dump=ir,far -to=k", BUILD), (0x100_0000_0002, "k_3_x86.ll".into()));
    assert_eq!(dumps(table, "-dump=ir", Build::cpu("")).1, "_toy_0.ll");
    assert_eq!(dumps(table, "-dump=ir,ast", BUILD.encrypted()).0, 0);

    let declared = "dumps = { mask = 'dumps', default_prefix = 'tmp', encrypted = 'ast' }";
    let table = load(&format!("{PHASES}{declared}"));
    assert_eq!(dumps(table, "-dump=ir,ast -to=k", BUILD.encrypted()), (1, "tmp_3_x86.ll".into()));
}

#[test]
fn a_declaration_that_does_not_fit_is_a_fault() {
    for (keys, code) in [
        ("prefix = 'to'", Code::MissingKey),
        ("mask = 'dump'", Code::UnknownName),
        ("mask = 'to'", Code::InvalidKey),
        ("mask = 'dumps', prefix = 'dumps'", Code::InvalidKey),
        ("mask = 'dumps', encrypted = 'asm'", Code::UnknownName),
    ] {
        let faults = read(&format!("{PHASES}dumps = {{ {keys} }}")).unwrap_err();
        assert!(faults.iter().map(|fault| fault.code()).eq([code]), "{keys}: {faults}");
    }
}

#[test]
fn a_table_that_has_its_dumps_by_the_ids_of_its_options_keeps_them() {
    let table = load(
        "mask.phase.bits = { ir = 0x2, dll = 0x10 }
        option.dump_flags  = { spell = '-dump=<phase>,...', type = 'phase', help = 'Keep.' }
        option.dump_prefix = { spell = '-to=<path>', type = 'path', help = 'Name.' }",
    );
    assert_eq!(dumps(table, "-dump=ir", BUILD), (2, "_hip__3_x86.ll".into()));
    assert_eq!(dumps(table, "-dump=ir,dll -to=k", BUILD.encrypted()), (0x10, "k_3_x86.ll".into()));
}

#[test]
fn a_fork_inherits_the_dumps_less_what_it_removes() {
    let fork = load("table.extends = 'hip'\ndumps.default_prefix = 'mine'");
    assert_eq!(dumps(fork, "--save-temps", BUILD), (0x187f, "mine_3_x86.ll".into()));
    let fork = load("table.extends = 'hip'\noption.dump_flags.base = 'remove'");
    assert_eq!(dumps(fork, "--save-temps", BUILD).0, 0);
}

#[test]
fn builds_at_the_same_time_reserve_different_names() {
    let folder = tempfile::tempdir().unwrap();
    let options = opencl::parse("-save-temps").unwrap();
    let prefix = folder.path().join("k");
    let reserve = || options.dumps(Build::gpu("gfx90a")).with_prefix(&prefix).reserve().unwrap();
    let names: HashSet<_> = thread::scope(|scope| {
        let builds: Vec<_> = (0..16).map(|_| scope.spawn(|| reserve().path(".s"))).collect();
        builds.into_iter().map(|build| build.join().unwrap()).collect()
    });
    assert_eq!(names.len(), 16);
    assert_eq!(reserve().path(".s"), folder.path().join("k_16_gfx90a.s"));
}

#[test]
fn reserving_leaves_no_file_without_dumps_and_names_a_missing_folder() {
    let folder = tempfile::tempdir().unwrap();
    let reserve = |line, prefix: &Path| {
        opencl::parse(line).unwrap().dumps(BUILD).with_prefix(prefix).reserve().map(drop)
    };
    reserve("-g", &folder.path().join("k")).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    let error = reserve("-save-temps", &folder.path().join("gone/k")).unwrap_err();
    assert!(error.to_string().contains("k_3.reserved"), "{error}");
}

#[test]
fn a_fork_has_every_opencl_operation() {
    // Removing an early row moves all the others.
    let fork = load("table.extends = 'opencl'\noption.include.base = 'remove'");
    let compile = |line| Parser::new(fork).parse(line).unwrap();
    let gpu = Build::gpu("gfx90a");
    assert_eq!(compile("-wgs=512").work_group_size(gpu), Some([512, 1, 1]));
    assert_eq!(compile("-wgs=512").available_registers(gpu), Some(32));
    assert!(compile("-DA").eq_ignoring_frontend(&compile("-DB")));
    assert!(!compile("-O1").eq_ignoring_frontend(&compile("-O2")));
    assert!(compile("-h").log().contains("-cl-std="));

    let link = Parser::new(fork).mode(fork.modes().nth(1).unwrap());
    let (link, flushes) =
        (link.parse("-cl-denorms-are-zero").unwrap(), fork.option("denorms_are_zero"));
    for (line, unit, is_taken) in [
        ("", Unit::Object, true),
        ("-create-library", Unit::Library, false),
        ("-create-library -enable-link-options", Unit::Library, true),
    ] {
        let mut input = compile(line);
        input.merge_link(&link, unit).unwrap();
        assert_eq!(input.get(flushes.unwrap()), Some(Value::Bool(is_taken)), "{line}");
    }
}
