# Catch2 2 from its single header, for a platform that its compiled library does not suit.
# That header, and nlohmann/json's, are to be on the include path.
file(CONFIGURE OUTPUT catch2_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
add_library(catch2_main OBJECT ${CMAKE_CURRENT_BINARY_DIR}/catch2_main.cpp)
target_compile_features(catch2_main PUBLIC cxx_std_20)
target_compile_options(catch2_main PRIVATE -O0)
add_library(Catch2::Catch2WithMain ALIAS catch2_main)
