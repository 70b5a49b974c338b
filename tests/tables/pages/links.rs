//! Every relative link in the manual leads to a file, and to a heading if it names one.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project_file;

/// The Markdown files in `folder`, and with `descends` those below it too.
fn pages(folder: &Path, descends: bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if descends && path.is_dir() {
            found.extend(pages(&path, true));
        } else if path.extension().is_some_and(|it| it == "md") {
            found.push(path);
        }
    }
    found
}

/// The text of a page outside its fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(prose: &str) -> Vec<String> {
    let headings = prose.lines().filter(|line| line.starts_with('#'));
    let is_kept = |character: &char| character.is_alphanumeric() || " -_".contains(*character);
    let anchor = |heading: &str| {
        let title: String =
            heading.trim_start_matches('#').trim().chars().filter(is_kept).collect();
        title.to_lowercase().replace(' ', "-")
    };
    headings.map(anchor).collect()
}

/// The relative links of `page` that lead nowhere.
fn broken_links(page: &Path) -> Vec<String> {
    let outside_code: String = prose(page).split('`').step_by(2).collect();
    let links = outside_code.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    let resolves = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        target.exists()
            && (anchor.is_empty() || anchors(&prose(&target)).iter().any(|it| it == anchor))
    };
    links.filter(|link| !link.contains("://") && !resolves(link)).map(Into::into).collect()
}

#[test]
fn every_link_in_the_manual_resolves() {
    let all = [pages(&project_file(""), false), pages(&project_file("docs"), true)].concat();
    assert!(all.contains(&project_file("README.md")));
    assert!(all.contains(&project_file("docs/guides/tutorial.md")));
    let report = |page: &PathBuf| {
        Vec::from_iter(broken_links(page).iter().map(|it| format!("{}: {it}\n", page.display())))
    };
    let broken: String = all.iter().flat_map(report).collect();
    assert!(broken.is_empty(), "{broken}");
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("a.md");
    let text = "## C++ and `its` names\n```sh\n# comment\n```\n\
        [good](#c-and-its-names) [`good`](a.md) `[code](x)` [bad](b.md) [bad](a.md#comment)";
    fs::write(&page, text).unwrap();
    assert_eq!(broken_links(&page), ["b.md", "a.md#comment"]);
}
