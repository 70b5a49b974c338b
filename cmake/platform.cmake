# The names of the libraries on the target, and what a program needs to link the static one.

# As in Cargo, the minor version counts breaks until version 1, and the major version from then on.
if(PROJECT_VERSION_MAJOR EQUAL 0)
  set(_interface_version 0.${PROJECT_VERSION_MINOR})
  set(_compatibility SameMinorVersion)
else()
  set(_interface_version ${PROJECT_VERSION_MAJOR})
  set(_compatibility SameMajorVersion)
endif()

# These drop the code that a program does not call, and keep a user's shared library from exporting
# the symbols of optdef and Rust. Microsoft's linker does both unasked.
set(_gnu_flags -Wl,--gc-sections -Wl,--exclude-libs,liboptdef.a)

set(OPTDEF_SONAME "")
set(OPTDEF_IMPORT_FILE "")
set(OPTDEF_STATIC_FILE liboptdef.a)
set(OPTDEF_STATIC_NEEDS ${_rust_libraries} ${_gnu_flags})
if(_rust_target MATCHES "-windows-")
  set(_cargo_shared_file optdef.dll)
  set(OPTDEF_SHARED_FILE optdef.dll)
  set(OPTDEF_IMPORT_FILE liboptdef.dll.a)
else()
  set(_cargo_shared_file liboptdef.so)
  set(OPTDEF_SHARED_FILE liboptdef.so.${PROJECT_VERSION})
  set(OPTDEF_SONAME liboptdef.so.${_interface_version})
endif()
if(_rust_target MATCHES "-msvc$")
  set(OPTDEF_IMPORT_FILE optdef.dll.lib)
  set(OPTDEF_STATIC_FILE optdef.lib)
  set(OPTDEF_STATIC_NEEDS ${_rust_libraries})
endif()
