#pragma once

/// \file
/// The description of an assembly: plain structs for its parts, and handles that name them.
///
/// Positions are as drawn. The search for the equilibrium begins from them, and a start is given
/// from that equilibrium. Vectors are in world axes unless they say otherwise.

#include <hooke/assembly/functions.hpp>
#include <hooke/coil/shape.hpp>
#include <hooke/geometry/inertia.hpp>
#include <tuple>

namespace hooke::assembly {

/// Names a part that has been added to an `Assembly`.
template <class Part>
struct Handle {
  std::size_t index = static_cast<std::size_t>(-1);  ///< Among the parts of its kind
};

/// A frame that is fixed, or moves along an axis by the sum of a sine, a table, a function and a
/// record.
struct Anchor {
  std::string name{};
  Vec3<> position{};     ///< m
  Vec3<> axis{0, 0, 1};  ///< Of any length
  double amplitude = 0;  ///< m. It moves by amplitude · sin(2π frequency t).
  double frequency = 0;  ///< Hz, of the sine or the table
  /// m, at even times over one period from t = 0, joined by a periodic cubic spline
  std::vector<double> table{};
  Travel travel{};
  bool turns = false;  ///< It turns about the axis instead, and its travel is in radians.
  Record record{};     ///< m, joined by a spline that does not overshoot a step
  Vec3<> offset{};     ///< m, by which it is held away from the drawing, so straining the rig
  Vec3<> turn{};       ///< rad, likewise, as a rotation vector
};

/// A point on an anchor or a body. By default it is nowhere, which leaves a coil's end free.
struct Attachment {
  std::optional<Handle<Anchor>> anchor{};
  std::optional<Handle<struct Body>> body{};
  Vec3<> point{};  ///< m, from the part's position, in its own axes

  Attachment() = default;
  Attachment(Handle<Anchor> part, const Vec3<>& at = {}) : anchor(part), point(at) {}
  Attachment(Handle<Body> part, const Vec3<>& at = {}) : body(part), point(at) {}

  explicit operator bool() const { return anchor || body; }
};

/// A number (kg) for a particle, or the `MassProperties` of a rigid body in its own axes. With 0,
/// the body is a junction that has only the inertia of the coil ends that it holds.
struct Mass : MassProperties {
  Mass(double particle = 0) : MassProperties{particle} {}
  Mass(const MassProperties& body) : MassProperties(body) {}
};

/// A short way to give a body a plain joint to the part that it is `on`.
enum class Mount : unsigned char { free, slider, hinge, ball };

/// Which of a start's vectors count.
enum class Holds : unsigned char {
  given,  ///< Those that are not 0
  all,
};

/// How a hand holds a body, from rest, and lets it go. An offset holds its place and a turn its
/// attitude, and whatever is not held follows. So it is with a velocity and a spin. A hinge or a
/// ball, or any linkage, takes the body as near to the offset as it can.
struct Start {
  Vec3<> offset{};    ///< m
  Vec3<> velocity{};  ///< m/s
  Vec3<> turn{};      ///< rad, as a rotation vector
  Vec3<> spin{};      ///< rad/s
  Holds holds = Holds::given;
};

/// A particle or a rigid body.
struct Body {
  std::string name{};
  Mass mass{};
  Vec3<> position{};  ///< m, of the origin of its own axes
  Quat<> attitude{};
  Mount mount = Mount::free;
  Vec3<> axis{0, 0, 1};     ///< Of a slider or a hinge
  Attachment on{};          ///< The part that carries the mount. A hinge or a ball turns there.
  double damping = 0;       ///< kg/s, on its velocity through still air
  double spin_damping = 0;  ///< N m s
  Start start{};
};

using hooke::End;

/// What stands for a coil.
enum class CoilModel : unsigned char {
  wire,      ///< The wire itself, cut into arcs
  averaged,  ///< Segments that average over its turns. They are far quicker, and suit many turns.
};

/// A coil spring with mass. It is drawn straight between its ends.
struct CoilSpring {
  std::string name{};
  Attachment from{};
  Attachment to{};
  Coil coil{};
  Profile profile{};  ///< From the `from` end; it replaces the coil's turns, length and diameter.
  int segments = 0;   ///< Or the arcs of a wire, in all. With 0, the library chooses.
  End from_end = End::clamped;
  End to_end = End::clamped;
  double twist = 0;  ///< rad, by which it is wound up as drawn
  /// With a free end, from `from` towards `to`. By default the free end hangs below the other.
  std::optional<Vec3<>> direction{};
  std::optional<double> release{};     ///< s, when the `from` end is let go
  std::optional<double> to_release{};  ///< s, when the `to` end is
  double damping = 0;                  ///< kg/s, on the whole length
  double twist_damping = 0;            ///< N m s, on the whole twist
  /// N/m, of the whole coil when closed. By default, as its material gives it.
  std::optional<double> contact_stiffness{};
  double clash_damping = 1;  ///< The damping ratio of turns that touch
  /// By default, `averaged` if `segments` is given, and otherwise the library chooses.
  std::optional<CoilModel> model{};
  /// rad, where the wire begins: about the line from `from` to `to`, from the x axis of the `from`
  /// part, or from its y axis if x lies along that line. A free end has the world's axes.
  double clocking = 0;
  /// Of the material, at the lowest mode of the unloaded coil between clamps. It damps every
  /// direction, in proportion to the frequency.
  double damping_ratio = 0;
  /// Pa, in shear, past which the wire takes a set. By default, that of `steel` wire of its size.
  std::optional<double> allowed_stress{};
};

/// Which way a massless spring acts.
enum class Acts : unsigned char { both, pull, push };

/// A massless line: a spring, a cord that only pulls, a stop that only pushes, or a dashpot.
struct Spring {
  std::string name{};
  Attachment from{};
  Attachment to{};
  double stiffness = 0;                 ///< N/m
  std::optional<double> free_length{};  ///< m; by default, its length as drawn
  double damping = 0;                   ///< kg/s. A cord or a stop has it only while it acts.
  Acts acts = Acts::both;
  double yield_displacement = 0;  ///< m, past which it slips for good; 0 for never
};

/// A user's own potential energy between two attachments.
struct Energy {
  std::string name{};
  Attachment from{};
  Attachment to{};
  EnergyFunction function{};
};

/// An exact constraint between two parts. The position of a hinge or a slider is how far `to` has
/// turned or slid against `from`, since the drawing. For a hinge, read rad for m and N m for N.
struct Joint {
  enum Kind : unsigned char { hinge, slider, ball, weld, rod };

  std::string name{};
  Kind kind = hinge;
  Attachment from{};  ///< Only a rod has points here.
  Attachment to{};
  Vec3<> at{};                    ///< m, in the world, as drawn
  Vec3<> axis{0, 0, 1};           ///< Likewise
  double stiffness = 0;           ///< N/m
  double damping = 0;             ///< N s/m
  double rest_offset = 0;         ///< m, the position at which its spring is slack
  double yield_displacement = 0;  ///< m, past which that spring slips for good; 0 for never
  double friction = 0;            ///< N. It is dry, and holds the joint still under any less.
  std::array<double, 2> limits{-HUGE_VAL, HUGE_VAL};  ///< m. They are rigid, with no rebound.
  std::optional<double> length{};                     ///< m, of a rod; by default, as drawn
};

/// A force and a torque on a body. A vector is steady, and so part of the equilibrium, unless it is
/// multiplied by the sine of a `frequency`, or by a `record`.
struct Force {
  std::string name{};
  Attachment on{};
  Load force{};          ///< N
  Load torque{};         ///< N m
  double frequency = 0;  ///< Hz, at t = 0
  double ramp = 0;       ///< Hz/s, by which that rises
  double unbalance = 0;  ///< kg m, of a rotor that turns at that frequency
  Vec3<> axis{0, 0, 1};  ///< Of that rotor
  Record record{};       ///< Joined by straight lines
};

/// Where each body's `start` counts from.
enum class StartFrom : unsigned char { rest, drawn };

/// A list of parts. Nothing is checked until it becomes a `Model`.
struct Assembly {
  static constexpr std::size_t max_parts = 2000;
  static constexpr int max_segments = 100'000;  ///< Of all the coils together
  static constexpr std::size_t max_release_times = 16;
  static constexpr std::size_t max_joints = 300;  ///< With the mounts that are part of a linkage

  Vec3<> gravity{0, 0, -9.80665};  ///< m/s²
  std::vector<Anchor> anchors{};
  std::vector<Body> bodies{};
  std::vector<CoilSpring> coils{};
  std::vector<Spring> springs{};
  std::vector<Energy> energies{};
  std::vector<Force> forces{};
  std::vector<Joint> joints{};
  StartFrom start = StartFrom::rest;
  /// Where the library cuts a coil, it does so finely enough for this many of the rig's modes.
  int resolved_modes = 8;
  /// Where the library chooses, a coil of more turns is averaged, and cut only finely enough for
  /// the motion of its load. For long runs, 20 is far quicker.
  double max_wire_turns = 300;

  template <class Part>
  Handle<Part> add(Part part) {
    all<Part>(*this).push_back(std::move(part));
    return {all<Part>(*this).size() - 1};
  }

  /// \throws BadInput if there is no such part.
  template <class Part>
  Part& operator[](Handle<Part> part) {
    return all<Part>(*this)[checked(part)];
  }
  template <class Part>
  const Part& operator[](Handle<Part> part) const {
    return all<Part>(*this)[checked(part)];
  }

  /// The part of that kind and name, if there is one.
  template <class Part>
  [[nodiscard]] std::optional<Handle<Part>> find(std::string_view name) const {
    const auto& parts = all<Part>(*this);
    const auto found = std::ranges::find(parts, name, &Part::name);
    if (found == parts.end()) return std::nullopt;
    return Handle<Part>{static_cast<std::size_t>(found - parts.begin())};
  }

 private:
  friend class Model;

  /// The handle's index. \throws BadInput if there is no such part.
  template <class Part>
  [[nodiscard]] std::size_t checked(Handle<Part> part) const {
    if (part.index < all<Part>(*this).size()) return part.index;
    throw BadInput("part", "a handle names no part of this assembly");
  }

  template <class Part, class Self>
  static auto& all(Self& self) {
    using List =
        std::conditional_t<std::is_const_v<Self>, const std::vector<Part>, std::vector<Part>>;
    return std::get<List&>(std::tie(self.anchors, self.bodies, self.coils, self.springs,
                                    self.energies, self.forces, self.joints));
  }
};

}  // namespace hooke::assembly

namespace hooke::names {
inline constexpr std::array<std::string_view, 4> mount{"free", "slider", "hinge", "ball"};
inline constexpr std::array<std::string_view, 2> holds{"given", "all"};
inline constexpr std::array<std::string_view, 5> joint{"hinge", "slider", "ball", "weld", "rod"};
inline constexpr std::array<std::string_view, 2> start_from{"rest", "drawn"};
inline constexpr std::array<std::string_view, 3> acts{"both", "pull", "push"};
inline constexpr std::array<std::string_view, 2> coil_model{"wire", "averaged"};
}  // namespace hooke::names

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::assembly::Anchor> = [] {
  using P = hooke::assembly::Anchor;
  return std::to_array<hooke::Parameter<P>>({
      {"amplitude", hooke::member<&P::amplitude>, "m", {-1e12, 1e12}, {0, 0.1}, "of its sine, along its axis"},
      {"frequency", hooke::member<&P::frequency>, "Hz", {0, 1e15}, {0, 1e3}, "of its sine or its table"},
  });
}();

template <>
inline constexpr auto hooke::parameters<hooke::assembly::Body> = [] {
  using P = hooke::assembly::Body;
  return std::to_array<hooke::Parameter<P>>({
      {"mount", hooke::member<&P::mount>, hooke::names::mount, "its joint to the part that it is on"},
      {"damping", hooke::member<&P::damping>, "kg/s", {0, 1e15}, {0, 1e3}, "drag of still air"},
      {"spin_damping", hooke::member<&P::spin_damping>, "N m s", {0, 1e15}, {0, 1}, "drag of still air on its spin"},
  });
}();

template <>
inline constexpr auto hooke::parameters<hooke::assembly::CoilSpring> = [] {
  using P = hooke::assembly::CoilSpring;
  return std::to_array<hooke::Parameter<P>>({
      {"model", hooke::member<&P::model>, hooke::names::coil_model, "the wire itself, or the average of its turns; by default chosen, or with segments averaged"},
      {"segments", hooke::member<&P::segments>, "", {0, 4096}, {0, 200}, "pieces into which it is cut, 2 or more; with 0, chosen for you"},
      {"clocking", hooke::member<&P::clocking>, "rad", {-1e5, 1e5}, {-6.3, 6.3}, "where its wire begins, from the x axis of its first part"},
      {"from_end", hooke::member<&P::from_end>, hooke::names::coil_end, "how its first end is held"},
      {"to_end", hooke::member<&P::to_end>, hooke::names::coil_end, "how its second end is held"},
      {"twist", hooke::member<&P::twist>, "rad", {-1e5, 1e5}, {-6, 6}, "by which it is wound up as drawn"},
      {"release", hooke::member<&P::release>, "s", {0, 1e15}, {0, 60}, "when its first end is let go"},
      {"to_release", hooke::member<&P::to_release>, "s", {0, 1e15}, {0, 60}, "when its second end is let go"},
      {"damping", hooke::member<&P::damping>, "kg/s", {0, 1e15}, {0, 1e3}, "dashpot on its whole length"},
      {"damping_ratio", hooke::member<&P::damping_ratio>, "", {0, 1}, {0, 0.05}, "of its material, at the lowest mode of the coil between clamps"},
      {"twist_damping", hooke::member<&P::twist_damping>, "N m s", {0, 1e15}, {0, 1}, "dashpot on its whole twist"},
      {"contact_stiffness", hooke::member<&P::contact_stiffness>, "N/m", {0, 1e15}, {1e3, 1e10}, "when closed; by default, from its material"},
      {"clash_damping", hooke::member<&P::clash_damping>, "", {0, 100}, {0, 2}, "damping ratio of turns that touch"},
      {"allowed_stress", hooke::member<&P::allowed_stress>, "Pa", hooke::above(0, 1e12), {1e7, 2e9}, "past which the wire takes a set; by default, from its material"},
  });
}();

template <>
inline constexpr auto hooke::parameters<hooke::assembly::Spring> = [] {
  using P = hooke::assembly::Spring;
  return std::to_array<hooke::Parameter<P>>({
      {"stiffness", hooke::member<&P::stiffness>, "N/m", {0, 1e20}, {0, 1e7}, "spring constant"},
      {"free_length", hooke::member<&P::free_length>, "m", {0, 1e12}, {0, 2}, "length with no force; by default, as drawn"},
      {"damping", hooke::member<&P::damping>, "kg/s", {0, 1e15}, {0, 1e4}, "dashpot beside it"},
      {"acts", hooke::member<&P::acts>, hooke::names::acts, "both ways, as a cord, or as a stop"},
      {"yield_displacement", hooke::member<&P::yield_displacement>, "m", {0, 1e12}, {0, 0.2}, "extension at which it slips; 0 for never"},
  });
}();

template <>
inline constexpr auto hooke::parameters<hooke::assembly::Joint> = [] {
  using P = hooke::assembly::Joint;
  return std::to_array<hooke::Parameter<P>>({
      {"kind", hooke::member<&P::kind>, hooke::names::joint, "what it lets its parts do"},
      {"stiffness", hooke::member<&P::stiffness>, "N/m", {0, 1e20}, {0, 1e7}, "of its spring; for a hinge, N m/rad"},
      {"damping", hooke::member<&P::damping>, "N s/m", {0, 1e15}, {0, 1e4}, "of its damper; for a hinge, N m s/rad"},
      {"rest_offset", hooke::member<&P::rest_offset>, "m", {-1e12, 1e12}, {-1, 1}, "position at which its spring is slack; for a hinge, rad"},
      {"yield_displacement", hooke::member<&P::yield_displacement>, "m", {0, 1e12}, {0, 1}, "extension at which its spring slips, or 0 for never; for a hinge, rad"},
      {"friction", hooke::member<&P::friction>, "N", {0, 1e20}, {0, 1e3}, "dry friction, which sticks; for a hinge, N m"},
      {"length", hooke::member<&P::length>, "m", hooke::above(0, 1e12), {0.01, 2}, "of a rod; by default, as drawn"},
  });
}();

template <>
inline constexpr auto hooke::parameters<hooke::assembly::Force> = [] {
  using P = hooke::assembly::Force;
  return std::to_array<hooke::Parameter<P>>({
      {"frequency", hooke::member<&P::frequency>, "Hz", {0, 1e15}, {0, 1e3}, "of its sine or its rotor, at t = 0"},
      {"ramp", hooke::member<&P::ramp>, "Hz/s", {-1e15, 1e15}, {0, 100}, "by which that frequency rises"},
      {"unbalance", hooke::member<&P::unbalance>, "kg m", {0, 1e15}, {0, 1}, "a rotor's mass times the distance of its centre from the axis"},
  });
}();
// clang-format on
