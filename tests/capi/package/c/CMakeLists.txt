# A C project on the installed package, with two tables and a shared library of its own.
cmake_minimum_required(VERSION 3.20)
project(packer LANGUAGES C)

find_package(optdef 0.2 REQUIRED)

add_executable(packer main.c)
optdef_add_table(packer pack.def.toml)
optdef_add_table(packer hip LANG c)
target_link_libraries(packer PRIVATE optdef::shared)

add_library(plugin SHARED)
optdef_add_table(plugin pack.def.toml)
target_link_libraries(plugin PRIVATE optdef::static)
target_link_options(plugin PRIVATE LINKER:--exclude-libs,liboptdef.a LINKER:--gc-sections)
