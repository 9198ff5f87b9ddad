# Where the libraries' sources come from. Each is named as Debian names its source package.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
set(CLEAVE_LIBRARY_SOURCES "" CACHE PATH "Holds libraries' sources, a folder each, which then need no download")

# The libraries' own CMake files are not read, unless a recipe asks: hence a SOURCE_SUBDIR that none has.
function(pin_source name url sha256)
  FetchContent_Declare(cleave_${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
endfunction()

# What libdeflate writes depends on its version, so that one is Debian 12's, like most of the others.
pin_source(bzip2 https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz
  ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269)
pin_source(cli11 https://github.com/CLIUtils/CLI11/archive/v2.1.2.tar.gz
  26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
pin_source(fmtlib https://github.com/fmtlib/fmt/archive/9.1.0.tar.gz
  5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
pin_source(googletest https://github.com/google/googletest/archive/release-1.12.1.tar.gz
  81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2)
pin_source(libarchive https://www.libarchive.org/downloads/libarchive-3.8.9.tar.xz
  888c934f9d95648ecb9163dc8e23ab80a476ecb81a8f1154704a227b5b676dde)
pin_source(libdeflate https://github.com/ebiggers/libdeflate/archive/v1.14.tar.gz
  89e7df898c37c3427b0f39aadcf733731321a278771d20fc553f92da8d4808ac)
pin_source(libpolyclipping https://downloads.sourceforge.net/polyclipping/clipper_ver6.4.2.zip
  a14320d82194807c4480ce59c98aa71cd4175a5156645c4e2b3edd330b930627)
pin_source(libsdl2 https://github.com/libsdl-org/SDL/releases/download/release-2.26.5/SDL2-2.26.5.tar.gz
  ad8fea3da1be64c83c45b1d363a6b4ba8fd60f5bde3b23ec73855709ec5eabf7)
pin_source(libspng https://github.com/randy408/libspng/archive/v0.7.3.tar.gz
  a50cadbe808ffda1a7fab17d145f52a23b163f34b3eb3696c7ecb5a52340fc1d)
pin_source(libstb https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
  c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503)
pin_source(nlohmann-json3 https://github.com/nlohmann/json/archive/v3.11.2.tar.gz
  d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
pin_source(tomlplusplus https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
  fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
pin_source(utfcpp https://github.com/nemtrif/utfcpp/archive/refs/tags/v3.2.3.tar.gz
  3ba9b0dbbff08767bdffe8f03b10e596ca351228862722e4c9d4d126d2865250)
pin_source(xz-utils https://github.com/tukaani-project/xz/releases/download/v5.8.4/xz-5.8.4.tar.xz
  4ce24038fd4221e0d13bc1a2de7a4db56e90b92b3bf75321f6c14be73f65de4b)
pin_source(zlib https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)

# get_source(NAME LICENCE...) sets `source` to the folder of a library's source, and notes its licence's files there.
function(get_source name)
  set(source ${CLEAVE_LIBRARY_SOURCES}/${name})
  if(NOT CLEAVE_LIBRARY_SOURCES OR NOT IS_DIRECTORY ${source})
    message(STATUS "Fetching the source of ${name}")
    FetchContent_MakeAvailable(cleave_${name})
    set(source ${cleave_${name}_SOURCE_DIR})
  endif()
  set(source ${source} PARENT_SCOPE)
  list(TRANSFORM ARGN PREPEND ${source}/)
  file(GLOB licence ${ARGN})
  set_property(GLOBAL APPEND PROPERTY cleave_sources ${name})
  set_property(GLOBAL PROPERTY cleave_licence_${name} ${licence})
endfunction()
