fn main() {
    optdef::codegen::build("ld.def.toml");
}
