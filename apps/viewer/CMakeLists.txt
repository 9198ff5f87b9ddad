if(NOT TARGET cleave_lib_sdl2)
  message(STATUS "SDL2 was not found, so cleave-view will not be built. -DCLEAVE_FETCH_SDL2=ON fetches it")
  return()
endif()

# OpenGL is not linked: its functions come from SDL when the window opens.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# WIN32 keeps Explorer from opening a console for it.
add_executable(cleave-view WIN32 ${sources})
link_for_quick_start(cleave-view)
target_link_libraries(cleave-view PRIVATE cleave_cli cleave_internals cleave_lib_sdl2)
