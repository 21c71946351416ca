#pragma once

/// \file
/// A stepped coil is that of an assembly between two anchors, built in the frame that its `from`
/// end has at first.

#include <hooke/assembly/detail/coil_follower.hpp>
#include <hooke/assembly/detail/model-inl.hpp>
#include <hooke/assembly/stepped_coil.hpp>

namespace hooke::assembly {

struct SteppedCoil::Constants {
  static constexpr std::array<const char*, 2> keys{"from", "to"};
  /// A step that would take more is refused, since it would seem to hang.
  static constexpr double most_substeps = 1e8;

  Pose<> frame;
  Model model;
  const detail::CoilLink* link = detail::Inside::of(model).stages[0].coils.data();
  const detail::DrawnCoil* drawn = detail::Inside::of(model).coils.data();
  std::array<detail::EndViews, 2> ends{
      detail::EndViews{BodyViews(model.size())},
      detail::EndViews{BodyViews(detail::EndViews{BodyViews(model.size())}.torque.end())}};
  Entry last_step{ends[1].torque.end()};  // s; 0 before the first
  std::array<Quat<>, 2> grips{};          // from the coil's axes at each end to its part's
  detail::Substeps substeps{};

  HOOKE_COLD Constants(CoilSpring coil, const CoilEnd& from, const CoilEnd& to,
                       const SteppedCoilOptions& options)
      : frame{from.position, normalised(from.attitude)},
        model(rig_of(std::move(coil), local(to).position, options)) {
    grips = {link->from.attitude, conjugate(local(to).attitude) * link->to.attitude};
    substeps = detail::substeps_of(*link, model.pace(model.rest_guess()), options.substep);
  }

  [[nodiscard]] const CoilSpring& part() const { return model.assembly().coils[0]; }

  /// The `to` anchor is given a stroke only for the library's choices to allow for it.
  [[nodiscard]] HOOKE_COLD Assembly rig_of(CoilSpring coil, const Vec3<>& to,
                                           const SteppedCoilOptions& options) const {
    if (coil.from || coil.to)
      throw BadInput("from", "a stepped coil is attached to no part; leave out from and to");
    if (coil.release || coil.to_release)
      throw BadInput("release", "a stepped coil cannot be let go; leave out the release");
    const CoilShape shape(coil.coil, coil.profile);
    const Coil& like = shape.coil();
    const double to_solid = norm(to) - like.turns * like.wire_diameter;
    const double travel = options.travel.value_or(std::min(positive_part(to_solid), norm(to) / 3));
    detail::require("travel", travel, "m", {0, 1e12});
    // A cam is kept to about a tenth of its spring's surge.
    const double surge = sqrt(LoveHelix<>(like).free_stiffness(like.free_length) / like.mass()) / 2;
    Assembly rig{.gravity = rotate(conjugate(frame.attitude), options.gravity),
                 .resolved_modes = options.resolved_modes,
                 .max_wire_turns = options.max_wire_turns};
    coil.from = rig.add(Anchor{});
    coil.to = rig.add(Anchor{.position = to, .amplitude = travel, .frequency = surge / 10});
    rig.add(std::move(coil));
    return rig;
  }

  /// \throws BadInput
  static const CoilEnd& checked(const CoilEnd& end, const char* key) {
    const Vec3<> none;
    const double sizes = norm(end.position) + norm(end.velocity.value_or(none)) +
                         norm(end.angular_velocity.value_or(none));
    if (!(sizes < 1e150))
      throw BadInput(key,
                     detail::text("the position or a velocity of the ", key, " end is not finite"));
    if (!(abs(dot(end.attitude, end.attitude) - 1) < 0.01))
      throw BadInput(
          key, detail::text("the attitude of the ", key, " end must be a quaternion of length 1"));
    return end;
  }

  [[nodiscard]] Pose<> local(const CoilEnd& end) const {
    const Quat<> back = conjugate(frame.attitude);
    return {rotate(back, end.position - frame.position), back * normalised(end.attitude),
            rotate(back, end.velocity.value_or(Vec3<>{})),
            rotate(back, end.angular_velocity.value_or(Vec3<>{}))};
  }

  /// With the coil's axes at that end.
  [[nodiscard]] Pose<> gripped(const CoilEnd& end, std::size_t i) const {
    Pose<> pose = local(end);
    pose.attitude = pose.attitude * grips[i];
    return pose;
  }

  [[nodiscard]] std::array<Node<>, 2> holders(const State& y) const {
    return {detail::CoilLink::node_at(ends[0].pose(y)), detail::CoilLink::node_at(ends[1].pose(y))};
  }

  /// The nodes take the velocity that each end's part would give them, weighted by their nearness.
  [[nodiscard]] HOOKE_COLD State start(const std::array<Pose<>, 2>& at) const {
    State y = State::Zero(last_step.end());
    y.head(model.size()) = model.rest_guess();
    Vector<double> rates(link->coordinates());
    for (int i = 1; i < link->links(); ++i) {
      const Vec3<> centre =
          link->wire ? link->wire->views(i).position(y) : link->node(y, i).position;
      const double way = static_cast<double>(i) / link->links();
      const auto carried = [&](const Pose<>& end) {
        return end.velocity + cross(end.angular_velocity, centre - end.position);
      };
      const Index first = Index{6} * (i - 1);
      View<Vec3>{first}.write(rates, (1 - way) * carried(at[0]) + way * carried(at[1]));
      View<Vec3>{first + 3}.write(
          rates, (1 - way) * at[0].angular_velocity + way * at[1].angular_velocity);
    }
    link->visit([&](const auto& chain) { chain.launch(y, rates); });
    for (std::size_t i = 0; i < 2; ++i) ends[i].write(y, at[i]);
    return y;
  }

  /// Writes an end's new pose to `y`, and returns its way there. A velocity that is not given is
  /// that of the parabola through the last three poses. \throws BadInput
  detail::EndPath move_end(State& y, std::size_t i, const CoilEnd& given, double h) const {
    const detail::EndViews& end = ends[i];
    const Pose<> first = end.pose(y);
    Pose<> last = gripped(checked(given, keys[i]), i);
    if (dot(first.attitude, last.attitude) < 0) last.attitude = -1.0 * last.attitude;
    const Quat<> turn = last.attitude * conjugate(first.attitude);
    if (turn.w < std::numbers::sqrt2 / 2)
      throw BadInput(keys[i],
                     detail::text("the ", keys[i],
                                  " end turns by more than 90° in one step; use shorter steps"));
    const Vec3<> velocity = (last.position - first.position) / h;
    const Vec3<> spin = detail::turn_from(first.attitude, last.attitude, {}) / h;
    const double ahead = last_step(y) > 0 ? h / (h + last_step(y)) : 0;
    if (!given.velocity) last.velocity = velocity + ahead * (velocity - end.mean_velocity(y));
    if (!given.angular_velocity) last.angular_velocity = spin + ahead * (spin - end.mean_spin(y));
    end.mean_velocity.write(y, velocity);
    end.mean_spin.write(y, spin);
    end.write(y, last);
    return {first, last, h};
  }

  /// Writes the loads to `y`. The ends' shares have the mean acceleration since `before`, since the
  /// cubic's own is mostly the error of the host's integrator.
  void find_loads(State& y, const State& before, double h, State& scratch) const {
    const std::array at{ends[0].pose(y), ends[1].pose(y)};
    scratch = y;
    SpringResponse<double> response =
        detail::kick_coil<Forces::all>(*link, y, at[0], at[1], 0, scratch);
    link->add_solid<Forces::all>(y, at[0], at[1], response);
    for (std::size_t i = 0; i < 2; ++i) {
      const Pose<> was = ends[i].pose(before);
      const auto [force, torque] =
          detail::with_inertia(i == 0 ? response.on_top : response.on_end, at[i],
                               detail::end_share(part(), *drawn, i == 0, at[i]),
                               i == 0 ? part().from_end : part().to_end,
                               model.assembly().gravity - (at[i].velocity - was.velocity) / h,
                               (at[i].angular_velocity - was.angular_velocity) / h);
      ends[i].force.write(y, force);
      ends[i].torque.write(y, torque);
    }
  }

  [[nodiscard]] std::optional<std::string> outside_domain(const State& y,
                                                          const State& before) const {
    const std::array<Node<>, 2> at = holders(y);
    const std::array<Node<>, 2> was = holders(before);
    const Vec3<> chord = at[1].position - at[0].position;
    if (link->solid && (dot(chord, was[1].position - was[0].position) < 0 ||
                        (norm(chord) < drawn->solid_length / 2 &&
                         link->is_solid(y, at[0].position, at[1].position))))
      return "the coil's ends are pushed through its solid turns";
    return link->visit([&](const auto& chain) { return chain.outside_domain(y, at[0], at[1]); });
  }
};

HOOKE_COLD HOOKE_INLINE SteppedCoil::SteppedCoil(CoilSpring coil, const CoilEnd& from,
                                                 const CoilEnd& to,
                                                 const SteppedCoilOptions& options)
    : c_(std::make_shared<const Constants>(std::move(coil), Constants::checked(from, "from"),
                                           Constants::checked(to, "to"), options)),
      y_(c_->start({c_->gripped(from, 0), c_->gripped(to, 1)})),
      follower_(std::make_unique<detail::CoilFollower>(*c_->link, y_)) {
  State scratch;
  c_->find_loads(y_, y_, substep(), scratch);
}

HOOKE_INLINE SteppedCoil::SteppedCoil(const SteppedCoil& other)
    : c_(other.c_),
      y_(other.y_),
      follower_(std::make_unique<detail::CoilFollower>(*c_->link, y_)) {}

HOOKE_INLINE SteppedCoil& SteppedCoil::operator=(const SteppedCoil& other) {
  if (this != &other) *this = SteppedCoil(other);
  return *this;
}

HOOKE_INLINE SteppedCoil::SteppedCoil(SteppedCoil&& other) noexcept = default;
HOOKE_INLINE SteppedCoil& SteppedCoil::operator=(SteppedCoil&& other) noexcept = default;
HOOKE_INLINE SteppedCoil::~SteppedCoil() = default;

HOOKE_INLINE EndLoads<> SteppedCoil::step(double time_step, const CoilEnd& from,
                                          const CoilEnd& to) {
  detail::require("time_step", time_step, "s", above(0, Constants::most_substeps * substep()));
  State& y = follower_->y;
  const bool is_as_before = abs(time_step - c_->last_step(y_)) < 1e-6 * time_step;
  // A violent move can stiffen a coil past its substep, so a failure is tried again with shorter.
  for (double finer = 1;; finer *= 4) {
    y = y_;
    const std::array paths{c_->move_end(y, 0, from, time_step), c_->move_end(y, 1, to, time_step)};
    follower_->follow(paths, time_step, c_->substeps.shortened(finer), is_as_before && finer == 1);
    c_->find_loads(y, y_, time_step, follower_->scratch);
    const bool is_finite = std::isfinite(y.squaredNorm());
    const std::optional<std::string> cause =
        is_finite ? c_->outside_domain(y, y_) : "the coil's motion stops being finite";
    if (!cause) break;
    if (finer < 4) continue;
    throw RunError({.outcome = is_finite ? Outcome::left_domain : Outcome::not_finite,
                    .time = time(),
                    .step = substep() / finer,
                    .message = detail::text("in the step from t = ", time(), " s, ", *cause,
                                            "; move its ends less far or less fast, or shorten the "
                                            "time step if the host is unstable")});
  }
  c_->last_step.write(y, time_step);
  detail::Tally::reached.add(y, time_step);
  y_ = y;
  return loads();
}

HOOKE_INLINE EndLoads<> SteppedCoil::loads() const {
  const auto in_world = [&](const detail::EndViews& end) {
    return Wrench<>{rotate(c_->frame.attitude, end.force(y_)),
                    rotate(c_->frame.attitude, end.torque(y_))};
  };
  return {in_world(c_->ends[0]), in_world(c_->ends[1])};
}

HOOKE_INLINE std::vector<CoilSection> SteppedCoil::sections() const {
  return detail::sections_of(*c_->link, c_->drawn->pieces, y_, c_->holders(y_));
}

HOOKE_INLINE double SteppedCoil::stress() const {
  return std::ranges::max(sections(), {}, &CoilSection::stress).stress;
}

HOOKE_INLINE double SteppedCoil::gap() const {
  return std::ranges::min(sections(), {}, &CoilSection::gap).gap;
}

HOOKE_INLINE double SteppedCoil::time() const { return Model::time_of(y_); }
HOOKE_INLINE double SteppedCoil::substep() const { return c_->substeps.usual; }
HOOKE_INLINE const CoilSpring& SteppedCoil::coil() const { return c_->part(); }

HOOKE_INLINE void SteppedCoil::restore(const State& saved) {
  detail::require_size(saved.size(), y_.size());
  if (!std::isfinite(saved.squaredNorm())) throw BadInput("state", "the state is not finite");
  y_ = saved;
}

}  // namespace hooke::assembly
