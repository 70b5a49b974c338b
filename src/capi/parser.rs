//! `optdef_parser`: how to parse, set up once. A parse with flags makes one for itself.

use std::ffi::OsStr;

use bitflags::bitflags;

use super::boundary::{Out, Status, Text, answer, required, status};
use super::catalog::Catalog;
use super::environment;
use super::parse::bounded;
use super::table::{Source, catalog};
use crate::settings::Settings;
use crate::table::{Key, Schema};
use crate::{Diagnostics, Parser, Quoting, Table, hip, opencl};

bitflags! {
    /// `OPTDEF_PARSE_*` and `OPTDEF_UNTRUSTED`
    #[derive(Clone, Copy)]
    pub(super) struct Flags: u32 {
        const LINK = 0x1;
        const INTERNAL = 0x2;
        const ENVIRONMENT = 0x4;
        const HIP = 0x8;
        const UNTRUSTED = 0x100;
        const RESPONSE_FILES = 0x200;
    }
}

impl Flags {
    #[inline]
    pub fn checked(bits: u32) -> Result<Self, String> {
        let unknown = || format!("unknown parse flags {:#x}", bits & !Self::all().bits());
        Self::from_bits(bits).ok_or_else(unknown)
    }
}

/// A parser for any table.
#[derive(Clone)]
pub(super) enum AnyParser {
    OpenCl(Parser<opencl::Schema>),
    Hip(Parser<hip::Schema>),
    Generated(Parser<Table>),
}

/// Gives the parser that `$body` makes of `$any`, whichever table it is for.
macro_rules! map_parser {
    ($any:expr, $table:expr, |$parser:ident, $schema:pat_param| $body:expr) => {
        match $any {
            AnyParser::OpenCl($parser) => {
                let $schema = opencl::Schema;
                AnyParser::OpenCl($body)
            }
            AnyParser::Hip($parser) => {
                let $schema = hip::Schema;
                AnyParser::Hip($body)
            }
            AnyParser::Generated($parser) => {
                let $schema = $table;
                AnyParser::Generated($body)
            }
        }
    };
}

/// Changes the parser of `$setup`. If `$body` returns early, the parser stays as it was.
macro_rules! change {
    ($setup:expr, |$parser:ident, $schema:pat_param| $body:expr) => {
        $setup.parser =
            map_parser!($setup.parser.clone(), $setup.catalog.table, |$parser, $schema| $body)
    };
}

/// `optdef_parser`
pub(super) struct Setup {
    pub parser: AnyParser,
    pub catalog: &'static Catalog,
    /// About the names of environment variables. Each parse repeats them.
    pub warnings: Option<Box<Diagnostics>>,
}

impl Setup {
    #[inline]
    pub fn new(catalog: &'static Catalog, flags: Flags) -> Result<Self, &'static str> {
        if flags.contains(Flags::HIP) {
            return Err("OPTDEF_PARSE_HIP chooses a table, and this call already has one");
        }
        let (table, mut warnings) = (catalog.table, None);
        let parser = map_parser!((catalog.parser)(table), table, |parser, schema| {
            with_flags(parser, schema, catalog, flags, &mut warnings)?
        });
        Ok(Self { parser, catalog, warnings })
    }

    pub fn set_profile(&mut self, profile: &OsStr) {
        change!(self, |parser, _| parser.profile(profile));
    }

    pub fn set_environment(&mut self, settings: &Settings<Table>) {
        change!(self, |parser, _| parser.environment(&settings.copy()));
        self.warnings = warnings_of(settings);
    }
}

#[inline]
fn with_flags<S: Schema>(
    mut parser: Parser<S>,
    schema: S,
    catalog: &Catalog,
    flags: Flags,
    warnings: &mut Option<Box<Diagnostics>>,
) -> Result<Parser<S>, &'static str> {
    if flags.contains(Flags::LINK) {
        let link =
            catalog.table.modes().find(|mode| mode.name() == "link").and_then(Key::from_label);
        parser = parser.mode(link.ok_or("OPTDEF_PARSE_LINK needs a table with the mode 'link'")?);
    }
    if flags.contains(Flags::INTERNAL) {
        parser = parser.internal();
    }
    if flags.contains(Flags::UNTRUSTED) {
        parser = parser.untrusted();
    }
    if flags.contains(Flags::RESPONSE_FILES) {
        parser = parser.response_files();
    }
    if flags.contains(Flags::ENVIRONMENT)
        && let Some(settings) = environment::settings(schema, catalog.table, &catalog.initials)
    {
        parser = parser.environment(&settings);
        *warnings = warnings_of(&settings);
    }
    Ok(parser)
}

fn warnings_of(settings: &Settings<impl Schema>) -> Option<Box<Diagnostics>> {
    let warnings = settings.warnings();
    (!warnings.is_empty()).then(|| Box::new(warnings.clone()))
}

/// The highest `OPTDEF_QUOTING_*`.
pub(super) const LAST_QUOTING: usize = 4;

/// The quoting that an `OPTDEF_QUOTING_*` stands for.
pub(super) fn quoting(number: u32) -> Result<Quoting, Status> {
    match number {
        1 => Ok(Quoting::OpenCl),
        2 => Ok(Quoting::Gnu),
        3 => Ok(Quoting::Windows),
        4 => Ok(Quoting::Blanks),
        _ => Err(Status::BadArgument),
    }
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_new(
    table: Option<&Source>,
    flags: u32,
    parser: Out<'_, Box<Setup>>,
) -> Status {
    answer(parser, || {
        let flags = Flags::from_bits(flags).ok_or(Status::BadArgument)?;
        Setup::new(catalog(table)?, flags).map(Box::new).map_err(|_| Status::BadArgument)
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_free(parser: Option<Box<Setup>>) {
    drop(parser);
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_mode(parser: Option<&mut Setup>, mode: u32) -> Status {
    status(|| {
        let setup = required(parser)?;
        change!(setup, |parser, _| parser.mode(setup.catalog.mode(mode)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_quoting(parser: Option<&mut Setup>, style: u32) -> Status {
    status(|| {
        let (setup, style) = (required(parser)?, quoting(style)?);
        change!(setup, |parser, _| parser.quoting(style));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_profile(parser: Option<&mut Setup>, profile: Text) -> Status {
    status(|| {
        required(parser)?.set_profile(bounded(&profile).ok_or(Status::BadArgument)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_source_name(parser: Option<&mut Setup>, name: Text) -> Status {
    status(|| {
        let (setup, name) = (required(parser)?, name.lossy());
        change!(setup, |parser, _| parser.source_name(name));
        Ok(())
    })
}
