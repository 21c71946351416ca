# Reading, inspecting and fitting recordings.

hooke_test_batch(fit analysis/fit_test.cpp phone/fit_test.cpp)

hooke_test_batch(inspection analysis/spectrum_test.cpp phone/inspect_test.cpp recording/measure_test.cpp)

hooke_test_batch(recordings phone/read_recording_test.cpp recording/read_dataset_test.cpp)

if(TARGET hooke::readers)
  hooke_test_batch(recordings examples/recording_file_test.cpp)
  find_package(LibArchive REQUIRED)
  target_link_libraries(hooke-tests PRIVATE hooke::readers LibArchive::LibArchive)
endif()

if(HOOKE_BUILD_EXAMPLES)
  hooke_test_batch(program examples/measure_test.cpp examples/phone_recordings_test.cpp)
  add_dependencies(hooke-tests hooke-measure)
endif()
