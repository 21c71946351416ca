add_executable(hooke-assembly
  assembly_file.cpp
  edited_text.cpp
  fit_command.cpp
  linearise_command.cpp
  main.cpp
  matches.cpp
  modes_command.cpp
  outline.cpp
  record_file.cpp
  response_command.cpp
  response_limits.cpp
  shaker.cpp
  simulate_command.cpp
  static_path.cpp
  statics_command.cpp
  sweep_command.cpp
  sweep_view.cpp
  varied_file.cpp
  waves.cpp
)
target_link_libraries(hooke-assembly
  PRIVATE hooke::compiled hooke_common hooke_ranks hooke_sweep hooke::readers hooke_warnings)
set_target_properties(hooke-assembly PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
hooke_optimise_lightly(hooke-assembly)
