find_package(CLI11 CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# What the programs share.
add_library(hooke_common STATIC
  common/axis.cpp
  common/chart.cpp
  common/label_layout.cpp
  common/output.cpp
  common/plot.cpp
  common/progress.cpp
  common/signal_cleanup.cpp
  common/svg.cpp
)
target_include_directories(hooke_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hooke_common
  PUBLIC hooke::hooke CLI11::CLI11 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
  PRIVATE hooke_warnings)
