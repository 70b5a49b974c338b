use super::*;
use crate::read::toml::TableFile;

fn load(bytes: Vec<u8>) -> Result<Table, ImageFault> {
    read(bytes.leak())
}

fn parsed(text: &str) -> Table {
    TableFile::parse("test.toml", text).unwrap().table()
}

/// Every field, derived ones too, without the addresses of functions.
fn described(table: Table) -> Vec<String> {
    let text = format!("{:#?}", table.0);
    let is_address = |line: &&str| line.contains("check: ");
    text.lines().filter(|line| !is_address(line)).map(str::to_owned).collect()
}

fn assert_same(table: Table, loaded: Table) {
    let (before, after) = (described(table), described(loaded));
    let difference = std::iter::zip(&before, &after).find(|(a, b)| a != b);
    assert_eq!((difference, before.len()), (None, after.len()), "{table:?}");
}

/// All tables under `folder` that pass the check.
fn tables_in(folder: &std::path::Path) -> Vec<Table> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let tables = paths.flat_map(|path| match path.extension() {
        _ if path.is_dir() && !path.ends_with("target") => tables_in(&path),
        Some(end) if end == "toml" => TableFile::read(path).iter().map(TableFile::table).collect(),
        _ => Vec::new(),
    });
    tables.collect()
}

#[test]
fn every_table_of_the_project_comes_back_whole() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let own = ["src", "tests", "examples"].into_iter().flat_map(|it| tables_in(&root.join(it)));
    let tables: Vec<_> = own.chain([TableFile::bundled("opencl").unwrap().table()]).collect();
    assert!(tables.len() > 10);
    for table in tables {
        assert_same(table, load(write(table)).unwrap());
    }
}

/// If this fails, do not generate the samples again: users have such files too.
#[test]
fn images_of_format_1_still_mean_their_tables() {
    for (source, table) in [
        (
            include_str!("../../../tests/capi/stored/every_key_options.c"),
            include_str!("../../../tests/tables/files/every-key.toml"),
        ),
        (
            include_str!("../../../tests/capi/stored/later_keys_options.c"),
            // The release that wrote the image took GNU's quoting for a table that names none.
            &include_str!("../../../tests/tables/files/later-keys.toml")
                .replace("[table]", "[table]\nquoting = 'gnu'"),
        ),
    ] {
        let array = source.split(['{', '}']).nth(1).unwrap().trim();
        let bytes = array.split_terminator(',').map(|byte| byte.trim().parse().unwrap());
        let stored = load(bytes.collect()).unwrap();
        assert_same(TableFile::parse(stored.name(), table).unwrap().table(), stored);
    }
}

const SMALL: &str = "format = 1\noption.a = { spell = '-a<n>', type = 'i64', help = 'A.' }";

#[test]
fn any_changed_or_missing_byte_is_noticed() {
    let image = write(parsed(SMALL));
    for at in 0..image.len() {
        assert_eq!(load(image[..at].to_vec()), Err(ImageFault::Damaged));
        let mut changed = image.clone();
        changed[at] ^= 1 << (at % 8);
        assert_eq!(load(changed), Err(ImageFault::Damaged));
    }
}

#[test]
fn what_a_later_release_adds_is_refused() {
    let mut unknown_field = Encoder::default();
    unknown_field.number(1 << 62);
    assert_eq!(load(sealed(unknown_field.finish())), Err(ImageFault::TooNew));

    let mut unknown_part = write(parsed(SMALL));
    unknown_part.splice(unknown_part.len() - 8.., [0]);
    assert_eq!(load(sealed(unknown_part)), Err(ImageFault::TooNew));

    assert_eq!(crate::Quoting::read(&mut Decoder::new(&[99])), Err(ImageFault::TooNew));
}

#[test]
fn what_rows_share_is_written_once() {
    let (long, rows) = ("long ".repeat(2000), 200);
    let mut text = format!(
        "format = 1\nenum.e.values.v = '{long}'\n[[heading]]\ntitle = 'T'\nwarning = '{long}!'\n"
    );
    for row in 0..rows {
        text += &format!("[option.o{row}]\nspell = '-o{row}=<v>'\ntype = 'e'\nhelp = 'H.'\n");
    }
    assert!(write(parsed(&text)).len() < 2 * long.len() + 100 * rows);
}
