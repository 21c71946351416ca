#pragma once

/// \file
/// The start of a run: the rig as a hand would hold it.
///
/// The hand takes each body slowly to its offset and its turn, and the rest of the rig follows in
/// equilibrium. Each stage of the way is a linear guess, which Newton's method corrects.

#include <hooke/assembly/detail/launch.hpp>
#include <hooke/assembly/detail/rest.hpp>

namespace hooke::assembly::detail {

/// The rotation vector from one attitude to another, rad. Of those that differ by whole double
/// turns, it is the nearest to `near`.
inline Vec3<> turn_from(const Quat<>& from, const Quat<>& to, const Vec3<>& near = {}) {
  const Quat<> q = to * conjugate(from);
  const Vec3<> part{q.x, q.y, q.z};
  // Within rounding of whole turns, the attitudes show no axis.
  const bool is_whole = norm(part) < 1e-9 && norm(near) > pi;
  if (norm(part) == 0 && !is_whole) return part;
  const Vec3<> axis = normalised(is_whole ? near : part);
  const double before = dot(near, axis);
  return (before + std::remainder(2 * atan2(dot(part, axis), q.w) - before, 4 * pi)) * axis;
}

class HeldStart {
  using State = Vector<double>;

 public:
  /// With `all`, the hand holds every body. The arguments must outlive it.
  HOOKE_COLD HeldStart(const Mechanism& m, const Assembly& rig, const std::vector<DrawnCoil>& coils,
                       State rest, bool all)
      : given_(&m), rig_(&rig), coils_(&coils), all_(all), m_(m), rest_(std::move(rest)) {
    for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
      const Body& body = rig.bodies[i];
      const std::size_t carrier = rig.anchors.size() + i;
      const bool is_alone = m.carriers[carrier].link == 0;
      if (is_alone && m.carriers[carrier].kind == Carrier::Kind::rigid &&
          Hold(body.start, all, true).place)
        centre_on_origin(carrier);
      swings_.push_back(is_alone ? naming(body, [&] { return swing_of(carrier, body.start); })
                                 : Vec3<>{});
      if (!mover_ && norm(body.start.offset) + norm(body.start.turn) > 0) mover_ = i;
    }
  }

  /// \throws BadInput if the hand cannot get there.
  [[nodiscard]] HOOKE_COLD State state() && {
    State y = rest_;
    if (mover_) walk(y);
    m_.linkage.hands.clear();
    launch(m_, *rig_, all_, y);
    for (std::size_t i = 0; i < m_.carriers.size(); ++i) {
      if (norm(m_.carriers[i].centre - given_->carriers[i].centre) > 0)
        given_->carriers[i].place(y, given_->origins[i], m_.pose(y, m_.origins[i]));
    }
    return y;
  }

 private:
  static constexpr double widest_turn = 0.7;  // rad, of any body in one stage
  static constexpr double least_stage = 1.0 / 4096;

  /// A body is held by its own origin, so its coordinates must turn it about that.
  HOOKE_COLD void centre_on_origin(std::size_t carrier) {
    const Pose<> origin = m_.pose(rest_, m_.origins[carrier]);
    const Vec3<> shift = m_.origins[carrier].point;
    const auto move = [&](auto& link) {
      for (Grip* grip : {&link.from, &link.to}) {
        if (grip->carrier == carrier) grip->point -= shift;
      }
    };
    if (norm(shift) == 0) return;
    std::ranges::for_each(m_.coils, move);
    std::ranges::for_each(m_.lines, move);
    std::ranges::for_each(m_.energies, move);
    for (AppliedLoad& load : m_.applied)
      load.on.point -= load.on.carrier == carrier ? shift : Vec3<>{};
    m_.origins[carrier].point = {};
    m_.carriers[carrier].centre -= shift;
    m_.carriers[carrier].place(rest_, m_.origins[carrier], origin);
  }

  /// The turn that takes a body on a hinge or a ball as near to its offset as it can come.
  [[nodiscard]] HOOKE_COLD Vec3<> swing_of(std::size_t carrier, const Start& start) const {
    const Carrier& c = m_.carriers[carrier];
    if (c.kind < Carrier::Kind::hinge || norm(start.offset) + norm(start.velocity) == 0) return {};
    const Vec3<> arm = arm_of(m_, carrier, rest_);
    const Vec3<> aim = arm + across_hinge(c, start.offset);
    if (!(norm(arm) > 0) || !(norm(aim) > 0))
      throw BadInput("offset",
                     "it turns about that very point, so give its start as a turn and a spin");
    if (c.kind == Carrier::Kind::hinge)
      return atan2(dot(c.axis, cross(arm, aim)), dot(arm, aim)) * c.axis;
    return turn_from({}, turn_between(normalised(arm), normalised(aim)));
  }

  /// Where the rig would be a `stage` further on, if it were linear. A linkage that is held goes to
  /// where it is in `led`.
  [[nodiscard]] HOOKE_COLD State guess(const Chart& chart, const std::vector<bool>& held,
                                       const SlowResponse& response, const State& led, double done,
                                       double stage) const {
    const State& y = chart.state();
    Vector<double> move = Vector<double>::Zero(m_.coordinates());
    for (std::size_t i = 0; i < swings_.size(); ++i) {
      const Start& start = rig_->bodies[i].start;
      const Carrier& c = body(i);
      Wrench<> way{stage * start.offset,
                   stage * (start.turn + rotate(rotation(done * start.turn), swings_[i]))};
      if (c.link > 0)
        way = {c.frame(led).position - c.frame(y).position,
               turn_from(c.frame(y).attitude, c.frame(led).attitude)};
      write_rates(c, y, way, held, move);
      if (c.link > 0 && c.coordinates() == 1) move[c.coordinate] = led[c.first] - y[c.first];
    }
    State next = m_.displaced(y, chart.whole(response.following(move)));
    for (const Carrier& c : m_.linkage.members) {
      if (all_) std::copy_n(led.data() + c.first, c.size(), next.data() + c.first);
    }
    close_joints(m_, next);
    for (std::size_t i = 0; i < swings_.size(); ++i) {
      if (!body(i).is_mounted() || !body(i).tumbles() || body(i).link > 0 ||
          norm(swings_[i]) + norm(rig_->bodies[i].start.turn) == 0)
        continue;
      const Quat<> turn = rotation((done + stage) * rig_->bodies[i].start.turn) *
                          rotation((done + stage) * swings_[i]);
      body(i).views().attitude.write(next, turn * body(i).views().attitude(rest_));
    }
    return next;
  }

  HOOKE_COLD void walk(State& y) {
    const std::vector<bool> held = held_coordinates(m_, *rig_, all_, false);
    const Loose loose(m_, held);
    // Where every body is held, a linkage goes by its joints alone.
    auto [bare, bare_held] = bare_linkage(all_ && !m_.linkage.is_empty() ? m_ : Mechanism());
    const Loose bare_loose(bare, bare_held);
    Hands hands(bare.linkage.is_empty() ? m_ : bare, *rig_, y, false);
    double longest = 1;
    for (std::size_t i = 0; i < swings_.size(); ++i) {
      const Start& start = rig_->bodies[i].start;
      const double swing =
          body(i).link > 0 ? 4 * norm(start.offset) / m_.linkage.size : norm(swings_[i]);
      longest = std::min(longest, 0.9 * widest_turn / (norm(start.turn) + std::min(swing, 20.0)));
    }
    longest = std::max(longest, least_stage);
    double stage = longest;
    int hard_stages = 0;
    for (double done = 0; done < 1;) {
      const Chart chart = loose.chart(y);
      const Linearisation linear = chart.linear();
      const SlowResponse response(linear, loose);
      for (;; stage /= 2) {
        const bool ends = stage >= (1 - done) * (1 - 1e-9);
        if (ends) stage = 1 - done;
        // The shortest stage must do, though the rig may snap through in it.
        const bool is_forced = stage <= least_stage;
        const double share = ends ? 1 : done + stage;
        const NewtonOptions options{.tolerance = ends ? 1e-10 : 1e-2,
                                    .max_iterations = is_forced ? 1000 : 60};
        const State led =
            all_ && !hands.is_empty() ? hands.pull(bare_loose, y, share, options).point : y;
        NewtonResult<State> next{.point = guess(chart, held, response, led, done, stage)};
        if (!is_forced && (obstacle(next.point) || turns_far(y, next.point))) continue;
        if (!loose.is_empty())
          next = all_ ? loose.rest(next.point, options)
                      : hands.pull(loose, next.point, share, options);
        std::optional<std::string> cause = obstacle(next.point);
        if (!cause) cause = hockle(y, next.point);
        if (!cause &&
            (next.status != Status::converged || (next.iterations > 60 && ++hard_stages > 20)))
          cause = "the rest of the rig finds no equilibrium";
        if (cause && is_forced) refuse(done, *cause);
        if (cause) continue;
        for (const Carrier& c : m_.carriers) {
          if (c.wound && (c.tumbles() || c.link > 0))
            c.wound->write(next.point, turn_from(c.frame(rest_).attitude,
                                                 c.frame(next.point).attitude, (*c.wound)(y)));
        }
        m_.project(y = next.point);
        done = share;
        if (next.iterations <= 20) stage = std::min(2 * stage, longest);
        break;
      }
    }
    hands.require_reached(rest_, y);
  }

  HOOKE_COLD void refuse(double done, const std::string& cause) const {
    naming(rig_->bodies[*mover_], [&] {
      throw BadInput(norm(rig_->bodies[*mover_].start.offset) > 0 ? "offset" : "turn",
                     text("the start cannot be reached: ", std::floor(100 * done),
                          "% of the way there, ", cause, "; use a gentler start"));
    });
  }

  /// Whether a body or a coil's line turns too far for one stage, as in passing through its end.
  [[nodiscard]] bool turns_far(const State& y, const State& next) const {
    const auto body_turns = [&](const Carrier& c) {
      return dot(c.frame(y).attitude, c.frame(next).attitude) < cos(widest_turn / 2);
    };
    const auto line_turns = [&](const CoilLink& coil) {
      return dot(normalised(m_.chord(y, coil)), normalised(m_.chord(next, coil))) <
             cos(widest_turn);
    };
    return std::ranges::any_of(m_.carriers, body_turns) ||
           std::ranges::any_of(m_.coils, line_turns);
  }

  /// A coil that is wound too far trades a whole turn of twist for a loop, and meets itself.
  [[nodiscard]] HOOKE_COLD std::optional<std::string> hockle(const State& y,
                                                             const State& next) const {
    // The ends are left out, since a hinge or a swivel there may turn freely.
    const auto twist = [&](const State& at, const CoilLink& coil) {
      const std::vector<Node<>> nodes = m_.nodes(at, coil);
      double sum = 0;
      for (std::size_t k = 2; k + 1 < nodes.size(); ++k) {
        const Quat<> between = conjugate(nodes[k - 1].attitude) * nodes[k].attitude;
        sum += 2 * atan2(between.z, between.w);
      }
      return sum;
    };
    for (std::size_t i = 0; i < m_.coils.size(); ++i) {
      if (abs(twist(next, m_.coils[i]) - twist(y, m_.coils[i])) > pi)
        return title_of(rig_->coils[i]) + " throws a loop";
    }
    return std::nullopt;
  }

  /// Why no hand could hold the rig so, if none could.
  [[nodiscard]] HOOKE_COLD std::optional<std::string> obstacle(const State& y) const {
    const auto is_pinned = [&](const Attachment& at) {
      return at.anchor || (at.body && Hold((*rig_)[*at.body].start, all_, false).place);
    };
    for (std::size_t i = 0; i < m_.coils.size(); ++i) {
      const CoilLink& coil = m_.coils[i];
      const CoilSpring& part = rig_->coils[i];
      const Coil& like = (*coils_)[i].shape.coil();
      const double closed = like.initial_tension > 0 ? like.free_length : (*coils_)[i].solid_length;
      // One that is pushed along its own line is not let off by buckling.
      const bool is_pressed =
          m_.is_solid(y, coil) ||
          (is_pinned(part.from) && is_pinned(part.to) &&
           dot(normalised(m_.chord(y, coil)), normalised(m_.chord(rest_, coil))) > 0.99);
      if (m_.axis_length(y, coil) < 0.98 * std::min(closed, m_.axis_length(rest_, coil)) ||
          (is_pressed &&
           m_.length(y, coil) < (1 - 1e-4) * std::min(closed, m_.length(rest_, coil))))
        return text(title_of(part), " is solid, at a length of ", closed, " m");
    }
    return outside_domain(m_, *rig_, y);
  }

  [[nodiscard]] const Carrier& body(std::size_t i) const {
    return m_.carriers[rig_->anchors.size() + i];
  }

  const Mechanism* given_;
  const Assembly* rig_;
  const std::vector<DrawnCoil>* coils_;
  bool all_;
  Mechanism m_;  // with each body that is held centred on its origin
  State rest_;   // in that
  std::vector<Vec3<>> swings_;
  std::optional<std::size_t> mover_;  // the first body that has an offset or a turn
};

}  // namespace hooke::assembly::detail
