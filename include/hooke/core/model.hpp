#pragma once

/// \file
/// What a model provides, and so which algorithms it gets. A model never changes after it is
/// made, and all of its history is in its state. Every member is const or static.
///
/// A driven model takes the time as a last argument of `derivative`, `kick`, `damp` and `energy`,
/// in as many of them as need it.

#include <concepts>
#include <hooke/core/band_matrix.hpp>
#include <hooke/core/dual.hpp>
#include <hooke/core/pace.hpp>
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

// Each calls the member of its name, and passes the time on if the member needs it.
// clang-format off
template <class M, class Y, class T>
auto derivative(M& model, const Y& y, Y& dy, const T& /*time*/) -> decltype(void(model.derivative(y, dy))) { model.derivative(y, dy); }
template <class M, class Y, class T> requires(!requires(M& model, const Y& y, Y& dy) { model.derivative(y, dy); })
auto derivative(M& model, const Y& y, Y& dy, const T& time) -> decltype(void(model.derivative(y, dy, time))) { model.derivative(y, dy, time); }

template <class M, class Y, class T>
auto kick(M& model, Y& y, const T& h, const T& /*time*/) -> decltype(void(model.kick(y, h))) { model.kick(y, h); }
template <class M, class Y, class T> requires(!requires(M& model, Y& y, const T& h) { model.kick(y, h); })
auto kick(M& model, Y& y, const T& h, const T& time) -> decltype(void(model.kick(y, h, time))) { model.kick(y, h, time); }

template <class M, class Y, class T>
auto damp(M& model, const Y& y, const T& h, Y& out, const T& /*time*/) -> decltype(void(model.damp(y, h, out))) { model.damp(y, h, out); }
template <class M, class Y, class T> requires(!requires(M& model, const Y& y, const T& h, Y& out) { model.damp(y, h, out); })
auto damp(M& model, const Y& y, const T& h, Y& out, const T& time) -> decltype(void(model.damp(y, h, out, time))) { model.damp(y, h, out, time); }

template <class M, class Y, class T>
auto energy(M& model, const Y& y, const T& /*time*/) -> decltype(model.energy(y)) { return model.energy(y); }
template <class M, class Y, class T> requires(!requires(M& model, const Y& y) { model.energy(y); })
auto energy(M& model, const Y& y, const T& time) -> decltype(model.energy(y, time)) { return model.energy(y, time); }
// clang-format on

}  // namespace detail

/// \name The equations
/// \{

/// dy/dt = f(y) as `derivative(y, dy)`, or f(y, t) as `derivative(y, dy, t)`, on a flat Eigen
/// vector. It gets RK4, `simulate` and the real-time clock.
template <class Model>
concept System = requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& dy,
                          const ScalarOf<Model>& t) { detail::derivative(model, y, dy, t); };

/// A `System` whose `derivative` needs the time.
template <class Model>
concept TimeDependent = System<Model> && !requires(const Model& model, const StateOf<Model>& y,
                                                   StateOf<Model>& dy) { model.derivative(y, dy); };

/// `size()` counts the numbers of a state. A model needs it if its `State` has no fixed size.
template <class Model>
concept Sized = requires(const Model& model) {
  { model.size() } -> std::convertible_to<Index>;
};

/// \}
/// \name Physics: optional members that change the motion, or what is checked
/// \{

/// `project(y)` runs after each step, to renormalise quaternions or to meet a constraint.
template <class Model>
concept Projected = requires(const Model& model, StateOf<Model>& y) { model.project(y); };

/// `drift(y, h)` moves the state as if there were no force, and `kick(y, h)` adds to its velocities
/// what the forces other than damping give in that time. It gets Verlet.
template <class Model>
concept Splittable = requires(const Model& model, StateOf<Model>& y, const ScalarOf<Model>& h) {
  model.drift(y, h);
  detail::kick(model, y, h, h);
};

/// The damping of a `Splittable` model: `damp(y, h, out)` adds to `out` h times the rates that
/// damping causes at `y`.
template <class Model>
concept Damped = requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& out,
                          const ScalarOf<Model>& h) { detail::damp(model, y, h, out, h); };

/// `energy(y)` is the energy above rest. Runs are audited against it.
template <class Model>
concept Audited = requires(const Model& model, const StateOf<Model>& y, const ScalarOf<Model>& t) {
  { detail::energy(model, y, t) } -> std::convertible_to<ScalarOf<Model>>;
};

/// `dissipated(y)` is the work that has been lost so far, for the audit.
template <class Model>
concept Dissipative =
    requires(const Model& model, const StateOf<Model>& y) { model.dissipated(y); };

/// `supplied(y)` is the work that a drive has done so far, for the audit.
template <class Model>
concept Driven = requires(const Model& model, const StateOf<Model>& y) { model.supplied(y); };

/// `energy_noise()` is what rounding can do to the energy. The audit does not count that much.
template <class Model>
concept KnowsEnergyNoise = requires(const Model& model) { model.energy_noise(); };

/// `kinetic_energy(y)` gives the audit its scale when a model has no rest to measure energy from.
template <class Model>
concept KnowsKineticEnergy = requires(const Model& model, const StateOf<Model>& y) {
  { model.kinetic_energy(y) } -> std::convertible_to<double>;
};

/// `margin(y)` is a smooth function that falls below zero where the equations change, as when a
/// cord goes slack. `Gauss` then misses no such interval, however brief.
template <class Model>
concept Piecewise = requires(const Model& model, const StateOf<Model>& y) {
  { model.margin(y) } -> std::same_as<double>;
};

/// `path(y, out)` sets `out`, a `Vector<double>`, to the positions that a run's accuracy applies
/// to, all in one unit. Without it, each number of the state is held to its own size.
template <class Model>
concept HasPath = requires(const Model& model, const StateOf<Model>& y, Vector<double>& out) {
  model.path(y, out);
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

/// `is_gyroscopic(y)` says whether forces that do no work, such as Coriolis's, couple the small
/// oscillations about `y`. Then they are not normal modes, and `modes` refuses.
template <class Model>
concept MayBeGyroscopic = requires(const Model& model, const StateOf<Model>& y) {
  { model.is_gyroscopic(y) } -> std::convertible_to<bool>;
};

/// `instability(shape)` says in words what gives way in a mode that grows.
template <class Model>
concept ExplainsInstability = requires(const Model& model, const Vector<double>& shape) {
  { model.instability(shape) } -> std::convertible_to<std::string>;
};

/// `outside_domain(y)` says why the equations do not hold at `y`, if they do not.
template <class Model>
concept Bounded = requires(const Model& model, const StateOf<Model>& y) {
  { model.outside_domain(y) } -> std::convertible_to<std::optional<std::string>>;
};

/// `pace(start)` gives the fastest rates of a run from a start, from which its step is chosen.
template <class Model>
concept Paced = requires(const Model& model, const StateOf<Model>& start) {
  { model.pace(start) } -> std::convertible_to<Pace>;
};

/// \}
/// \name Speed: optional members that give the same results sooner
/// \{

/// `is_damped()` returns false to say that `damp` would do nothing, so that it is skipped.
template <class Model>
concept SkipsDamping = requires(const Model& model) {
  { model.is_damped() } -> std::convertible_to<bool>;
};

/// `bandwidth()` promises that no two coordinates farther apart than that interact.
template <class Model>
concept Banded = requires(const Model& model) { model.bandwidth(); };

/// `stiffness_matrix(y)` gives the potential's second derivatives, which otherwise come from dual
/// numbers through the whole `gradient`.
template <class Model>
concept KnowsStiffness = requires(const Model& model, const StateOf<Model>& y) {
  { model.stiffness_matrix(y) } -> std::convertible_to<BandMatrix>;
};

/// `euler(y, base, h, out)` writes out = base + h f(y) in one pass, for a faster RK4.
template <class Model>
concept FusesEuler = requires(const Model& model, StateOf<Model>& y, const ScalarOf<Model>& h) {
  model.euler(y, y, h, y);
};

/// `kick_and_drift(y, h)` does both in one pass, for a faster symplectic Euler.
template <class Model>
concept FusesKickAndDrift = requires(const Model& model, StateOf<Model>& y,
                                     const ScalarOf<Model>& h) { model.kick_and_drift(y, h); };

/// `static constexpr bool in_lanes = true` says that a `Gatherable` model does compile for lanes,
/// so that `Integrator::gauss` may put its stages in them.
template <class Model>
concept InvitesLanes = requires { requires Model::in_lanes; };

/// `shares_lanes_with(other)` says which models of a `Gatherable` type can share SIMD lanes.
template <class Model>
concept ChoosesLaneMates = requires(const Model& model) { model.shares_lanes_with(model); };

/// \}

/// Which forces a kernel is to add up.
enum class Forces : unsigned char { conservative, damping, all };

namespace detail {

/// Whether `damp` has anything to do.
template <Damped Model>
bool is_damped([[maybe_unused]] const Model& model) {
  if constexpr (SkipsDamping<Model>) return model.is_damped();
  return true;
}

}  // namespace detail
}  // namespace hooke
