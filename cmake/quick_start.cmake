# Loading the shared libraries takes 1.5 ms, a sixth of the time for a large map. So a node builder has its own copy of
# all but the C library. Debian has no static fmt, libspng or Clipper, which are therefore compiled from their sources.
set(CLEAVE_LIBRARY_SOURCES "" CACHE PATH "Holds the sources of the installed fmtlib, libspng and libpolyclipping")

set(sources fmtlib/src/format.cc libspng/spng/spng.c libpolyclipping/cpp/clipper.cpp)
list(TRANSFORM sources PREPEND ${CLEAVE_LIBRARY_SOURCES}/)
file(GLOB found CONFIGURE_DEPENDS ${sources})
list(LENGTH found count)
find_library(STATIC_deflate_LIBRARY libdeflate.a)
find_library(STATIC_z_LIBRARY libz.a)
if(count EQUAL 3 AND STATIC_deflate_LIBRARY AND STATIC_z_LIBRARY AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  enable_language(C)
  find_package(fmt REQUIRED)
  add_library(cleave_library_copies OBJECT ${sources})
  set_target_properties(cleave_library_copies PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=off;-w"
    EXPORT_COMPILE_COMMANDS OFF)
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(cleave_library_copies PRIVATE fmt::fmt)
  target_link_libraries(cleave_library_copies INTERFACE
    -Wl,--whole-archive ${STATIC_deflate_LIBRARY} ${STATIC_z_LIBRARY} -Wl,--no-whole-archive)
  target_link_options(cleave_library_copies INTERFACE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)

  # A table of a quarter of a megabyte then need not be read. The C library must be new enough.
  include(CheckCXXSourceRuns)
  set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:-z,pack-relative-relocs,--fatal-warnings)
  if(NOT CMAKE_CROSSCOMPILING)
    check_cxx_source_runs("int zero; int* volatile place = &zero; int main() { return *place; }" PACKED_RELOCATIONS_RUN)
  endif()
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
  if(PACKED_RELOCATIONS_RUN)
    target_link_options(cleave_library_copies INTERFACE LINKER:-z,pack-relative-relocs)
  endif()
endif()

# To be called before the program links anything else.
function(link_for_quick_start program)
  if(TARGET cleave_library_copies)
    target_link_libraries(${program} PRIVATE cleave_library_copies)
  endif()
endfunction()
