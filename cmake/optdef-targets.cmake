# What a project gets from optdef, whether it finds the package or adds the source folder. The file
# that includes this one has set the OPTDEF_ variables that say where things are.

cmake_policy(VERSION 3.20)

if(NOT TARGET optdef::command)
  add_executable(optdef::command IMPORTED GLOBAL)
  set_target_properties(optdef::command PROPERTIES IMPORTED_LOCATION "${OPTDEF_COMMAND}")

  add_library(optdef::shared SHARED IMPORTED GLOBAL)
  set_target_properties(
    optdef::shared
    PROPERTIES IMPORTED_LOCATION "${OPTDEF_LIBRARY_DIR}/${OPTDEF_SHARED_FILE}"
               IMPORTED_SONAME "${OPTDEF_SONAME}"
               INTERFACE_INCLUDE_DIRECTORIES "${OPTDEF_INCLUDE_DIR}")

  add_library(optdef::static STATIC IMPORTED GLOBAL)
  set_target_properties(
    optdef::static
    PROPERTIES IMPORTED_LOCATION "${OPTDEF_LIBRARY_DIR}/liboptdef.a"
               INTERFACE_INCLUDE_DIRECTORIES "${OPTDEF_INCLUDE_DIR}"
               INTERFACE_LINK_LIBRARIES "${OPTDEF_SYSTEM_LIBRARIES}")
endif()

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

  if(NOT file MATCHES "^(opencl|hip)$")
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
  endif()
  cmake_path(GET file STEM stem)
  string(SHA1 hash "${file}")
  string(SUBSTRING "${hash}" 0 8 hash)
  string(MAKE_C_IDENTIFIER "${target}_${stem}_${hash}" name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/optdef_tables/${name}")

  # A bundled table has no files, and Ninja takes an empty depfile for a missing one.
  set(inputs "")
  if(IS_ABSOLUTE "${file}")
    set(inputs "${file}" DEPFILE "${folder}/stamp.d")
  endif()

  # The names of the generated files depend on the table, which only the command can read, and that
  # may not be built yet. So the build sees files with fixed names, which include the real ones.
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/optdef-generate.cmake")
  get_target_property(command optdef::command IMPORTED_LOCATION)
  add_custom_command(
    OUTPUT "${folder}/stamp.h" "${folder}/sources.inc"
    COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${command}" "-DTABLE=${file}" "-DLANG=${arg_LANG}"
            "-DSTAMP=optdef_tables/${name}/stamp.h" -P "${script}"
    DEPENDS "${command}" "${script}" ${inputs}
    WORKING_DIRECTORY "${folder}"
    COMMENT "Generating the sources of ${file}"
    VERBATIM)
  add_custom_target(optdef_table_${name} DEPENDS "${folder}/stamp.h" COMMENT "")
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
