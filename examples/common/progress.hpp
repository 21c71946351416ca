#pragma once

#include <chrono>
#include <string>

namespace common {

/// A one-line progress bar with the time remaining. It draws on standard error, and only if that
/// is a terminal, so logs and pipes stay clean. Call it from one thread at a time.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Clears the line.
  ~ProgressBar();

  /// Reports the share of the work done, from 0 to 1. Redraws at most ten times a second.
  void update(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
};

}  // namespace common
