//! Every long option of the installed ld is known or refused. None passes for a letter and a value.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use linker::ld;

use crate::succeed;

/// The long names in ld's help, without their dashes.
fn long_names() -> BTreeSet<String> {
    let help = succeed(Command::new("ld").arg("--help").env("LC_ALL", "C"));
    let terms = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    let words = terms.flat_map(|line| line.split([' ', ',', '=', '[']));
    let is_name = |name: &&str| {
        name.len() > 1 && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let names = words.filter(|word| word.starts_with('-')).map(|word| word.trim_start_matches('-'));
    names.filter(is_name).map(Into::into).collect()
}

/// All that ld does with `object` and the `words`: what it prints, and the files that it writes.
fn outcome(object: &Path, words: &[&str]) -> (Output, BTreeSet<(String, Vec<u8>)>) {
    let folder = tempfile::tempdir().unwrap();
    let mut ld = Command::new("ld");
    let output = ld.arg("-shared").arg(object).args(words).current_dir(&folder).output().unwrap();
    let files = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    let named =
        |it: fs::DirEntry| (it.file_name().display().to_string(), fs::read(it.path()).unwrap());
    (output, files.map(named).collect())
}

#[test]
#[ignore = "needs gcc and ld"]
fn a_long_option_is_read_as_a_letter_only_where_ld_does_so() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f.c"), "int f(void) { return 1; }").unwrap();
    succeed(Command::new("gcc").args(["-c", "-fPIC", "f.c"]).current_dir(&folder));
    let object = folder.path().join("f.o");

    let names = long_names();
    assert!(names.len() > 150 && names.contains("error-unresolved-symbols"), "{names:?}");
    let (mut known, mut misread) = (0, Vec::new());
    for name in &names {
        for word in
            ["-", "--"].map(|dashes| ["", "=1"].map(|end| [dashes, name, end].concat())).concat()
        {
            // The second word is the option's value, or else an input.
            let Ok(options) = ld::parse_args([&*word, "1"]) else { continue };
            let read_as = options.arguments().next().unwrap().name();
            if read_as.trim_start_matches('-').trim_end_matches('=') == name {
                known += 1;
                continue;
            }
            // ld itself reads `-omagic` as `-o magic`.
            let (letter, value) = word.split_at(read_as.len());
            if outcome(&object, &[&word]) != outcome(&object, &[letter, value]) {
                misread.push(word);
            }
        }
    }
    assert!(known > 150 && misread.is_empty(), "{known} are known, and these misread: {misread:?}");
}
