#pragma once

/// \file
/// A model from its Lagrangian L(q, v, t), by the Euler–Lagrange equations:
///
///     M v′ = ∂L/∂q − (v·∂/∂q + ∂/∂t) ∂L/∂v − c v + F,   M = ∂²L/∂v².
///
/// One evaluation of L over nested dual numbers gives every term. The energy is Jacobi's integral,
/// v·∂L/∂v − L, and a drive supplies the power F·v − ∂L/∂t.

#include <hooke/models/detail/coordinate_model.hpp>

namespace hooke {
namespace detail {

/// Its inner slopes are along each velocity, and then along the motion. Its outer ones are along
/// each coordinate, each velocity, and the time.
template <class S, std::size_t N>
using LagrangeNumber = Dual<Dual<S, N + 1>, 2 * N + 1>;

template <class Lagrangian, std::size_t N, class Numbers = std::array<LagrangeNumber<double, N>, N>>
concept IsAutonomous = std::invocable<const Lagrangian&, const Numbers&, const Numbers&>;

/// Solves M x = b in place, for a symmetric M. x is NaN unless M is positive definite.
template <class S, std::size_t N>
void solve_definite(std::array<std::array<S, N>, N>& m, std::array<S, N>& b) {
  for (std::size_t k = 0; k < N; ++k) {
    m[k][k] = select(m[k][k] > S(0), 1 / m[k][k], S(std::numeric_limits<double>::quiet_NaN()));
    for (std::size_t i = k + 1; i < N; ++i) {
      const S factor = m[i][k] * m[k][k];
      for (std::size_t j = k + 1; j < N; ++j) m[i][j] -= factor * m[k][j];
      b[i] -= factor * b[k];
    }
  }
  for (std::size_t k = N; k-- > 0;) {
    for (std::size_t j = k + 1; j < N; ++j) b[k] -= m[k][j] * b[j];
    b[k] *= m[k][k];
  }
}

}  // namespace detail

/// Made by `from_lagrangian`.
template <std::size_t N, class Lagrangian, class Force>
class LagrangianModel
    : public detail::CoordinateModel<
          N, !detail::IsAutonomous<Lagrangian, N> || !std::same_as<Force, detail::Absent>, double> {
  static constexpr bool steady = detail::IsAutonomous<Lagrangian, N>;
  static constexpr bool forced = !std::same_as<Force, detail::Absent>;
  static constexpr std::size_t times = forced || !steady ? 1 : 0;
  using Base = detail::CoordinateModel<N, times == 1, double>;
  using Base::n;
  template <class S>
  using StateOver = typename Base::template StateOver<S>;

 public:
  using typename Base::State;

  LagrangianModel(Lagrangian lagrangian, Force force, const PotentialOptions<N>& options)
      : Base(options), lagrangian_(std::move(lagrangian)), force_(std::move(force)) {
    this->find_rest(*this);
  }

  template <class S, class... Time>
    requires(sizeof...(Time) == times)
  HOOKE_FLATTEN void derivative(const std::type_identity_t<StateOver<S>>& y, StateOver<S>& dy,
                                const Time&... time) const {
    const S t = detail::time_in<S>(time...);
    const auto slope = evaluate<S>(y, t).slope;
    std::array<S, N> force{};
    if constexpr (forced) force = Base::applied(force_, y, t);
    std::array<std::array<S, N>, N> mass;
    S drag_power = 0;
    S drive_power = -slope[2 * N].value;
    for (std::size_t i = 0; i < N; ++i) {
      const S rate = y.data()[N + i];
      const S drag = this->options().damping[i] * rate;
      drag_power += drag * rate;
      drive_power += force[i] * rate;
      force[i] += slope[i].value - slope[N + i].slope[N] - drag;
      std::copy_n(slope[N + i].slope.begin(), N, mass[i].begin());
    }
    detail::solve_definite(mass, force);
    for (std::size_t i = 0; i < N; ++i) {
      dy.data()[i] = y.data()[N + i];
      dy.data()[N + i] = force[i];
    }
    Base::lost.write(dy, drag_power);
    if constexpr (times == 1) Base::gained.write(dy, drive_power);
  }

  /// ½ v·M v, at t = 0.
  [[nodiscard]] double kinetic_energy(const State& y) const {
    return detail::quadratic_form(mass_matrix(y), y.template segment<n>(n)) / 2;
  }

  /// Above the equilibrium at t = 0, if there is one.
  template <class... Time>
    requires(sizeof...(Time) == 1 || steady)
  [[nodiscard]] double energy(const State& y, const Time&... time) const {
    const auto l = evaluate<double>(y, detail::time_in<double>(time...)).value;
    double sum = -l.value - this->rest_potential();
    for (std::size_t i = 0; i < N; ++i) sum += y.data()[N + i] * l.slope[i];
    return sum;
  }

  [[nodiscard]] Pace pace(const State& start) const {
    if (!detail::BandCholesky::of(mass_matrix(start))) {
      throw BadInput("start",
                     "some motion has no kinetic energy at the start: every coordinate needs "
                     "inertia, and angles fail at a pole");
    }
    return this->pace_of(*this, start);
  }

  /// −L at a standstill, at t = 0.
  template <class S>
  [[nodiscard]] S potential(const StateOver<S>& y) const {
    return -at_standstill(y).value.value;
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const StateOver<S>& y) const {
    const auto slope = at_standstill(y).slope;
    Vector<S> result(n);
    for (std::size_t i = 0; i < N; ++i) result.data()[i] = -slope[i].value;
    return result;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    const auto slope = evaluate<double>(y, 0).slope;
    BandMatrix matrix(n, n);
    matrix.for_each_index([&](Index i, Index j) {
      matrix(i, j) = slope[N + static_cast<std::size_t>(i)].slope[static_cast<std::size_t>(j)];
    });
    return matrix;
  }

  /// Whether ∂²L/∂q∂v has an antisymmetric part.
  [[nodiscard]] bool is_gyroscopic(const State& y) const {
    const auto slope = at_standstill(y).slope;
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double a = slope[i].slope[j];
        const double b = slope[j].slope[i];
        if (abs(a - b) > 1e-12 * (abs(a) + abs(b))) return true;
      }
    }
    return false;
  }

 private:
  template <class S, class Number = detail::LagrangeNumber<S, N>>
  [[nodiscard]] Number evaluate(const StateOver<S>& y, [[maybe_unused]] const S& time) const {
    const auto variable = [](const S& value, std::size_t outer, std::size_t inner, const S& rate) {
      Number x = Number::variable(value, outer);
      x.value.slope[inner] = rate;
      return x;
    };
    const S* const at = y.data();
    const auto q = detail::tabulate<N>([&](auto i) { return variable(at[i], i, N, at[N + i]); });
    const auto v = detail::tabulate<N>([&](auto i) { return variable(at[N + i], N + i, i, 1); });
    if constexpr (steady) {
      return lagrangian_(q, v);
    } else {
      return lagrangian_(q, v, variable(time, 2 * N, N, 1));
    }
  }

  template <class S>
  [[nodiscard]] auto at_standstill(StateOver<S> y) const {
    y.template segment<n>(n).setZero();
    return evaluate<S>(y, 0);
  }

  Lagrangian lagrangian_;
  Force force_;
};

/// A model of N coordinates with the applied forces of `from_potential`. `lagrangian(q, v)` or
/// `lagrangian(q, v, t)` returns the kinetic less the potential energy, and follows the rules of
/// that function's energy. The model has the same members, but no Verlet. \throws BadInput
template <std::size_t N, class Lagrangian, class Force>
  requires(!std::same_as<Force, PotentialOptions<N>>)
auto from_lagrangian(Lagrangian lagrangian, Force force, const PotentialOptions<N>& options = {}) {
  using Numbers = std::array<detail::LagrangeNumber<double, N>, N>;
  if constexpr (!detail::IsAutonomous<Lagrangian, N> &&
                !std::invocable<const Lagrangian&, Numbers, Numbers,
                                typename Numbers::value_type>) {
    static_assert(detail::never<Lagrangian>,
                  "the Lagrangian must take (q, v) or (q, v, t), each as const auto&");
  } else {
    return LagrangianModel<N, Lagrangian, Force>(std::move(lagrangian), std::move(force), options);
  }
}

/// The same, with no applied forces.
template <std::size_t N, class Lagrangian>
auto from_lagrangian(Lagrangian lagrangian, const PotentialOptions<N>& options = {}) {
  return from_lagrangian<N>(std::move(lagrangian), detail::Absent{}, options);
}

}  // namespace hooke
