#pragma once

/// \file
/// A model from its inertias and its energy: mᵢ qᵢ″ = −∂U/∂qᵢ − cᵢ qᵢ′, with the forces by dual
/// numbers.
///
///     const auto pendulum = from_potential({1.0}, [](const auto& q) { return -9.81 * cos(q[0]);
///     }); simulate(pendulum, pendulum.state_at({0.5}), {.duration = 10}, observer);

#include <hooke/analysis/run.hpp>

namespace hooke {

/// What `from_potential` may be told besides the inertias and the energy.
template <std::size_t N>
struct PotentialOptions {
  std::array<double, N> rest_guess{};  ///< Where the search for the equilibrium begins
  std::array<double, N> damping{};     ///< cᵢ, a linear dashpot on each coordinate
};

/// Made by `from_potential`.
template <std::size_t N, class Energy>
class PotentialModel {
  static constexpr int n = static_cast<int>(N);
  static constexpr Entry lost{2 * n};

 public:
  using State = Vector<double, 2 * n + 1>;  ///< The coordinates, their rates, and the work lost
  using Coordinates = std::array<double, N>;

  /// \throws BadInput
  PotentialModel(const Coordinates& inertias, Energy energy, const PotentialOptions<N>& options)
      : energy_(std::move(energy)), inertias_(inertias), options_(options) {
    for (std::size_t i = 0; i < N; ++i) {
      detail::require(detail::text("inertias[", i, "]"), inertias[i], "", {1e-150, 1e150});
      detail::require(detail::text("damping[", i, "]"), options.damping[i], "", {0, 1e150});
      inverse_inertias_[i] = 1 / inertias[i];
      decay_ = std::max(decay_, options.damping[i] / inertias[i]);
    }
    // An orbit or a fall has no rest. Its energy is then measured from the potential's own zero.
    const auto rest = newton(detail::StaticProblem<PotentialModel>{this}, rest_guess());
    if (rest.status != Status::converged) return;
    rest_potential_ = potential(rest.point);
    const Linearisation linear = linearise(*this, rest.point);
    highest_at_rest_ = 2 * pi * highest_frequency(linear);
    noise_ = abs(rest_potential_);
    for (int i = 0; i < n; ++i) noise_ += abs(linear.stiffness(i, i)) * square(rest.point[i]);
    noise_ *= 1e-14;
  }

  [[nodiscard]] static State state_at(const Coordinates& position,
                                      const Coordinates& velocity = {}) {
    State y = State::Zero();
    std::ranges::copy(position, y.data());
    std::ranges::copy(velocity, y.data() + n);
    return y;
  }
  [[nodiscard]] static Coordinates position(const State& y) {
    return each([&](auto i) { return y.data()[i]; });
  }
  [[nodiscard]] static Coordinates velocity(const State& y) {
    return each([&](auto i) { return y.data()[N + i]; });
  }

  HOOKE_FLATTEN void derivative(const State& y, State& dy) const {
    for (int i = 0; i < n; ++i) {
      dy[i] = y[n + i];
      dy[n + i] = -0.0;  // Adding to −0 is free, and adding to 0 is not.
    }
    lost.write(dy, 0);
    push(y, 1, dy);
    if (is_damped()) damp(y, 1, dy);
  }

  static void drift(State& y, double h) {
    for (int i = 0; i < n; ++i) y[i] += h * y[n + i];
  }
  HOOKE_FLATTEN void kick(State& y, double h) const { push(y, h, y); }
  [[nodiscard]] bool is_damped() const { return decay_ > 0; }
  void damp(const State& y, double h, State& out) const {
    const Coordinates rate = velocity(y);
    for (std::size_t i = 0; i < N; ++i) {
      const double impulse = h * options_.damping[i] * rate[i];
      out.data()[N + i] -= inverse_inertias_[i] * impulse;
      lost.add(out, impulse * rate[i]);
    }
  }

  /// Above the equilibrium, if there is one.
  [[nodiscard]] double energy(const State& y) const {
    double sum = potential(y) - rest_potential_;
    for (std::size_t i = 0; i < N; ++i) sum += inertias_[i] * square(velocity(y)[i]) / 2;
    return sum;
  }
  [[nodiscard]] static double dissipated(const State& y) { return lost(y); }
  [[nodiscard]] double energy_noise() const { return noise_; }

  /// \throws BadInput if the energy has no finite slope and curvature at the start.
  [[nodiscard]] Pace pace(const State& start) const {
    const Linearisation linear = linearise(*this, start);
    if (!std::isfinite(potential(start)) || !linear.stiffness.is_finite()) {
      throw BadInput("start",
                     "the energy or one of its first two derivatives is not finite at "
                     "the start, as happens under a square root at 0");
    }
    return {highest_at_rest_, 2 * pi * highest_frequency(linear), decay_};
  }

  static Index coordinates() { return n; }
  [[nodiscard]] State rest_guess() const { return state_at(options_.rest_guess); }

  template <class S>
  [[nodiscard]] static auto displaced(const State& y, const Vector<S>& move) {
    Vector<S, 2 * n + 1> moved = y.template cast<S>();
    for (int i = 0; i < n; ++i) moved[i] += move[i];
    return moved;
  }

  template <class S>
  [[nodiscard]] S potential(const Vector<S, 2 * n + 1>& y) const {
    return evaluate(y).value;
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S, 2 * n + 1>& y) const {
    Vector<S> result(n);
    std::ranges::copy(evaluate(y).slope, result.data());
    return result;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& /*y*/) const {
    BandMatrix matrix(n, 0);
    for (int i = 0; i < n; ++i) matrix(i, i) = inertias_[static_cast<std::size_t>(i)];
    return matrix;
  }

 private:
  template <class Element>
  static auto each(const Element& element) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::array<decltype(element(N)), N>{element(I)...};
    }(std::make_index_sequence<N>());
  }

  /// The energy never sees a plain double, for which an unqualified `abs` may be the integer one.
  template <class S>
  [[nodiscard]] Dual<S, N> evaluate(const Vector<S, 2 * n + 1>& y) const {
    return energy_(each([&](auto i) { return Dual<S, N>::variable(y.data()[i], i); }));
  }

  void push(const State& y, double h, State& out) const {
    const Coordinates slope = evaluate(y).slope;
    for (std::size_t i = 0; i < N; ++i) out.data()[N + i] -= h * inverse_inertias_[i] * slope[i];
  }

  Energy energy_;
  Coordinates inertias_;
  Coordinates inverse_inertias_{};
  PotentialOptions<N> options_;
  double decay_ = 0;
  double rest_potential_ = 0;
  double highest_at_rest_ = 0;
  double noise_ = 0;
};

/// `energy(q)` takes a `std::array` of N dual numbers as `const auto&`, and returns the potential
/// energy. Call `sqrt`, `cos` and the like without `std::`. It is copied with the model, so capture
/// by value whatever does not outlive that. \throws BadInput
template <std::size_t N, class Energy>
auto from_potential(const double (&inertias)[N],  // NOLINT(*-c-arrays): a list gives its length
                    Energy energy, const PotentialOptions<N>& options = {}) {
  using Point = std::array<Dual<double, N>, N>;
  if constexpr (!std::invocable<const Energy&, const Point&>) {
    static_assert(detail::never<Energy>, "the energy must take its coordinates as one const auto&");
  } else if constexpr (!std::same_as<std::invoke_result_t<const Energy&, const Point&>,
                                     Dual<double, N>>) {
    static_assert(detail::never<Energy>,
                  "the energy must return the coordinates' own type: use auto, not double");
  } else {
    return PotentialModel<N, Energy>(std::to_array(inertias), std::move(energy), options);
  }
}

}  // namespace hooke
