//! How the time grows with the input and with the table.

use std::hint::black_box;

use optdef::codegen::TableFile;
use optdef::table::ValueNeed;
use optdef::{Parser, Table, opencl};

use crate::inputs::large_table;
use crate::timing::{race, task};
use crate::worker::parse;

const FLAGS: usize = 100_000;

pub fn report() {
    println!("\nGrowth:\n");
    let options = |count: usize| "-DNAME=value -cl-mad-enable -O2 -I dir ".repeat(count / 4);
    let value = |bytes| format!("-DNAME={}", "x".repeat(bytes));
    for (what, inputs) in [
        ("1,000 to 10,000 options", [options(1_000), options(10_000)]),
        ("10,000 to 100,000 options", [options(10_000), options(100_000)]),
        ("a value of 10 kB to one of 100 kB", [value(10_000), value(100_000)]),
        ("a value of 1 MB to one of 10 MB", [value(1_000_000), value(10_000_000)]),
    ] {
        // A bare pass over the bytes shows how much of the growth is the processor's caches.
        let read = |text: &str| _ = black_box(text.bytes().fold(0, u8::max));
        let [small, large] = [&inputs[..1], &inputs[1..]];
        let times =
            race(&[task(small, parse), task(large, parse), task(small, read), task(large, read)]);
        let (ours, bare) = (times[1] / times[0], times[3] / times[2]);
        println!("- {what}: {ours:.1} times the time; only reading the bytes, {bare:.1}");
    }

    // Both are used as loaded tables, so that only their size differs.
    let tables = [opencl::TABLE, TableFile::parse("large.toml", &large_table()).unwrap().table()];
    let inputs = tables.map(|table| [shuffled_flags(table)]);
    let tasks = [0, 1].map(|index| {
        let parser = Parser::new(tables[index]).quoting(optdef::Quoting::OpenCl).internal();
        task(&inputs[index], move |text| assert!(black_box(&parser.parse(text)).is_ok()))
    });
    let [bundled, large] = race(&tasks)[..] else { unreachable!() };
    let each = |time: f64| time / FLAGS as f64;
    println!(
        "- a flag in the bundled table: {:.0} ns; in one of 4,000 options: {:.0} ns ({:.2} times)",
        each(bundled),
        each(large),
        large / bundled
    );
}

/// Flags from all over the table, in an order that a branch predictor cannot learn.
fn shuffled_flags(table: Table) -> String {
    let flags =
        table.options().filter(|option| option.info().value_need() == ValueNeed::Disallowed);
    let names: Vec<_> = flags.flat_map(|option| option.names()).collect();
    let states = std::iter::successors(Some(1u64), |state| {
        Some(state.wrapping_mul(6364136223846793005).wrapping_add(1))
    });
    states
        .map(|state| names[(state >> 33) as usize % names.len()])
        .take(FLAGS)
        .collect::<Vec<_>>()
        .join(" ")
}
