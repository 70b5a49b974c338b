//! The OpenCL conformance cases, through `parseAllOptions` and `parseLinkOptions`.

use serde_json::{Value as Json, json};

use crate::client::{DropIn, read};
use crate::reference::{self, Line};

fn strings(array: &Json) -> Vec<&str> {
    array.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}

/// The string that clr would parse for `case`. `None` if its interface cannot say what the case
/// does: it has no internal build, and it joins the environment's options to the string itself.
fn text(case: &Json) -> Option<String> {
    let text = case["options"].as_str().filter(|_| case["internal"] != true)?;
    let Some(environment) = case["env"].as_object() else { return Some(text.to_owned()) };
    let call = if case["mode"] == "link" { "LINK" } else { "BUILD" };
    let appended = ["OPTIONS", "OPTIONS_APPEND"]
        .into_iter()
        .filter_map(|suffix| environment.get(&format!("AMD_OCL_{call}_{suffix}"))?.as_str());
    let joined = [text].into_iter().chain(appended).collect::<Vec<_>>().join(" ");
    (case.get("error").is_none() && !text.contains("-ignore-env")).then_some(joined)
}

struct Reference {
    options: Vec<Line>,
    fields: Vec<Line>,
}

impl Reference {
    fn check(&self, case: &Json, text: &str, result: &Json) {
        assert_eq!(result["text"], text);
        assert_eq!(result["accepted"], case.get("error").is_none(), "{case}\n{}", result["log"]);
        if result["accepted"] == false {
            let mut wanted = strings(&case["error"]).into_iter().chain(case["suggestion"].as_str());
            let log = result["log"].as_str().unwrap();
            return assert!(wanted.all(|part| log.contains(part)), "{case}\n{log}");
        }

        let seen = strings(&case["seen"]);
        let ids = self.options.iter().map(|option| option["id"].as_str());
        assert_eq!(
            strings(&result["seen"]),
            ids.filter(|id| seen.contains(id)).collect::<Vec<_>>()
        );
        self.fields.iter().for_each(|field| self.check_field(field, case, result));

        for sink in ["clang", "finalizer"] {
            assert_eq!(strings(&result[sink]), strings(&case["sinks"][sink]), "{case}");
        }
        for sink in ["clc", "llvm"] {
            let flat: String =
                strings(&case["sinks"][sink]).iter().flat_map(|it| [" ", it]).collect();
            assert_eq!(result[sink], flat, "{case}");
        }
    }

    fn check_field(&self, field: &Line, case: &Json, result: &Json) {
        let (id, found) = (field["id"].as_str(), &result["fields"][&field["field"]]);
        let option = self.options.iter().find(|option| option["id"] == id).unwrap();
        let changed = case["variables"].get(id);
        if id == "work_group_size" {
            assert_eq!(&result["sizes"], changed.unwrap_or(&json!([-1, -1, -1])), "{case}");
            assert_eq!(found.is_string(), changed.is_some(), "{case}");
        } else if option["type"] == "-" {
            // The cases do not list what was written, but it must be in the string.
            let is_seen = strings(&case["seen"]).contains(&id);
            let text = result["text"].as_str().unwrap().replace('"', "");
            let is_written = |value: &str| is_seen && value.split(',').all(|it| text.contains(it));
            assert!(found.as_str().is_none_or(is_written), "{id} of {case} is {found}");
        } else {
            let default = serde_json::from_str(&option["default"]).unwrap();
            assert_eq!(found, changed.unwrap_or(&default), "{id} of {case}");
        }
    }
}

fn check_all(drop_in: &DropIn) {
    let all = reference::cases();
    let cases: Vec<_> = all.iter().filter_map(|case| Some((case, text(case)?))).collect();
    assert_eq!((cases.len(), all.len()), (939, 965));
    let input = cases
        .iter()
        .map(|(case, text)| format!("{}{text}\0", if case["mode"] == "link" { 'l' } else { 'c' }));

    drop_in.write("input", &input.collect::<String>());
    let output = drop_in.output(include_str!("report.cpp"));
    assert_eq!(output.lines().count(), cases.len());
    let reference = Reference { options: reference::options(), fields: reference::fields() };
    for ((case, text), line) in cases.iter().zip(output.lines()) {
        reference.check(case, text, &serde_json::from_str(line).unwrap());
    }
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn the_cases_pass_with_the_opencl_table() {
    check_all(&DropIn::new(None));
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn the_cases_pass_with_a_fork() {
    check_all(&DropIn::new(Some(&read("tests/clr/fork.def.toml"))));
}
