cmake_minimum_required(VERSION 3.22)
project(cleave VERSION 0.1.0 LANGUAGES C CXX)
if(MSVC)
  message(FATAL_ERROR "cleave uses GCC's vector types and 128-bit integers, which MSVC lacks. Build it with MinGW-w64: "
    "see docs/install.md.")
endif()

include(CMakeDependentOption)
cmake_dependent_option(CLEAVE_TESTS "Build the tests, which need POSIX" ${PROJECT_IS_TOP_LEVEL} "NOT WIN32;NOT EMSCRIPTEN" OFF)
option(CLEAVE_VIEWER "Build cleave-view, if SDL2 is found" ON)
option(CLEAVE_FUZZ "Build cleave-fuzz with the tests; it needs clang" OFF)
option(CLEAVE_UNITY "Compile the files of a layer in batches: quicker from scratch, slower after an edit" OFF)
set(CLEAVE_UNITY_BATCH 14 CACHE STRING "The most files in such a batch")
option(CLEAVE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The same objects serve the programs and the shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
endif()

# Before our own options, which are not for other people's code.
include(cmake/libraries.cmake)
include(cmake/quick_start.cmake)

# A fused multiply-add rounds differently, and the output must be the same bytes on every CPU.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
# Clang counts a change of sign as a conversion, and GCC does not.
add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-sign-conversion>)
# By default GCC collects its garbage from 128 MB on, which costs a batch up to a tenth of its time.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
if(CLEAVE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(CLEAVE_UNITY)
  # A file's own names are then in scope in the files after it, and GCC takes each file for a header.
  # It also inlines so far that it loses track of which optionals are set.
  add_compile_options(-Wno-shadow "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage;-Wno-maybe-uninitialized>")
endif()

include(cmake/embed_texts.cmake)
include(cmake/optimise.cmake)
include(cmake/standard_headers.cmake)
if(WIN32)
  include(cmake/windows.cmake)
endif()

add_subdirectory(src)
add_subdirectory(apps/web/wasm)
if(NOT EMSCRIPTEN)
  add_subdirectory(apps/cli)
  add_subdirectory(apps/zdbsp)
  if(CLEAVE_VIEWER)
    add_subdirectory(apps/viewer)
  endif()
  add_subdirectory(bindings/c)
  add_subdirectory(packaging)
endif()
if(CLEAVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
if(CLEAVE_UNITY)
  include(cmake/unity.cmake)
  compile_in_batches(${PROJECT_SOURCE_DIR} ${CLEAVE_UNITY_BATCH})
endif()
