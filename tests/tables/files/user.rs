//! The root of a strict crate. A module for each awkward table is appended to it.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, rust_2018_idioms, nonstandard_style, unused, rustdoc::all)]
#![deny(missing_copy_implementations, missing_debug_implementations, unreachable_pub)]
#![deny(single_use_lifetimes, trivial_casts, trivial_numeric_casts, unused_qualifications)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]

/// A module that a table has to name with `r#`.
pub mod r#type {
    pub use crate::values::Odd;
}

/// Nothing in it is used, and none of it is exported.
mod private {
    renamed::include_table!("every_key");
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use renamed::table::{Key, Schema};
    use renamed::{Parser, Value};

    use crate::values::{Chosen, Level, Marks, Odd, Standard};

    /// The struct and the descriptors are printed apart, so they could disagree.
    pub(crate) fn check_defaults<S: Schema>(schema: S) {
        let options = Parser::new(schema).parse("").unwrap();
        let loaded = Parser::new(schema.table()).parse("").unwrap();
        for option in schema.table().options() {
            assert_eq!(options.get(S::Id::from_descriptor(option).unwrap()), loaded.get(option));
        }
    }

    #[test]
    fn rust_names() {
        assert_eq!(Level::ALL, [Level::L0, Level::L3, Level::Ls, Level::Lfast, Level::L1_5]);
        let standards = [Standard::Cpp17, Standard::Gnupp2b, Standard::Iso9899_1999, Standard::Cl2_0];
        assert_eq!(standards.map(Standard::name), ["c++17", "gnu++2b", "iso9899:1999", "CL2.0"]);
        assert_eq!([Chosen::ThreeDNow, Chosen::Sse].map(Chosen::name), ["3dnow", "sse"]);
        assert_eq!((Odd::CPP | Odd::A_B).bits(), 3);
        assert_eq!(Marks::ALL[2].to_string(), r"c\d");
    }

    #[test]
    fn keywords_are_raw_identifiers() {
        use crate::option_names_0::{Id, parse, stage};

        let options = parse("--type=a --gen=b --get=c").unwrap();
        assert_eq!(options.variables().r#type.as_deref(), Some("a".as_ref()));
        let view: stage::Company<'_> = options.view();
        assert_eq!((view.r#gen(), view.get()), (Some("b".as_ref()), Some("c".as_ref())));
        assert!(options.is_written(Id::Type));
    }

    #[test]
    fn shapes_are_rust_types() {
        use crate::shapes::{Colour, Id, Wide, parse};

        let text = "--array_colour: green green --one_wide:top --list_u64: 1 0xffffffffffffffff";
        let options = parse(text).unwrap().into_owned();
        let variables = options.variables();
        assert_eq!(variables.array_colour.unwrap()[1..3], [Colour::Green, Colour::Red]);
        assert_eq!((variables.one_wide, variables.one_i64_or), (Wide::TOP, i64::MIN));
        assert_eq!(variables.list_u64, [1, u64::MAX]);
        assert_eq!(variables.list_path_or, [Path::new(r"C:\new"); 2]);
        assert_eq!(options.get(Id::OneChar), Some(Value::Absent));
    }

    #[test]
    fn text_stays_text() {
        let options = crate::texts::parse("").unwrap();
        assert_eq!(options.variables().o1, std::ffi::OsStr::new(r"C:\new\table \u{41} \"));
        assert_eq!(crate::texts::Id::O2.descriptor().help(), "/* open */ and */ close // line");
    }
}
