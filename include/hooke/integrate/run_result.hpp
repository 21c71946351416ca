#pragma once

/// \file
/// How a run ended.

#include <cstdint>
#include <hooke/core/error.hpp>
#include <optional>
#include <vector>

namespace hooke {

/// How a run ended, if it has.
enum class Outcome : unsigned char {
  running,
  finished,      ///< It reached its duration.
  stopped,       ///< An observer ended it.
  not_finite,    ///< The state stopped being finite.
  left_domain,   ///< The motion went where the model's equations do not hold.
  energy_drift,  ///< The energy audit went past its tolerance.
  refused,       ///< In an ensemble: the run could not be set up.
};

/// How a run went.
struct RunResult {
  Outcome outcome = Outcome::running;
  double time = 0;         ///< s, of the last good state
  double step = 0;         ///< s, the last one used
  std::int64_t steps = 0;  ///< How many were taken
  /// The audit: the largest |energy + lost work − supplied work − start energy| seen, over the
  /// start's energy or, with a drive, the largest so far. It means nothing unless `audited`.
  double energy_error = 0;
  std::string message{};  ///< After a failure: when, why, and what to change
  bool audited = false;   ///< False if the model has no `energy`, or the run never had any
  /// The estimated error of the path so far, as a share of the motion's size; empty if it was not
  /// checked. From about 0.7, the path says nothing of the true one.
  std::optional<double> path_error{};
  /// s. If that error passed the accuracy, or 1% with none given, the last time before it did.
  std::optional<double> trusted_until{};
  std::vector<Warning> warnings{};  ///< Then `path_error` or `chaotic`, with what to do

  [[nodiscard]] bool failed() const { return outcome > Outcome::stopped; }
};

/// A run failed.
class RunError : public NoAnswer {
 public:
  explicit RunError(RunResult result) : NoAnswer(result.message), result_(std::move(result)) {}
  [[nodiscard]] const RunResult& result() const { return result_; }

 private:
  RunResult result_;
};

}  // namespace hooke
