//! The promise of a key, held against the real compiler: equal keys give equal objects.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use cc_wrapper::{Invocation, cc};
use optdef::settings::Settings;
use tempfile::TempDir;

/// Each option below changes the code for this, or the rest of the object.
const SOURCE: &str = "#include <n.h>
#ifndef M
#define M 1
#endif
double sqrt(double);
int shared;
double f(int a, double x) { return (a + 1 > a) + sqrt(x) + x / 3 + N * M + shared + sizeof 'a'; }
";

/// The arguments of each group are tried in every order, with each of the `ENDINGS`.
const GROUPS: &[&[&str]] = &[
    &["a.c", "-x c++", "-x c"],
    &["a.c", "-xc++", "-O2"],
    &["a.c", "-O2", "-O0"],
    &["a.c", "-O", "-pipe"],
    &["a.c", "-O1", "-lm"],
    &["a.c", "-g", "-O"],
    &["a.c", "-g", "-O1"],
    &["a.c", "-g -O1", "-pipe -fstrength-reduce -static -L. -MD"],
    &["a.c", "-DM=2", "-UM"],
    &["a.c", "-D M=2", "-Wall"],
    &["a.c", "-Ione", "-I two"],
    &["a.c -O2", "-ffast-math", "-fmath-errno"],
    &["a.c -O2", "-fwrapv", "-fno-wrapv"],
    &["a.c", "-fPIC", "-fno-pic"],
    &["a.c", "-g", "-gsplit-dwarf"],
    &["a.c -g", "-gsplit-dwarf", "-gno-split-dwarf"],
    &["a.c", "--coverage -frandom-seed=1"],
    &["a.c", "-fprofile-generate -frandom-seed=1"],
    &["a.c", "-fsanitize=undefined", "-fno-sanitize=all"],
];

const ENDINGS: [&str; 2] = ["-Ione -c -o a.o", "-Ione -o b.o -c"];

fn orders<'w>(words: &[&'w str]) -> Vec<Vec<&'w str>> {
    let starting_with = |first: usize| {
        let mut rest = words.to_vec();
        let first = rest.remove(first);
        orders(&rest).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    if words.is_empty() { vec![vec![]] } else { (0..words.len()).flat_map(starting_with).collect() }
}

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::write(project.path("a.c"), SOURCE).unwrap();
        for (folder, header) in [("one", "#define N 1"), ("two", "#define N 2")] {
            fs::create_dir(project.path(folder)).unwrap();
            fs::write(project.path(folder).join("n.h"), header).unwrap();
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn call(&self, line: &str) -> Invocation {
        Invocation::for_client(self.0.path(), &Settings::new(cc::Schema), "gcc", line.split(' '))
            .unwrap()
    }

    /// Runs gcc on the user's own words.
    fn compile(&self, line: &str) {
        succeed(Command::new("gcc").args(line.split(' ')).current_dir(&self.0));
    }
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs gcc and g++"]
fn equal_keys_give_equal_objects() {
    let project = Project::new();
    let (mut cache, mut hits) = (HashMap::new(), 0);
    for order in GROUPS.iter().flat_map(|group| orders(group)) {
        for line in ENDINGS.map(|ending| format!("{} {ending}", order.join(" "))) {
            let call = project.call(&line);
            project.compile(&line);
            let output = call.options().variables().output.clone().unwrap();
            let object = fs::read(project.0.path().join(output)).unwrap();
            if let Some((earlier, cached)) = cache.get(&call.cache_key().unwrap()) {
                assert!(*cached == object, "one key, and two objects:\n{earlier}\n{line}");
                hits += 1;
            } else {
                cache.insert(call.cache_key().unwrap(), (line, object));
            }
        }
    }
    // Keys that all differ would pass too, and so would objects that are all the same.
    let mut objects: Vec<_> = cache.values().map(|(_, object)| object).collect();
    objects.sort();
    objects.dedup();
    assert!(hits > 100 && objects.len() > 15, "{hits} hits, {} objects", objects.len());
}

#[test]
#[ignore = "needs gcc and g++"]
fn preprocessing_writes_the_rule_that_compiling_would() {
    let project = Project::new();
    for (flags, is_cpp) in [
        ("-MD -x c++ a.c -o one/x.o", true),
        ("-MMD a.c -x c++", false),
        ("-MMD -MP -MF r.d a.c -o x$y.o", false),
        ("-MD -MT t a.c -o x.o", false),
        ("a.c -Wp,-MMD,m.d -MP -o x.o", false),
        ("a.c -Wp,-DA,-MD,n.d -o x.o", false),
    ] {
        let line = format!("-c -Itwo -dD {flags}");
        let call = project.call(&line);
        let rule = project.0.path().join(call.dependency_file().unwrap());
        project.compile(&line);
        let expected = fs::read_to_string(&rule).unwrap();
        fs::remove_file(&rule).unwrap();

        let text = succeed(&mut call.preprocess().unwrap());
        assert!(text.contains("x / 3 + 2 * 1"), "{line}");
        assert_eq!(text.contains("#define __cplusplus"), is_cpp, "{line}");
        assert_eq!(fs::read_to_string(&rule).unwrap(), expected, "{line}");
    }
}
