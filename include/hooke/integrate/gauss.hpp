#pragma once

/// \file
/// Gauss–Legendre collocation of order 16, with steps of its own choosing and dense output.
///
/// The step is set by the defect: how far the polynomial's slope at each end is from f there. That
/// bounds the error between the ends, which is far larger than the error that the ends pass on. At
/// a kink, such as a cord going slack, the error does pass on. There the defect is as large as the
/// polynomial's last term, and the step shrinks until it is a thousand times smaller than usual.

#include <hooke/integrate/detail/collocation.hpp>
#include <hooke/integrate/detail/gauss_tuning.hpp>
#include <hooke/integrate/detail/margin_dip.hpp>
#include <limits>

namespace hooke {
namespace detail {

template <class Model>
concept FitsStages = is_small<StateOf<Model>> && Gatherable<Model, Stages>;

}  // namespace detail

/// Steps any `System` over doubles. Its stages share SIMD lanes if the model is small and
/// `Gatherable`. It suits smooth motion; a stiff model, such as a segmented coil, is no faster.
template <System Model, bool InLanes = detail::FitsStages<Model>>
class Gauss {
  using Tuned = detail::GaussTuning;

 public:
  using State = StateOf<Model>;

  HOOKE_COLD explicit Gauss(Model model) : solver_(std::move(model)) {}

  [[nodiscard]] const Model& model() const { return solver_.model(); }
  static constexpr int order() { return 16; }

  /// Goes on for `count` times `h` seconds, in steps of at most `h`, to an accuracy of 1e-12. If it
  /// cannot, the state becomes NaN. It checks nothing else: `simulate` does.
  void advance(State& y, double h, Index count = 1, double time = detail::no_time<Model>()) {
    detail::require_size(y.size(), y_.size());
    if (count == 0 || h == 0) return;
    if (h < 0) throw BadInput("step", "gauss steps only forwards in time");
    begin(y, time, {Tuned::finest_accuracy, detail::time_after(time, h, count), h, h});
    while (time_ < control_.end) {
      if (step()) continue;
      y.setConstant(std::numeric_limits<double>::quiet_NaN());
      return;
    }
    y = y_;
  }

  /// \cond
  void begin(const State& y, double time, const detail::StepControl& control) {
    control_ = control;
    y_ = y;
    time_ = time;
    h_ = time_scale_ = std::min({control.first, control.longest, control.end - time});
    detail::derivative(model(), time_, y_, rate_);
    low_ = high_ = rate_;
    least_ = most_ = y_;
    steps_ = stuck_ = 0;
    measure_noise(h_);
    solver_.unlink();
    curves_[last_].h = 0;
    interpolation_error_ = passed_on_ = 0;
    shortest_ = std::numeric_limits<double>::infinity();
  }

  /// Takes one step. Returns false if no step, however short, will do.
  bool step() {
    const double scale = std::max(time_scale_, abs(time_));
    const double least = Tuned::shortest_share * scale;
    if (steps_ % Tuned::steps_a_link == 2) solver_.link(y_, rate_, time_, h_, weights_);
    kept_low_ = low_;
    kept_high_ = high_;
    for (int refusals = 0;; ++refusals) {
      const double left = control_.end - time_;
      const double h =
          left <= Tuned::stretch * h_ && left <= control_.longest * (1 + 1e-9) ? left : h_;
      if (refusals == 1 && steps_ > 2 && sweeps_ > Tuned::slow_sweeps)
        solver_.link(y_, rate_, time_, h, weights_);
      if (refusals == 2) measure_noise(h);
      const double excess = attempt(h);
      if (const double share = excess <= 1 && h > Tuned::no_kink_share * scale ? hidden_kink() : 1;
          share < 1) {
        h_ = share * h;
        continue;
      }
      if (excess <= 1 || (h <= least && std::isfinite(excess))) {
        accept(h, excess, refusals);
        if (h == left) time_ = control_.end;
        // Dry friction at a standstill, for one, has no solution that is smooth for any time.
        stuck_ = h <= Tuned::stuck_share * time_scale_ ? stuck_ + 1 : 0;
        return stuck_ < Tuned::most_stuck;
      }
      if (h <= least) return false;
      low_ = kept_low_;
      high_ = kept_high_;
      // At a kink the error falls only as about the fourth power of the step.
      const double cut = is_at_kink(h) ? Tuned::safety / sqrt(sqrt(excess)) : growth_for(excess);
      h_ = h * (std::isfinite(excess) ? std::max(Tuned::most_cut, cut) : 0.5);
    }
  }

  /// Takes the last step back, and halves it. Returns false if it is too short for that.
  bool shorten() {
    std::swap(y_, next_);
    std::swap(rate_, next_rate_);
    time_ = curve().from;
    h_ = curve().h / 2;
    return h_ > Tuned::unhalved_share * time_scale_;
  }

  /// Of the end of the last step.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] const State& state() const { return y_; }
  [[nodiscard]] double last_step() const { return curve().h; }

  /// At a time within the last step.
  void at(double time, State& y) const {
    if (time == time_ || time == curve().from) {
      y = time == time_ ? y_ : next_;
      return;
    }
    y.resize(y_.size());
    curve().at(time, y.data());
    if constexpr (Projected<Model>) detail::project(model(), time, y);
  }

  /// As a share of the motion's size, if errors neither grow nor fade.
  [[nodiscard]] double error() const { return interpolation_error_ + passed_on_; }
  /// So far, in evaluations of the model. One in lanes takes as long as two.
  [[nodiscard]] double work() const { return work_; }
  [[nodiscard]] bool may_magnify() const {
    return steps_ > Tuned::steps_to_magnify || time_scale_ > Tuned::even_steps * shortest_;
  }
  /// \endcond

 private:
  using Curve = detail::StepPolynomial<State>;

  /// That of the last step, and that of the attempt in hand. They change places without a copy.
  [[nodiscard]] const Curve& curve() const { return curves_[last_]; }
  Curve& trial() { return curves_[1 - last_]; }

  /// The error grows as the ninth power of the step. Square roots are far quicker than `pow`.
  static double growth_for(double excess) {
    const double eighth = sqrt(sqrt(sqrt(excess)));
    return Tuned::safety * sqrt(sqrt(sqrt(eighth))) / eighth;
  }

  // Unlike the standard library's, these return no reference, so that their loops are vectorised.
  static double lesser(double a, double b) { return b < a ? b : a; }
  static double greater(double a, double b) { return a < b ? b : a; }

  template <class Function>
  double largest(const Function& entry) {
    for (Index i = 0; i < scratch_.size(); ++i) scratch_[i] = entry(i);
    return scratch_.maxCoeff();
  }

  /// A kink cuts the step short, or leaves a defect far beyond what harmonics would.
  [[nodiscard]] bool is_at_kink(double h) const {
    return roughness_ > (h < Tuned::short_share * time_scale_ ? Tuned::rough / 10 : Tuned::rough);
  }

  /// Each number's error is weighed against its amplitude so far. The range of its rate, over a
  /// step, bounds that on both sides, for a number that only grows and for one that has yet to
  /// move. Rounding sets a floor, for a coasting speed or a steady pull, which have no range.
  void weigh() {
    solver_.include_rates(low_, high_);
    const double floor = Tuned::least_range * largest([&](Index i) { return high_[i] - low_[i]; }) +
                         sqrt(std::numeric_limits<double>::min());
    const double scale = time_scale_;
    const double margin = 1 / (Tuned::noise_share * control_.accuracy);
    for (Index i = 0; i < y_.size(); ++i) {
      const double range = scale * greater(high_[i] - low_[i], floor);
      const double rounding =
          scale * noise_[i] + Tuned::epsilon * (abs(y_[i]) + scale * abs(rate_[i]));
      const double amplitude = lesser(
          greater(0.5 * (most_[i] - least_[i]), Tuned::least_amplitude * range), 0.5 * range);
      weights_[i] = 1 / greater(amplitude, margin * rounding);
    }
    if constexpr (requires { model().share_weights(weights_); }) model().share_weights(weights_);
  }

  void include(const State& y) {
    for (Index i = 0; i < y.size(); ++i) {
      least_[i] = lesser(least_[i], y[i]);
      most_[i] = greater(most_[i], y[i]);
    }
  }

  /// A joint's angle may be 0, and yet is rounded as the rig's geometry is.
  [[nodiscard]] double size_of(Index i) const {
    if constexpr (requires { model().least_size(i); }) return abs(y_[i]) + model().least_size(i);
    return abs(y_[i]);
  }

  /// Finds how far rounding moves each rate, directly and through the numbers that it feeds.
  void measure_noise(double h) {
    noise_.setZero();
    for (Index round = 0; round < Tuned::noise_rounds; ++round) {
      for (Index i = 0; i < y_.size(); ++i)
        next_[i] = y_[i] + ((i * i + i * round) % 3 == 0 ? -1 : 1) *
                               (Tuned::rounding * size_of(i) + h * noise_[i]);
      detail::derivative(model(), time_, next_, next_rate_);
      if (!detail::is_finite(next_rate_)) continue;
      for (Index i = 0; i < y_.size(); ++i)
        noise_[i] = greater(noise_[i], abs(next_rate_[i] - rate_[i]));
    }
    for (Index i = 0; i < y_.size(); ++i) {
      if (steps_ > Tuned::settling_steps && noise_[i] > Tuned::jump_share * (high_[i] - low_[i]) &&
          h < Tuned::jump_share * time_scale_)
        noise_[i] = 0;
    }
  }

  /// Returns the step's error over what is allowed, or infinity if its iteration fails.
  double attempt(double h) {
    const bool predicts = curve().h > 0 && h <= Tuned::stretch * Tuned::most_growth * curve().h;
    predicts ? solver_.guess(curve(), y_, time_, h) : solver_.guess(y_, rate_, h);
    const double share = h / std::max(control_.end - time_ + static_cast<double>(steps_) * h, h);
    const double wanted =
        square(std::max(Tuned::iteration_share * control_.accuracy * share, Tuned::epsilon));
    double change = std::numeric_limits<double>::infinity();
    double earlier = change;
    double left = 0;
    for (sweeps_ = 1;; ++sweeps_) {
      const double earliest = std::exchange(earlier, change);
      change = solver_.sweep(y_, time_, h, weights_);
      work_ += InLanes ? 2 : 8;
      if (!(change < Tuned::wild_change) || steps_ == 0) {
        if (!solver_.is_finite()) return std::numeric_limits<double>::infinity();
        // A number that has only just begun to move has no weight yet.
        if (sweeps_ <= Tuned::sweeps_to_spread && (steps_ == 0 || sweeps_ > 1)) weigh();
        if (sweeps_ <= Tuned::sweeps_to_spread) {
          change = std::numeric_limits<double>::infinity();
          continue;
        }
      }
      // What is left is about this change, times the factor by which the changes are falling.
      const double factor =
          std::isfinite(earliest) ? std::max(change / earlier, sqrt(change / earliest)) : 1;
      left = change * std::clamp(2 * factor, Tuned::best_contraction, 1.0);
      if (change == 0 || left <= wanted) break;
      const bool stalled = sweeps_ > 2 * Tuned::sweeps_to_spread && !(change < earliest);
      if (stalled &&
          change < square(std::max(Tuned::stall_share * control_.accuracy, Tuned::stall_error)))
        break;
      if (stalled || sweeps_ == Tuned::most_sweeps) return std::numeric_limits<double>::infinity();
    }
    residual_ = change == 0 ? 0 : sqrt(left);
    solver_.finish(y_, time_, h, trial(), next_);
    if constexpr (Projected<Model>) detail::project(model(), time_ + h, next_);
    detail::derivative(model(), time_ + h, next_, next_rate_);
    if (!detail::is_finite(next_rate_)) return std::numeric_limits<double>::infinity();
    weigh();

    const auto& c = trial().terms;
    const double defect = largest([&](Index i) {
      const double odd = 2 * c[1][i] + 6 * c[3][i] + 10 * c[5][i] + 14 * c[7][i];
      const double even = 4 * c[2][i] + 8 * c[4][i] + 12 * c[6][i] + 16 * c[8][i];
      return weights_[i] *
             greater(abs(odd + even - h * next_rate_[i]), abs(odd - even - h * rate_[i]));
    });
    error_ = Tuned::error_a_defect * defect;
    roughness_ = defect / largest([&](Index i) { return abs(c[8][i]) * weights_[i]; });
    const double allowed =
        std::min(control_.accuracy / 2, sqrt(control_.accuracy * share) / Tuned::root_margin);
    return error_ /
           std::max(is_at_kink(h) ? Tuned::kink_share * allowed : allowed, Tuned::least_error);
  }

  /// The share of the attempt at which the model's `margin` dips below zero and back, unseen by the
  /// defect at the ends; otherwise 1. A step that ends in the dip will show its kink.
  double hidden_kink() {
    if constexpr (requires {
                    { model().margin(y_) } -> std::same_as<double>;
                  }) {
      const auto margin = [&](double share) -> double {
        trial().at(trial().from + share * trial().h, scratch_.data());
        return model().margin(scratch_);
      };
      const auto [low, high] = std::minmax(
          {model().margin(y_), model().margin(trial().terms[0]), model().margin(next_)});
      if (!std::isfinite(low) || low > (high - low) / 2) return 1;
      const double depth = detail::dip_share * control_.accuracy * (high - low);
      if (std::min(margin(0), margin(1)) >= -depth) return detail::first_dip(margin, depth);
    }
    return 1;
  }

  void accept(double h, double excess, int refusals) {
    last_ = 1 - last_;
    std::swap(y_, next_);
    std::swap(rate_, next_rate_);
    time_ += h;
    include(y_);
    include(curve().terms[0]);
    interpolation_error_ = std::max(interpolation_error_, error_);
    passed_on_ += residual_ + Tuned::passed_on * (is_at_kink(h) ? error_ : square(error_));
    if (++steps_ > Tuned::settling_steps && h == h_) shortest_ = std::min(shortest_, h);
    time_scale_ = std::max(time_scale_, h);
    double growth =
        excess > 0 ? std::min(growth_for(excess), Tuned::most_growth) : Tuned::most_growth;
    if (refusals > 0 || sweeps_ > Tuned::slow_sweeps)
      growth = std::min(growth, sweeps_ > Tuned::too_slow_sweeps ? Tuned::safety : 1.0);
    h_ = std::min(growth * h_, control_.longest);
  }

  detail::Collocation<Model, InLanes> solver_;
  State y_ = detail::zero_state(solver_.model());
  State rate_ = y_, next_ = y_, next_rate_ = y_;
  State low_ = y_, high_ = y_;            // of each rate so far
  State kept_low_ = y_, kept_high_ = y_;  // without the attempt in hand
  State scratch_ = y_;
  State least_ = y_, most_ = y_;  // of each number so far
  State noise_ = y_, weights_ = y_;
  std::array<Curve, 2> curves_{Curve(y_), Curve(y_)};
  std::size_t last_ = 0;
  detail::StepControl control_;
  double time_ = 0;
  double h_ = 0;           // the next to try
  double time_scale_ = 0;  // the longest step so far
  double shortest_ = 0;
  double error_ = 0, residual_ = 0;  // of the last attempt, and of its iteration
  double interpolation_error_ = 0, passed_on_ = 0;
  double work_ = 0;
  Index steps_ = 0;
  int sweeps_ = 0;
  int stuck_ = 0;
  double roughness_ = 0;  // the defect, over the polynomial's last term
};

}  // namespace hooke
