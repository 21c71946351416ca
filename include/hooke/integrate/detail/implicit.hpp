#pragma once

/// \file
/// The stiff method: Gauss–Legendre collocation of order 16, solved by Newton's method. It is
/// A-stable and damps no oscillation, so a mode that is too fast for its steps loses its phase but
/// keeps its amplitude and its energy.
///
/// The step is set by c, the coefficient of Legendre's P₈ in the step's polynomial, as it shows in
/// the path. A mode that the step does not follow puts its whole amplitude a into c, and errs by 2a
/// at most. One that it does follow errs by about 0.36 c²/a in each step, so after n steps by no
/// more than 0.85 c √n, whatever its amplitude.

#include <hooke/integrate/detail/margin_dip.hpp>
#include <hooke/integrate/detail/path_gap.hpp>
#include <hooke/integrate/detail/stiff_stages.hpp>

namespace hooke::detail {

/// A wave with this share of the energy has about a hundredth of the motion's forces and stresses.
inline constexpr double faint_energy = 1e-4;

/// J, what rounding leaves in `Implicit::fast_energy`. That is one difference of energies, whereas
/// the model's `noise` allows for the sum of a whole run.
inline double wave_noise(const AnyModel& model) { return model.noise / 50; }

class Implicit final : public AnyAdaptive {
 public:
  /// The model must outlive it. \throws BadInput
  HOOKE_COLD HOOKE_NOINLINE Implicit(const AnyModel& model, const AnyState& example)
      : model_(fit_for_it(&model)),
        stages_(model, example),
        y_(example.clone()),
        next_(example.clone()),
        rate_(example.clone()),
        off_(example.clone()) {}

  HOOKE_COLD void begin(const AnyState& start, StepControl control) override {
    control_ = control;
    y_->assign(start);
    gap_.emplace(*model_, start);
    energy_ = abs(model_->read(start, 0).energy);
    // It begins from above, where it learns how large the motion is, and which modes are faint.
    h_ = std::min(std::max(control.first, control.end / fewest_steps), control.longest);
  }

  bool step(AnyState& end) override {
    const double last = std::min(control_.end, model_->next_switch(time));
    double until = last;
    const double least = shortest_share * std::max(control_.first, time);
    model_->rates(*y_, model_->origin + time, *rate_);
    is_fresh_ = false;
    if (steps_ == 0) explore();
    if (steps_ <= 1 || sweeps_ > quick_sweeps) linearise();
    // Between the steps that follow a faint, fast mode and those that pass over it lie some that
    // do neither well. So now and then a far longer one is tried.
    const double usual = h_;
    const bool leaps = ++steps_ == next_leap_;
    if (leaps) {
      next_leap_ *= 2;
      h_ = std::min(leap * h_, control_.longest);
    }
    for (int refusals = 0;; ++refusals) {
      const double h = until - time < (1 + sliver) * h_ ? until - time : h_;
      double excess = attempt(h);
      if (h > last_step && excess <= refused_excess && !is_faint()) excess = leap_refused;
      if (const double share = excess <= refused_excess && until == last ? kink_share() : 1;
          share < 1) {
        until = time + std::max(share * h, least);
        continue;
      }
      if (excess <= refused_excess || (h <= least && std::isfinite(excess))) {
        accept(h, excess, refusals == 0);
        if (h == until - curve_.from) time = until;
        end.assign(*y_);
        stuck_ = h <= stuck_share * control_.first ? stuck_ + 1 : 0;
        return stuck_ < most_stuck;
      }
      if (h <= least) return false;
      if (!std::isfinite(excess) && mends_slopes()) continue;
      h_ = h * (std::isfinite(excess) ? std::max(0.25, growth_for(excess)) : 0.5);
      if (leaps && h > usual) h_ = std::max(h_, usual);
    }
  }

  bool shorten(AnyState& y) override {
    y_.swap(next_);
    y.assign(*y_);
    time = curve_.from;
    h_ = curve_.h / 2;
    return h_ > stuck_share * control_.first;
  }

  void at(double when, AnyState& y) const override {
    if (when == time || when == curve_.from) {
      y.assign(when == time ? *y_ : *next_);
      return;
    }
    curve_.at(when, y.data());
    model_->project(y, model_->origin + when);
  }

  /// J, about how much energy the last step's end has in the modes that the step does not follow.
  [[nodiscard]] double fast_energy() {
    const auto with_last_term = [&](double share) {
      for (Index i = 0; i < model_->size; ++i) {
        const double term = stages_.feeds_back(static_cast<std::size_t>(i)) ? last_term(i) : 0;
        off_->data()[i] = y_->data()[i] + share * term;
      }
      return model_->read(*off_, time).energy;
    };
    return abs(with_last_term(1) + with_last_term(-1) - 2 * with_last_term(0)) / 2;
  }

 private:
  /// The shares of the accuracy for the amplitude of the modes that are not followed, for the c of
  /// those that are, and for what Newton's iteration leaves.
  static constexpr double fast_share = 0.4, slow_share = 0.5, newton_share = 0.1;
  /// The errors of the steps add in squares, so one may be this many times its due.
  static constexpr double refused_excess = 3;
  /// What a step counts as that passes over too much. It is then halved.
  static constexpr double leap_refused = 100 * refused_excess;
  /// Below this, rounding in the polynomial would set the step.
  static constexpr double least_error = 1e-13;
  /// With more iterations than the first the Jacobian is renewed, with more than the second the
  /// step does not grow, and at the third it is refused.
  static constexpr int quick_sweeps = 4, slow_sweeps = 10, most_sweeps = 16;
  /// A change of step needs new factors, so a gain of less than this is not taken.
  static constexpr double least_growth = 1.1;
  /// It takes a mode from 6 radians a step, where it is followed, to well past the filter's 30.
  static constexpr double leap = 16;
  /// The first try is as long as a step of a run with so few.
  static constexpr double fewest_steps = 64;
  /// Of the first step or the time: what rounding leaves of a step, and what makes no headway.
  static constexpr double shortest_share = 1e-14, stuck_share = 1e-11;
  /// A step is stretched by this share to reach the end, where rounding would leave a sliver.
  static constexpr double sliver = 1e-6;
  static constexpr int most_stuck = 1000;
  /// A difference moves a number by this share of its reach, and by no less than √ε of itself.
  static constexpr double nudge = 1e-5, root_epsilon = 1.5e-8;
  /// A number that has not moved is given this share of the largest reach as its scale.
  static constexpr double still_share = 1e-6;

  static const AnyModel* fit_for_it(const AnyModel* model) {
    if (model->size <= SparseJacobian::largest_size) return model;
    throw BadInput("integrator",
                   text("implicit takes states of up to ", SparseJacobian::largest_size,
                        " numbers, and this has ", model->size, "; use rk4"));
  }

  /// c grows as h⁸, and the step aims a little short.
  static double growth_for(double excess) { return 0.95 / sqrt(sqrt(sqrt(excess))); }

  [[nodiscard]] double last_term(Index i) const { return curve_.terms[8][i] * 128 / 6435; }

  /// Whether the attempt passes over so little that a step may grow to it.
  [[nodiscard]] bool is_faint() {
    if (!std::isfinite(control_.faint_energy)) return true;
    energy_ = std::max(energy_, model_->read(*y_, time).size);
    return !(fast_energy() > control_.faint_energy * energy_ + wave_noise(*model_));
  }

  /// The share of the attempt at which the model's margin turns below zero, as when a spring stops
  /// yielding; otherwise 1.
  double kink_share() {
    const double start = model_->margin(*y_);
    if (!std::isfinite(start)) return 1;
    const auto margin = [&](double share) {
      curve_.at(curve_.from + share * curve_.h, off_->data());
      return model_->margin(*off_);
    };
    const auto [low, high] = std::minmax({start, margin(0.5), margin(1)});
    return first_dip(margin, dip_share * control_.accuracy * (high - low));
  }

  /// Sets `least_`, the scale below which a number's changes do not count, and `moves_`.
  void measure_scales(const Vector<double>& reach) {
    const double* y = y_->data();
    double largest = 0;
    for (Index i = 0; i < model_->size; ++i) {
      if (stages_.feeds_back(static_cast<std::size_t>(i))) largest = std::max(largest, reach[i]);
    }
    for (Index i = 0; i < model_->size; ++i) {
      least_[i] = std::max({still_share * largest, root_epsilon * abs(y[i]), 1e-150});
      moves_[i] = std::max(nudge * std::max(reach[i], largest > 0 ? least_[i] : nudge),
                           root_epsilon * abs(y[i]));
    }
  }

  /// Moves each number by enough to show in any rate that depends on it.
  HOOKE_COLD bool explore() {
    next_exploration_ = 2 * steps_ + model_->size / 8;
    double largest = 0;
    for (Index i = 0; i < model_->size; ++i) largest = std::max(largest, abs(y_->data()[i]));
    for (Index i = 0; i < model_->size; ++i)
      moves_[i] = nudge * abs(y_->data()[i]) + root_epsilon * (largest > 0 ? largest : 1);
    return stages_.explore(*y_, model_->origin + time, moves_.data());
  }

  void linearise() {
    measure_scales(reach_);
    stages_.linearise(*y_, rate_->data(), model_->origin + time, moves_.data());
    is_fresh_ = true;
    // Motion that one Jacobian serves is linear, and so magnifies no error.
    may_magnify = ++linearisations_ > 32;
  }

  /// After Newton's iteration has failed: the slopes may be old, or parts may have come to touch.
  bool mends_slopes() {
    if (is_fresh_ && (steps_ <= next_exploration_ || !explore())) return false;
    linearise();
    return true;
  }

  /// Returns false if the iteration does not converge to within `wanted`.
  bool solve(double h, double wanted) {
    stages_.begin(rate_->data(), h);
    trial_reach_ = reach_;
    double earlier = stages_.improve(trial_reach_.data(), least_.data());
    if (steps_ == 1 && std::isfinite(earlier)) measure_scales(trial_reach_);
    double earliest = HUGE_VAL;
    for (sweeps_ = 2; sweeps_ <= most_sweeps && std::isfinite(earlier); ++sweeps_) {
      stages_.evaluate(y_->data(), model_->origin + time);
      const double change = stages_.improve(trial_reach_.data(), least_.data());
      // What is left is about this change, times the factor by which the changes are falling.
      // The first is the whole move, and says nothing of that factor.
      left_ = sweeps_ > 2 && change < earlier ? change * change / earlier : change;
      if (left_ <= wanted && change <= control_.accuracy) return true;
      // They have stopped falling, at the noise of the rates or far above it.
      if (sweeps_ > 3 && !(change < earliest / 2)) {
        left_ = 0;  // Noise does not add up as the rest does.
        return change < newton_share * control_.accuracy || is_lost_in_rounding();
      }
      earliest = std::exchange(earlier, change);
    }
    return false;
  }

  /// Whether one more iteration leaves the path as it is. A rig at rest moves by noise alone, so
  /// its changes never become small beside its moves.
  HOOKE_COLD bool is_lost_in_rounding() {
    if (!model_->has_path) return false;
    const double* y = y_->data();
    double* off = off_->data();
    stages_.finish(y, time, curve_, jump_.data());
    stages_.evaluate(y, model_->origin + time);
    stages_.improve(trial_reach_.data(), least_.data());
    stages_.finish(y, time, curve_, off);
    for (Index i = 0; i < model_->size; ++i) off[i] += y[i] - jump_[i];
    return gap_->compare(*y_, *off_) < square(newton_share) * control_.accuracy;
  }

  /// How far `off_`, as a change of the attempt's end, moves the path.
  double path_error() {
    double* off = off_->data();
    const double* end = next_->data();
    for (Index i = 0; i < model_->size; ++i) off[i] += end[i];
    return gap_->compare(*next_, *off_);
  }

  /// Returns the step's error over what is allowed, or infinity if its iteration fails.
  HOOKE_NOINLINE double attempt(double h) {
    const double share = h / std::max(control_.end - time + static_cast<double>(steps_) * h, h);
    const bool solved = solve(h, std::max(newton_share * control_.accuracy * share, least_error));
    work = stages_.work();
    if (!solved) return HUGE_VAL;
    double* end = next_->data();
    double* off = off_->data();
    stages_.finish(y_->data(), time, curve_, end);
    std::copy_n(end, model_->size, jump_.data());
    model_->project(*next_, model_->origin + time + h);
    for (Index i = 0; i < model_->size; ++i) off[i] = last_term(i);
    fast_ = path_error();
    // A jolt at the end, as at a joint's limit, should have come within the step. Its error is what
    // the motion would have made of it.
    for (Index i = 0; i < model_->size; ++i) {
      jump_[i] = end[i] - jump_[i];
      off[i] = last_term(i) + jump_[i];
    }
    stages_.keep_slow_part(off);
    for (Index i = 0; i < model_->size; ++i) off[i] -= jump_[i];
    slow_ = path_error();
    if (!std::isfinite(fast_ + slow_)) return HUGE_VAL;
    const double excess =
        slow_ / std::max(slow_share * control_.accuracy * sqrt(share), least_error);
    const double allowed = std::max(fast_share * control_.accuracy, least_error);
    return fast_ <= allowed ? excess : std::max(excess, leap_refused);
  }

  void accept(double h, double excess, bool at_once) {
    y_.swap(next_);
    reach_.swap(trial_reach_);
    time += last_step = h;
    largest_fast_ = std::max(largest_fast_, fast_);
    slow_squares_ += square(slow_);
    all_left_ += left_;
    error = std::max(2 * largest_fast_, 0.85 * sqrt(slow_squares_)) + all_left_;
    // c swings with the phase of its mode, so its recent peak sets the step.
    recent_ = std::max(excess, 0.7 * recent_);
    double growth = std::min(growth_for(recent_), 4.0);
    if (!at_once || sweeps_ > slow_sweeps || h < h_) growth = std::min(growth, 1.0);
    if (growth > 0.95 && growth < least_growth) return;
    h_ = std::min(growth * h_, control_.longest);
    recent_ *= square(square(square(growth)));
  }

  const AnyModel* model_;
  StiffStages stages_;
  std::unique_ptr<AnyState> y_, next_, rate_, off_;
  std::optional<PathGap> gap_;
  Vector<double> reach_ = Vector<double>::Zero(model_->size);  // of each number in any one step
  Vector<double> trial_reach_ = reach_, least_ = reach_, moves_ = reach_, jump_ = reach_;
  StepPolynomial<Vector<double>> curve_{reach_};
  StepControl control_;
  double h_ = 0;                // the next to try
  double fast_ = 0, slow_ = 0;  // c of the last attempt: all of it, and that of the followed modes
  double left_ = 0, all_left_ = 0;  // by Newton's iteration: in the last attempt, and in every step
  double energy_ = 0;               // J, of the motion
  double largest_fast_ = 0, slow_squares_ = 0, recent_ = 0;
  Index steps_ = 0, next_leap_ = 16, next_exploration_ = 0, linearisations_ = 0;
  int sweeps_ = 0, stuck_ = 0;
  bool is_fresh_ = false;  // The Jacobian is that of this step's start.
};

}  // namespace hooke::detail
