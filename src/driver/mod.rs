//! An OpenCL and HIP compiler driver on stock clang.

/// The settings that say where the tools are.
pub mod environment {
    crate::include_table!("driver");
}
