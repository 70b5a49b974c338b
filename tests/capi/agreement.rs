//! C gets the answers that Rust gets, for every conformance case and every option.

#[cfg(unix)]
use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

use optdef::table::{Descriptor, Key, Label, Schema, Status, Variables};
use optdef::{Diagnostics, Parser, Table, Value, hip, opencl};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;

use crate::client::{Options, constant, list, read, result, status, text};
use crate::ffi;

/// The `OPTDEF_TYPE_*` of an option. A type that C has no getter for fails here.
fn type_name(option: Descriptor) -> &'static str {
    match option.value_type().map(|of| of.to_string()).as_deref() {
        None => "none",
        Some("bool") => "bool",
        Some("i32") => "int",
        Some("u32") => "uint",
        Some("string" | "path") => "string",
        Some("enum") => "enum",
        Some("mask") => "mask",
        Some("u32[3]") => "uint_list",
        Some(other) => panic!("{} has the type {other}, which is new to C", option.id()),
    }
}

/// Tries every getter: those of the option's type give `value`, and the others an error.
fn assert_variable(c: &Options, table: Table, option: Descriptor, value: Option<Value<'_>>) {
    let id = constant(&[table.name(), "id", option.id()]);
    let value = value.unwrap_or(Value::Absent);
    let number = match &value {
        Value::Mask(bits) => bits.to_string(),
        Value::Enum(choice) => constant(&[table.name(), option.id(), choice.name()]).to_string(),
        other => other.to_text().to_string_lossy().into_owned(),
    };
    let joined = |items: Vec<u64>| items.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
    let answers = [
        (&["bool"][..], c.ask(ffi::optdef_get_bool, id).map(|it| it.to_string())),
        (&["int"], c.ask(ffi::optdef_get_int, id).map(|it| it.to_string())),
        (&["uint", "mask"], c.ask(ffi::optdef_get_uint, id).map(|it| it.to_string())),
        (&["enum"], c.ask(ffi::optdef_get_enum, id).map(|it| it.to_string())),
        (&["uint_list"], c.uint_list(id).map(joined)),
    ];
    let own_type = type_name(option);
    let failure = |types: &[&str]| match types.contains(&own_type) {
        true => (value == Value::Absent).then(|| status("absent")),
        false => Some(status("error_wrong_type")),
    };
    for (types, answer) in answers {
        assert_eq!(answer, failure(types).map_or(Ok(number.clone()), Err), "{option:?} {types:?}");
    }
    let text = value.to_text();
    assert_eq!(c.string(id), failure(&["string", "enum"]).map_or(Ok(&*text), Err), "{option:?}");
}

fn assert_same<'a, S: Schema, V: Variables<'a, Schema = S>>(
    c: &Options,
    rust: &Result<optdef::Options<'a, V>, Diagnostics>,
) {
    assert_eq!(c.ok(), rust.is_ok(), "{}", c.log());
    let rust = match rust {
        Ok(options) => options,
        Err(refusal) => return assert_eq!(c.log(), format!("{refusal}\n")),
    };
    let table = rust.table();
    assert_eq!(c.raw(), rust.raw());
    assert!(c.log().starts_with(&rust.warnings().to_string()));
    assert!(c.log().is_empty() || c.log().ends_with('\n'));
    for option in table.options() {
        let number = constant(&[table.name(), "id", option.id()]);
        let id = S::Id::from_descriptor(option).unwrap();
        assert_eq!(c.ask(ffi::optdef_is_seen, number), Ok(rust.is_seen(id)));
        assert_eq!(c.ask(ffi::optdef_is_written, number), Ok(rust.is_written(id)));
        // Most options keep their default in most cases, and the empty string checks those.
        if rust.raw().is_empty() || rust.is_seen(id) || rust.get(id) != option.default_value() {
            assert_variable(c, table, option, rust.get(id));
        }
    }
    for sink in table.sinks() {
        let expected: Vec<_> = rust.sink(Key::from_label(sink).unwrap()).collect();
        assert_eq!(c.sink(constant(&[table.name(), "sink", sink.name()])), expected);
    }
}

fn assert_case<S: Schema>(parser: Parser<S>, flags: u32, case: &Json) {
    let (parser, flags) = match case["internal"] == true {
        true => (parser.internal(), flags | constant(&["parse_internal"])),
        false => (parser, flags),
    };
    if let Some(args) = case["args"].as_array() {
        let args: Vec<_> = args.iter().map(|arg| arg.as_str().unwrap()).collect();
        assert_same(&Options::parse_args(&args, flags), &parser.parse_args(&args));
    } else {
        let text = case["options"].as_str().unwrap();
        assert_same(&Options::parse(text, flags), &parser.parse(text));
    }
}

#[test]
fn on_the_conformance_cases() {
    for file in ["each-option", "combinations", "applications", "corrections", "hip"] {
        for line in read(&format!("tests/cases/{file}.jsonl")).lines() {
            let case: Json = serde_json::from_str(line).unwrap();
            let linker = opencl::parser().mode(opencl::Mode::Link);
            match case["mode"].as_str().unwrap() {
                "compile" => assert_case(opencl::parser(), 0, &case),
                "link" => assert_case(linker, constant(&["parse_link"]), &case),
                _ => assert_case(hip::parser(), constant(&["parse_hip"]), &case),
            }
        }
    }
}

#[test]
fn on_defaults() {
    assert_same(&Options::parse("", 0), &opencl::parse(""));
    assert_same(&Options::parse("", constant(&["parse_hip"])), &hip::parse(""));
}

#[test]
fn on_cache_keys() {
    let text = "-cl-std=CL2.0 -DN=4 -O1 -Wh,x -fbin-as";
    let (c, rust) = (Options::parse(text, 0), opencl::parse(text).unwrap());
    for &stage in opencl::Stage::ALL {
        let key = c.ask(ffi::optdef_cache_key, constant(&["opencl_stage", stage.name()]));
        assert_eq!(&key.unwrap(), rust.cache_key(stage).as_bytes());
    }
    let args = ["-O1", "-DN=4"];
    let c = Options::parse_args(&args, constant(&["parse_hip"]));
    for &stage in hip::Stage::ALL {
        let key = c.ask(ffi::optdef_cache_key, constant(&["hip_stage", stage.name()]));
        assert_eq!(&key.unwrap(), hip::parse_args(args).unwrap().cache_key(stage).as_bytes());
    }
}

#[test]
fn at_the_limit_of_input_and_past_it() {
    for (excess, is_accepted) in [(0, true), (1, false), (2, false), (1 << 20, false)] {
        let text = format!("-DX={}", "x".repeat(optdef::limits::INPUT_BYTES - 4 + excess));
        let options = Options::parse(text, 0);
        assert_eq!(options.ok(), is_accepted);
        assert_eq!(options.log().contains("limit-exceeded"), !is_accepted);
    }
}

#[test]
fn on_descriptors() {
    for (table, in_c) in
        [(opencl::TABLE, ffi::optdef_opencl_table()), (hip::TABLE, ffi::optdef_hip_table())]
    {
        for option in table.options() {
            let id = constant(&[table.name(), "id", option.id()]);
            // SAFETY: the descriptor and its strings are read only until it is freed.
            unsafe {
                let descriptor = result(|out| ffi::optdef_table_describe(in_c, id, out)).unwrap();
                assert_eq!((*descriptor).id, id);
                assert_descriptor(&*descriptor, option);
                ffi::optdef_descriptor_free(descriptor);
            }
        }
    }
}

/// # Safety
///
/// The library made `c`.
unsafe fn assert_descriptor(c: &ffi::Descriptor, option: Descriptor) {
    let standing = match option.status() {
        Status::Current => "current",
        Status::Discouraged(_) => "discouraged",
        Status::Deprecated(_) => "deprecated",
        _ => "ignored",
    };
    assert_eq!(c.standing, constant(&["standing", standing]));
    assert_eq!(c.value_type, constant(&["type", type_name(option)]));
    assert_eq!(c.info, option.info().bits());
    let values = option.value_type().into_iter().flat_map(|of| of.names());
    // SAFETY: the caller's promise.
    unsafe {
        assert_eq!([text(c.name), text(c.help)], [option.id(), option.help()]);
        assert_eq!(list(c.patterns), option.patterns());
        assert_eq!(list(c.names), option.names().collect::<Vec<_>>());
        assert_eq!(list(c.values), values.collect::<Vec<_>>());
        assert_eq!(list(c.modes), option.modes().collect::<Vec<_>>());
        assert_eq!(list(c.stages), option.stages().map(Label::name).collect::<Vec<_>>());
        for (c, rust) in
            [(c.default_value, option.default_value()), (c.bare_value, option.bare_value())]
        {
            let rust = rust.filter(|value| *value != Value::Absent);
            let c = (!c.is_null()).then(|| text(c));
            assert_eq!(c, rust.as_ref().map(Value::to_text).as_deref());
        }
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    /// The first sink that a handle is asked for is cut from a copy of its input.
    #[test]
    fn on_whichever_sink_comes_first(
        words in prop::collection::vec(prop::sample::select(&[
            "-DA", "-D B=1", "-D\tC", "-DQ=\"a b\"", "-I dir", "-I \"\"", "-Iinc", "-w", "-cl-mad-enable",
            "-cl-std=CL2.0", "-cl-fast-relaxed-math", "-Wf,-a,-b", "-Wb,-x,-y", "-g",
        ][..]), 0..8),
    ) {
        let text = words.join(" ");
        let rust = opencl::parse(&text).unwrap();
        for sink in opencl::TABLE.sinks() {
            let expected: Vec<_> = rust.sink(Key::from_label(sink).unwrap()).collect();
            let c = Options::parse(&*text, 0);
            assert_eq!(c.sink(constant(&["opencl", "sink", sink.name()])), expected);
        }
    }

    #[test]
    #[cfg(unix)]
    fn on_any_bytes(
        start in prop::sample::select(&["", "-DX=", "-I", "-save-temps=", "-kernel=", "-Wb,"][..]),
        rest in prop::collection::vec(1..=u8::MAX, 0..12),
    ) {
        let bytes = [start.as_bytes(), &rest].concat();
        assert_same(&Options::parse(&*bytes, 0), &opencl::parse(OsStr::from_bytes(&bytes)));
    }
}
