#pragma once

/// \file
/// How a hand moves the bodies of a linkage.
///
/// Its joints may not let a body reach its start, so the hand is a stiff spring, which takes it as
/// near as it can come. The spring's far end is then moved on, until its own stretch is made good.

#include <hooke/assembly/detail/drawing.hpp>
#include <hooke/assembly/detail/held.hpp>

namespace hooke::assembly::detail {

/// What the hand has of a body: its place, its attitude, or both.
struct Hold {
  bool place, attitude;

  /// When `moving`, a velocity and a spin count too.
  Hold(const Start& start, bool all, bool moving)
      : place(all || start.holds == Holds::all), attitude(place) {
    place = place || norm(start.offset) > 0 || (moving && norm(start.velocity) > 0);
    attitude = attitude || norm(start.turn) > 0 || (moving && norm(start.spin) > 0);
  }
};

/// The linkage by itself, with no weights or springs, and which coordinates that leaves held.
HOOKE_COLD inline std::pair<Mechanism, std::vector<bool>> bare_linkage(Mechanism m) {
  m.gravity = {};
  m.coils.clear();
  m.lines.clear();
  m.energies.clear();
  m.applied.clear();
  for (JointLink& joint : m.linkage.joints) joint.spring.stiffness = 0;
  std::vector<bool> held(static_cast<std::size_t>(m.coordinates()), true);
  std::fill(held.begin() + m.linkage.first, held.end(), false);
  return {std::move(m), held};
}

class Hands {
  using State = Vector<double>;

 public:
  /// Takes hold of the bodies where they are, by adding to the mechanism, which must outlive this.
  HOOKE_COLD Hands(Mechanism& m, const Assembly& rig, const State& y, bool moving)
      : m_(&m), rig_(&rig) {
    Linkage& linkage = m.linkage;
    linkage.hands.clear();
    double stiffness = 0;
    for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
      const Carrier& c = m.carriers[rig.anchors.size() + i];
      Start start = rig.bodies[i].start;
      if (moving) start.offset = norm(start.offset) > 0 ? start.offset : start.velocity;
      if (moving) start.turn = norm(start.turn) > 0 ? start.turn : start.spin;
      // On a joint, a turn and an offset go together, so the one that is left out must be free.
      if (c.is_mounted() && norm(start.offset) + norm(start.turn) > 0) start.holds = Holds::given;
      const auto [place, attitude] = Hold(start, false, false);
      if (c.link == 0 || !(place || attitude)) continue;
      if (stiffness == 0) stiffness = stiff_enough(y);
      Grip grip = m.origins[rig.anchors.size() + i];
      firsts_.push_back(m.pose(y, grip));
      grip.carrier = c.link;
      linkage.hands.push_back({i, grip, firsts_.back(), place ? stiffness : 0,
                               attitude ? stiffness * square(linkage.size) : 0});
    }
  }

  [[nodiscard]] bool is_empty() const { return firsts_.empty(); }

  /// The equilibrium with the hands a share of their way on. At the end, it is exact.
  [[nodiscard]] HOOKE_COLD NewtonResult<State> pull(const Loose& loose, const State& y,
                                                    double share, const NewtonOptions& options) {
    std::vector<Grasp>& hands = m_->linkage.hands;
    for (std::size_t k = 0; k < hands.size(); ++k) hands[k].aim = goal(k, share);
    NewtonResult<State> found = loose.rest(y, options);
    for (double last = 0.5; share == 1 && !is_empty() && found.status == Status::converged;) {
      double worst = 0;
      for (std::size_t k = 0; k < hands.size(); ++k) {
        const auto [way, turn] = miss(k, found.point);
        worst = std::max({worst, norm(way) / m_->linkage.size, norm(turn)});
        hands[k].aim = {hands[k].aim.position + way, rotation(turn) * hands[k].aim.attitude};
      }
      if (worst < 1e-14 || worst > std::exchange(last, worst) / 5) break;
      NewtonResult<State> nearer = loose.rest(found.point, options);
      if (nearer.status == Status::converged) found.point = std::move(nearer.point);
    }
    return found;
  }

  /// \throws BadInput if a body has been stopped by a limit, or is far from its start.
  HOOKE_COLD void require_reached(const State& before, const State& y) const {
    const Linkage& linkage = m_->linkage;
    const auto stop = std::ranges::find_if(linkage.joints, [&](const JointLink& joint) {
      const auto side = [&](const State& at) { return joint.side(linkage.reading(at, joint)[0]); };
      return joint.is_limited() && side(y) != 0 && side(y) != side(before);
    });
    for (std::size_t k = 0; k < linkage.hands.size(); ++k) {
      const Body& body = rig_->bodies[linkage.hands[k].body];
      const auto [way, turn] = miss(k, y);
      const bool is_stopped = stop != linkage.joints.end();
      const bool is_far =
          norm(way) > (is_stopped ? 1e-6 : 0.8) * norm(body.start.offset) + 1e-6 * linkage.size;
      if (!is_far && norm(turn) <= 1e-3 * std::min(norm(body.start.turn), 1.0) + 1e-6) continue;
      naming(body, [&] {
        throw BadInput(
            is_far ? "offset" : "turn",
            is_stopped
                ? text("the start cannot be reached: joint '", stop->name, "' meets its limit")
                : "the start cannot be reached: its joints do not let it move that way");
      });
    }
  }

  /// The rates of the coordinates as the hands move on slowly, beside these of the `loose` ones'
  /// others. \throws BadInput
  [[nodiscard]] HOOKE_COLD Vector<double> rates(const Loose& loose, const State& y,
                                                const Vector<double>& given) const {
    const Chart chart = loose.chart(y, Chart::Rows::loops);
    const Linearisation linear = chart.linear();
    const SlowResponse response(linear, loose);
    Vector<double> found = chart.whole(response.following(given));
    const Placed<double> work(m_->linkage, y);
    for (int pass = 0;; ++pass) {
      work->tree.move_at(found);
      work->tree.clear_loads();
      for (const Grasp& hand : m_->linkage.hands) {
        const Body& body = rig_->bodies[hand.body];
        Link<double>& link = work->tree.links[hand.grip.carrier];
        const Vec3<> arm = hand.aim.position - link.frame.position;
        const Wrench<> miss{
            body.start.velocity - link.change.force - cross(link.change.torque, arm),
            body.start.spin - link.change.torque};
        link.load = link.frame.moved({hand.stiffness * miss.force, hand.torsion * miss.torque},
                                     hand.aim.position);
        if (pass < 6) continue;
        require_moving(body, "velocity", body.start.velocity, miss.force);
        require_moving(body, "spin", body.start.spin, miss.torque);
      }
      if (pass == 6) return found;
      Vector<double> force = times(0, found);
      work->tree.generalise(1, force);
      add_times(found, 1, chart.whole(response.to_force(chart.felt(force))));
    }
  }

 private:
  /// N/m, a thousand times what the linkage feels of itself.
  [[nodiscard]] HOOKE_COLD double stiff_enough(const State& y) const {
    const Linearisation linear = Chart(*m_, y, Chart::Rows::loops).linear();
    double rate = norm(m_->gravity) / m_->linkage.size;
    for (Index i = m_->linkage.first; i < m_->coordinates(); ++i)
      rate = std::max(rate, abs(linear.stiffness(i, i)) / linear.mass(i, i));
    return 1e3 * (rate > 0 ? rate : 1) * m_->linkage.mass;
  }

  [[nodiscard]] Pose<> goal(std::size_t k, double share) const {
    const Start& start = rig_->bodies[m_->linkage.hands[k].body].start;
    return {firsts_[k].position + share * start.offset,
            rotation(share * start.turn) * firsts_[k].attitude};
  }

  /// The way and the turn that are left to a hand's goal, as far as it holds them.
  [[nodiscard]] HOOKE_COLD Wrench<> miss(std::size_t k, const State& y) const {
    const Grasp& hand = m_->linkage.hands[k];
    const Pose<> at = m_->pose(y, m_->origins[rig_->anchors.size() + hand.body]);
    const Quat<> q = goal(k, 1).attitude * conjugate(at.attitude);
    return {(hand.stiffness > 0 ? 1 : 0) * (goal(k, 1).position - at.position),
            (hand.torsion > 0 ? std::copysign(2, q.w) : 0) * Vec3<>{q.x, q.y, q.z}};
  }

  HOOKE_COLD static void require_moving(const Body& body, const char* key, const Vec3<>& wanted,
                                        const Vec3<>& miss) {
    if (norm(wanted) == 0 || norm(miss) < 0.9 * norm(wanted)) return;
    naming(body, [&] { throw BadInput(key, text("its joints do not let it have that ", key)); });
  }

  Mechanism* m_;
  const Assembly* rig_;
  std::vector<Pose<>> firsts_;
};

}  // namespace hooke::assembly::detail
