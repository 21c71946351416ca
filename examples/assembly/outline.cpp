#include "assembly/outline.hpp"

#include <iomanip>

#include "common/axis.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;
using hooke::pi;
using hooke::Vec3;

constexpr Vec3<> pen_up{std::numeric_limits<double>::quiet_NaN(),
                        std::numeric_limits<double>::quiet_NaN(),
                        std::numeric_limits<double>::quiet_NaN()};

void add_stroke(Outline& outline, std::initializer_list<Vec3<>> points) {
  outline.insert(outline.end(), points);
  outline.push_back(pen_up);
}

void add_box(Outline& outline, const Pose<>& pose, const Vec3<>& half) {
  const auto corner = [&](unsigned bits) {
    const auto side = [&](unsigned bit) { return (bits & bit) != 0 ? 1.0 : -1.0; };
    return pose.position + rotate(pose.attitude, scaled(half, {side(1), side(2), side(4)}));
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((bits & bit) == 0) add_stroke(outline, {corner(bits), corner(bits | bit)});
    }
  }
}

/// A ring for a hinge, three for a ball, a rail for a slider, a cross for a weld and a line for a
/// rod, with a stalk to the middle of each part.
void add_joint(Outline& outline, const Model& model, const Model::State& y, const Joint& joint,
               double mark) {
  const auto on = [&](Attachment end, const Vec3<>& beside = {}) {
    const Assembly& rig = model.assembly();
    const Pose<> drawn = end.body ? Pose<>{rig[*end.body].position, rig[*end.body].attitude}
                                  : Pose<>{rig[*end.anchor].position};
    if (joint.kind != Joint::rod)
      end.point = rotate(conjugate(drawn.attitude), joint.at + beside - drawn.position);
    return model.pose(y, end).position;
  };
  for (Attachment end : {joint.from, joint.to}) {
    const Vec3<> tip = on(end);
    end.point = {};
    add_stroke(outline, {tip, model.pose(y, end).position});
  }
  add_stroke(outline, {on(joint.from), on(joint.to)});
  const Vec3<> side = normalised(
      cross(joint.axis, std::abs(joint.axis.y) < 0.9 ? Vec3<>{0, 1, 0} : Vec3<>{0, 0, 1}));
  const std::array axes{mark * side, mark * cross(joint.axis, side), mark * joint.axis};
  for (std::size_t k = 0; k < 3; ++k) {
    if (joint.kind == Joint::weld || (joint.kind == Joint::hinge && k == 2))
      add_stroke(outline, {on(joint.to, 1.5 * axes.at(k)), on(joint.to, -1.5 * axes.at(k))});
    for (const double way : {-1, 1}) {
      if (joint.kind == Joint::slider && k < 2)
        add_stroke(outline, {on(joint.from, way * axes.at(k) + 3 * axes[2]),
                             on(joint.from, way * axes.at(k) - 3 * axes[2])});
    }
    if (joint.kind != Joint::ball && (joint.kind != Joint::hinge || k > 0)) continue;
    for (int i = 0; i <= 16; ++i)
      outline.push_back(
          on(joint.to, cos(i * pi / 8) * axes.at(k) + sin(i * pi / 8) * axes.at((k + 1) % 3)));
    outline.push_back(pen_up);
  }
}

Vec3<> extent_of(const Outline& outline) {
  std::array<common::Range, 3> ranges;
  for (const Vec3<>& point : outline) {
    for (int i = 0; i < 3; ++i) ranges.at(static_cast<std::size_t>(i)).include(point[i]);
  }
  return outline.empty() ? Vec3<>{}
                         : 2 * Vec3<>{ranges[0].radius(), ranges[1].radius(), ranges[2].radius()};
}

}  // namespace

std::vector<Outline> wire_of(const Model& model, const Model::State& y, Handle<CoilSpring> handle) {
  const CoilSpring& coil = model.assembly()[handle];
  const hooke::CoilShape shape(coil.coil, coil.profile);
  std::vector<hooke::Node<>> nodes = model.nodes(y, handle);
  // The coil does not tilt with a holder that it is not clamped to.
  const bool averaged = coil.model == CoilModel::averaged;
  if (averaged && coil.from && coil.from_end != End::clamped)
    nodes.front().attitude = nodes[1].attitude;
  if (averaged && coil.to && coil.to_end != End::clamped)
    nodes.back().attitude = nodes[nodes.size() - 2].attitude;
  const double way = coil.coil.hand == hooke::Hand::right ? -2 * pi : 2 * pi;
  const double points_a_turn =
      std::min(16.0, 2e4 / shape.turns() / static_cast<double>(model.assembly().coils.size()));
  std::vector<Outline> wire;
  std::vector<hooke::CoilPiece> pieces = shape.pieces(coil.segments);
  for (int i = 0; hooke::CoilPiece & piece : pieces) {
    if (!averaged) {  // A wire's arcs are equal, whatever its profile.
      piece.coil.turns = shape.turns() / coil.segments;
      piece.from = i++ * piece.coil.turns;
    }
    const hooke::Node<>& a = nodes[wire.size()];
    const hooke::Node<>& b = nodes[wire.size() + 1];
    Outline& outline = wire.emplace_back();
    const int count = static_cast<int>(std::ceil(points_a_turn * piece.coil.turns));
    for (int k = 0; k <= count; ++k) {
      const double share = 1.0 * k / count;
      const double turn = piece.from + share * piece.coil.turns;
      const double radius = points_a_turn < 4 ? 0 : shape.at(turn).coil_diameter / 2;
      const hooke::Quat<> attitude = normalised((1 - share) * a.attitude + share * b.attitude);
      outline.push_back(a.position + share * (b.position - a.position) +
                        rotate(attitude, radius * Vec3<>{cos(way * turn), sin(way * turn), 0}));
    }
  }
  return wire;
}

Vec3<> half_edges(const Mass& mass, double mark) {
  const double least = mass.inertia.isZero(0) ? mark : mark / 8;
  if (mass.mass == 0) return {least, least, least};
  const auto half = [&](int i) {
    return std::max(least,
                    std::sqrt(std::max(
                        0.0, 1.5 * (mass.inertia.trace() - 2 * mass.inertia(i, i)) / mass.mass)));
  };
  return {half(0), half(1), half(2)};
}

double mark_size(const Assembly& rig) {
  Outline places;
  for (const Anchor& anchor : rig.anchors) places.push_back(anchor.position);
  for (const Body& body : rig.bodies) places.push_back(body.position);
  double size = size_of(places);
  for (const CoilSpring& coil : rig.coils)
    size = std::max(size, hooke::CoilShape(coil.coil, coil.profile).coil().free_length);
  return size > 0 ? size / 60 : 0.01;
}

Outline links_of(const Model& model, const Model::State& y) {
  const Assembly& rig = model.assembly();
  const double mark = mark_size(rig);
  Outline outline;
  const auto at = [&](const Attachment& end) { return model.pose(y, end).position; };
  // A stalk joins each attachment to the middle of its part.
  const auto add_stalk = [&](Attachment end) {
    const Vec3<> tip = at(end);
    end.point = {};
    add_stroke(outline, {tip, at(end)});
  };
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    const Body& body = rig.bodies[i];
    if (body.mount < Mount::hinge) continue;
    add_stalk(body.on);
    add_stroke(outline, {at(body.on), at(Handle<Body>{i})});
  }
  for (const Joint& joint : rig.joints) add_joint(outline, model, y, joint, mark);
  for (const CoilSpring& coil : rig.coils) {
    if (coil.from) add_stalk(coil.from);
    if (coil.to) add_stalk(coil.to);
  }
  for (const Spring& spring : rig.springs) {
    add_stalk(spring.from);
    add_stalk(spring.to);
    const Vec3<> line = at(spring.to) - at(spring.from);
    const Vec3<> aside = cross(line, {0.6, -0.7, 0.39});
    const double width = spring.acts == Acts::both && norm(aside) > 0 ? mark / norm(aside) : 0;
    for (int k = 0; k <= 16; ++k)
      outline.push_back(at(spring.from) + k / 16.0 * line +
                        (k < 3 || k > 13 ? 0 : k % 2 * 2 - 1) * width * aside);
    outline.push_back(pen_up);
  }
  return outline;
}

Outline outline_of(const Model& model, const Model::State& y) {
  const Assembly& rig = model.assembly();
  const double mark = mark_size(rig);
  Outline outline = links_of(model, y);
  for (std::size_t i = 0; i < rig.anchors.size(); ++i)
    add_box(outline, model.pose(y, Handle<Anchor>{i}), {2 * mark, 2 * mark, mark / 4});
  for (std::size_t i = 0; i < rig.bodies.size(); ++i)
    add_box(outline, model.pose(y, Handle<Body>{i}), half_edges(rig.bodies[i].mass, mark));
  for (std::size_t i = 0; i < rig.coils.size(); ++i) {
    for (const Outline& piece : wire_of(model, y, {i}))
      outline.insert(outline.end(), piece.begin(), piece.end());
    outline.push_back(pen_up);
  }
  return outline;
}

double amplitude_of(const Model& model, const hooke::Mode& mode, double share) {
  const Model::State& rest = model.rest_guess();
  const Outline still = outline_of(model, rest);
  const double probe = 1e-6 / mode.shape.cwiseAbs().maxCoeff();
  const Model::State moved = model.displaced(rest, hooke::Vector<double>(probe * mode.shape));
  const double way = distance_between(still, outline_of(model, moved));
  return probe * std::min(share * size_of(still) / way, 6e6 * share);
}

double size_of(const Outline& outline) { return norm(extent_of(outline)); }

double distance_between(const Outline& a, const Outline& b) {
  double farthest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) farthest = std::fmax(farthest, norm(a[i] - b[i]));
  return farthest;
}

namespace {

/// The axes across the page and up it. The view is along the one that would show the least.
std::pair<int, int> view_of(const Outline& first, const Outline& second) {
  Vec3<> shown = extent_of(first) / size_of(first);
  Vec3<> moved;
  for (std::size_t i = 0; i < second.size(); ++i) {
    const Vec3<> way = second[i] - first[i];
    if (std::isfinite(way.x)) moved += scaled(way, way);
  }
  if (norm(moved) > 0) shown += 0.6 * normalised(moved);
  const bool from_above = shown.z < 0.5 * std::min(shown.x, shown.y);
  return {!from_above && shown.y > 1.05 * shown.x ? 1 : 0, from_above ? 1 : 2};
}

}  // namespace

common::Panel panel_of(std::string title, const Outline& first, const std::string& first_name,
                       const Outline& second, const std::string& second_name) {
  const auto [across, up] = view_of(first, second);
  const auto label = [](int axis) {
    return std::string(1, static_cast<char>('x' + axis)) + " (m)";
  };
  common::Panel panel{.title = std::move(title),
                      .x_label = label(across),
                      .y_label = label(up),
                      .equal_scales = true};
  for (const auto& [outline, name] : {std::pair(&first, &first_name), {&second, &second_name}}) {
    if (outline->empty()) continue;
    panel.series.push_back({*name});
    for (const Vec3<>& point : *outline)
      panel.series.back().points.push_back({point[across], point[up]});
  }
  return panel;
}

common::Panel stress_panel(std::string title, const Model& model, const Model::State& y) {
  const Outline whole = outline_of(model, y);
  common::Panel panel = panel_of(std::move(title), whole, "");
  std::vector<std::pair<double, Outline>> pieces;
  for (std::size_t i = 0; i < model.assembly().coils.size(); ++i) {
    const std::vector<CoilSection> sections = model.sections(y, {i});
    for (std::size_t k = 0; Outline & piece : wire_of(model, y, {i}))
      pieces.emplace_back(sections[k++].stress / 1e6, std::move(piece));
  }
  double low = HUGE_VAL;
  double high = 0;
  for (const auto& piece : pieces) {
    low = std::min(low, piece.first);
    high = std::max(high, piece.first);
  }
  if (!(high > 1e-6)) return panel;
  // No band is finer than the stress is known.
  constexpr std::array colours{"#2c7bb6", "#5ab4ac", "#f0a030", "#d7191c"};
  const double band = std::max((high - low) / colours.size(), 0.01 * high);
  panel.series[0].colour = "#aaaaaa";
  const auto [across, up] = view_of(whole, {});
  for (std::size_t k = 0; k < colours.size(); ++k) {
    const std::size_t below_top = colours.size() - 1 - k;
    common::Series series{common::text(std::setprecision(high < 1e3 ? 3 : 4), "to ",
                                       high - static_cast<double>(below_top) * band, " MPa")};
    series.colour = colours.at(k);
    for (const auto& [stress, piece] : pieces) {
      if (std::min(static_cast<std::size_t>((high - stress) / band), colours.size() - 1) !=
          below_top)
        continue;
      for (const Vec3<>& point : piece) series.points.push_back({point[across], point[up]});
      series.points.push_back({pen_up.x, pen_up.y});
    }
    if (!series.points.empty()) panel.series.push_back(std::move(series));
  }
  return panel;
}

}  // namespace rigs
