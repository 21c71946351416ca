#pragma once

/// \file
/// How well a sensor was sampled: its rate, gaps and clipping, and its unbroken stretches.

#include <hooke/analysis/spectrum.hpp>
#include <hooke/recording/recording.hpp>

namespace hooke::recording {

namespace names {
inline constexpr std::array<std::string_view, 3> axis{"x", "y", "z"};
}

/// How well a sensor was sampled.
struct Sampling {
  std::size_t rows = 0;
  double rate = 0;                       ///< Hz, leaving out the gaps; zero for a single row
  std::vector<Window> gaps{};            ///< Intervals of more than five times the usual
  std::array<std::size_t, 3> clipped{};  ///< Readings at the end of the sensor's range, by axis
};

namespace detail {

/// The readings in flat tops at the highest value. A smooth peak spends as long within 0.2% of its
/// top as in the 0.6% below, and an app that repeats its readings does so everywhere.
inline std::size_t flat_tops(const std::vector<double>& values) {
  const double top = std::ranges::max(values);
  const double height = top - hooke::detail::median_of(values);
  std::size_t on_top = 0;
  std::size_t below = 0;
  std::size_t run = 0;
  std::size_t longest = 0;
  std::size_t repeats = 0;
  std::size_t longest_elsewhere = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double depth = (top - values[i]) / height;
    run = depth < 0.002 ? run + 1 : 0;
    repeats = i > 0 && values[i] == values[i - 1] && depth > 0.1 && depth < 0.8 ? repeats + 1 : 1;
    on_top += run > 0 ? 1 : 0;
    below += run == 0 && depth < 0.008 ? 1 : 0;
    longest = std::max(longest, run);
    longest_elsewhere = std::max(longest_elsewhere, repeats);
  }
  // No phone's range ends within 2 m/s² or 2 rad/s of rest.
  return height > 2 && longest > 2 * longest_elsewhere && on_top > 4 * below ? on_top : 0;
}

/// The parts of a window that lie between pauses. A reading at a pause belongs to neither side.
inline std::vector<Window> stretches(Window window, std::vector<double> pauses) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::ranges::sort(pauses);
  std::vector<Window> parts;
  for (const double pause : pauses) {
    if (pause < window.from || pause > window.to) continue;
    if (pause > window.from) parts.push_back({window.from, std::nextafter(pause, -infinity)});
    window.from = std::nextafter(pause, infinity);
  }
  if (window.from < window.to) parts.push_back(window);
  return parts;
}

/// There must be at least one.
inline Window longest_of(const std::vector<Window>& parts) {
  return std::ranges::max(parts, {}, [](Window part) { return part.to - part.from; });
}

inline Sampling sampling_of(const Channel& channel) {
  const std::vector<double>& times = channel.times;
  Sampling found{.rows = times.size()};
  if (times.size() < 2) return found;

  // Readings may come in bursts, which make the median interval short.
  double covered = times.back() - times.front();
  const double usual =
      std::max(hooke::detail::median_interval(times), covered / double(times.size()));
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] - times[i - 1] <= 5 * usual) continue;
    found.gaps.push_back({times[i - 1], times[i]});
    covered -= times[i] - times[i - 1];
  }
  if (covered > 0) found.rate = double(times.size() - 1 - found.gaps.size()) / covered;

  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<double> values = component(channel, int(axis));
    found.clipped[axis] = detail::flat_tops(values);
    for (double& value : values) value = -value;
    found.clipped[axis] += detail::flat_tops(values);
  }
  return found;
}

}  // namespace detail

}  // namespace hooke::recording
