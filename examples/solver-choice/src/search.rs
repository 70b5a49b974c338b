//! Which solvers are tried, and in what order.

use std::fmt;

use optdef::Diagnostic;
use optdef::settings::Settings;

use crate::Solver;
use crate::miopen::Schema;
use crate::miopen::setting::{MIOPEN_DEBUG_FIND_ONLY_SOLVER, MIOPEN_NAIVE_DISABLE_IF_ALT};

/// What became of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It solved the problem.
    Succeeded,
    /// It could not.
    Failed,
    /// It is naive, and was not needed.
    Skipped,
}

/// Tries the candidates among `solvers` with `run`, which says whether one succeeds. The result has
/// each candidate's name and outcome, in the order that they came up.
///
/// # Errors
///
/// If a variable that steers the search has a bad value. No solver has run then.
pub fn search(
    settings: &Settings<Schema>,
    solvers: &[Solver],
    mut run: impl FnMut(Solver) -> bool,
) -> Result<Vec<(&'static str, Outcome)>, Error> {
    let naive_is_last_resort = settings.get(MIOPEN_NAIVE_DISABLE_IF_ALT)?;
    let mut candidates = candidates(settings, solvers)?;
    if naive_is_last_resort {
        candidates.sort_by_key(|solver| solver.is_naive);
    }

    let mut has_alternative = false;
    let mut attempt = |solver: Solver| {
        if naive_is_last_resort && solver.is_naive && has_alternative {
            Outcome::Skipped
        } else if run(solver) {
            has_alternative |= !solver.is_naive;
            Outcome::Succeeded
        } else {
            Outcome::Failed
        }
    };
    Ok(candidates.into_iter().map(|solver| (solver.name, attempt(solver))).collect())
}

fn candidates(settings: &Settings<Schema>, solvers: &[Solver]) -> Result<Vec<Solver>, Error> {
    let only = settings.get(MIOPEN_DEBUG_FIND_ONLY_SOLVER)?;
    let only = only.to_string_lossy();
    let only: Vec<_> = only.split(';').map(str::trim).filter(|name| !name.is_empty()).collect();
    if let Some(&name) = only.iter().find(|&&name| solvers.iter().all(|known| known.name != name)) {
        return Err(Error::UnknownSolver(name.to_owned()));
    }

    let mut candidates = Vec::new();
    for &solver in solvers {
        if (only.is_empty() || only.contains(&solver.name)) && solver.family.is_on(settings)? {
            candidates.push(solver);
        }
    }
    Ok(candidates)
}

/// Why a search could not start.
#[derive(Debug)]
pub enum Error {
    /// A variable has a value outside its type.
    Setting(Diagnostic),
    /// `MIOPEN_DEBUG_FIND_ONLY_SOLVER` has this name, and no solver does.
    UnknownSolver(String),
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Setting(diagnostic)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(diagnostic) => diagnostic.fmt(f),
            Self::UnknownSolver(name) => {
                write!(f, "unknown solver {name:?} in {}", MIOPEN_DEBUG_FIND_ONLY_SOLVER.name())
            }
        }
    }
}

impl std::error::Error for Error {}
