add_executable(hooke-mobile
  catalogue_command.cpp
  drawing.cpp
  elevation.cpp
  main.cpp
  mobile_file.cpp
  piece_painter.cpp
  run_commands.cpp
  sheet.cpp
  sheet_text.cpp
  table.cpp
  workshop.cpp
)
target_link_libraries(hooke-mobile PRIVATE hooke::compiled hooke_common hooke_warnings)
set_target_properties(hooke-mobile PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
hooke_optimise_lightly(hooke-mobile)
