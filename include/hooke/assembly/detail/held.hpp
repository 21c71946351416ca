#pragma once

/// \file
/// The statics of a mechanism of which some coordinates are held.

#include <hooke/assembly/detail/stiffness.hpp>

namespace hooke::assembly::detail {

/// The coordinates that are not held. With them, a mechanism is `Minimisable`.
class Loose {
  using State = Vector<double>;

 public:
  Loose(const Mechanism& m, const std::vector<bool>& held) : m_(&m) {
    for (Index i = 0; i < m.coordinates(); ++i) {
      if (!held[static_cast<std::size_t>(i)]) kept_.push_back(i);
    }
  }

  [[nodiscard]] bool is_empty() const { return kept_.empty(); }

  [[nodiscard]] HOOKE_NOINLINE Vector<double> part_of(const Vector<double>& whole) const {
    Vector<double> part(std::ssize(kept_));
    for (Index k = 0; const Index i : kept_) part[k++] = whole[i];
    return part;
  }
  [[nodiscard]] BandMatrix part_of(const BandMatrix& whole) const {
    return whole.restricted(kept_);
  }
  /// With 0 for each coordinate that is held.
  [[nodiscard]] HOOKE_NOINLINE Vector<double> whole_of(const Vector<double>& part) const {
    Vector<double> whole = Vector<double>::Zero(m_->coordinates());
    for (Index k = 0; const Index i : kept_) whole[i] = part[k++];
    return whole;
  }

  [[nodiscard]] double value(const State& y) const { return m_->potential(y); }
  [[nodiscard]] Vector<double> gradient(const State& y) const { return part_of(m_->gradient(y)); }
  [[nodiscard]] BandMatrix hessian(const State& y) const {
    return part_of(m_->stiffness_matrix(y));
  }
  [[nodiscard]] BandMatrix metric(const State& y) const { return part_of(m_->mass_matrix(y)); }
  [[nodiscard]] State moved(const State& y, const Vector<double>& move) const {
    return m_->displaced(y, whole_of(move));
  }

 private:
  const Mechanism* m_;
  std::vector<Index> kept_;
};

/// x += factor × y.
HOOKE_NOINLINE inline void add_times(Vector<double>& x, double factor, const Vector<double>& y) {
  for (Index i = 0; i < x.size(); ++i) x[i] += factor * y[i];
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
    Vector<double> move = factors_->solve(loose_->part_of(force));
    // `flat` keeps all of a zero mode, and of any other the share that the shift took from it.
    const auto flat = [&](const Vector<double>& x) {
      return times(shift_, factors_->solve(mass_ * x));
    };
    const Vector<double> once = flat(move);
    add_times(move, 1, once);
    add_times(move, -2, flat(once));
    return loose_->whole_of(move);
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

}  // namespace hooke::assembly::detail
