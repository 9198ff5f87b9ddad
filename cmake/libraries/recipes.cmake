# How to make a target of each library's source: only the files that cleave calls, and no test of the system.
# The tests pack archives too, so with them come the encoders.

function(headers_recipe target name licence folder)
  get_source(${name} ${licence})
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${source}/${folder})
endfunction()

# add_objects(TARGET HEADERS PATTERN...): the patterns are of files below `source`. They allow for other versions.
function(add_objects target headers)
  list(TRANSFORM ARGN PREPEND ${source}/)
  file(GLOB files ${ARGN})
  add_library(${target} OBJECT ${files})
  target_include_directories(${target} SYSTEM PUBLIC ${headers})
  target_compile_options(${target} PRIVATE -O2 -ffp-contract=off -w)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS ON C_VISIBILITY_PRESET hidden
    EXPORT_COMPILE_COMMANDS OFF EXCLUDE_FROM_ALL ON)
  set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

function(fmt_recipe target)
  get_source(fmtlib LICENSE*)
  add_objects(${target} ${source}/include src/format.cc)
endfunction()

function(deflate_recipe target)
  get_source(libdeflate COPYING)
  add_objects(${target} ${source} lib/adler32.c lib/crc32.c lib/deflate_*.c lib/utils.c lib/zlib_*.c lib/*/cpu_features.c)
endfunction()

# libspng and libarchive call it.
function(z_recipe target)
  get_source(zlib LICENSE)
  add_objects(${target} ${source} adler32.c compress.c crc32.c deflate.c inf[flt]*.c trees.c zutil.c)
endfunction()

function(spng_recipe target)
  get_source(libspng LICENSE)
  add_objects(${target} ${source}/spng spng/spng.c)
  target_compile_definitions(${target} PUBLIC SPNG_STATIC)
  target_link_libraries(${target} PRIVATE cleave_lib_z)
endfunction()

function(polyclipping_recipe target)
  get_source(libpolyclipping License.txt)
  # Its header is installed in a folder that the source lacks.
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/clipper_headers)
  configure_file(${source}/cpp/clipper.hpp ${headers}/polyclipping/clipper.hpp COPYONLY)
  file(READ ${source}/cpp/clipper.cpp code)
  string(REPLACE "std::sort(" "cleave_clipper::tied_sort(" code "${code}")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/clipper_source)
  file(CONFIGURE OUTPUT ${source}/clipper.cpp CONTENT "#include \"tied_sort.hpp\"\n@code@" @ONLY)
  add_objects(${target} ${headers} clipper.cpp)
  target_include_directories(${target} PRIVATE ${headers}/polyclipping ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
endfunction()

function(bz2_recipe target)
  get_source(bzip2 LICENSE)
  add_objects(${target} ${source} blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
  # The encoder must be linked, but only the tests call it.
  set_source_files_properties(${source}/blocksort.c ${source}/compress.c PROPERTIES COMPILE_OPTIONS -O0)
endfunction()

function(lzma_recipe target)
  get_source(xz-utils COPYING)
  set(files check/check.c check/crc*_fast.c check/crc*_table.c check/sha256.c
    common/block_decoder.c common/block_header_decoder.c common/block_util.c common/common.c common/filter_common.c
    common/filter_decoder.c common/filter_flags_decoder.c common/index_hash.c common/stream_decoder.c
    common/stream_flags_common.c common/stream_flags_decoder.c common/vli_decoder.c common/vli_size.c
    delta/delta_common.c delta/delta_decoder.c lz/lz_decoder.c lzma/lzma*_decoder.c
    simple/arm*.c simple/ia64.c simple/powerpc.c simple/riscv.c simple/simple_coder.c simple/simple_decoder.c simple/sparc.c
    simple/x86.c)
  set(features STDBOOL_H STDINT_H INTTYPES_H CHECK_CRC32 CHECK_CRC64 CHECK_SHA256 DECODERS)
  foreach(filter LZMA1 LZMA2 DELTA ARM ARM64 ARMTHUMB IA64 POWERPC RISCV SPARC X86)
    list(APPEND features DECODER_${filter})
  endforeach()
  if(CLEAVE_TESTS)
    list(APPEND files common/block_buffer_encoder.c common/block_encoder.c common/block_header_encoder.c
      common/easy_buffer_encoder.c common/easy_preset.c common/filter_*encoder.c common/index.c common/index_encoder.c
      common/stream_buffer_encoder.c common/stream_flags_encoder.c common/vli_encoder.c lz/lz_encoder*.c
      lzma/fastpos_table.c lzma/lzma*_encoder*.c rangecoder/price_table.c)
    list(APPEND features ENCODERS ENCODER_LZMA1 ENCODER_LZMA2 MF_HC3 MF_HC4 MF_BT4)
  endif()
  set(source ${source}/src/liblzma)
  add_objects(${target} ${source}/api ${files})
  foreach(folder ../common check common delta lz lzma rangecoder simple)
    target_include_directories(${target} PRIVATE ${source}/${folder})
  endforeach()
  list(TRANSFORM features PREPEND HAVE_)
  target_compile_definitions(${target} PUBLIC LZMA_API_STATIC PRIVATE ${features} NDEBUG)
endfunction()

function(archive_recipe target)
  get_source(libarchive COPYING)
  set(files acl check_magic entry entry_sparse entry_xattr ppmd7 read read_open_memory read_support_format_7zip string
    string_sprintf time util virtual random)
  if(WIN32)
    list(APPEND files windows)
  endif()
  if(CLEAVE_TESTS)
    list(APPEND files options rb write write_open_memory write_set_format_7zip write_set_options)
  endif()
  list(TRANSFORM files REPLACE "(.+)" "libarchive/archive_\\1.c")
  add_objects(${target} ${source}/libarchive ${files})
  target_compile_definitions(${target} PUBLIC LIBARCHIVE_STATIC
    PRIVATE "PLATFORM_CONFIG_H=\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libarchive_config.h\"")
  target_precompile_headers(${target} PRIVATE ${source}/libarchive/archive_platform.h)
  target_link_libraries(${target} PRIVATE cleave_lib_lzma cleave_lib_bz2 cleave_lib_z)
endfunction()

function(gtest_recipe target)
  get_source(googletest LICENSE)
  add_objects(${target} ${source}/googletest/include googletest/src/gtest-all.cc googletest/src/gtest_main.cc)
  target_include_directories(${target} PRIVATE ${source}/googletest)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS ON)
endfunction()

# Each system's windows and OpenGL take its own tests, so here the library's CMake files do the work.
function(sdl2_recipe target)
  get_source(libsdl2 LICENSE.txt src/video/yuv2rgb/LICENSE)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  foreach(unused AUDIO RENDER JOYSTICK HAPTIC HIDAPI POWER SENSOR LOCALE MISC DIRECTX XINPUT WASAPI RENDER_D3D VULKAN
      DUMMYVIDEO ASSEMBLY SHARED TEST)
    set(SDL_${unused} OFF)
  endforeach()
  if(WIN32)
    set(SDL_OPENGLES OFF)
    set(SDL_OFFSCREEN OFF)
  endif()
  set(SDL_STATIC ON)
  set(SDL2_DISABLE_SDL2MAIN ON)
  set(SDL2_DISABLE_UNINSTALL ON)
  add_subdirectory(${source} sdl2 EXCLUDE_FROM_ALL)
  target_compile_options(SDL2-static PRIVATE -O1 -w)
  if(WIN32)
    # Most of its files include this, which takes longer than they do.
    target_precompile_headers(SDL2-static PRIVATE $<$<COMPILE_LANGUAGE:C>:<intrin.h$<ANGLE-R>>)
  endif()
  add_library(${target} INTERFACE)
  target_link_libraries(${target} INTERFACE SDL2-static)
  target_compile_definitions(${target} INTERFACE SDL_MAIN_HANDLED)
  target_include_directories(${target} SYSTEM INTERFACE $<TARGET_PROPERTY:SDL2-static,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()
