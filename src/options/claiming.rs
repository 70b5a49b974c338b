//! Queries that note which arguments a program has dealt with.

use std::ffi::OsStr;
use std::fmt;

use super::argument::Argument;
use super::result::Options;
use crate::table::{Schema, Select, Variables};

/// The queries of [`Options`], each of which also claims every argument that it covers.
///
/// A driver asks through this so that it can warn of what is left, such as `-lm` when it does not
/// link. The claims are kept in the options, so all views of one result share them.
///
/// ```
/// # #[cfg(feature = "codegen")] {
/// let table = optdef::codegen::TableFile::parse("cc.toml", r#"
///     format = 1
///     [option]
///     level   = { spell = "-O<n>", help = "Optimise." }
///     library = { spell = "-l<name>", help = "Link with a library." }
/// "#)?.table();
/// let options = optdef::Parser::new(table).parse("-O1 -lm -O2")?;
///
/// let args = options.claiming();
/// assert_eq!(args.last_value(table.option("level").unwrap()).unwrap(), "2");
/// assert!(args.unclaimed().map(|argument| argument.text()).eq(["-lm"]));
/// # }
/// # Ok::<(), optdef::Diagnostics>(())
/// ```
pub struct Claiming<'o, 'a, V>(&'o Options<'a, V>);

impl<'a, V> Options<'a, V> {
    /// The same queries, but each claims the arguments that it covers.
    #[inline]
    pub fn claiming(&self) -> Claiming<'_, 'a, V> {
        Claiming(self)
    }
}

impl<'o, 'a, S: Schema, V: Variables<'a, Schema = S>> Claiming<'o, 'a, V> {
    /// Claims the `wanted` arguments.
    #[inline]
    pub fn claim(self, wanted: impl Select<S>) {
        self.0.matching(wanted).for_each(|used| used.entry.claim.make());
    }

    /// [`Options::all`]. It claims them at once, however far the iterator is read.
    #[inline]
    pub fn all(self, wanted: impl Select<S>) -> impl Iterator<Item = Argument<'o, S::Id>> {
        self.claim(&wanted);
        self.0.all(wanted)
    }

    /// [`Options::last`]. It claims the earlier ones too.
    #[inline]
    pub fn last(self, wanted: impl Select<S>) -> Option<Argument<'o, S::Id>> {
        self.all(wanted).last()
    }

    /// [`Options::last_value`]. It claims the earlier arguments too.
    #[inline]
    pub fn last_value(self, wanted: impl Select<S>) -> Option<&'o OsStr> {
        self.claim(&wanted);
        self.0.last_value(wanted)
    }

    /// [`Options::values`]. It claims their arguments at once.
    #[inline]
    pub fn values(self, wanted: impl Select<S>) -> impl Iterator<Item = &'o OsStr> {
        self.claim(&wanted);
        self.0.values(wanted)
    }

    /// [`Options::flag`]. It claims every use of `on` and of `off`.
    #[inline]
    pub fn flag(self, on: impl Select<S>, off: impl Select<S>) -> Option<bool> {
        self.claim((&on, &off));
        self.0.flag(on, off)
    }

    /// The arguments that the program has not claimed so far, in order.
    ///
    /// This is about the program's own queries. An argument that the table stores, forwards or
    /// ignores is never listed; [`Options::unused`] tells whether those had an effect.
    pub fn unclaimed(self) -> impl Iterator<Item = Argument<'o, S::Id>> {
        self.0.arguments().filter(|argument| argument.needs_claim())
    }
}

impl<V> Clone for Claiming<'_, '_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Claiming<'_, '_, V> {}

impl<'a, V: Variables<'a>> fmt::Debug for Claiming<'_, 'a, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Claiming").field(self.0).finish()
    }
}
