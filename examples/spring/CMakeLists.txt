add_executable(hooke-spring main.cpp report_command.cpp report_plot.cpp spring_file.cpp)
target_link_libraries(hooke-spring PRIVATE hooke::compiled hooke_common hooke_warnings)
set_target_properties(hooke-spring PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
hooke_optimise_lightly(hooke-spring)
