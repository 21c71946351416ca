# The programs and commands that read recordings.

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

target_sources(hooke-phone PRIVATE phone/fit.cpp phone/inspect.cpp)
set_source_files_properties(phone/fit.cpp phone/inspect.cpp PROPERTIES UNITY_GROUP recordings)
target_link_libraries(hooke-phone PRIVATE hooke_recordings)
