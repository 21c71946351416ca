# The programs that simulate the shipped systems. Where hooke::compiled has the physics, the
# program itself is optimised lightly.

# Messages between processes. Only this library sees MPI.
set(HOOKE_WITH_MPI AUTO CACHE STRING "Share sweeps among MPI ranks: ON, OFF, or AUTO for if found")
set(MPI_CXX_SKIP_MPICXX ON)
if(HOOKE_WITH_MPI STREQUAL "AUTO")
  find_package(MPI QUIET COMPONENTS CXX)
elseif(HOOKE_WITH_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()
add_library(hooke_ranks STATIC)
target_link_libraries(hooke_ranks PRIVATE hooke_common hooke_warnings)
if(MPI_CXX_FOUND)
  target_sources(hooke_ranks PRIVATE common/ranks_mpi.cpp)
  target_link_libraries(hooke_ranks PRIVATE MPI::MPI_CXX)
  set_target_properties(hooke_ranks PROPERTIES HOOKE_HAS_MPI ON)
else()
  target_sources(hooke_ranks PRIVATE common/ranks_alone.cpp)
endif()

# The parts of the sweep commands that know no physics.
add_library(hooke_sweep STATIC
  common/sweep/csv.cpp
  common/sweep/resume.cpp
  common/sweep/run.cpp
  common/sweep/team.cpp
)
target_link_libraries(hooke_sweep PRIVATE hooke_common hooke_ranks hooke_warnings)
set_target_properties(hooke_sweep PROPERTIES UNITY_BUILD ON)
hooke_optimise_lightly(hooke_sweep)

add_executable(hooke-phone
  phone/advice.cpp
  phone/main.cpp
  phone/reports.cpp
  phone/resonance.cpp
  phone/response.cpp
  phone/section.cpp
  phone/simulate.cpp
  phone/sources.cpp
  phone/stability.cpp
  phone/sweep.cpp
)
target_link_libraries(hooke-phone
  PRIVATE hooke_common hooke_ranks hooke_sweep hooke_warnings)
set_target_properties(hooke-phone PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
hooke_optimise_lightly(hooke-phone)

add_subdirectory(assembly)
add_subdirectory(mobile)
add_subdirectory(spring)

foreach(system chain joint spherical)
  add_executable(hooke-${system} systems/${system}.cpp)
  target_link_libraries(hooke-${system} PRIVATE hooke_common hooke_warnings)
endforeach()
