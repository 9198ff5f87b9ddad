# Styles, scripts and shaders are files of their own. `#include "folder/name.js.inc"` gives one as a string literal.
function(embed_texts target folder)
  file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} 
    ${folder}/*.css ${folder}/*.js ${folder}/*.glsl)
  foreach(name IN LISTS texts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
    file(READ ${name} text)
    file(CONFIGURE OUTPUT texts/${name}.inc CONTENT "R\"embedded(\n@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/texts)
endfunction()
