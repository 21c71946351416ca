# The programs and commands that read recordings.

target_sources(hooke-phone PRIVATE phone/fit.cpp phone/inspect.cpp)
target_link_libraries(hooke-phone PRIVATE hooke::readers)

add_executable(hooke-measure measure/main.cpp measure/figure.cpp measure/results.cpp)
target_link_libraries(hooke-measure PRIVATE hooke::compiled hooke_common hooke::readers hooke_warnings)
set_target_properties(hooke-measure PROPERTIES UNITY_BUILD ON)
hooke_optimise_lightly(hooke-measure)
