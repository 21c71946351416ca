#pragma once

/// \file
/// How long a run's path can be trusted.

#include <hooke/integrate/options.hpp>

namespace hooke::detail {

class Trust {
 public:
  /// With no accuracy given, a run warns when its path's error passes this.
  static constexpr double noticeable_error = 0.01;

  explicit Trust(std::optional<double> accuracy)
      : limit_(accuracy.value_or(noticeable_error)), asked_(accuracy) {}

  /// Takes in the error so far. A better estimate, or a larger motion, may lower it again.
  HOOKE_NOINLINE void update(double error, double time, RunResult& result) {
    result.path_error = error;
    if (error <= limit_ / 100) small_until_ = time;
    if (error <= limit_) {
      within_until_ = time;
      result.trusted_until.reset();
      result.warnings.clear();
      chaotic_ = false;
      return;
    }
    // An error that merely accumulates grows no faster than the square of the time.
    const bool chaotic = result.trusted_until ? error > 30 * limit_ && time < 2.5 * within_until_
                                              : small_until_ > 0.3 * time;
    if (result.trusted_until && (chaotic_ || !chaotic)) return;
    result.trusted_until = within_until_;
    chaotic_ = chaotic;
    const char* cure = asked_ ? "ask for less accuracy or a shorter duration"
                              : "ask for an accuracy, or use a shorter step";
    if (chaotic)
      cure = "its error grows exponentially, as in chaos, so shorter steps would add little time";
    result.warnings = std::vector<Warning>(1);
    result.warnings[0] = {
        chaotic ? "chaotic" : "path_error",
        text("the path can be trusted to ", limit_,
             " of the motion's size only until t = ", within_until_, " s: ", cure)};
  }

 private:
  double limit_;
  bool asked_;
  bool chaotic_ = false;
  double small_until_ = 0;
  double within_until_ = 0;
};

}  // namespace hooke::detail
