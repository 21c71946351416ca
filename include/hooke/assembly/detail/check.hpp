#pragma once

/// \file
/// What an assembly's description must obey. A refusal's key is `kind.name.key`, as in a file.

#include <hooke/assembly/detail/drive.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <set>

namespace hooke::assembly::detail {

template <class Part>
constexpr std::string_view kind_of() {
  if constexpr (std::same_as<Part, Anchor>) return "anchor";
  if constexpr (std::same_as<Part, Body>) return "body";
  if constexpr (std::same_as<Part, CoilSpring>) return "coil";
  if constexpr (std::same_as<Part, Spring>) return "spring";
  if constexpr (std::same_as<Part, Energy>) return "energy";
  return "force";
}

template <class Part>
std::string title_of(const Part& part) {
  return text(kind_of<Part>(), " '", part.name, "'");
}

/// Returns `action()`, and names the part in any refusal.
template <class Part, class Action>
auto naming(const Part& part, const Action& action) {
  try {
    return action();
  } catch (const BadInput& error) {
    throw BadInput(text(kind_of<Part>(), ".", part.name, ".", error.key()),
                   text("in ", title_of(part), ", ", error.what()));
  }
}

inline void require_finite(std::string_view key, const Vec3<>& v) {
  if (!(norm(v) < 1e15)) throw BadInput(key, text(key, " must be finite, and below 1e15"));
}

inline Vec3<> unit(std::string_view key, const Vec3<>& v) {
  require_finite(key, v);
  if (!(squared_norm(v) > 1e-300))
    throw BadInput(key, text(key, " has zero length, so it has no direction"));
  return normalised(v);
}

/// A particle that nothing keeps from turning.
inline bool is_point(const Body& body) {
  return body.mass.mass > 0 && body.mass.inertia.isZero(0) &&
         (body.mount == Mount::free || body.mount == Mount::ball);
}

class Checker {
 public:
  explicit Checker(Assembly& rig) : rig_(&rig) {}

  /// Gives each part a name, and each axis and attitude unit length. Returns the release times, in
  /// rising order. \throws BadInput
  HOOKE_COLD std::vector<double> check() {
    Assembly& rig = *rig_;
    require_finite("gravity", rig.gravity);
    require("resolved_modes", rig.resolved_modes, "", {1, 1000}, true);
    require("max_wire_turns", rig.max_wire_turns, "", {0, 1e9});
    const std::size_t parts = rig.anchors.size() + rig.bodies.size() + rig.coils.size() +
                              rig.springs.size() + rig.energies.size() + rig.forces.size();
    if (parts > Assembly::max_parts)
      throw BadInput("parts", text("the assembly has ", parts, " parts, but the limit is ",
                                   Assembly::max_parts));
    if (rig.bodies.empty() && rig.coils.empty())
      throw BadInput("parts", "the assembly has nothing that can move; add a body or a coil");
    check_all(rig.anchors);
    check_all(rig.bodies);
    check_all(rig.coils);
    check_all(rig.springs);
    check_all(rig.energies);
    check_all(rig.forces);
    return {releases_.begin(), releases_.end()};
  }

 private:
  template <class Part>
  HOOKE_COLD void check_all(std::vector<Part>& parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      Part& part = parts[i];
      if (part.name.empty()) part.name = text(kind_of<Part>(), i + 1);
      naming(part, [&] {
        if (!names_.insert(part.name).second)
          throw BadInput("name", "the name is that of another part");
        if constexpr (Described<Part>) validated(part);
        check(part);
      });
    }
  }

  HOOKE_COLD static void check(Anchor& anchor) {
    require_finite("position", anchor.position);
    anchor.axis = unit("axis", anchor.axis);
    if (anchor.frequency == 0 && (anchor.amplitude != 0 || !anchor.table.empty()))
      throw BadInput("frequency", "an amplitude or a table needs a frequency above 0");
    if (!anchor.table.empty())
      require("table", static_cast<double>(anchor.table.size()), "values", {3, 1e5});
    for (const double value : anchor.table) require("table", value, "m", {-1e12, 1e12});
    if (!anchor.travel) return;
    const Stroke first = Drive(anchor).at(0);
    if (!std::isfinite(first.travel + first.rate + first.acceleration))
      throw BadInput("travel",
                     "the travel or one of its first two derivatives is not finite at t = 0");
  }

  HOOKE_COLD void check(Body& body) const {
    require("mass", body.mass.mass, "kg", {0, 1e15});
    require_finite("centre", body.mass.centre);
    require_finite("position", body.position);
    require("attitude", dot(body.attitude, body.attitude), "", {1e-300, 1e300});
    body.attitude = normalised(body.attitude);
    body.axis = unit("axis", body.axis);
    const Vec3<> moments = PrincipalAxes(body.mass.inertia).moments;
    if (!all_finite(body.mass.inertia) ||
        std::min({moments.x, moments.y, moments.z}) < -1e-12 * norm(moments))
      throw BadInput("moments",
                     "the principal moments of inertia must be finite, and not negative");
    // A hinge feels only one moment. A flat plate's may have been rounded.
    const double most = std::max({moments.x, moments.y, moments.z});
    const bool tumbles = body.mount == Mount::free || body.mount == Mount::ball;
    if (tumbles && most > 1.05 * (moments.x + moments.y + moments.z - most))
      throw BadInput("moments",
                     "no body has one principal moment of inertia above the sum of the other two");
    if (body.on.body)
      throw BadInput("on", "a mount goes on an anchor; from_lagrangian serves linkages");
    if (body.on && body.mount == Mount::free)
      throw BadInput("on", "a free body is on nothing; give it a mount");
    if (!body.on && body.mount >= Mount::hinge)
      throw BadInput("on", "a hinge or a ball needs the anchor that it turns on");
    if (body.on) {
      check("on", body.on);
      if ((*rig_)[*body.on.anchor].turns)
        throw BadInput("on", "an anchor that turns cannot carry a mount");
    }
    check_start(body);
  }

  HOOKE_COLD static void check_start(const Body& body) {
    const Start& start = body.start;
    const auto check_one = [&](std::string_view key, const Vec3<>& v, bool rotates) {
      require_finite(key, v);
      if (norm(v) == 0) return;
      const bool across = norm(cross(v, body.axis)) > 1e-9 * norm(v);
      if (body.mount == Mount::slider && (rotates || across))
        throw BadInput(key, text(key, " is not along the slider's axis, which is its only motion"));
      if (body.mount == Mount::hinge && rotates && across)
        throw BadInput(key, text(key, " is not about the hinge's axis, which is its only motion"));
      if (rotates && is_point(body) && body.mount == Mount::free)
        throw BadInput(key, text("a particle has no ", key, "; give it moments of inertia"));
    };
    check_one("offset", start.offset, false);
    check_one("velocity", start.velocity, false);
    check_one("turn", start.turn, true);
    check_one("spin", start.spin, true);
    if (is_point(body) && body.spin_damping > 0)
      throw BadInput("spin_damping", "a particle has no spin to damp; give it moments of inertia");
  }

  /// `couple` is the key that asks for one there, if any does.
  HOOKE_COLD void check(const std::string& key, const Attachment& at,
                        const std::string& couple = "") const {
    if (!at) throw BadInput(key, key + " must name an anchor or a body");
    if (at.anchor ? at.anchor->index >= rig_->anchors.size()
                  : at.body->index >= rig_->bodies.size())
      throw BadInput(key, key + " is no part of this assembly");
    require_finite(key + "_point", at.point);
    if (!at.body || !is_point((*rig_)[*at.body])) return;
    const Body& body = (*rig_)[*at.body];
    const std::string why = text(
        title_of(body),
        " is a particle and cannot carry a couple; give it moments of inertia or a slider, or ");
    if (norm(at.point - body.mass.centre) > 0)
      throw BadInput(key + "_point", why + "attach to its centre");
    if (!couple.empty())
      throw BadInput(couple, why + (couple == "torque" ? "leave the torque out"
                                                       : "set " + couple + " to swivel"));
  }

  static void require_two_parts(const Attachment& from, const Attachment& to) {
    if ((from.anchor && to.anchor && from.anchor->index == to.anchor->index) ||
        (from.body && to.body && from.body->index == to.body->index))
      throw BadInput("to", "both ends are on the same part; join two different ones");
  }

  HOOKE_COLD void check(CoilSpring& coil) {
    if (!coil.from && !coil.to)
      throw BadInput("from", "both ends are free; hold one, and give it a release");
    if (coil.from) check("from", coil.from, coil.from_end == End::swivel ? "" : "from_end");
    if (coil.to) check("to", coil.to, coil.to_end == End::swivel ? "" : "to_end");
    require_two_parts(coil.from, coil.to);
    if (coil.direction && coil.from && coil.to)
      throw BadInput("direction",
                     "direction is for a coil with a free end; this one is drawn between its ends");
    if (coil.direction) coil.direction = unit("direction", *coil.direction);
    const auto check_release = [&](std::string_view key, const std::optional<double>& time,
                                   const Attachment& end) {
      if (!time) return;
      if (!end) throw BadInput(key, text(key, " is given, but that end is free already"));
      releases_.insert(*time);
      if (releases_.size() > Assembly::max_release_times)
        throw BadInput(key, text("ends can be let go at no more than ", Assembly::max_release_times,
                                 " different times"));
    };
    check_release("release", coil.release, coil.from);
    check_release("to_release", coil.to_release, coil.to);
    segments_ += coil.segments;
    if (segments_ > Assembly::max_segments)
      throw BadInput("segments", text("the coils pass the limit of ", Assembly::max_segments,
                                      " segments in all"));
  }

  HOOKE_COLD void check(const Spring& spring) const {
    check("from", spring.from);
    check("to", spring.to);
    require_two_parts(spring.from, spring.to);
    if (spring.stiffness == 0 && (spring.damping == 0 || spring.acts != Acts::both))
      throw BadInput("stiffness",
                     "stiffness is missing; only a dashpot that acts both ways needs none");
  }

  HOOKE_COLD void check(const Energy& energy) const {
    check("from", energy.from);
    check("to", energy.to);
    require_two_parts(energy.from, energy.to);
    if (!energy.function) throw BadInput("function", "the function is missing");
  }

  HOOKE_COLD void check(const Force& force) const {
    check("on", force.on, force.torque ? "torque" : "");
    if (!force.on.body) throw BadInput("on", "a force cannot move an anchor; put it on a body");
    if (!force.force && !force.torque) throw BadInput("force", "give a force, a torque or both");
  }

  Assembly* rig_;
  std::set<std::string> names_;
  std::set<double> releases_;
  int segments_ = 0;
};

}  // namespace hooke::assembly::detail
