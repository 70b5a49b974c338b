//! Completion scripts. A script knows no option: it asks the program, so it never goes stale.

use std::fmt;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::common::text::list;

/// A shell that can complete a program's options. It parses from its name, and displays as that.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownShell, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Shell {
    /// Load its script with `source`, or install it for bash-completion.
    Bash,
    /// Load its script with `source` after `compinit`, or install it as `_PROGRAM` in `fpath`.
    Zsh,
    /// Load its script with `source`, or install it as `completions/PROGRAM.fish`.
    Fish,
}

impl Shell {
    /// Every shell.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name, such as `bash`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The script that completes the arguments of `program`.
    ///
    /// The script runs the program with the argument `request`, and then the words up to the
    /// cursor. The program answers by printing [`Manual::complete`](super::Manual::complete) of
    /// those words. So a table needs a row such as `spell = "--complete <word>..."`.
    ///
    /// ```
    /// let shell: optdef::doc::Shell = "bash".parse()?;
    /// assert!(shell.script("tinycc", "--complete").ends_with("-F _tinycc -- 'tinycc'\n"));
    /// # Ok::<(), optdef::doc::UnknownShell>(())
    /// ```
    pub fn script(self, program: &str, request: &str) -> String {
        let template = match self {
            Self::Bash => include_str!("template.bash"),
            Self::Zsh => include_str!("template.zsh"),
            Self::Fish => include_str!("template.fish"),
        };
        // One pass, so that a name which looks like a placeholder is left alone.
        let fill = |piece: &str| match piece {
            "FUNCTION" => format!("_{}", identifier(program)),
            "PROGRAM" => self.quote(program),
            "BARE_PROGRAM" => program.replace(|c: char| c.is_whitespace() || c.is_control(), "_"),
            "REQUEST" => self.quote(request),
            text => text.to_owned(),
        };
        template.split("__").map(fill).collect()
    }

    fn quote(self, word: &str) -> String {
        match self {
            Self::Bash | Self::Zsh => format!("'{}'", word.replace('\'', r"'\''")),
            Self::Fish => format!("'{}'", word.replace('\\', r"\\").replace('\'', r"\'")),
        }
    }
}

/// `c++` and `c--` must not share a function, so any other byte becomes its code.
fn identifier(program: &str) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("_{byte:02x}"),
    };
    program.bytes().map(spell).collect()
}

/// The error for a name that is no [`Shell`]'s. It displays the names that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownShell;

fn unknown(_name: &str) -> UnknownShell {
    UnknownShell
}

impl fmt::Display for UnknownShell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", list(Shell::ALL.iter().map(|shell| shell.name()), "or"))
    }
}

impl std::error::Error for UnknownShell {}
