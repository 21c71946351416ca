// Each block nearly has an optional member, and near_misses.cmake looks at the compiler's warning.

#include <hooke/integrate/rk4.hpp>

using State = hooke::Vector<double, 2>;

struct Plain {
  using State = ::State;
  void derivative(const State& y, State& dy) const { dy = y; }
};
struct Split : Plain {
  void drift(State& y, double h) const { y[0] += h; }
  void kick(State& y, double h) const { y[1] += h; }
};
const hooke::Rk4 sound(Split{});

// says: double energy(const State& y) const
struct EnergyNotConst : Plain {
  double energy(const State& y) { return y[0]; }
};
const hooke::Rk4 energy(EnergyNotConst{});

// says: void project(State& y) const
struct ProjectNotConst : Plain {
  void project(State& y) { y.normalize(); }
};
const hooke::Rk4 project(ProjectNotConst{});

// says: void damp(const State& y, double h, State& out) const
struct DampInPlace : Split {
  void damp(State& y, double h) const { y[1] -= h; }
};
const hooke::Rk4 damp(DampInPlace{});

// says: and void drift(State& y, double h) const
struct OnlyKicks : Plain {
  void kick(State& y, double h) const { y[1] += h; }
};
const hooke::Rk4 kick(OnlyKicks{});

// says: void kick(State& y, double h, double t) const
struct KickWithoutDrive : Split {
  void derivative(const State& y, State& dy, double t) const { dy = t * y; }
};
const hooke::Rk4 drive(KickWithoutDrive{});

// says: outside_domain(const State& y) const
struct DomainAsBool : Plain {
  bool outside_domain(const State& y) const { return y[0] < 0; }
};
const hooke::Rk4 domain(DomainAsBool{});
