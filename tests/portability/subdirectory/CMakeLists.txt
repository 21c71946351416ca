# A project that adds hooke's source tree, and checks that it brings the library and nothing else.
cmake_minimum_required(VERSION 3.21)
project(parent LANGUAGES CXX)

add_subdirectory(${HOOKE_SOURCE_DIR} hooke)
add_executable(small ../small.cpp)
target_link_libraries(small PRIVATE hooke::hooke)
# hooke's own programs build this form by the same lines, so here it need only be there.
add_executable(pendulum EXCLUDE_FROM_ALL ../consumer/main.cpp)
target_link_libraries(pendulum PRIVATE hooke::compiled)

function(expect kind name property wanted)
  get_property(value ${kind} ${name} PROPERTY ${property})
  if(NOT "${value}" STREQUAL "${wanted}")
    message(SEND_ERROR "${property} of ${name} is '${value}', not '${wanted}'")
  endif()
endfunction()

expect(DIRECTORY ${HOOKE_SOURCE_DIR} BUILDSYSTEM_TARGETS "hooke;hooke_compiled_base;hooke_compiled")
expect(TARGET hooke_compiled_base EXCLUDE_FROM_ALL TRUE)
expect(TARGET hooke_compiled EXCLUDE_FROM_ALL TRUE)
expect(DIRECTORY ${HOOKE_SOURCE_DIR} SUBDIRECTORIES "")
expect(DIRECTORY ${HOOKE_SOURCE_DIR} TESTS "")
expect(TARGET hooke INTERFACE_LINK_LIBRARIES "Eigen3::Eigen;Threads::Threads")
foreach(flags COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_OPTIONS)
  expect(TARGET hooke INTERFACE_${flags} "")
endforeach()
