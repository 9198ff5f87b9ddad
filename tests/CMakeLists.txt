include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(CLEAVE_TEST_FOLDERS ".*" CACHE STRING "A regular expression for the folders whose tests are built")
list(FILTER sources INCLUDE REGEX "/tests/(support|${CLEAVE_TEST_FOLDERS})/")
list(FILTER sources EXCLUDE REGEX "/tests/arm/")
add_executable(cleave-tests ${sources})
target_include_directories(cleave-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cleave-tests PRIVATE cleave_internals cleave_unpackers cleave_lib_gtest cleave_lib_json)
target_precompile_headers(cleave-tests PRIVATE <gtest/gtest.h> <fmt/core.h> <algorithm> <filesystem> <random>)
# Optimising the test bodies costs far more time than it saves.
target_compile_options(cleave-tests PRIVATE -O0)
gtest_discover_tests(cleave-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 400)

if("c" MATCHES "^(${CLEAVE_TEST_FOLDERS})$")
  add_subdirectory(c)
endif()

# For ./dev arm.
add_executable(print-trees EXCLUDE_FROM_ALL arm/print_trees.cpp)
target_link_libraries(print-trees PRIVATE cleave_internals)
target_compile_options(print-trees PRIVATE -O0)

# One test holds the manual to the list of codes.
set_source_files_properties(check/textures_things_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLEAVE_DOCS=\"${PROJECT_SOURCE_DIR}/docs\"")

set_source_files_properties(cli/keeping_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLEAVE_EDITORS=\"${PROJECT_SOURCE_DIR}/editors\"")

# The end-to-end tests run the real program.
add_dependencies(cleave-tests cleave cleave-zdbsp)
set_source_files_properties(support/program.cpp cli/usage_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLEAVE_PROGRAM=\"$<TARGET_FILE:cleave>\";CLEAVE_ZDBSP_PROGRAM=\"$<TARGET_FILE:cleave-zdbsp>\"")

set_source_files_properties(api/commands_test.cpp support/tile_sketch.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLEAVE_TILE_SAMPLES=\"${CMAKE_CURRENT_SOURCE_DIR}/wolf3d/samples\"")
