# A project that links the installed readers. .ci/package builds it.
cmake_minimum_required(VERSION 3.21)
project(readers LANGUAGES CXX)

find_package(hooke 0.1 REQUIRED COMPONENTS readers)
add_executable(count_traces count_traces.cpp)
target_link_libraries(count_traces PRIVATE hooke::readers)
