#pragma once

/// \file
/// How completely, and how soon, two oscillations trade their energy.
///
/// With π the share of the energy that one of them holds, D(t) = |π(t) − π(0)|, and D̄ is the
/// centred mean of D over one period of the slower oscillation.

#include <algorithm>
#include <hooke/core/parameter.hpp>
#include <hooke/core/scalar.hpp>
#include <vector>

namespace hooke {

/// How much energy two motions traded, and how soon.
struct Exchange {
  double eta = 0;          ///< The largest D
  double time = 0;         ///< s, when D̄ first reaches 90% of its peak
  bool cut_short = false;  ///< The run ended while the exchange was still under way.
};

/// Measures an `Exchange` from evenly spaced samples of the share, the first at t = 0.
class ExchangeMeter {
 public:
  /// An exchange with a smaller η is none to speak of.
  static constexpr double threshold = 0.2;

  /// `period` (s) is the slower oscillation's. Sample the faster one 40 times a period or more.
  ExchangeMeter(double period, int samples_per_period) : interval_(period / samples_per_period) {
    detail::require("period", period, "s", above(0, 1e12));
    detail::require("samples_per_period", samples_per_period, "", {2, 1e7});
    window_.resize(static_cast<std::size_t>(samples_per_period));
  }

  /// Samples a second.
  [[nodiscard]] double rate() const { return 1 / interval_; }

  /// Returns false once the exchange is over: D̄ has passed 0.2 and fallen to 70% of its peak.
  bool add(double share) {
    if (!std::isfinite(share)) throw NoAnswer("the share of the energy is not finite");
    if (count_ == 0) first_share_ = share;
    const double d = abs(share - first_share_);
    eta_ = std::max(eta_, d);
    double& oldest = window_[count_ % window_.size()];
    sum_ += d - oldest;
    if (count_ >= window_.size()) {
      const double mean = (sum_ + (oldest - d) / 2) / static_cast<double>(window_.size());
      if (rises_.empty() || mean > rises_.back().to) {
        rises_.push_back({count_, rises_.empty() ? mean : mean_, mean});
      }
      mean_ = mean;
      over_ = over_ || (rises_.back().to > threshold && mean <= 0.7 * rises_.back().to);
    }
    oldest = d;
    ++count_;
    return !over_;
  }

  [[nodiscard]] Exchange result() const {
    if (rises_.empty()) return {eta_, 0, true};
    const Rise& peak = rises_.back();
    const double level = 0.9 * peak.to;
    const Rise& rise = *std::ranges::lower_bound(rises_, level, {}, &Rise::to);
    const double early = rise.to > rise.from ? (rise.to - level) / (rise.to - rise.from) : 0;
    const double centre =
        static_cast<double>(rise.sample) - static_cast<double>(window_.size()) / 2;
    const bool rising = peak.sample + window_.size() >= count_ && peak.to > 0;
    return {eta_, (centre - early) * interval_, !over_ && (rising || peak.to > threshold)};
  }

 private:
  /// A sample at which D̄ set a record.
  struct Rise {
    std::size_t sample;
    double from, to;
  };

  double interval_;
  std::vector<double> window_;
  std::vector<Rise> rises_;
  std::size_t count_ = 0;
  double first_share_ = 0;
  double eta_ = 0;
  double sum_ = 0;
  double mean_ = 0;
  bool over_ = false;
};

}  // namespace hooke
