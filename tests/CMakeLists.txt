find_package(Catch2 CONFIG REQUIRED)

add_executable(hooke-tests)
target_include_directories(hooke-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hooke-tests PRIVATE
  hooke::hooke hooke_common hooke_warnings Catch2::Catch2WithMain)
set_target_properties(hooke-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# Adds test sources that are compiled as one file, because Eigen is slow to parse. The sources of
# one batch share their anonymous namespace.
function(hooke_test_batch name)
  target_sources(hooke-tests PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${name})
endfunction()

hooke_test_batch(examples
  examples/axis_test.cpp
  examples/chart_test.cpp
  examples/label_layout_test.cpp
  examples/output_test.cpp
  examples/progress_test.cpp
  examples/trace_test.cpp
  examples/track_test.cpp
)

include(Catch)
catch_discover_tests(hooke-tests)
