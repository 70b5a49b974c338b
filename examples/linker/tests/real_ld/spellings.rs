//! Every spelling in the table is one that ld has, with as many words.

use std::fs;
use std::process::Command;

use linker::ld::{self, Id};

use crate::succeed;

/// A value that ld takes, and the words that must come before and after the option.
fn setting(id: Id) -> (&'static str, &'static str, &'static str) {
    let value = match id {
        Id::PopState => return ("--push-state", "", ""),
        Id::StartGroup => return ("", "", "--end-group"),
        Id::EndGroup => return ("--start-group", "", ""),
        Id::Library => ":empty",
        Id::Script | Id::VersionScripts | Id::Retained => "script",
        Id::BuildId => "md5",
        Id::Compress => "zlib",
        Id::HashStyle => "both",
        Id::Definitions | Id::SectionStarts => "a=10",
        Id::Keyword => "global",
        Id::MaxPageSize | Id::CommonPageSize | Id::StackSize | Id::OptLevel => "4096",
        Id::TextStart | Id::DataStart | Id::BssStart | Id::ImageStart => "10000",
        _ => "f",
    };
    ("", value, "")
}

/// These need a particular machine, or a plug-in. The compilers' own lines have most of them.
const UNTRIED: [Id; 4] = [Id::Emulation, Id::BigEndian, Id::Plugin, Id::PluginOption];

#[test]
#[ignore = "needs gcc and ld"]
fn ld_links_the_same_from_each_spelling_and_from_its_rendering() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("f.c"), "int f(void) { return 1; } void _start(void) {}").unwrap();
    fs::write(path("empty"), "!<arch>\n").unwrap();
    succeed(Command::new("gcc").args(["-c", "-g", "-fPIC", "f.c"]).current_dir(&folder));

    let (mut tried, mut misread) = (0, Vec::new());
    for &id in Id::ALL.iter().filter(|id| !UNTRIED.contains(id)) {
        let (before, value, after) = setting(id);
        let script = if id == Id::Script { "ENTRY(f)" } else { "{ local: *; };" };
        fs::write(path("script"), script).unwrap();
        for name in id.descriptor().names().filter(|name| !name.is_empty()) {
            for form in [name.to_owned(), format!("{name}{value}"), format!("{name} {value}")] {
                let line = format!("f.o -L. {before} {form} {after}");
                let Ok(options) = ld::parse_args(line.split_whitespace()) else { continue };
                // A form that the option lacks leaves a value empty, or makes a word an input.
                let lacks_value = options.values(id).any(|value| value.is_empty());
                if !options.is_written(id) || lacks_value || options.all(Id::File).count() > 1 {
                    continue;
                }
                let link = |arguments: Vec<std::ffi::OsString>| {
                    let mut ld = Command::new("ld");
                    let printed = succeed(ld.args(arguments).current_dir(&folder));
                    let output = folder.path().join(&options.variables().output);
                    let result = fs::read(&output).ok();
                    assert_eq!(fs::remove_file(output).is_ok(), result.is_some());
                    (printed, result)
                };
                let written = link(line.split_whitespace().map(Into::into).collect());
                if written != link(options.to_args().unwrap()) {
                    misread.push(form);
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 200 && misread.is_empty(), "of {tried}, ld reads these otherwise: {misread:?}");
}
