fn main() {
    optdef::codegen::build("cc.def.toml");
    optdef::codegen::build("passed.def.toml");
}
