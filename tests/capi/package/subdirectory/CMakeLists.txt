# A project that builds optdef itself. The table is in a library, and the program inherits it.
cmake_minimum_required(VERSION 3.20)
project(toy LANGUAGES CXX)

cmake_path(SET optdef NORMALIZE "${PROJECT_SOURCE_DIR}/../../../..")
add_subdirectory("${optdef}" optdef EXCLUDE_FROM_ALL)

add_library(options STATIC)
optdef_add_table(options "${optdef}/examples/cpp-tool/toy.def.toml" LANG c++)
target_link_libraries(options PUBLIC optdef::shared)

add_executable(toy "${optdef}/examples/cpp-tool/main.cpp")
target_link_libraries(toy PRIVATE options)
