//! The parser that one would write with lexopt. It knows only the options that the strings use.

use std::ffi::OsString;

use lexopt::{Arg, ValueExt};

#[derive(Default)]
pub struct Options {
    pub count: usize,
    clang: Vec<OsString>,
    standard: Option<String>,
    spir_standard: Option<String>,
    language: Option<OsString>,
    dump_prefix: Option<String>,
    flags: [bool; FLAGS.len()],
}

const FLAGS: [&str; 14] = [
    "g",
    "w",
    "cl-mad-enable",
    "cl-no-signed-zeros",
    "cl-finite-math-only",
    "cl-fast-relaxed-math",
    "cl-denorms-are-zero",
    "cl-unsafe-math-optimizations",
    "cl-fp32-correctly-rounded-divide-sqrt",
    "cl-uniform-work-group-size",
    "cl-kernel-arg-info",
    "fbin-exe",
    "fno-bin-amdil",
    "fno-bin-source",
];

pub fn parse(text: &str) -> Result<Options, lexopt::Error> {
    let mut options = Options::default();
    let mut parser = lexopt::Parser::from_args(split(text));
    while let Some(argument) = parser.next()? {
        options.count += 1;
        match argument {
            Arg::Short(letter @ ('D' | 'I')) => {
                let mut word = OsString::from(if letter == 'D' { "-D" } else { "-I" });
                word.push(parser.value()?);
                options.clang.push(word);
            }
            Arg::Short('x') => options.language = Some(parser.value()?),
            // lexopt reads `-cl-std` as a cluster, so the name has to be put together again.
            Arg::Short(letter) => {
                let mut name = parser.optional_value().unwrap_or_default().string()?;
                name.insert(0, letter);
                options.long_option(&name)?;
            }
            other => return Err(other.unexpected()),
        }
    }
    Ok(options)
}

impl Options {
    fn long_option(&mut self, name: &str) -> Result<(), lexopt::Error> {
        if let Some(standard) = name.strip_prefix("cl-std=") {
            self.standard = Some(standard.to_owned());
        } else if let Some(standard) = name.strip_prefix("spir-std=") {
            self.spir_standard = Some(standard.to_owned());
        } else if let Some(prefix) = name.strip_prefix("save-temps=") {
            self.dump_prefix = Some(prefix.to_owned());
        } else if let Some(arguments) = name.strip_prefix("Wf,") {
            self.clang.extend(arguments.split(',').map(Into::into));
        } else {
            self.flags[FLAGS.iter().position(|&flag| flag == name).ok_or(name)?] = true;
        }
        Ok(())
    }
}

/// Splits at blanks outside double quotes, and drops the quotes.
fn split(text: &str) -> impl Iterator<Item = String> {
    let mut in_quotes = false;
    let is_separator = move |c: char| {
        in_quotes ^= c == '"';
        c.is_ascii_whitespace() && !in_quotes
    };
    text.split(is_separator).filter(|word| !word.is_empty()).map(|word| word.replace('"', ""))
}
