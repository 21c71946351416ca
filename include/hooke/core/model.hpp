#pragma once

/// \file
/// What a model provides, and so which algorithms it gets. A model never changes after it is
/// made, and all of its history is in its state. Every member is const or static.
///
/// The concepts name the kinds of physics. The manual's page "Your own model" lists the other
/// members that a model may have, which refine a check or save time.
///
/// A driven model takes the time as a last argument of `derivative`, `kick`, `damp`, `project` and
/// `energy`, in as many of them as need it.

#include <concepts>
#include <hooke/core/band_matrix.hpp>
#include <hooke/core/dual.hpp>
#include <hooke/core/state.hpp>
#include <optional>
#include <string>
#include <utility>

namespace hooke {

template <class Model>
using StateOf = typename Model::State;

template <class Model>
using ScalarOf = typename StateOf<Model>::Scalar;

namespace detail {

// Defines `name(model, time, arguments...)`, which calls the member of that name and passes the
// time on if the member needs it.
#define HOOKE_AT_TIME(name)                                                  \
  template <class M, class T, class... A>                                    \
    requires requires(const M& model, A&... a) { model.name(a...); } ||      \
             requires(const M& model, A&... a, T t) { model.name(a..., t); } \
  auto name(const M& model, [[maybe_unused]] const T& time, A&&... a) {      \
    if constexpr (requires { model.name(a...); }) {                          \
      return model.name(a...);                                               \
    } else {                                                                 \
      return model.name(a..., time);                                         \
    }                                                                        \
  }
HOOKE_AT_TIME(derivative)
HOOKE_AT_TIME(euler)
HOOKE_AT_TIME(kick)
HOOKE_AT_TIME(damp)
HOOKE_AT_TIME(project)
HOOKE_AT_TIME(energy)
#undef HOOKE_AT_TIME

}  // namespace detail

/// dy/dt = f(y) as `derivative(y, dy)`, or f(y, t) as `derivative(y, dy, t)`, on a flat Eigen
/// vector. It gets `simulate`, RK4 and Gauss's method.
template <class Model>
concept System = requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& dy,
                          const ScalarOf<Model>& t) { detail::derivative(model, t, y, dy); };

/// `drift(y, h)` moves the state as if there were no force, and `kick(y, h)` adds to its velocities
/// what the forces other than damping give in that time. It gets Verlet.
template <class Model>
concept Splittable = requires(const Model& model, StateOf<Model>& y, const ScalarOf<Model>& h) {
  model.drift(y, h);
  detail::kick(model, h, y, h);
};

/// The damping of a `Splittable` model: `damp(y, h, out)` adds to `out` h times the rates that
/// damping causes at `y`.
template <class Model>
concept Damped = requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& out,
                          const ScalarOf<Model>& h) { detail::damp(model, h, y, h, out); };

/// `project(y)` runs after each step, to renormalise quaternions or to meet a constraint.
template <class Model>
concept Projected = requires(const Model& model, StateOf<Model>& y, const ScalarOf<Model>& t) {
  detail::project(model, t, y);
};

/// `energy(y)` is the energy above rest. Runs are audited against it, and against the work that
/// `dissipated(y)` and `supplied(y)` report, if the model has them.
template <class Model>
concept Audited = requires(const Model& model, const StateOf<Model>& y, const ScalarOf<Model>& t) {
  { detail::energy(model, t, y) } -> std::convertible_to<ScalarOf<Model>>;
};

/// A model with a potential. It gets equilibrium, modes, a stable step and a gradient check.
///
/// - `coordinates()` counts its degrees of freedom.
/// - `rest_guess()` is the state from which the search for the equilibrium begins.
/// - `displaced(y, move)` moves a state along the coordinates, and has the scalar type of the move.
/// - `potential(y)` and `gradient(y)`, along those coordinates, take states of dual numbers too.
/// - `mass_matrix(y)` is a `BandMatrix` or a dense Eigen matrix.
template <class Model>
concept Conservative = requires(const Model& model, const StateOf<Model>& y,
                                const Vector<double>& move, const Vector<Dual<>>& dual_move) {
  { model.coordinates() } -> std::convertible_to<Index>;
  { model.rest_guess() } -> std::convertible_to<StateOf<Model>>;
  { model.displaced(y, move) } -> std::convertible_to<StateOf<Model>>;
  { model.potential(model.displaced(y, dual_move)) } -> std::convertible_to<Dual<>>;
  { model.gradient(model.displaced(y, dual_move)) } -> std::convertible_to<Vector<Dual<>>>;
  { model.mass_matrix(y) } -> std::convertible_to<BandMatrix>;
};

/// The time scales of a run, from which its step is chosen. Each rate is in 1/s. A model may state
/// its own, as `pace(start)`.
struct Pace {
  double at_rest = 0;   ///< The highest ω of small oscillations
  double in_reach = 0;  ///< The highest ω in the states that the start's energy leads to
  double decay = 0;     ///< The fastest rate of the linear dashpots
  double possible = 0;  ///< The fastest rate of an event that may not happen, such as an impact
  double turn = 0;      ///< The fastest spin
  /// The ω of the motion that the steps must follow closely; the rates above need only be stable.
  /// By default, the larger of `at_rest` and `in_reach`, or `decay` if both are 0.
  std::optional<double> followed{};
  /// s. If it is given, it stands in for the step that `followed` asks for.
  std::optional<double> longest_step{};
  double clash = 0;  ///< The fastest rate in a clash, for a model that counts those
};

/// Which forces a kernel is to add up.
enum class Forces : unsigned char { conservative, damping, all };

namespace detail {

/// s. The shipped rigs are of a laboratory's size, and no step of theirs is longer than this.
inline constexpr double laboratory_step = 1e-3;

template <class Model>
inline constexpr bool needs_time =
    System<Model> && !requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& dy) {
      model.derivative(y, dy);
    };

template <class Model>
inline constexpr bool is_supplied = requires(const Model& m, StateOf<Model> y) { m.supplied(y); };

/// Whether `damp` has anything to do.
template <class Model>
bool is_damped([[maybe_unused]] const Model& model) {
  if constexpr (requires { model.is_damped(); }) return model.is_damped();
  return true;
}

}  // namespace detail
}  // namespace hooke
