//! What a result keeps, what it borrows, and how it is written back.

use std::borrow::Cow;
use std::path::Path;

use optdef::diagnostic::Code;
use optdef::{Diagnostic, Diagnostics, Parser, Quoting, Value, opencl};

use crate::toy::{self, Loaded, id, parse, texts};

#[test]
fn values_and_sinks_borrow_from_the_input() {
    let text = String::from("-dump-prefix=out -DN=4");
    let options = opencl::parse(&text).unwrap();
    let Cow::Borrowed(prefix) = options.variables().dump_prefix else { panic!("copied") };
    assert!(std::ptr::eq(prefix, Path::new(&text[13..16])));
    let Some(Cow::Borrowed(define)) = options.sink(opencl::Sink::Clc).next() else {
        panic!("copied")
    };
    assert!(std::ptr::eq(define.as_encoded_bytes(), &text.as_bytes()[17..]));
}

#[test]
fn an_owned_result_outlives_its_input_and_crosses_threads() {
    const TEXT: &str = r#"-dump-prefix=out -I "a b" -kernel=k"#;
    let options = opencl::parse(&String::from(TEXT)).unwrap().into_owned();
    let options = std::thread::spawn(move || options).join().unwrap();
    assert_eq!(options, opencl::parse(TEXT).unwrap());
    assert_eq!(options.raw(), TEXT);
    assert_eq!(toy::values(&options), ["out", "a b", "k"]);
}

/// These hold if this compiles.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    const fn is_error<T: std::error::Error + Send + Sync + 'static>() {}
    const fn _is_covariant<'long: 'short, 'short>(
        options: &'short (opencl::Options<'long>, Loaded<'long>),
    ) -> &'short (opencl::Options<'short>, Loaded<'short>) {
        options
    }
    is_shareable::<(opencl::Options<'_>, Loaded<'_>, Parser<opencl::Schema>)>();
    is_shareable::<(opencl::stage::Frontend<'_>, optdef::stage::Trace<opencl::Schema>)>();
    is_error::<Diagnostic>();
    is_error::<Diagnostics>();
};

#[test]
fn arguments_keep_their_order_text_and_span() {
    let options = parse(" -fno-inline\t-I  'a b' é.c");
    let describe = |one: optdef::Argument<'_, _>| {
        (one.id(), one.name(), one.is_negated(), one.to_string(), one.span())
    };
    assert_eq!(
        options.arguments().map(describe).collect::<Vec<_>>(),
        [
            (id("inline"), "-fno-inline", true, "-fno-inline".to_owned(), 1..12),
            (id("include"), "-I", false, "-I  'a b'".to_owned(), 13..22),
            (id("input"), "", false, "é.c".to_owned(), 23..27),
        ]
    );
    assert!(options.arguments().all(|argument| argument.source() == "options"));
}

#[test]
fn the_elements_of_an_array_count_as_joined_by_spaces() {
    let options = toy::parser().parse_args(["", "-x", "a b", "-v"]).unwrap();
    assert_eq!(options.raw(), " -x a b -v");
    let places: Vec<_> = options.arguments().map(|one| (one.source(), one.span())).collect();
    assert_eq!(places, [("arguments", 0..0), ("arguments", 1..7), ("arguments", 8..10)]);

    let error = toy::only_error(toy::parser().source_name("argv").parse_args(["-v", "-zz"]));
    assert_eq!(toy::place(&error), "argv 3..6");
}

#[test]
fn a_variable_is_read_by_id_if_there_is_one() {
    let options = parse("-DX");
    assert_eq!(options.get(id("define")), None);
    assert_eq!(options.get(id("language")), Some(Value::Absent));
    assert_eq!(options.get(id("inline")), Some(Value::Bool(true)));
}

#[cfg(unix)]
#[test]
fn bytes_that_are_not_utf8_pass_through() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let os = OsStr::from_bytes;
    let options = opencl::parse(os(b"-I \"caf\xe9 x\" -o \xff")).unwrap();
    assert_eq!(options.sink(opencl::Sink::Clc).collect::<Vec<_>>(), [os(b"-Icaf\xe9 x")]);
    assert_eq!(options.variables().dump_prefix.as_os_str(), os(b"\xff"));
    assert_eq!(options, opencl::parse_args([os(b"-Icaf\xe9 x"), os(b"-o"), os(b"\xff")]).unwrap());

    let error = toy::only_error(opencl::parse(os(b"-O\xff")));
    assert_eq!(error.message(), r"invalid value '\xff' for '-O'");
}

#[test]
fn rendering_takes_the_first_spelling_and_the_normal_form() {
    for (text, wanted) in [
        ("/v -D X -I ''a", "--verbose -DX -Ia"),
        ("-seed 0x10 -align= -std=C99 --check=Yes", "--seed=16 -align -std=c99 --check=1"),
        ("--trace=emit,lex --colour=4 -size=010,+2,", "--trace=0x5 --colour=blue -size=8,2"),
        // Joined, this would be no option at all.
        ("-I =a", "-I =a"),
        ("'-U  =a'", "-U =a"),
        // A sink may see how these are written.
        ("--rt=gnu -fno-sanitize=a,,b", "--rt=gnu -fno-sanitize=a,,b"),
    ] {
        assert_eq!(texts(parse(text).to_args().unwrap()).join(" "), wanted);
    }
}

#[test]
fn a_value_stays_as_written_if_its_normal_form_would_be_another_option() {
    let table = toy::table_of(
        "jobs = { spell = '-j<n>', type = 'u32' }
         one  = { spell = '-j1', type = 'bool' }",
    );
    assert_eq!(Parser::new(table).parse("-j01 -j02").unwrap().to_args().unwrap(), ["-j01", "-j2"]);
}

#[test]
fn each_quoting_writes_what_it_reads() {
    let options =
        toy::parser().parse_args(["-DS=\"a b\"", "-DT=\"c\"", r"-IC:\my dir\", "it's"]).unwrap();
    let written = |quoting| options.to_command_string(quoting).unwrap();
    assert_eq!(written(Quoting::OpenCl), r#"-D"S=\"a b\"" -DT="c" -I"C:\my dir\" it's"#);
    assert_eq!(written(Quoting::Gnu), r#"-D"S=\"a b\"" -D"T=\"c\"" -I"C:\\my dir\\" "it's""#);
    assert_eq!(written(Quoting::Windows), r#"-D"S=\"a b\"" -D"T=\"c\"" -I"C:\my dir\\" it's"#);
}

#[test]
fn a_value_that_a_quoting_cannot_say_is_an_error() {
    for (word, quoting, message) in [
        ("-Ia b", Quoting::Blanks, "'-Ia b' cannot be written in blanks quoting"),
        (r#""-a\"b"#, Quoting::OpenCl, r#"'"-a\"b' cannot be written in opencl quoting"#),
        ("-Ia\"b", Quoting::OpenCl, "'-Ia\"b' cannot be written in opencl quoting"),
    ] {
        let options = toy::parser().parse_args([word]).unwrap();
        let error = options.to_command_string(quoting).unwrap_err();
        assert_eq!((error.code(), error.message()), (Code::Unquotable, message));
    }
}

#[test]
fn debug_shows_what_changed() {
    let wanted = r#"Options { raw: "-fno-inline", inline: Bool(false), .. }"#;
    assert_eq!(format!("{:?}", parse("-fno-inline")), wanted);
}

#[test]
fn the_ids_of_another_table_name_nothing() {
    let [own, other] = [(); 2].map(|()| {
        toy::load(
            "format = 1
             mode   = { a = {}, b = {} }
             stage  = { front = {}, back = {} }
             family = { all = {} }
             tag    = { loud = {} }
             [option]
             input = { spell = '<f>', help = '.' }
             whole = { spell = '-w', type = 'bool', position = 'state', help = '.' }
             level = { spell = '-O<n>', type = 'u32', stages = 'back', help = '.' }
             debug = { spell = '-g', type = 'bool', forward = 'cc', family = 'all', tags = 'loud', help = '.' }",
        )
    });
    let parse = |text| Parser::new(own).parse(text).unwrap();
    let (options, debug) = (parse("-g -w a"), other.option("debug").unwrap());
    assert_eq!(options.get(debug), None);
    assert!(!options.is_seen(debug) && !options.is_written(debug));
    let wanted = (debug, other.family("all").unwrap(), other.tag("loud").unwrap());
    assert_eq!(options.all(wanted).count(), 0);
    assert_eq!(options.all([debug, own.option("debug").unwrap()]).count(), 1);
    assert_eq!(options.inputs().next().unwrap().get(other.option("whole").unwrap()), None);

    let (sink, front) = (other.sinks().next().unwrap(), other.stages().next().unwrap());
    let view = options.view_of(own.stages().next().unwrap());
    assert_eq!((options.sink(sink).count(), view.sink(sink).count()), (0, 0));
    assert_eq!(view.get(debug).unwrap_err().help(), Some("it belongs to another table"));
    assert!(options.view_of(front).get(own.option("debug").unwrap()).is_err());
    assert_eq!(options.to_args_from(front).unwrap_err().code(), Code::UnknownName);
    assert_ne!(parse("-O1").cache_key(front), parse("-O2").cache_key(front));

    let refusal = Parser::new(own).mode(other.modes().next().unwrap()).parse("");
    assert_eq!(toy::only_error(refusal).message(), "the mode 'a' is of another table");
}
