# A C project with two tables and a shared library of its own, on the package or on a checkout.
cmake_minimum_required(VERSION 3.16)
project(packer LANGUAGES C)

set(WANTED_VERSION 0.2 CACHE STRING "The version of optdef to ask for")
if(OPTDEF_CHECKOUT)
  add_subdirectory("${OPTDEF_CHECKOUT}" optdef)
else()
  find_package(optdef ${WANTED_VERSION} REQUIRED)
endif()

add_executable(packer main.c)
optdef_add_table(packer pack.def.toml)
optdef_add_table(packer hip LANG c)
target_link_libraries(packer PRIVATE optdef::shared)

# The plug-in gets optdef, and the linker's flags, only through a static library.
add_library(parsing STATIC level.c)
optdef_add_table(parsing pack.def.toml)
target_link_libraries(parsing PRIVATE optdef::static)
set_property(TARGET parsing PROPERTY POSITION_INDEPENDENT_CODE ON)

add_library(plugin SHARED plugin.c)
target_link_libraries(plugin PRIVATE parsing)

add_executable(host host.c)
target_link_libraries(host PRIVATE plugin)
