add_executable(cleave-zdbsp arguments.cpp main.cpp)
link_for_quick_start(cleave-zdbsp)
target_link_libraries(cleave-zdbsp PRIVATE cleave_console cleave_lib_fmt)
