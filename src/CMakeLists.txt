find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/api/[^/]*$")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(bsp/tally_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(bsp/tally_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
else()
  list(FILTER sources EXCLUDE REGEX "tally_avx")
endif()
add_library(cleave_library STATIC ${sources})
set_target_properties(cleave_library PROPERTIES OUTPUT_NAME cleave)
target_include_directories(cleave_library PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cleave_library PUBLIC fmt::fmt Threads::Threads)

# libdeflate has had a CMake package only since 1.15.
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
target_include_directories(cleave_library SYSTEM PRIVATE ${DEFLATE_INCLUDE_DIR})
target_link_libraries(cleave_library PRIVATE ${DEFLATE_LIBRARY})

find_path(SPNG_INCLUDE_DIR spng.h REQUIRED)
find_library(SPNG_LIBRARY spng REQUIRED)
target_include_directories(cleave_library SYSTEM PRIVATE ${SPNG_INCLUDE_DIR})
target_link_libraries(cleave_library PRIVATE ${SPNG_LIBRARY})

find_path(CLIPPER_INCLUDE_DIR polyclipping/clipper.hpp REQUIRED)
find_library(CLIPPER_LIBRARY polyclipping REQUIRED)
target_include_directories(cleave_library SYSTEM PRIVATE ${CLIPPER_INCLUDE_DIR})
target_link_libraries(cleave_library PRIVATE ${CLIPPER_LIBRARY})

embed_texts(cleave_library)

add_subdirectory(api)
