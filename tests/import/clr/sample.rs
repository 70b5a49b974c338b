//! A model-written file with the quirks of the real ones, clean and as people save it.

use optdef::Parser;
use optdef::diagnostic::Code;

use super::fixture::{SAMPLE, imported, refused};

#[test]
fn the_table_is_the_reviewed_one() {
    assert_eq!(imported(SAMPLE).import.toml(), include_str!("imported.toml"));
}

#[test]
fn the_table_parses_what_the_rows_describe() {
    let sample = imported(SAMPLE);
    for (options, id, expected) in [
        ("", "cl_std", Ok("CL1.2")),
        ("-cl-std=CL2.0 -DA=\"b c\" -D X -Wf,a,b", "cl_std", Ok("CL2.0")),
        ("", "bin_spir", Ok("true")),
        ("-fno-bin-spir -fno-sanitize=address", "bin_spir", Ok("false")),
        ("-Wshadow", "warn_shadow", Ok("true")),
        ("-Os", "opt_level", Ok("s")),
        ("-O1 -O", "opt_level", Ok("3")),
        ("--sr-threshold=0x10 --load-cl-dll=x", "sr_threshold", Ok("16")),
        ("-srt=0x40000000", "sr_threshold", Err(Code::InvalidValue)),
        ("", "waves_threshold", Ok("4294967295")),
        ("", "code_object_version", Ok("absent")),
        ("-licm=0", "opt_licm", Ok("false")),
        ("-mfast-fma", "fast_fma", Err(Code::InternalOption)),
        ("-hsail=1", "lightning", Err(Code::UnknownOption)),
    ] {
        assert_eq!(sample.value(options, id), expected.map(Into::into), "{options}");
    }
}

#[test]
fn the_groups_decide_what_a_link_takes() {
    let table = imported(SAMPLE).table;
    let link = Parser::new(table).mode(table.modes().find(|mode| mode.name() == "link").unwrap());
    for accepted in ["-cl-denorms-are-zero", "-cl=x -create-library"] {
        link.parse(accepted).unwrap();
    }
    for refused in ["-O2", "-cl=x", "-create-library -cl-denorms-are-zero"] {
        assert!(link.parse(refused).is_err(), "{refused}");
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_way_it_is_saved_changes_nothing() {
    let outline = |text: &[u8]| {
        let import = imported(text).import;
        let lines = import.notes().iter().map(|note| note.location().unwrap().line());
        (import.toml().to_owned(), lines.collect::<Vec<_>>())
    };
    let (marked, windows) = (format!("\u{feff}{SAMPLE}"), SAMPLE.replace('\n', "\r\n"));
    let variants: Vec<(&str, Vec<u8>)> = vec![
        ("byte-order mark", marked.clone().into_bytes()),
        ("UTF-16LE", utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("CRLF", windows.clone().into()),
        ("CRLF twice over", SAMPLE.replace('\n', "\r\r\n").into()),
        ("CR", SAMPLE.replace('\n', "\r").into()),
        ("DOS end mark", format!("{windows}\x1a").into()),
        ("tabs", SAMPLE.replace("    ", "\t").into()),
        ("no-break spaces", SAMPLE.replace("  ", "\u{a0} ").into()),
        ("trailing blanks", SAMPLE.replace('\n', " \t\n").into()),
        ("no last line break", SAMPLE.trim_end().into()),
        ("joined files", SAMPLE.replace("\nNOPTION", "\n\u{feff}NOPTION").into()),
        ("Latin-1", SAMPLE.chars().map(|c| c.try_into().unwrap_or(0x97)).collect()),
    ];
    let clean = outline(SAMPLE.as_bytes());
    for (name, text) in variants {
        assert_eq!(outline(&text), clean, "{name}");
    }
}

#[test]
fn an_encoding_that_needs_a_guess_is_refused() {
    let errors = refused(utf16(SAMPLE, u16::to_le_bytes)).to_string();
    assert!(errors.contains("a NUL character; save it as UTF-8"), "{errors}");
}
