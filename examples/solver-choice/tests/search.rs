//! The choice of solver. Each test has settings of its own, so they run in parallel without a lock.

use optdef::settings::Settings;
use solver_choice::Outcome::{self, Failed, Skipped, Succeeded};
use solver_choice::miopen::Schema;
use solver_choice::miopen::setting::*;
use solver_choice::{Family, Solver, search};

const SOLVERS: [Solver; 3] = [
    Solver::naive("Naive"),
    Solver::new("Gemm", Family::Gemm),
    Solver::new("Winograd", Family::Winograd),
];

/// Searches while only the `working` solvers succeed, and checks that no skipped one ran.
fn attempts(settings: &Settings<Schema>, working: &[&str]) -> Vec<(&'static str, Outcome)> {
    let mut ran = Vec::new();
    let run = |solver: Solver| {
        ran.push(solver.name());
        working.contains(&solver.name())
    };
    let attempts = search(settings, &SOLVERS, run).unwrap();
    let tried = attempts.iter().filter(|(_, outcome)| *outcome != Skipped);
    assert_eq!(ran, tried.map(|&(name, _)| name).collect::<Vec<_>>());
    attempts
}

#[test]
fn with_the_switch_off_the_naive_solver_keeps_its_place() {
    let settings = Settings::new(Schema);
    let guard = settings.scoped(MIOPEN_NAIVE_DISABLE_IF_ALT, false).unwrap();
    let expected = [("Naive", Succeeded), ("Gemm", Succeeded), ("Winograd", Failed)];
    assert_eq!(attempts(&settings, &["Naive", "Gemm"]), expected);

    drop(guard);
    assert_eq!(attempts(&settings, &["Naive", "Gemm"])[2], ("Naive", Skipped));
}

#[test]
fn the_naive_solver_runs_if_there_is_no_other() {
    let settings = Settings::new(Schema);
    let _on = settings.scoped(MIOPEN_NAIVE_DISABLE_IF_ALT, true).unwrap();
    let _only = settings.scoped(MIOPEN_DEBUG_FIND_ONLY_SOLVER, "Naive".into()).unwrap();
    assert_eq!(attempts(&settings, &["Naive", "Gemm"]), [("Naive", Succeeded)]);
}

#[test]
fn the_naive_solver_runs_last_if_all_others_fail() {
    let settings = Settings::from_vars(Schema, [("MIOPEN_NAIVE_DISABLE_IF_ALT", "0")]);
    let _on = settings.scoped(MIOPEN_NAIVE_DISABLE_IF_ALT, true).unwrap();
    let expected = [("Gemm", Failed), ("Winograd", Failed), ("Naive", Succeeded)];
    assert_eq!(attempts(&settings, &["Naive"]), expected);
}

#[test]
fn the_naive_solver_is_skipped_once_another_succeeds() {
    let settings = Settings::from_vars(Schema, [("MIOPEN_NAIVE_DISABLE_IF_ALT", "0")]);
    let _on_by_default = settings.scoped_clear(MIOPEN_NAIVE_DISABLE_IF_ALT);
    let expected = [("Gemm", Succeeded), ("Winograd", Failed), ("Naive", Skipped)];
    assert_eq!(attempts(&settings, &["Naive", "Gemm"]), expected);
}

#[test]
fn one_naive_solver_is_no_alternative_to_another() {
    let solvers = [Solver::naive("A"), Solver::naive("B")];
    let attempts = search(&Settings::new(Schema), &solvers, |_| true).unwrap();
    assert_eq!(attempts, [("A", Succeeded), ("B", Succeeded)]);
}

#[test]
fn a_list_of_names_narrows_the_candidates() {
    let settings = Settings::new(Schema);
    let _only = settings.scoped(MIOPEN_DEBUG_FIND_ONLY_SOLVER, "Naive; Winograd;".into()).unwrap();
    let expected = [("Winograd", Failed), ("Naive", Succeeded)];
    assert_eq!(attempts(&settings, &["Naive", "Gemm"]), expected);
}

#[test]
fn a_family_is_on_until_it_is_turned_off() {
    let settings = Settings::new(Schema);
    assert_eq!(attempts(&settings, &[]).len(), 3);
    let _off = settings.scoped(MIOPEN_DEBUG_CONV_GEMM, false).unwrap();
    assert_eq!(attempts(&settings, &[]), [("Winograd", Failed), ("Naive", Failed)]);
}

#[test]
fn a_bad_variable_stops_the_search() {
    let refusal = |name, text| {
        let settings = Settings::from_vars(Schema, [(name, text)]);
        search(&settings, &SOLVERS, |_| panic!("a solver ran")).unwrap_err().to_string()
    };
    assert_eq!(
        refusal("MIOPEN_DEBUG_FIND_ONLY_SOLVER", "Gemm;Gem"),
        "unknown solver \"Gem\" in MIOPEN_DEBUG_FIND_ONLY_SOLVER"
    );
    let message = refusal("MIOPEN_NAIVE_DISABLE_IF_ALT", "maybe");
    assert!(message.contains("invalid value 'maybe' for MIOPEN_NAIVE_DISABLE_IF_ALT"), "{message}");
}
