# What every target needs in WebAssembly. It has one thread, since more would need headers that plain hosts do not send.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CLEAVE_VIEWER OFF)
# The standard library has std::stop_token only as an experiment.
add_compile_options(-msimd128 -fwasm-exceptions $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
add_link_options(-fwasm-exceptions)
# The size of the download counts for more than the last of the speed.
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
set(THREADS_PREFER_PTHREAD_FLAG OFF)
