//! The linker as a program. In place of linking, it lists the files that it would read.
//!
//! Run it with `cargo run --example ld -- --help`. It is an example and not a binary, so that
//! `cargo install --git` finds only one program in the repository.

use std::process::ExitCode;

use linker::{Link, ld};
use optdef::Diagnostics;

fn main() -> ExitCode {
    // This answers --help, --version and --completions, and reports wrong options.
    let options = ld::parser().response_files().parse_main();
    if options.variables().show_version {
        println!("ld {}", ld::TABLE.version().unwrap_or_default());
    }
    if let Err(errors) = list_files(options) {
        errors.print();
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn list_files(options: ld::Options<'static>) -> Result<(), Diagnostics> {
    let link = Link::new(options)?;
    link.warnings().print();
    for (path, state) in link.files()? {
        println!("{}{}", path.display(), if state.whole_archive { " (whole)" } else { "" });
    }
    Ok(())
}
