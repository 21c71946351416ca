# The programs and commands that read recordings.

target_sources(hooke-phone PRIVATE phone/fit.cpp phone/inspect.cpp)
# The flags and their sources join them, so that the program's two files take a like time.
set_source_files_properties(phone/fit.cpp phone/inspect.cpp phone/main.cpp phone/sources.cpp
  PROPERTIES UNITY_GROUP recordings)
target_link_libraries(hooke-phone PRIVATE hooke::readers)

add_executable(hooke-measure measure/main.cpp measure/figure.cpp measure/results.cpp)
target_link_libraries(hooke-measure PRIVATE hooke_common hooke::readers hooke_warnings)
set_target_properties(hooke-measure PROPERTIES UNITY_BUILD ON)
hooke_optimise_lightly(hooke-measure)  # Its work is in hooke::compiled.
