# These are C99, and see nothing but cleave.h and the shared library.
add_executable(c-interface-test interface_test.c)
add_executable(c-example ${PROJECT_SOURCE_DIR}/examples/level_load.c)
foreach(program c-interface-test c-example)
  # A sanitizer's runtime for C++ must be in the program.
  set_target_properties(${program} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_compile_options(${program} PRIVATE -Wpedantic -Wstrict-prototypes)
  target_link_libraries(${program} PRIVATE cleave::c)
  add_dependencies(cleave-tests ${program})
endforeach()
add_test(NAME C.Interface COMMAND c-interface-test)
add_test(NAME C.Example COMMAND c-example)
