# The tests of the headers. Sources that use the same models share a batch, which compiles each
# model once. Within a batch, those with a `using namespace` come last.

hooke_test_batch(physics
  analysis/ensemble_test.cpp
  analysis/exchange_test.cpp
  analysis/modes_test.cpp
  analysis/resonance_test.cpp
  elements/cord_test.cpp
  elements/drag_test.cpp
  elements/love_helix_test.cpp
  elements/spring_segment_test.cpp
  integrate/energy_audit_test.cpp
  integrate/real_time_clock_test.cpp
  integrate/rk4_test.cpp
  integrate/simulate_test.cpp
  integrate/verlet_test.cpp
  elements/plastic_spring_test.cpp
  models/from_potential_test.cpp
  models/spherical_pendulum_test.cpp
  models/spring_chain_test.cpp
  models/sprung_joint_test.cpp
  analysis/scale_test.cpp
  dynamics/dynamics_test.cpp
  integrate/time_test.cpp
  models/from_lagrangian_test.cpp
)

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
  solve/sparse_lu_test.cpp
  assembly/clash_test.cpp
  assembly/contact_test.cpp
  assembly/convergence_test.cpp
  assembly/joint_test.cpp
  assembly/linkage_property_test.cpp
  assembly/model_test.cpp
  assembly/linear_test.cpp
  assembly/shaken_test.cpp
  assembly/start_test.cpp
  assembly/statics_test.cpp
  assembly/stepped_coil_test.cpp
  assembly/studies_test.cpp
  assembly/phone_test.cpp
  dynamics/assembly_test.cpp
  assembly/property_test.cpp
  assembly/wire_test.cpp
  coil/design_test.cpp
  coil/fatigue_test.cpp
  coil/shape_test.cpp
)

hooke_test_batch(phone
  analysis/fit_test.cpp
  analysis/spectrum_test.cpp
  compatibility/recordings_test.cpp
  phone/fit_test.cpp
  phone/inspect_test.cpp
  recording/curve_test.cpp
  recording/measure_test.cpp
  recording/modes_test.cpp
  integrate/automatic_test.cpp
  integrate/events_test.cpp
  integrate/gauss_test.cpp
  integrate/implicit_test.cpp
  integrate/one_simulate_test.cpp
  integrate/path_error_test.cpp
  examples/phone_from_parts_test.cpp
  phone/light_model_test.cpp
  phone/models_test.cpp
  phone/property_test.cpp
  phone/reference_test.cpp
  phone/sample_test.cpp
  phone/shaken_test.cpp
  phone/simulate_test.cpp
  phone/sweep_test.cpp
  phone/tuning_test.cpp
  phone/unused_test.cpp
)

hooke_test_batch(mobile
  mobile/catalogue_test.cpp
  mobile/collisions_test.cpp
  mobile/draught_test.cpp
  mobile/fluid_test.cpp
  mobile/hull_test.cpp
  mobile/plan_test.cpp
  mobile/solver_test.cpp
)

hooke_test_batch(files
  folders_test.cpp
  io/csv_test.cpp
  io/quantity_test.cpp
  io/query_string_test.cpp
  io/settings_test.cpp
  phone/csv_test.cpp
  phone/link_test.cpp
  phone/setup_test.cpp
  phone/read_recording_test.cpp
  recording/read_dataset_test.cpp
)
target_compile_definitions(hooke-tests PRIVATE HOOKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TARGET hooke::readers)
  hooke_test_batch(files examples/recording_file_test.cpp)
  find_package(LibArchive REQUIRED)
  target_link_libraries(hooke-tests PRIVATE hooke::readers LibArchive::LibArchive)
endif()

hooke_test_batch(allocations support/allocations.cpp)
if(MINGW)
  target_link_options(hooke-tests PRIVATE -Wl,--wrap=malloc)
endif()

hooke_test_batch(files examples/validation_test.cpp)
target_link_libraries(hooke-tests PRIVATE hooke_validation)
