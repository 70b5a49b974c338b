//! Scoped overrides.

use std::sync::Barrier;
use std::{panic, thread};

use optdef::settings::{Origin, Settings};
use solver_choice::miopen::Schema;
use solver_choice::miopen::setting::*;

const START: (Option<u64>, Origin) = (Some(3), Origin::Environment);

fn settings() -> Settings<Schema> {
    Settings::from_vars(Schema, [("MIOPEN_LOG_LEVEL", "3")])
}

fn level(settings: &Settings<Schema>) -> (Option<u64>, Origin) {
    (settings.get_if_set(MIOPEN_LOG_LEVEL).unwrap(), settings.origin(MIOPEN_LOG_LEVEL))
}

#[test]
fn the_newest_living_guard_decides_in_every_order_of_drops() {
    let values = [Some(5), None, Some(7)];
    for order in [[2, 1, 0], [2, 0, 1], [1, 2, 0], [1, 0, 2], [0, 2, 1], [0, 1, 2]] {
        let settings = settings();
        let mut guards = values.map(|value| match value {
            Some(value) => Some(settings.scoped(MIOPEN_LOG_LEVEL, value).unwrap()),
            None => Some(settings.scoped_clear(MIOPEN_LOG_LEVEL)),
        });
        for dropped in order {
            let newest = guards.iter().rposition(Option::is_some).unwrap();
            assert_eq!(level(&settings).0, values[newest], "{order:?}");
            guards[dropped] = None;
        }
        assert_eq!(level(&settings), START, "{order:?}");
    }
}

#[test]
fn a_guard_may_set_the_value_that_is_already_there() {
    let settings = settings();
    let first = settings.scoped(MIOPEN_LOG_LEVEL, 3).unwrap();
    let second = settings.scoped(MIOPEN_LOG_LEVEL, 3).unwrap();
    drop(first);
    assert_eq!(level(&settings), (Some(3), Origin::Override));
    drop(second);
    assert_eq!(level(&settings), START);
}

#[test]
fn a_guard_restores_an_unset_variable_a_bad_one_and_an_override() {
    let settings = Settings::from_vars(Schema, [("MIOPEN_LOG_LEVEL", "loud")]);
    settings.set(MIOPEN_LOG_BUFFER_SIZE, 9).unwrap();
    for name in ["MIOPEN_ENABLE_LOGGING", "MIOPEN_LOG_LEVEL", "MIOPEN_LOG_BUFFER_SIZE"] {
        let before = settings.get_text(name);
        let guard = settings.scoped_update(name, "1").unwrap();
        assert_ne!(settings.get_text(name), before);
        drop(guard);
        assert_eq!(settings.get_text(name), before);
    }
}

#[test]
fn a_change_under_a_guard_ends_with_it() {
    let settings = settings();
    let guard = settings.scoped(MIOPEN_LOG_LEVEL, 5).unwrap();
    settings.reset("MIOPEN_LOG_LEVEL").unwrap();
    assert_eq!(level(&settings), START);
    settings.set(MIOPEN_LOG_LEVEL, 6).unwrap();
    assert_eq!(level(&settings), (Some(6), Origin::Override));
    drop(guard);
    assert_eq!(level(&settings), START);
}

#[test]
fn one_call_ends_every_override() {
    let settings = settings();
    settings.set(MIOPEN_LOG_BUFFER_SIZE, 9).unwrap();
    let forgotten = settings.scoped(MIOPEN_LOG_LEVEL, 5).unwrap();
    settings.reset_all();
    assert_eq!(level(&settings), START);
    assert_eq!(settings.origin(MIOPEN_LOG_BUFFER_SIZE), Origin::Default);

    let _later = settings.scoped(MIOPEN_LOG_LEVEL, 6).unwrap();
    drop(forgotten);
    assert_eq!(level(&settings).0, Some(6));
}

#[test]
fn a_panic_ends_the_override() {
    let settings = settings();
    let unwound = panic::catch_unwind(|| {
        let _outer = settings.scoped(MIOPEN_LOG_LEVEL, 5).unwrap();
        let _inner = settings.scoped(MIOPEN_LOG_LEVEL, 6).unwrap();
        panic::panic_any(level(&settings));
    });
    assert_eq!(unwound.unwrap_err().downcast_ref(), Some(&(Some(6u64), Origin::Override)));
    assert_eq!(level(&settings), START);
    settings.set(MIOPEN_LOG_LEVEL, 1).unwrap();
    assert_eq!(level(&settings).0, Some(1));
}

#[test]
fn threads_that_share_an_object_see_a_guard_and_others_do_not() {
    let (shared, separate) = (settings(), settings());
    let guard = shared.scoped(MIOPEN_LOG_LEVEL, 5).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            assert_eq!((level(&shared).0, level(&separate)), (Some(5), START));
            drop(guard);
        });
    });
    assert_eq!(level(&shared), START);
}

#[test]
fn many_threads_of_guards_and_reads_end_in_the_starting_state() {
    const THREADS: u64 = 16;
    let settings = &settings();
    let state = || -> Vec<_> {
        settings.entries().map(|entry| (entry.value().unwrap().clone(), entry.origin())).collect()
    };
    let (before, barrier) = (state(), &Barrier::new(THREADS as usize));
    thread::scope(|scope| {
        for number in 1..=THREADS {
            scope.spawn(move || {
                barrier.wait();
                for round in 0..2000 {
                    let mut guards = [
                        settings.scoped(MIOPEN_LOG_BUFFER_SIZE, number).unwrap(),
                        settings.scoped(MIOPEN_LOG_LEVEL, 7).unwrap(),
                        settings.scoped_clear(MIOPEN_LOG_LEVEL),
                    ];
                    thread::yield_now();
                    // Whoever made the newest guards, the snapshot is hidden.
                    assert!((1..=THREADS).contains(&settings.get(MIOPEN_LOG_BUFFER_SIZE).unwrap()));
                    assert!(matches!(level(settings).0, None | Some(7)));
                    guards.rotate_left(round % 3);
                }
            });
        }
    });
    assert_eq!(state(), before);
}
