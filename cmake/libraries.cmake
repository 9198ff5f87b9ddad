# The libraries that cleave links.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# For one with no CMake package of its own. libdeflate has had one only since 1.15.
function(find_plain_library target header library)
  string(TOUPPER ${target} name)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  add_library(cleave_${target} INTERFACE)
  target_include_directories(cleave_${target} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(cleave_${target} INTERFACE ${${name}_LIBRARY})
endfunction()

find_plain_library(deflate libdeflate.h deflate)
find_plain_library(spng spng.h spng)
find_plain_library(clipper polyclipping/clipper.hpp polyclipping)

# For 7z archives, and a ZIP's LZMA, XZ and bzip2 entries. Loading the shared libarchive, with the dozen libraries that its
# other formats need, would take longer than building a small map. So they are linked statically wherever that works.
find_plain_library(libarchive archive.h archive)
find_plain_library(lzma lzma.h lzma)
find_plain_library(bzip2 bzlib.h bz2)
option(CLEAVE_STATIC_UNPACKERS "Link libarchive, liblzma and libbz2 statically, if possible" ON)
if(CLEAVE_STATIC_UNPACKERS AND NOT CMAKE_POSITION_INDEPENDENT_CODE)
  foreach(name archive lzma bz2)
    find_library(STATIC_${name}_LIBRARY ${CMAKE_STATIC_LIBRARY_PREFIX}${name}${CMAKE_STATIC_LIBRARY_SUFFIX})
  endforeach()
  find_library(Z_LIBRARY z)
  set(static_unpackers ${STATIC_archive_LIBRARY} ${STATIC_lzma_LIBRARY} ${STATIC_bz2_LIBRARY} ${Z_LIBRARY})
endif()
if(static_unpackers AND NOT static_unpackers MATCHES NOTFOUND)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_INCLUDES ${LIBARCHIVE_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${static_unpackers})
  check_cxx_source_compiles("#include <archive.h>
    int main() { return archive_read_support_format_7zip(archive_read_new()); }" STATIC_UNPACKERS_LINK)
  unset(CMAKE_REQUIRED_INCLUDES)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()
add_library(cleave_unpackers INTERFACE)
if(static_unpackers AND STATIC_UNPACKERS_LINK)
  target_include_directories(cleave_unpackers SYSTEM INTERFACE
    ${LIBARCHIVE_INCLUDE_DIR} ${LZMA_INCLUDE_DIR} ${BZIP2_INCLUDE_DIR})
  target_link_libraries(cleave_unpackers INTERFACE ${static_unpackers})
else()
  target_link_libraries(cleave_unpackers INTERFACE cleave_libarchive cleave_lzma cleave_bzip2)
endif()

# Headers only.
find_path(UTF8_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(cleave_utf8 INTERFACE)
target_include_directories(cleave_utf8 SYSTEM INTERFACE ${UTF8_INCLUDE_DIR})
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
add_library(cleave_stb INTERFACE)
target_include_directories(cleave_stb SYSTEM INTERFACE ${STB_INCLUDE_DIR})
