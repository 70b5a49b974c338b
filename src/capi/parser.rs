//! `optdef_parser`: how to parse, set up once. A parse with flags makes one for itself.

use std::ffi::OsStr;

use bitflags::bitflags;

use super::boundary::{Out, Status, Text, answer, required, status};
use super::catalog::Catalog;
use super::environment;
use super::parse::bounded;
use super::table::{Source, catalog};
use crate::common::diagnostic::Diagnostics;
use crate::options::Parser;
use crate::parse::settings::Settings;
use crate::table::{Quoting, Table};

bitflags! {
    /// `OPTDEF_PARSE_*` and `OPTDEF_UNTRUSTED`
    #[derive(Clone, Copy)]
    pub(super) struct Flags: u32 {
        const LINK = 0x1;
        const INTERNAL = 0x2;
        const ENVIRONMENT = 0x4;
        const HIP = 0x8;
        const UNTRUSTED = 0x10;
        const RESPONSE_FILES = 0x20;
    }
}

impl Flags {
    #[inline]
    pub fn checked(bits: u32) -> Result<Self, String> {
        let unknown = || format!("unknown parse flags {:#x}", bits & !Self::all().bits());
        Self::from_bits(bits).ok_or_else(unknown)
    }
}

/// `optdef_parser`
pub(super) struct Setup {
    /// Only its settings count. The catalog knows which variables the table fills.
    pub parser: Parser<Table>,
    pub catalog: &'static Catalog,
    /// About the names of environment variables. Each parse repeats them.
    pub warnings: Option<Box<Diagnostics>>,
}

impl Setup {
    #[inline(always)]
    pub fn new(catalog: &'static Catalog, flags: Flags) -> Result<Self, &'static str> {
        let mut setup = Self { parser: Parser::new(catalog.table), catalog, warnings: None };
        if !(flags - Flags::ENVIRONMENT).is_empty() {
            setup.set_flags(flags)?;
        }
        if flags.contains(Flags::ENVIRONMENT)
            && let Some(settings) = environment::settings(catalog.table, &catalog.initials)
        {
            setup.set_environment(&settings);
        }
        Ok(setup)
    }

    fn change(&mut self, change: impl FnOnce(Parser<Table>) -> Parser<Table>) {
        self.parser = change(self.parser.clone());
    }

    fn set_flags(&mut self, flags: Flags) -> Result<(), &'static str> {
        if flags.contains(Flags::HIP) {
            return Err("OPTDEF_PARSE_HIP chooses a table, and this call already has one");
        }
        if flags.contains(Flags::LINK) {
            const NO_LINK: &str = "OPTDEF_PARSE_LINK needs a table with the mode 'link'";
            let link = self.catalog.table.modes().find(|mode| mode.name() == "link");
            let link = link.ok_or(NO_LINK)?;
            self.change(|parser| parser.mode(link));
        }
        if flags.contains(Flags::INTERNAL) {
            self.change(Parser::internal);
        }
        if flags.contains(Flags::UNTRUSTED) {
            self.change(Parser::untrusted);
        }
        if flags.contains(Flags::RESPONSE_FILES) {
            self.change(Parser::response_files);
        }
        Ok(())
    }

    pub fn set_profile(&mut self, profile: &OsStr) {
        self.change(|parser| parser.profile(profile));
    }

    #[inline(never)]
    pub fn set_environment(&mut self, settings: &Settings<Table>) {
        let entries = Vec::from_iter(settings.entries());
        self.change(|parser| parser.with_settings(&entries));
        let warnings = settings.warnings();
        self.warnings = (!warnings.is_empty()).then(|| Box::new(warnings.clone()));
    }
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
        let mode = setup.catalog.mode(mode)?;
        setup.change(|parser| parser.mode(mode));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn optdef_parser_set_quoting(parser: Option<&mut Setup>, style: u32) -> Status {
    status(|| {
        let (setup, style) = (required(parser)?, quoting(style)?);
        setup.change(|parser| parser.quoting(style));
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
        setup.change(|parser| parser.source_name(name));
        Ok(())
    })
}
