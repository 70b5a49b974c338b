//! Options from environment variables and profiles.

use optdef::diagnostic::Code;
use optdef::opencl::{self, Mode, OptLevel};
use optdef::settings::Settings;
use optdef::table::Schema;
use optdef::{Parser, hip};

use crate::toy::{self, TOY, only_error, place, texts, values};

pub fn with<S: Schema>(schema: S, variables: &[(&str, &str)]) -> Parser<S> {
    Parser::new(schema).environment(&Settings::from_vars(schema, variables.iter().copied()))
}

const ALL: [(&str, &str); 4] = [
    ("AMD_OCL_BUILD_OPTIONS", "-Wb,build"),
    ("AMD_OCL_BUILD_OPTIONS_APPEND", "-Wb,build-append"),
    ("AMD_OCL_LINK_OPTIONS", "-Wb,link"),
    ("AMD_OCL_LINK_OPTIONS_APPEND", "-Wb,link-append"),
];

#[test]
fn the_profile_stands_between_the_two_variables() {
    let settings = Settings::from_vars(opencl::Schema, ALL);
    let (profile, parser) = ("-Wb,profile", opencl::parser());
    for parser in [
        parser.clone().environment(&settings).profile(profile),
        parser.profile(profile).environment(&settings).environment(&settings),
    ] {
        let options = parser.parse("-Wb,own").unwrap();
        assert_eq!(values(&options), ["own", "build", "profile", "build-append"]);
        let sources: Vec<_> = options.arguments().map(|argument| argument.source()).collect();
        assert_eq!(sources, ["options", ALL[0].0, "profile", ALL[1].0]);
        assert_eq!(options.raw(), "-Wb,own");
    }
}

#[test]
fn a_link_has_variables_of_its_own() {
    let options = with(opencl::Schema, &ALL).mode(Mode::Link).parse("-Wb,own").unwrap();
    assert_eq!(values(&options), ["own", "link", "link-append"]);
}

#[test]
fn the_environment_wins_over_the_application() {
    let options = with(opencl::Schema, &[(ALL[0].0, "-O0")]).parse("-O2 -g").unwrap();
    assert_eq!((options.variables().opt_level, options.variables().debug), (OptLevel::O0, true));
}

#[test]
fn only_the_option_itself_in_the_applications_string_turns_it_off() {
    let parser = with(opencl::Schema, &ALL).profile("-bad");
    assert_eq!(values(&parser.parse("-DA -ignore-env -DB").unwrap()), ["A", "B"]);
    assert_eq!(values(&parser.mode(Mode::Link).parse("-ignore-env").unwrap()), [""; 0]);

    let parser = with(opencl::Schema, &[(ALL[0].0, "-ignore-env"), ALL[1]]);
    let options = parser.parse("-DX=-ignore-env -I -ignore-env").unwrap();
    assert_eq!(values(&options), ["X=-ignore-env", "-ignore-env", "build-append"]);
}

#[test]
fn a_quote_or_a_missing_value_stays_in_its_source() {
    let parser = with(opencl::Schema, &[(ALL[0].0, "-g -I"), (ALL[1].0, "-DB=\" -w")]);
    let report = parser.parse("-DA=\"").unwrap_err();
    let found: Vec<_> = report.iter().map(|error| (error.code(), place(error))).collect();
    assert_eq!(
        found,
        [
            (Code::UnclosedQuote, "options 4..5".to_owned()),
            (Code::MissingValue, "AMD_OCL_BUILD_OPTIONS 3..5".to_owned()),
            (Code::UnclosedQuote, "AMD_OCL_BUILD_OPTIONS_APPEND 4..8".to_owned()),
        ]
    );
}

#[test]
fn a_parser_keeps_the_settings_as_they_were() {
    let settings = Settings::from_vars(opencl::Schema, [ALL[0]]);
    let parser = opencl::parser().environment(&settings);
    settings.update(ALL[0].0, "-Wb,later").unwrap();
    assert_eq!(values(&parser.parse("").unwrap()), ["build"]);
    assert_eq!(values(&parser.environment(&settings).parse("").unwrap()), ["later"]);
}

#[test]
fn each_variable_has_its_own_quoting() {
    let parser = with(*TOY, &[("TOY_FLAGS", "'a b'"), ("TOY_LAST_FLAGS", "'c d'")]);
    assert_eq!(values(&parser.parse_args(["'e f'"]).unwrap()), ["'e f'", "a b", "'c", "d'"]);
}

#[test]
fn the_variable_of_hiprtc_comes_first() {
    let name = "HIPRTC_COMPILE_OPTIONS_APPEND";
    let options = with(hip::Schema, &[(name, "-O1\t-DS=\"a\"")]).parse_args(["-O2"]).unwrap();
    assert_eq!(texts(options.sink(hip::Sink::Clang)), ["-O1", "-DS=\"a\"", "-O2"]);

    let error = only_error(with(hip::Schema, &[(name, "-mllvm")]).parse_args(["-O2"]));
    assert_eq!(place(&error), format!("{name} 0..6"));
}

#[test]
fn the_rest_of_one_source_is_rendered_after_all_other_options() {
    let options = with(*TOY, &[("TOY_FLAGS", "-g -- c"), ("TOY_LAST_FLAGS", "-O2")])
        .parse("-- a -v")
        .unwrap();
    assert_eq!(options.to_args().unwrap(), ["-g", "-O2", "--", "a", "-v", "c"]);
    crate::support::laws::round_trip(&toy::parser(), &options);
}

#[test]
fn a_link_does_not_read_the_profile() {
    let parser = opencl::parser().profile("-O1");
    assert_eq!(parser.parse("").unwrap().arguments().count(), 1);
    assert_eq!(parser.mode(Mode::Link).parse("").unwrap().arguments().count(), 0);
}

#[test]
fn a_number_is_a_position_only_among_names_that_are_not_numbers() {
    let table = crate::toy::load(
        "format = 1
         setting.SIZE = { type = 'enum', values = ['32', '64'], help = '.' }
         setting.KIND = { type = 'enum', values = ['a', 'b'], help = '.' }",
    );
    let settings = Settings::from_vars(table, [("SIZE", "1"), ("KIND", "1")]);
    assert!(settings.get_text("SIZE").is_err());
    assert_eq!(settings.get_text("KIND").unwrap().unwrap(), "b");
}

#[test]
fn case_matters_in_the_name_of_a_variable_except_on_windows() {
    let variables = [("Amd_Ocl_Build_Options", "-g"), ("Amd_Ocl_Build_Optoins", "-g")];
    let settings = Settings::from_vars(opencl::Schema, variables);
    let options = opencl::parser().environment(&settings).parse("").unwrap();
    assert_eq!(options.variables().debug, cfg!(windows));
    assert_eq!(settings.warnings().iter().count(), usize::from(cfg!(windows)));
}

#[cfg(windows)]
#[test]
fn options_with_a_lone_surrogate_are_an_error() {
    use std::os::windows::ffi::OsStringExt;

    let text = std::ffi::OsString::from_wide(&[b'-'.into(), b'D'.into(), b'A'.into(), 0xd800]);
    let settings = Settings::from_vars(opencl::Schema, [("AMD_OCL_BUILD_OPTIONS", text)]);
    let refusal = opencl::parser().environment(&settings).parse("").unwrap_err();
    assert!(refusal.iter().map(|it| it.code()).eq([optdef::diagnostic::Code::NotUnicode]));
}
