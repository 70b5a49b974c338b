# Chooses the Rust target that goes with the C compiler, and checks that the two link. It sets:
#
# * _rust_host and _rust_target, two triples, and _is_cross;
# * _rustc_linker, the arguments with which rustc links as the C toolchain does;
# * _rust_libraries, the system libraries that Rust's standard library needs.

# The name is Corrosion's.
# cmake-lint: disable=C0103
set(Rust_CARGO_TARGET "" CACHE STRING "The Rust target; by default that of the C compiler")

# Sets `result` to the Rust target for the C compiler, or to nothing if it is not a known one.
function(_optdef_target_of_compiler result)
  if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    string(TOLOWER "${CMAKE_C_COMPILER_ARCHITECTURE_ID}-msvc" machine)
  elseif(CMAKE_C_COMPILER_TARGET)
    set(machine "${CMAKE_C_COMPILER_TARGET}")
  else()
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine OUTPUT_VARIABLE machine ERROR_QUIET
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()

  set(${result} "" PARENT_SCOPE)
  if(machine MATCHES "^(x86_64|x64|x86|i[3-6]86)-")
    # The size of a pointer tells of -m32, and the compiler's name does not.
    set(by_size_4 i686)
    set(by_size_8 x86_64)
    set(processor ${by_size_${CMAKE_SIZEOF_VOID_P}})
  elseif(machine MATCHES "^(aarch64|arm64)-")
    set(processor aarch64)
  elseif(machine MATCHES "^(powerpc64le|s390x|loongarch64)-")
    set(processor ${CMAKE_MATCH_1})
  elseif(machine MATCHES "^riscv64-")
    set(processor riscv64gc)
  else()
    return()
  endif()

  if(machine MATCHES "-msvc$")
    set(${result} ${processor}-pc-windows-msvc PARENT_SCOPE)
  elseif(machine MATCHES "-(mingw32|windows-gnu)$")
    set(${result} ${processor}-pc-windows-gnu PARENT_SCOPE)
  elseif(machine MATCHES "-linux(-gnu)?$")
    set(${result} ${processor}-unknown-linux-gnu PARENT_SCOPE)
  endif()
endfunction()

# Builds a Rust library of one function for `triple`, and links a C program with it. Sets `result`
# to the system libraries that it needs.
function(_optdef_check_target triple result)
  set(folder "${PROJECT_BINARY_DIR}/probe")
  file(WRITE "${folder}/Cargo.toml" "package = { name = 'probe', edition = '2021' }\n"
             "lib = { path = 'probe.rs', crate-type = ['staticlib'] }\nworkspace = {}\n")
  file(WRITE "${folder}/probe.rs" "#[no_mangle]\npub extern \"C\" fn probe() -> i32 { 0 }\n")
  file(WRITE "${folder}/probe.c" "int probe(void);\nint main(void) { return probe(); }\n")
  execute_process(
    COMMAND "${OPTDEF_CARGO}" rustc --manifest-path "${folder}/Cargo.toml" --target-dir "${folder}"
            --target "${triple}" --release --color never -- --print native-static-libs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    RESULT_VARIABLE status
    ERROR_VARIABLE log)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "Rust cannot build for ${triple}. Run `rustup target add ${triple}`, "
                        "or set Rust_CARGO_TARGET to another target.\n${log}")
  endif()

  # The C compiler adds its own runtime, in the variant that the user's flags ask for.
  string(REGEX MATCH "native-static-libs: ([^\r\n]*)" line "${log}")
  string(REPLACE " " ";" libraries "${CMAKE_MATCH_1}")
  list(TRANSFORM libraries REPLACE "^-l|\\.lib$" "")
  list(FILTER libraries EXCLUDE REGEX "^(c|gcc.*|mingw.*|msvcrt|[/:].*)$")
  list(REMOVE_DUPLICATES libraries)
  set(${result} "${libraries}" PARENT_SCOPE)

  set(archive libprobe.a)
  if(triple MATCHES "-msvc$")
    set(archive probe.lib)
  endif()
  try_compile(
    _optdef_links "${folder}/c" "${folder}/probe.c"
    LINK_LIBRARIES "${folder}/${triple}/release/${archive}" ${libraries}
    OUTPUT_VARIABLE log)
  if(NOT _optdef_links)
    message(FATAL_ERROR "${CMAKE_C_COMPILER} cannot link Rust code for ${triple}. "
                        "Set Rust_CARGO_TARGET to the Rust target of this compiler.\n${log}")
  endif()
endfunction()

execute_process(
  COMMAND "${OPTDEF_CARGO}" -vV
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  OUTPUT_VARIABLE _cargo_version COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*host: ([^\r\n]+).*" "\\1" _rust_host "${_cargo_version}")

set(_rust_target "${Rust_CARGO_TARGET}")
if(NOT _rust_target)
  _optdef_target_of_compiler(_rust_target)
endif()
if(NOT _rust_target AND CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "optdef does not know the Rust target of ${CMAKE_C_COMPILER}. "
                      "Set Rust_CARGO_TARGET to one of `rustc --print target-list`.")
elseif(NOT _rust_target)
  set(_rust_target "${_rust_host}")
endif()
if(APPLE)
  message(FATAL_ERROR "The optdef package is for Linux and Windows, and not for Apple's systems.")
endif()
_optdef_check_target("${_rust_target}" _rust_libraries)
message(STATUS "optdef's Rust target: ${_rust_target}")

set(_is_cross ${CMAKE_CROSSCOMPILING})
if(NOT _rust_target STREQUAL _rust_host)
  set(_is_cross TRUE)
endif()

set(_rustc_linker "")
if(_rust_target MATCHES "-msvc$")
  # On Windows, rustc finds the linker and the SDK by itself.
  if(NOT CMAKE_HOST_WIN32)
    separate_arguments(_rustc_linker NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
    list(TRANSFORM _rustc_linker PREPEND -Clink-arg=)
    list(APPEND _rustc_linker "-Clinker=${CMAKE_LINKER}")
  endif()
elseif(_is_cross)
  separate_arguments(_rustc_linker NATIVE_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_SHARED_LINKER_FLAGS}")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    list(APPEND _rustc_linker "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND _rustc_linker "--sysroot=${CMAKE_SYSROOT}")
  endif()
  list(TRANSFORM _rustc_linker PREPEND -Clink-arg=)
  list(APPEND _rustc_linker "-Clinker=${CMAKE_C_COMPILER}")
endif()
