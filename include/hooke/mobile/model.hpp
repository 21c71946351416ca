#pragma once

/// \file
/// A mobile as rigid bodies on cords: its state, its starts, and what can be read from it.

#include <hooke/integrate/simulate.hpp>
#include <hooke/mobile/detail/body.hpp>
#include <hooke/mobile/detail/hull.hpp>

namespace hooke::mobile {

/// By default the mobile starts at rest.
struct Start {
  double push = 0;     ///< m/s along +X, of the lowest piece; of equals, the first
  double swing = 0;    ///< rad: the whole mobile is turned about the ceiling's hook, towards +X.
  bool level = false;  ///< Every arm is held level, whatever its rest angle.
};

/// Of a part's own axes.
struct Pose {
  Vec3<> position{};  ///< m
  Quat<> attitude{};
};

namespace names {
inline constexpr std::array<std::string_view, 2> level{"false", "true"};
}

}  // namespace hooke::mobile

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::mobile::Start> = std::to_array<hooke::Parameter<hooke::mobile::Start>>({
    {"push", hooke::member<&hooke::mobile::Start::push>, "m/s", {-30, 30}, {-0.5, 0.5}, "speed of the lowest piece, along +X"},
    {"swing", hooke::member<&hooke::mobile::Start::swing>, "rad", {-hooke::pi, hooke::pi}, {0, hooke::pi / 4}, "angle from which the whole mobile is let go"},
    {"level", hooke::member<&hooke::mobile::Start::level>, hooke::mobile::names::level, "whether every arm is let go from level"},
});
// clang-format on

namespace hooke::mobile {

using hooke::schedule;
using hooke::simulate;

/// A part is named by its place in the design.
class Mobile {
 public:
  using State = Vector<double>;
  using Start = mobile::Start;

  /// \throws BadInput, mostly as BadPart
  explicit Mobile(Design design, const Room& room = {})
      : plan_(plan_of(std::move(design), room)), draught_(room), places_(plan_.parts.size()) {
    for (const std::size_t part : plan_.order) add_body(part);
    add_stretches();
  }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] Index size() const { return Slot(bodies_.size()).at.position.first; }

  /// \throws BadInput
  [[nodiscard]] State state_at(const Start& given = {}) const {
    const Start start = validated(given);
    std::vector<PartPlan> parts = plan_.parts;
    detail::hang(plan_, start.level, parts);
    const Quat<> swing = rotation<double>({0, -start.swing, 0});
    State y = State::Zero(size());
    std::size_t lowest = parts.size();
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const PartPlan& hung = parts[part];
      const detail::Body& body = bodies_[places_[part]];
      const Slot slot(places_[part]);
      slot.write(y, {.position = rotate(swing, hung.origin + rotate(hung.attitude, body.centre)),
                     .attitude = swing * hung.attitude * body.axes,
                     .tension = hung.tension});
      slot.load.write(y, hung.tension);
      slot.peak.write(y, hung.tension);
      if (!hung.arm && (lowest == parts.size() || hung.origin.z < parts[lowest].origin.z - 1e-9))
        lowest = part;
    }
    return start.push == 0 ? y : pushed(y, lowest, {start.push, 0, 0});
  }

  /// The state after a blow at a point, given in the part's own axes from its centre of mass. The
  /// blow adds `velocity` (m/s, world axes) to that centre, and the cords answer in the next step.
  /// \throws BadInput
  [[nodiscard]] State pushed(State y, std::size_t part, const Vec3<>& velocity,
                             const Vec3<>& point = {}) const {
    hooke::detail::require("push", norm(velocity), "m/s", {0, 30});
    hooke::detail::require("point", norm(point), "m", {0, 20});
    detail::Node node = node_of(y, part);
    const detail::Body& body = bodies_[places_[part]];
    const Vec3<> blow = scaled(body.mass.linear, node.axes.to_body(velocity));
    node.velocity =
        node.velocity +
        scaled(body.inverse_mass, {blow, cross(rotate(conjugate(body.axes), point), blow)});
    node.tension = 0;
    Slot(places_[part]).write(y, node);
    if (const auto& arm = plan_.parts[part].arm) {
      for (const std::size_t child : arm->children) Slot(places_[child]).tension.write(y, 0);
    }
    return y;
  }

  /// The state with every part held still where it is.
  [[nodiscard]] State stopped(State y) const {
    for (std::size_t part = 0; part < places_.size(); ++part) {
      detail::Node node = node_of(y, part);
      node.velocity = {};
      Slot(places_[part]).write(y, node);
    }
    return y;
  }

  [[nodiscard]] Pose pose(const State& y, std::size_t part) const {
    const detail::Node node = node_of(y, part);
    const detail::Body& body = bodies_[places_[part]];
    return {node.place_of(body.from_own({})), node.attitude * conjugate(body.axes)};
  }

  /// Of a point in a part's own axes; m/s, world axes.
  [[nodiscard]] Vec3<> velocity(const State& y, std::size_t part, const Vec3<>& point = {}) const {
    const detail::Node node = node_of(y, part);
    const auto& [linear, angular] = node.velocity;
    return node.axes.to_world(linear + cross(angular, bodies_[places_[part]].from_own(point)));
  }

  /// rad, by which the part's x axis points down: an arm's right side.
  [[nodiscard]] double tilt(const State& y, std::size_t part) const {
    const Vec3<> x = pose(y, part).attitude.x_axis();
    return atan2(-x.z, std::hypot(x.x, x.y));
  }

  /// N, in the part's cord over the last step; 0 if it is slack. Before any step, that at rest.
  [[nodiscard]] double tension(const State& y, std::size_t part) const {
    const double rigid = node_of(y, part).tension;
    const Slot slot(places_[part]);
    return std::min({rigid, bodies_[places_[part]].stretch.reach(slot.load(y)), slot.peak(y)});
  }

  /// rad, wound into the part's cord, anticlockwise from above and over any number of turns.
  [[nodiscard]] double twist(const State& y, std::size_t part) const {
    return node_of(y, part).twist;
  }

  /// N, the largest that each part's cord has carried at any step, or at rest. In a snap it
  /// follows from the cord's `elongation` and the bending of the arm that holds it.
  [[nodiscard]] std::vector<double> peak_tensions(const State& y) const {
    require_state(y);
    std::vector<double> peaks(places_.size());
    std::ranges::transform(places_, peaks.begin(), [&](std::size_t i) { return Slot(i).peak(y); });
    return peaks;
  }

  /// How many steps have lost energy to a cord that snapped taut.
  [[nodiscard]] static std::int64_t snaps(const State& y) { return std::llround(Tally::snaps(y)); }

  /// s, at which a run reached this state. Another run goes on from there.
  [[nodiscard]] static double time_of(const State& y) { return Tally::reached(y); }

  /// m/s, at a point of the world.
  [[nodiscard]] Vec3<> air_velocity(const State& y, const Vec3<>& point) const {
    return draught_.velocity(point, time_of(y));
  }

  /// rad/s, of the top part about the vertical.
  [[nodiscard]] double turn_rate(const State& y) const {
    const detail::Node top = node_of(y, plan_.order.front());
    return top.axes.to_world(top.velocity.angular).z;
  }

  /// m/s, of any arm's end; 0 if there is no arm.
  [[nodiscard]] double fastest_tip(const State& y) const {
    double fastest = 0;
    for (const PartPlan& part : plan_.parts) {
      if (!part.parent) continue;
      const Vec3<> tip = plan_.parts[*part.parent].arm->point(part.side);
      fastest = std::max(fastest, norm(velocity(y, *part.parent, tip)));
    }
    return fastest;
  }

  /// J, with that of the air that the parts carry along.
  [[nodiscard]] double kinetic_energy(const State& y) const {
    return sum(y, &detail::Body::kinetic_energy);
  }
  /// J, above rest.
  [[nodiscard]] double energy(const State& y) const { return sum(y, &detail::Body::energy); }
  /// J, lost to the air, the torsion dampers and snaps.
  [[nodiscard]] static double dissipated(const State& y) { return Tally::dissipated(y); }
  /// J, given by moving air.
  [[nodiscard]] static double supplied(const State& y) { return Tally::supplied(y); }
  /// J: the work of the tensions over what the solver leaves of the cords' excess.
  [[nodiscard]] double energy_noise() const { return 2 * total_tension_ * play(1.0 / 960); }

  /// The centres of the parts.
  void path(const State& y, Vector<double>& out) const {
    out.resize(3 * (std::ssize(bodies_) - 1));
    for (std::size_t i = 1; i < bodies_.size(); ++i)
      View<Vec3>{3 * (static_cast<Index>(i) - 1)}.write(out, Slot(i).at.position(y));
  }

  /// RATTLE, whatever the options' integrator. It solves the cords so finely that they take a tenth
  /// of the tolerance, and a run's `energy_error` includes what they leave. That passes the
  /// tolerance only if the motion has too little energy for the solver to resolve.
  [[nodiscard]] AnyStepper<State> stepper(const State& start, const RunOptions& options) const;

  [[nodiscard]] static std::optional<std::string> outside_domain(const State& y) {
    if (Tally::stuck(y) == 0) return std::nullopt;
    return "the parts whipped round too fast for the cords' tensions to be found";
  }

  /// A bound on the fastest rocking, which is a thin arm's roll under its loop or a small piece on
  /// a stiff wire; and on the rate of the torsion dampers. No step is longer than 1/960 s.
  [[nodiscard]] Pace pace(const State& /*start*/) const {
    std::vector<std::pair<double, double>> rates(bodies_.size());  // ω² and γ
    const auto add = [&](std::size_t i, const detail::Body& cord, const Vec3<>& r) {
      const detail::Body& body = bodies_[i];
      const double across = 2 * cord.rest_tension / cord.cord_length;
      rates[i].first += across * body.inverse_mass.linear.x;
      for (const Vec3<>& a : {Vec3<>{1, 0, 0}, Vec3<>{0, 1, 0}, Vec3<>{0, 0, 1}}) {
        const double give = dot(a, body.inverse_mass.angular);
        const double righting = cord.rest_tension * abs(dot(cross(a, r), cross(a, body.up)));
        const double twisting = (cord.parent == 0 ? 1 : 2) * (square(dot(a, body.up)) + 0.01);
        rates[i].first += give * (righting + across * squared_norm(cross(cross(a, r), body.up)) +
                                  twisting * cord.torsion.stiffness);
        rates[i].second += give * twisting * cord.torsion_damping;
      }
    };
    for (std::size_t i = 1; i < bodies_.size(); ++i) {
      add(i, bodies_[i], bodies_[i].eye);
      add(bodies_[i].parent, bodies_[i], bodies_[i].hook);
    }
    Pace found;
    for (const auto& [stiffness, damping] : rates) {
      found.at_rest = std::max(found.at_rest, sqrt(stiffness));
      found.decay = std::max(found.decay, damping);
    }
    found.longest_step = std::min(1.0 / 960, 0.5 / found.decay);
    return found;
  }

 private:
  class Solver;

  struct Tally {
    static constexpr Entry reached{0};  ///< s. Only the readers look at it.
    static constexpr Entry dissipated{1}, supplied{2}, snaps{3}, stuck{4};
  };

  /// Where body i, from 1, stands in a state. Its velocity is in body axes.
  struct Slot {
    BodyViews at;
    Entry twist{at.end()}, tension{twist.end()}, load{tension.end()}, peak{load.end()};

    explicit Slot(std::size_t i) : at(Tally::stuck.end() + 17 * (static_cast<Index>(i) - 1)) {}

    [[nodiscard]] detail::Node read(const State& y) const {
      return {at.position(y),
              at.attitude(y),
              detail::Axes(at.attitude(y)),
              {at.velocity(y), at.angular_velocity(y)},
              twist(y),
              tension(y)};
    }
    void write(State& y, const detail::Node& node) const {
      at.position.write(y, node.position);
      at.attitude.write(y, node.attitude);
      at.velocity.write(y, node.velocity.linear);
      at.angular_velocity.write(y, node.velocity.angular);
      twist.write(y, node.twist);
      tension.write(y, node.tension);
    }
  };

  void add_body(std::size_t index) {
    const Part& given = plan_.design[index];
    const PartPlan& part = plan_.parts[index];
    const MassProperties own = detail::own_mass(given, part);
    detail::Body body{
        .centre = own.centre, .axes = detail::principal_axes(own), .weight = part.weight};
    const detail::Hull& hull = hulls_.emplace_back(plan_, index, body.centre, body.axes);
    body.mass = {Vec3<>{part.mass, part.mass, part.mass} + hull.added_mass(),
                 detail::moments_along(own, body.axes) + hull.added_inertia()};
    const auto inverse = [](const Vec3<>& v) { return Vec3<>{1 / v.x, 1 / v.y, 1 / v.z}; };
    body.inverse_mass = {inverse(body.mass.linear), inverse(body.mass.angular)};
    body.rotor = {part.mass, body.mass.angular};
    body.rest_height = (part.origin + rotate(part.attitude, own.centre)).z;
    body.up = rotate(conjugate(part.attitude * body.axes), Vec3<>{0, 0, 1});
    body.eye = body.from_own(part.eye);
    if (part.parent) {
      body.parent = places_[*part.parent];
      body.hook = bodies_[body.parent].from_own(plan_.parts[*part.parent].arm->point(part.side));
    }
    body.cord_length = given.cord_length;
    body.rest_tension = part.tension;
    body.torsion = {given.cord.torsional_rigidity / given.cord_length};
    if (plan_.room.air != Air::vacuum)
      body.torsion_damping = given.cord.loss_time * body.torsion.stiffness;
    places_[index] = bodies_.size();
    bodies_.push_back(body);
    total_tension_ += part.tension;
    reach_ = std::max(reach_, norm(part.origin) + norm(body.hook));
  }

  void add_stretches() {
    std::vector<double> below(plan_.parts.size());  // kg
    for (std::size_t i = plan_.order.size(); i-- > 0;) {
      const std::size_t at = plan_.order[i];
      const Part& given = plan_.design[at];
      const PartPlan& part = plan_.parts[at];
      double give = given.cord_length * given.cord.elongation / given.cord.strength;
      below[at] += part.mass;
      if (part.parent) {
        const Cantilever& side = plan_.parts[*part.parent].arm->sides.at(part.side);
        give += Cantilever{side.length, side.rigidity, 1}.droop(side.length);
        below[*part.parent] += below[at];
      }
      bodies_[places_[at]].stretch = {1 / sqrt(below[at] * give), part.tension};
    }
  }

  /// m, by which a cord may miss its length after a step of `h`: a small share of the fall in that
  /// step.
  [[nodiscard]] double play(double h) const {
    return std::max(play_share_ * plan_.room.gravity * h * h, 4e-15 * reach_);
  }

  void require_state(const State& y) const {
    if (y.size() != size()) throw BadInput("state", "the state is not one of this mobile");
  }

  [[nodiscard]] detail::Node node_of(const State& y, std::size_t part) const {
    require_state(y);
    if (part >= places_.size())
      throw BadInput("part",
                     hooke::detail::text("part is ", part, ", but must be below ", places_.size()));
    return Slot(places_[part]).read(y);
  }

  [[nodiscard]] double sum(const State& y,
                           double (detail::Body::*term)(const detail::Node&) const) const {
    require_state(y);
    double total = 0;
    for (std::size_t i = 1; i < bodies_.size(); ++i) total += (bodies_[i].*term)(Slot(i).read(y));
    return total;
  }

  Plan plan_;
  detail::Draught draught_;
  std::vector<std::size_t> places_;                   // of each part among the bodies
  std::vector<detail::Body> bodies_{detail::Body{}};  // the ceiling, then from the top down
  std::vector<detail::Hull> hulls_;                   // the same, without the ceiling
  double total_tension_ = 0;
  double reach_ = 0;
  double play_share_ = 1e-5;
};

}  // namespace hooke::mobile

#ifndef HOOKE_COMPILED
#include <hooke/mobile/detail/solver-inl.hpp>
#endif
