# Precompiles the headers that nearly every file includes, once for each `level` of optimise_at: GCC can crash on a header
# that was precompiled at another.
function(use_standard_headers target level)
  set(headers cleave_standard_headers${level})
  if(NOT TARGET ${headers})
    file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "\n")
    add_library(${headers} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/standard_headers.cpp)
    optimise_at("${level}" ${headers})
    target_link_libraries(${headers} PRIVATE cleave_lib_fmt Threads::Threads)
    target_precompile_headers(${headers} PRIVATE
      <algorithm> <array> <atomic> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <set> <span>
      <stop_token> <string> <thread> <condition_variable> <unordered_map> <vector> <fmt/core.h>)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()
