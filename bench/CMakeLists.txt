find_package(benchmark CONFIG QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Skipping the benchmarks: they need Google Benchmark")
  return()
endif()

add_executable(hooke-bench
  own/assemblies.cpp own/coils.cpp own/dynamics.cpp own/mobiles.cpp own/own.cpp own/systems.cpp
  agreement.cpp curves.cpp dense_modes.cpp linkages.cpp main.cpp motions.cpp race.cpp rows.cpp
  stiff.cpp table.cpp timing.cpp)
target_include_directories(hooke-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(hooke-bench PRIVATE hooke::compiled hooke_warnings benchmark::benchmark)
# What is timed is compiled file by file, and the harness as one.
set_target_properties(hooke-bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(agreement.cpp curves.cpp linkages.cpp main.cpp race.cpp rows.cpp
  stiff.cpp table.cpp timing.cpp
  PROPERTIES UNITY_GROUP harness)

# Adds a peer: <name>/<name>.hpp declares `Peer <name>_peer()`. Further arguments are its libraries.
# It is part of the same target, so it is compiled with the same flags as hooke.
function(hooke_bench_peer name)
  target_sources(hooke-bench PRIVATE ${name}/${name}.cpp)
  target_link_libraries(hooke-bench PRIVATE ${ARGN})
  set(peer_includes "${peer_includes}#include \"${name}/${name}.hpp\"\n" PARENT_SCOPE)
  set(peer_calls "${peer_calls}${name}_peer(), " PARENT_SCOPE)
endfunction()

find_package(Boost CONFIG QUIET)
if(Boost_FOUND)
  hooke_bench_peer(odeint Boost::headers)
else()
  message(STATUS "Benchmarking without odeint: it needs the Boost headers")
endif()

# Debian's MuJoCo has a CMake package, but its target does not work.
find_library(MUJOCO_LIBRARY mujoco)
find_path(MUJOCO_INCLUDE_DIR mujoco/mujoco.h)
if(MUJOCO_LIBRARY AND MUJOCO_INCLUDE_DIR)
  hooke_bench_peer(mjc ${MUJOCO_LIBRARY})
  target_sources(hooke-bench PRIVATE mjc/models.cpp)
  target_include_directories(hooke-bench SYSTEM PRIVATE ${MUJOCO_INCLUDE_DIR})
else()
  message(STATUS "Benchmarking without MuJoCo: its library or its headers were not found")
endif()

find_package(Simbody CONFIG QUIET)
if(Simbody_FOUND)
  add_library(hooke_simbody STATIC simbody/mechanism.cpp)
  set_target_properties(hooke_simbody PROPERTIES CXX_STANDARD 17)
  target_include_directories(hooke_simbody PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(hooke_simbody PRIVATE SimTKsimbody hooke_warnings)
  hooke_bench_peer(simbody hooke_simbody)
else()
  message(STATUS "Benchmarking without Simbody: it was not found")
endif()

find_library(CVODE_LIBRARY sundials_cvode)
find_library(ARKODE_LIBRARY sundials_arkode)
find_path(CVODE_INCLUDE_DIR cvode/cvode.h)
if(CVODE_LIBRARY AND ARKODE_LIBRARY AND CVODE_INCLUDE_DIR)
  hooke_bench_peer(sundials ${CVODE_LIBRARY} ${ARKODE_LIBRARY})
  target_include_directories(hooke-bench SYSTEM PRIVATE ${CVODE_INCLUDE_DIR})
else()
  message(STATUS "Benchmarking without SUNDIALS: CVODE or ARKODE was not found")
endif()

configure_file(peers.cpp.in peers.cpp @ONLY)
target_sources(hooke-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/peers.cpp)

if(HOOKE_BUILD_TESTS AND peer_calls)
  add_test(NAME "The benchmark's peers compute the same motion as hooke" COMMAND hooke-bench --check)
endif()
