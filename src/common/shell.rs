//! Arguments as words that can be pasted into a shell.

use std::ffi::OsStr;
use std::fmt;

use super::text::Visible;

/// Displays an argument as one word of a POSIX shell, with nothing that would act on a terminal.
pub struct ShellWord<'w>(pub &'w OsStr);

impl fmt::Display for ShellWord<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0.as_encoded_bytes();
        let shown = Visible(bytes).to_string();
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+=/.,:@%".contains(byte);
        // zsh replaces a word that starts with `=` by the path of a program.
        if !bytes.is_empty() && !bytes.starts_with(b"=") && bytes.iter().all(is_plain) {
            f.write_str(&shown)
        } else if shown.as_bytes() == bytes {
            write!(f, "'{}'", shown.replace('\'', r"'\''"))
        } else {
            // bash, zsh and ksh read these escapes.
            write!(f, "$'{}'", bytes.escape_ascii())
        }
    }
}
