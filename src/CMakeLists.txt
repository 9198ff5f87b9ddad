find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cleave_library STATIC ${sources})
set_target_properties(cleave_library PROPERTIES OUTPUT_NAME cleave)
target_include_directories(cleave_library PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cleave_library PUBLIC fmt::fmt Threads::Threads)

# libdeflate has had a CMake package only since 1.15.
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
target_include_directories(cleave_library SYSTEM PRIVATE ${DEFLATE_INCLUDE_DIR})
target_link_libraries(cleave_library PRIVATE ${DEFLATE_LIBRARY})
