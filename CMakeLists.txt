cmake_minimum_required(VERSION 3.21)
project(hooke VERSION 0.1.0 DESCRIPTION "Header-only physics of springs and pendulums" LANGUAGES CXX)

option(HOOKE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HOOKE_BUILD_EXAMPLES "Build the example programs" ${PROJECT_IS_TOP_LEVEL})
option(HOOKE_BUILD_READERS "Build hooke::readers, for zips and workbooks; the programs always do" OFF)
option(HOOKE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HOOKE_BUILD_FUZZERS "Build the libFuzzer targets, with Clang" OFF)
option(HOOKE_TEST_PORTABILITY "Add the link test and the thread sanitizer's to the tests" OFF)
option(HOOKE_TEST_HEADERS_ONLY "Build only the tests of the headers, for another platform" OFF)
option(HOOKE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(HOOKE_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
option(HOOKE_WERROR "Treat warnings in hooke's own programs as errors" OFF)

# No version argument accepts both Eigen 3.4 and Eigen 5, so the version is checked afterwards.
set(hooke_oldest_eigen 3.4)
if(NOT TARGET Eigen3::Eigen)
  find_package(Eigen3 REQUIRED NO_MODULE)
  if(Eigen3_VERSION VERSION_LESS hooke_oldest_eigen)
    message(FATAL_ERROR
      "hooke needs Eigen ${hooke_oldest_eigen} or newer, but ${Eigen3_DIR} has ${Eigen3_VERSION}")
  endif()
endif()
find_package(Threads REQUIRED)

add_library(hooke INTERFACE)
add_library(hooke::hooke ALIAS hooke)
target_include_directories(hooke INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(hooke INTERFACE cxx_std_20)
target_link_libraries(hooke INTERFACE Eigen3::Eigen Threads::Threads)

if(HOOKE_SANITIZE)
  include(cmake/sanitizers.cmake)
endif()

include(cmake/hooke-compiled.cmake)
hooke_add_compiled(${PROJECT_SOURCE_DIR}/include)

# The programs, and the tests of what they share, need the readers.
if(HOOKE_BUILD_EXAMPLES OR (HOOKE_BUILD_TESTS AND NOT HOOKE_TEST_HEADERS_ONLY))
  set(HOOKE_BUILD_READERS ON)
endif()

if(HOOKE_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT (HOOKE_BUILD_TESTS OR HOOKE_BUILD_EXAMPLES OR HOOKE_BUILD_BENCHMARKS OR HOOKE_BUILD_FUZZERS
        OR HOOKE_BUILD_READERS))
  return()
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(cmake/optimisation.cmake)
include(cmake/warnings.cmake)
target_link_libraries(hooke_compiled_base PRIVATE hooke_warnings)
target_link_libraries(hooke_compiled PRIVATE hooke_warnings)
set_property(SOURCE include/hooke/src/algebra.cpp PROPERTY COMPILE_OPTIONS ${hooke_light_flags})
# Short of full optimisation, parsing is much of these files' time, so they share it.
if(HOOKE_TEST_HEADERS_ONLY OR CMAKE_BUILD_TYPE STREQUAL "Debug")
  set_target_properties(hooke_compiled_base hooke_compiled PROPERTIES UNITY_BUILD ON)
else()
  # Each group has much of its code in common.
  set_target_properties(hooke_compiled_base PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set(src include/hooke/src)
  set_property(SOURCE ${src}/dynamics.cpp ${src}/engine.cpp ${src}/phone.cpp PROPERTY UNITY_GROUP runs)
  set_property(SOURCE ${src}/fitting.cpp ${src}/reading.cpp PROPERTY UNITY_GROUP recordings)
endif()

if(HOOKE_BUILD_TESTS)
  enable_testing()
endif()

if(HOOKE_BUILD_READERS)
  include(cmake/readers.cmake)
endif()

if(HOOKE_BUILD_EXAMPLES)
  add_subdirectory(examples)
  if(HOOKE_INSTALL)
    include(cmake/install_programs.cmake)
  endif()
elseif(HOOKE_TEST_HEADERS_ONLY)
  add_subdirectory(examples/validation)
elseif(HOOKE_BUILD_TESTS)
  # The tests cover the code that the programs share; only what they link is built.
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()

if(HOOKE_BUILD_TESTS)
  add_subdirectory(tests)
  if(HOOKE_TEST_PORTABILITY)
    add_subdirectory(tests/portability)
  endif()
endif()

if(HOOKE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(HOOKE_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
