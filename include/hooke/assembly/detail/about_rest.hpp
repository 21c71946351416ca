#pragma once

/// \file
/// An assembly's whole equations as q″ = G(q, q′, t), in coordinates that count from its rest. A
/// turn is given by its Gibbs vector, 2 tan(θ/2) along its axis, whose rates need no trigonometry.

#include <hooke/assembly/detail/equilibria.hpp>
#include <hooke/assembly/detail/small_motion.hpp>

namespace hooke::assembly::detail {

/// Coordinates, and their rates.
struct Motion {
  Vector<double> q, v;
};

class AboutRest {
  using State = Vector<double>;

 public:
  /// Whether every coordinate of a rig is free, and all its turns have three.
  static bool describes(const Model& model) {
    const Mechanism& m = Inside::of(model).stages[0];
    return !m.linkage.has_loops && model.coordinates() == m.coordinates() &&
           std::ranges::all_of(m.linkage.joints, [](const auto& j) { return j.friction == 0; }) &&
           std::ranges::none_of(m.carriers,
                                [](const auto& c) { return c.kind == Carrier::Kind::bob; });
  }

  HOOKE_COLD AboutRest(const Model& model, DampedSystem system)
      : system_(std::move(system)), statics_({system_.stiffness, system_.mass}) {
    const Mechanism& m = Inside::of(model).stages[0];
    units_.setConstant(m.coordinates(), length_of(m, model.rest_guess()));
    for (const Carrier& c : m.carriers) {
      if (c.tumbles()) turns_.push_back({c.coordinate + c.coordinates() - 3, c.views().attitude});
      if (c.kind == Carrier::Kind::hinge) units_[c.coordinate] = 1;
    }
    for (const CoilLink& coil : m.coils) {
      for (int i = 1; i < coil.links(); ++i) {
        turns_.push_back({coil.coordinate + Index{6} * i - 3,
                          coil.visit([&](const auto& chain) { return chain.views(i).attitude; })});
      }
    }
    for (const Turn& turn : turns_) std::fill_n(units_.data() + turn.first, 3, 1);
  }

  [[nodiscard]] Index size() const { return units_.size(); }
  [[nodiscard]] const DampedSystem& system() const { return system_; }
  [[nodiscard]] const Tangent& statics() const { return statics_; }
  /// A large change of each coordinate.
  [[nodiscard]] const Vector<double>& units() const { return units_; }

  /// Of a model that differs from the first only in its drives.
  [[nodiscard]] HOOKE_NOINLINE State state(const Model& model, Motion motion, double time) const {
    const Mechanism& m = Inside::of(model).stages[0];
    State y = model.rest_guess();
    for (const auto& [first, attitude] : turns_) {
      const View<Vec3> own{first};
      const Vec3<> half = own(motion.q) / 2;
      attitude.write(y, normalised(Quat<>{1, half.x, half.y, half.z}) * attitude(y));
      own.write(motion.v, (own(motion.v) + cross(half, own(motion.v))) / (1 + squared_norm(half)));
      own.write(motion.q, Vec3<>{});
    }
    y = m.displaced(y, motion.q);
    m.launch(y, motion.v);
    Tally::reached.write(y, time);
    return y;
  }

  [[nodiscard]] HOOKE_NOINLINE Vector<double> accelerations(const Model& model,
                                                            const Motion& motion,
                                                            double time) const {
    const Mechanism& m = Inside::of(model).stages[0];
    const State y = state(model, motion, time);
    State rates = State::Zero(y.size());
    m.euler(y, rates, 1.0, rates, time);
    Vector<double> all = detail::accelerations(m, y, rates);
    // This is the rate of g′ = ω − h × ω + (h·ω) h, with h = g/2.
    for (const Turn& turn : turns_) {
      const View<Vec3> own{turn.first};
      const Vec3<> h = own(motion.q) / 2;
      const Vec3<> rate = own(motion.v) / 2;
      const Vec3<> spin = 2 * (rate + cross(h, rate)) / (1 + squared_norm(h));
      const Vec3<> gain = own(all);
      own.write(all, gain - cross(rate, spin) - cross(h, gain) +
                         (dot(rate, spin) + dot(h, gain)) * h + dot(h, spin) * rate);
    }
    return all;
  }

 private:
  struct Turn {
    Index first;  // of its coordinates
    View<Quat> attitude;
  };

  DampedSystem system_;
  Tangent statics_;
  Vector<double> units_;
  std::vector<Turn> turns_;
};

}  // namespace hooke::assembly::detail
