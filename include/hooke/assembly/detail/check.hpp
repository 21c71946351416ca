#pragma once

/// \file
/// What an assembly's description must obey. A refusal's key is `kind.name.key`, as in a file.

#include <hooke/assembly/detail/drive.hpp>
#include <hooke/assembly/detail/tree.hpp>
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
  if constexpr (std::same_as<Part, Joint>) return "joint";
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
                              rig.springs.size() + rig.energies.size() + rig.forces.size() +
                              rig.joints.size();
    if (parts > Assembly::max_parts)
      throw BadInput("parts", text("the assembly has ", parts, " parts, but the limit is ",
                                   Assembly::max_parts));
    if (parts == rig.anchors.size())
      throw BadInput("parts",
                     "the assembly has nothing that can move; add a body, a coil or a spring");
    check_all(rig.anchors);
    check_all(rig.bodies);
    check_all(rig.coils);
    check_all(rig.springs);
    check_all(rig.energies);
    check_all(rig.forces);
    check_all(rig.joints);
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

  HOOKE_COLD static void check_repeats(const std::vector<double>& table) {
    double step = 0;
    for (std::size_t i = 1; i < table.size(); ++i)
      step = std::max(step, abs(table[i] - table[i - 1]));
    if (table.empty() || abs(table.back() - table.front()) <= 3 * step) return;
    throw BadInput("table", text("a table repeats, and this one would jump from ", table.back(),
                                 " back to ", table.front(),
                                 "; end it where it begins, or give a record (in a file, `file`), "
                                 "which does not repeat"));
  }

  HOOKE_COLD static void check_record(const Record& record) {
    if (record.times.size() != record.values.size() || record.times.size() == 1)
      throw BadInput("record", "a record needs two or more times, and a value for each");
    for (std::size_t i = 0; i < record.times.size(); ++i) {
      if (!(abs(record.times[i]) + abs(record.values[i]) < 1e15))
        throw BadInput("record",
                       text("row ", i + 1, " of the record is not finite, or is past 1e15"));
      if (i > 0 && record.times[i] <= record.times[i - 1])
        throw BadInput("record",
                       text("the record's times must rise, but row ", i + 1, " does not"));
    }
  }

  HOOKE_COLD static void check(Anchor& anchor) {
    require_finite("position", anchor.position);
    require_finite("offset", anchor.offset);
    require_finite("turn", anchor.turn);
    anchor.axis = unit("axis", anchor.axis);
    if (anchor.frequency == 0 && (anchor.amplitude != 0 || !anchor.table.empty()))
      throw BadInput("frequency", "an amplitude or a table needs a frequency above 0");
    if (!anchor.table.empty())
      require("table", static_cast<double>(anchor.table.size()), "values", {3, 1e5});
    for (const double value : anchor.table) require("table", value, "m", {-1e12, 1e12});
    check_repeats(anchor.table);
    check_record(anchor.record);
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
    const auto index = static_cast<std::size_t>(&body - rig_->bodies.data());
    const bool is_jointed = std::ranges::any_of(rig_->joints, [&](const Joint& joint) {
      return is_body(joint.from, index) || is_body(joint.to, index);
    });
    const bool tumbles = !is_jointed && (body.mount == Mount::free || body.mount == Mount::ball);
    if (tumbles && most > 1.05 * (moments.x + moments.y + moments.z - most))
      throw BadInput("moments",
                     "no body has one principal moment of inertia above the sum of the other two");
    if (is_body(body.on, index)) throw BadInput("on", "a body cannot be on itself");
    if (body.on && body.mount == Mount::free)
      throw BadInput("on", "a free body is on nothing; give it a mount");
    if (!body.on && body.mount >= Mount::hinge)
      throw BadInput("on", "a hinge or a ball needs the part that it turns on");
    if (body.on) check_part("on", body.on);
    if (body.on.body && body.mount == Mount::ball) check("on", body.on);
    const bool is_particle = is_point(*rig_, index);
    if (is_particle && body.spin_damping > 0)
      throw BadInput("spin_damping", "a particle has no spin to damp; give it moments of inertia");
    const bool is_carried = body.on.body || (body.on.anchor && is_turned((*rig_)[*body.on.anchor]));
    check_start(body, is_carried, is_particle && !is_jointed);
  }

  /// What a linkage allows is found only as the start is made.
  HOOKE_COLD static void check_start(const Body& body, bool is_carried, bool is_particle) {
    const Start& start = body.start;
    const auto check_one = [&](std::string_view key, const Vec3<>& v, bool rotates) {
      require_finite(key, v);
      if (norm(v) == 0 || is_carried) return;
      const bool across = norm(cross(v, body.axis)) > 1e-9 * norm(v);
      if (body.mount == Mount::slider && (rotates || across))
        throw BadInput(key, text(key, " is not along the slider's axis, which is its only motion"));
      if (body.mount == Mount::hinge && rotates && across)
        throw BadInput(key, text(key, " is not about the hinge's axis, which is its only motion"));
      if (rotates && is_particle && body.mount == Mount::free)
        throw BadInput(key, text("a particle has no ", key, "; give it moments of inertia"));
    };
    check_one("offset", start.offset, false);
    check_one("velocity", start.velocity, false);
    check_one("turn", start.turn, true);
    check_one("spin", start.spin, true);
  }

  HOOKE_COLD void check_part(const std::string& key, const Attachment& at) const {
    if (!at) throw BadInput(key, key + " must name an anchor or a body");
    if (at.anchor ? at.anchor->index >= rig_->anchors.size()
                  : at.body->index >= rig_->bodies.size())
      throw BadInput(key, key + " is no part of this assembly");
    require_finite(key + "_point", at.point);
  }

  /// `couple` is the key that asks for one there, if any does.
  HOOKE_COLD void check(const std::string& key, const Attachment& at,
                        const std::string& couple = "") const {
    check_part(key, at);
    if (!at.body || !is_point(*rig_, at.body->index)) return;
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

  HOOKE_COLD void check(Force& force) const {
    check("on", force.on, force.torque ? "torque" : "");
    if (!force.on.body) throw BadInput("on", "a force cannot move an anchor; put it on a body");
    require_finite("force", force.force.vector);
    require_finite("torque", force.torque.vector);
    force.axis = unit("axis", force.axis);
    check_record(force.record);
    const bool turns = force.frequency != 0 || force.ramp != 0;
    if (force.unbalance > 0 && !turns)
      throw BadInput("frequency", "an unbalanced rotor needs a frequency or a ramp");
    if (turns && !force.record.times.empty())
      throw BadInput("frequency", "give a frequency or a record, but not both");
    if (!force.force && !force.torque && force.unbalance == 0)
      throw BadInput("force", "give a force, a torque or an unbalance");
  }

  HOOKE_COLD void check(Joint& joint) const {
    check("from", joint.from);
    check("to", joint.to);
    require_two_parts(joint.from, joint.to);
    if (!joint.from.body && !joint.to.body)
      throw BadInput("to", "a joint cannot move an anchor; put one end on a body");
    require_finite("at", joint.at);
    joint.axis = unit("axis", joint.axis);
    if (!(joint.limits[0] < joint.limits[1]))
      throw BadInput(
          "limits",
          "limits are the least position and then the most; for none between them, use a weld");
    const auto refuse = [&](const char* key, bool is_given, const char* kinds) {
      if (is_given)
        throw BadInput(
            key, text(key, " is for ", kinds, ", and this is a ", names::joint.at(joint.kind)));
    };
    if (joint.kind != Joint::rod) {
      refuse("length", joint.length.has_value(), "a rod");
      refuse("from_point", norm(joint.from.point) > 0, "a rod");
      refuse("to_point", norm(joint.to.point) > 0, "a rod");
    }
    if (joint.kind == Joint::hinge || joint.kind == Joint::slider) return;
    for (const auto& [key, value] : {std::pair("stiffness", joint.stiffness),
                                     {"damping", joint.damping},
                                     {"rest_offset", joint.rest_offset},
                                     {"yield_displacement", joint.yield_displacement},
                                     {"friction", joint.friction}})
      refuse(key, value != 0, "a hinge or a slider");
    refuse("limits", std::isfinite(joint.limits[0]) || std::isfinite(joint.limits[1]),
           "a hinge or a slider");
  }

  Assembly* rig_;
  std::set<std::string> names_;
  std::set<double> releases_;
  int segments_ = 0;
};

}  // namespace hooke::assembly::detail
