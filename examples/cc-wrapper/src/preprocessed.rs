//! A run of the preprocessor, and what it tells of the compiler and the source.

use std::path::PathBuf;
use std::process::Command;

use crate::refusal::{Refusal, require};

/// What `-v` prints when the compiler reads more than its command line shows.
const IN_THE_LOG: [(&str, &str); 3] = [
    ("Configuration file: ", "clang reads options from a configuration file"),
    ("Reading specs from ", "GCC reads options from a specs file"),
    (" -include-pch ", "clang finds a precompiled header"),
];

/// What the [`squeezed`] text has when the compiler reads a file that the preprocessor did not.
const IN_THE_TEXT: [(&str, &str); 4] = [
    (".incbin", "the assembler reads a file with .incbin"),
    (".include\"", "the assembler reads a file with .include"),
    (".include\\", "the assembler reads a file with .include"),
    ("#pragmagccpch_preprocess", "GCC finds a precompiled header"),
];

pub struct Preprocessed {
    pub text: Vec<u8>,
    /// The line in which the compiler gives its version.
    pub version: String,
}

impl Preprocessed {
    /// Runs `command`, which has the arguments of the table's sink.
    pub fn by(mut command: Command) -> Result<Self, Refusal> {
        // In another locale, GCC translates what `-v` prints.
        let output = command.env("LC_ALL", "C").output().ok().filter(|it| it.status.success());
        let output = output.ok_or(Refusal::Unsupported("the preprocessor fails"))?;
        let (text, log) = (output.stdout, String::from_utf8_lossy(&output.stderr));

        let is_version = |it: &&str| it.starts_with("gcc version") || it.contains("clang version");
        let version = log.lines().find(is_version).map(str::to_owned);
        let version =
            version.ok_or(Refusal::Unsupported("the program is neither GCC nor clang"))?;
        require(text.starts_with(b"# "), "the preprocessor does not print the source")?;
        let code = squeezed(&text);
        IN_THE_LOG.iter().try_for_each(|(sign, reason)| require(!log.contains(sign), reason))?;
        IN_THE_TEXT.iter().try_for_each(|(sign, reason)| require(!code.contains(sign), reason))?;
        Ok(Self { text, version })
    }

    /// The headers that were read. A marker such as `# 1 "a.h" 1 3` stands where one starts.
    pub fn headers(&self) -> impl Iterator<Item = PathBuf> {
        lines(&self.text).filter(|line| is_marker(line)).filter_map(|line| {
            let line = String::from_utf8_lossy(line);
            let (name, flags) = line.split_once('"')?.1.rsplit_once('"')?;
            let is_file = !["<built-in>", "<command line>", "<command-line>"].contains(&name);
            (is_file && flags.starts_with(" 1")).then(|| unescaped(name).into())
        })
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

fn is_marker(line: &[u8]) -> bool {
    matches!(line, [b'#', b' ', b'0'..=b'9', ..])
}

/// The code in lower case, without blanks, and with its strings joined: `".INC" "BIN"` is found.
fn squeezed(text: &[u8]) -> String {
    let mut code = lines(text).filter(|line| !is_marker(line)).collect::<Vec<_>>().concat();
    code.retain(|byte| !byte.is_ascii_whitespace());
    String::from_utf8_lossy(&code).to_ascii_lowercase().replace("\"\"", "")
}

/// A marker writes a backslash as `\\`, and clang writes `é` as `\303\251`. A name that is not
/// UTF-8 comes out wrong, and is then refused as unreadable.
fn unescaped(name: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), name.as_bytes());
    loop {
        let (byte, length) = match *rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), 4)
            }
            [b'\\', byte, ..] => (byte, 2),
            [byte, ..] => (byte, 1),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
