# Builds the C library and the command with cargo, and installs them as a package.
# docs/guides/package.md has the ways to use it.

cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(optdef VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(OPTDEF_INSTALL "Install the optdef package" ${is_top_level})
set(OPTDEF_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "The folder in which cargo builds")
set(OPTDEF_HOST_COMMAND "" CACHE FILEPATH "An optdef command that runs on the build machine")
find_program(OPTDEF_CARGO cargo REQUIRED NO_CMAKE_FIND_ROOT_PATH)

include(cmake/rust-target.cmake)
include(cmake/platform.cmake)
include(cmake/optdef-targets.cmake)

# Cargo knows best what is out of date, so it runs in every build. Its results are copied only when
# they differ, so that nothing else is built again without need. Every call names its target, since
# CARGO_BUILD_TARGET or cargo's configuration would otherwise choose one.
set(_cargo_rustc "${OPTDEF_CARGO}" rustc --locked --target-dir "${OPTDEF_CARGO_DIR}")
set(_copy "${CMAKE_COMMAND}" -E copy_if_different)

# Builds the command for `triple`, and sets _<name>_command to its path. Further arguments go to
# rustc.
function(_optdef_build_command name triple)
  set(file optdef)
  if(triple MATCHES "-windows-")
    set(file optdef.exe)
  endif()
  set(folder "${PROJECT_BINARY_DIR}/bin/${name}")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_target(
    optdef_${name}_command ALL
    COMMAND ${_cargo_rustc} --target ${triple} --release --bin optdef -- ${ARGN}
    COMMAND ${_copy} "${OPTDEF_CARGO_DIR}/${triple}/release/${file}" "${folder}"
    BYPRODUCTS "${folder}/${file}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building the optdef command for ${triple}"
    USES_TERMINAL VERBATIM)
  set(_${name}_command "${folder}/${file}" PARENT_SCOPE)
endfunction()

# The build runs _host_command, and the package has _target_command.
if(OPTDEF_HOST_COMMAND)
  _optdef_import_command("${OPTDEF_HOST_COMMAND}")
else()
  _optdef_build_command(host ${_rust_host})
  _optdef_import_command("${_host_command}")
  add_dependencies(optdef::command optdef_host_command)
endif()
if(NOT _is_cross AND NOT OPTDEF_HOST_COMMAND)
  set(_target_command "${_host_command}")
elseif(OPTDEF_INSTALL)
  _optdef_build_command(target ${_rust_target} ${_rustc_linker})
endif()

# Each configuration has a folder, because MinSizeRel has libraries of its own.
set(_library_dir "${PROJECT_BINARY_DIR}/lib/$<CONFIG>")
set(_profile "$<IF:$<CONFIG:MinSizeRel>,c-library-small,c-library>")
set(_built "${OPTDEF_CARGO_DIR}/${_rust_target}/${_profile}")
set(_steps COMMAND ${_copy} "${_built}/${_cargo_shared_file}"
           "${_library_dir}/${OPTDEF_SHARED_FILE}")
foreach(file ${OPTDEF_STATIC_FILE} ${OPTDEF_IMPORT_FILE})
  list(APPEND _steps COMMAND ${_copy} "${_built}/${file}" "${_library_dir}/${file}")
endforeach()
if(OPTDEF_SONAME)
  set(_link COMMAND "${CMAKE_COMMAND}" -E create_symlink)
  list(APPEND _steps ${_link} ${OPTDEF_SHARED_FILE} "${_library_dir}/${OPTDEF_SONAME}" ${_link}
       ${OPTDEF_SONAME} "${_library_dir}/liboptdef.so")
  set(_soname_flag -Clink-arg=-Wl,-soname,${OPTDEF_SONAME})
endif()
set(_libraries ${OPTDEF_STATIC_FILE} ${OPTDEF_SHARED_FILE} ${OPTDEF_IMPORT_FILE})
list(TRANSFORM _libraries PREPEND "${_library_dir}/")
add_custom_target(
  optdef_libraries ALL
  COMMAND ${_cargo_rustc} --target ${_rust_target} --profile ${_profile} --lib
          --no-default-features --features capi --crate-type staticlib,cdylib
          -- ${_rustc_linker} ${_soname_flag}
  ${_steps}
  BYPRODUCTS ${_libraries}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building the optdef libraries for ${_rust_target}"
  USES_TERMINAL VERBATIM)

_optdef_import_libraries("${PROJECT_SOURCE_DIR}/include")
set(_folder "${PROJECT_BINARY_DIR}/lib/${CMAKE_BUILD_TYPE}")
_optdef_locate_libraries("" "${_folder}" "${_folder}")
foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER "_${configuration}" suffix)
  set(_folder "${PROJECT_BINARY_DIR}/lib/${configuration}")
  _optdef_locate_libraries(${suffix} "${_folder}" "${_folder}")
endforeach()
add_dependencies(optdef::shared optdef_libraries)
add_dependencies(optdef::static optdef_libraries)

if(OPTDEF_INSTALL)
  include(cmake/install.cmake)
endif()
