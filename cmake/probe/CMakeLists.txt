# Finds out which of the requirements in WANTED this machine lacks, by searching as the real build
# does, and lists them in missing.txt. The names are those of cmake/packages.sh.
cmake_minimum_required(VERSION 3.21)
project(hooke_probe LANGUAGES CXX)

set(missing "")

include(CheckCXXSourceCompiles)
set(CMAKE_CXX_STANDARD 20)
check_cxx_source_compiles([[
  #include <charconv>
  #include <concepts>
  #include <span>
  int main() {
    char text[32];
    std::floating_point auto value = 0.5;
    std::to_chars(text, text + std::span(text).size(), value);
  }]] compiler_is_recent)
if(NOT compiler_is_recent)
  string(APPEND missing "compiler\n")
endif()

set(oldest_Eigen3 3.4)
set(oldest_Catch2 2.13)
set(oldest_CLI11 2)
set(oldest_tomlplusplus 3)
foreach(package IN LISTS WANTED)
  if(package STREQUAL "MPI")
    # Debian ships the compiler wrapper apart from the headers, and FindMPI stops with an error
    # where it finds the one without the other.
    file(WRITE ${PROJECT_BINARY_DIR}/mpi.cpp "#include <mpi.h>\n")
    execute_process(COMMAND mpicxx -E ${PROJECT_BINARY_DIR}/mpi.cpp
      RESULT_VARIABLE wrapper_fails OUTPUT_QUIET ERROR_QUIET)
    if(NOT wrapper_fails EQUAL 1)
      set(MPI_CXX_SKIP_MPICXX ON)
      find_package(MPI QUIET COMPONENTS CXX)
    endif()
  elseif(package STREQUAL "LibArchive")
    find_package(LibArchive MODULE QUIET)
  elseif(package STREQUAL "MuJoCo")
    find_library(MUJOCO_LIBRARY mujoco)
    find_path(MUJOCO_INCLUDE_DIR mujoco/mujoco.h)
    if(MUJOCO_LIBRARY AND MUJOCO_INCLUDE_DIR)
      set(MuJoCo_FOUND TRUE)
    endif()
  else()
    find_package(${package} CONFIG QUIET)
  endif()
  if(NOT ${package}_FOUND
     OR (DEFINED oldest_${package} AND ${package}_VERSION VERSION_LESS oldest_${package})
     OR (package STREQUAL "Catch2" AND NOT TARGET Catch2::Catch2WithMain))
    string(APPEND missing "${package}\n")
  endif()
endforeach()

file(WRITE ${PROJECT_BINARY_DIR}/missing.txt "${missing}")
