//! Generates the keys of both tables.

fn main() {
    optdef::codegen::build("miopen.def.toml");
    optdef::codegen::build("generator.def.toml");
}
