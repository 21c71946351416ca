# Warnings for hooke's own programs and tests. Link it privately: users choose their own flags.
add_library(hooke_warnings INTERFACE)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Clang's -Wconversion includes sign conversions and GCC's does not. The portability build holds
  # the headers and their tests to Clang's rule; the programs keep to GCC's.
  target_compile_options(hooke_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion
    $<$<NOT:$<BOOL:${HOOKE_TEST_PORTABILITY}>>:-Wno-sign-conversion>
    -Wshadow $<$<BOOL:${HOOKE_WERROR}>:-Werror>)
endif()
