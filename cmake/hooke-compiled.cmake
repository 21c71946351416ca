# Defines hooke::compiled from the sources under a folder of headers. It is built inside the project
# that links it, with that project's flags, and only if something does link it.
function(hooke_add_compiled headers)
  if(TARGET hooke::compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  set(src ${headers}/hooke/src)
  file(GLOB base ${src}/*.cpp)
  # The phone and the small systems need none of these, and so need not wait for them.
  set(rest ${src}/assembly.cpp ${src}/coil.cpp ${src}/mobile.cpp ${src}/studies.cpp)
  list(REMOVE_ITEM base ${rest})

  add_library(hooke_compiled_base STATIC EXCLUDE_FROM_ALL ${base})
  target_link_libraries(hooke_compiled_base PUBLIC hooke::hooke)
  target_compile_definitions(hooke_compiled_base PUBLIC HOOKE_COMPILED)
  add_library(hooke_compiled STATIC EXCLUDE_FROM_ALL ${rest})
  add_library(hooke::compiled ALIAS hooke_compiled)
  target_link_libraries(hooke_compiled PUBLIC hooke_compiled_base)

  # They may go into a shared library, and their functions may still be inlined into each other.
  set_target_properties(hooke_compiled_base hooke_compiled PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()
