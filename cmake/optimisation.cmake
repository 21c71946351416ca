# For a target that takes far longer to compile than to run. Without the second flag GCC leaves out
# vzeroupper, and calls of the maths library stall.
function(hooke_optimise_lightly target)
  target_compile_options(${target} PRIVATE
    "$<$<CONFIG:Release>:-O1;$<$<CXX_COMPILER_ID:GNU>:-fexpensive-optimizations>>")
endfunction()
