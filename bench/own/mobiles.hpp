#pragma once

/// \file
/// hooke's side of the rows for the mobile. Each takes a number of copies of the fifteen-piece
/// mobile, which hang from a tree of stouter arms if there are several. One ball of each is pushed.

#include <memory>

#include "mobile_scenario.hpp"
#include "mover.hpp"

namespace hooke::bench::own {

MobileScenario mobile_scenario(int copies);

/// \throws std::logic_error if a run of this mobile would need a shorter step.
std::unique_ptr<Mover> mobile_steps(int copies, double step);

}  // namespace hooke::bench::own
