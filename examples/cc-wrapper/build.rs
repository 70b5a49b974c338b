fn main() {
    optdef::codegen::build("cc.def.toml");
}
