# Replaces a release's -O3 with `level`, such as O2, for a target that gains nothing by it and compiles sooner without.
function(optimise_at level target)
  if(level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-${level}>)
  endif()
endfunction()
