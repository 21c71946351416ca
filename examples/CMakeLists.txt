find_package(CLI11 CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# What the programs share.
add_library(hooke_common STATIC
  common/progress.cpp
)
target_include_directories(hooke_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hooke_common
  PUBLIC hooke::hooke CLI11::CLI11 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
  PRIVATE hooke_warnings)
