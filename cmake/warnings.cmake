# Warnings for hooke's own programs and tests. Link it privately: users choose their own flags.
add_library(hooke_warnings INTERFACE)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Clang's -Wconversion includes sign conversions and GCC's does not. Hold both to one rule.
  target_compile_options(hooke_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow
    $<$<BOOL:${HOOKE_WERROR}>:-Werror>)
endif()
