# Builds the C library and the command with cargo, and installs them as a package. docs/c.md has the
# ways to use it.

cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(optdef VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(OPTDEF_INSTALL "Install the optdef package" ${is_top_level})
set(OPTDEF_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "The folder in which cargo builds")
find_program(OPTDEF_CARGO cargo REQUIRED)

# The interface only ever grows, so this number does not follow the version.
set(OPTDEF_SONAME liboptdef.so.0)
set(OPTDEF_SHARED_FILE liboptdef.so.${PROJECT_VERSION})
set(OPTDEF_SYSTEM_LIBRARIES pthread dl m)

set(OPTDEF_COMMAND "${PROJECT_BINARY_DIR}/bin/optdef")
set(OPTDEF_LIBRARY_DIR "${PROJECT_BINARY_DIR}/lib")
set(OPTDEF_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin" "${OPTDEF_LIBRARY_DIR}")

# Cargo knows best what is out of date, so it runs in every build. Its results are copied only when
# they differ, so that nothing else is built again without need.
set(_cargo_flags --locked --target-dir "${OPTDEF_CARGO_DIR}")
set(_library_cargo "${OPTDEF_CARGO}")
if(CMAKE_BUILD_TYPE STREQUAL "MinSizeRel")
  list(APPEND _library_cargo --config "profile.c-library.opt-level='z'")
endif()
set(_copy "${CMAKE_COMMAND}" -E copy_if_different)
set(_link "${CMAKE_COMMAND}" -E create_symlink)
add_custom_target(
  optdef_build ALL
  COMMAND "${OPTDEF_CARGO}" build ${_cargo_flags} --release --bin optdef
  COMMAND ${_library_cargo} rustc ${_cargo_flags} --profile c-library --lib --no-default-features
          --features capi --crate-type staticlib,cdylib -- -Clink-arg=-Wl,-soname,${OPTDEF_SONAME}
  COMMAND ${_copy} "${OPTDEF_CARGO_DIR}/release/optdef" "${OPTDEF_COMMAND}"
  COMMAND ${_copy} "${OPTDEF_CARGO_DIR}/c-library/liboptdef.a" "${OPTDEF_LIBRARY_DIR}"
  COMMAND ${_copy} "${OPTDEF_CARGO_DIR}/c-library/liboptdef.so"
          "${OPTDEF_LIBRARY_DIR}/${OPTDEF_SHARED_FILE}"
  COMMAND ${_link} ${OPTDEF_SHARED_FILE} "${OPTDEF_LIBRARY_DIR}/${OPTDEF_SONAME}"
  COMMAND ${_link} ${OPTDEF_SONAME} "${OPTDEF_LIBRARY_DIR}/liboptdef.so"
  BYPRODUCTS "${OPTDEF_COMMAND}" "${OPTDEF_LIBRARY_DIR}/liboptdef.a"
             "${OPTDEF_LIBRARY_DIR}/${OPTDEF_SHARED_FILE}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building optdef with cargo"
  USES_TERMINAL VERBATIM)

include(cmake/optdef-targets.cmake)
foreach(target optdef::command optdef::shared optdef::static)
  add_dependencies(${target} optdef_build)
endforeach()

if(OPTDEF_INSTALL)
  include(cmake/install.cmake)
endif()
