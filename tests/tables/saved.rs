//! Table files as people save them.

use std::fs;

use optdef::Diagnostics;
use optdef::codegen::TableFile;

use crate::{EVERY_KEY, load};

fn read(bytes: &[u8]) -> Result<TableFile, Diagnostics> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("test.toml");
    fs::write(&file, bytes).unwrap();
    TableFile::read(&file)
}

/// `text` as editors save it.
fn savings(text: &str) -> [(&'static str, Vec<u8>); 7] {
    let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("BOM", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("tabs", text.replace("    ", "\t").replace(" = ", "\t=\t").into()),
        ("no final newline", text.trim_end().into()),
        ("UTF-16LE", notepad.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", notepad.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("BOM and CRLF", notepad.into()),
    ]
}

#[test]
fn every_saving_gives_the_same_code() {
    let two_lines =
        "[setting.EVERY_BANNER]\ntype = 'string'\ndefault = '''a\nb'''\nhelp = 'Größe 𝛑'\n";
    let text = format!("{EVERY_KEY}{two_lines}");
    let clean = load(&text).to_rust();
    for (saving, bytes) in savings(&text) {
        assert!(read(&bytes).unwrap().to_rust() == clean, "{saving}");
    }
}

#[test]
fn every_saving_gives_the_same_places() {
    for (saving, bytes) in savings("format = true\n\n[option.a]\nhelp = 'A.'\nspell = 'a'\n") {
        let faults = read(&bytes).unwrap_err();
        let places = faults.iter().filter_map(|fault| fault.location());
        let places: Vec<_> = places.map(|at| (at.line(), at.column())).collect();
        assert_eq!(places, [(1, 10), (5, 9)], "{saving}");
    }
}

#[test]
#[cfg(unix)]
fn latin_1_is_refused_at_its_first_byte() {
    let faults = read(b"format = 1\n# Gr\xf6\xdfe\n").unwrap_err();
    let fault = faults.iter().next().unwrap();
    let at = fault.location().unwrap();
    assert_eq!(
        (fault.code(), at.line(), at.column()),
        (optdef::diagnostic::Code::NotUnicode, 2, 5)
    );
    assert_eq!(fault.help(), Some("save it as UTF-8"));
}

#[test]
fn utf_16_without_a_mark_is_refused() {
    let bytes: Vec<_> = "format = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let report = read(&bytes).unwrap_err().to_string();
    assert!(report.ends_with("line 1 holds a NUL character; save it as UTF-8"), "{report}");
}

#[test]
fn a_missing_file_is_named() {
    let report = TableFile::read("absent.def.toml").unwrap_err().to_string();
    assert!(
        report.starts_with("error[unreadable-file]: cannot read 'absent.def.toml': "),
        "{report}"
    );
}
