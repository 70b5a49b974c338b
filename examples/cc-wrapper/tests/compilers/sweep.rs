//! Every option that a compiler lists gets no key, or else equal keys give equal objects.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use crate::project::Project;

const SOURCE: &str = "#include \"a.h\"
int shared; char text[8];
double f(int a, double x) { return (a + 1 > a) + x / 3 + shared + text[a] + N; }
";

/// What the file `named` holds, in turn. To a sanitizer, the second is a list of everything.
const NAMED: [&str; 2] = ["", "src:*\nfun:*\n"];

/// So many warnings or parameters share a command line, since there are thousands.
const BATCH: usize = 64;

/// A key for a command line, and the files that a cache would store under it.
type Cache = fn(&Project, &str) -> Option<(String, Vec<PathBuf>)>;

/// What a command wrote, without the names of the files.
type Contents = Vec<Vec<u8>>;

fn example(project: &Project, line: &str) -> Option<(String, Vec<PathBuf>)> {
    let compilation = project.read(line).ok()?;
    Some((compilation.key().ok()?.to_string(), compilation.outputs().to_vec()))
}

struct Sweep {
    cache: Cache,
    /// The start of each command, and the option that names the object.
    compiler: (&'static str, &'static str),
    projects: [Project; 2],
    /// For each key: the first line that had it, and its outputs, unless it failed.
    stored: HashMap<String, (String, Option<Contents>)>,
    /// How many options were compiled with, and how many lines found their key stored.
    compiled: usize,
    hits: usize,
    faults: Vec<String>,
}

impl Sweep {
    fn new(cache: Cache, compiler: (&'static str, &'static str)) -> Self {
        let projects = NAMED
            .map(|it| Project::new(&[("a.c", SOURCE), ("a.h", "#define N 1\n"), ("named", it)]));
        let (stored, faults) = (HashMap::new(), Vec::new());
        Self { cache, compiler, projects, stored, compiled: 0, hits: 0, faults }
    }

    /// Compiles with `options` twice, with another directory, file `named` and name of the object.
    fn check(&mut self, options: &[String]) {
        let words = options.join(" ");
        let Some((key, true)) = self.build(&words, 0, "a.o") else {
            // The cache or the compiler refuses one of them, so try the others without it.
            if options.len() > 1 {
                options.chunks(options.len().div_ceil(2)).for_each(|half| self.check(half));
            }
            return;
        };
        self.compiled += options.len();
        if self.build(&words, 1, "b.o").is_none_or(|(other, _)| other != key) {
            // One of the changes is in the key, which says nothing of the others.
            self.build(&words, 0, "b.o");
            self.build(&words, 1, "a.o");
        }
    }

    /// Gives the key, if there is one, and whether the compiler succeeded.
    fn build(&mut self, options: &str, project: usize, object: &str) -> Option<(String, bool)> {
        let (project, (compiler, output)) = (&self.projects[project], self.compiler);
        let line = format!("{compiler} {options} -c a.c {output}{object}");
        let (key, expected) = (self.cache)(project, &line)?;
        // The option may also have named that file as an output.
        let named = project.client.directory.join("named");
        let before = std::fs::read_to_string(&named).unwrap();
        let written = project.compile(&line);
        if std::fs::read_to_string(&named).ok().as_ref() != Some(&before) {
            self.faults.push(format!("it changes the file `named`: {line}"));
            project.write("named", &before);
        }
        if written.as_ref().is_some_and(|it| !it.keys().eq(BTreeSet::from_iter(&expected))) {
            self.faults.push(format!("it writes other files: {line}"));
        }
        let outputs: Option<Contents> = written.map(|it| it.into_values().collect());
        let succeeded = outputs.is_some();
        match self.stored.get(&key) {
            Some((_, stored)) if *stored == outputs => self.hits += 1,
            Some((first, _)) => self.faults.push(format!("a wrong hit: {line}, after {first}")),
            None => drop(self.stored.insert(key.clone(), (line, outputs))),
        }
        Some((key, succeeded))
    }

    /// Checks each of the `listed` options as it is, and with a file as its value.
    fn run(&mut self, listed: BTreeSet<String>) {
        let forms = listed.iter().flat_map(|option| match option.ends_with(['=', ',', ':']) {
            true => [format!("{option}named"), format!("{option}1")],
            false => [option.clone(), format!("{option} named")],
        });
        let is_read = |option: &String| {
            self.projects[0].read(&format!("{} {option} -c a.c", self.compiler.0)).is_ok()
        };
        // A compiler mostly refuses a file as the value of a warning, which would spoil its batch.
        let is_batched = |it: &String| {
            let is_common = it.starts_with("-W") || it.starts_with("--param");
            is_common && !it.contains(',') && !it.ends_with("named")
        };
        let (batched, single): (Vec<_>, Vec<_>) = forms.filter(is_read).partition(is_batched);
        batched.chunks(BATCH).chain(single.chunks(1)).for_each(|options| self.check(options));
    }

    /// A cache that gave no keys, or never the same, would have no faults either.
    #[track_caller]
    fn assert_sound(&self, compiled: usize, hits: usize) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
        println!("{} options compiled, {} hits", self.compiled, self.hits);
        assert!(self.compiled >= compiled && self.hits >= hits);
    }
}

/// The options that start the lines which `command` prints, up to a value such as `<file>`.
#[track_caller]
fn listed(command: &str, at_least: usize) -> BTreeSet<String> {
    let list = Project::new(&[]).run(command).unwrap();
    let names = list.lines().filter_map(|line| line.trim().split([' ', '\t', '<']).next());
    let options: BTreeSet<_> =
        names.filter(|name| name.starts_with(['-', '/'])).map(str::to_owned).collect();
    assert!(options.len() >= at_least, "{command} lists {} options", options.len());
    options
}

const GCC: (&str, &str) = ("gcc -O1", "-o ");
const CLANG: (&str, &str) = ("clang-19 -O1", "-o ");

#[test]
#[ignore = "needs gcc"]
fn the_options_of_gcc() {
    let mut sweep = Sweep::new(example, GCC);
    sweep.run(listed("gcc --completion=-", 5000));
    sweep.assert_sound(1000, 300);
}

#[test]
#[ignore = "needs clang-19"]
fn the_options_of_clang() {
    let mut sweep = Sweep::new(example, CLANG);
    sweep.run(listed("clang-19 --autocomplete=-", 4000));
    sweep.assert_sound(2000, 150);
}

#[test]
#[ignore = "needs clang-19"]
fn the_options_of_clang_cl() {
    // Without /Brepro, an object holds the time.
    let mut sweep = Sweep::new(example, ("clang-19 --driver-mode=cl /Brepro", "/Fo"));
    sweep.run(listed("clang-19 --driver-mode=cl /?", 300));
    sweep.assert_sound(30, 30);
}

#[test]
#[ignore = "needs gcc and clang-19"]
fn the_sweep_catches_a_cache_that_trusts_what_it_does_not_know() {
    fn trusting(_: &Project, line: &str) -> Option<(String, Vec<PathBuf>)> {
        let (options, object) = line.rsplit_once(" -o ")?;
        Some((options.to_owned(), vec![object.into()]))
    }
    for (compiler, option, fault) in [
        (GCC, "-fstack-usage", "it writes other files"),
        (GCC, "-aux-info named", "it changes the file"),
        (GCC, "-g", "a wrong hit"),
        (CLANG, "-frecord-command-line", "a wrong hit"),
        (CLANG, "-fsanitize=address -fsanitize-ignorelist=named", "a wrong hit"),
    ] {
        let mut sweep = Sweep::new(trusting, compiler);
        sweep.check(&[option.to_owned()]);
        assert!(sweep.faults.iter().any(|it| it.starts_with(fault)), "{option}");
    }
}
