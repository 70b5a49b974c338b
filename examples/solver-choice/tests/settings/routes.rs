//! One text means one value, whichever way it arrives.

use std::ffi::OsStr;
use std::path::Path;

use optdef::diagnostic::Code;
use optdef::settings::Settings;
use optdef::table::Schema;
use solver_choice::generator::setting::*;
use solver_choice::generator::{self, Debug, Scheduler};
use solver_choice::miopen::setting::*;
use solver_choice::miopen::{self, FindMode};

/// The normal text of `text`, once the environment, an update and a guard have agreed on it.
fn read(schema: impl Schema, name: &str, text: &str) -> Result<Option<String>, Code> {
    let from_environment = Settings::from_vars(schema, [(name, text)]).get_text(name);
    let (updated, guarded) = (Settings::new(schema), Settings::new(schema));
    let by_update = updated.update(name, text).and_then(|()| updated.get_text(name));
    let by_guard = guarded.scoped_update(name, text).and_then(|_guard| guarded.get_text(name));
    assert_eq!((&by_update, &by_guard), (&from_environment, &from_environment), "{text:?}");
    from_environment.map(|text| text.map(|text| text.into_string().unwrap())).map_err(|e| e.code())
}

#[track_caller]
fn assert_reads(schema: impl Schema, name: &str, texts: &[&str], normal: &str) {
    for text in texts {
        assert_eq!(read(schema, name, text), Ok(Some(normal.to_owned())), "{text:?}");
    }
}

#[track_caller]
fn assert_refuses(schema: impl Schema, name: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(schema, name, text), Err(Code::InvalidValue), "{text:?}");
    }
}

#[test]
fn booleans() {
    let (schema, name) = (miopen::Schema, "MIOPEN_ENABLE_LOGGING");
    assert_reads(schema, name, &["1", "true", "ON", "Yes", "enable", "ENABLED", " on\r\n"], "true");
    assert_reads(schema, name, &["0", "False", "off", "NO", "Disable", "disabled", "\t0"], "false");
    assert_reads(schema, name, &["2", "-1", "y"], "true");
    assert_refuses(schema, name, &["2x", "ye", "truely", "o n"]);
}

#[test]
fn unsigned_integers() {
    let (schema, name) = (miopen::Schema, "MIOPEN_LOG_BUFFER_SIZE");
    assert_reads(schema, name, &["16", "0x10", "0X10", "020", "+16", " 16 "], "16");
    assert_reads(schema, name, &["0xffffffffffffffff"], "18446744073709551615");
    assert_refuses(
        schema,
        name,
        &["12abc", "18446744073709551616", "-1", "1 2", "0x", "08", "1.0"],
    );
    assert_refuses(schema, "MIOPEN_LOG_LEVEL", &["8"]);
}

#[test]
fn signed_integers() {
    let schema = generator::Schema;
    assert_reads(schema, "KGEN_PRIORITY", &["-20", "-0x14"], "-20");
    assert_refuses(schema, "KGEN_PRIORITY", &["-21", "20", "--1", "4294967295"]);
    assert_reads(schema, "KGEN_SEED", &["-0x8000000000000000"], "-9223372036854775808");
    assert_refuses(schema, "KGEN_SEED", &["0x8000000000000000"]);
}

#[test]
fn enums() {
    let (schema, name) = (miopen::Schema, "MIOPEN_FIND_MODE");
    assert_reads(schema, name, &["TRUST_VERIFY", "trust_Verify", "6", "0x6 "], "TRUST_VERIFY");
    assert_refuses(schema, name, &["0", "4", "8", "TRUST"]);
    assert_reads(generator::Schema, "KGEN_SCHEDULER", &["RANDOM", "2"], "random");
    assert_refuses(generator::Schema, "KGEN_SCHEDULER", &["3"]);
}

#[test]
fn masks() {
    let (schema, name) = (generator::Schema, "KGEN_DEBUG");
    assert_reads(schema, name, &["5", "0x5", "save-assembly,TIMING", " timing,1 "], "0x5");
    assert_refuses(schema, name, &["time", "timing,", "-1", "0x100000000"]);
}

#[test]
fn only_a_string_can_be_empty() {
    let schema = miopen::Schema;
    assert_reads(schema, "MIOPEN_DEBUG_FIND_ONLY_SOLVER", &["", " "], "");
    assert_reads(schema, "MIOPEN_DEBUG_FIND_ONLY_SOLVER", &[" a; b\n"], "a; b");
    for text in ["", " \t"] {
        for name in ["ENABLE_LOGGING", "LOG_LEVEL", "FIND_MODE", "USER_DB_PATH"] {
            assert_eq!(read(schema, &format!("MIOPEN_{name}"), text), Ok(None), "{name}");
        }
        assert_eq!(read(generator::Schema, "KGEN_DEBUG", text), Ok(None));
    }
}

#[test]
fn keys_and_names_reach_the_same_value() {
    let settings = Settings::new(miopen::Schema);
    settings.update("MIOPEN_FIND_MODE", "2").unwrap();
    settings.update("MIOPEN_USER_DB_PATH", "my db").unwrap();
    assert_eq!(settings.get(MIOPEN_FIND_MODE), Ok(FindMode::Fast));
    assert_eq!(settings.get(MIOPEN_USER_DB_PATH).unwrap().unwrap(), Path::new("my db"));

    let settings = Settings::new(generator::Schema);
    settings.set(KGEN_DEBUG, Debug::VERIFY | Debug::TIMING).unwrap();
    settings.set(KGEN_SCHEDULER, Scheduler::Sequential).unwrap();
    settings.set(KGEN_SEED, i64::MIN).unwrap();
    let text = |name| settings.get_text(name).unwrap().unwrap();
    assert_eq!([text("KGEN_DEBUG"), text("KGEN_SCHEDULER")], ["0x6", "sequential"].map(OsStr::new));
    assert_eq!(settings.get(KGEN_SEED), Ok(Some(i64::MIN)));
}

#[test]
fn a_typed_value_must_be_in_range_too() {
    let settings = Settings::new(generator::Schema);
    let refusal = settings.update("KGEN_PRIORITY", "20").unwrap_err();
    assert_eq!(settings.set(KGEN_PRIORITY, 20).unwrap_err(), refusal);
    assert_eq!(settings.scoped(KGEN_PRIORITY, 20).unwrap_err(), refusal);
    assert_eq!(settings.get(KGEN_PRIORITY), Ok(-1));
}

#[test]
#[cfg(unix)]
fn a_path_need_not_be_unicode() {
    let bytes = <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9");
    let variables = [("MIOPEN_USER_DB_PATH", bytes), ("MIOPEN_LOG_LEVEL", bytes)];
    let settings = Settings::from_vars(miopen::Schema, variables);
    assert_eq!(settings.get(MIOPEN_USER_DB_PATH), Ok(Some(bytes.into())));
    let refusal = settings.get(MIOPEN_LOG_LEVEL).unwrap_err();
    assert_eq!(refusal.message(), r"invalid value 'caf\xe9' for MIOPEN_LOG_LEVEL");
}
