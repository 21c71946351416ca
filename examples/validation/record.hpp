#pragma once

/// \file
/// A run of the phone, kept whole. The cases share it, so each model's run is compiled once.

#include <hooke/phone/experiment.hpp>
#include <vector>

namespace validation {

template <class Model>
std::vector<hooke::phone::Sample> record(const hooke::phone::Experiment<Model>& lab,
                                         const hooke::phone::Start& start,
                                         const hooke::RunOptions& options) {
  std::vector<hooke::phone::Sample> run;
  simulate(lab, start, options, [&](const hooke::phone::Sample& now) { run.push_back(now); });
  return run;
}

}  // namespace validation
