//! The library, through its public interface. One binary keeps the suite quick to link.
#![cfg(all(feature = "codegen", feature = "hip"))]

#[path = "../support/mod.rs"]
mod support;

mod toy;

mod conformance;
mod diagnostics;
mod doc;
mod dumps;
mod edits;
mod effects;
mod environment;
mod hip_builds;
mod keys;
mod layers;
mod limits;
mod linking;
mod matching;
mod off;
mod opencl_builds;
mod properties;
mod quoting;
mod random;
mod response_files;
mod results;
mod shortcuts;
mod stages;
mod suggestions;
mod untrusted;
mod values;
