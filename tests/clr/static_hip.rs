//! The guide's recipe for static HIP, on a project that is put together as clr's is.

use std::process::Command;

use crate::client::DropIn;
use crate::guide::block_with;
use crate::support::native::{LIBRARIES, run};
use crate::support::project_file;

/// In a static build, both of HIP's libraries take the objects of `rocclr` and none of its
/// libraries.
const PROJECT: &str = r#"
cmake_minimum_required(VERSION 3.16)
project(clr CXX)
set(CMAKE_CXX_STANDARD 17)

add_library(optdef::static STATIC IMPORTED GLOBAL)
set_target_properties(optdef::static PROPERTIES IMPORTED_LOCATION "${LIBRARY}"
                                                INTERFACE_INCLUDE_DIRECTORIES "${HEADERS}")
add_library(rocclr STATIC options.cpp)
target_link_libraries(rocclr PUBLIC optdef::static)
add_library(amdhip64 STATIC $<TARGET_OBJECTS:rocclr>)
add_library(hiprtc STATIC $<TARGET_OBJECTS:rocclr>)
"#;

const PROGRAM: &str = r#"
#include "check.hpp"
int main() { return parsed("-g").oVariables->EnableDebug ? 0 : 1; }
"#;

#[test]
#[ignore = "needs g++, CMake and Ninja"]
fn a_program_links_with_either_archive_alone() {
    let project = DropIn::new(None);
    project.write("CMakeLists.txt", &format!("{PROJECT}{}", block_with("BUILD_SHARED_LIBS")));
    project.write("main.cpp", PROGRAM);
    let command = |line: &str| {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(project.path());
        command
    };
    // Unlike the package's library, that of the tests has Rust's bitcode in its standard library.
    // `ranlib` indexes no such object if the machine has the plug-in of an older LLVM.
    let library = project.path().join("liboptdef.a");
    run(command("objcopy --remove-section=.llvmbc")
        .arg(LIBRARIES.join("liboptdef.a"))
        .arg(&library));
    run(command("cmake -G Ninja -B build -DBUILD_SHARED_LIBS=OFF")
        .arg(format!("-DLIBRARY={}", library.display()))
        .arg(format!("-DHEADERS={}", project_file("include").display())));
    run(&mut command("cmake --build build"));

    // hipcc names the libraries itself, so the program is linked without CMake.
    run(&mut command("g++ -std=c++17 -c main.cpp"));
    for library in ["amdhip64", "hiprtc"] {
        run(&mut command(&format!("g++ main.o -Lbuild -l{library} -lpthread -ldl -o program")));
        run(&mut Command::new(project.path().join("program")));
    }
}
