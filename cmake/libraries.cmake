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

# Headers only.
find_path(UTF8_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(cleave_utf8 INTERFACE)
target_include_directories(cleave_utf8 SYSTEM INTERFACE ${UTF8_INCLUDE_DIR})
