//! The import of LLVM's option tables, and the results held against LLVM's own library.

mod answer;
mod builds;
mod comparison;
mod faults;
mod generated;
mod library;
mod pages;
mod records;
mod rows;
mod script;
