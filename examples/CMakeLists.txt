# A project of its own, built against an installed cleave.
cmake_minimum_required(VERSION 3.22)
project(cleave_examples LANGUAGES CXX)

find_package(cleave 0.1 REQUIRED)

foreach(name level_load rebuild list_findings export_map)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE cleave::cleave)
endforeach()
