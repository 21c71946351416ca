#pragma once

/// \file
/// From a checked description to the mechanism that it is at a time.
///
/// Half of each end segment or arc of a coil is welded to whatever holds that end. A free end is
/// that half alone, as a body of its own. Every mechanism of an assembly has the same layout of its
/// state.

#include <hooke/assembly/detail/contact.hpp>
#include <hooke/assembly/detail/link_up.hpp>
#include <hooke/assembly/detail/offsets.hpp>

namespace hooke::assembly::detail {

/// A body in world axes, from its own and the pose of those.
HOOKE_COLD inline MassProperties placed(const MassProperties& body, const Pose<>& at) {
  MassProperties whole{body.mass, at.position + rotate(at.attitude, body.centre)};
  const Quat<> back = conjugate(at.attitude);
  const std::array axes{back.x_axis(), back.y_axis(), back.z_axis()};  // the world's
  for (std::size_t k = 0; k < 9; ++k)
    whole.inertia.data()[k] = dot(axes[k % 3], body.momentum_at(axes[k / 3]));
  return whole;
}

/// What the holder of an end carries of the coil, in world axes. An end that is not clamped does
/// not tilt with its holder.
inline MassProperties end_share(const CoilSpring& part, const DrawnCoil& drawn, bool first,
                                const Pose<>& at) {
  const End end = first ? part.from_end : part.to_end;
  if (part.model == CoilModel::wire) {
    const MassProperties share = drawn.wire_ends[first ? 0 : 1];
    return placed(end == End::clamped ? share : MassProperties{share.mass}, at);
  }
  const Tube tube = tube_of(first ? drawn.pieces.front() : drawn.pieces.back());
  const Vec3<> u = at.attitude.z_axis();
  const double across = end == End::clamped ? tube.across : 0;
  MassProperties share{tube.mass / 2, at.position};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j)
      share.inertia(i, j) = ((i == j ? across : 0) + (tube.about_axis - across) * u[i] * u[j]) / 2;
  }
  return share;
}

class Builder {
 public:
  /// Ends whose release is at or before the time are free. `known` has, for each coil, the link of
  /// an equal one in another mechanism, or null.
  Builder(const Assembly& rig, const std::vector<DrawnCoil>& coils, double time,
          std::span<const CoilLink* const> known = {})
      : rig_(&rig), coils_(&coils), time_(time), known_(known), tree_(rig) {}

  /// \throws BadInput
  HOOKE_COLD Mechanism build() && {
    const Assembly& rig = *rig_;
    m_.gravity = rig.gravity;
    add_anchors_and_bodies();
    for (std::size_t i = 0; i < rig.coils.size(); ++i)
      holders_.push_back({hold(i, true), hold(i, false)});
    for (const std::size_t i : tree_.order) naming(rig.bodies[i], [&] { finish_body(i); });
    LinkUp links(rig, tree_, frames_, m_);
    links.add_joints(numbers_);
    for (const Spring& spring : rig.springs) naming(spring, [&] { add_line(spring); });
    for (const Energy& energy : rig.energies)
      m_.energies.push_back({grip(energy.from), grip(energy.to), energy.function});
    for (const Force& force : rig.forces) m_.applied.emplace_back(grip(force.on), force);
    m_.has_dashpots = m_.has_dashpots || !rig.forces.empty();
    order_coordinates();
    links.add_members();
    add_coils();
    draw();
    links.assemble();
    for (std::size_t i = 0; const Spring& spring : rig.springs) {
      m_.lines[i++].way.write(
          m_.drawn, drawn_pose(rig, spring.from).position - drawn_pose(rig, spring.to).position);
    }
    for (std::size_t i = 0; i < rig.coils.size() && known_.empty(); ++i)
      naming(rig.coils[i], [&] { stretch_to_ends(m_, rig, i, (*coils_)[i]); });
    return std::move(m_);
  }

 private:
  /// Reserves numbers of the state.
  Index take(Index count) { return std::exchange(numbers_, numbers_ + count); }

  [[nodiscard]] std::size_t carrier_of(const Attachment& at) const { return carrier_in(*rig_, at); }

  [[nodiscard]] Grip grip_at(std::size_t carrier, const Pose<>& pose) const {
    return grip_in(carrier, frames_[carrier], pose);
  }
  [[nodiscard]] Grip grip(const Attachment& at) const {
    return grip_at(carrier_of(at), drawn_pose(*rig_, at));
  }

  HOOKE_COLD void add_carrier(const Carrier& carrier, const Pose<>& frame,
                              const MassProperties& mass = {}) {
    m_.carriers.push_back(carrier);
    m_.origins.push_back({m_.origins.size()});
    frames_.push_back(frame);
    masses_.push_back(mass);
  }

  HOOKE_COLD void add_anchors_and_bodies() {
    for (std::size_t i = 0; i < rig_->anchors.size(); ++i) {
      const Anchor& anchor = rig_->anchors[i];
      add_carrier({.kind = anchor.turns ? Carrier::Kind::turning_anchor : Carrier::Kind::anchor,
                   .origin = anchor.position + anchor.offset,
                   .attitude = rotation(anchor.turn),
                   .drive = Drive::moves(anchor) ? std::make_shared<const Drive>(anchor) : nullptr,
                   .drive_axis = anchor.axis},
                  drawn_pose(*rig_, Handle<Anchor>{i}));
    }
    const bool is_wound = std::ranges::any_of(
        rig_->bodies, [](const Body& body) { return norm(body.start.turn) > pi; });
    for (std::size_t i = 0; i < rig_->bodies.size(); ++i) {
      const Body& body = rig_->bodies[i];
      const Pose<> centre = drawn_pose(*rig_, {Handle<Body>{i}, body.mass.centre});
      add_carrier(
          {.first = take(Carrier{.kind = kind_on(joint_of(i), false)}.size())}, centre,
          placed({body.mass.mass, {}, body.mass.inertia}, {centre.position, body.attitude}));
      if (is_wound) m_.carriers.back().wound = View<Vec3>{take(3)};
    }
  }

  /// Welds an end's share to its holder, or gives it a carrier. Returns whichever holds it.
  HOOKE_COLD std::size_t hold(std::size_t coil, bool first) {
    const CoilSpring& part = rig_->coils[coil];
    const DrawnCoil& drawn = (*coils_)[coil];
    const Attachment& at = first ? part.from : part.to;
    const std::optional<double>& release = first ? part.release : part.to_release;
    const CoilPiece& piece = first ? drawn.pieces.front() : drawn.pieces.back();
    const Pose<>& node = first ? drawn.nodes.front() : drawn.nodes.back();
    const Index numbers = !at || release ? take(Carrier::own.end()) : 0;
    if (at && (!release || *release > time_)) {
      MassProperties share = end_share(part, drawn, first, node);
      if (at.body && is_point(*rig_, at.body->index)) share.inertia.setZero();
      masses_[carrier_of(at)] = masses_[carrier_of(at)] + share;
      return carrier_of(at);
    }
    if (part.model == CoilModel::wire) {
      const MassProperties share = placed(drawn.wire_ends[first ? 0 : 1], node);
      const auto [moments, turn] = PrincipalAxes(share.inertia);
      add_carrier({.kind = Carrier::Kind::rigid,
                   .first = numbers,
                   .mass = share.mass,
                   .body = {share.mass, moments}},
                  {share.centre, turn});
      return m_.carriers.size() - 1;
    }
    const Tube tube = tube_of(piece);
    add_carrier({.kind = Carrier::Kind::rigid,
                 .first = numbers,
                 .mass = tube.mass / 2,
                 .body = {tube.mass / 2, Vec3<>{tube.across, tube.across, tube.about_axis} / 2}},
                node);
    return m_.carriers.size() - 1;
  }

  /// The one that gives a body its coordinates, if any does.
  [[nodiscard]] const Joint* joint_of(std::size_t body) const {
    const std::optional<std::size_t> joint = tree_.branches[body].joint;
    return joint ? &tree_.joints[*joint] : nullptr;
  }

  static Carrier::Kind kind_on(const Joint* joint, bool is_particle) {
    using Kind = Carrier::Kind;
    if (joint == nullptr) return is_particle ? Kind::particle : Kind::rigid;
    const std::array kinds{Kind::hinge, Kind::slider, is_particle ? Kind::bob : Kind::ball,
                           Kind::weld, Kind::bob};
    return kinds.at(joint->kind);
  }

  HOOKE_COLD void finish_body(std::size_t index) {
    const Body& body = rig_->bodies[index];
    const auto& [joined, base, root, is_linked] = tree_.branches[index];
    const Joint* joint = joint_of(index);
    const std::size_t i = rig_->anchors.size() + index;
    const MassProperties& whole = masses_[i];
    if (!(whole.mass > 0) && !is_linked)
      throw BadInput("mass", "mass is missing; only a junction of coils or of joints needs none");
    Carrier& c = m_.carriers[i];
    Pose<>& frame = frames_[i];
    const bool is_particle = is_point(*rig_, index);
    const Vec3<> centre = is_particle ? frame.position : whole.centre;
    c.kind = kind_on(joint, is_particle);
    if (is_linked && c.kind == Carrier::Kind::bob && joint->kind == Joint::ball &&
        is_central(*rig_, *joint, index))
      c.kind = Carrier::Kind::weld;
    frame = {centre};
    if (joint != nullptr) {
      const Pose<> pivot = travelled(*rig_, base, {point_of(*rig_, *joint, base)});
      if (c.kind >= Carrier::Kind::hinge) frame.position = pivot.position;
      c.axis = rotate(pivot.attitude, is_body(joint->to, index) ? joint->axis : -joint->axis);
    }
    const Carrier under = base ? m_.carriers[carrier_of(base)] : Carrier{};
    if (c.kind == Carrier::Kind::hinge &&
        (under.kind == Carrier::Kind::anchor ||
         (under.sole_axis && norm(cross(*under.sole_axis, c.axis)) < 1e-12)))
      c.sole_axis = under.is_anchor() ? rotate(under.attitude, c.axis) : c.axis;
    const Vec3<> arm = centre - frame.position;
    c.mass = whole.mass;
    if (c.kind == Carrier::Kind::bob) {
      if (!(norm(arm) > 0))
        throw BadInput("position", "a particle on a ball or a rod must be away from the pivot");
      frame.attitude = turn_between({0, 0, 1}, normalised(arm));
    }
    if (!is_linked) {
      set_alone(c, whole, base, frame, arm);
    } else if (!is_particle) {
      const PrincipalAxes axes(whole.inertia);
      c.moments = axes.moments;
      frame.attitude = axes.turn;
    }
    c.attitude = frame.attitude;
    c.centre = rotate(conjugate(frame.attitude), arm);
    c.damping = body.damping;
    c.spin_damping = body.spin_damping;
    m_.has_dashpots =
        m_.has_dashpots || is_linked || c.drive || c.damping > 0 || c.spin_damping > 0;
    m_.origins[i] = grip(Handle<Body>{index});
  }

  /// The constant inertia of a body that is alone, and the motion of its anchor.
  HOOKE_COLD void set_alone(Carrier& c, const MassProperties& whole, const Attachment& on,
                            Pose<>& frame, const Vec3<>& arm) const {
    c.inertia = whole.mass;
    if (c.kind == Carrier::Kind::hinge) {
      c.inertia = whole.moment_about(frame.position, c.axis);
      if (!(c.inertia > 1e-20 * whole.mass * squared_norm(arm)))
        throw BadInput(
            "position",
            "it has no inertia about its hinge; move it off the axis, or give it moments");
    } else if (c.kind == Carrier::Kind::bob) {
      c.inertia = whole.mass * squared_norm(arm);
      c.body = {whole.mass, {c.inertia, c.inertia, c.inertia}};
    } else if (c.tumbles()) {
      const auto [moments, turn] = PrincipalAxes(whole.inertia_about(frame.position));
      if (!(std::min({moments.x, moments.y, moments.z}) > 1e-12 * norm(moments)))
        throw BadInput("moments",
                       "it has no inertia about one of its axes; give it three moments above 0");
      c.body = {whole.mass, moments};
      frame.attitude = turn;
    }
    c.origin = frame.position;
    if (!on) return;
    const Carrier& base = m_.carriers[carrier_of(on)];
    c.drive = base.drive;
    c.drive_axis = base.drive_axis;
    c.origin -= frames_[carrier_of(on)].position - base.origin;
  }

  HOOKE_COLD void add_line(const Spring& spring) {
    const bool may_coincide =
        spring.free_length && (*spring.free_length == 0 || spring.acts == Acts::pull);
    const double length = may_coincide ? 0
                                       : drawn_length(drawn_pose(*rig_, spring.from).position,
                                                      drawn_pose(*rig_, spring.to).position);
    m_.lines.push_back({grip(spring.from),
                        grip(spring.to),
                        {spring.stiffness, spring.yield_displacement},
                        spring.free_length.value_or(length),
                        spring.damping,
                        spring.acts,
                        {take(1)},
                        {take(3)}});
    m_.has_dashpots = m_.has_dashpots || spring.damping > 0;
  }

  /// Numbers each body and coil after all that hang from it, by a depth-first search. Then only a
  /// few rows of the stiffness matrix are long, and a chain, a star or a tree is solved in linear
  /// time. A linkage comes after them all.
  HOOKE_COLD void order_coordinates() {
    const std::size_t carriers = m_.carriers.size();
    std::vector<std::vector<std::size_t>> neighbours(carriers + holders_.size());
    const auto is_apart = [&](std::size_t i) {
      return i < carriers && (m_.carriers[i].is_anchor() || m_.carriers[i].link > 0);
    };
    const auto join = [&](std::size_t a, std::size_t b) {
      if (is_apart(a) || is_apart(b)) return;
      neighbours[a].push_back(b);
      neighbours[b].push_back(a);
    };
    for (std::size_t i = 0; i < holders_.size(); ++i) {
      for (const std::size_t holder : holders_[i]) join(holder, carriers + i);
    }
    m_.for_each_massless([&](const auto& link) { join(link.from.carrier, link.to.carrier); });

    coil_coordinates_.resize(holders_.size());
    std::vector<bool> seen(neighbours.size());
    std::vector<std::size_t> path;
    for (std::size_t root = 0; root < neighbours.size(); ++root) {
      if (seen[root] || is_apart(root)) continue;
      seen[root] = true;
      for (path = {root}; !path.empty();) {
        std::vector<std::size_t>& left = neighbours[path.back()];
        while (!left.empty() && seen[left.back()]) left.pop_back();
        if (left.empty()) {
          number(path.back());
          path.pop_back();
        } else {
          seen[left.back()] = true;
          path.push_back(left.back());
        }
      }
    }
    m_.for_each_massless([&](const auto& link) {
      const Carrier& to = m_.carriers[link.to.carrier];
      if (is_apart(link.from.carrier) || is_apart(link.to.carrier)) return;
      Mechanism::couple(m_.skyline, m_.carriers[link.from.carrier], to.coordinate,
                        to.coordinates());
    });
  }

  /// Gives the next coordinates to a carrier or, past those, to a coil.
  HOOKE_COLD void number(std::size_t part) {
    const Index first = m_.coordinates();
    if (part < m_.carriers.size()) {
      m_.carriers[part].coordinate = first;
      m_.skyline.insert(m_.skyline.end(), static_cast<std::size_t>(m_.carriers[part].coordinates()),
                        first);
      return;
    }
    const std::size_t coil = part - m_.carriers.size();
    coil_coordinates_[coil] = first;
    const CoilSpring& given = rig_->coils[coil];
    int nodes = given.segments - 1;
    for (const bool end : {true, false})
      nodes += given.model == CoilModel::wire && is_jointed(given, end) ? 1 : 0;
    for (Index i = 0; i < Index{6} * nodes; ++i) m_.skyline.push_back(first + i);
  }

  HOOKE_COLD void add_coils() {
    for (Index i = 0; i < Tally::size; ++i) m_.unused.push_back(i);
    take((8 - numbers_ % 8) % 8);  // so that the nodes are aligned for SIMD
    std::vector<bool> stepped(static_cast<std::size_t>(numbers_));
    for (const Carrier& carrier : m_.carriers)
      std::fill_n(stepped.begin() + carrier.first, carrier.size(), true);
    for (Index i = Tally::size; i < numbers_; ++i) {
      if (!stepped[static_cast<std::size_t>(i)]) m_.unused.push_back(i);
    }
    m_.coils = std::vector<CoilLink>(holders_.size());
    double total_mass = 0;
    for (const Body& body : rig_->bodies) total_mass += body.mass.mass;
    for (const DrawnCoil& coil : *coils_) total_mass += coil.mass;
    for (std::size_t i = 0; i < holders_.size(); ++i)
      naming(rig_->coils[i], [&] { add_coil(i, total_mass); });
    m_.numbers = numbers_;
  }

  HOOKE_COLD void add_coil(std::size_t i, double total_mass) {
    const CoilSpring& part = rig_->coils[i];
    const DrawnCoil& drawn = (*coils_)[i];
    const auto [from, to] = holders_[i];
    const auto joint = [&](std::size_t holder, End end) {
      return holder >= rig_->anchors.size() + rig_->bodies.size() ? End::clamped : end;
    };
    const SpringOptions options{.segments = part.segments,
                                .top = joint(from, part.from_end),
                                .bottom = joint(to, part.to_end),
                                .axial_damping = {part.damping},
                                .twist_damping = part.twist_damping,
                                .contact_stiffness = part.contact_stiffness,
                                .gravity_vector = rig_->gravity,
                                .first = numbers_,
                                .first_coordinate = coil_coordinates_[i]};
    CoilLink& link = m_.coils[i];
    link.solid = stack_of(*rig_, part, drawn);
    const Clash clash{
        clash_speed(*rig_, drawn, total_mass, part.clash_damping, link.solid.has_value()),
        part.clash_damping};
    link.from = grip_at(from, drawn.nodes.front());
    link.to = grip_at(to, drawn.nodes.back());
    link.coordinate = options.first_coordinate;
    link.retardation = drawn.retardation;
    link.first = options.first;
    const CoilLink* known = known_.empty() ? nullptr : known_[i];
    if (known != nullptr && known->first == link.first && known->coordinate == link.coordinate) {
      link.wire = known->wire;
      link.spring = known->spring;
    } else if (part.model == CoilModel::wire) {
      link.wire = std::make_shared<Wire>(
          drawn.shape, options, clash, std::array{is_jointed(part, true), is_jointed(part, false)},
          drawn.retardation);
    } else {
      link.spring = shaped_spring(drawn.shape, options, clash);
    }
    take(link.visit([](const auto& chain) { return chain.size(); }));
    m_.has_dashpots = m_.has_dashpots || part.damping + part.twist_damping + part.damping_ratio > 0;
  }

  HOOKE_COLD void draw() {
    m_.drawn.setZero(numbers_);
    for (std::size_t i = 0; i < m_.carriers.size(); ++i)
      m_.carriers[i].place(m_.drawn, {}, frames_[i]);
    for (std::size_t i = 0; i < m_.coils.size(); ++i) {
      const std::vector<Pose<>>& nodes = (*coils_)[i].nodes;
      const CoilLink& coil = m_.coils[i];
      const int seat = coil.wire ? coil.wire->cut().first_seat : 0;
      for (int k = 1; k < coil.links(); ++k)
        coil.place(m_.drawn, k, nodes[static_cast<std::size_t>(k - seat)]);
    }
  }

  const Assembly* rig_;
  const std::vector<DrawnCoil>* coils_;
  double time_;
  std::span<const CoilLink* const> known_;
  Tree tree_;
  Mechanism m_;
  Index numbers_ = Tally::size;
  std::vector<Pose<>> frames_;                       // of each carrier, as drawn
  std::vector<MassProperties> masses_;               // likewise, in world axes
  std::vector<std::array<std::size_t, 2>> holders_;  // of each coil's ends
  std::vector<Index> coil_coordinates_;
};

}  // namespace hooke::assembly::detail
