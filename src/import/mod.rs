//! From clr's `OPTIONS.def` to a table.
