#pragma once

/// \file
/// A model from its inertias and its energy: mᵢ qᵢ″ = −∂U/∂qᵢ − cᵢ qᵢ′ + Fᵢ, with the slopes by
/// dual numbers. A drive supplies the power ∂U/∂t + F·q′.

#include <hooke/models/detail/coordinate_model.hpp>

namespace hooke {
namespace detail {

template <class Energy, std::size_t N, class S = double>
concept IsSteady = std::invocable<const Energy&, const std::array<Dual<S, N>, N>&>;

template <class Energy, class Force, std::size_t N, class S>
inline constexpr bool is_driven = !IsSteady<Energy, N, S> || !std::same_as<Force, Absent>;

}  // namespace detail

/// Made by `from_potential`. If it is driven, `derivative`, `kick` and `energy` take the time too.
template <std::size_t N, class Energy, class Force = detail::Absent, Scalar T = double>
class PotentialModel
    : public detail::CoordinateModel<N, detail::is_driven<Energy, Force, N, T>, T> {
  static constexpr bool steady = detail::IsSteady<Energy, N, T>;
  static constexpr bool forced = !std::same_as<Force, detail::Absent>;
  static constexpr std::size_t times = detail::is_driven<Energy, Force, N, T> ? 1 : 0;
  using Base = detail::CoordinateModel<N, times == 1, T>;
  using Base::gained;
  using Base::lost;
  using Base::n;
  template <class S>
  using StateOver = typename Base::template StateOver<S>;

 public:
  using typename Base::Coordinates;
  using typename Base::State;
  /// The same model in lanes, if its functions are `in_lanes`.
  template <class S, class E = Energy, class F = Force>
  using Over = PotentialModel<N, detail::InLanesOver<E, S>, detail::InLanesOver<F, S>, S>;

  /// \throws BadInput
  PotentialModel(const Coordinates& inertias, Energy energy, const PotentialOptions<N>& options,
                 Force force = {})
      : Base(options), energy_(std::move(energy)), force_(std::move(force)), inertias_(inertias) {
    for (std::size_t i = 0; i < N; ++i) {
      detail::require(detail::text("inertias[", i, "]"), inertias[i], "", detail::positive_range);
      inverse_inertias_[i] = 1 / inertias[i];
      damping_[i] = options.damping[i];
      damped_ = damped_ || damping_[i] > 0;
    }
    this->find_rest(*this);
  }

  /// One model in each lane. It can only be stepped.
  template <class E, class F>
  explicit PotentialModel(std::span<const PotentialModel<N, E, F>* const> models)
    requires(!std::same_as<T, double>)
      : energy_(detail::gather_function<T>(models, &PotentialModel<N, E, F>::energy_)),
        force_(detail::gather_function<T>(models, &PotentialModel<N, E, F>::force_)) {
    for (std::size_t lane = 0; lane < T::width; ++lane) {
      for (std::size_t i = 0; i < N; ++i) {
        inverse_inertias_[i].set(lane, models[lane]->inverse_inertias_[i]);
        damping_[i].set(lane, models[lane]->damping_[i]);
      }
      damped_ = damped_ || models[lane]->damped_;
    }
  }

  /// The states may be of dual numbers too.
  template <class S, class... Time>
    requires(sizeof...(Time) == times)
  HOOKE_FLATTEN void derivative(const std::type_identity_t<StateOver<S>>& y, StateOver<S>& dy,
                                const Time&... time) const {
    // Adding to −0 is free, and adding to 0 is not.
    for (int i = 0; i < dy.size(); ++i) dy[i] = i < n ? y[n + i] : S(-0.0);
    push<S>(y, 1, dy, detail::time_in<S>(time...));
    if (is_damped()) dampers<S>(y, 1, dy, detail::time_in<S>(time...));
  }

  static void drift(State& y, const T& h) {
    for (int i = 0; i < n; ++i) y[i] += h * y[n + i];
  }
  template <class... Time>
    requires(sizeof...(Time) == times)
  HOOKE_FLATTEN void kick(State& y, const T& h, const Time&... time) const {
    push<T>(y, h, y, detail::time_in<T>(time...));
  }
  /// Applied forces may depend on the velocities, so they act with the damping.
  [[nodiscard]] bool is_damped() const { return forced || damped_; }
  template <class... Time>
    requires(sizeof...(Time) == times)
  void damp(const State& y, const T& h, State& out, const Time&... time) const {
    dampers<T>(y, h, out, detail::time_in<T>(time...));
  }

  [[nodiscard]] T kinetic_energy(const State& y) const {
    T twice = 0;
    for (std::size_t i = 0; i < N; ++i) twice += inertias_[i] * square(y.data()[N + i]);
    return twice / 2;
  }

  /// Above the equilibrium at t = 0, if there is one. The time is needed if the potential has it.
  template <class... Time>
    requires(sizeof...(Time) == 1 || steady)
  [[nodiscard]] T energy(const State& y, const Time&... time) const {
    return (evaluate<T>(y, detail::time_in<T>(time...)).value - this->rest_potential()) +
           kinetic_energy(y);
  }

  /// \throws BadInput if the energy has no finite slope and curvature at the start.
  [[nodiscard]] Pace pace(const State& start) const { return this->pace_of(*this, start); }

  /// Each coordinate is weighted by the root of its inertia, which gives them one unit.
  void path(const State& y, Vector<double>& out) const
    requires std::same_as<T, double>
  {
    out.resize(n);
    for (std::size_t i = 0; i < N; ++i) out.data()[i] = sqrt(inertias_[i]) * y.data()[i];
  }

  /// At t = 0, and without the applied forces.
  template <class S>
  [[nodiscard]] S potential(const StateOver<S>& y) const {
    return evaluate<S>(y, 0).value;
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const StateOver<S>& y) const {
    Vector<S> result(n);
    std::copy_n(evaluate<S>(y, 0).slope.begin(), n, result.data());
    return result;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& /*y*/) const {
    BandMatrix matrix(n, 0);
    for (int i = 0; i < n; ++i) matrix(i, i) = inertias_[static_cast<std::size_t>(i)];
    return matrix;
  }

 private:
  template <std::size_t, class, class, Scalar>
  friend class PotentialModel;

  /// The energy never sees a plain double, for which an unqualified `abs` may be the integer one.
  template <class S, class Number = Dual<S, steady ? N : N + 1>>
  [[nodiscard]] Number evaluate(const StateOver<S>& y, [[maybe_unused]] const S& time) const {
    const auto q = detail::tabulate<N>([&](auto i) { return Number::variable(y.data()[i], i); });
    if constexpr (steady) {
      return energy_(q);
    } else {
      return energy_(q, Number::variable(time, N));
    }
  }

  template <class S>
  void push(const StateOver<S>& y, const S& h, StateOver<S>& out, const S& time) const {
    const auto slope = evaluate<S>(y, time).slope;
    for (std::size_t i = 0; i < N; ++i) out.data()[N + i] -= h * inverse_inertias_[i] * slope[i];
    if constexpr (!steady) gained.add(out, h * slope[N]);
  }

  /// The dashpots and the applied forces. `out` may be `y`.
  template <class S>
  void dampers(const StateOver<S>& y, const S& h, StateOver<S>& out,
               [[maybe_unused]] const S& time) const {
    std::array<S, N> force{};
    if constexpr (forced) force = Base::applied(force_, y, time);
    for (std::size_t i = 0; i < N; ++i) {
      const S rate = y.data()[N + i];
      const S impulse = h * damping_[i] * rate;
      out.data()[N + i] -= inverse_inertias_[i] * impulse;
      lost.add(out, impulse * rate);
      if constexpr (forced) {
        out.data()[N + i] += inverse_inertias_[i] * h * force[i];
        gained.add(out, h * force[i] * rate);
      }
    }
  }

  Energy energy_;
  Force force_;
  Coordinates inertias_{};
  Coordinates inverse_inertias_{};
  Coordinates damping_{};
  bool damped_ = false;
};

namespace detail {

template <std::size_t N, class Energy, class Force>
auto potential_model(const std::array<double, N>& inertias, Energy energy, Force force,
                     const PotentialOptions<N>& options) {
  using Number = Dual<double, IsSteady<Energy, N> ? N : N + 1>;
  using Point = std::array<Number, N>;
  using Call =
      std::conditional_t<IsSteady<Energy, N>, std::invoke_result<const Energy&, const Point&>,
                         std::invoke_result<const Energy&, const Point&, Number>>;
  if constexpr (!IsSteady<Energy, N> && !std::invocable<const Energy&, const Point&, Number>) {
    static_assert(never<Energy>,
                  "the energy must take its coordinates as one const auto&, and the time, if it "
                  "needs it, as another");
  } else if constexpr (!std::same_as<typename Call::type, Number>) {
    static_assert(never<Energy>,
                  "the energy must return the coordinates' own type: use auto, not double");
  } else {
    return PotentialModel<N, Energy, Force>(inertias, std::move(energy), options, std::move(force));
  }
}

}  // namespace detail

/// `energy(q)` or `energy(q, t)` takes a `std::array` of N dual numbers, and the time, each as
/// `const auto&`, and returns the potential energy. Call `sqrt`, `cos` and the like without
/// `std::`. It is copied with the model, so capture by value whatever does not outlive that.
/// \throws BadInput
template <std::size_t N, class Energy>
auto from_potential(const double (&inertias)[N],  // NOLINT(*-c-arrays): a list gives its length
                    Energy energy, const PotentialOptions<N>& options = {}) {
  return detail::potential_model(std::to_array(inertias), std::move(energy), detail::Absent{},
                                 options);
}

/// With applied forces: `force(t)` or `force(q, v, t)` returns a `std::array` with one for each
/// coordinate, or a number if there is only one. Their work is audited. \throws BadInput
template <std::size_t N, class Energy, class Force>
  requires(!std::same_as<Force, PotentialOptions<N>>)
auto from_potential(const double (&inertias)[N],  // NOLINT(*-c-arrays)
                    Energy energy, Force force, const PotentialOptions<N>& options = {}) {
  return detail::potential_model(std::to_array(inertias), std::move(energy), std::move(force),
                                 options);
}

}  // namespace hooke
