//! Tables that are loaded at run time, against LLVM's library.

use optdef::import::llvm::Switches;

use super::comparison::{CLANG, FEATURES};

#[test]
#[ignore = "needs llvm-19-dev and g++"]
fn every_feature_is_as_in_llvm_under_any_switches() {
    for bits in 0..=Switches::all().bits() {
        FEATURES.comparison(Switches::from_bits(bits).unwrap(), 2000).check_loaded_table();
    }
}

#[test]
#[ignore = "needs llvm-19-dev, libclang-19-dev and g++"]
fn clangs_table_is_as_in_llvm_in_every_mode() {
    CLANG.comparison(Switches::empty(), 2000).check_loaded_table();
}
