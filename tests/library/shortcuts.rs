//! The parser's shortcuts give what its general way gives.

use optdef::opencl::{self, Sink};
use optdef::{Parser, Value};

use crate::toy;

/// A run is only taken in a string, and only across single spaces.
#[test]
fn a_run_is_read_like_the_words_of_an_array() {
    let long = format!("-DL={}", "x".repeat(700));
    let uses: [&[&str]; 12] = [
        &["-DA"],
        &["-D", "B=1"],
        &["-D_"],
        &["-Dé!"],
        &["-D", "1"],
        &["-D=A"],
        &["-I", "=x"],
        &["-I", "-DA"],
        &["-O2"],
        &["-O"],
        &["-x", "clc"],
        &[&long],
    ];
    for [a, b, c] in
        uses.iter().flat_map(|a| uses.iter().flat_map(move |b| uses.map(|c| [*a, *b, c])))
    {
        // Twenty times over, so that the record has to grow.
        for words in [[a, b, c].concat(), [a, b, c].concat().repeat(20)] {
            let (text, array) = (words.join(" "), opencl::parse_args(&words));
            let describe = |options: &opencl::Options<'_>| {
                let spans: Vec<_> =
                    options.arguments().map(|used| (used.id(), used.span())).collect();
                (
                    spans,
                    options
                        .sink(Sink::Clang)
                        .map(|argument| argument.into_owned())
                        .collect::<Vec<_>>(),
                )
            };
            let faults = |refusal: optdef::Diagnostics| {
                refusal
                    .errors()
                    .map(|error| (error.code(), error.location().unwrap().span()))
                    .collect::<Vec<_>>()
            };
            let [from_text, from_array] = [opencl::parse(&text), array]
                .map(|parsed| parsed.map(|options| describe(&options)).map_err(faults));
            assert_eq!(from_text, from_array, "{text}");
        }
    }
}

#[test]
fn a_separate_value_is_joined_with_its_name_wherever_it_stands() {
    let options = opencl::parse("-D A -D\t\tB -I \"c d\" -D E -Wf,-F -I g").unwrap();
    for _ in 0..2 {
        let clc: Vec<_> = options.sink(Sink::Clc).collect();
        assert_eq!(clc, ["-DA", "-DB", "-Ic d", "-DE", "-F", "-Ig"].map(std::ffi::OsStr::new));
    }
    assert_eq!(options.raw(), "-D A -D\t\tB -I \"c d\" -D E -Wf,-F -I g");
}

#[test]
fn a_rule_that_holds_by_default_runs_for_the_empty_string() {
    let rules = ["when = { a = false }\nset = { n = 1 }", "keep = { m = ['x'] }"];
    for (rule, id, wanted) in [(rules[0], "n", Value::Unsigned(1)), (rules[1], "m", Value::Mask(1))]
    {
        let table = toy::load(&format!(
            "format = 1
             mask.bits = {{ bits = {{ x = 1, y = 2 }} }}
             option.a = {{ spell = '-a', type = 'bool', help = '.' }}
             option.n = {{ spell = '-n<n>', type = 'u32', help = '.' }}
             option.m = {{ spell = '-m<m>', type = 'bits', default = 3, help = '.' }}
             [[rule]]
             {rule}"
        ));
        assert_eq!(
            Parser::new(table).parse("").unwrap().get(table.option(id).unwrap()),
            Some(wanted)
        );
    }
}
