#pragma once

/// \file
/// hooke's side of the rows for the systems other than the phone.

#include <memory>

#include "mover.hpp"
#include "system_scenario.hpp"

namespace hooke::bench::own {

std::unique_ptr<Mover> system_steps(const SystemScenario& scenario);

/// A `from_potential` model with its forces written by hand, under the same stepper.
std::unique_ptr<Mover> twin_steps(const SystemScenario& scenario);

}  // namespace hooke::bench::own
