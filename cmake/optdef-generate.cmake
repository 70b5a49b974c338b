# The build step of optdef_add_table, which runs in the table's own folder of the build tree.
#
# OPTDEF is the command, and TABLE a path or the name of a bundled table. STAMP is the path by which
# the build knows stamp.h. A build that reads no depfile gives no STAMP, and runs this every time.

cmake_minimum_required(VERSION 3.16)

if(TABLE STREQUAL "opencl")
  set(_choice "")
elseif(TABLE STREQUAL "hip")
  set(_choice --hip)
else()
  set(_choice --table "${TABLE}")
endif()

# A new folder keeps the files of a table's earlier name from being used.
file(REMOVE_RECURSE new)
execute_process(
  COMMAND "${OPTDEF}" generate --lang "${LANG}" ${_choice} --output new --depfile new.d
  RESULT_VARIABLE status
  ERROR_VARIABLE log
  ERROR_STRIP_TRAILING_WHITESPACE)
if(NOT status EQUAL 0)
  message(NOTICE "${log}")
  message(FATAL_ERROR "${OPTDEF} could not generate the sources of ${TABLE}: ${status}")
endif()

# The build folder's name may hold characters that mean something in a pattern.
set(_new "${CMAKE_CURRENT_BINARY_DIR}/new")
string(REGEX REPLACE "([[*?])" "[\\1]" _pattern "${_new}")
file(GLOB files RELATIVE "${_new}" "${_pattern}/*")

string(SHA1 digest "${log}")
foreach(file IN LISTS files)
  file(SHA1 "${_new}/${file}" content)
  string(SHA1 digest "${digest} ${file} ${content}")
endforeach()
set(_stamp_text "/* The sources and their warnings have the digest ${digest}. */\n")
if(NOT STAMP AND EXISTS "${CMAKE_CURRENT_BINARY_DIR}/stamp.h")
  file(READ stamp.h earlier_text)
  if(earlier_text STREQUAL _stamp_text)
    return()
  endif()
endif()

if(NOT log STREQUAL "")
  message(NOTICE "${log}")
endif()
file(REMOVE_RECURSE sources include)
file(RENAME new sources)
file(WRITE sources.inc "")
foreach(file IN LISTS files)
  if(file MATCHES "\\.(c|cpp)$")
    file(APPEND sources.inc "#include \"sources/${file}\"\n")
  elseif(file MATCHES "\\.(h|hpp)$")
    # Ninja decides what is out of date before this step has run, and does not know these headers
    # as its results. Each therefore includes stamp.h, which it does know.
    file(WRITE "include/${file}" "#include \"../stamp.h\"\n#include \"../sources/${file}\"\n")
    if(LANG STREQUAL "clr")
      # Parts of clr include it by this path.
      file(WRITE "include/utils/${file}" "#include \"../${file}\"\n")
    endif()
  endif()
endforeach()

if(STAMP)
  file(READ new.d rule)
  string(FIND "${rule}" ":" colon)
  string(SUBSTRING "${rule}" ${colon} -1 prerequisites)
  file(WRITE stamp.d "${STAMP}${prerequisites}")
endif()
file(WRITE stamp.h "${_stamp_text}")
