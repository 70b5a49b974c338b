//! The pages under `docs/` that are generated from the bundled tables.

use std::path::Path;
use std::{env, fs};

use optdef::doc::{Audience, Manual};
use optdef::{Table, hip, opencl};

const BLESS: &str = "OPTDEF_BLESS=1 cargo test --test library doc::pages";

fn assert_current(table: Table, source: &str) {
    let reference = Manual::new(table).audience(Audience::Internal).markdown();
    let page = format!("<!-- Generated from {source} by: {BLESS} -->\n\n{reference}");
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/reference/{}.md", table.name()));
    if env::var_os("OPTDEF_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &page).unwrap();
    }
    let stored = fs::read_to_string(&path).unwrap_or_default();
    assert!(stored.lines().eq(page.lines()), "{} is stale; run: {BLESS}", path.display());
}

#[test]
fn the_opencl_page_is_current() {
    assert_current(opencl::TABLE, "options.def.toml");
}

#[test]
fn the_hip_page_is_current() {
    assert_current(hip::TABLE, "src/rocm/hip/options.def.toml");
}
