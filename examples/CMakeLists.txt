find_package(CLI11 CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_subdirectory(common)
add_subdirectory(validation)

if(NOT HOOKE_BUILD_EXAMPLES)
  return()  # The tests need only the libraries above.
endif()

include(programs.cmake)
include(recordings.cmake)

# The lessons need only the library.
foreach(lesson accuracy_and_events double_pendulum duffing duffing_response find_resonance
    fit_own_model mathieu own_equations parts phone_from_parts pressed_coil shaken_plate slider_crank slinky spring_design
    sweep_own_model tune_damper two_coils ueda valve_spring wilberforce)
  add_executable(${lesson} ${lesson}.cpp)
  target_link_libraries(${lesson} PRIVATE hooke::compiled hooke_warnings)
  hooke_optimise_lightly(${lesson})
  # Parsing Eigen and the standard library is half of a lesson's time, so they share that. GCC 12
  # loses scalar.hpp's pragmas that way, and would warn of its own AVX-512 in Eigen's reductions.
  if(lesson STREQUAL accuracy_and_events)
    target_precompile_headers(${lesson} PRIVATE <hooke/integrate/simulate.hpp>)
  elseif(NOT lesson MATCHES "^(own_equations|parts)$")
    target_precompile_headers(${lesson} REUSE_FROM accuracy_and_events)
  endif()
  if(HOOKE_BUILD_TESTS)
    add_test(NAME "The lesson ${lesson} runs" COMMAND ${lesson})
  endif()
endforeach()

# Debian's MuJoCo has a CMake package, but its target does not work.
find_library(MUJOCO_LIBRARY mujoco)
find_path(MUJOCO_INCLUDE_DIR mujoco/mujoco.h)
if(MUJOCO_LIBRARY AND MUJOCO_INCLUDE_DIR)
  add_executable(coil_in_mujoco coil_in_mujoco.cpp)
  target_include_directories(coil_in_mujoco SYSTEM PRIVATE ${MUJOCO_INCLUDE_DIR})
  target_link_libraries(coil_in_mujoco PRIVATE hooke::compiled hooke_warnings ${MUJOCO_LIBRARY})
  hooke_optimise_lightly(coil_in_mujoco)
  if(HOOKE_BUILD_TESTS)
    add_test(NAME "The lesson coil_in_mujoco runs"
      COMMAND coil_in_mujoco ${CMAKE_CURRENT_SOURCE_DIR}/coil_in_mujoco.xml)
  endif()
endif()

if(HOOKE_BUILD_TESTS)
  # The closed form is mδ/k = 0.000145 kg m²; the coupling moves the peak by less than 1%.
  set_tests_properties("The lesson wilberforce runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "^0.00014[456] kg m² trades 100%")
  set_tests_properties("The lesson fit_own_model runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "^length = 0.73(09|10|11) ")
  set_tests_properties("The lesson valve_spring runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "harmonic  6.0: [^\n]*it clashes")
  # 4 √(l/g) K(sin 85°)
  set_tests_properties("The lesson accuracy_and_events runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "^the period is 4.89352427")
  set_tests_properties("The lesson mathieu runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "q = 1.0: [a-z ]+= -0.4551386 -0.1102488 1.8591081")
  set_tests_properties("The lesson duffing_response runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "1.4035982.*2.75031[67], unstable.*1.2164431")
  # 5 − g/2, sin 90°, 2 ∓ 1 and √(1 − 2ζ²)
  set_tests_properties("The lesson parts runs" PROPERTIES
    PASS_REGULAR_EXPRESSION " 0.095 m up.* 1.000 of the way.*under 2 N.*1.000000 and 3.000000.* 0.90554 of")
  # ω² = (2 ∓ √2) g/l
  set_tests_properties("The lesson double_pendulum runs" PROPERTIES
    PASS_REGULAR_EXPRESSION "^a mode at 0.5396 Hz\na mode at 1.3026 Hz")
endif()
