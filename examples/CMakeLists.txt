# A project of its own, built against an installed cleave.
cmake_minimum_required(VERSION 3.22)
project(cleave_examples LANGUAGES C CXX)

find_package(cleave 0.1 REQUIRED)

foreach(name level_load rebuild list_findings export_map)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE cleave::cleave)
endforeach()

find_package(cleave_c REQUIRED)

add_executable(level_load_c level_load.c)
target_link_libraries(level_load_c PRIVATE cleave::c)
