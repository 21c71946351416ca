#pragma once

/// \file
/// The statics of a mechanism of which some coordinates are held.

#include <hooke/assembly/detail/chart.hpp>

namespace hooke::assembly::detail {

/// The coordinates that are not held. With them, a mechanism is `Minimisable`.
class Loose {
  using State = Vector<double>;

 public:
  /// A linkage's coordinates are all held, or none is.
  HOOKE_COLD explicit Loose(const Mechanism& m, const std::vector<bool>& held = {}) : m_(&m) {
    for (Index i = 0; i < m.coordinates(); ++i) {
      if (held.empty() || !held[static_cast<std::size_t>(i)]) kept_.push_back(i);
    }
    moves_linkage_ = !m.linkage.is_empty() && !kept_.empty() && kept_.back() >= m.linkage.first;
  }

  [[nodiscard]] bool is_empty() const { return kept_.empty(); }

  [[nodiscard]] HOOKE_NOINLINE Vector<double> part_of(const Vector<double>& whole) const {
    Vector<double> part(std::ssize(kept_));
    for (Index k = 0; const Index i : kept_) part[k++] = whole[i];
    return part;
  }
  [[nodiscard]] BandMatrix part_of(BandMatrix whole) const {
    if (whole.size() == std::ssize(kept_)) return whole;
    return whole.restricted(kept_);
  }
  /// With 0 for each coordinate that is held.
  [[nodiscard]] HOOKE_NOINLINE Vector<double> whole_of(const Vector<double>& part) const {
    Vector<double> whole = Vector<double>::Zero(m_->coordinates());
    for (Index k = 0; const Index i : kept_) whole[i] = part[k++];
    return whole;
  }

  /// At a state.
  [[nodiscard]] HOOKE_COLD Chart chart(const State& y, Chart::Rows rows = Chart::Rows::all) const {
    return {*m_, y, moves_linkage_ ? rows : Chart::Rows::none};
  }

  /// The equilibrium that lies downhill from a state.
  [[nodiscard]] HOOKE_COLD NewtonResult<State> rest(const State& y,
                                                    const NewtonOptions& options = {}) const {
    last_.reset();
    NewtonResult<State> found = newton(*this, y, options);
    Tally::touching.write(found.point, 0);
    return found;
  }

  [[nodiscard]] double value(const State& y) const {
    return Tally::touching(y) == refused ? HUGE_VAL : m_->potential(y);
  }
  [[nodiscard]] Vector<double> gradient(const State& y) const { return part_of(at(y).gradient()); }
  [[nodiscard]] BandMatrix hessian(const State& y) const { return part_of(at(y).stiffness()); }
  [[nodiscard]] BandMatrix metric(const State& y) const { return part_of(at(y).mass()); }

  /// A long move could take a linkage round a whole turn, or to another way of closing its loops.
  [[nodiscard]] HOOKE_COLD State moved(State y, const Vector<double>& part) const {
    const Vector<double> move = at(y).whole(whole_of(part));
    bool is_short = true;
    for (const Carrier& c : m_->linkage.members) {
      for (Index k = 0; k < c.coordinates(); ++k)
        is_short = is_short && (abs(move[c.coordinate + k]) < 0.6 || !c.turns_along(k));
    }
    if (is_short) {
      State next = m_->displaced(y, move);
      if (!moves_linkage_ || close_joints(*m_, next)) return next;
    }
    Tally::touching.write(y, refused);
    return y;
  }

 private:
  static constexpr double refused = -1;  // marks a move that is not taken

  [[nodiscard]] HOOKE_NOINLINE const Chart& at(const State& y) const {
    if (!last_ || !std::equal(y.data(), y.data() + y.size(), last_->state().data()))
      last_ = chart(y);
    return *last_;
  }

  const Mechanism* m_;
  std::vector<Index> kept_;
  bool moves_linkage_ = false;
  mutable std::optional<Chart> last_;
};

using hooke::detail::add_times;

/// Takes the zero modes out of a move that the factors of K + σ M gave, and undoes that shift.
HOOKE_COLD inline Vector<double> without_zero_modes(Vector<double> move,
                                                    const BandCholesky& factors,
                                                    const BandMatrix& mass, double shift) {
  // `flat` keeps all of a zero mode, and of any other the share that the shift took from it.
  const auto flat = [&](const Vector<double>& x) { return times(shift, factors.solve(mass * x)); };
  const Vector<double> once = flat(move);
  add_times(move, 1, once);
  add_times(move, -2, flat(once));
  return move;
}

/// How the loose coordinates answer small and slow changes.
class SlowResponse {
 public:
  /// Both must outlive it.
  HOOKE_COLD SlowResponse(const Linearisation& linear, const Loose& loose)
      : stiffness_(&linear.stiffness), loose_(&loose), mass_(loose.part_of(linear.mass)) {
    if (loose.is_empty()) return;
    const BandMatrix stiffness = loose.part_of(linear.stiffness);
    const double trace = shift_ = 1e-13 * eigenvalue_scale(stiffness, mass_);
    factors_ = shifted_cholesky(stiffness, mass_, shift_);
    // Where the rig is unstable, the first shift that will do may leave it nearly singular.
    if (shift_ > trace) factors_ = shifted_cholesky(stiffness, mass_, shift_ *= 4);
  }

  /// The move that a force gives. What nothing resists stays where it is.
  [[nodiscard]] HOOKE_COLD Vector<double> to_force(const Vector<double>& force) const {
    if (!factors_) return times(0, force);
    return loose_->whole_of(
        without_zero_modes(factors_->solve(loose_->part_of(force)), *factors_, mass_, shift_));
  }

  /// A move of held coordinates, with that which it gives to the loose ones.
  [[nodiscard]] Vector<double> following(Vector<double> move) const {
    add_times(move, -1, to_force(*stiffness_ * move));
    return move;
  }

  /// What a force comes to on the held coordinates, once the loose ones have passed it on.
  [[nodiscard]] Vector<double> passed_on(Vector<double> force) const {
    add_times(force, -1, *stiffness_ * to_force(force));
    return force;
  }

 private:
  const BandMatrix* stiffness_;
  const Loose* loose_;
  BandMatrix mass_;
  double shift_ = 0;
  std::optional<BandCholesky> factors_;
};

/// Lets the nodes of a wire find their rest, with its ends held where they are. Placed by any
/// simple rule, its arcs would be strained in their stiffest directions.
HOOKE_COLD inline void settle(const Mechanism& m, const CoilLink& coil, const Vec3<>& gravity,
                              Vector<double>& y) {
  const auto [a, b] = m.holders(y, coil);
  Mechanism alone;
  alone.numbers = m.numbers;
  alone.carriers.push_back({});
  alone.coils = std::vector<CoilLink>(1);
  alone.coils[0].from = {0, a.position, a.attitude};
  alone.coils[0].to = {0, b.position, b.attitude};
  const auto wire = std::make_shared<Wire>(*coil.wire);
  wire->stand_alone(gravity);
  alone.coils[0].wire = wire;
  for (Index i = 0; i < coil.coordinates(); ++i) alone.skyline.push_back(i);
  const auto found = Loose(alone).rest(y);
  if (found.status != Status::not_finite) y = found.point;
}

}  // namespace hooke::assembly::detail
