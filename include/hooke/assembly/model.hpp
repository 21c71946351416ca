#pragma once

/// \file
/// An assembly as one constant model, whose states are read by part.

#include <hooke/analysis/modes.hpp>
#include <hooke/assembly/parts.hpp>
#include <hooke/core/phase_space.hpp>
#include <hooke/elements/spring_segment.hpp>
#include <hooke/integrate/detail/close_steps.hpp>
#include <hooke/integrate/simulate.hpp>

namespace hooke::assembly {

using hooke::simulate;

namespace detail {
struct Inside;
}

/// One segment of a coil, or one arc of its wire, at a moment.
struct CoilSection {
  double turn = 0;    ///< At its middle, counted from the `from` end
  double gap = 0;     ///< m, between neighbouring turns; negative where they overlap
  double stress = 0;  ///< Pa, the largest shear stress in the wire, with Wahl's factor
  double torque = 0;  ///< N m, the size of the largest torque in the wire
};

/// How much of a mode's kinetic energy is in one body or coil.
struct PartShare {
  std::string name;
  double share = 0;
};

/// What a joint puts on its `to` part, about the joint, in world axes.
struct JointLoad : Wrench<> {
  /// For each component of the force and then the torque, whether redundant joints share it in a
  /// way that rigid bodies leave open. It is then shared as evenly as it can be.
  std::array<bool, 6> is_undetermined{};
};

/// It is a `System`, `Splittable` and `Conservative`, so every algorithm takes it. Its equilibrium
/// and modes are those at t = 0, before any end is let go. Copies share their constants.
class Model {
 public:
  using State = Vector<double>;
  /// It has nothing to say, since each body holds its own start.
  struct Start {};

  /// \throws BadInput, whose key is `kind.name.key`, such as `coil.main.turns`
  Model(Assembly description);

  /// The description, with a name for every part, and each coil's `model` and `segments`.
  [[nodiscard]] const Assembly& assembly() const;

  /// The rig as a hand would hold it, at each body's `start` from the equilibrium or, if there is
  /// none, from the drawing. \throws BadInput if it cannot be taken there.
  [[nodiscard]] State start() const;
  [[nodiscard]] State state_at(Start /*of_the_bodies*/ = {}) const { return start(); }

  /// s, at which a run reached this state. Another run goes on from there.
  [[nodiscard]] static double time_of(const State& y);

  /// Why there is no equilibrium, if there is none.
  [[nodiscard]] std::optional<std::string> why_no_rest() const;

  /// \name Reading a state
  /// \{

  /// Of a body, an anchor, or a point on one.
  [[nodiscard]] Pose<> pose(const State& y, const Attachment& at) const;

  /// rad, from rest or from a drawn start, as a rotation vector. Unless it is on a hinge, a body
  /// shows no whole double turns, so this is the one that is nearest to `near`: by default, its
  /// turn at the start.
  [[nodiscard]] Vec3<> turn(const State& y, Handle<Body> body,
                            const std::optional<Vec3<>>& near = {}) const;

  /// From the `from` end to the `to` end. Each node is on the coil's axis, and its own axis points
  /// back towards `from`. The wire begins on the x axis of the first.
  [[nodiscard]] std::vector<Node<>> nodes(const State& y, Handle<CoilSpring> coil) const;

  /// m, along its axis.
  [[nodiscard]] double length(const State& y, Handle<CoilSpring> coil) const;
  [[nodiscard]] double length(const State& y, Handle<Spring> spring) const;

  /// One for each segment or arc.
  [[nodiscard]] std::vector<CoilSection> sections(const State& y, Handle<CoilSpring> coil) const;

  /// What the coil does to the part at each end, with all of its own weight and inertia. It is 0 at
  /// a free end.
  [[nodiscard]] EndLoads<> end_loads(const State& y, Handle<CoilSpring> coil) const;
  /// Of every coil, for little more than the cost of one.
  [[nodiscard]] std::vector<EndLoads<>> end_loads(const State& y) const;

  /// Whether the coil's ends press on the stack of its turns.
  [[nodiscard]] bool is_solid(const State& y, Handle<CoilSpring> coil) const;

  /// N, with its dashpot's; negative when it pushes.
  [[nodiscard]] double tension(const State& y, Handle<Spring> spring) const;

  /// rad or m, of a hinge or a slider, from the drawing. \throws BadInput for another kind.
  [[nodiscard]] double position(const State& y, Handle<Joint> joint) const;
  [[nodiscard]] double velocity(const State& y, Handle<Joint> joint) const;

  /// With its spring, its damper, its friction and its limits.
  [[nodiscard]] JointLoad load(const State& y, Handle<Joint> joint) const;
  /// Of every joint, for the cost of one.
  [[nodiscard]] std::vector<JointLoad> joint_loads(const State& y) const;

  /// What the whole rig puts on an anchor, about its origin, in world axes.
  [[nodiscard]] Wrench<> load(const State& y, Handle<Anchor> anchor) const;
  /// Of every anchor, for the cost of one.
  [[nodiscard]] std::vector<Wrench<>> anchor_loads(const State& y) const;

  /// The bodies and coils, with those that move the most first. `displaced(rest, size *
  /// mode.shape)` is a state that shows the shape.
  [[nodiscard]] std::vector<PartShare> parts_in(const Mode& mode) const;

  /// \}
  /// \name What the algorithms call
  /// \{

  [[nodiscard]] Index size() const;

  /// The states may be of dual numbers too.
  template <class S>
  void derivative(const std::type_identity_t<Vector<S>>& y, Vector<S>& dy, double time) const;
  void euler(const State& y, const State& base, double h, State& out, double time) const;
  void drift(State& y, double h) const;
  void kick(State& y, double h, double time) const;
  [[nodiscard]] bool is_damped() const;
  /// Or joints: anything that `damp` must evaluate even while no turns touch.
  [[nodiscard]] bool has_dashpots() const;
  void damp(const State& y, double h, State& out, double time) const;

  /// It records the time, and lets go of each end whose time has come.
  void project(State& y, double time) const;
  /// s, those times, and those at which a record sets in. A run ends a step at each.
  [[nodiscard]] std::span<const double> switch_times() const;
  /// Falls through zero where a spring yields, or a joint meets a limit or turns against friction.
  [[nodiscard]] double margin(const State& y) const;
  /// s, for which turns have touched in fixed steps. A run cuts each step in which it rises.
  [[nodiscard]] static double clashed(const State& y);

  /// J, above the equilibrium or, if there is none, above the drawing.
  [[nodiscard]] double energy(const State& y) const;
  [[nodiscard]] double kinetic_energy(const State& y) const;
  /// J, taken by dashpots, clashes and yielding.
  [[nodiscard]] static double dissipated(const State& y);
  /// J, the work of the anchors and the applied forces.
  [[nodiscard]] double supplied(const State& y) const;
  [[nodiscard]] double energy_noise() const;
  /// A number of the state is rounded as if it were at least this large.
  [[nodiscard]] double least_size(Index number) const;

  [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const;

  /// Three points of each body, a radius of gyration apart, and each coil's ends and middle.
  void path(const State& y, Vector<double>& out) const;

  [[nodiscard]] Pace pace(const State& start) const;

  /// \throws NoAnswer if an end is let go, which changes what can move.
  [[nodiscard]] PhaseSpace phase_space() const;

  /// The same, in which whatever is stuck or taut at rest stays so under any load.
  [[nodiscard]] Model for_small_motions() const;

  [[nodiscard]] Index coordinates() const;
  /// The equilibrium. \throws NoAnswer if there is none.
  [[nodiscard]] const State& rest_guess() const;
  static constexpr bool knows_rest = true;  ///< That guess needs no search.
  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const;
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const;
  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const;
  [[nodiscard]] BandMatrix mass_matrix(const State& y) const;
  [[nodiscard]] BandMatrix stiffness_matrix(const State& y) const;

  /// Names the compressed coil that moves the most, or else the part that does.
  [[nodiscard]] std::string instability(const Vector<double>& shape) const;

  /// \}

 private:
  friend struct detail::Inside;
  struct Constants;

  explicit Model(std::shared_ptr<const Constants> constants) : c_(std::move(constants)) {}

  std::shared_ptr<const Constants> c_;
};

}  // namespace hooke::assembly

#ifdef HOOKE_COMPILED
HOOKE_STEPPERS(extern, hooke::assembly::Model);
extern template hooke::Vector<double> hooke::equilibrium(const hooke::assembly::Model&);
#else
#include <hooke/assembly/detail/model-inl.hpp>
#endif
