# The build step of optdef_add_table, which runs in the table's own folder of the build tree.
#
# COMMAND is optdef, TABLE a path or the name of a bundled table, and STAMP the path by which the
# build knows stamp.h.

cmake_minimum_required(VERSION 3.20)

if(TABLE STREQUAL "opencl")
  set(_choice "")
elseif(TABLE STREQUAL "hip")
  set(_choice --hip)
else()
  set(_choice --table "${TABLE}")
endif()

# A new folder keeps the files of a table's earlier name from being used.
file(REMOVE_RECURSE new)
execute_process(COMMAND "${COMMAND}" generate --lang "${LANG}" ${_choice} --output new
                        --depfile new.d RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "optdef could not generate the sources of ${TABLE}")
endif()
file(REMOVE_RECURSE sources include)
file(RENAME new sources)

file(GLOB sources RELATIVE "${CMAKE_CURRENT_BINARY_DIR}" sources/*.c sources/*.cpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
file(WRITE sources.inc ${sources})

# Ninja decides what is out of date before this step has run, and does not know these headers as its
# results. Each therefore includes stamp.h, which it does know.
file(GLOB headers RELATIVE "${CMAKE_CURRENT_BINARY_DIR}/sources" sources/*.h sources/*.hpp)
foreach(header IN LISTS headers)
  file(WRITE "include/${header}" "#include \"../stamp.h\"\n#include \"../sources/${header}\"\n")
  if(LANG STREQUAL "clr")
    # Parts of clr include it by this path.
    file(WRITE "include/utils/${header}" "#include \"../${header}\"\n")
  endif()
endforeach()

file(READ new.d rule)
string(FIND "${rule}" ":" colon)
string(SUBSTRING "${rule}" ${colon} -1 prerequisites)
file(WRITE stamp.d "${STAMP}${prerequisites}")
file(WRITE stamp.h "/* Written anew each time the sources are generated. */\n")
