#pragma once

/// \file
/// Harmonic balance: the Fourier series of a steady motion, by Newton's method.
///
/// The equations are evaluated at even times. Each harmonic of what they leave over is turned into
/// a move by the dynamic stiffness at rest, which is banded. GMRES makes up for the rest, so no
/// other matrix is formed, and the cost does not depend on how fast the stiffest mode is.

#include <hooke/assembly/detail/about_rest.hpp>
#include <hooke/dynamics/detail/dynamic_stiffness.hpp>
#include <hooke/solve/detail/gmres.hpp>

namespace hooke::assembly::detail {

/// A model under drives of one frequency.
struct Driven {
  Model model;
  double frequency = 0;  ///< Hz
};

/// A series is the mean, and then the parts along cos kωt and −sin kωt for each k, as shares of the
/// coordinates' units.
class Balance {
  using Series = Vector<double>;

 public:
  static constexpr int least_harmonics = 3, most_harmonics = 48;

  /// The equations must outlive it. It suits frequencies (Hz) near this one.
  HOOKE_COLD Balance(const AboutRest& equations, double frequency, int harmonics)
      : equations_(&equations), n_(equations.size()), harmonics_(harmonics) {
    constexpr double blur = 1e-4;  // The least damping ratio of a mode, in the preconditioner alone
    for (int k = 1; k <= harmonics; ++k)
      factors_.emplace_back(equations.system(), 2 * pi * frequency * k * std::complex(blur, 1.0));
  }

  [[nodiscard]] Index size() const { return n_ * (2 * harmonics_ + 1); }

  /// At a share of the period. `accelerations`, if any, gets those of the series.
  HOOKE_NOINLINE static Motion motion(const AboutRest& equations, int harmonics, const Series& x,
                                      double frequency, double phase,
                                      Vector<double>* accelerations = nullptr) {
    const Index n = equations.size();
    Motion now{x.head(n), Vector<double>::Zero(n)};
    if (accelerations != nullptr) accelerations->setZero(n);
    const double* units = equations.units().data();
    for (int k = 1; k <= harmonics; ++k) {
      const double rate = 2 * pi * frequency * k;
      const double c = cos(2 * pi * k * phase);
      const double s = sin(2 * pi * k * phase);
      const double* real = x.data() + (2 * k - 1) * n;
      const double* imaginary = real + n;
      for (Index i = 0; i < n; ++i) {
        const double part = c * real[i] - s * imaginary[i];
        now.q[i] += part;
        now.v[i] -= rate * units[i] * (s * real[i] + c * imaginary[i]);
        if (accelerations != nullptr) (*accelerations)[i] -= square(rate) * units[i] * part;
      }
    }
    for (Index i = 0; i < n; ++i) now.q[i] *= units[i];
    return now;
  }

  /// The change that would balance the equations, if they were those of small oscillations. With so
  /// many samples, no product of three harmonics passes for one of them.
  [[nodiscard]] HOOKE_NOINLINE Series correction(const Driven& driven, const Series& x,
                                                 int samples = 0) const {
    samples = std::max(samples, 4 * harmonics_ + 2);
    Series sum = Series::Zero(size());
    Vector<double> own;
    for (int j = 0; j < samples; ++j) {
      const double phase = static_cast<double>(j) / samples;
      Vector<double> left = equations_->accelerations(
          driven.model, motion(*equations_, harmonics_, x, driven.frequency, phase, &own),
          phase / driven.frequency);
      add_times(left, -1, own);
      for (int part = 0; part <= 2 * harmonics_; ++part) {
        const int k = (part + 1) / 2;
        const double wave = part % 2 == 1 ? cos(2 * pi * k * phase) : -sin(2 * pi * k * phase);
        const double weight = (k == 0 ? 1 : 2 * wave) / samples;
        for (Index i = 0; i < n_; ++i) sum[part * n_ + i] += weight * left[i];
      }
    }
    Series move(size());
    for (Index part = 0; part <= Index{2} * harmonics_; ++part)
      equations_->system().mass.multiply(sum.data() + part * n_, move.data() + part * n_);
    std::ranges::copy(equations_->statics().move(move.head(n_)), move.data());
    for (double* real = move.data() + n_; const DynamicStiffness& factors : factors_) {
      factors.solve(real, real + n_);
      real += 2 * n_;
    }
    for (Index i = 0; i < size(); ++i) move[i] /= equations_->units()[i % n_];
    return move;
  }

  /// Finds the series near `x`, and returns whether it could. With `across`, the last number of `x`
  /// is a change of the drive, which is free too, and the series moves only at right angles to
  /// that.
  HOOKE_COLD bool solve(const std::function<const Driven&(double change)>& driven, Series& x,
                        const Series* across) const {
    const Series guess = x;
    const Index last = size();
    const auto residual = [&](const Series& at) {
      Series r = correction(driven(at[last]), at);
      r.conservativeResize(last + 1);
      r[last] = across != nullptr ? inner(*across, guess) - inner(*across, at) : 0;
      return r;
    };
    const double scale = sqrt(inner(x, x) - square(x[last]));
    const double allowed = tolerance * scale + rounding;
    Series r = residual(x);
    double left = sqrt(inner(r, r));
    for (int iteration = 0; iteration < most_iterations && left > allowed; ++iteration) {
      const double nudge = 1e-5 * scale + 1e3 * rounding;
      const auto product = [&](const Series& v) {
        Series moved = x;
        add_times(moved, nudge, v);
        Series change = r;
        add_times(change, -1, residual(moved));
        return times(1 / nudge, change);
      };
      const std::optional<Series> step =
          gmres(product, r, std::max(allowed / 2, 0.02 * left), most_products);
      if (!step) return false;
      add_times(x, 1, *step);
      r = residual(x);
      // A whole step may strain a wire, which the next one mends. So the residual need not fall.
      const double before = std::exchange(left, sqrt(inner(r, r)));
      if (!(left < 10 * scale + allowed) || abs(x[last]) > scale) return false;
      if (left > before / 2 && left < 100 * allowed) return true;
    }
    return left <= allowed;
  }

  /// Whether the series has harmonics enough: its last two are faint, and nothing that matters
  /// happens between its samples, such as a brief touch.
  [[nodiscard]] HOOKE_COLD bool resolves(const Driven& driven, const Series& x) const {
    const auto size_of = [&](const Series& of, Index first, Index parts) {
      const double* begin = of.data() + first * n_;
      return sqrt(std::inner_product(begin, begin + parts * n_, begin, 0.0));
    };
    const double allowed = faint * size_of(x, 1, Index{2} * harmonics_) + 100 * rounding;
    const Index tail = harmonics_ > least_harmonics ? 4 : 2;
    return size_of(x, 2 * harmonics_ + 1 - tail, tail) <= 3 * allowed &&
           size_of(correction(driven, x, std::max(61, 8 * harmonics_ + 1)), 0, 3) <= allowed;
  }

 private:
  /// Of a series, as a share of its size; and what rounding may leave, whatever that is.
  static constexpr double tolerance = 1e-6, rounding = 1e-11;
  /// The share by which the first harmonic may be off. A harmonic of this size changes it far less.
  static constexpr double faint = 1e-3;
  static constexpr int most_iterations = 12;
  static constexpr std::size_t most_products = 60;

  const AboutRest* equations_;
  Index n_;
  int harmonics_;
  std::vector<DynamicStiffness> factors_;
};

}  // namespace hooke::assembly::detail
