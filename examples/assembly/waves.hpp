#pragma once

#include <hooke/assembly.hpp>

#include "common/output.hpp"
#include "common/program.hpp"

namespace rigs {

/// The picture of `--waves`: the gap along one coil, over time. Its memory is bounded.
class Waves {
 public:
  /// Opens the file at once. Throws hooke::BadInput.
  Waves(const common::Arguments& arguments, const hooke::assembly::Model& model,
        const hooke::RunOptions& run);

  void add(double time, const hooke::assembly::Model::State& y);

  /// Draws the picture, and puts its file in place.
  void finish();

 private:
  hooke::assembly::Model model_;
  hooke::assembly::Handle<hooke::assembly::CoilSpring> coil_;
  double duration_;
  common::Output file_;
  std::vector<double> turns_;              ///< At the middle of each segment
  std::vector<std::vector<double>> gaps_;  ///< The least of each segment, in each column of time
};

}  // namespace rigs
