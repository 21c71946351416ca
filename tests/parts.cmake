# The parts that know no physics, and the phone's settings.
target_compile_definitions(hooke-tests PRIVATE HOOKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

hooke_test_batch(parts
  core/band_matrix_test.cpp
  core/dual_test.cpp
  core/eigen_test.cpp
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
