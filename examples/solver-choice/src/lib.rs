//! MIOpen's choice of solver, steered by typed environment variables.
//!
//! ```
//! use optdef::settings::Settings;
//! use solver_choice::miopen::{self, setting::MIOPEN_NAIVE_DISABLE_IF_ALT};
//! use solver_choice::{Family, Outcome, Solver, search};
//!
//! let solvers = [Solver::naive("Naive"), Solver::new("Gemm", Family::Gemm)];
//! // A program would take `Settings::from_env`.
//! let settings = Settings::new(miopen::Schema);
//!
//! let attempts = search(&settings, &solvers, |_| true)?;
//! assert_eq!(attempts, [("Gemm", Outcome::Succeeded), ("Naive", Outcome::Skipped)]);
//!
//! let _guard = settings.scoped(MIOPEN_NAIVE_DISABLE_IF_ALT, false)?;
//! let attempts = search(&settings, &solvers, |_| true)?;
//! assert_eq!(attempts, [("Naive", Outcome::Succeeded), ("Gemm", Outcome::Succeeded)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod search;
mod solver;

pub use search::{Error, Outcome, search};
pub use solver::{Family, Solver};

/// MIOpen's variables, from `miopen.def.toml`.
pub mod miopen {
    optdef::include_table!("miopen");
}

/// A second table in the same crate, from `generator.def.toml`. It has a mask variable, signed
/// ranges and a variable that holds options.
pub mod generator {
    optdef::include_table!("generator");
}
