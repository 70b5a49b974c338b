# What a project gets from optdef, whether it finds the package or adds the source folder. The file
# that includes this one has set the OPTDEF_ variables that name the libraries.

cmake_policy(VERSION 3.16...3.21)
set_property(GLOBAL PROPERTY optdef_generate_script
                             "${CMAKE_CURRENT_LIST_DIR}/optdef-generate.cmake")

# Adds optdef::command, which must run on the build machine.
function(_optdef_import_command path)
  add_executable(optdef::command IMPORTED GLOBAL)
  set_target_properties(optdef::command PROPERTIES IMPORTED_LOCATION "${path}")
endfunction()

# Adds optdef::shared and optdef::static.
function(_optdef_import_libraries include_dir)
  add_library(optdef::shared SHARED IMPORTED GLOBAL)
  add_library(optdef::static STATIC IMPORTED GLOBAL)
  set_target_properties(optdef::shared optdef::static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES
                                                                 "${include_dir}")
  if(OPTDEF_SONAME)
    set_target_properties(optdef::shared PROPERTIES IMPORTED_SONAME "${OPTDEF_SONAME}")
  endif()
  # The linker's flags go with the libraries. As link options they would not pass through a user's
  # static library under the policies of CMake 3.16.
  set_target_properties(
    optdef::static PROPERTIES INTERFACE_COMPILE_DEFINITIONS OPTDEF_STATIC
                              INTERFACE_LINK_LIBRARIES "${OPTDEF_STATIC_NEEDS}")
endfunction()

# Says where the libraries are. `suffix` is that of a configuration, such as _DEBUG, or empty.
function(_optdef_locate_libraries suffix library_dir shared_dir)
  set_property(TARGET optdef::static PROPERTY IMPORTED_LOCATION${suffix}
                                              "${library_dir}/${OPTDEF_STATIC_FILE}")
  set_property(TARGET optdef::shared PROPERTY IMPORTED_LOCATION${suffix}
                                              "${shared_dir}/${OPTDEF_SHARED_FILE}")
  if(OPTDEF_IMPORT_FILE)
    set_property(TARGET optdef::shared PROPERTY IMPORTED_IMPLIB${suffix}
                                                "${library_dir}/${OPTDEF_IMPORT_FILE}")
  endif()
endfunction()

# optdef_add_table(TARGET FILE [LANG c|c++|clr])
#
# Generates the sources of the table in FILE, again whenever it or a table that it extends changes,
# and adds them and their folder to TARGET. FILE may also be a bundled table: opencl or hip.
function(optdef_add_table target file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" LANG "")
  if(NOT DEFINED arg_LANG)
    set(arg_LANG c)
  endif()
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES
     OR NOT arg_LANG MATCHES "^(c|c\\+\\+|clr)$")
    message(FATAL_ERROR "usage: optdef_add_table(TARGET FILE [LANG c|c++|clr])")
  endif()
  if(NOT TARGET optdef::command)
    message(FATAL_ERROR "The optdef package has no command that runs on this machine. "
                        "Set OPTDEF_HOST_COMMAND to the path of one.")
  endif()

  if(NOT file MATCHES "^(opencl|hip)$")
    get_filename_component(file "${file}" ABSOLUTE)
  endif()
  get_filename_component(stem "${file}" NAME_WE)
  string(SHA1 hash "${file}")
  string(SUBSTRING "${hash}" 0 8 hash)
  string(MAKE_C_IDENTIFIER "${target}_${stem}_${hash}" name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/optdef_tables/${name}")

  # The names of the generated files depend on the table, which only the command can read, and that
  # may not be built yet. So the build sees files with fixed names, which include the real ones.
  get_property(script GLOBAL PROPERTY optdef_generate_script)
  get_target_property(command optdef::command IMPORTED_LOCATION)
  set(results "${folder}/stamp.h" "${folder}/sources.inc")
  set(generate "${CMAKE_COMMAND}" "-DOPTDEF=${command}" "-DTABLE=${file}" "-DLANG=${arg_LANG}")
  if(CMAKE_VERSION VERSION_LESS 3.21)
    # Not every generator reads depfiles yet, so the step runs in each build.
    add_custom_target(
      optdef_table_${name}
      COMMAND ${generate} -P "${script}"
      BYPRODUCTS ${results}
      WORKING_DIRECTORY "${folder}"
      COMMENT "Checking the sources of ${file}"
      VERBATIM)
  else()
    # A bundled table has no files, and Ninja takes an empty depfile for a missing one.
    set(inputs "")
    if(IS_ABSOLUTE "${file}")
      set(inputs "${file}" DEPFILE "${folder}/stamp.d")
    endif()
    add_custom_command(
      OUTPUT ${results}
      COMMAND ${generate} "-DSTAMP=optdef_tables/${name}/stamp.h" -P "${script}"
      DEPENDS "${command}" "${script}" ${inputs}
      WORKING_DIRECTORY "${folder}"
      COMMENT "Generating the sources of ${file}"
      VERBATIM)
    add_custom_target(optdef_table_${name} DEPENDS "${folder}/stamp.h" COMMENT "")
  endif()
  add_dependencies(optdef_table_${name} optdef::command)
  add_dependencies(${target} optdef_table_${name})

  # Generated C compiles as C++ too, for a project that has no C compiler.
  if(arg_LANG STREQUAL "c" AND CMAKE_C_COMPILER_LOADED)
    set(source "${folder}/table.c")
  else()
    set(source "${folder}/table.cpp")
  endif()
  file(GENERATE OUTPUT "${source}" CONTENT "#include \"sources.inc\"\n")
  target_sources(${target} PRIVATE "${source}")

  file(MAKE_DIRECTORY "${folder}/include")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/include>")
  if(arg_LANG STREQUAL "c++")
    target_compile_features(${target} PUBLIC cxx_std_17)
  endif()
endfunction()
