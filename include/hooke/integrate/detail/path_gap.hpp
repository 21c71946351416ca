#pragma once

/// \file
/// The measure of every error in a path: a distance, over the size of the motion so far.

#include <hooke/integrate/detail/any_model.hpp>

namespace hooke::detail {

/// The largest gap between two runs so far, against the size of the motion.
class PathGap {
 public:
  HOOKE_COLD HOOKE_NOINLINE PathGap(const AnyModel& model, const AnyState& start) : model_(&model) {
    model.path(start, own_);
    numbers_ = std::vector<Number>(static_cast<std::size_t>(own_.size()));
    for (Index i = 0; Number & number : numbers_) {
      number.first = own_[i++];
      farthest_first_ = std::max(farthest_first_, abs(number.first));
    }
    other_.resize(own_.size());
  }

  /// Returns the present gap, as a share of the size; it is not finite if the other run is not.
  HOOKE_NOINLINE double compare(const AnyState& y, const AnyState& other) {
    model_->path(y, own_);
    model_->path(other, other_);
    if (!all_finite(other_)) return std::numeric_limits<double>::infinity();
    for (Index i = 0; Number & number : numbers_) {
      number.reach = std::max(number.reach, abs(own_[i] - number.first));
      number.now = abs(other_[i] - own_[i]);
      size_ = std::max(size_, number.reach / 2);
      ++i;
    }
    return relative(&Number::now);
  }
  void keep(double weight) {
    for (Number& number : numbers_) number.kept = std::max(number.kept, weight * number.now);
  }
  void forget() {
    for (Number& number : numbers_) number.kept = 0;
  }
  [[nodiscard]] double largest() const { return relative(&Number::kept); }

 private:
  struct Number {
    double first = 0;
    double reach = 0;          // from there
    double now = 0, kept = 0;  // the gap
  };

  /// The size is half the farthest that any number has moved, and no less than rounding can move
  /// it. Without a `path` the numbers have different units, so each has a size of its own.
  [[nodiscard]] HOOKE_NOINLINE double relative(double Number::* gap) const {
    constexpr double least = std::numeric_limits<double>::min();
    const double rounding = 1e7 * model_->epsilon;
    double worst = 0;
    if (model_->has_path) {
      for (const Number& number : numbers_) worst = std::max(worst, number.*gap);
      return worst / (std::max(size_, rounding * farthest_first_) + least);
    }
    for (const Number& number : numbers_) {
      const double noise = std::max(std::min(rounding, 1e-2) * abs(number.first), 1e-6 * size_);
      worst = std::max(worst, number.*gap / std::max(number.reach / 2, noise + least));
    }
    return worst;
  }

  const AnyModel* model_;
  Vector<double> own_, other_;
  std::vector<Number> numbers_;
  double size_ = 0;
  double farthest_first_ = 0;
};

}  // namespace hooke::detail
