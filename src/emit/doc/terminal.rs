//! The process's standard streams. Colour and the terminal's width need the feature `terminal`.

use std::io::{self, Write};

#[cfg(feature = "terminal")]
use anstream::{stderr, stdout};
#[cfg(not(feature = "terminal"))]
use io::{stderr, stdout};

/// Whether text for the streams may have colours. `anstream` drops them where they are not wanted.
pub(super) const TAKES_COLOUR: bool = cfg!(feature = "terminal");

/// The width where nothing tells of another.
pub(super) const USUAL_WIDTH: usize = 80;

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 120;

/// The width at which to print [help](super::Manual::help), at most 120.
///
/// It is that of the variable `COLUMNS`, or with the feature `terminal` that of standard output, or
/// else 80.
pub(crate) fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let width = asked.filter(|&columns| columns > 0);
    #[cfg(feature = "terminal")]
    let width = width.or_else(|| Some(terminal_size::terminal_size_of(io::stdout())?.0.0.into()));
    width.unwrap_or(USUAL_WIDTH).min(WIDEST)
}

/// A reader that has gone away, as `head` does, is no error.
pub(super) fn write_stdout(text: &str) -> io::Result<()> {
    let mut out = stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Colours in `text` are dropped where they are not wanted.
pub(crate) fn write_stderr(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = stderr().write_all(text.as_bytes());
}
