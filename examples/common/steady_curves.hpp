#pragma once

// Response curves, as the commands that draw them share them.

#include <functional>
#include <hooke/dynamics/continuation.hpp>

#include "common/chart.hpp"
#include "common/program.hpp"
#include "common/progress.hpp"

namespace common {

/// The value of `--count`. Throws hooke::BadInput.
inline int read_count(const Arguments& arguments, int usual, int least) {
  const double count = arguments.quantity("count", "").value_or(usual);
  if (count >= least && count <= 10'000 && count == std::floor(count))
    return static_cast<int>(count);
  throw hooke::BadInput("count", "count is " + arguments.text("count") +
                                     ", but must be a whole number from " + std::to_string(least) +
                                     " to 10000");
}

/// Moves a bar from `from` to `to` as a job goes from 0 to 1.
inline hooke::Progress progress_of(ProgressBar& bar, double from = 0, double to = 1) {
  return [&bar, from, to](double fraction) {
    bar.update(std::lerp(from, to, fraction));
    return true;
  };
}

inline const char* name_of(hooke::Bifurcation kind) {
  constexpr std::array names{"none", "fold", "branch_point", "period_doubling", "torus"};
  return names.at(static_cast<std::size_t>(kind));
}

/// A value that breaks a line.
inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// A curve as two series: a line where it is stable, and dots where it is not.
class StabilityCurve {
 public:
  explicit StabilityCurve(std::string dots = "unstable") { unstable_.name = std::move(dots); }

  /// The line goes on to a point at which the stability changes.
  void add(Point point, bool stable, bool changes = false) {
    if (stable || changes) stable_.points.push_back(point);
    if (stable || changes) return;
    unstable_.points.push_back(point);
    lift_pen();
  }
  void lift_pen() { stable_.points.push_back({no_value, no_value}); }

  [[nodiscard]] std::vector<Series> series() const {
    if (unstable_.points.empty()) return {{.points = stable_.points}};
    return {stable_, unstable_};
  }

 private:
  Series stable_{.name = "stable"};
  Series unstable_{.style = Style::dots};
};

}  // namespace common
