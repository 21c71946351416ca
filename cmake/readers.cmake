# hooke::readers: what hooke/recording/files.hpp and hooke/io/utf8.hpp need compiled. It keeps the
# libraries for zips, workbooks, JSON and encodings to itself.
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources ${PROJECT_SOURCE_DIR}/include/hooke/src/readers/*.cpp)
add_library(hooke_readers STATIC ${sources})
add_library(hooke::readers ALIAS hooke_readers)
set_target_properties(hooke_readers PROPERTIES
  EXPORT_NAME readers POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON)
# A program that only decodes text then links none of the rest.
set_source_files_properties(${PROJECT_SOURCE_DIR}/include/hooke/src/readers/iconv.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(hooke_readers
  PUBLIC hooke::hooke
  PRIVATE Iconv::Iconv LibArchive::LibArchive pugixml::pugixml
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:hooke_warnings>)
hooke_optimise_lightly(hooke_readers)

if(HOOKE_INSTALL)
  install(TARGETS hooke_readers EXPORT hooke-readers-targets ARCHIVE COMPONENT hooke_readers OPTIONAL)
  install(EXPORT hooke-readers-targets NAMESPACE hooke::
    DESTINATION ${config_directory} COMPONENT hooke_readers)
endif()
