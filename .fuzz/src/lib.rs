//! What the targets share: the laws of the property tests, and the layout of an input.

#[path = "../../tests/support/laws.rs"]
pub mod laws;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::LazyLock;

use optdef::codegen::TableFile;
use optdef::table::{Key, Schema};
use optdef::{Diagnostics, Options, Parser, Quoting, Table, hip, opencl};

use laws::Parsed;

static TOY: LazyLock<Table> = LazyLock::new(|| {
    TableFile::parse("toy", include_str!("../../tests/library/toy.def.toml")).unwrap().table()
});

static LATER: LazyLock<Table> = LazyLock::new(|| {
    let text = include_str!("../../tests/tables/files/later-keys.toml");
    TableFile::parse("later-keys", text).unwrap().table()
});

/// Options to parse. Response files stay off, so no input makes a target open a file.
pub struct Case<'d> {
    /// Chooses the quoting or an array, the mode and the build.
    setup: u8,
    text: &'d [u8],
}

/// A check that runs with any table.
pub trait Check {
    fn run<S: Schema>(schema: S, case: &Case<'_>);
}

/// The first byte of `data` chooses the table, and the rest is a [`Case`].
pub fn with_some_table<C: Check>(data: &[u8]) {
    let Some((table, Some(case))) =
        data.split_first().map(|(first, rest)| (first, Case::new(rest)))
    else {
        return;
    };
    match table % 4 {
        0 => C::run(opencl::Schema, &case),
        1 => C::run(hip::Schema, &case),
        2 => C::run(*TOY, &case),
        _ => C::run(*LATER, &case),
    }
}

impl<'d> Case<'d> {
    pub fn new(data: &'d [u8]) -> Option<Self> {
        data.split_first().map(|(&setup, text)| Self { setup, text })
    }

    /// The case up to the first NUL of its text, and the bytes after that.
    pub fn split_at_nul(&self) -> (Self, &'d [u8]) {
        let mut parts = self.text.splitn(2, |&byte| byte == 0);
        let text = parts.next().unwrap_or_default();
        (Self { setup: self.setup, text }, parts.next().unwrap_or_default())
    }

    pub fn parser<S: Schema>(&self, schema: S) -> Parser<S> {
        let quotings = [Quoting::OpenCl, Quoting::Gnu, Quoting::Windows, Quoting::Blanks];
        let parser = Parser::new(schema).quoting(quotings[usize::from(self.setup & 3)]);
        let parser = if self.setup & 8 == 0 { parser } else { parser.internal() };
        let mode = schema.table().modes().nth(usize::from(self.setup >> 6));
        mode.and_then(S::Mode::from_label).into_iter().fold(parser, Parser::mode)
    }

    /// The elements of an array are the lines of the text.
    pub fn parse<S: Schema>(&self, parser: &Parser<S>) -> Result<Parsed<'static, S>, Diagnostics> {
        match self.is_array() {
            true => {
                parser.parse_args(self.text.split(|&byte| byte == b'\n').map(OsStr::from_bytes))
            }
            false => parser.parse(OsStr::from_bytes(self.text)).map(Options::into_owned),
        }
    }

    /// The text, if it is a command string in UTF-8.
    pub fn string(&self) -> Option<&'d str> {
        str::from_utf8(self.text).ok().filter(|_| !self.is_array())
    }

    fn is_array(&self) -> bool {
        self.setup & 4 != 0
    }
}
