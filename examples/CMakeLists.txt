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
  common/program.cpp
  common/progress.cpp
  common/report.cpp
  common/settings_file.cpp
  common/signal_cleanup.cpp
  common/svg.cpp
)
target_include_directories(hooke_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hooke_common
  PUBLIC hooke::hooke CLI11::CLI11 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
  PRIVATE hooke_warnings)
target_compile_definitions(hooke_common PRIVATE HOOKE_VERSION="${PROJECT_VERSION}")

add_subdirectory(validation)

if(NOT HOOKE_BUILD_EXAMPLES)
  return()  # The tests need only the libraries above.
endif()

add_executable(hooke-phone
  phone/main.cpp
  phone/reports.cpp
  phone/resonance.cpp
  phone/simulate.cpp
  phone/sources.cpp
)
target_link_libraries(hooke-phone PRIVATE hooke_common hooke_warnings)
# As one file, the models are compiled once.
set_target_properties(hooke-phone PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The lessons need only the library.
foreach(lesson find_resonance)
  add_executable(${lesson} ${lesson}.cpp)
  target_link_libraries(${lesson} PRIVATE hooke::hooke hooke_warnings)
endforeach()
