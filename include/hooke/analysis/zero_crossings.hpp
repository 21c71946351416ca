#pragma once

/// \file
/// The frequency of a sampled signal, from the times at which it rises through zero.

#include <optional>

namespace hooke {

/// Measures a signal's frequency from the times at which it crosses zero.
class ZeroCrossings {
 public:
  void add(double time, double value) {
    if (value_ < 0 && value >= 0) {
      last_ = time - (time - time_) * value / (value - value_);
      if (count_++ == 0) first_ = last_;
    }
    time_ = time;
    value_ = value;
  }

  /// Hz; empty before the second crossing.
  [[nodiscard]] std::optional<double> frequency() const {
    if (count_ < 2) return std::nullopt;
    return (count_ - 1) / (last_ - first_);
  }

 private:
  double time_ = 0;
  double value_ = 0;
  double first_ = 0;
  double last_ = 0;
  int count_ = 0;
};

}  // namespace hooke
