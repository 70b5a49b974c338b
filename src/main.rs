//! The `optdef` command. Its code is in `cli`, inside the library, so that the library need not
//! make anything public for its sake.

fn main() -> std::process::ExitCode {
    optdef::__command::main()
}
