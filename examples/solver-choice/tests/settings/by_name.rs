//! Reading and changing settings by name, and what goes wrong.

use optdef::diagnostic::Code;
use optdef::settings::{Origin, Settings};
use solver_choice::miopen::Schema;
use solver_choice::miopen::setting::*;

const LEVEL: &str = "MIOPEN_LOG_LEVEL";

fn level(settings: &Settings<Schema>) -> (Option<u64>, Origin) {
    (settings.get_if_set(MIOPEN_LOG_LEVEL).unwrap(), settings.origin(MIOPEN_LOG_LEVEL))
}

#[test]
fn clear_unsets_and_reset_goes_back_to_the_snapshot() {
    let settings = Settings::from_vars(Schema, [(LEVEL, "3")]);
    settings.update(LEVEL, "5").unwrap();
    assert_eq!(level(&settings), (Some(5), Origin::Override));
    settings.clear(LEVEL).unwrap();
    assert_eq!(level(&settings), (None, Origin::Default));
    assert_eq!(settings.get_text(LEVEL), Ok(None));
    settings.reset(LEVEL).unwrap();
    assert_eq!(level(&settings), (Some(3), Origin::Environment));
}

#[test]
fn a_bad_update_says_what_is_allowed_and_changes_nothing() {
    let settings = Settings::from_vars(Schema, [(LEVEL, "3")]);
    let refusal = settings.update(LEVEL, " 12abc").unwrap_err();
    assert_eq!(refusal.message(), "invalid value '12abc' for MIOPEN_LOG_LEVEL");
    assert_eq!(refusal.help(), Some("expected an integer from 0 to 7"));
    assert_eq!(refusal.location().unwrap().span(), 1..6);
    assert_eq!(level(&settings), (Some(3), Origin::Environment));

    let refusal = settings.update("MIOPEN_FIND_MODE", "hybird").unwrap_err();
    assert_eq!(refusal.suggestion(), Some("HYBRID"));
    assert!(refusal.to_string().contains("NORMAL (1), FAST (2), HYBRID (3)"), "{refusal}");
}

#[test]
fn a_bad_variable_fails_alone_and_can_be_repaired() {
    let settings = Settings::from_vars(Schema, [(LEVEL, "loud"), ("MIOPEN_ENABLE_LOGGING", "1")]);
    let refusal = settings.get(MIOPEN_LOG_LEVEL).unwrap_err();
    assert_eq!(settings.get(MIOPEN_ENABLE_LOGGING), Ok(true));
    let bad: Vec<_> = settings.entries().filter_map(|entry| entry.value().err().cloned()).collect();
    assert_eq!(bad, std::slice::from_ref(&refusal));

    settings.update(LEVEL, "6").unwrap();
    assert_eq!(settings.get(MIOPEN_LOG_LEVEL), Ok(6));
    settings.clear(LEVEL).unwrap();
    assert_eq!(settings.get(MIOPEN_LOG_LEVEL), Ok(0));
    settings.reset(LEVEL).unwrap();
    assert_eq!(settings.get(MIOPEN_LOG_LEVEL), Err(refusal));
}

#[test]
fn an_unknown_name_is_an_error_with_a_suggestion() {
    let settings = Settings::new(Schema);
    let huge = "M".repeat(100_000);
    for (name, suggestion) in [
        ("MIOPEN_LOG_LEVLE", Some(LEVEL)),
        ("miopen_log_level", Some(LEVEL)),
        ("LOG_LEVEL", Some(LEVEL)),
        ("log_level", Some(LEVEL)),
        ("PATH_TO_NOWHERE", None),
        ("", None),
        (&huge, None),
    ] {
        for refusal in [
            settings.get_text(name).unwrap_err(),
            settings.update(name, "1").unwrap_err(),
            settings.scoped_update(name, "1").unwrap_err(),
            settings.clear(name).unwrap_err(),
            settings.reset(name).unwrap_err(),
        ] {
            assert_eq!((refusal.code(), refusal.suggestion()), (Code::UnknownSetting, suggestion));
            assert!(refusal.message().len() < 120);
        }
    }
}
