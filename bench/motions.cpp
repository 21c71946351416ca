#include "motions.hpp"

#include <algorithm>
#include <cmath>

#include "scenario.hpp"

namespace hooke::bench {

void Motions::add(std::unique_ptr<Mover> mover, double duration, std::optional<double> energy) {
  const int steps = static_cast<int>(std::lround(duration / mover->step()));
  motions_.push_back({std::move(mover), steps, energy});
}

void Motions::run() {
  for (const Motion& motion : motions_) {
    motion.mover->restart();
    motion.mover->advance(motion.steps);
  }
}

Findings Motions::examine() {
  std::vector<double> outcomes;
  std::optional<double> largest;
  for (const auto& [mover, steps, energy] : motions_) {
    const int stride =
        std::max(1, static_cast<int>(std::lround(1 / (sample_rate * mover->step()))));
    mover->restart();
    const double start = mover->energy();
    for (int done = 0; done < steps; done += stride) {
      mover->advance(std::min(stride, steps - done));
      if (!energy) continue;
      const double error = std::abs(mover->energy() - start) / *energy;
      if (!largest || std::isnan(error) || error > *largest) largest = error;
    }
    const std::vector<double> outcome = mover->outcome();
    outcomes.insert(outcomes.end(), outcome.begin(), outcome.end());
  }
  return {outcomes, largest};
}

}  // namespace hooke::bench
