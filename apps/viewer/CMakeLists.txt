find_package(SDL2 QUIET)
if(NOT SDL2_FOUND)
  message(STATUS "SDL2 was not found, so cleave-view will not be built")
  return()
endif()

# OpenGL is not linked: its functions come from SDL when the window opens.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cleave-view ${sources})
target_link_libraries(cleave-view PRIVATE cleave_cli cleave_internals SDL2::SDL2)
