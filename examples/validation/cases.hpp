#pragma once

/// \file
/// Every validation case. Each call computes its values afresh.

#include <array>

#include "validation/case.hpp"

namespace validation {

// reference_cases.cpp
Case phone_models();

// swinging_cases.cpp
Case bounce_instability();
Case stepwise_precession();

// hanging_cases.cpp
Case spring_with_mass();
Case wilberforce_pendulum();
Case wire_stress();

// clamped_cases.cpp
Case mottershead_spring();
Case haringx_buckling();

// chain_cases.cpp
Case spring_chain();

// spherical_cases.cpp
Case spherical_pendulum();
Case foucault_pendulum();

// joint_cases.cpp
Case sprung_joint();

// mobile_cases.cpp
Case mobile_motion();
Case mobile_statics();

// assembly_cases.cpp
Case assembled_coils();
Case assembled_springs();
Case assembly_symmetries();

// mechanism_cases.cpp
Case closed_loops();
Case arm_on_arm();
Case yield_and_friction();

// statics_cases.cpp
Case springs_at_rest();
Case tuned_damper();

// coil_cases.cpp
Case wire_modes();
Case shaped_rates();
Case design_figures();
Case seated_buckling();
Case measured_beat();
Case falling_slinky();

// wire_cases.cpp
Case pressed_wires();
Case loaded_wire_modes();
Case bowing_wire();
Case plate_on_four_wires();
Case wire_on_cam();

// dynamics_cases.cpp
Case parametric_edges();
Case duffing_response();
Case ueda_chaos();

// shaken_cases.cpp
Case growing_swing();
Case shaken_coil();

/// In the order of the manual.
inline constexpr std::array all_cases{
    phone_models,        bounce_instability, stepwise_precession,  spring_with_mass,
    mottershead_spring,  haringx_buckling,   wilberforce_pendulum, wire_stress,
    spring_chain,        spherical_pendulum, foucault_pendulum,    sprung_joint,
    mobile_motion,       mobile_statics,     assembled_coils,      assembled_springs,
    assembly_symmetries, wire_modes,         shaped_rates,         design_figures,
    seated_buckling,     measured_beat,      falling_slinky,       parametric_edges,
    duffing_response,    ueda_chaos,         growing_swing,        shaken_coil,
    pressed_wires,       loaded_wire_modes,  bowing_wire,          plate_on_four_wires,
    wire_on_cam,         closed_loops,       arm_on_arm,           yield_and_friction,
    springs_at_rest,     tuned_damper,
};

}  // namespace validation
