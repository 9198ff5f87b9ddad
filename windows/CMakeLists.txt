# The node builder for Windows: cleave-zdbsp.exe, and a cleave.exe with the commands that need no library but zlib.
set(src ${PROJECT_SOURCE_DIR}/src)
set(cli ${PROJECT_SOURCE_DIR}/apps/cli)

# These are used as headers alone, so the host's copies serve. The rest of the host's headers must stay out of reach.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
foreach(header fmt/core.h CLI/CLI.hpp nlohmann/json.hpp utf8/unchecked.h toml++/toml.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_INCLUDE_DIR ${header} PATHS /usr/include /usr/local/include REQUIRED)
  file(CREATE_LINK ${${folder}_INCLUDE_DIR}/${folder} ${CMAKE_CURRENT_BINARY_DIR}/include/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${CMAKE_CURRENT_BINARY_DIR}/include)
include_directories(${src} ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
add_compile_definitions(FMT_HEADER_ONLY NOGDI CLEAVE_VERSION="${PROJECT_VERSION}")

set(sources ${src}/art/lumps/palette.cpp ${src}/art/lumps/write_art.cpp ${src}/image/png_chunks.cpp)
foreach(name api/call api/file api/run describe_map rebuild_wad verbs/info verbs/info_tiles verbs/nodes verbs/zdbsp)
  list(APPEND sources ${src}/commands/${name}.cpp)
endforeach()
foreach(folder base platform geom archive game level formats analysis/regions nodes wolf3d project commands/run)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${src}/${folder}/*.cpp)
  list(APPEND sources ${found})
endforeach()
# What this folder replaces, and then what only the other commands use.
foreach(left_out "archive/codecs/.*" "base/deflate_codec" "platform/posix/.*" "geom/(clipping|overlay|stroke_font)" "formats/convert/.*"
    "project/(check_map|load_art)" "wolf3d/trace/.*")
  list(FILTER sources EXCLUDE REGEX "/src/${left_out}\\.cpp$")
endforeach()
# GCC cannot align the stack of 64-bit Windows to more than 16 bytes, yet spills vectors as though it had.
set(unaligned -Wa,-muse-unaligned-vector-move)
set_source_files_properties(${src}/nodes/bsp/pick/score_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;${unaligned}")
set_source_files_properties(${src}/nodes/bsp/pick/score_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;${unaligned}")

set_source_files_properties(${src}/nodes/bsp/pick/score_avx2.cpp ${src}/nodes/bsp/pick/score_avx512.cpp
  ${src}/commands/run/settings_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(cleave_library STATIC ${sources} codecs.cpp deflate_codec.cpp fit_map.cpp ${cli}/windows_main.cpp verbs.cpp
  ${cli}/heap.cpp ${cli}/report.cpp ${cli}/terminal.cpp)
target_link_libraries(cleave_library PRIVATE z)
# See utf8.cpp for the two wrapped functions. The stack is as large as on Linux, for deep trees.
target_link_options(cleave_library INTERFACE -static -s
  LINKER:--wrap=main,--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_,--stack=8388608,--no-insert-timestamp)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/zdbsp/*.cpp)
add_executable(cleave-zdbsp ${sources})
target_link_libraries(cleave-zdbsp PRIVATE cleave_library)

add_executable(cleave ${cli}/command_line.cpp ${cli}/main.cpp ${cli}/mistakes.cpp ${cli}/progress_line.cpp ${cli}/view.cpp)
target_link_libraries(cleave PRIVATE cleave_library)

install(TARGETS cleave cleave-zdbsp DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)

if(CLEAVE_UNITY)
  include(${PROJECT_SOURCE_DIR}/cmake/unity.cmake)
  compile_in_batches(${CMAKE_CURRENT_SOURCE_DIR} ${CLEAVE_UNITY_BATCH})
endif()
