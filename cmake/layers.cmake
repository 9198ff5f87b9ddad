# add_layer(NAME [USES LAYER...] [OPTIMISE LEVEL]) makes the target cleave_NAME of the folder src/NAME.
#
# src/ itself is on no include path. Each layer has a folder of one-line headers that lead to its own, and sees only those
# of the layers that it uses, so an include that points the wrong way does not compile.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" OPTIMISE USES)
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers/${name})
  file(GLOB_RECURSE own CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.hpp)
  foreach(header IN LISTS own)
    file(CONFIGURE OUTPUT ${headers}/${header} CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n" @ONLY)
  endforeach()
  add_library(cleave_${name}_headers INTERFACE)
  target_include_directories(cleave_${name}_headers INTERFACE ${headers} ${PROJECT_SOURCE_DIR}/include)
  list(TRANSFORM layer_USES REPLACE "(.+)" "cleave_\\1_headers")
  target_link_libraries(cleave_${name}_headers INTERFACE ${layer_USES} fmt::fmt Threads::Threads)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/platform/windows/[^/]*$")
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    list(FILTER sources EXCLUDE REGEX "_avx[0-9]*\\.cpp$")
  endif()
  add_library(cleave_${name} OBJECT ${sources})
  target_link_libraries(cleave_${name} PRIVATE cleave_${name}_headers)
  embed_texts(cleave_${name} ${name})
  optimise_at("${layer_OPTIMISE}" cleave_${name})
  use_standard_headers(cleave_${name} "${layer_OPTIMISE}")
  set_property(GLOBAL APPEND PROPERTY cleave_layers cleave_${name})
endfunction()
