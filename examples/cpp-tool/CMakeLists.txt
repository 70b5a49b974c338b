cmake_minimum_required(VERSION 3.16)
project(toy LANGUAGES CXX)

find_package(optdef REQUIRED)

add_executable(toy main.cpp)
optdef_add_table(toy toy.def.toml LANG c++)
target_link_libraries(toy PRIVATE optdef::static)
