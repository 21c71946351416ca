# A project that links the installed readers if it can, to both forms of the library. .ci/package
# builds it.
cmake_minimum_required(VERSION 3.21)
project(readers LANGUAGES CXX)

set(KIND COMPONENTS CACHE STRING "COMPONENTS or OPTIONAL_COMPONENTS")
find_package(hooke 0.1 REQUIRED ${KIND} readers)
message(STATUS "hooke_readers_FOUND is ${hooke_readers_FOUND}")
if(hooke_readers_FOUND)
  foreach(form hooke compiled)
    add_executable(count_traces_${form} count_traces.cpp)
    target_link_libraries(count_traces_${form} PRIVATE hooke::${form} hooke::readers)
  endforeach()
endif()
