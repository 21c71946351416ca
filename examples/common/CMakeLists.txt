# What the programs share.
add_library(hooke_common STATIC
  axis.cpp
  chart.cpp
  heat_map.cpp
  inputs.cpp
  label_layout.cpp
  launch.cpp
  output.cpp
  partial_file.cpp
  plot.cpp
  program.cpp
  progress.cpp
  recorder.cpp
  report.cpp
  section.cpp
  settings_file.cpp
  signal_cleanup.cpp
  svg.cpp
  text_file.cpp
  toml_file.cpp
)
target_include_directories(hooke_common PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(hooke_common
  PUBLIC hooke_compiled_base CLI11::CLI11 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
  PRIVATE hooke::readers hooke_warnings)
target_compile_definitions(hooke_common PRIVATE HOOKE_VERSION="${PROJECT_VERSION}")
hooke_optimise_lightly(hooke_common)

# In two batches, CLI11, toml++ and the standard library are parsed twice at most.
set_target_properties(hooke_common PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(
  inputs.cpp program.cpp recorder.cpp report.cpp section.cpp settings_file.cpp toml_file.cpp
  PROPERTIES UNITY_GROUP settings)
set_source_files_properties(
  axis.cpp chart.cpp heat_map.cpp label_layout.cpp output.cpp partial_file.cpp plot.cpp progress.cpp
  svg.cpp text_file.cpp
  PROPERTIES UNITY_GROUP output)
