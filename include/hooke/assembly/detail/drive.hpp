#pragma once

/// \file
/// How an anchor moves in time.

#include <hooke/assembly/detail/record.hpp>
#include <hooke/assembly/parts.hpp>

namespace hooke::assembly::detail {

inline bool is_steady(const Force& force) {
  return force.frequency == 0 && force.ramp == 0 && force.record.times.empty();
}

class Drive {
 public:
  explicit Drive(const Anchor& anchor)
      : amplitude_(anchor.amplitude),
        frequency_(anchor.frequency),
        table_(anchor.table),
        curvature_(table_.size()),
        travel_(anchor.travel),
        record_(anchor.record) {
    // The spline's equations are diagonally dominant, so each sweep gains half a digit.
    const std::size_t n = table_.size();
    for (int sweep = 0; sweep < 50; ++sweep) {
      for (std::size_t i = 0; i < n; ++i) {
        const std::size_t before = (i + n - 1) % n;
        const std::size_t after = (i + 1) % n;
        curvature_[i] = (6 * (table_[before] - 2 * table_[i] + table_[after]) - curvature_[before] -
                         curvature_[after]) /
                        4;
      }
    }
  }

  static bool moves(const Anchor& anchor) {
    return anchor.amplitude != 0 || !anchor.table.empty() || anchor.travel ||
           !anchor.record.times.empty();
  }

  /// At t = 0, without the cost of the splines.
  static double first_travel(const Anchor& anchor) {
    return (anchor.table.empty() ? 0 : anchor.table[0]) +
           (anchor.travel ? anchor.travel(0).value.value : 0) +
           (anchor.record.times.empty() ? 0 : value_at(anchor.record, 0));
  }

  [[nodiscard]] Stroke at(double time) const {
    Stroke sum = Stroke::sine(amplitude_, frequency_, time);
    if (!table_.empty()) add_spline(time, sum);
    record_.add(time, sum);
    if (travel_) {
      const Dual<Dual<>> s = travel_(Dual<Dual<>>::variable(Dual<>::variable(time)));
      sum = {sum.travel + s.value.value, sum.rate + s.value.slope[0],
             sum.acceleration + s.slope[0].slope[0]};
    }
    return sum;
  }

  /// The largest sizes over a period and a record, or at t = 0 if there is neither.
  [[nodiscard]] Stroke peaks() const {
    Stroke most;
    const auto include = [&](double time) {
      const Stroke s = at(time);
      most = {std::max(most.travel, abs(s.travel)), std::max(most.rate, abs(s.rate)),
              std::max(most.acceleration, abs(s.acceleration))};
    };
    include(0);
    const std::size_t count = frequency_ > 0 ? 16 + 4 * table_.size() : 1;
    for (std::size_t i = 1; i < count; ++i)
      include(static_cast<double>(i) / static_cast<double>(count) / frequency_);
    record_.for_each_time(include);
    return most;
  }

 private:
  void add_spline(double time, Stroke& sum) const {
    const std::size_t n = table_.size();
    const double rate = frequency_ * static_cast<double>(n);  // of the rows
    const double cycles = frequency_ * time;
    const double place = (cycles - std::floor(cycles)) * static_cast<double>(n);
    const std::size_t i = place < static_cast<double>(n) ? static_cast<std::size_t>(place) : n - 1;
    const std::size_t j = (i + 1) % n;
    const double b = place - static_cast<double>(i);
    const double a = 1 - b;
    sum.travel += a * table_[i] + b * table_[j] +
                  ((a * a - 1) * a * curvature_[i] + (b * b - 1) * b * curvature_[j]) / 6;
    sum.rate += rate * (table_[j] - table_[i] +
                        ((3 * b * b - 1) * curvature_[j] - (3 * a * a - 1) * curvature_[i]) / 6);
    sum.acceleration += rate * rate * (a * curvature_[i] + b * curvature_[j]);
  }

  double amplitude_;
  double frequency_;
  std::vector<double> table_;
  std::vector<double> curvature_;  // the spline's second derivative, per row squared
  Travel travel_;
  SmoothRecord record_;
};

}  // namespace hooke::assembly::detail
