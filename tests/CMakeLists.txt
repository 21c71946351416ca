find_package(Catch2 CONFIG REQUIRED)

add_executable(hooke-tests)
target_include_directories(hooke-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hooke-tests PRIVATE hooke::compiled hooke_warnings Catch2::Catch2WithMain)
set_target_properties(hooke-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
hooke_optimise_lightly(hooke-tests)

# Adds test sources that are compiled as one file, because Eigen is slow to parse. The sources of
# one batch share their anonymous namespace.
function(hooke_test_batch name)
  target_sources(hooke-tests PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${name})
endfunction()

add_test(NAME "A model that misses a requirement gets one short error that names it"
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DINCLUDES=$<TARGET_PROPERTY:hooke-tests,INCLUDE_DIRECTORIES>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse/check.cmake)

foreach(check near_misses build_flags)
  string(REPLACE "_" " " words ${check})
  add_test(NAME "The compiler and the linker report ${words}"
    COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}
      "-DINCLUDES=$<TARGET_PROPERTY:hooke-tests,INCLUDE_DIRECTORIES>"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse/${check}.cmake)
endforeach()

include(library.cmake)
include(programs.cmake)
include(promises.cmake)

if(HOOKE_TEST_HEADERS_ONLY)
  add_test(NAME "The tests of the headers" COMMAND hooke-tests)
else()
  include(Catch)
  catch_discover_tests(hooke-tests)
endif()
