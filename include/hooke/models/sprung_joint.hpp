#pragma once

/// \file
/// A slide or a hinge with a spring that may yield, a damper and dry friction:
/// m dv/dt = −k (x − rest) − c v − f sign v. For a hinge, read angles for lengths, torques for
/// forces and the moment of inertia for m.
///
/// The force is capped within each step, and a turn within a step is followed to its farthest
/// point. What remains of the error in the set is from the corner in the force where the yield
/// begins, so RK4's own step for a spring that can yield keeps hω ≤ 0.01.

#include <algorithm>
#include <cmath>
#include <hooke/analysis/run.hpp>
#include <hooke/core/parameter.hpp>
#include <hooke/elements/plastic_spring.hpp>
#include <optional>

namespace hooke {

/// A prismatic joint slides, and a revolute joint turns.
enum class JointKind : unsigned char { prismatic, revolute };

/// The apparatus of a `SprungJoint`.
template <JointKind Kind>
struct JointRig {
  double inertia = 1;             ///< kg, or kg m² about the axis
  double stiffness = 100;         ///< N/m or N m/rad
  double damping = 0;             ///< N s/m or N m s/rad
  double rest_offset = 0;         ///< m or rad: the rest position before any yield
  double yield_displacement = 0;  ///< m or rad. With 0 the spring never yields.
  double friction = 0;  ///< N or N m. It is dry, and holds the joint still under any less.
};

/// The joint is pushed slowly from 0 to `position`, yielding on the way, and let go.
template <JointKind Kind>
struct JointStart {
  double position = 0;  ///< m or rad
  /// m/s or rad/s. By default 1 at position 0, and 0 anywhere else.
  std::optional<double> velocity{};
};

using PrismaticRig = JointRig<JointKind::prismatic>;
using RevoluteRig = JointRig<JointKind::revolute>;
using PrismaticStart = JointStart<JointKind::prismatic>;
using RevoluteStart = JointStart<JointKind::revolute>;

namespace detail {

struct JointUnits {
  std::string_view position, velocity, inertia, stiffness, damping, force;
};

constexpr JointUnits joint_units(JointKind kind) {
  if (kind == JointKind::prismatic) return {"m", "m/s", "kg", "N/m", "N s/m", "N"};
  return {"rad", "rad/s", "kg m^2", "N m/rad", "N m s/rad", "N m"};
}

}  // namespace detail

// clang-format off
template <JointKind Kind>
inline constexpr auto parameters<JointRig<Kind>> = [] {
  using R = JointRig<Kind>;
  constexpr detail::JointUnits unit = detail::joint_units(Kind);
  return std::to_array<Parameter<R>>({
      {"inertia", member<&R::inertia>, unit.inertia, {1e-12, 1e9}, {0.01, 10}, "mass, or moment of inertia about the axis"},
      {"stiffness", member<&R::stiffness>, unit.stiffness, {0, 1e12}, {0, 1000}, "of the spring"},
      {"damping", member<&R::damping>, unit.damping, {0, 1e12}, {0, 50}, "of the damper"},
      {"rest_offset", member<&R::rest_offset>, unit.position, {-1e3, 1e3}, {-1, 1}, "the rest position before any yield"},
      {"yield_displacement", member<&R::yield_displacement>, unit.position, {0, 1e3}, {0, 1}, "extension at which the spring slips; 0 for never"},
      {"friction", member<&R::friction>, unit.force, {0, 1e12}, {0, 10}, "dry friction, which sticks"},
  });
}();

template <JointKind Kind>
inline constexpr auto parameters<JointStart<Kind>> = [] {
  using S = JointStart<Kind>;
  constexpr detail::JointUnits unit = detail::joint_units(Kind);
  return std::to_array<Parameter<S>>({
      {"position", member<&S::position>, unit.position, {-1e3, 1e3}, {-2, 2}, "the joint is pushed slowly there from 0, and let go"},
      {"velocity", member<&S::velocity>, unit.velocity, {-1e6, 1e6}, {-5, 5}, "at the start; by default 1 at position 0, and 0 anywhere else"},
  });
}();
// clang-format on

/// The state holds the extension rather than the position, so that a small motion about a distant
/// rest position keeps its digits.
class SprungJoint {
 public:
  using State = Vector<double, 7>;

  /// \throws BadInput
  template <JointKind Kind>
  explicit SprungJoint(const JointRig<Kind>& rig)
      : kind_(Kind),
        inertia_(validated(rig).inertia),
        damping_(rig.damping),
        friction_(rig.friction),
        rest_offset_(rig.rest_offset),
        spring_{rig.stiffness, rig.yield_displacement} {}

  /// A rest offset beyond the yield displacement slips before the push. Work counts from the
  /// release. \throws BadInput
  template <JointKind Kind>
  [[nodiscard]] State state_at(const JointStart<Kind>& given) const {
    if (Kind != kind_) throw BadInput("kind", "kind must be the same for the rig and the start");
    const JointStart<Kind> start = validated(given);
    State y = State::Zero();
    rest.write(y, -spring_.elastic_part(-rest_offset_));
    extension.write(y, start.position - rest(y));
    velocity.write(y, start.velocity.value_or(start.position == 0 ? 1 : 0));
    yield(y);
    plastic_work.write(y, 0);
    return y;
  }

  /// Parts of a state, read as `velocity(y)`.
  static constexpr Entry velocity{0};
  static constexpr Entry rest{velocity.end()};               ///< The rest position
  static constexpr Entry damping_work{rest.end()};           ///< J, lost in the damper so far
  static constexpr Entry plastic_work{damping_work.end()};   ///< J, lost in yielding so far
  static constexpr Entry friction_work{plastic_work.end()};  ///< J, lost to dry friction so far

  [[nodiscard]] static double position(const State& y) { return rest(y) + extension(y); }

  /// Of the spring, the damper and the friction, on the body.
  [[nodiscard]] double force(const State& y) const {
    return spring_.force(extension(y)) - drag(y) - damping_ * velocity(y);
  }

  /// J, kinetic and elastic.
  [[nodiscard]] double energy(const State& y) const {
    return inertia_ * square(velocity(y)) / 2 + spring_.energy(extension(y));
  }

  [[nodiscard]] static double dissipated(const State& y) {
    return damping_work(y) + plastic_work(y) + friction_work(y);
  }

  /// Far more than `project` takes when it ends a motion that has died away.
  [[nodiscard]] double energy_noise() const {
    return (inertia_ + spring_.stiffness) * square(1e10 * negligible);
  }

  /// Falls through zero where the spring yields, or the joint turns back against its friction.
  [[nodiscard]] double margin(const State& y) const {
    const double elastic =
        can_yield() ? square(spring_.yield_displacement) - square(extension(y)) : 1;
    return friction_ > 0 && last_velocity(y) != 0
               ? std::min(elastic, last_velocity(y) * velocity(y))
               : elastic;
  }

  static void path(const State& y, Vector<double>& out) { out.setConstant(1, position(y)); }

  /// s, without damping or yield: 2π √(m/k). It is infinite if there is no stiffness.
  [[nodiscard]] double period() const { return 2 * pi / omega(); }

  /// The least damping at which the joint does not oscillate: 2 √(k m).
  [[nodiscard]] double critical_damping() const { return 2 * sqrt(spring_.stiffness * inertia_); }

  /// Semi-implicit Euler is stable below this stiffness, (4 m − 2 c h)/h² for a step of h seconds.
  /// It is 0 if the damper alone is unstable. \throws BadInput
  [[nodiscard]] double largest_stable_stiffness(double step) const {
    detail::require("step", step, "s", {1e-15, 1e12});
    return positive_part(4 * inertia_ - 2 * damping_ * step) / square(step);
  }

  /// The force has a corner at the yield, where RK4 errs by up to (hω)²/12 of the energy.
  /// So a spring that can yield, or stick, asks for hω ≤ 0.01, by way of `turn`.
  [[nodiscard]] Pace pace(const State& /*start*/) const {
    return {.at_rest = omega(),
            .decay = damping_ / inertia_,
            .turn = can_yield() || friction_ > 0 ? 10 * omega() : 0,
            .longest_step = detail::laboratory_step};
  }

  void derivative(const State& y, State& dy) const {
    for (const Entry& entry : {rest, plastic_work, last_velocity}) entry.write(dy, 0);
    extension.write(dy, velocity(y));
    velocity.write(dy, inverse_inertia_ * force(y));
    damping_work.write(dy, damping_ * square(velocity(y)));
    friction_work.write(dy, drag(y) * velocity(y));
  }

  /// A drift is straight, so its end is its farthest point, and the yield there is exact.
  void drift(State& y, double h) const {
    stick(y);
    extension.add(y, h * velocity(y));
    friction_work.add(y, h * friction_ * abs(velocity(y)));
    yield(y);
  }

  void kick(State& y, double h) const {
    velocity.add(y, h * inverse_inertia_ * (spring_.force(extension(y)) - drag(y)));
  }

  [[nodiscard]] bool is_damped() const { return damping_ > 0; }

  void damp(const State& y, double h, State& out) const {
    const double v = velocity(y);
    velocity.add(out, -h * inverse_inertia_ * damping_ * v);
    damping_work.add(out, h * damping_ * square(v));
  }

  /// Stops it if it has stuck, and moves the rest position as far as the step has dragged it.
  void project(State& y) const {
    stick(y);
    if (can_yield() && has_turned_back(y)) move_rest(y, slip_at_turn(y));
    yield(y);
    for (const Entry& entry : {extension, velocity}) {
      if (abs(entry(y)) < negligible) entry.write(y, 0);
    }
  }

 private:
  static constexpr Entry extension{friction_work.end()};
  static constexpr Entry last_velocity{extension.end()};  // at the last call of `yield`

  /// A decay ends here, short of the subnormal numbers, which are slow.
  static constexpr double negligible = 1e-100;

  [[nodiscard]] double omega() const { return sqrt(spring_.stiffness / inertia_); }
  [[nodiscard]] double yield_force() const {
    return spring_.stiffness * spring_.yield_displacement;
  }
  [[nodiscard]] bool can_yield() const { return yield_force() > 0; }

  /// Of the friction. A step keeps the sign with which it began, so that it stays smooth.
  [[nodiscard]] double drag(const State& y) const {
    if (friction_ == 0) return 0;
    if (last_velocity(y) != 0) return std::copysign(friction_, last_velocity(y));
    return std::clamp(spring_.force(extension(y)), -friction_, friction_);
  }

  /// If the joint came to a halt within the step, goes on from there with the right friction.
  void stick(State& y) const {
    if (friction_ == 0 || !(last_velocity(y) * velocity(y) < 0)) return;
    const double before = energy(y);
    const double pull = spring_.force(extension(y));
    const double late = positive_part(inertia_ * velocity(y) / (pull - drag(y)));
    const double speed = late * inverse_inertia_ * (pull - std::clamp(pull, -friction_, friction_));
    extension.add(y, late * (speed - velocity(y)) / 2);
    velocity.write(y, speed);
    friction_work.add(y, before - energy(y));
  }

  /// Whether the step began outwards and ended inwards, so that its farthest point lies within it.
  [[nodiscard]] static bool has_turned_back(const State& y) {
    return last_velocity(y) * extension(y) > 0 && velocity(y) * extension(y) < 0;
  }

  /// The slip at that farthest point. The step came back from it with the rest position unmoved, so
  /// the energy beyond what the spring can hold is the yield force times the slip.
  [[nodiscard]] double slip_at_turn(const State& y) const {
    const double excess = energy(y) - spring_.energy(spring_.yield_displacement);
    const double distance = abs(spring_.slip(extension(y))) + excess / yield_force();
    return std::copysign(positive_part(distance), extension(y));
  }

  void move_rest(State& y, double distance) const {
    rest.add(y, distance);
    extension.add(y, -distance);
    plastic_work.add(y, spring_.plastic_work(distance));
  }

  void yield(State& y) const {
    const double stretched = extension(y);
    move_rest(y, spring_.slip(stretched));
    extension.write(y, spring_.elastic_part(stretched));  // the same, but for rounding
    last_velocity.write(y, velocity(y));
  }

  JointKind kind_;
  double inertia_;
  double inverse_inertia_ = 1 / inertia_;
  double damping_;
  double friction_;
  double rest_offset_;
  PlasticSpring<> spring_;
};

}  // namespace hooke
