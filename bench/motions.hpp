#pragma once

/// \file
/// Movers as a job: each is taken through its scenario, one after the other.

#include <memory>
#include <optional>
#include <vector>

#include "job.hpp"
#include "mover.hpp"

namespace hooke::bench {

/// A timed run only steps. The energy is audited when the job is examined.
class Motions final : public Job {
 public:
  /// `energy` is that of which the errors are a share. Without it there is no audit.
  void add(std::unique_ptr<Mover> mover, double duration, std::optional<double> energy);

  void run() override;
  [[nodiscard]] Findings examine() override;

 private:
  struct Motion {
    std::unique_ptr<Mover> mover;
    int steps;
    std::optional<double> energy;
  };

  std::vector<Motion> motions_;
};

}  // namespace hooke::bench
