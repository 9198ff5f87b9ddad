file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_executable(cleave-fuzz ${sources}
  ${tests}/support/art_wad.cpp ${tests}/support/sketch.cpp ${tests}/support/tile_sketch.cpp ${tests}/support/wads.cpp
  ${tests}/support/packers.cpp)
target_include_directories(cleave-fuzz PRIVATE ${tests})
target_compile_definitions(cleave-fuzz PRIVATE "CLEAVE_TILE_SAMPLES=\"${tests}/wolf3d/samples\"")
target_compile_options(cleave-fuzz PRIVATE -O0)
target_link_libraries(cleave-fuzz PRIVATE cleave_internals cleave_unpackers)

if(NOT CLEAVE_FUZZ)
  # It is then only there for the linter to read.
  set_target_properties(cleave-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

target_link_options(cleave-fuzz PRIVATE -fsanitize=fuzzer)
# Counters alone: tracing comparisons would slow the tests, which share the library, and a stack's depth varies by chance.
get_property(layers GLOBAL PROPERTY cleave_layers)
foreach(layer IN LISTS layers)
  target_compile_options(${layer} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()
# Which kernel runs depends on the CPU, and must not steer a seeded run.
set_property(SOURCE ../src/nodes/bsp/pick/score_avx2.cpp ../src/nodes/bsp/pick/score_avx512.cpp TARGET_DIRECTORY cleave_nodes
  APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=inline-8bit-counters,pc-table)
