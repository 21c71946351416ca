#pragma once

/// \file
/// What a model provides, and so which algorithms it gets. A model never changes after it is
/// made, and all of its history is in its state.

#include <concepts>
#include <hooke/core/band_matrix.hpp>
#include <hooke/core/dual.hpp>
#include <hooke/core/state.hpp>
#include <optional>
#include <string>

namespace hooke {

template <class Model>
using StateOf = typename Model::State;

template <class Model>
using ScalarOf = typename StateOf<Model>::Scalar;

/// dy/dt = f(y), on a flat Eigen vector. It gets RK4, `simulate` and the real-time clock.
template <class Model>
concept System = requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& dy) {
  model.derivative(y, dy);
};

/// `project(y)` runs after each step, to renormalise quaternions or to meet a constraint.
template <class Model>
concept Projected = requires(const Model& model, StateOf<Model>& y) { model.project(y); };

/// `drift(y, h)` moves the state as if there were no force, and `kick(y, h)` adds to its velocities
/// what the conservative forces give in that time. It gets Verlet.
template <class Model>
concept Splittable = requires(const Model& model, StateOf<Model>& y, const ScalarOf<Model>& h) {
  model.drift(y, h);
  model.kick(y, h);
};

/// The damping of a `Splittable` model: `damp(y, h, out)` adds to `out` h times the rates that
/// damping causes at `y`.
template <class Model>
concept Damped = requires(const Model& model, const StateOf<Model>& y, StateOf<Model>& out,
                          const ScalarOf<Model>& h) {
  { model.is_damped() } -> std::convertible_to<bool>;
  model.damp(y, h, out);
};

/// `energy(y)` is the energy above rest, and every run is audited against it. A model that loses
/// energy also has `dissipated(y)`, the work lost so far, and a driven one `supplied(y)`.
/// `energy_noise()`, if it exists, is what rounding can do to the energy; without it, a start with
/// exactly no energy is not audited.
template <class Model>
concept Audited = requires(const Model& model, const StateOf<Model>& y) {
  { model.energy(y) } -> std::convertible_to<ScalarOf<Model>>;
};

/// A model with a potential. It gets equilibrium, modes, a stable step and a gradient check.
///
/// - `coordinates()` counts its degrees of freedom.
/// - `displaced(y, move)` moves a state along them, and has the scalar type of the move.
/// - `potential(y)` and `gradient(y)`, along those coordinates, take states of dual numbers too.
/// - `mass_matrix(y)` is a `BandMatrix` or a dense Eigen matrix.
/// - `bandwidth()`, if it exists, promises that no two coordinates farther apart interact.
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

/// `outside_domain(y)` says why the equations do not hold at `y`, if they do not.
template <class Model>
concept Bounded = requires(const Model& model, const StateOf<Model>& y) {
  { model.outside_domain(y) } -> std::convertible_to<std::optional<std::string>>;
};

/// Which forces a kernel is to add up.
enum class Forces : unsigned char { conservative, damping, all };

}  // namespace hooke
