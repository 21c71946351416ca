# What has been promised to users: the manual, and the fixtures in compatibility/.

# A program that runs for a moment is not worth optimising.
function(hooke_brief_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE hooke::compiled hooke_warnings)
  target_compile_options(${name} PRIVATE -O0)
endfunction()

set(check_docs -P ${CMAKE_CURRENT_SOURCE_DIR}/docs/check.cmake)
add_test(NAME "The manual's snippets are cut from the lessons, and its links resolve"
  COMMAND ${CMAKE_COMMAND} -DCHECK=pages ${check_docs})

if(HOOKE_BUILD_EXAMPLES)
  hooke_test_batch(program compatibility/formats_test.cpp)
  hooke_test_batch(examples
    compatibility/additions/formats_test.cpp compatibility/additions/measuring_test.cpp
    compatibility/additions/mechanism_test.cpp compatibility/additions/assembly_sweep_test.cpp
    compatibility/additions/statics_test.cpp)

  hooke_brief_program(compatible_program compatibility/interface.cpp)
  add_test(NAME "A program of version 0.1 builds and gets its results" COMMAND compatible_program)
  hooke_brief_program(compatible_additions compatibility/additions/interface.cpp)
  target_link_libraries(compatible_additions PRIVATE hooke::readers)
  add_test(NAME "A program with assemblies, dynamics and measuring builds and gets its results"
    COMMAND compatible_additions)

  hooke_brief_program(readme_program ${PROJECT_SOURCE_DIR}/examples/consumer/main.cpp)
  add_test(NAME "The README shows its program and what that prints"
    COMMAND ${CMAKE_COMMAND} -DCHECK=readme -DPROGRAM=$<TARGET_FILE:readme_program> ${check_docs})

  hooke_brief_program(hooke-parameters docs/parameters.cpp)
  add_test(NAME "The parameter reference is what the tables say"
    COMMAND ${CMAKE_COMMAND} -DCHECK=parameters -DPROGRAM=$<TARGET_FILE:hooke-parameters>
      ${check_docs})
endif()
