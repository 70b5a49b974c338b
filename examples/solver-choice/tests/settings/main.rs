//! `optdef::settings`, through the keys that are generated for this crate's two tables.

mod by_name;
mod guards;
mod routes;
mod snapshot;
