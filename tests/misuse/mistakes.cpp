// Each block makes one mistake, and check.cmake looks at what the compiler says about it.

#include <hooke/analysis/gradient_check.hpp>
#include <hooke/models/from_potential.hpp>

using State = hooke::Vector<double, 2>;

template <int>
struct Plain {
  using State = ::State;
  void derivative(const State& y, State& dy) const { dy = y; }
};

// says: void derivative(const State& y, State& dy) const
struct NotConst {
  using State = ::State;
  void derivative(const State& y, State& dy) { dy = y; }
};
const hooke::Rk4 rk4(NotConst{});

// says: using State =
struct Stateless {};
const hooke::Rk4 stateless(Stateless{});

// says: void kick(State& y, double h) const
struct OnlyDrifts : Plain<0> {
  void drift(State& y, double h) const { y[0] += h; }
};
const hooke::Verlet verlet(OnlyDrifts{});

// says: with a last argument double t if it depends on the time
struct TimeFirst {
  using State = ::State;
  void derivative(double t, const State& y, State& dy) const { dy = t * y; }
};
const auto run =
    hooke::simulate(TimeFirst{}, State(), {.duration = 1}, [](double, const State&) {});

// says: hooke::Index coordinates() const
const auto found = hooke::modes(Plain<2>{});

// says: potential(y) const, for a state of any scalar
struct OnlyDoubles : Plain<3> {
  static hooke::Index coordinates() { return 2; }
  static State rest_guess() { return State::Zero(); }
  template <class S, class Move>
  static auto displaced(const hooke::Vector<S, 2>& y, const hooke::Vector<Move>& move) {
    return hooke::Vector<Move, 2>(y.template cast<Move>() + move);
  }
  static double potential(const std::same_as<State> auto& y) { return y[0]; }
};
const auto check = hooke::check_gradient(OnlyDoubles{}, State());

// says: the energy must take its coordinates as one const auto&
void plain_doubles() {
  hooke::from_potential({1.0}, [](double x) { return x * x; });
}

// says: the energy must return the coordinates' own type
void no_slope() {
  hooke::from_potential({1.0}, [](const auto& q) { return q[0].value; });
}
