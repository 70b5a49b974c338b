//! The examples of `docs/guides/llvm.md`, run as a reader would.

use crate::support::walkthrough::follow;

#[test]
#[ignore = "needs llvm-19-dev, and runs cargo"]
fn the_page_for_llvm_users_works_as_written() {
    follow(include_str!("../../../docs/guides/llvm.md"));
}
