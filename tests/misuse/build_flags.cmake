# -ffast-math gets a warning, and files with different instruction sets do not link.
list(FILTER INCLUDES EXCLUDE REGEX "^/usr/include$")
list(TRANSFORM INCLUDES PREPEND -isystem)
file(WRITE ${SCRATCH}/flags_part.cpp "#include <hooke/core/scalar.hpp>\n")
file(WRITE ${SCRATCH}/flags_main.cpp "#include <hooke/core/scalar.hpp>\nint main() {}\n")

macro(compile)
  execute_process(COMMAND ${COMPILER} -std=c++20 ${INCLUDES} ${ARGN} WORKING_DIRECTORY ${SCRATCH}
    ERROR_VARIABLE output RESULT_VARIABLE failed)
endmacro()

compile(-c flags_main.cpp -ffast-math)
if(failed OR NOT output MATCHES "warning[^\n]*removes the checks for NaN")
  message(FATAL_ERROR "-ffast-math gave no warning:\n${output}")
endif()

cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" AND processor STREQUAL "x86_64")
  compile(flags_part.cpp flags_main.o -o flags_alike)
  if(failed)
    message(FATAL_ERROR "Files with the same instructions did not link:\n${output}")
  endif()
  compile(flags_part.cpp -mavx2 flags_main.o -o flags_mixed)
  if(NOT failed OR NOT output MATCHES "needs_the_same_march_in_every_file")
    message(FATAL_ERROR "Files with different instructions linked:\n${output}")
  endif()
endif()
