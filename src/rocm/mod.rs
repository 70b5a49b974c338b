//! The bundled tables for AMD's OpenCL and HIP runtimes, and a compiler driver that uses them.

#[cfg(feature = "driver")]
pub mod driver;
#[cfg(feature = "hip")]
pub mod hip;
pub mod opencl;
