#pragma once

/// \file
/// How completely, and how soon, two oscillations trade their energy.
///
/// With π the share of the energy that one of them holds, D(t) = |π(t) − π(0)|, and D̄ is the
/// centred mean of D over one period of the slower oscillation. Under damping π is a share
/// of whatever is left, so D also grows when one motion merely dies first. The transfer does not:
/// it is the most energy that either motion gains, over the energy at the start.

#include <algorithm>
#include <hooke/core/parameter.hpp>
#include <hooke/core/scalar.hpp>
#include <utility>
#include <vector>

namespace hooke {

/// How much energy two motions traded, and how soon.
struct Exchange {
  double eta = 0;          ///< The largest D
  double time = 0;         ///< s, when D̄ first reaches 90% of its peak
  bool cut_short = false;  ///< The run ended while the exchange was still under way.
  double transfer = 0;     ///< The most energy that one motion gained, as a share of the start's
  bool died = false;       ///< η is high only because damping took the energy of one motion.
};

/// Measures an `Exchange` from evenly spaced samples of two energies, the first at t = 0.
class ExchangeMeter {
 public:
  /// An exchange with a smaller η is none to speak of.
  static constexpr double threshold = 0.2;

  /// `period` (s) is the slower oscillation's. Sample the faster one 40 times a period or more.
  ExchangeMeter(double period, int samples_per_period)
      : interval_(period / samples_per_period), weight_(1.0 / samples_per_period) {
    detail::require("period", period, "s", above(0, 1e12));
    detail::require("samples_per_period", samples_per_period, "", {2, 1e7});
    window_.resize(static_cast<std::size_t>(samples_per_period));
  }

  /// Samples a second.
  [[nodiscard]] double rate() const { return 1 / interval_; }

  /// Takes the energies (J) of the two motions. `remaining` is the system's energy at the start,
  /// less what damping has taken since. Returns false once the exchange is over: D̄ has passed 0.2
  /// and fallen to 70% of its peak.
  bool add(double first, double second, double remaining) {
    if (count_ == 0) start_ = {first, second, remaining};
    remaining_ = remaining;
    note_gain(first, start_.first);
    note_gain(second, start_.second);
    return add_share(first + second <= 1e-24 ? 0.5 : first / (first + second));
  }

  /// A damped run has `died` if its η passed 0.2 while its transfer stayed below a fifth of η.
  [[nodiscard]] Exchange result() const {
    Exchange found = of_shares();
    found.transfer = start_.whole > 1e-24 ? gain_ / start_.whole : 0;
    const bool still_gaining = gained_at_ + window_.size() >= count_;
    if (remaining_ >= start_.whole || still_gaining) return found;
    found.died = found.eta > threshold && found.transfer < threshold * found.eta;
    // With less left than the receiving motion once held, no longer run could transfer more.
    if (found.died || remaining_ < held_at_gain_) found.cut_short = false;
    return found;
  }

 private:
  void note_gain(double now, double at_start) {
    if (now - at_start <= gain_) return;
    gain_ = now - at_start;
    held_at_gain_ = now;
    gained_at_ = count_;
  }

  bool add_share(double share) {
    if (!std::isfinite(share)) throw NoAnswer("the share of the energy is not finite");
    if (count_ == 0) first_share_ = share;
    const double d = abs(share - first_share_);
    eta_ = std::max(eta_, d);
    double& oldest = window_[place_];
    if (++place_ == window_.size()) place_ = 0;
    sum_ += d - oldest;
    if (count_ >= window_.size()) {
      const double mean = (sum_ + (oldest - d) / 2) * weight_;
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

  [[nodiscard]] Exchange of_shares() const {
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

  /// A sample at which D̄ set a record.
  struct Rise {
    std::size_t sample;
    double from, to;
  };

  struct Energies {
    double first = 0, second = 0, whole = 0;
  };

  double interval_;
  double weight_;  // of each sample in the window
  std::vector<double> window_;
  std::size_t place_ = 0;  // of the oldest
  std::vector<Rise> rises_;
  std::size_t count_ = 0;
  double first_share_ = 0;
  double eta_ = 0;
  double sum_ = 0;
  double mean_ = 0;
  bool over_ = false;
  Energies start_;
  double remaining_ = 0;
  double gain_ = 0;
  double held_at_gain_ = 0;
  std::size_t gained_at_ = 0;
};

}  // namespace hooke
