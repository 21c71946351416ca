# For code that takes far longer to compile than to run. Without the second flag GCC leaves out
# vzeroupper, and calls of the maths library stall.
set(hooke_light_flags "$<$<CONFIG:Release>:-O1>"
  "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-fexpensive-optimizations>")

function(hooke_optimise_lightly target)
  target_compile_options(${target} PRIVATE ${hooke_light_flags})
endfunction()
