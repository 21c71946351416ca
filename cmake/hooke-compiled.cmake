# Defines hooke::compiled from the sources under a folder of headers. It is built inside the project
# that links it, with that project's flags, and only if something does link it.
function(hooke_add_compiled headers)
  if(TARGET hooke::compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  file(GLOB sources ${headers}/hooke/src/*.cpp)
  add_library(hooke_compiled STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(hooke::compiled ALIAS hooke_compiled)
  target_link_libraries(hooke_compiled PUBLIC hooke::hooke)
  target_compile_definitions(hooke_compiled PUBLIC HOOKE_COMPILED)
  # It may go into a shared library, and its functions may still be inlined into each other.
  set_target_properties(hooke_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(hooke_compiled PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()
