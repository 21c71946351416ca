#pragma once

#include <hooke/core/detail/model_checks.hpp>
#include <hooke/core/parameter.hpp>
#include <hooke/dynamics/detail/peaks.hpp>
#include <hooke/dynamics/response_curve.hpp>
#include <map>

namespace hooke::detail {

HOOKE_LAZY
class CurvePlacer {
 public:
  using Amplitudes = Vector<std::complex<double>>;

  CurvePlacer(std::function<Amplitudes(double)> at, ResponseOptions options)
      : at_(std::move(at)), options_(std::move(options)) {}

  ResponseCurve place() {
    for (const double mode : options_.modes) look_at_mode(mode);
    for (int i = 0; i < options_.count; ++i)
      add(std::lerp(options_.from, options_.to, i / (options_.count - 1.0)));
    const std::vector<double> first = frequencies();
    for (std::size_t i = 1; i < first.size(); ++i)
      refine(first[i - 1], first[i],
             std::min(size(points_[first[i - 1]]), size(points_[first[i]])));
    for (int round = 0; round < 3; ++round) climb();

    ResponseCurve curve{.unbounded = unbounded_};
    for (const auto& [frequency, amplitudes] : points_)
      curve.points.push_back({frequency, amplitudes});
    each_peak(
        [&](std::size_t i, Index k, const auto& /*about*/) { curve.points[i].peaks.push_back(k); });
    std::ranges::sort(curve.unbounded);
    report_progress(options_.progress, 1);
    return curve;
  }

 private:
  /// A mode is sharp if the response changes over this share of its frequency.
  static constexpr double beside = 1e-4;

  [[nodiscard]] Vector<double> sizes(const Amplitudes& amplitudes) const {
    if (options_.weights.size() == 0) return amplitudes.cwiseAbs();
    require_size(options_.weights.size(), amplitudes.size());
    return amplitudes.cwiseAbs().cwiseProduct(options_.weights);
  }
  [[nodiscard]] double size(const Amplitudes& amplitudes) const {
    return sizes(amplitudes).maxCoeff();
  }
  [[nodiscard]] std::vector<double> frequencies() const {
    std::vector<double> all;
    all.reserve(points_.size());
    for (const auto& point : points_) all.push_back(point.first);
    return all;
  }
  [[nodiscard]] bool holds_pole(double low, double high) const {
    return std::ranges::any_of(unbounded_, [&](double pole) { return low < pole && pole < high; });
  }
  [[nodiscard]] bool differ(double low, double high, double floor) const {
    const Amplitudes& a = points_.at(low);
    const Amplitudes& b = points_.at(high);
    return size(a - b) > options_.change * std::max({size(a), size(b), floor});
  }

  /// Returns false if the response has no limit there.
  bool add(double frequency) {
    const auto made = static_cast<double>(points_.size());
    report_progress(options_.progress, made / std::max(2.0 * options_.count, 1.2 * made));
    try {
      if (!points_.contains(frequency)) points_.emplace(frequency, at_(frequency));
      return true;
    } catch (const NoAnswer&) {
      if (!holds_pole((1 - beside) * frequency, (1 + beside) * frequency))
        unbounded_.push_back(frequency);
      return false;
    }
  }

  /// Exactly on an undamped mode that the drive does not move, there is only noise.
  void look_at_mode(double mode) {
    const double low = (1 - beside) * mode;
    const double high = (1 + beside) * mode;
    if (low <= options_.from || high >= options_.to) return;
    const bool both = add(low) && add(high);
    const bool sharp = both && differ(low, high, 0);
    if (sharp && add(mode)) return;
    points_.erase(low);
    if (sharp) points_.erase(high);
  }

  /// A dip is followed no lower than `floor`.
  void refine(double low, double high, double floor) {
    const double middle = (low + high) / 2;
    if (high - low < 1e-7 * high || holds_pole(low, high) || !differ(low, high, floor) ||
        !add(middle))
      return;
    refine(low, middle, floor);
    refine(middle, high, floor);
  }

  /// Calls `visit(point, quantity, the three points about it)`.
  template <class Visit>
  void each_peak(const Visit& visit) const {
    const std::vector<double> f = frequencies();
    std::vector<Vector<double>> heights;
    heights.reserve(f.size());
    for (const auto& point : points_) heights.push_back(sizes(point.second));
    for (std::size_t i = 1; i + 1 < f.size(); ++i) {
      for (Index k = 0; k < heights[i].size(); ++k) {
        if (!is_peak(heights, i, k) || holds_pole(f[i - 1], f[i + 1])) continue;
        const auto at = [&](std::size_t j) { return Evaluation{f[j], heights[j][k]}; };
        visit(i, k, std::array{at(i - 1), at(i), at(i + 1)});
      }
    }
  }

  void climb() {
    double last = 0;
    each_peak([&](std::size_t /*point*/, Index /*quantity*/, const auto& about) {
      const std::optional<double> top = summit(about[0], about[1], about[2]);
      // Quantities that peak together need only one point.
      if (top && abs(*top - last) > 0.01 * (about[2].x - about[0].x)) add(last = *top);
    });
  }

  std::function<Amplitudes(double)> at_;
  ResponseOptions options_;
  std::map<double, Amplitudes> points_;
  std::vector<double> unbounded_;
};

template <class Unused>
ResponseCurve place_curve(const std::function<Vector<std::complex<double>>(double)>& at,
                          const ResponseOptions& options) {
  require("from", options.from, "Hz", positive_range);
  require("to", options.to, "Hz", {options.from, 1e150});
  require("count", options.count, "", {2, 10'000});
  require("change", options.change, "", {1e-3, 2});
  return CurvePlacer<Unused>(at, options).place();
}

}  // namespace hooke::detail
