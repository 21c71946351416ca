#pragma once

/// \file
/// What the models of `from_potential` and `from_lagrangian` share: N generalised coordinates in a
/// state, their applied forces, and the equilibrium from which their energy is measured.

#include <hooke/analysis/run.hpp>
#include <hooke/models/in_lanes.hpp>

namespace hooke {

/// What `from_potential` and `from_lagrangian` may be told besides the energy.
template <std::size_t N>
struct PotentialOptions {
  std::array<double, N> rest_guess{};  ///< Where the search for the equilibrium begins
  std::array<double, N> damping{};     ///< cᵢ, a linear dashpot on each coordinate
};

namespace detail {

/// The array of `element(i)`.
template <std::size_t N, class Element>
auto tabulate(const Element& element) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::array<decltype(element(N)), N>{element(I)...};
  }(std::make_index_sequence<N>());
}

/// The time, among arguments that hold it or nothing.
template <class S>
S time_in() {
  return S(0);
}
template <class S, class Time>
S time_in(const Time& time) {
  return S(time);
}

/// The state is the coordinates, their rates, the work lost and, with a drive, the work supplied.
template <std::size_t N, bool IsDriven, class T>
class CoordinateModel {
 protected:
  static constexpr int n = static_cast<int>(N);
  static constexpr Entry lost{2 * n};
  static constexpr Entry gained{lost.end()};
  template <class S>
  using StateOver = Vector<S, 2 * n + (IsDriven ? 2 : 1)>;

 public:
  using State = StateOver<T>;
  using Coordinates = std::array<T, N>;

  [[nodiscard]] static State state_at(const Coordinates& position,
                                      const Coordinates& velocity = {}) {
    State y = State::Zero();
    std::ranges::copy(position, y.data());
    std::ranges::copy(velocity, y.data() + n);
    return y;
  }
  [[nodiscard]] static Coordinates position(const State& y) {
    return tabulate<N>([&](auto i) { return y.data()[i]; });
  }
  [[nodiscard]] static Coordinates velocity(const State& y) {
    return tabulate<N>([&](auto i) { return y.data()[N + i]; });
  }

  [[nodiscard]] static T dissipated(const State& y) { return lost(y); }
  template <bool HasDrive = IsDriven>
    requires HasDrive
  [[nodiscard]] static T supplied(const State& y) {
    return gained(y);
  }
  [[nodiscard]] double energy_noise() const { return noise_; }

  static Index coordinates() { return n; }
  [[nodiscard]] State rest_guess() const { return state_at(options_.rest_guess); }

  template <class S>
  [[nodiscard]] static auto displaced(const State& y, const Vector<S>& move) {
    StateOver<S> moved;
    for (int i = 0; i < y.size(); ++i) moved[i] = i < n ? y[i] + move[i] : S(y[i]);
    return moved;
  }

 protected:
  CoordinateModel() = default;

  /// \throws BadInput
  explicit CoordinateModel(const PotentialOptions<N>& options) : options_(options) {
    for (std::size_t i = 0; i < N; ++i) {
      require(text("rest_guess[", i, "]"), options.rest_guess[i], "", {-1e150, 1e150});
      require(text("damping[", i, "]"), options.damping[i], "", {0, 1e150});
    }
  }

  /// An orbit or a fall has no rest. Its energy is then measured from the potential's own zero.
  template <class Model>
  void find_rest(const Model& model) {
    const auto rest = detail::find_rest(model);
    if (rest.status != Status::converged) return;
    rest_potential_ = model.potential(rest.point);
    const Linearisation linear = linearise(model, rest.point);
    at_rest_ = linear_pace(linear);
    noise_ = abs(rest_potential_);
    for (int i = 0; i < n; ++i) noise_ += abs(linear.stiffness(i, i)) * square(rest.point[i]);
    noise_ *= 1e-14;
  }

  /// \throws BadInput if the energy has no finite slope and curvature at the start.
  template <class Model>
  [[nodiscard]] Pace pace_of(const Model& model, const State& start) const {
    Pace found = with_start(at_rest_, linearise(model, start), model.potential(start));
    BandMatrix dashpots(n, 0);
    for (int i = 0; i < n; ++i) dashpots(i, i) = options_.damping[static_cast<std::size_t>(i)];
    found.decay = highest_eigenvalue(dashpots, model.mass_matrix(start));
    // The modes know nothing of how fast the coordinates are thrown.
    const bool thrown = velocity(start) != Coordinates{};
    return with_trial(found, model, start, thrown);
  }

  /// The applied forces, from `force(t)` or `force(q, v, t)`. Like the energy, they see dual
  /// numbers, since an unqualified `abs` of a plain double may be the integer one.
  template <class Force, class S>
  static std::array<S, N> applied(const Force& force, const StateOver<S>& y, const S& time) {
    using Number = Dual<S, 0>;
    using Numbers = std::array<Number, N>;
    const Numbers q = tabulate<N>([&](auto i) { return Number(y.data()[i]); });
    const Numbers v = tabulate<N>([&](auto i) { return Number(y.data()[N + i]); });
    const auto result = [&] {
      if constexpr (std::invocable<const Force&, const Number&>) {
        return force(Number(time));
      } else if constexpr (std::invocable<const Force&, Numbers, Numbers, const Number&>) {
        return force(q, v, Number(time));
      } else if constexpr (std::invocable<const Force&, double>) {
        return force(plain(time));
      } else {
        static_assert(std::invocable<const Force&, const Numbers&, const Numbers&, double>,
                      "the forces must take (t) or (q, v, t), with q and v as const auto&");
        return force(q, v, plain(time));
      }
    }();
    if constexpr (std::convertible_to<decltype(result), Number>) {
      static_assert(N == 1, "the forces must return a std::array, with one for each coordinate");
      return {Number(result).value};
    } else {
      static_assert(std::tuple_size_v<decltype(result)> == N,
                    "the forces must return a std::array, with one for each coordinate");
      return tabulate<N>([&](auto i) { return Number(result[i]).value; });
    }
  }

  [[nodiscard]] const PotentialOptions<N>& options() const { return options_; }
  [[nodiscard]] double rest_potential() const { return rest_potential_; }

 private:
  template <class S>
  static double plain(const S& number) {
    if constexpr (std::floating_point<S>) {
      return number;
    } else {
      return plain(number.value);
    }
  }

  PotentialOptions<N> options_;
  Pace at_rest_;
  double rest_potential_ = 0;
  double noise_ = 0;
};

}  // namespace detail
}  // namespace hooke
