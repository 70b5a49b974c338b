//! Where `optdef import` puts its table.

use std::fs;

use tempfile::TempDir;

use crate::{Ran, feed, optdef};

const MACROS: &str = r#"FLAG(OT_UINT32, OVIS_PUBLIC, "waves", MaxWaves, 8, "Limit the waves.")"#;
const FILES: [(&str, &str); 3] = [
    ("OPTIONS.def", MACROS),
    ("sub/root.toml", "format = 1\ntable.extends = 'opencl'\n"),
    ("sub/base.toml", "format = 1\ntable.extends = 'root.toml'\n"),
];

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    ["sub", "other/deep"].iter().for_each(|it| fs::create_dir_all(folder.path().join(it)).unwrap());
    FILES.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run_in(folder: &TempDir, arguments: &str) -> Ran {
    feed(optdef(arguments.split(' ')).current_dir(folder), b"")
}

#[test]
fn the_table_finds_its_base_wherever_it_is_written() {
    let folder = project();
    let import = "import OPTIONS.def --extends sub/base.toml";
    for (output, way) in [
        ("fork.toml", "sub/base.toml"),
        ("sub/fork.toml", "base.toml"),
        ("other/deep/fork.toml", "../../sub/base.toml"),
    ] {
        let ran = run_in(&folder, &format!("{import} --output {output}"));
        assert!(ran.status == 0 && ran.out.is_empty(), "{ran:?}");
        let table = fs::read_to_string(folder.path().join(output)).unwrap();
        assert!(table.contains(&format!("extends = \"{way}\"")), "{table}");
        assert_eq!(run_in(&folder, &format!("explain --table {output} -waves=4")).status, 0);
    }
    let printed = run_in(&folder, import);
    assert_eq!(printed.out, fs::read_to_string(folder.path().join("fork.toml")).unwrap());
    assert!(printed.err.contains("to save it elsewhere, use --output FILE"), "{printed:?}");
}

#[test]
fn neither_the_input_nor_a_base_is_replaced() {
    let folder = project();
    for (name, text) in FILES {
        let ran = run_in(
            &folder,
            &format!("import OPTIONS.def --extends sub/base.toml --output ./{name}"),
        );
        assert!(ran.status == 1 && ran.err.contains("it is also an input"), "{ran:?}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}
