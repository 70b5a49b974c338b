//! The library, through its public interface. One binary keeps the suite quick to link.

mod cases;
mod conformance;
