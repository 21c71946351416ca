#include "assembly/response_limits.hpp"

#include <iomanip>

#include "common/text.hpp"

namespace rigs {
namespace {

namespace parts = hooke::assembly;

hooke::Vec3<> place_as_drawn(const parts::Assembly& rig, const parts::Attachment& at) {
  if (at.anchor) return rig[*at.anchor].position + at.point;
  const parts::Body& body = rig[at.body.value_or(parts::Handle<parts::Body>{})];
  return body.position + rotate(body.attitude, at.point);
}

std::string rough(double value, const std::string& unit) {
  const bool small = unit == "m" && value < 1;
  return common::text(std::setprecision(3), small ? 1e3 * value : value, small ? " m" : " ", unit);
}

}  // namespace

Limits::Limits(const Model& model) {
  for (std::size_t i = 0; i < model.assembly().coils.size(); ++i) add_coil(model, {i});
  for (std::size_t i = 0; i < model.assembly().springs.size(); ++i) add_spring(model, {i});
  for (std::size_t i = 0; i < model.assembly().joints.size(); ++i) add_joint(model, {i});
}

void Limits::add(const Model& model, Limit limit) {
  limit.at_rest = limit.margin(model, model.rest_guess());
  limits_.push_back(std::move(limit));
}

void Limits::add_coil(const Model& model, parts::Handle<parts::CoilSpring> coil) {
  const parts::CoilSpring& given = model.assembly()[coil];
  const std::string part = "coil '" + given.name + "'";
  const hooke::CoilShape shape(given.coil, given.profile);
  const double solid = shape.piece(0, shape.turns()).solid_length;
  const bool open = model.length(model.rest_guess(), coil) > solid;
  add(model, {part, open ? "is solid" : "opens", "m", [=](const Model& now, const auto& y) {
                return (open ? 1 : -1) * (now.length(y, coil) - solid);
              }});
  if (given.from && given.to) add_swing(model, part, given.from, given.to);

  // Turns that are all but closed roll onto one another under any load, which changes little.
  std::vector<double> gaps;
  for (const parts::CoilSection& section : model.sections(model.rest_guess(), coil))
    gaps.push_back(section.gap);
  const double least = 0.2 * std::ranges::max(gaps);
  if (!open || least <= 0) return;
  add(model, {part, "has turns that clash", "", [=](const Model& now, const auto& y) {
                double share = HUGE_VAL;
                for (std::size_t i = 0; const parts::CoilSection& section : now.sections(y, coil)) {
                  if (const double gap = gaps[i++]; gap > least)
                    share = std::min(share, section.gap / gap);
                }
                return share;
              }});
}

void Limits::add_spring(const Model& model, parts::Handle<parts::Spring> spring) {
  const parts::Assembly& rig = model.assembly();
  const parts::Spring& given = rig[spring];
  const std::string part = "spring '" + given.name + "'";
  const double free = given.free_length.value_or(
      norm(place_as_drawn(rig, given.to) - place_as_drawn(rig, given.from)));
  const double length = model.length(model.rest_guess(), spring);
  const double tension = model.tension(model.rest_guess(), spring);
  const bool cord = given.acts == parts::Acts::pull;
  const double sign = cord ? 1 : -1;
  if (given.acts != parts::Acts::both && tension == 0) {
    add(model, {part, cord ? "comes taut" : "is met", "m", [=](const Model& now, const auto& y) {
                  return sign * (free - now.length(y, spring));
                }});
    return;
  }
  if (given.acts != parts::Acts::both) {
    add(model, {part, cord ? "goes slack" : "lifts off", "N",
                [=](const Model& now, const auto& y) { return sign * now.tension(y, spring); }});
  }
  if (given.yield_displacement > 0 && given.stiffness > 0) {
    add(model, {part, "yields", "m",
                [=, most = given.yield_displacement, strain = tension / given.stiffness](
                    const Model& now, const auto& y) {
                  return most - std::abs(strain + now.length(y, spring) - length);
                }});
  }
  if (free == 0) return;  // It is linear in every direction.
  add(model, {part, "is pressed flat", "m",
              [=](const Model& now, const auto& y) { return now.length(y, spring); }});
  add_swing(model, part, given.from, given.to);
}

void Limits::add_joint(const Model& model, parts::Handle<parts::Joint> joint) {
  const parts::Joint& given = model.assembly()[joint];
  const bool turns = given.kind == parts::Joint::hinge;
  if (!turns && given.kind != parts::Joint::slider) return;
  const std::string part = "joint '" + given.name + "'";
  const std::string unit = turns ? "rad" : "m";
  const double rest = model.position(model.rest_guess(), joint);
  const double room = std::min(rest - given.limits[0], given.limits[1] - rest);
  const bool is_seated = room < 1e-9 * (given.limits[1] - given.limits[0]) && std::isfinite(room);
  if (given.friction > 0 || is_seated) {
    // Small oscillations find it stuck, with all its load but the spring's on what holds it.
    const auto held = [=](const Model& now, const Model::State& y) {
      const parts::Attachment& base = given.from;
      const hooke::Quat<> drawn = base.body ? now.assembly()[*base.body].attitude : hooke::Quat<>{};
      const hooke::Vec3<> axis = rotate(now.pose(y, base).attitude * conjugate(drawn), given.axis);
      const parts::JointLoad load = now.load(y, joint);
      return dot(axis, turns ? load.torque : load.force) +
             given.stiffness * (rest - given.rest_offset);
    };
    const double way = std::copysign(1, held(model, model.rest_guess()));
    add(model,
        {part, is_seated ? "leaves its limit" : "slips", turns ? "N m" : "N",
         [=](const Model& now, const auto& y) { return given.friction + way * held(now, y); }});
    return;
  }
  const auto add_room = [&](const char* event, double centre, double half) {
    add(model, {part, event, unit, [=](const Model& now, const auto& y) {
                  return half - std::abs(now.position(y, joint) - centre);
                }});
  };
  if (std::isfinite(room)) add_room("meets its limit", rest, room);
  if (given.yield_displacement > 0) add_room("yields", given.rest_offset, given.yield_displacement);
  if (turns) add_room("turns by a radian", rest, 1);
}

void Limits::add_swing(const Model& model, const std::string& part, const parts::Attachment& from,
                       const parts::Attachment& to) {
  const auto span = [=](const Model& now, const Model::State& y) {
    return now.pose(y, to).position - now.pose(y, from).position;
  };
  const hooke::Vec3<> rest = span(model, model.rest_guess());
  if (norm(rest) == 0) return;
  add(model, {part, "swings aside by its whole length", "m", [=](const Model& now, const auto& y) {
                return norm(rest) - norm(cross(normalised(rest), span(now, y)));
              }});
}

hooke::Vector<double> Limits::margins(const Model& model, const Model::State& y) const {
  hooke::Vector<double> all(std::ssize(limits_));
  for (hooke::Index k = 0; const Limit& limit : limits_) {
    // A part that rests on its limit passes it under any motion.
    all[k++] = limit.margin(model, y) / std::max(limit.at_rest, 1e-100);
  }
  return all;
}

std::vector<hooke::Warning> Limits::warnings(
    const std::vector<std::pair<double, hooke::Vector<double>>>& falls) const {
  std::vector<hooke::Warning> all;
  std::string named;
  for (hooke::Index k = -1; const Limit& limit : limits_) {
    ++k;
    std::vector<std::pair<double, double>> past;  // the fall and its frequency
    for (const auto& [frequency, fall] : falls) {
      if (fall[k] > 1) past.emplace_back(fall[k], frequency);
    }
    if (past.empty() || std::exchange(named, limit.part) == limit.part) continue;
    const auto [worst, where] = std::ranges::max(past);
    std::string how = common::text(" at ", std::setprecision(2), 100 / worst, "% of the drive");
    if (!limit.unit.empty()) {
      how = " at an amplitude of " + rough(std::max(limit.at_rest, 0.0), limit.unit) +
            ", and the small oscillations ask for " +
            rough(worst * std::max(limit.at_rest, 1e-100), limit.unit);
    }
    const std::string range = past.size() == 1
                                  ? "that"
                                  : "from " + rough(past.front().second, "Hz") + " to " +
                                        rough(past.back().second, "Hz") + " this";
    all.push_back(
        {"past_limit",
         common::text(limit.part, " ", limit.event, how, " at ", rough(where, "Hz"), ", so ", range,
                      " is no motion of the rig; leave out --linear, or use a "
                      "gentler drive")});
  }
  return all;
}

}  // namespace rigs
