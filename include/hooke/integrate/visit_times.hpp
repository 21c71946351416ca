#pragma once

/// \file
/// A run that stops at given times, however uneven: those of a measurement, say.

#include <hooke/core/parameter.hpp>
#include <hooke/integrate/stepper.hpp>
#include <span>

namespace hooke {

/// Calls `observer(index, state)` at each of the rising `times`; `y` is the state at the first. No
/// step is longer than `step`. There is no energy audit. \throws BadInput
template <Stepper Method, std::invocable<Index, const StateOf<Method>&> Observer>
void visit_times(Method stepper, StateOf<Method> y, std::span<const double> times, double step,
                 Observer observer) {
  detail::require("step", step, "s", detail::positive_range);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double gap = i == 0 ? 0 : times[i] - times[i - 1];
    detail::require("the gap between times", gap, "s", {0, 1e15 * step});
    if (const double count = std::ceil(gap / step); count > 0) {
      stepper.advance(y, ScalarOf<Method>(gap / count), static_cast<Index>(count),
                      ScalarOf<Method>(times[i - 1]));
    }
    observer(static_cast<Index>(i), std::as_const(y));
  }
}

}  // namespace hooke
