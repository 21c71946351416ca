# hooke::readers, the one compiled part of the library: it defines what hooke/recording/files.hpp
# declares, and keeps the libraries for zips, workbooks and JSON to itself.
find_package(LibArchive REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_library(hooke_readers STATIC files.cpp json.cpp packed_tables.cpp xls.cpp xlsx.cpp zip.cpp)
add_library(hooke::readers ALIAS hooke_readers)
set_target_properties(hooke_readers PROPERTIES
  EXPORT_NAME readers POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON)
target_include_directories(hooke_readers PRIVATE ..)
target_link_libraries(hooke_readers
  PUBLIC hooke::hooke
  PRIVATE LibArchive::LibArchive pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    $<BUILD_INTERFACE:hooke_warnings>)

if(HOOKE_INSTALL)
  # Every file of a program needs the same instruction set, so the installed target sets it.
  string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}")
  list(FILTER flags INCLUDE REGEX "^(-march=|-m(no-)?(avx|fma)|/arch:|-DHOOKE_STANDARD_CPP)")
  foreach(flag IN LISTS flags)
    target_compile_options(hooke_readers INTERFACE $<INSTALL_INTERFACE:${flag}>)
  endforeach()
  install(TARGETS hooke_readers EXPORT hooke-readers-targets ARCHIVE COMPONENT hooke_readers OPTIONAL)
  install(EXPORT hooke-readers-targets NAMESPACE hooke::
    DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/hooke COMPONENT hooke_readers)
endif()
