//! The conformance cases, through the generated code.

use optdef::opencl::Mode;
use optdef::settings::Settings;
use optdef::table::{Key, Schema, Variables, Visibility};
use optdef::{Diagnostics, Options, Parser, Value, hip, opencl};
use serde_json::{Value as Json, json};

use crate::support::cases::{cases, reference_options, strings};

fn to_json(value: &Value<'_>) -> Json {
    match value {
        Value::Absent => Json::Null,
        Value::Bool(value) => json!(value),
        Value::Signed(value) => json!(value),
        Value::Unsigned(value) | Value::Mask(value) => json!(value),
        Value::List(items) => items.iter().map(to_json).collect(),
        other => json!(other.to_text().to_str().unwrap()),
    }
}

fn parse<S: Schema>(
    schema: S,
    parser: Parser<S>,
    case: &Json,
) -> Result<Options<'static, S::Variables<'static>>, Diagnostics> {
    let variables = case["env"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, text)| (name, text.as_str().unwrap()));
    let parser = parser.environment(&Settings::from_vars(schema, variables));
    let parser = if case["internal"] == true { parser.internal() } else { parser };
    match case["options"].as_str() {
        Some(text) => parser.parse(text).map(Options::into_owned),
        None => parser.parse_args(strings(&case["args"])),
    }
}

fn accepted<T>(case: &Json, result: Result<T, Diagnostics>) -> Option<T> {
    let refusal = match result {
        Ok(options) => {
            assert!(case.get("error").is_none(), "accepted {case}");
            return Some(options);
        }
        Err(refusal) => refusal,
    };
    assert!(case.get("error").is_some(), "{case}\n{refusal}");
    // The excerpt repeats the input, so it would hold most of the wanted texts by itself.
    let parts = refusal.errors().flat_map(|error| {
        [
            Some(error.message()),
            error.help(),
            error.suggestion(),
            error.location().map(|at| at.source()),
        ]
    });
    let text = parts.flatten().collect::<Vec<_>>().join("\n");
    for wanted in strings(&case["error"]) {
        assert!(text.contains(wanted), "{case}\n{refusal}");
    }
    if let Some(wanted) = case["suggestion"].as_str() {
        assert!(
            refusal.errors().any(|error| error.suggestion() == Some(wanted)),
            "{case}\n{refusal}"
        );
    }
    None
}

fn assert_sink<'a, V: Variables<'a>>(
    options: &Options<'a, V>,
    sink: <V::Schema as Schema>::Sink,
    case: &Json,
) {
    let got: Vec<_> =
        options.sink(sink).map(|argument| argument.to_str().unwrap().to_owned()).collect();
    assert_eq!(got, strings(&case["sinks"][sink.name()]), "{} of {case}", sink.name());
}

fn check_opencl(file: &str, count: usize) {
    let reference = reference_options();
    let cases = cases(file);
    assert_eq!(cases.len(), count);
    for case in &cases {
        let mode = if case["mode"] == "link" { Mode::Link } else { Mode::Compile };
        let Some(options) =
            accepted(case, parse(opencl::Schema, opencl::parser().mode(mode), case))
        else {
            continue;
        };
        for line in reference.iter().filter(|line| line["type"] != "-") {
            let id = *opencl::Id::ALL.iter().find(|id| id.name() == line["id"]).unwrap();
            let default = serde_json::from_str(&line["default"]).unwrap();
            let wanted = case["variables"].get(id.name()).unwrap_or(&default);
            assert_eq!(&to_json(&options.get(id).unwrap()), wanted, "{id} of {case}");
        }
        let mut seen: Vec<_> = options.seen().map(opencl::Id::name).collect();
        seen.sort_unstable();
        assert_eq!(seen, strings(&case["seen"]), "{case}");
        opencl::Sink::ALL.iter().for_each(|&sink| assert_sink(&options, sink, case));
    }
}

#[test]
fn each_option() {
    check_opencl("each-option.jsonl", 547);
}

#[test]
fn combinations() {
    check_opencl("combinations.jsonl", 300);
}

#[test]
fn applications() {
    check_opencl("applications.jsonl", 49);
}

#[test]
fn corrections() {
    check_opencl("corrections.jsonl", 69);
}

#[test]
fn hiprtc() {
    let cases = cases("hip.jsonl");
    assert_eq!(cases.len(), 35);
    for case in &cases {
        let Some(options) = accepted(case, parse(hip::Schema, hip::parser(), case)) else {
            continue;
        };
        for (name, wanted) in case["variables"].as_object().unwrap() {
            let id = *hip::Id::ALL.iter().find(|id| id.name() == name).unwrap();
            assert_eq!(&to_json(&options.get(id).unwrap()), wanted, "{name} of {case}");
        }
        assert_sink(&options, hip::Sink::Clang, case);
    }
}

#[test]
fn the_table_has_the_reference_options() {
    let reference = reference_options();
    assert_eq!((reference.len(), opencl::TABLE.options().len()), (148, 148));
    for line in reference {
        let option = opencl::TABLE.option(&line["id"]).unwrap();
        let modes = option.modes().collect::<Vec<_>>().join(" ");
        let is_retired = matches!(option.status(), optdef::table::Status::Deprecated(_));
        let added = if option.id() == "no_signed_zeros" { " ; -cl-no-signed-zeroes" } else { "" };
        assert_eq!(option.patterns().join(" ; "), line["spellings"].clone() + added);
        assert_eq!(
            modes,
            line["modes"].replace("link-exe", "link").replace("link-lib", "library"),
            "{option:?}"
        );
        assert_eq!(option.info().visibility().to_string(), line["visibility"], "{option:?}");
        assert_eq!(is_retired, line["status"] == "retired", "{option:?}");
        assert_eq!(option.help().is_empty(), is_retired, "{option:?}");
        if let Some(range) = option.value_type().and_then(|of| of.range()) {
            assert_eq!(format!("{}..{}", range.start(), range.end()), line["values"], "{option:?}");
        }
    }
}

/// Where the words differ, clr's says something that its own parser does not do.
#[test]
fn info_words_are_those_of_clr() {
    const GROUPS: u32 = 0xf << 10;
    const SEPARATORS: u32 = 0x7 << 14;
    const VISIBILITY: u32 = 0x3 << 17;
    for line in reference_options().iter().filter(|line| line["clr_info"] != "-") {
        let option = opencl::TABLE.option(&line["id"]).unwrap();
        let clr = u32::from_str_radix(&line["clr_info"][2..], 16).unwrap();
        let differs = match option.id() {
            // Marked both support and internal.
            _ if clr & VISIBILITY == VISIBILITY => {
                assert_eq!(option.info().visibility(), Visibility::Support);
                VISIBILITY
            }
            // Flags that have a separator.
            "legacy" | "binary_is_spirv" => SEPARATORS,
            // In a group that does not take them.
            id if id.starts_with("load_") => GROUPS,
            _ => 0,
        };
        assert_eq!(option.info().bits() & !differs, clr & !differs, "{option:?}");
    }
}
