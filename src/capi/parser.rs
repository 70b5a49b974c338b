//! How to parse, set up once. A parse with flags makes such a parser for itself.

use std::ffi::OsString;

use bitflags::bitflags;

use super::boundary::optdef_status;
use super::catalog::Catalog;
use super::environment;
use super::handle::{Content, optdef_options};
use crate::common::diagnostic::Diagnostics;
use crate::options::{Options, Parser};
use crate::parse::settings::Settings;
use crate::parse::source::Word;
use crate::table::{Mode, Quoting, Table};

bitflags! {
    /// `OPTDEF_PARSE_*` and `OPTDEF_UNTRUSTED`
    #[derive(Clone, Copy)]
    struct ParseFlags: u32 {
        const LINK = 0x1;
        const INTERNAL = 0x2;
        const ENVIRONMENT = 0x4;
        const UNTRUSTED = 0x10;
        const RESPONSE_FILES = 0x20;
        /// The bits above this one are the low bits of a mode's number.
        const MODE = 0x80;
    }
}

/// How far `OPTDEF_PARSE_MODE` shifts the number of a mode.
const MODE_SHIFT: u32 = 8;

pub(super) struct optdef_parser {
    pub parser: Parser<Table>,
    pub catalog: &'static Catalog,
    /// About the names of environment variables. Each parse repeats them.
    pub warnings: Option<Box<Diagnostics>>,
}

impl optdef_parser {
    /// The error says what is wrong with the `flags`.
    #[inline(always)]
    pub fn new(catalog: &'static Catalog, flags: u32) -> Result<Self, String> {
        let mut new = Self { parser: Parser::new(catalog.table), catalog, warnings: None };
        if flags & !ParseFlags::ENVIRONMENT.bits() != 0 {
            new.set_flags(flags)?;
        }
        if flags & ParseFlags::ENVIRONMENT.bits() != 0
            && let Some(settings) = environment::settings(catalog.table, &catalog.initials)
        {
            new.set_environment(&settings);
        }
        Ok(new)
    }

    pub fn change(&mut self, change: impl FnOnce(Parser<Table>) -> Parser<Table>) {
        self.parser = change(self.parser.clone());
    }

    #[inline(never)]
    fn set_flags(&mut self, bits: u32) -> Result<(), String> {
        let flags = ParseFlags::from_bits_truncate(bits);
        let mode_bits =
            if flags.contains(ParseFlags::MODE) { bits >> MODE_SHIFT << MODE_SHIFT } else { 0 };
        let unknown = bits & !flags.bits() & !mode_bits;
        if unknown != 0 {
            return Err(format!("unknown parse flags {unknown:#x}"));
        }
        if let Some(mode) = self.mode_of(flags, mode_bits)? {
            self.change(|parser| parser.mode(mode));
        }
        if flags.contains(ParseFlags::INTERNAL) {
            self.change(Parser::internal);
        }
        if flags.contains(ParseFlags::UNTRUSTED) {
            self.change(Parser::untrusted);
        }
        if flags.contains(ParseFlags::RESPONSE_FILES) {
            #[cfg(not(windows))]
            self.change(Parser::response_files);
            #[cfg(windows)]
            self.change(|parser| parser.response_files_from(super::windows::read_response_file));
        }
        Ok(())
    }

    fn mode_of(&self, flags: ParseFlags, mode_bits: u32) -> Result<Option<Mode>, &'static str> {
        let Catalog { table, modes, .. } = self.catalog;
        match (flags.contains(ParseFlags::MODE), flags.contains(ParseFlags::LINK)) {
            (false, false) => Ok(None),
            (true, true) => Err("OPTDEF_PARSE_LINK and OPTDEF_PARSE_MODE both choose the mode"),
            (false, true) => {
                let link = table.modes().find(|mode| mode.name() == "link");
                link.map(Some).ok_or("OPTDEF_PARSE_LINK needs a table with the mode 'link'")
            }
            (true, false) => {
                let numbered = table.modes().zip(&modes.numbers);
                let mut fitting = numbered.filter(|&(_, number)| number << MODE_SHIFT == mode_bits);
                match (fitting.next(), fitting.next()) {
                    (Some((mode, _)), None) => Ok(Some(mode)),
                    (None, _) => Err("OPTDEF_PARSE_MODE was given no mode of this table"),
                    _ => Err(
                        "OPTDEF_PARSE_MODE cannot tell two modes of this table apart; rename one",
                    ),
                }
            }
        }
    }

    #[inline(never)]
    pub fn set_environment(&mut self, settings: &Settings<Table>) {
        let entries = Vec::from_iter(settings.entries());
        self.change(|parser| parser.with_settings(&entries));
        let warnings = settings.warnings();
        self.warnings = (!warnings.is_empty()).then(|| Box::new(warnings.clone()));
    }

    /// Parses `text`: as these `elements` of an array, or else as a command string.
    pub fn parse(&self, text: OsString, elements: Option<&[Word]>) -> Box<optdef_options> {
        let request = &self.parser.request;
        // The options are made in their box and filled there, which saves two large copies.
        let place = Box::new_uninit();
        let record = request.record(request.texts(text.into(), elements.is_some()));
        let blank = Content::Accepted(Options::blank(record), self.catalog);
        let mut handle = Box::write(place, optdef_options::new(blank, None));
        if let Content::Accepted(options, _) = &mut handle.content
            && let Err(report) = options.fill(request, elements)
        {
            handle.content = Content::Refused(report);
        }
        if self.warnings.is_some() {
            handle.notes.clone_from(&self.warnings);
        }
        handle
    }
}

/// The quoting that an `OPTDEF_QUOTING_*` stands for.
pub(super) fn quoting(number: u32) -> Result<Quoting, optdef_status> {
    match number {
        1 => Ok(Quoting::OpenCl),
        2 => Ok(Quoting::Gnu),
        3 => Ok(Quoting::Windows),
        4 => Ok(Quoting::Blanks),
        _ => Err(optdef_status::BadArgument),
    }
}
