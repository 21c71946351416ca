# What the programs share, and the programs from the outside.

if(NOT HOOKE_TEST_HEADERS_ONLY)
  hooke_test_batch(examples
    examples/axis_test.cpp
    examples/chart_test.cpp
    examples/label_layout_test.cpp
    examples/output_test.cpp
    examples/progress_test.cpp
    examples/trace_test.cpp
    examples/track_test.cpp
  )
  hooke_test_batch(ranks examples/ranks_alone_test.cpp ../examples/common/ranks_alone.cpp)
  target_link_libraries(hooke-tests PRIVATE hooke_common)
endif()

if(HOOKE_BUILD_EXAMPLES)
  hooke_test_batch(program
    examples/dynamics_test.cpp
    examples/exits_test.cpp
    examples/mobile_sheet_test.cpp
    examples/assembly_statics_test.cpp
    examples/assembly_test.cpp
    examples/assembly_studies_test.cpp
    examples/mobile_test.cpp
    examples/phone_advice_test.cpp
    examples/phone_commands_test.cpp
    examples/phone_failures_test.cpp
    examples/phone_sources_test.cpp
    examples/phone_sweep_test.cpp
    examples/spring_test.cpp
    examples/systems_test.cpp
    examples/measure_test.cpp
    examples/phone_recordings_test.cpp
  )
  target_compile_definitions(hooke-tests PRIVATE HOOKE_PROGRAMS="$<TARGET_FILE_DIR:hooke-phone>")
  add_dependencies(hooke-tests hooke-phone hooke-assembly hooke-chain hooke-joint hooke-measure
    hooke-mobile hooke-spherical hooke-spring)

  get_target_property(has_mpi hooke_ranks HOOKE_HAS_MPI)
  if(has_mpi AND MPIEXEC_EXECUTABLE)
    target_compile_definitions(hooke-tests PRIVATE HOOKE_MPIEXEC="${MPIEXEC_EXECUTABLE}")
  elseif(HOOKE_WITH_MPI AND NOT HOOKE_WITH_MPI STREQUAL "AUTO")
    message(FATAL_ERROR "HOOKE_WITH_MPI is on, but there is no mpiexec to test it with")
  else()
    message(STATUS "No MPI: sweeps on several ranks are not tested")
  endif()
endif()
