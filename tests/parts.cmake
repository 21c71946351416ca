# The parts that know no physics, the phone's settings, and hooke-phone from the outside.
target_compile_definitions(hooke-tests PRIVATE HOOKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

hooke_test_batch(parts
  core/band_matrix_test.cpp
  core/dual_test.cpp
  core/lanes_test.cpp
  core/parameter_test.cpp
  core/precision_test.cpp
  core/scalar_test.cpp
  core/state_test.cpp
  geometry/inertia_test.cpp
  geometry/quaternion_test.cpp
  geometry/rigid_body_test.cpp
  geometry/series_test.cpp
  geometry/vec3_test.cpp
  solve/band_cholesky_test.cpp
  solve/band_eigen_test.cpp
  solve/bisection_test.cpp
  solve/golden_section_test.cpp
  solve/jacobi_test.cpp
  solve/newton_test.cpp
)

hooke_test_batch(settings
  folders_test.cpp
  io/csv_test.cpp
  io/quantity_test.cpp
  io/query_string_test.cpp
  io/settings_test.cpp
  phone/csv_test.cpp
  phone/link_test.cpp
  phone/setup_test.cpp
)

hooke_test_batch(inspection analysis/spectrum_test.cpp phone/inspect_test.cpp)

hooke_test_batch(ranks examples/ranks_alone_test.cpp ../examples/common/ranks_alone.cpp)

hooke_test_batch(recordings phone/read_recording_test.cpp)

if(HOOKE_BUILD_EXAMPLES)
  hooke_test_batch(recordings examples/recording_file_test.cpp)
  find_package(LibArchive REQUIRED)
  target_link_libraries(hooke-tests PRIVATE hooke_recordings LibArchive::LibArchive)

  hooke_test_batch(program
    examples/mobile_test.cpp
    examples/phone_commands_test.cpp
    examples/phone_failures_test.cpp
    examples/phone_recordings_test.cpp
    examples/phone_sources_test.cpp
    examples/phone_sweep_test.cpp
    examples/systems_test.cpp
  )
  target_compile_definitions(hooke-tests PRIVATE HOOKE_PROGRAMS="$<TARGET_FILE_DIR:hooke-phone>")
  add_dependencies(hooke-tests hooke-phone hooke-chain hooke-joint hooke-mobile hooke-spherical)

  get_target_property(has_mpi hooke_ranks HOOKE_HAS_MPI)
  if(has_mpi AND MPIEXEC_EXECUTABLE)
    target_compile_definitions(hooke-tests PRIVATE HOOKE_MPIEXEC="${MPIEXEC_EXECUTABLE}")
  elseif(HOOKE_WITH_MPI AND NOT HOOKE_WITH_MPI STREQUAL "AUTO")
    message(FATAL_ERROR "HOOKE_WITH_MPI is on, but there is no mpiexec to test it with")
  else()
    message(STATUS "No MPI: sweeps on several ranks are not tested")
  endif()
endif()
