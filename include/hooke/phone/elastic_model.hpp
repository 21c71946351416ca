#pragma once

/// \file
/// The phone as a rigid body on a `HelicalSpring`.
///
/// The hook and the eyebolt are hinges, and the spring's last half share is welded to the phone.
/// With a cord, the spring ends instead in a loose node, and the cord runs from there to the
/// eyebolt. The hook is turned so that the loaded phone faces −Y.
///
/// Every frequency converges as 1/N². Swing and rock also have a term in 1/N, under 1e-6 at the
/// default N, because the half shares at the hinges have no inertia across the axis. A run stops a
/// little before the model ends: at a bend of 170°, a twist of 0.9 turns in one segment, or a pitch
/// angle whose sine is 0.995.

#include <hooke/core/gather.hpp>
#include <hooke/elements/cord.hpp>
#include <hooke/models/helical_spring.hpp>
#include <hooke/phone/calibration.hpp>
#include <hooke/phone/load.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::phone {

namespace detail {

template <class T>
struct ElasticConstants {
  HungBody<T> phone;
  Cord<T> cord;
  T rest_potential;
};

}  // namespace detail

/// The phone on a simulated helix. `ElasticModel` is this over doubles.
template <Scalar T>
class BasicElasticModel {
 public:
  using State = Vector<T>;

  /// \throws BadInput, or NoAnswer if there is no such spring or it cannot carry the load.
  explicit BasicElasticModel(const Rig& rig)
      : coil_(coil_of(rig)),
        damped_(rig.damping != Damping::none),
        has_cord_(rig.cord_length > 0),
        c_{{rig, spring_share(rig)}, {rig.cord_length}, 0},
        spring_(coil_, spring_options(rig, 0)),
        static_yaw_(spring_.hang(c_.phone.weight()).yaw) {
    spring_ = {coil_, spring_options(rig, -static_yaw_)};
    if (!has_cord_ && rig.eye_twist == Twist::locked)
      yaw_share_.at(rig.top_twist == Twist::free ? 0 : 1) = 1;
    const auto hanging = spring_.hang(c_.phone.weight());
    const double cord = has_cord_ ? c_.cord.length_under(c_.phone.weight()) : 0;
    const double depth = hanging.length + cord + detail::eyebolt_height(rig);
    rest_ = State::Zero(size());
    rest_.head(spring_.size()) = hanging.nodes;
    c_.phone.place(body(), {.position = {0, 0, -depth}, .attitude = rest_attitude}, rest_);
    c_.rest_potential = potential(rest_);
  }

  /// One model in each lane. It can only be stepped.
  explicit BasicElasticModel(std::span<const BasicElasticModel<double>* const> models)
    requires(!std::same_as<T, double>)
      : damped_(models[0]->damped_),
        has_cord_(models[0]->has_cord_),
        c_(gather<T>(models, &BasicElasticModel<double>::c_)),
        spring_(gather<T>(models, &BasicElasticModel<double>::spring_)) {}
  [[nodiscard]] bool shares_lanes_with(const BasicElasticModel& other) const {
    return damped_ == other.damped_ && has_cord_ == other.has_cord_ &&
           spring_.shares_lanes_with(other.spring_);
  }

  [[nodiscard]] Index size() const { return tallies().end() + 1; }

  void derivative(const State& y, State& dy) const {
    dy.setZero();
    euler(y, dy, T(1), dy);
  }

  /// out = base + h f(y), in one pass over the spring.
  void euler(const State& y, const State& base, const T& h, State& out) const {
    damped_ ? euler<Forces::all>(y, base, h, out) : euler<Forces::conservative>(y, base, h, out);
  }

  HOOKE_FLATTEN void drift(State& y, const T& h) const {
    c_.phone.body().drift(body(), y, h);
    spring_.drift(y, h);
  }
  void kick(State& y, const T& h) const { push<Forces::conservative>(y, h, y); }
  [[nodiscard]] bool is_damped() const { return damped_; }
  void damp(const State& y, const T& h, State& out) const { push<Forces::damping>(y, h, out); }

  HOOKE_FLATTEN void project(State& y) const {
    spring_.project(y);
    body().project(y);
  }

  /// Above rest, J.
  [[nodiscard]] T energy(const State& y) const {
    return spring_.kinetic_energy(y) + c_.phone.body().kinetic_energy(body(), y) +
           (potential(y) - c_.rest_potential);
  }

  [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const {
    return spring_.outside_domain(y, lower_end(y));
  }

  [[nodiscard]] T dissipated(const State& y) const { return tallies().dissipated(y); }
  [[nodiscard]] T energy_noise() const {
    return T(1e-13) * (c_.phone.weight() * -body().position(rest_).z + abs(c_.rest_potential));
  }

  void path(const State& y, Vector<double>& out) const {
    detail::centre_path(body().position, y, out);
  }

  /// \cond
  /// Adds to `out` what a shaken hook does in time `h`, as seen from that hook.
  detail::HookPower shake(const State& y, const detail::Hook& hook, double h, State& out) const {
    detail::HookPower power = c_.phone.shake(body(), y, hook, h, out);
    const double whole_share = coil_.mass() / spring_.segments();
    for (int i = 1; i <= spring_.moving_nodes(); ++i) {
      const View<Vec3> velocity = spring_.views(i).velocity;
      const double mass = i < spring_.segments() ? whole_share : whole_share / 2;
      power.supplied -= mass * dot(hook.acceleration, velocity(y));
      velocity.add(out, -h * hook.acceleration);
    }
    return power;
  }
  /// \endcond

  [[nodiscard]] PhaseSpace phase_space() const {
    const double depth = -body().position(rest_).z;
    PhaseSpace space;
    detail::add_nodes(spring_, depth, space);
    space.parts.back().neighbours.push_back(space.parts.size());
    space.parts.push_back(detail::body_part(body(), depth));
    return space;
  }

  // The coordinates are a shift and a turn in world axes, for each node and then for the phone.
  [[nodiscard]] Index coordinates() const { return spring_.coordinates() + 6; }
  static Index bandwidth() { return HelicalSpring<T>::bandwidth; }
  [[nodiscard]] const State& rest_guess() const { return rest_; }

  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    const Index first = spring_.coordinates();
    Vector<S> moved = y.template cast<S>();
    spring_.displace(moved, move);
    body().displace(moved, View<Vec3>{first}(move), View<Vec3>{first + 3}(move));
    return moved;
  }

  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    const Node<S> end = lower_end(y);
    const auto spring = spring_.potential(y, end);
    const S cord =
        has_cord_ ? c_.cord.energy(norm(c_.phone.eyebolt(body(), y) - end.position)) : S(0);
    return spring.strain + spring.gravity + cord + c_.phone.potential(body(), y);
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> result(coordinates());
    const Node<S> end = lower_end(y);
    const Vec3<S> pull = cord_pull(y, end);
    const Wrench<S> on_end = spring_.gradient(y, end, pull, result);
    c_.phone.write_gradient(body(), y, has_cord_ ? Wrench<S>{-pull} : on_end, spring_.coordinates(),
                            result);
    return result;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    BandMatrix matrix(coordinates(), HelicalSpring<T>::mass_bandwidth);
    spring_.write_mass(y, matrix);
    c_.phone.body().write_mass(body().attitude(y), spring_.coordinates(), matrix);
    return matrix;
  }

  /// The nodes lie on the line to the eyebolt at their rest fractions of it, and have those
  /// fractions of the phone's velocity. They follow its yaw as the ends make them. A cord shares
  /// the stretch so that the forces balance.
  [[nodiscard]] State placed(const Motion<>& motion) const {
    State y = rest_;
    c_.phone.place(body(), motion, y);
    const Vec3<> eye = c_.phone.eyebolt(body(), y);
    const Vec3<> up = -normalised(eye);
    const Quat<> turn = shortest_rotation<double>({0, 0, 1}, up);
    const double rest_reach = norm(c_.phone.eyebolt(body(), rest_));
    const double scale = has_cord_ ? balanced_scale(norm(eye)) : norm(eye) / rest_reach;
    const double yaw = detail::yaw_of(motion.attitude);
    for (int i = 1; i <= spring_.moving_nodes(); ++i) {
      const Node<> rest = spring_.node(rest_, i);
      const double wound = yaw_share_[0] + yaw_share_[1] * i / spring_.segments();
      spring_.place(y, i, (scale * rest.position.z) * up,
                    turn * rotation<double>({0, 0, wound * yaw}) * rest.attitude,
                    (-rest.position.z / rest_reach) * motion.velocity);
    }
    return y;
  }

  template <class S>
  [[nodiscard]] Motion<S> motion(const Vector<S>& y) const {
    return c_.phone.motion(body(), y);
  }

  [[nodiscard]] bool is_slack(const State& y) const {
    return has_cord_ && !(squared_norm(cord_pull(y, lower_end(y))) > 0);
  }

  [[nodiscard]] detail::Tallies tallies() const { return detail::Tallies(body().end()); }

  /// s, for which coils have touched so far
  [[nodiscard]] T contact_time(const State& y) const { return y[tallies().end()]; }

  [[nodiscard]] const Coil& coil() const { return coil_; }
  [[nodiscard]] const HelicalSpring<T>& spring() const { return spring_; }

  /// How far the load turns the spring's lower end about +Z, rad.
  [[nodiscard]] double static_yaw() const { return static_yaw_; }

  /// The spring's node N: the eyebolt, whose frame is (x, −z, y) of the phone, or the loose node.
  template <class S>
  [[nodiscard]] Node<S> lower_end(const Vector<S>& y) const {
    if (has_cord_) return spring_.node(y, spring_.segments());
    const Quat<S> q = body().attitude(y);
    return {c_.phone.eyebolt(body(), y),
            S(rest_attitude.w) * Quat<S>{q.w + q.x, q.x - q.w, q.y - q.z, q.z + q.y}, q.y_axis(),
            c_.phone.eyebolt_velocity(body(), y), rotate(q, body().angular_velocity(y))};
  }

 private:
  // The phone's numbers follow the spring's. A step copies them out, so that they stay in
  // registers.
  static constexpr BodyViews alone{0};
  static constexpr detail::Tallies alone_tallies{alone.end()};
  static constexpr Entry alone_contact_time{alone_tallies.end()};
  using PhonePart = Vector<T, alone_contact_time.end()>;

  [[nodiscard]] BodyViews body() const { return BodyViews(spring_.size()); }

  [[nodiscard]] detail::SpringShare spring_share(const Rig& rig) const {
    const double mass = has_cord_ ? 0 : coil_.mass() / (2 * rig.segments);
    return {mass, mass, mass * square(rig.coil_diameter / 2)};
  }

  [[nodiscard]] SpringOptions spring_options(const Rig& rig, double hook_yaw) const {
    return {.segments = rig.segments,
            .top = detail::end_of(rig.top_twist),
            .bottom = has_cord_ ? End::free : detail::end_of(rig.eye_twist),
            .hook_yaw = hook_yaw,
            .axial_damping = detail::drag<double>(rig, rig.c_radial, rig.d_radial),
            .twist_damping = damped_ ? rig.c_twist : 0,
            .contact_stiffness = rig.turns
                                     ? std::nullopt
                                     : std::optional(detail::soft_contact_factor * rig.spring_k),
            .gravity_vector = {0, 0, -rig.gravity}};
  }

  /// The cord's force on the loose node.
  template <class S>
  [[nodiscard]] Vec3<S> cord_pull(const Vector<S>& y, const Node<S>& end) const {
    if (!has_cord_) return {};
    const Vec3<S> cord = c_.phone.eyebolt(body(), y) - end.position;
    const S length = norm(cord);
    return (c_.cord.tension(length) / length) * cord;
  }

  /// The factor on the spring's rest length that balances the loose node, with the eyebolt at
  /// `reach`.
  [[nodiscard]] double balanced_scale(double reach) const {
    const double length = -spring_.node(rest_, spring_.segments()).position.z;
    const double last = length + spring_.node(rest_, spring_.segments() - 1).position.z;
    const SpringSegment<>& segment = spring_.segment();
    const double twist = segment.helix().free_twist(last);
    const double node_weight = segment.tension(last, twist) - c_.phone.weight();
    const auto net_pull = [&](double scale) {
      return c_.cord.tension(reach - scale * length) + node_weight -
             segment.tension(scale * last, twist);
    };
    return bisect(net_pull, 0, 0.999 * segment.helix().wire_length() / last).x;
  }

  template <Forces Which>
  HOOKE_NOINLINE HOOKE_FLATTEN void euler(const State& y, const State& base, const T& h,
                                          State& out) const {
    const Node<T> end = lower_end(y);
    const Vec3<T> pull = cord_pull(y, end);
    const SpringResponse<T> spring = spring_.template euler<Which>(y, end, pull, base, h, out);
    PhonePart rates;
    c_.phone.body().coast(alone, phone_part(y), rates);
    alone_tallies.clear(rates);
    alone_contact_time.write(rates, 0);
    push_phone<Which>(phone_part(y), spring, pull, T(1), rates);
    write_phone(phone_part(base) + h * rates, out);
  }

  /// Adds to `out` what the forces at `y` do in time `h`.
  template <Forces Which>
  HOOKE_NOINLINE HOOKE_FLATTEN void push(const State& y, const T& h, State& out) const {
    const Node<T> end = lower_end(y);
    const Vec3<T> pull = Which == Forces::damping ? Vec3<T>{} : cord_pull(y, end);
    const SpringResponse<T> spring = spring_.template kick<Which>(y, end, pull, h, out);
    PhonePart pushed = phone_part(out);
    push_phone<Which>(phone_part(y), spring, pull, h, pushed);
    write_phone(pushed, out);
  }

  template <Forces Which>
  void push_phone(const PhonePart& y, const SpringResponse<T>& spring, const Vec3<T>& pull,
                  const T& h, PhonePart& out) const {
    T power = spring.power;
    const Wrench<T> at_eyebolt = has_cord_ ? Wrench<T>{-pull} : spring.on_end;
    c_.phone.body().push(alone, y, c_.phone.template wrench<Which>(alone, y, at_eyebolt, power), h,
                         out);
    alone_tallies.add<Which>(out, h, power, has_cord_ ? squared_norm(pull) : T(1));
    if constexpr (Which != Forces::damping) alone_contact_time.add(out, h * spring.touching);
  }

  [[nodiscard]] PhonePart phone_part(const State& y) const {
    PhonePart part;
    detail::assign(part, y.template segment<alone_contact_time.end()>(spring_.size()));
    return part;
  }

  template <class Value>
  void write_phone(const Value& value, State& y) const {
    auto part = y.template segment<alone_contact_time.end()>(spring_.size());
    detail::assign(part, value);
  }

  template <Scalar>
  friend class BasicElasticModel;

  Coil coil_;
  bool damped_;
  bool has_cord_;
  detail::ElasticConstants<T> c_;
  HelicalSpring<T> spring_;
  double static_yaw_ = 0;
  std::array<double, 2> yaw_share_{};  // of the phone's, in every node and growing down the spring
  State rest_;
};

using ElasticModel = BasicElasticModel<double>;

}  // namespace hooke::phone
