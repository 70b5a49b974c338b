//! Solvers, and the switches of their families.

use optdef::Diagnostic;
use optdef::settings::Settings;

use crate::miopen::{Schema, setting};

/// One way to compute a convolution.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    pub(crate) name: &'static str,
    pub(crate) family: Family,
    pub(crate) is_naive: bool,
}

impl Solver {
    /// A solver that is fast where it works.
    pub const fn new(name: &'static str, family: Family) -> Self {
        Self { name, family, is_naive: false }
    }

    /// A direct solver that is slow, and works nearly everywhere.
    pub const fn naive(name: &'static str) -> Self {
        Self { name, family: Family::Direct, is_naive: true }
    }

    /// Its name in `MIOPEN_DEBUG_FIND_ONLY_SOLVER`.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// The algorithm that a solver uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The sums of the definition.
    Direct,
    /// A product of Fourier transforms.
    Fft,
    /// A product of matrices.
    Gemm,
    /// A product of matrices that are never written out.
    ImplicitGemm,
    /// Winograd's minimal filtering.
    Winograd,
}

impl Family {
    /// A family is on unless its variable says otherwise, so unset is not the same as false.
    pub(crate) fn is_on(self, settings: &Settings<Schema>) -> Result<bool, Diagnostic> {
        let switch = match self {
            Self::Direct => setting::MIOPEN_DEBUG_CONV_DIRECT,
            Self::Fft => setting::MIOPEN_DEBUG_CONV_FFT,
            Self::Gemm => setting::MIOPEN_DEBUG_CONV_GEMM,
            Self::ImplicitGemm => setting::MIOPEN_DEBUG_CONV_IMPLICIT_GEMM,
            Self::Winograd => setting::MIOPEN_DEBUG_CONV_WINOGRAD,
        };
        Ok(settings.get_if_set(switch)?.unwrap_or(true))
    }
}
