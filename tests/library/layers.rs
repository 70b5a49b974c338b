//! The folders of `src` depend on each other in one direction, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project_file;

/// The folders in the page's table, in its order.
fn listed_folders() -> Vec<&'static str> {
    let rows = include_str!("../../docs/architecture.md").lines();
    rows.filter_map(|row| Some(row.strip_prefix("| `src/")?.split_once('`')?.0)).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The Rust files below `path`, but for those that only hold tests.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        return entries(&path).into_iter().flat_map(sources).collect();
    }
    let is_source = path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs");
    Vec::from_iter(is_source.then_some(path))
}

#[test]
fn the_page_lists_every_folder() {
    let mut present = entries(&project_file("src"));
    present.retain(|path| path.is_dir());
    present.sort();
    let mut listed = Vec::from_iter(listed_folders().iter().map(|it| project_file("src").join(it)));
    listed.sort();
    assert_eq!(listed, present);
}

#[test]
fn no_folder_uses_a_later_one() {
    let folders = listed_folders();
    for (at, folder) in folders.iter().enumerate() {
        for path in sources(project_file("src").join(folder)) {
            let text = fs::read_to_string(&path).unwrap();
            let before_tests = text.lines().take_while(|line| *line != "mod tests {");
            for line in before_tests.filter(|line| !line.trim_start().starts_with("//")) {
                let is_used = |later: &&&str| line.contains(&format!("crate::{later}::"));
                assert_eq!(folders[at + 1..].iter().find(is_used), None, "{}", path.display());
            }
        }
    }
}
