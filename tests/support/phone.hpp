#pragma once

#include <hooke/phone.hpp>
#include <vector>

namespace support {

template <class Model>
std::vector<hooke::phone::Sample> samples(const hooke::phone::Experiment<Model>& lab,
                                          const hooke::phone::Start& start,
                                          const hooke::RunOptions& options) {
  std::vector<hooke::phone::Sample> all;
  simulate(lab, start, options,
           std::function([&](const hooke::phone::Sample& sample) { all.push_back(sample); }));
  return all;
}

template <class Model>
hooke::RunResult run(const hooke::phone::Experiment<Model>& lab, const hooke::phone::Start& start,
                     const hooke::RunOptions& options) {
  return simulate(lab, start, options,
                  std::function([](const hooke::phone::Sample& /*sample*/) {}));
}

/// The largest change in energy plus damping work less a drive's, as a share of the start's energy
/// or, with a drive, of the largest.
inline double energy_error(const std::vector<hooke::phone::Sample>& run) {
  double worst = 0;
  double scale = run[0].energy;
  for (const auto& sample : run) {
    worst = std::max(worst,
                     std::abs(sample.energy + sample.dissipated - sample.supplied - run[0].energy));
    if (sample.supplied != 0) scale = std::max(scale, sample.energy);
  }
  return worst / scale;
}

/// A start that sets everything going.
inline constexpr hooke::phone::Start lively{.stretch = 0.03,
                                            .alpha = hooke::degrees(12),
                                            .beta = hooke::degrees(5),
                                            .rock = 0.8,
                                            .spin = 3};

}  // namespace support
