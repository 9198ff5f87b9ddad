# Precompiles the headers that nearly every file includes, once for all targets.
function(use_standard_headers target)
  if(NOT TARGET cleave_standard_headers)
    file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "\n")
    add_library(cleave_standard_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/standard_headers.cpp)
    target_link_libraries(cleave_standard_headers PRIVATE fmt::fmt Threads::Threads)
    target_precompile_headers(cleave_standard_headers PRIVATE
      <algorithm> <array> <atomic> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <set> <span>
      <stop_token> <string> <thread> <condition_variable> <unordered_map> <vector> <fmt/core.h>)
  endif()
  target_precompile_headers(${target} REUSE_FROM cleave_standard_headers)
endfunction()
