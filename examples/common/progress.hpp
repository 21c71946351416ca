#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace common {

/// Says on standard error, on a terminal or not, that work may take `about`, `up to` or `at least`
/// so long. `cause` says why, and what would shorten it.
void note_time(std::string_view label, std::string_view bound, double seconds,
               std::string_view cause);

/// Notes a forecast of over a minute. After that it notes one only if the last was off by half.
void announce_long_work(std::string_view label, double seconds, std::string_view cause);

/// The time that is left, from the pace of the later half or so of the work. Whatever comes before
/// the first progress, such as trial runs, has no part in it.
class TimeLeft {
 public:
  /// Takes the share that is `done` after `elapsed` seconds. It is empty until the pace is known.
  std::optional<double> after(double elapsed, double done);

 private:
  struct Mark {
    double elapsed = 0;
    double done = 0;
  };
  Mark older_, newer_;
};

/// A one-line progress bar with the time remaining. It draws on standard error, and only if that
/// is a terminal, so logs and pipes stay clean. Call it from one thread at a time.
class ProgressBar {
 public:
  /// Once the progress shows that the work is long, it is announced with `cause`, even if the bar
  /// is not `visible`.
  explicit ProgressBar(std::string label, std::string cause = "", bool visible = true);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Clears the line.
  ~ProgressBar();

  void explain(std::string cause) { cause_ = std::move(cause); }

  /// Reports the share of the work done, from 0 to 1. Redraws at most ten times a second.
  void update(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::string cause_;
  bool on_terminal_;
  bool drawn_ = false;
  TimeLeft time_left_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
};

}  // namespace common
