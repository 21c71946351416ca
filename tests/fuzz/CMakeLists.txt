# libFuzzer targets for the readers. The target fuzz-NAME runs one; tests/fuzz/run runs them all.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "HOOKE_BUILD_FUZZERS needs Clang and its libFuzzer")
endif()
set(HOOKE_FUZZ_SECONDS 600 CACHE STRING "How long each fuzzer runs")

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(reader json links recordings units xls zip)
  add_executable(hooke-fuzz-${reader} ${reader}.cpp)
  target_compile_definitions(hooke-fuzz-${reader} PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(hooke-fuzz-${reader} PRIVATE -O1 -g1 ${sanitizers})
  target_link_options(hooke-fuzz-${reader} PRIVATE ${sanitizers})
  target_link_libraries(hooke-fuzz-${reader} PRIVATE hooke::hooke hooke_warnings)
  add_custom_target(fuzz-${reader} USES_TERMINAL
    COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${reader}
    COMMAND hooke-fuzz-${reader} -max_total_time=${HOOKE_FUZZ_SECONDS} -timeout=10 -max_len=2048
      corpus/${reader} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${reader})
endforeach()

find_package(Iconv REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
set(readers ${PROJECT_SOURCE_DIR}/include/hooke/src/readers)
foreach(reader json xls zip)
  target_sources(hooke-fuzz-${reader} PRIVATE ${readers}/iconv.cpp ${readers}/${reader}.cpp)
  target_include_directories(hooke-fuzz-${reader} PRIVATE ..)
  target_link_libraries(hooke-fuzz-${reader} PRIVATE Iconv::Iconv nlohmann_json::nlohmann_json)
endforeach()

find_package(LibArchive REQUIRED)
find_package(pugixml CONFIG REQUIRED)
target_sources(hooke-fuzz-zip PRIVATE ${readers}/xlsx.cpp)
target_link_libraries(hooke-fuzz-zip PRIVATE LibArchive::LibArchive pugixml::pugixml)
