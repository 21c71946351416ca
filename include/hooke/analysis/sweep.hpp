#pragma once

/// \file
/// An ensemble over a grid of parameter values.

#include <hooke/analysis/ensemble.hpp>

namespace hooke {

/// `count` evenly spaced values of one parameter, both ends included.
struct Axis {
  std::string key;
  double from = 0;
  double to = 0;
  Index count = 1;

  [[nodiscard]] double value(Index i) const {
    if (i + 1 == count) return to;
    return from + (to - from) * static_cast<double>(i) / static_cast<double>(count - 1);
  }
};

/// The points of one to three axes, numbered with the last axis turning fastest.
class Grid {
 public:
  static constexpr Index max_size = 1'000'000'000;

  /// \throws BadInput
  explicit Grid(std::vector<Axis> axes) : axes_(std::move(axes)) {
    if (axes_.empty() || axes_.size() > 3) {
      throw BadInput("vary", detail::text("a sweep varies one to three keys, not ", axes_.size()));
    }
    for (const Axis& axis : axes_) {
      const auto refuse = [&](std::string_view why) {
        return BadInput(axis.key, detail::text(axis.key, why));
      };
      if (std::ranges::count(axes_, axis.key, &Axis::key) > 1) throw refuse(" is varied twice");
      if (!std::isfinite(axis.to - axis.from))
        throw refuse(" must be varied between finite values");
      if (axis.count < (axis.from == axis.to ? 1 : 2))
        throw refuse(" needs a count of 2 or more to reach both ends");
      if (axis.count > max_size / size_)
        throw refuse(" takes the sweep past its limit of 1e9 points");
      size_ *= axis.count;
    }
  }

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] Index size() const { return size_; }

  /// A value for each axis.
  [[nodiscard]] std::vector<double> point(Index index) const {
    std::vector<double> values(axes_.size());
    for (std::size_t i = axes_.size(); i-- > 0; index /= axes_[i].count)
      values[i] = axes_[i].value(index % axes_[i].count);
    return values;
  }

 private:
  std::vector<Axis> axes_;
  Index size_ = 1;
};

/// Runs `make(point)`, a `Run`, at each point, and calls `report(point, finished)` in the grid's
/// order. Memory does not grow with the grid. Everything else is as in `run_ensemble`.
template <std::invocable<const std::vector<double>&> Make, class Report>
void sweep(const Grid& grid, const Make& make, const EnsembleOptions& options, Report report) {
  run_ensemble(
      grid.size(), [&](Index index) { return make(grid.point(index)); }, options,
      [&](const auto& finished) { return report(grid.point(finished.index), finished); });
}

}  // namespace hooke
