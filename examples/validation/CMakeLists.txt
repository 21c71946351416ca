# The cases, for the program and for the tests.
add_library(hooke_validation STATIC
  assembly_cases.cpp
  chain_cases.cpp
  clamped_cases.cpp
  coil_cases.cpp
  dynamics_cases.cpp
  hanging_cases.cpp
  joint_cases.cpp
  markdown.cpp
  mechanism_cases.cpp
  mobile_cases.cpp
  reference_cases.cpp
  shaken_cases.cpp
  spherical_cases.cpp
  statics_cases.cpp
  swinging_cases.cpp
  wire_cases.cpp
)
target_include_directories(hooke_validation PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_compile_features(hooke_validation PUBLIC cxx_std_20)
target_link_libraries(hooke_validation PRIVATE hooke::compiled hooke_warnings)
# As one file, the models are compiled once. The sources share their anonymous namespace.
set_target_properties(hooke_validation PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
hooke_optimise_lightly(hooke_validation)

if(HOOKE_BUILD_EXAMPLES)
  add_executable(hooke-validate main.cpp)
  target_link_libraries(hooke-validate PRIVATE hooke_validation hooke_warnings)
endif()
