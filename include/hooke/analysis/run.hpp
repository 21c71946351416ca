#pragma once

/// \file
/// A run as its user asks for it, with the step left to the library.

#include <hooke/core/parameter.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/simulate.hpp>
#include <optional>

namespace hooke {

enum class Integrator : unsigned char { rk4 };

struct RunOptions {
  double duration = 60;          ///< s
  double rate = 60;              ///< Samples a second
  std::optional<double> step{};  ///< s; by default, the library chooses
  Integrator integrator = Integrator::rk4;
};

namespace detail {
inline constexpr std::array<std::string_view, 1> integrator_names{"rk4"};
}

// clang-format off
template <>
inline constexpr auto parameters<RunOptions> = std::to_array<Parameter<RunOptions>>({
    {"duration", member<&RunOptions::duration>, "s", {0, 1e9}, {1, 120}, "simulated time"},
    {"rate", member<&RunOptions::rate>, "Hz", {1e-6, 1e7}, {10, 500}, "samples a second"},
    {"step", member<&RunOptions::step>, "s", {1e-9, 1e3}, {1e-5, 1e-3}, "longest time step; by default, chosen for you"},
    {"integrator", member<&RunOptions::integrator>, detail::integrator_names, "how to step"},
});
// clang-format on

/// min(1 ms, 1.5/ω_max), from the highest frequency in Hz.
inline double gentle_step(double highest) { return std::min(1e-3, 1.5 / (2 * pi * highest)); }

}  // namespace hooke
