# Loading the shared libraries takes 1.5 ms, a sixth of the time for a large map. So a node builder has its own copy of
# all but the C library. Debian has no static fmt, libspng or Clipper, nor a libbz2 that a shared library can hold.
# Those are compiled, if CLEAVE_LIBRARY_SOURCES has the sources of the installed ones.
set(sources fmtlib libspng libpolyclipping bzip2)
list(TRANSFORM sources PREPEND ${CLEAVE_LIBRARY_SOURCES}/)
file(GLOB found CONFIGURE_DEPENDS ${sources})
list(LENGTH found count)
find_library(STATIC_deflate_LIBRARY libdeflate.a)
find_library(STATIC_z_LIBRARY libz.a)
if(count EQUAL 4 AND STATIC_deflate_LIBRARY AND STATIC_z_LIBRARY AND NOT compiled_libraries
    AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(cleave_library_copies INTERFACE)
  foreach(name fmt spng polyclipping bz2)
    cmake_language(CALL ${name}_recipe cleave_copy_${name})
    target_sources(cleave_library_copies INTERFACE $<TARGET_OBJECTS:cleave_copy_${name}>)
  endforeach()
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

# To be called before the program or shared library links anything else.
function(link_for_quick_start program)
  if(TARGET cleave_library_copies)
    target_link_libraries(${program} PRIVATE cleave_library_copies)
  endif()
endfunction()
