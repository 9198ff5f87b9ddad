# Replaces a release's -O3 with `level`, such as O2, for a target that gains nothing by it and compiles sooner without.
function(optimise_at level target)
  if(EMSCRIPTEN)
    # Clang's lower levels make larger code.
    target_compile_options(${target} PRIVATE $<$<STREQUAL:${level},O1>:-Oz>)
  elseif(level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-${level}>)
  endif()
  # The sanitizers' presets have no build type. Optimising such a target there takes far longer than its tests do.
  if(level STREQUAL "O1")
    target_compile_options(${target} PRIVATE $<$<CONFIG:None>:-O0>)
  endif()
endfunction()
