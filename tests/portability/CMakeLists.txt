# Every header in two translation units of one program. A definition that lacks `inline` breaks the
# link. The units are alike, so one is compiled and the other is a copy of its object file.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS
  RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT headers.cpp CONTENT "${includes}")
file(CONFIGURE OUTPUT main.cpp CONTENT "int main() {}\n")

add_library(hooke_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
target_compile_options(hooke_headers PRIVATE -O0 -g0 -fno-sanitize=all)
target_link_libraries(hooke_headers PRIVATE hooke::hooke hooke_warnings)

set(copy ${CMAKE_CURRENT_BINARY_DIR}/headers_again${CMAKE_CXX_OUTPUT_EXTENSION})
add_custom_command(OUTPUT ${copy}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:hooke_headers> ${copy}
  DEPENDS hooke_headers $<TARGET_OBJECTS:hooke_headers>)
add_executable(hooke-headers-twice ${CMAKE_CURRENT_BINARY_DIR}/main.cpp ${copy})
target_link_libraries(hooke-headers-twice PRIVATE hooke_headers)
add_test(NAME "Every header can be in two files of one program" COMMAND hooke-headers-twice)

# The thread sanitizer cannot share a program with the address sanitizer.
add_executable(hooke-threads threads.cpp)
target_include_directories(hooke-threads PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(hooke-threads PRIVATE -O0 -fno-sanitize=all -fsanitize=thread)
target_link_options(hooke-threads PRIVATE -fno-sanitize=all -fsanitize=thread)
target_link_libraries(hooke-threads PRIVATE hooke::hooke hooke_warnings)
add_test(NAME "Concurrent runs, ensembles and fits have no data race" COMMAND hooke-threads)
