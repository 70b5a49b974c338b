//! A crate that uses the generated state, families, tags and types of its own.

#![deny(warnings, missing_docs, clippy::all)]

/// The stored table with the later keys.
pub mod later {
    renamed::include_table!("later-keys");
}

/// A table with a type of this crate's.
pub mod sizes {
    pub use crate::Size;
    renamed::include_table!("sizes");
}

/// The same, with a default that the type refuses.
pub mod broken {
    pub use crate::Size;
    renamed::include_table!("broken");
}

/// Bytes, written as `4K`.
#[derive(Clone, Debug, Default)]
pub struct Size(pub u64);

impl std::str::FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let kilobytes = text.strip_suffix('K').and_then(|number| number.parse::<u64>().ok());
        kilobytes.map(|it| Self(it << 10)).ok_or("write it like 4K")
    }
}

#[test]
fn state_families_and_tags_are_typed() {
    use later::{Family, Id, Tag};
    let options = later::parse("a --whole -lm -g5 --scale=2.5").unwrap();
    assert!(options.inputs().map(|input| input.state().whole).eq([false, true]));
    assert_eq!(options.last((Family::Debugging, Id::Verbose)).unwrap().alias(), Some(Id::Dwarf5));
    assert_eq!(options.all([Tag::Slow]).count(), 1);
    assert_eq!(*options.variables().scale, 2.5);

    let link: later::stage::Link<'_> = options.view();
    assert_eq!(link.setting(later::setting::LATER_LEVEL), Ok(1));
    assert_eq!(link.scale().text(), "2.5");
    assert!(link.uses().filter(|it| it.is_input()).map(|it| it.state().whole).eq([false, true]));
}

#[test]
fn a_value_is_parsed_as_the_crates_own_type() {
    let options = sizes::parse("a -page=8K -gaps=1K,2K -gap 3K -lang=c b").unwrap().into_owned();
    assert_eq!(options.variables().page.0, 8192);
    assert!(options.variables().gaps.iter().map(|gap| gap.0).eq([1024, 2048, 3072]));
    let states = Vec::from_iter(options.inputs().map(|input| input.state()));
    assert_eq!((states[0].page.0, states[1].lang.as_deref()), (4096, Some("c".as_ref())));

    let refusal = sizes::parse("-page=8 -gap 3").unwrap_err();
    let found = refusal.errors().map(|it| (it.message(), it.help().unwrap(), it.location().unwrap().span()));
    assert!(found.eq([
        ("invalid value '8' for '-page='", "write it like 4K", 0..7),
        ("invalid value '3' for '-gap'", "write it like 4K", 8..14),
    ]));
}

#[test]
fn a_default_that_the_type_refuses_is_an_error() {
    let refusal = broken::parse("").unwrap_err();
    let message = refusal.errors().next().unwrap().message();
    assert_eq!(message, "the table has the invalid value '4' for 'page'");
}
