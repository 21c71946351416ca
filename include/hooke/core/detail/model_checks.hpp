#pragma once

/// \file
/// Checks of a model and of its states. A call with a model that misses a requirement lands on an
/// overload that names the first one missing, where the compiler would list every concept.

#include <hooke/core/detail/unused_members.hpp>
#include <hooke/core/error.hpp>

namespace hooke::detail {

/// False, but not before the template that asserts it is used.
template <class>
inline constexpr bool never = false;

enum class Need : unsigned char { system, splittable, conservative };

template <class M>
struct Has {
  static constexpr bool state = requires { typename ScalarOf<M>; };
  static constexpr bool drift = requires(const M& m, StateOf<M>& y) { m.drift(y, 1.0); };
  static constexpr bool coordinates = requires(const M& m) { Index{m.coordinates()}; };
  static constexpr bool rest_guess = requires(const M& m) { StateOf<M>(m.rest_guess()); };
  static constexpr bool displaced = requires(const M& m, Vector<double> a, Vector<Dual<>> b) {
    StateOf<M>(m.displaced(m.rest_guess(), a));
    m.displaced(m.rest_guess(), b);
  };
  static constexpr bool potential = requires(const M& m, Vector<Dual<>> b) {
    Dual<>(m.potential(m.displaced(m.rest_guess(), b)));
  };
  static constexpr bool gradient = requires(const M& m, Vector<Dual<>> b) {
    Vector<Dual<>>(m.gradient(m.displaced(m.rest_guess(), b)));
  };
};

template <class M, Need Needed>
constexpr bool name_missing() {
  if constexpr (!Has<M>::state) {
    static_assert(never<M>, "a model needs: using State = hooke::Vector<double, N>;");
  } else if constexpr (Needed == Need::splittable) {
    static_assert(Has<M>::drift, "a model needs: void drift(State& y, double h) const");
    static_assert(!Has<M>::drift, "a model needs: void kick(State& y, double h) const");
  } else if constexpr (Needed != Need::conservative && !System<M>) {
    static_assert(
        never<M>,
        "a model needs: void derivative(const State& y, State& dy) const, with a last argument "
        "double t if it depends on the time");
  } else if constexpr (!Has<M>::coordinates) {
    static_assert(never<M>, "a model needs: hooke::Index coordinates() const");
  } else if constexpr (!Has<M>::rest_guess) {
    static_assert(never<M>, "a model needs: State rest_guess() const");
  } else if constexpr (!Has<M>::displaced) {
    static_assert(never<M>, "a model needs: displaced(y, move) const, for a move of any scalar");
  } else if constexpr (!Has<M>::potential) {
    static_assert(never<M>, "a model needs: potential(y) const, for a state of any scalar");
  } else if constexpr (!Has<M>::gradient) {
    static_assert(never<M>, "a model needs: gradient(y) const, for a state of any scalar");
  } else {
    static_assert(never<M>, "a model needs: mass_matrix(y) const, a BandMatrix or an Eigen matrix");
  }
  return true;
}

/// Stands in for the model of a stepper, so that no other error follows.
template <class M, Need Needed>
struct StandIn {
  struct Stateless {
    using State = Vector<double, 1>;
  };
  using State = StateOf<std::conditional_t<Has<M>::state, M, Stateless>>;

  // Not in the class's body: Clang 19 instantiates that for sound models too.
  StandIn(const M& /*model*/) { static_assert(name_missing<M, Needed>()); }
  static void derivative(const State& /*y*/, State& /*dy*/) {}
  static void drift(State& /*y*/, double /*h*/) {}
  static void kick(State& /*y*/, double /*h*/) {}
  static Index size() { return 0; }
};

/// \throws BadInput unless the state has that many numbers.
inline void require_size(Index found, Index wanted) {
  if (found == wanted) return;
  throw BadInput("state", text("the state has ", found, " numbers, but the model's has ", wanted));
}

/// \throws BadInput unless the state has the model's size.
template <class Model>
void require_state([[maybe_unused]] const Model& model, [[maybe_unused]] const StateOf<Model>& y) {
  if constexpr (StateOf<Model>::SizeAtCompileTime == Eigen::Dynamic) {
    if constexpr (requires { model.size(); }) {
      require_size(y.size(), static_cast<Index>(model.size()));
    } else if constexpr (Has<Model>::rest_guess) {
      require_size(y.size(), StateOf<Model>(model.rest_guess()).size());
    }
  }
}

/// \throws BadInput unless the state has the model's size, and is finite.
template <class Model>
void require_start(const Model& model, const StateOf<Model>& y) {
  require_state(model, y);
  if (!all_finite(y)) throw BadInput("start", "the start is not finite");
}

}  // namespace hooke::detail
