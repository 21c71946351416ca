#pragma once

/// \file
/// The Floquet multipliers of a steady motion, among the modes that its drive can pump.
///
/// A mode is pumped when it and another add up to a small multiple of the drive's frequency. Faster
/// ones follow as if they had no mass. They cannot be left out: as a stiff wire turns, a mode of
/// the rest would stretch it.

#include <hooke/assembly/detail/balance.hpp>
#include <hooke/dynamics/detail/flow.hpp>

namespace hooke::assembly::detail {

class Floquet {
  using Matrix = Eigen::MatrixXd;

 public:
  /// By which a multiplier's modulus may pass 1 in a motion that is neutral.
  static constexpr double error = 1e-3;

  /// The equations must outlive it.
  HOOKE_COLD explicit Floquet(const AboutRest& equations) : equations_(&equations) {}

  /// The largest first. `motion_at(phase)` has so many harmonics. \throws NoAnswer
  HOOKE_COLD std::vector<Complex> multipliers(const Driven& driven, int harmonics,
                                              const std::function<Motion(double)>& motion_at) {
    const std::span<const Mode> slow = modes_for(driven.frequency);
    if (slow.empty()) return {1};
    const int samples = 2 * harmonics + 1;
    std::vector<Matrix> slopes;
    slopes.reserve(static_cast<std::size_t>(samples));
    for (int j = 0; j < samples; ++j) {
      const double phase = static_cast<double>(j) / samples;
      slopes.push_back(slopes_at(driven, motion_at(phase), phase / driven.frequency, slow));
      weigh_down(slopes.back(), slow, (samples + pi) * driven.frequency);
    }
    return eigenvalues_of(monodromy(slopes, slow, 1 / driven.frequency));
  }

 private:
  /// Modes up to this multiple of the drive's frequency count, and always a few, which may buckle.
  static constexpr double reach = 2.5;
  static constexpr std::size_t least_modes = 4, most_modes = 48;

  HOOKE_COLD std::span<const Mode> modes_for(double frequency) {
    const DampedSystem& system = equations_->system();
    while (!is_complete_ &&
           (modes_.size() < least_modes || modes_.back().frequency() < reach * frequency)) {
      asked_ = std::min(2 * asked_, most_modes);
      modes_ = modes(Linearisation{system.stiffness, system.mass},
                     {.count = static_cast<Index>(asked_)});
      is_complete_ = modes_.size() < asked_ || asked_ == most_modes;
      std::erase_if(modes_, [](const Mode& mode) { return mode.frequency() == 0; });
    }
    std::size_t count = 0;
    for (const Mode& mode : modes_)
      count += count < least_modes || mode.frequency() < reach * frequency ? 1U : 0U;
    return std::span(modes_).first(count);
  }

  /// The modes' accelerations, for each amplitude and then for each rate.
  [[nodiscard]] HOOKE_COLD Matrix slopes_at(const Driven& driven, const Motion& motion, double time,
                                            std::span<const Mode> slow) const {
    constexpr double nudge = 1e-6;  // of a unit, for central differences
    const BandMatrix& mass = equations_->system().mass;
    const Vector<double>& units = equations_->units();
    const auto force_of = [&](Vector<double> Motion::* part, const Vector<double>& way,
                              double rate) {
      double size = 0;
      for (Index i = 0; i < way.size(); ++i) size = std::max(size, abs(way[i]) / units[i]);
      Vector<double> sum = times(0, way);
      for (const double step : {-nudge * rate / size, nudge * rate / size}) {
        Motion moved = motion;
        add_times(moved.*part, step, way);
        add_times(sum, 0.5 / step, equations_->accelerations(driven.model, moved, time));
      }
      return Vector<double>(mass * sum);
    };
    // The move of the faster modes that a force gives at rest.
    const auto fast = [&](const Vector<double>& force) {
      Vector<double> move = equations_->statics().move(force);
      const Vector<double> momentum = mass * move;
      for (const Mode& mode : slow) add_times(move, -inner(mode.shape, momentum), mode.shape);
      return move;
    };
    const auto count = std::ssize(slow);
    Matrix slopes(count, 2 * count);
    for (Index j = 0; const Mode& mode : slow) {
      Vector<double> shape = mode.shape;
      Vector<double> force = force_of(&Motion::q, shape, 1);
      const std::optional<Vector<double>> following = gmres(
          [&](const Vector<double>& v) { return times(-1, fast(force_of(&Motion::q, v, 1))); },
          fast(force), 1e-4 * sqrt(inner(shape, shape)), 60);
      if (!following) throw NoAnswer("the motion is too large for its stability to be found");
      add_times(shape, 1, *following);
      force = force_of(&Motion::q, shape, 1);
      const Vector<double> drag = force_of(&Motion::v, shape, sqrt(mode.omega_squared));
      for (Index i = 0; const Mode& other : slow) {
        slopes(i, j) = inner(other.shape, force);
        slopes(i++, count + j) = inner(other.shape, drag);
      }
      ++j;
    }
    return slopes;
  }

  /// Gives each mode above a frequency (Hz) the mass that brings it there, with the same damping
  /// ratio. It still follows at once, and buckles if it would, but it takes far fewer steps.
  static void weigh_down(Matrix& slopes, std::span<const Mode> slow, double highest) {
    for (Index i = 0; const Mode& mode : slow) {
      const double share = std::min(highest / mode.frequency(), 1.0);
      slopes.row(i) *= square(share);
      slopes(i, slopes.rows() + i) /= share;
      ++i;
    }
  }

  /// By RK4, with the slopes joined by their own Fourier series.
  HOOKE_COLD static Matrix monodromy(const std::vector<Matrix>& slopes, std::span<const Mode> slow,
                                     double period) {
    constexpr double radians_a_step = 0.15;  // RK4 then loses 1e-7 of a mode in a step.
    const auto n = std::ssize(slow);
    const auto samples = static_cast<double>(slopes.size());
    double fastest = 0;
    for (const Matrix& a : slopes) {
      for (Index i = 0; i < n; ++i)
        fastest = std::max({fastest, sqrt(abs(a(i, i))), abs(a(i, n + i)) / 5});
    }
    const double steps = std::ceil(std::max(8 * samples, fastest * period / radians_a_step));
    if (!(steps < 1e6)) throw NoAnswer("the damping is too strong for the stability to be found");
    const auto slopes_at = [&](double phase) {
      Matrix sum = Matrix::Zero(n, 2 * n);
      for (double j = 0; const Matrix& a : slopes) {
        const double angle = pi * (phase - j++ / samples);
        sum += (abs(sin(angle)) < 1e-9 ? 1 : sin(samples * angle) / (samples * sin(angle))) * a;
      }
      return sum;
    };
    const auto rates = [&](const Matrix& a, const Matrix& y) {
      Matrix dy(2 * n, 2 * n);
      dy.topRows(n) = y.bottomRows(n);
      dy.bottomRows(n) = a.lazyProduct(y);
      return dy;
    };
    const double h = period / steps;
    Matrix y = Matrix::Identity(2 * n, 2 * n);
    Matrix end = slopes[0];
    for (int i = 0; i < steps; ++i) {
      const Matrix middle = slopes_at((i + 0.5) / steps);
      const Matrix k1 = rates(end, y);
      const Matrix k2 = rates(middle, y + h / 2 * k1);
      const Matrix k3 = rates(middle, y + h / 2 * k2);
      end = slopes_at((i + 1) / steps);
      y += h / 6 * (k1 + 2 * (k2 + k3) + rates(end, y + h * k3));
    }
    return y;
  }

  const AboutRest* equations_;
  std::vector<Mode> modes_;  // the lowest that something resists
  std::size_t asked_ = 6;
  bool is_complete_ = false;
};

}  // namespace hooke::assembly::detail
