//! Seeded random *tables*, each with random input, held against short and slow models of the rules.

mod edits;
mod keys;
mod matching;
mod meaning;
mod shortcuts;

use optdef::codegen::TableFile;
use optdef::{Parser, Table};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// The same throws in every run.
struct Dice(TestRng);

impl Dice {
    fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::XorShift))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// From none to `most` results of `make`.
    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }
}

/// Options need no help under this.
const OPTIONS: &str = "[[heading]]\ntitle = 'All'\nvisibility = 'support'\n[option]\n";

#[track_caller]
fn load(text: &str) -> Table {
    TableFile::parse("random.toml", text)
        .unwrap_or_else(|faults| panic!("{faults}\n{text}"))
        .table()
}

fn in_mode(table: Table, mode: usize) -> Parser<Table> {
    Parser::new(table).mode(table.modes().nth(mode).unwrap())
}
