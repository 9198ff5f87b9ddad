if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()

# What the viewer has too.
add_library(cleave_cli STATIC command_line.cpp mistakes.cpp ${system}/inputs.cpp)
add_library(cleave_console STATIC colours.cpp heap.cpp report.cpp ${system}/terminal.cpp)
target_include_directories(cleave_console PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(cleave_console PUBLIC cleave::cleave)
target_link_libraries(cleave_cli PUBLIC cleave_console PRIVATE cleave_lib_cli11 cleave_lib_fmt)
if(WIN32)
  target_sources(cleave_console PRIVATE windows/wide_main.cpp)
  # For UTF-16 and long paths, which the standard library cannot give there.
  target_link_libraries(cleave_console PUBLIC cleave_platform_headers)
  target_link_options(cleave_console INTERFACE LINKER:--wrap=main)
endif()

add_executable(cleave main.cpp progress_line.cpp ${system}/view.cpp)
link_for_quick_start(cleave)
target_link_libraries(cleave PRIVATE cleave_cli cleave_lib_fmt)

foreach(target cleave cleave_cli cleave_console)
  optimise_at(O1 ${target})
endforeach()
