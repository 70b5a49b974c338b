//! What a parse asks of the heap. This is a binary of its own, since it replaces the allocator.
#![cfg(feature = "opencl")]

use std::hint::black_box;

use allocation_counter::{AllocationInfo, measure};
use optdef::opencl::{self, Build, DumpFlags, Id};

#[expect(dead_code, reason = "only the benchmarks group the strings")]
#[path = "../benches/compare/inputs.rs"]
mod inputs;

fn heap_use(text: &str) -> AllocationInfo {
    measure(|| assert!(black_box(opencl::parse(text)).is_ok()))
}

#[test]
fn the_empty_string_allocates_nothing() {
    assert_eq!(heap_use("").count_total, 0);
}

#[test]
fn nine_real_strings_in_ten_allocate_once() {
    let counts: Vec<_> =
        inputs::applications().iter().map(|text| heap_use(text).count_total).collect();
    let once = counts.iter().filter(|&&count| count == 1).count();
    println!(
        "{once} of {} strings allocate once; the most is {:?}",
        counts.len(),
        counts.iter().max()
    );
    assert!(10 * once >= 9 * counts.len(), "{counts:?}");
}

#[test]
fn values_and_warnings_cost_no_allocation() {
    assert_eq!(
        heap_use("-cl-std=cl2.0 -save-temps=out/k -kernel=k -dump-flags=cl,isa -Wf,-a,-b -licm=0")
            .count_total,
        1
    );
}

#[test]
fn queries_allocate_nothing() {
    let options = opencl::parse("-save-temps").unwrap();
    let queries = measure(|| {
        assert!(black_box(&options).is_dump_flag_set(DumpFlags::ISA));
        assert!(black_box(&options).dumps(Build::gpu("gfx90a")).is_set(DumpFlags::CL));
        assert!(black_box(&options).is_seen(Id::DumpFlags));
    });
    assert_eq!(queries.count_total, 0);
}

#[test]
fn ten_times_the_input_takes_at_most_twelve_times_the_memory() {
    type Input = fn(usize) -> String;
    let shapes: [(&str, Input); 3] = [
        ("options", |count| "-DNAME=value -cl-mad-enable ".repeat(count)),
        ("a value", |bytes| format!("-DNAME={}", "x".repeat(bytes))),
        ("a quoted value", |bytes| format!("-DNAME=\"{}\"", "x ".repeat(bytes))),
    ];
    for (what, input) in shapes {
        let growth = |size| {
            heap_use(&input(10 * size)).bytes_max as f64 / heap_use(&input(size)).bytes_max as f64
        };
        let worst = [1, 10, 20, 100, 200, 400, 1000, 1500, 3000, 10_000]
            .map(growth)
            .into_iter()
            .fold(0.0, f64::max);
        println!("{what}: at most {worst:.1} times the memory");
        assert!(worst <= 12.0, "{what}: {worst}");
    }
}
