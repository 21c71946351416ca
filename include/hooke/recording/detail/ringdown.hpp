#pragma once

/// \file
/// A free oscillation as it dies away, by the method of averaging (Krylov and Bogoliubov):
///
///     a′ = −(viscous · a + quadratic · a² + dry),     φ′ = ω(a),     a(0) = 1,
///
///     y = baseline + Σ over k of aᵏ (cₖ cos kφ + sₖ sin kφ).
///
/// The frequency, the three rates and the harmonics all vary with the nome q = q₀ a² as a
/// pendulum's do. Time runs from 0 to 1 over the window, so ω is a phase and each rate a number of
/// e-foldings.

#include <array>
#include <complex>
#include <hooke/recording/detail/pendulum.hpp>
#include <hooke/solve/detail/least_squares.hpp>

namespace hooke::recording::detail {

using namespace hooke::detail;

/// The places of the unknowns. The coefficients of the baseline and of the harmonics follow them.
namespace place {
inline constexpr Index omega = 0;  ///< ω₀
inline constexpr Index nome = 1;   ///< q₀
inline constexpr Index viscous = 2;
inline constexpr Index quadratic = 3;
inline constexpr Index dry = 4;
inline constexpr Index baseline = 5;   ///< 1, t, a² and a⁴
inline constexpr Index harmonics = 9;  ///< A cosine and a sine for each
}  // namespace place

/// The solution of the averaged equations.
class Envelope {
 public:
  struct Point {
    double amplitude;
    double phase;  ///< It is the same at every second turning point.
  };

  explicit Envelope(const Vector<double>& unknowns) {
    std::copy_n(unknowns.data(), p_.size(), p_.begin());
    Eigen::Array2d y(1, 0);
    for (std::size_t i = 0; i <= intervals; ++i) {
      const Eigen::Array2d k1 = rise(y[0]);
      nodes_.at(i) = {y, k1};
      const Eigen::Array2d k2 = rise(y[0] + k1[0] / 2);
      const Eigen::Array2d k3 = rise(y[0] + k2[0] / 2);
      y += (k1 + 2 * (k2 + k3) + rise(y[0] + k3[0])) / 6;
    }
  }

  /// By Hermite's cubic between the nodes.
  Point operator()(double time) const {
    const auto i = std::min(static_cast<std::size_t>(time * intervals), intervals - 1);
    const double s = time * intervals - static_cast<double>(i);
    const Node& from = nodes_[i];
    const Node& to = nodes_[i + 1];
    const Eigen::Array2d step = to.value - from.value;
    const Eigen::Array2d y =
        from.value + s * (step + (1 - s) * ((1 - s) * (from.rise - step) - s * (to.rise - step)));
    return {std::max(y[0], 0.0), y[1]};
  }

  /// The first time at which the amplitude is below `least`, or 1.
  [[nodiscard]] double time_below(double least) const {
    // NOLINTNEXTLINE(readability-qualified-auto): an array's iterator need not be a pointer.
    const auto node =
        std::ranges::find_if(nodes_, [&](const Node& n) { return n.value[0] < least; });
    return std::min(1.0, static_cast<double>(node - nodes_.begin() - 1) / intervals);
  }

  /// Damping shifts the fundamental from the turning points, and each rate of change shifts it
  /// back. This is its part in quadrature, for a quantity with that many derivatives.
  [[nodiscard]] double quadrature(double a, int derivatives) const {
    const double n = derivatives;
    return a > 0 ? ((n - 1) * p_[place::viscous] * a + (n - 0.838) * p_[place::quadratic] * a * a +
                    (n - 1.5) * p_[place::dry]) /
                       p_[place::omega]
                 : 0;
  }

 private:
  static constexpr std::size_t intervals = 128;

  struct Node {
    Eigen::Array2d value, rise;
  };

  /// Of the amplitude and the phase, over one interval.
  [[nodiscard]] Eigen::Array2d rise(double a) const {
    const Swing swing(p_[place::nome] * a * a);
    const double viscous = p_[place::viscous];
    const double quadratic = p_[place::quadratic] * std::max(a, 0.0);
    const double loss =
        (viscous * swing.viscous + quadratic * swing.quadratic) * a + p_[place::dry] * swing.dry;
    // Drag lengthens the period, and dry friction does not.
    const double slowing =
        square(viscous) + 2 * viscous * quadratic + 3 * square(pi * quadratic) / 16;
    return Eigen::Array2d(-loss, std::sqrt(square(p_[place::omega] * swing.ratio) - slowing)) /
           intervals;
  }

  std::array<double, place::baseline> p_{};
  std::array<Node, intervals + 1> nodes_{};
};

/// Readings of about unit size, at times from 0 to 1, and the model of them.
struct Ringdown {
  Vector<double> times;
  Vector<double> values;
  Waveform waveform;
  Index harmonics = 1;

  /// The place of the chief harmonic's cosine.
  [[nodiscard]] Index chief() const { return place::harmonics + (waveform.doubled ? 2 : 0); }

  /// The motion at one time.
  struct Moment {
    double time, amplitude, cosine, sine;
    double across;  ///< The fundamental's part in quadrature
  };

  [[nodiscard]] Moment moment(double time, const Envelope& envelope) const {
    const auto [a, phase] = envelope(time);
    return {time, a, std::cos(phase), std::sin(phase),
            envelope.quadrature(a, waveform.derivatives)};
  }

  /// Calls `use(place, term)` for each term that a coefficient multiplies.
  template <class Use>
  void terms_at(const Moment& at, double nome, const Use& use) const {
    const double a = at.amplitude;
    const double q = nome * a * a;
    const double ratio = waveform.power > 0 ? frequency_ratio(q) : 1;
    double real = 1;
    double imaginary = 0;
    for (int i = 0; i < waveform.power; ++i) real *= ratio;
    use(place::baseline, 1.0);
    use(place::baseline + 1, at.time - 0.5);
    use(place::baseline + 2, a * a);
    use(place::baseline + 3, square(a * a));
    const double x = a * at.cosine - at.across * at.sine;
    const double y = a * at.sine + at.across * at.cosine;
    const double even = 1 / (1 - q * q);
    for (Index k = 0; k < harmonics; ++k) {
      const double before = std::exchange(real, real * x - imaginary * y);
      imaginary = before * y + imaginary * x;
      const double share = (k < 2 ? even : 1) * (k == 0 ? 1 - q : 1);  // 1/(1 + q), 1/(1 − q²)
      use(place::harmonics + 2 * k, share * real);
      use(place::harmonics + 2 * k + 1, share * imaginary);
    }
  }

  [[nodiscard]] double value_at(const Moment& at, double nome, const Vector<double>& p) const {
    double sum = 0;
    terms_at(at, nome, [&](Index j, double term) { sum += p[j] * term; });
    return sum;
  }

  /// The Jacobian of `residuals`, in the first rows of `all`, for the places that are `moving`. The
  /// envelope's part is by differences, and the chain rule carries it to each reading.
  void put_slopes(const Vector<double>& p, std::span<const Index> moving,
                  Eigen::MatrixXd& all) const {
    constexpr double nudge = 1e-7;
    const Envelope envelope(p);
    std::vector<Envelope> moved;
    moved.reserve(moving.size());
    for (const Index j : moving) moved.emplace_back(p + nudge * Vector<double>::Unit(p.size(), j));
    const double nome = p[place::nome];
    for (Index i = 0; i < times.size(); ++i) {
      const Moment at = moment(times[i], envelope);
      double value = 0;
      terms_at(at, nome, [&](Index j, double term) { value += p[j] * (all(i, j) = term); });
      double by_phase = 0;
      for (Index k = 1, j = place::harmonics; k <= harmonics; ++k, j += 2)
        by_phase += static_cast<double>(k) * (p[j + 1] * all(i, j) - p[j] * all(i, j + 1));
      Moment larger = at;
      larger.amplitude += nudge;
      const double by_amplitude = (value_at(larger, nome, p) - value) / nudge;
      const double by_across =
          by_phase * at.amplitude / (square(at.amplitude) + square(at.across) + 1e-300);
      const double phase = envelope(at.time).phase;
      for (std::size_t m = 0; m < moving.size(); ++m) {
        const Envelope::Point there = moved[m](at.time);
        const double across = moved[m].quadrature(there.amplitude, waveform.derivatives);
        all(i, moving[m]) = (by_amplitude * (there.amplitude - at.amplitude) +
                             by_phase * (there.phase - phase) + by_across * (across - at.across)) /
                            nudge;
      }
      all(i, place::nome) += (value_at(at, nome + nudge, p) - value) / nudge;
    }
  }

  /// The model less the readings.
  [[nodiscard]] Vector<double> residuals(const Vector<double>& p) const {
    const Envelope envelope(p);
    if (!std::isfinite(envelope(1).phase)) return Vector<double>::Constant(times.size(), NAN);
    Vector<double> r(times.size());
    for (Index i = 0; i < r.size(); ++i)
      r[i] = value_at(moment(times[i], envelope), p[place::nome], p) - values[i];
    return r;
  }
};

}  // namespace hooke::recording::detail
