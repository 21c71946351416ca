#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace common {

/// If `seconds` is over a minute, says so on standard error, on a terminal or not. `cause` says why
/// and what would shorten it. A process says this only once.
void announce_long_work(std::string_view label, double seconds, std::string_view cause);

/// A one-line progress bar with the time remaining. It draws on standard error, and only if that
/// is a terminal, so logs and pipes stay clean. Call it from one thread at a time.
class ProgressBar {
 public:
  /// Once the progress shows that the work is long, it is announced with `cause`.
  explicit ProgressBar(std::string label, std::string cause = "");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Clears the line.
  ~ProgressBar();

  /// Reports the share of the work done, from 0 to 1. Redraws at most ten times a second.
  void update(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::string cause_;
  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
};

}  // namespace common
