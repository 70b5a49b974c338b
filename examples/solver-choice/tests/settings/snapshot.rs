//! Snapshots, and where each value comes from.

use std::env;
use std::process::Command;

use optdef::diagnostic::Code;
use optdef::settings::{Origin, Settings};
use solver_choice::generator::setting::*;
use solver_choice::generator::{self, Debug};
use solver_choice::miopen::setting::*;
use solver_choice::miopen::{self, FindEnforce, FindMode};

#[test]
fn every_variable_starts_at_its_default() {
    let settings = Settings::new(miopen::Schema);
    assert_eq!(settings.entries().filter(|entry| entry.origin() == Origin::Default).count(), 39);
    assert_eq!(settings.get(MIOPEN_DEBUG_TUNING_ITERATIONS_MAX), Ok(u64::MAX));
    assert_eq!(settings.get(MIOPEN_FIND_MODE), Ok(FindMode::DynamicHybrid));
    assert_eq!(settings.get(MIOPEN_FIND_MODE_FUSION), Ok(FindMode::Fast));
    assert_eq!(settings.get(MIOPEN_FIND_ENFORCE), Ok(FindEnforce::None));
    assert_eq!(settings.get(MIOPEN_CUSTOM_CACHE_DIR), Ok(None));
}

#[test]
fn unset_is_not_the_same_as_set_to_the_default() {
    let key = MIOPEN_NAIVE_DISABLE_IF_ALT;
    let state = |settings: Settings<_>| {
        (settings.get(key).unwrap(), settings.get_if_set(key).unwrap(), settings.origin(key))
    };
    assert_eq!(state(Settings::new(miopen::Schema)), (true, None, Origin::Default));
    let set = Settings::from_vars(miopen::Schema, [(key.name(), "1")]);
    assert_eq!(state(set), (true, Some(true), Origin::Environment));
}

#[test]
fn an_override_beats_the_variable_which_beats_its_bit_which_beats_the_default() {
    let variables = [("KGEN_DEBUG", "timing"), ("KGEN_VERIFY", "on")];
    let settings = Settings::from_vars(generator::Schema, variables);
    let verify = || (settings.get(KGEN_VERIFY).unwrap(), settings.origin(KGEN_VERIFY));

    settings.set(KGEN_VERIFY, false).unwrap();
    assert_eq!(verify(), (false, Origin::Override));
    settings.reset("KGEN_VERIFY").unwrap();
    assert_eq!(verify(), (true, Origin::Environment));
    settings.clear("KGEN_VERIFY").unwrap();
    assert_eq!(verify(), (false, Origin::MaskBit("KGEN_DEBUG")));
    settings.clear("KGEN_DEBUG").unwrap();
    assert_eq!(verify(), (true, Origin::Default));
}

#[test]
fn a_bit_follows_its_mask_through_faults_and_guards() {
    let settings = Settings::from_vars(generator::Schema, [("KGEN_DEBUG", "everything")]);
    let refusal = settings.get(KGEN_SAVE_ASSEMBLY).unwrap_err();
    assert_eq!(refusal.message(), "invalid value 'everything' for KGEN_DEBUG");

    let _guard = settings.scoped(KGEN_DEBUG, Debug::SAVE_ASSEMBLY).unwrap();
    assert_eq!(
        (settings.get(KGEN_SAVE_ASSEMBLY), settings.get(KGEN_VERIFY)),
        (Ok(true), Ok(false))
    );
}

#[test]
fn only_an_unknown_variable_with_the_prefix_draws_a_warning() {
    let variables = ["KGEN_SED", "KGEN_XYZZY", "KGEN_SEED", "MIOPEN_FIND_MOED", "HOME"];
    let settings = Settings::from_vars(generator::Schema, variables.map(|name| (name, "1")));
    let warnings = settings.warnings().warnings().map(|each| (each.code(), each.suggestion()));
    assert_eq!(
        warnings.collect::<Vec<_>>(),
        [(Code::UnknownVariable, Some("KGEN_SEED")), (Code::UnknownVariable, None)]
    );
}

#[test]
fn a_variable_of_miopen_that_the_table_lacks_draws_no_warning() {
    let settings =
        Settings::from_vars(miopen::Schema, [("MIOPEN_DEBUG_CONV_DIRECT_ASM_1X1U", "1")]);
    assert!(settings.warnings().is_empty());
}

#[test]
fn a_parser_takes_options_as_the_settings_have_them_then() {
    let settings = Settings::from_vars(generator::Schema, [("KGEN_OPTIONS", "--unroll=4")]);
    let parser = || generator::parser().environment(&settings);
    let before = parser();
    let _guard = settings.scoped_clear(KGEN_OPTIONS);
    assert_eq!(before.parse("--unroll=2").unwrap().variables().unroll, 4);
    assert_eq!(parser().parse("--unroll=2").unwrap().variables().unroll, 2);
}

/// It runs itself again with the variable set, since a test must not change its own environment.
#[test]
fn the_process_environment_is_read_and_never_written() {
    const NAME: &str = "snapshot::the_process_environment_is_read_and_never_written";
    if env::var_os("KGEN_SEED").is_none_or(|seed| seed != "-0x2a") {
        let mut again = Command::new(env::current_exe().unwrap());
        let output = again.args(["--exact", NAME]).env("KGEN_SEED", "-0x2a").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let before: Vec<_> = env::vars_os().collect();
    let settings = Settings::from_env(generator::Schema);
    assert_eq!(settings.get(KGEN_SEED), Ok(Some(-42)));
    settings.clear("KGEN_SEED").unwrap();
    let _guard = settings.scoped(KGEN_PRIORITY, 3).unwrap();
    assert!(env::vars_os().eq(before));
}
