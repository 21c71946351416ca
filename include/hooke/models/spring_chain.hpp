#pragma once

/// \file
/// Equal masses on equal springs between two walls: m xᵢ″ = k (xᵢ₋₁ − 2xᵢ + xᵢ₊₁) − m b xᵢ′.
///
/// Mode j of n masses has the shape sin(jπi/(n + 1)) and ω = 2 √(k/m) sin(jπ/(2(n + 1))).

#include <hooke/analysis/run.hpp>
#include <hooke/core/lanes.hpp>

namespace hooke {

/// The apparatus of a `SpringChain`.
struct ChainRig {
  int masses = 3;
  double mass = 1;     ///< kg
  double k = 60;       ///< N/m
  double damping = 0;  ///< b, 1/s
};

/// The chain is let go from a standstill: in a mode, by default the first, or with one mass
/// plucked.
struct ChainStart {
  double amplitude = 1;        ///< m
  std::optional<int> mode{};   ///< From 1
  std::optional<int> pluck{};  ///< From 1. Only this mass is moved.
};

// clang-format off
template <>
inline constexpr auto parameters<ChainRig> = std::to_array<Parameter<ChainRig>>({
    {"masses", member<&ChainRig::masses>, "", {1, 1e8}, {1, 40}, "masses between the walls"},
    {"mass", member<&ChainRig::mass>, "kg", {1e-30, 1e9}, {0.1, 5}, "mass of each"},
    {"k", member<&ChainRig::k>, "N/m", {1e-12, 1e12}, {5, 120}, "spring constant of each spring"},
    {"damping", member<&ChainRig::damping>, "1/s", {0, 1e9}, {0, 2}, "drag on each mass, over its momentum"},
});

template <>
inline constexpr auto parameters<ChainStart> = std::to_array<Parameter<ChainStart>>({
    {"amplitude", member<&ChainStart::amplitude>, "m", {-1e6, 1e6}, {0.1, 2}, "height of the mode's sine, or the plucked mass's offset"},
    {"mode", member<&ChainStart::mode>, "", {1, 1e8}, {1, 10}, "normal mode to start in; by default, the first"},
    {"pluck", member<&ChainStart::pluck>, "", {1, 1e8}, {1, 10}, "the one mass to move, in place of a mode"},
});
// clang-format on

/// Equal masses on equal springs between two walls.
class SpringChain {
 public:
  /// The work lost, the displacements with a 0 on each side for the walls, and the velocities.
  /// Both lists are padded to whole cache lines.
  using State = Vector<double>;
  using Start = ChainStart;

  /// \throws BadInput
  explicit SpringChain(const ChainRig& rig = {})
      : rig_(validated(rig)), n_(rig.masses), first_velocity_(first + (n_ / first + 1) * first) {}

  [[nodiscard]] const ChainRig& rig() const { return rig_; }
  [[nodiscard]] Index size() const { return first_velocity_ + n_ + first; }

  /// Of a mode, counted from 1; Hz. \throws BadInput
  [[nodiscard]] double frequency(int mode) const {
    return sqrt(rig_.k / rig_.mass) * sin(wave_number(mode) / 2) / pi;
  }

  /// \throws BadInput
  [[nodiscard]] State state_at(const ChainStart& given) const {
    const ChainStart start = validated(given);
    if (start.mode && start.pluck)
      throw BadInput("pluck", "mode and pluck contradict each other: give only one");
    State y = rest_guess();
    if (start.pluck) {
      detail::require("pluck", *start.pluck, "", {1, static_cast<double>(n_)}, true);
      position(y)[*start.pluck - 1] = start.amplitude;
    } else {
      const double wave = wave_number(start.mode.value_or(1));
      for (Index i = 1; i <= n_; ++i)
        position(y)[i - 1] = start.amplitude * sin(wave * static_cast<double>(i));
    }
    return y;
  }

  /// A view of each mass's displacement from rest, m.
  template <class Y>
  [[nodiscard]] Eigen::VectorBlock<Y> position(Y& y) const {
    return y.segment(first, n_);
  }
  /// A view of each mass's velocity, m/s.
  template <class Y>
  [[nodiscard]] Eigen::VectorBlock<Y> velocity(Y& y) const {
    return y.segment(first_velocity_, n_);
  }

  void derivative(const State& y, State& dy) const {
    dy.setZero();
    position(dy) = velocity(y);
    pull(y, rig_.k / rig_.mass, velocity(dy));
    if (is_damped()) damp(y, 1, dy);
  }

  void drift(State& y, double h) const { position(y) += h * velocity(y); }
  void kick(State& y, double h) const { pull(y, h * rig_.k / rig_.mass, velocity(y)); }
  /// Both, in one pass over the memory.
  HOOKE_FLATTEN void kick_and_drift(State& y, double h) const {
    auto left = detail::load<Lanes<detail::widest_register>>(y, first - 1);
    const Index done = kick_and_drift(y, h, 0, left);
    double last = left[0];
    kick_and_drift(y, h, done, last);
  }

  [[nodiscard]] bool is_damped() const { return rig_.damping > 0; }
  void damp(const State& y, double h, State& out) const {
    lost.add(out, h * rig_.damping * rig_.mass * velocity(y).squaredNorm());
    velocity(out) -= (h * rig_.damping) * velocity(y);
  }

  /// J
  [[nodiscard]] double energy(const State& y) const {
    return rig_.mass * velocity(y).squaredNorm() / 2 + potential(y);
  }
  [[nodiscard]] static double dissipated(const State& y) { return lost(y); }

  void path(const State& y, Vector<double>& out) const { out = position(y); }

  [[nodiscard]] Pace pace(const State& /*start*/) const {
    return {.at_rest = 2 * pi * frequency(rig_.masses),
            .decay = rig_.damping,
            .longest_step = detail::laboratory_step};
  }

  [[nodiscard]] Index coordinates() const { return n_; }
  static Index bandwidth() { return 1; }
  [[nodiscard]] State rest_guess() const { return State::Zero(size()); }

  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    Vector<S> moved = y.cast<S>();
    position(moved) += move;
    return moved;
  }

  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    return rig_.k / 2 *
           (y.segment(first, n_ + 1) - y.segment(first - 1, n_ + 1)).array().square().sum();
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> slope = Vector<S>::Zero(n_);
    pull(y, -rig_.k, slope.head(n_));
    return slope;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& /*y*/) const {
    BandMatrix matrix(n_, 0);
    for (Index i = 0; i < n_; ++i) matrix(i, i) = rig_.mass;
    return matrix;
  }

 private:
  static constexpr Entry lost{0};
  static constexpr Index first = 8;

  [[nodiscard]] double wave_number(int mode) const {
    detail::require("mode", mode, "", {1, static_cast<double>(n_)}, true);
    return mode * pi / static_cast<double>(n_ + 1);
  }

  /// The stretch of the spring on a mass's right, less that of the one on its left.
  template <class Left, class Own, class Right>
  static auto imbalance(const Left& left, const Own& own, const Right& right) {
    return (right - own) - (own - left);
  }

  template <class S>
  void pull(const Vector<S>& y, double factor, Eigen::VectorBlock<Vector<S>> out) const {
    out += S(factor) * imbalance(y.segment(first - 1, n_), position(y), y.segment(first + 1, n_));
  }

  /// Kicks and drifts the masses from `i` on, for as long as they fill an `S`. `left` holds their
  /// left neighbours as they were before they moved. Returns the first mass that is left over.
  template <class S>
  Index kick_and_drift(State& y, double h, Index i, S& left) const {
    constexpr Index width = sizeof(S) / 8;
    const double factor = h * rig_.k / rig_.mass;
    Eigen::Map<State> x(y.data() + first, n_ + 1);
    Eigen::Map<State> v(y.data() + first_velocity_, n_);
    for (; i + width <= v.size(); i += width) {
      const S own = detail::load<S>(x, i);
      const S moving =
          detail::load<S>(v, i) + factor * imbalance(left, own, detail::load<S>(x, i + 1));
      left = detail::load<S>(x, i + width - 1);
      detail::store(v, i, moving);
      detail::store(x, i, own + h * moving);
    }
    return i;
  }

  ChainRig rig_;
  Index n_;
  Index first_velocity_;
};

}  // namespace hooke
