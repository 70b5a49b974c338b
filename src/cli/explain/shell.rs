//! Arguments as words that can be pasted into a shell.

use std::ffi::OsStr;
use std::io::{self, Write};

use optdef::Value;

pub fn write_word(out: &mut impl Write, word: &OsStr) -> io::Result<()> {
    let bytes = word.as_encoded_bytes();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+=/.,:@%".contains(byte);
    if !bytes.is_empty() && !bytes.starts_with(b"=") && bytes.iter().all(is_plain) {
        return out.write_all(bytes);
    }
    // A value displays unchanged only if nothing in it would act on a terminal.
    let shown = Value::Text(word.into()).to_string();
    if word == shown.as_str() {
        return write!(out, "'{}'", shown.replace('\'', r"'\''"));
    }
    // bash, zsh and ksh read these escapes.
    write!(out, "$'{}'", bytes.escape_ascii())
}
