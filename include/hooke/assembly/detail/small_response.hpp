#pragma once

/// \file
/// The small oscillations under a faint drive: (K + iω C − ω² M) w = b.
///
/// Where a loop or a stuck joint ties coordinates to a moving anchor, they are first led as it
/// asks. b is then the first harmonic of what the whole equations leave over.

#include <hooke/assembly/detail/small_motion.hpp>
#include <hooke/dynamics/detail/dynamic_stiffness.hpp>
#include <hooke/dynamics/linear_response.hpp>
#include <hooke/solve/detail/path_follower.hpp>

namespace hooke::assembly::detail {

class SmallResponse {
  using State = Vector<double>;

 public:
  /// The model has its drives at this frequency (Hz) and strength. \throws NoAnswer
  HOOKE_COLD SmallResponse(const SmallMotion& motion, Model faint, double frequency,
                           double strength)
      : model_(std::move(faint)), omega_(2 * pi * frequency) {
    const Mechanism& m = mechanism();
    parts_.fill(State::Zero(m.coordinates()));
    const auto left_over = [&] {
      const Vector<Complex> all = first_harmonic(frequency, strength, [&](double time) {
        const State y = state(strength, time);
        State rates = State::Zero(y.size());
        m.euler(y, rates, 1.0, rates, time);
        State left = accelerations(m, y, rates);
        add_times(left, square(omega_), move(strength, omega_ * time));
        return left;
      });
      return std::array<State, 2>{all.real(), all.imag()};
    };
    std::array<State, 2> left = left_over();
    if (std::ssize(motion.kept()) < m.coordinates()) {
      for (std::size_t k = 0; k < 2; ++k) {
        add_times(left.at(k), -1, motion.whole(motion.part_of(left.at(k))));
        parts_.at(k) = times(-1 / square(omega_), left.at(k));
      }
      left = left_over();
    }

    const BandMatrix& mass = motion.system().mass;
    const DynamicStiffness stiffness(motion.system(), {0, omega_});
    std::array moves{motion.force_for(left[0]), motion.force_for(left[1])};
    const auto solve = [&] {
      stiffness.solve(moves[0].data(), moves[1].data());
      return sqrt(quadratic_form(mass, moves[0]) + quadratic_form(mass, moves[1]));
    };
    const double first = solve();
    for (std::size_t k = 0; k < 2; ++k) {
      add_times(parts_.at(k), 1, motion.whole(moves.at(k)));
      moves.at(k) = mass * moves.at(k);
    }
    require_bounded(frequency, 2 * square(omega_) * solve(), first);
  }

  [[nodiscard]] const Model& model() const { return model_; }

  /// Under a drive of this strength.
  [[nodiscard]] HOOKE_COLD State state(double strength, double time) const {
    State y = mechanism().displaced(model_.rest_guess(), move(strength, omega_ * time));
    mechanism().launch(y, move(strength * omega_, omega_ * time + pi / 2));
    Tally::reached.write(y, time);
    return y;
  }

  /// The largest share of the rig's size, or angle, by which the full drive moves any part.
  [[nodiscard]] HOOKE_COLD double size() const {
    constexpr double strength = 1e-6;
    const Constants& c = Inside::of(model_);
    const Configuration configuration(c);
    double most = 0;
    for (const double angle : {0.0, pi / 2}) {
      const State moved = mechanism().displaced(model_.rest_guess(), move(strength, angle));
      most = std::max(
          most, distance(configuration.of(c, moved), configuration.of(c, model_.rest_guess())) /
                    strength);
    }
    return most;
  }

 private:
  [[nodiscard]] const Mechanism& mechanism() const { return Inside::of(model_).stages[0]; }

  [[nodiscard]] State move(double size, double angle) const {
    State sum = times(size * sin(angle), parts_[0]);
    add_times(sum, size * cos(angle), parts_[1]);
    return sum;
  }

  Model model_;
  double omega_;
  std::array<State, 2>
      parts_;  // of all the coordinates under the full drive: the sine's and cosine's
};

}  // namespace hooke::assembly::detail
