#pragma once

/// \file
/// Moves a coil whose ends follow given paths.
///
/// It takes RK4's steps, as a run does, and shorter ones in a clash. A wire in free flight takes
/// Verlet's instead, with a tenth of the work. Those keep the energy of its highest modes, but any
/// change of step or method would pump it up. So RK4, which damps them, takes over after each.

#include <hooke/assembly/detail/connectors.hpp>
#include <hooke/assembly/detail/end_path.hpp>
#include <hooke/integrate/pace.hpp>

namespace hooke::assembly::detail {

/// Adds to the velocities in `out` what a coil's forces at `y` give in time `h`.
template <Forces Which>
HOOKE_NOINLINE SpringResponse<double> kick_coil(const CoilLink& link, const Vector<double>& y,
                                                const Pose<>& from, const Pose<>& to, double h,
                                                Vector<double>& out) {
  const Node<> a = CoilLink::node_at(from);
  const Node<> b = CoilLink::node_at(to);
  SpringResponse<double> response = link.visit(
      [&](const auto& chain) { return chain.template kick<Which>(y, a, b, {}, h, out); });
  link.add_viscous(y, a, b, h, out, response);
  return response;
}

/// The longest substeps of a coil, s.
struct Substeps {
  /// They go in blocks, and one that meets a clash is taken again in shorter ones. A wire in free
  /// flight looks between its turns only once a block: a briefer touch is too light to matter.
  static constexpr Index block = 4;

  double usual = 0;
  double in_clash = 0;
  bool may_fly = false;  ///< It is a wire, whose dashpots take under 5% of a speed in a block.

  [[nodiscard]] Substeps shortened(double by) const { return {usual / by, in_clash / by, may_fly}; }
};

/// The substep keeps hω within 1.5, which suits both methods. \throws BadInput
HOOKE_COLD inline Substeps substeps_of(const CoilLink& link, Pace pace,
                                       std::optional<double> longest) {
  if (longest) require("substep", *longest, "s", positive_range);
  // Twice a run's radians a step: it still follows the lowest mode to 2e-5 of its frequency.
  if (pace.followed) *pace.followed /= 2;
  const Schedule chosen =
      schedule(pace, {.duration = 0, .rate = 1e-100, .integrator = Integrator::rk4});
  const double usual = std::min(chosen.step, longest.value_or(HUGE_VAL));
  return {usual, chosen.step / static_cast<double>(std::max<Index>(chosen.substeps, 1)),
          link.wire && link.retardation == 0 && pace.decay * Substeps::block * usual < 0.05};
}

/// All the memory that a step needs.
class CoilFollower : Pinned {
 public:
  Vector<double> y;
  Vector<double> scratch;

  /// The link must outlive it.
  CoilFollower(const CoilLink& link, const Vector<double>& example)
      : y(example), scratch(example), link_(&link), before_(example), rk4_(Equations{this}) {}

  /// Moves `y` on, while the ends go their ways.
  void follow(const std::array<EndPath, 2>& paths, double duration, const Substeps& substeps,
              bool is_as_before) {
    paths_ = paths;
    const auto count = static_cast<Index>(std::ceil(duration / substeps.usual));
    const double h = duration / static_cast<double>(count);
    const auto parts = static_cast<Index>(std::ceil(h / substeps.in_clash));
    double unrest = std::max(Tally::touching(y), is_as_before ? 0 : settling);
    for (Index done = 0; done < count; done += Substeps::block) {
      const double time = static_cast<double>(done) * h;
      const Index steps = std::min(Substeps::block, count - done);
      if (unrest < clashing) {
        before_ = y;
        const bool flies = unrest == 0 && substeps.may_fly;
        unrest = positive_part(unrest - static_cast<double>(steps));
        if (!(flies ? fly(time, h, steps) : advance(time, h, steps))) continue;
        y = before_;
      }
      unrest = advance(time, h / static_cast<double>(parts), steps * parts) ? clashing : settling;
    }
    Equations{this}.project(y);
    Tally::touching.write(y, unrest);
  }

 private:
  /// The substeps of RK4 after a change. They take over half of the highest mode, and from any
  /// other several times what the change can add.
  static constexpr double settling = 16;
  static constexpr double clashing = settling + 1;

  struct Equations {
    using State = Vector<double>;
    CoilFollower* of;

    [[nodiscard]] Index size() const { return of->y.size(); }
    void euler(const State& at, const State& base, double h, State& out, double time) const {
      const Node<> a = CoilLink::node_at(of->paths_[0].at(time));
      const Node<> b = CoilLink::node_at(of->paths_[1].at(time));
      SpringResponse<double> response = of->link_->visit([&](const auto& chain) {
        return chain.template euler<Forces::all>(at, a, b, {}, base, h, out);
      });
      of->link_->add_viscous(at, a, b, h, out, response);
      of->touched_ = of->touched_ || response.touching > 0;
    }
    void derivative(const State& at, State& rates, double time) const {
      rates.setZero(size());
      euler(at, rates, 1, rates, time);
    }
    void project(State& at) const {
      of->link_->visit([&](const auto& chain) { chain.project(at); });
    }
  };

  /// Takes `count` substeps of RK4 from a time in the step. Returns whether any turns touched.
  bool advance(double time, double h, Index count) {
    touched_ = false;
    rk4_.advance(y, h, count, time);
    return touched_;
  }

  /// The same by Verlet's method, but `y` is spoilt if they touched. The dashpots act where the
  /// positions and the velocities are of one time, so that they can only take energy.
  bool fly(double time, double h, Index count) {
    const Wire& wire = *link_->wire;
    for (Index i = 0; i < count; ++i) {
      const double middle = time + (static_cast<double>(i) + 0.5) * h;
      wire.drift(y, i == 0 ? h / 2 : h);
      wire.kick_arcs(y, CoilLink::node_at(paths_[0].at(middle)),
                     CoilLink::node_at(paths_[1].at(middle)), h, y);
    }
    wire.drift(y, h / 2);
    const double span = static_cast<double>(count) * h;
    scratch = y;
    return kick_coil<Forces::damping>(*link_, scratch, paths_[0].at(time + span),
                                      paths_[1].at(time + span), span, y)
               .touching > 0;
  }

  const CoilLink* link_;
  std::array<EndPath, 2> paths_;
  Vector<double> before_;
  Rk4<Equations> rk4_;
  bool touched_ = false;
};

}  // namespace hooke::assembly::detail
