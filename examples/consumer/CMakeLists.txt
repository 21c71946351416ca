# A project of its own that uses hooke. Copy this folder anywhere.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

set(HOOKE_GIT_URL "" CACHE STRING "Fetch hooke from this repository; if empty, use an installed one")
set(HOOKE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(HOOKE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(hooke GIT_REPOSITORY ${HOOKE_GIT_URL} GIT_TAG ${HOOKE_GIT_TAG})
  FetchContent_MakeAvailable(hooke)
else()
  find_package(hooke 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE hooke::hooke)
