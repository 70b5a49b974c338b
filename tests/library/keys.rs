//! Cache keys.

use optdef::opencl::{self, Stage};
use optdef::stage::CacheKey;
use optdef::table::{Descriptor, Key, Schema, Variables};
use optdef::{Options, Parser, Value, hip};

use crate::toy::{self, parse};

fn keys<'a, S: Schema, V: Variables<'a, Schema = S>>(options: &Options<'a, V>) -> Vec<CacheKey> {
    let stages = options.table().stages().filter_map(S::Stage::from_label);
    stages.map(|stage| options.cache_key(stage)).collect()
}

/// The first stage whose key differs. Those of all the later ones must differ too.
fn first_moved<'a, V: Variables<'a>>(
    a: &Options<'a, V>,
    b: &Options<'a, V>,
) -> Option<&'static str> {
    let moved: Vec<_> = keys(a).iter().zip(keys(b)).map(|(a, b)| *a != b).collect();
    assert!(moved.is_sorted(), "{a:?} and {b:?}: {moved:?}");
    a.table().stages().zip(moved).find(|&(_, moved)| moved).map(|(stage, _)| stage.name())
}

/// The key that each layout gives the input below. A change of layout adds a line; none is edited.
const PINNED: [(&str, &str); 1] =
    [("optdef cache key 2", "d7f8cd4e6fe8354cd2ebf6acfd32526595d15127fe76abdc5588641ef23036b4")];

/// The table and the input have every kind of item that a key hashes.
#[test]
fn the_layout_of_keys_is_the_one_that_their_number_names() {
    let table = toy::load(
        "format = 1
         table = { name = 'pin' }
         mode  = { compile = {} }
         sink  = { cc = { start = ['-c'] } }
         stage = { front = {}, back = {} }
         setting.LEVEL = { type = 'u32', default = 2, stages = 'back', help = '.' }
         [option]
         input  = { spell = '<f>', help = '.' }
         blind  = { spell = '-l<f>', position = 'input', forward = 'cc', cache = false, help = '.' }
         whole  = { spell = '-w', type = 'bool', position = 'state', help = '.' }
         define = { spell = '-D<m>', forward = 'cc', stages = 'front', help = '.' }
         name   = { spell = '-n<s>', type = 'string', stages = 'front', help = '.' }
         level  = { spell = '-O<n>', type = 'u32', stages = 'back', help = '.' }
         paths  = { spell = '-L<p>', type = 'path', repeat = 'append', stages = 'back', help = '.' }
         mark   = { spell = '-m[no-]k=<s>', stages = 'back', help = '.' }",
    );
    let options = Parser::new(table).parse("-DX a -O0x10 -La -Lb -w -lm -mk=c -mno-k=d").unwrap();
    let key = keys(&options)[1];

    let source = include_str!("../../src/options/stage/key.rs");
    let (layout, pinned) = PINNED[PINNED.len() - 1];
    assert!(source.contains(&format!("const LAYOUT: &str = {layout:?};")), "pin the new layout");
    assert_eq!(key.to_string(), pinned, "the layout has changed, so its number must change too");
    assert_eq!(format!("{:02x}", key.as_bytes()[0]), pinned[..2]);
    assert!(options.cache_keys().map(|(_, key)| key).eq(keys(&options)));
}

#[test]
fn hashed_output_stands_in_for_the_options_that_no_later_stage_reads() {
    let table = toy::load(
        "format = 1
         stage = { preprocess = { hashed_output = true }, compile = {}, assemble = {} }
         [option]
         define = { spell = '-D<m>', forward = 'cc', stages = 'preprocess', help = '.' }
         header = { spell = '-i<f>', value = 'path', file = true, stages = 'preprocess', help = '.' }
         level  = { spell = '-O<n>', type = 'u32', stages = ['preprocess', 'compile'], help = '.' }
         plugin = { spell = '-p<f>', value = 'path', file = true, stages = 'compile', help = '.' }",
    );
    let parse = |text| Parser::new(table).parse(text).unwrap();
    let moved = |a, b| {
        Vec::from_iter(keys(&parse(a)).into_iter().zip(keys(&parse(b))).map(|(a, b)| a != b))
    };
    assert_eq!(moved("-DA -ia.h", "-DB"), [true, false, false]);
    assert_eq!(moved("-O1", "-O2"), [true, true, true]);
    assert_eq!(moved("-pa", "-pb"), [false, true, true]);
    let files = table.stages().map(|stage| toy::texts(parse("-ia.h -pb.so").files(stage)));
    assert_eq!(Vec::from_iter(files), [["a.h"], ["b.so"], ["b.so"]]);
}

#[test]
fn a_key_covers_its_stage_and_the_earlier_ones() {
    for (a, b, wanted) in [
        ("", "-DX", Some("front")),
        ("", "-O1", Some("back")),
        ("", "-Wl,a", Some("link")),
        ("-DX -DY", "-DY -DX", Some("front")),
        ("--mark=a", "--mark=b", Some("back")),
        ("", "-mno-red-zone", Some("front")),
        // Values must not run together.
        ("-Ia -Ib", "-Ia,b", Some("front")),
        ("-sect ab c", "-sect a bc", Some("front")),
        ("", "''", Some("front")),
        // Only values count, and only those that the table does not exempt.
        ("-O1 -O2 -finline", "-O2", None),
        ("-O1 -fpic", "--portable -O", None),
        ("", "-v --trace=parse --noop --no-env", None),
    ] {
        assert_eq!(first_moved(&parse(a), &parse(b)), wanted, "{a} and {b}");
    }
}

#[test]
fn spellings_and_dumps_make_no_difference() {
    for (a, b) in [
        ("-cl-opt-disable", "-O0"),
        ("-D X", "-DX"),
        ("-cl-std=cl2.0 -I \"a\"", "-Ia -cl-std=CL2.0"),
        ("-Wb,a,b", "-Wb,a -Wb,b"),
        ("", "-O3 -save-temps-all=out -o a -dump-flags=isa -buildlog=stderr -time -xnack"),
    ] {
        assert_eq!(
            keys(&opencl::parse(a).unwrap()),
            keys(&opencl::parse(b).unwrap()),
            "{a} and {b}"
        );
    }
    let [a, b] =
        [&["-D X", "--save-temps"][..], &["-D", "X"]].map(|words| hip::parse_args(words).unwrap());
    assert_eq!(keys(&a), keys(&b));
}

#[test]
fn a_key_is_taken_after_the_environment_is_merged() {
    let parser = crate::environment::with(opencl::Schema, &[("AMD_OCL_BUILD_OPTIONS", "-O1 -DY")]);
    let key = |parser: &Parser<_>, text| parser.parse(text).unwrap().cache_key(Stage::Backend);
    assert_eq!(key(&parser, "-DX"), key(&opencl::parser(), "-DX -DY -O1"));
    assert_eq!(key(&parser, "-DX -ignore-env"), key(&opencl::parser(), "-DX"));
}

#[test]
fn a_key_follows_a_merge() {
    let mut options = opencl::parse("").unwrap();
    options.merge(&opencl::parse("-O1").unwrap()).unwrap();
    assert_eq!(keys(&options), keys(&opencl::parse("-O1").unwrap()));
}

/// Ways to write `option`. At least one differs from its default, if any can.
fn uses(option: Descriptor) -> Vec<Vec<String>> {
    let of = option.value_type();
    let mut values = vec!["a".to_owned(), "0".to_owned(), "1".to_owned()];
    values.extend(of.iter().flat_map(|of| of.names()).map(str::to_owned));
    values.extend(of.and_then(|of| of.range()).map(|range| range.end().to_string()));

    let mut uses = Vec::new();
    for name in option.names().chain(["-unknown"]) {
        uses.push(vec![name.to_owned()]);
        for value in &values {
            uses.extend([vec![format!("{name}{value}")], vec![name.to_owned(), value.clone()]]);
        }
    }
    uses
}

/// Writes each option in each way, and wants the keys to move from the first stage that can see a
/// difference through its view. Returns the options that never move any.
fn options_without_a_key<S: Schema>(schema: S) -> Vec<Descriptor> {
    let (table, parser) = (schema.table(), Parser::new(schema).internal());
    let plain = parser.parse_args([""; 0]).unwrap();
    let seen_by = |options: &crate::support::laws::Parsed<'static, S>, stage| {
        let view = options.view_of(S::Stage::from_label(stage).unwrap());
        let cached = table
            .options()
            .filter(|option| option.is_cached() && option.stages().any(|reader| reader == stage));
        let values = cached.filter_map(|option| view.get(S::Id::from_descriptor(option)?).ok());
        let sinks =
            table.sinks().filter_map(S::Sink::from_label).map(|sink| toy::texts(view.sink(sink)));
        (values.map(Value::into_owned).collect::<Vec<_>>(), sinks.collect::<Vec<_>>())
    };
    let moves_a_key = |option: &Descriptor| {
        let id = S::Id::from_descriptor(*option).unwrap();
        let results = uses(*option).into_iter().filter_map(|words| parser.parse_args(words).ok());
        let alone = results.filter(|options| options.arguments().map(|one| one.id()).eq([id]));
        let moved = alone.map(|options| {
            let noticing =
                table.stages().find(|&stage| seen_by(&options, stage) != seen_by(&plain, stage));
            assert_eq!(first_moved(&plain, &options), noticing.map(Key::name), "{options:?}");
            noticing.is_some()
        });
        moved.reduce(|a, b| a || b).unwrap_or_else(|| panic!("found no way to write {option:?}"))
    };
    table.options().filter(|option| !moves_a_key(option)).collect()
}

#[test]
fn each_opencl_option_moves_the_keys_of_the_stages_that_see_it() {
    let is_retired =
        |option: &Descriptor| matches!(option.status(), optdef::table::Status::Deprecated(_));
    let (retired, current): (Vec<_>, Vec<_>) =
        options_without_a_key(opencl::Schema).into_iter().partition(is_retired);
    assert_eq!(retired.len(), opencl::TABLE.options().filter(is_retired).count());
    assert_eq!(
        current.iter().map(|option| option.id()).collect::<Vec<_>>(),
        [
            "no_subgroup_ifp",
            "save_temps",
            "save_temps_all",
            "output",
            "dump_flags",
            "dump_prefix",
            "enable_dump",
            "build_log",
            "time_build",
            "show_help",
            "ignore_env",
            // It only restores a default.
            "isa_32_bit",
        ]
    );
}

#[test]
fn each_hip_option_moves_the_keys_of_the_stages_that_see_it() {
    let ids: Vec<_> = options_without_a_key(hip::Schema).into_iter().map(Descriptor::id).collect();
    assert_eq!(ids, ["dump_flags", "hip_pch"]);
}
