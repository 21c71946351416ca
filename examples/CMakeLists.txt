find_package(CLI11 CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# What the programs share.
add_library(hooke_common STATIC
  common/axis.cpp
  common/chart.cpp
  common/heat_map.cpp
  common/label_layout.cpp
  common/launch.cpp
  common/output.cpp
  common/partial_file.cpp
  common/plot.cpp
  common/program.cpp
  common/progress.cpp
  common/recorder.cpp
  common/report.cpp
  common/settings_file.cpp
  common/signal_cleanup.cpp
  common/svg.cpp
  common/text_file.cpp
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

# Messages between processes. Only this library sees MPI.
set(HOOKE_WITH_MPI AUTO CACHE STRING "Share sweeps among MPI ranks: ON, OFF, or AUTO for if found")
set(MPI_CXX_SKIP_MPICXX ON)
if(HOOKE_WITH_MPI STREQUAL "AUTO")
  find_package(MPI QUIET COMPONENTS CXX)
elseif(HOOKE_WITH_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()
add_library(hooke_ranks STATIC)
target_link_libraries(hooke_ranks PRIVATE hooke_common hooke_warnings)
if(MPI_CXX_FOUND)
  target_sources(hooke_ranks PRIVATE common/ranks_mpi.cpp)
  target_link_libraries(hooke_ranks PRIVATE MPI::MPI_CXX)
  set_target_properties(hooke_ranks PROPERTIES HOOKE_HAS_MPI ON)
else()
  target_sources(hooke_ranks PRIVATE common/ranks_alone.cpp)
endif()

# The parts of the sweep command that know no physics.
add_library(hooke_sweep STATIC
  phone/sweep/csv.cpp
  phone/sweep/resume.cpp
  phone/sweep/run.cpp
  phone/sweep/team.cpp
)
target_link_libraries(hooke_sweep PRIVATE hooke_common hooke_ranks hooke_warnings)

# Opens a phone's recording, in whatever the app or a spreadsheet packed it.
find_package(LibArchive REQUIRED)
find_package(pugixml CONFIG REQUIRED)
add_library(hooke_recordings STATIC
  phone/files/packed_tables.cpp
  phone/files/recording_export.cpp
  phone/files/recording_file.cpp
  phone/files/xls.cpp
  phone/files/xlsx.cpp
)
target_link_libraries(hooke_recordings
  PUBLIC hooke_common
  PRIVATE LibArchive::LibArchive pugixml::pugixml hooke_warnings)

add_executable(hooke-phone
  phone/fit.cpp
  phone/inspect.cpp
  phone/main.cpp
  phone/reports.cpp
  phone/resonance.cpp
  phone/simulate.cpp
  phone/sources.cpp
  phone/sweep.cpp
)
target_link_libraries(hooke-phone
  PRIVATE hooke_common hooke_ranks hooke_recordings hooke_sweep hooke_warnings)
# As two files, the models are compiled twice at most, and two cores share the work.
set_target_properties(hooke-phone PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(commands hooke-phone SOURCES)
set_source_files_properties(${commands} PROPERTIES UNITY_GROUP runs)
set_source_files_properties(phone/fit.cpp phone/inspect.cpp PROPERTIES UNITY_GROUP recordings)

add_subdirectory(mobile)

foreach(system chain joint spherical)
  add_executable(hooke-${system} systems/${system}.cpp)
  target_link_libraries(hooke-${system} PRIVATE hooke_common hooke_warnings)
endforeach()

# The lessons need only the library.
foreach(lesson find_resonance fit_own_model phone_from_parts sweep_own_model wilberforce)
  add_executable(${lesson} ${lesson}.cpp)
  target_link_libraries(${lesson} PRIVATE hooke::hooke hooke_warnings)
  if(HOOKE_BUILD_TESTS)
    add_test(NAME "The lesson ${lesson} runs" COMMAND ${lesson})
  endif()
endforeach()
if(HOOKE_BUILD_TESTS)
  # The closed form is mδ/k = 0.000145 kg m²; the coupling moves the peak by less than 1%.
  set_tests_properties("The lesson wilberforce runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "^0.00014[456] kg m² trades 100%")
  set_tests_properties("The lesson fit_own_model runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "^length = 0.73(09|10|11) ")
endif()
