#pragma once

/// \file
/// The mobile's stepper: predict, correct the positions, and read each tension as λ/h².
///
/// Plain XPBD corrects along the cords' new directions, which is backward Euler and drains every
/// swing. Here each correction is along the direction at the start of the step, the tree is solved
/// to convergence, and the velocities are then made to fit the cords. That is RATTLE: symplectic
/// and of second order. A cord only pulls, and one that snaps taut does so without a bounce.

#include <hooke/mobile/detail/cord_tree.hpp>
#include <hooke/mobile/model.hpp>

namespace hooke::mobile {

class Mobile::Solver {
 public:
  using State = Vector<double>;

  explicit Solver(Mobile model)
      : model_(std::move(model)),
        cords_(count()),
        now_(count()),
        next_(count()),
        scratch_(count()) {}

  [[nodiscard]] const Mobile& model() const { return model_; }
  static constexpr int order() { return 2; }

  /// Takes `steps` steps of `h` seconds from a time. It checks nothing: `simulate` does.
  void advance(State& y, double h, Index steps, double time) {
    model_.require_state(y);
    if (steps <= 0 || h <= 0) return;
    for (std::size_t i = 1; i < count(); ++i) now_[i] = Mobile::Slot(i).read(y);
    cords_.aim(model_.bodies_, now_);
    const auto between_looks = static_cast<Index>(std::clamp(1.001 / (120 * h), 1.0, 64.0));
    for (Index done = 0; done < steps; ++done) {
      if (done % between_looks == 0 && model_.plan_.room.air != Air::vacuum)
        look_at_air(time + static_cast<double>(done) * h);
      step(y, h, 0);
    }
    for (std::size_t i = 1; i < count(); ++i) Mobile::Slot(i).write(y, now_[i]);
    Tally::reached.write(y, time + static_cast<double>(steps) * h);
  }

 private:
  using Screw = detail::Screw;

  struct Scratch {
    detail::AirLoad air{};
    Screw drag{};    // held through a step
    Screw free{};    // the velocity before the cords act
    Screw pulled{};  // and after
    double twist_rate = 0;
    double first_impulse = 0;
  };

  /// What a step did, J.
  struct Work {
    double dissipated = 0;
    double supplied = 0;
    bool snapped = false;
  };

  [[nodiscard]] std::size_t count() const { return model_.bodies_.size(); }
  [[nodiscard]] const detail::Body& body(std::size_t i) const { return model_.bodies_[i]; }

  void look_at_air(double time) {
    drag_rate_ = 0;
    for (std::size_t i = 1; i < count(); ++i) {
      const detail::Node& node = now_[i];
      scratch_[i].air =
          model_.hulls_[i - 1].load(model_.draught_, time, node.position, node.attitude,
                                    node.velocity.linear, node.velocity.angular);
      const auto& [linear, angular] = body(i).inverse_mass;
      drag_rate_ = std::max(drag_rate_, scratch_[i].air.fastest_rate(linear, angular));
    }
  }

  /// A step is taken as two halves if it does not converge, if a snap in it would add energy, or if
  /// it is too long for a jolt in a stiff cord.
  void step(State& y, double h, int depth) {
    const bool may_split = depth < 10;
    std::optional<Work> work;
    if (h * drag_rate_ < 0.1 || !may_split) work = attempt(h);
    if (work && work->snapped) {
      const double before = energy(now_);
      const double lost = before + work->supplied - work->dissipated - energy(next_);
      const double noise = 1e-9 * before + model_.total_tension_ * model_.play(h);
      if (lost < -noise && may_split) {
        work.reset();
      } else if (lost > noise) {
        work->dissipated += lost;
        if (lost > 1e-6 * before) Tally::snaps.add(y, 1);
      }
    }
    if (work && may_split && hides_jolt(y, h)) work.reset();
    if (work) {
      std::swap(now_, next_);
      Tally::dissipated.add(y, work->dissipated);
      Tally::supplied.add(y, work->supplied);
      note_loads(y, h);
      return;
    }
    cords_.aim(model_.bodies_, now_);
    if (!may_split) Tally::stuck.write(y, 1);
    for (int half = 0; half < 2 && Tally::stuck(y) == 0; ++half) step(y, h / 2, depth + 1);
  }

  [[nodiscard]] bool hides_jolt(const State& y, double h) const {
    for (std::size_t i = 1; i < count(); ++i) {
      if (body(i).stretch.needs_shorter(h, Mobile::Slot(i).load(y), next_[i].tension)) return true;
    }
    return false;
  }

  void note_loads(State& y, double h) const {
    for (std::size_t i = 1; i < count(); ++i) {
      const Mobile::Slot slot(i);
      const detail::Stretch& stretch = body(i).stretch;
      const double followed = std::min(now_[i].tension, stretch.reach(slot.load(y)));
      slot.load.write(y, stretch.after(h, slot.load(y), now_[i].tension));
      slot.peak.write(y, std::max({slot.peak(y), slot.load(y), followed}));
    }
  }

  /// From `now_` to `next_`: half a kick, a drift that keeps the cords' lengths, and half a kick.
  HOOKE_FLATTEN std::optional<Work> attempt(double h) {
    Work work;
    for (std::size_t i = 1; i < count(); ++i) {
      const Screw& velocity = now_[i].velocity;
      const auto [force, torque] = scratch_[i].air.wrench(velocity.linear, velocity.angular);
      scratch_[i].drag = {force, torque};
      scratch_[i].twist_rate = twist_rate(i, velocity, now_[body(i).parent].velocity);
      // The tension of a snap is no guess for the next step's.
      cords_[i].impulse = h / 2 * std::min(now_[i].tension, 8 * body(i).rest_tension);
      cords_.set_taut(i, now_[i].tension > 0);
    }
    kick(now_, h / 2);
    const double tolerance = model_.play(h) / h;
    if (!cords_.settle(model_.bodies_, tolerance, [&] { measure_lengths(h); })) return std::nullopt;

    for (std::size_t i = 1; i < count(); ++i) {
      next_[i].twist = h / 2 * twist_rate(i, scratch_[i].pulled, scratch_[body(i).parent].pulled);
    }
    cords_.aim(model_.bodies_, next_);
    for (std::size_t i = 1; i < count(); ++i) {
      Scratch& scratch = scratch_[i];
      const double wound =
          next_[i].twist + h / 2 * twist_rate(i, next_[i].velocity, next_[body(i).parent].velocity);
      next_[i].twist = now_[i].twist + wound;
      scratch.twist_rate = wound * (2 / h) - scratch.twist_rate;
      const double by_air = h / 2 * dot(scratch.drag, scratch.pulled + next_[i].velocity);
      work.supplied += positive_part(by_air);
      work.dissipated += positive_part(-by_air) + body(i).torsion_damping * square(wound) * (1 / h);
      work.snapped = work.snapped || (cords_[i].taut && now_[i].tension == 0);
      scratch.first_impulse = cords_[i].impulse;
    }

    kick(next_, h / 2);
    if (!cords_.settle(model_.bodies_, tolerance, [&] { measure_rates(); })) return std::nullopt;
    for (std::size_t i = 1; i < count(); ++i) {
      next_[i].velocity = scratch_[i].pulled;
      next_[i].tension =
          cords_[i].taut ? (scratch_[i].first_impulse + cords_[i].impulse) * (1 / h) : 0;
    }
    return work;
  }

  /// Gives each body's velocity after gravity, drag and torsion have acted for a time.
  void kick(const std::vector<detail::Node>& nodes, double h) {
    for (std::size_t i = 1; i < count(); ++i) {
      const detail::Node& node = nodes[i];
      const detail::Body& own = body(i);
      const double torque =
          own.torsion.torque(node.twist) + own.torsion_damping * scratch_[i].twist_rate;
      const Vec3<> up{node.axes.x.z, node.axes.y.z, node.axes.z.z};
      const Screw load = scratch_[i].drag + Screw{-own.weight * up, -torque * cords_[i].own_axis};
      scratch_[i].free = node.velocity + h * scaled(own.inverse_mass, load);
      scratch_[own.parent].free.angular +=
          (h * torque) * scaled(body(own.parent).inverse_mass.angular, cords_[i].above_axis);
    }
  }

  /// Gives each body's velocity after the cords' impulses.
  void pull() {
    for (std::size_t i = 1; i < count(); ++i) {
      const auto& cord = cords_[i];
      Screw& above = scratch_[body(i).parent].pulled;
      scratch_[i].pulled =
          scratch_[i].free + -cord.impulse * scaled(body(i).inverse_mass, cord.own);
      above = above + -cord.impulse * scaled(body(body(i).parent).inverse_mass, cord.above);
    }
  }

  void measure_lengths(double h) {
    pull();
    for (std::size_t i = 1; i < count(); ++i)
      body(i).drift(now_[i], scratch_[i].pulled, h, next_[i]);
    for (std::size_t i = 1; i < count(); ++i) {
      const detail::Body& own = body(i);
      const Vec3<> span = next_[i].place_of(own.eye) - next_[own.parent].place_of(own.hook);
      cords_[i].excess = (squared_norm(span) - square(own.cord_length)) / (2 * own.cord_length * h);
    }
  }

  /// Only a cord that the drift left at its full length can pull.
  void measure_rates() {
    pull();
    for (std::size_t i = 1; i < count(); ++i) {
      auto& cord = cords_[i];
      const double rate =
          dot(cord.own, scratch_[i].pulled) + dot(cord.above, scratch_[body(i).parent].pulled);
      cord.excess = scratch_[i].first_impulse > 0 ? rate : std::min(rate, 0.0);
    }
  }

  double twist_rate(std::size_t i, const Screw& own, const Screw& above) {
    return dot(cords_[i].own_axis, own.angular) - dot(cords_[i].above_axis, above.angular);
  }

  [[nodiscard]] double energy(const std::vector<detail::Node>& nodes) const {
    double total = 0;
    for (std::size_t i = 1; i < count(); ++i) total += body(i).energy(nodes[i]);
    return total;
  }

  Mobile model_;
  detail::CordTree cords_;
  std::vector<detail::Node> now_, next_;
  std::vector<Scratch> scratch_;
  double drag_rate_ = 0;
};

HOOKE_INLINE AnyStepper<Mobile::State> Mobile::stepper(const State& start,
                                                       const RunOptions& options) const {
  const double kinetic = kinetic_energy(start);
  const double whole = std::max(energy(start), kinetic);
  const bool at_rest = kinetic == 0 && whole < 1e-3 * energy_noise();
  Mobile finer = *this;
  if (!at_rest)
    finer.play_share_ *= std::clamp(0.1 * options.tolerance * whole / energy_noise(), 0.0, 1.0);
  AnyStepper<State> solver{Solver(std::move(finer))};
  solver.erased().counts_noise = !at_rest;
  return solver;
}

}  // namespace hooke::mobile
