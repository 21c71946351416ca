#pragma once

/// \file
/// Whatever a connector can hold on to: an anchor, or a body with the coordinates that its joint
/// leaves it. The bodies of a linkage are accelerated together; see linkage.hpp.
///
/// A body that is alone has a constant inertia. If it is mounted, it moves relative to its anchor,
/// and so feels the force −m a of that anchor's acceleration. The anchor's work on it is
/// ∫ (m v′ − F)·u dt, with u the anchor's velocity and F the other forces. By parts that is
/// m v·u − ∫ (m v·a + F·u) dt, which needs no constraint force.

#include <hooke/assembly/detail/drive.hpp>
#include <hooke/core/model.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <memory>

namespace hooke::assembly::detail {

/// The numbers at the head of every state.
struct Tally {
  /// s, at which the state was reached. It tells the readers where the anchors are. The equations
  /// take the time as an argument.
  static constexpr Entry reached{0};
  static constexpr Entry dissipated{1}, supplied{2};
  static constexpr Entry stage{3};     ///< How many of the release times have passed
  static constexpr Entry touching{4};  ///< Positive if any turns touched at the last kick
  static constexpr Entry clashed{5};   ///< s, for which any have touched
  static constexpr Entry twisted{6};   ///< J, the work of steady torques along slow moves
  static constexpr Index size = 7;
};

inline double value_of(double x) { return x; }
inline double value_of(const Dual<>& x) { return x.value; }

template <class S>
double time_of(const Vector<S>& y) {
  return value_of(Tally::reached(y));
}

/// A frame that is fixed in a carrier, in the carrier's own axes.
struct Grip {
  std::size_t carrier = 0;
  Vec3<> point{};
  Quat<> attitude{};
};

/// A carrier's own frame, and the motion of the anchor under it.
template <class S>
struct Frame : Pose<S> {
  Vec3<> base_velocity{};
  Vec3<> base_acceleration{};

  [[nodiscard]] Pose<S> at(const Grip& grip) const {
    const Vec3<S> arm = rotate(this->attitude, grip.point.template as<S>());
    return {this->position + arm, this->attitude * grip.attitude.template as<S>(),
            this->velocity + cross(this->angular_velocity, arm), this->angular_velocity};
  }

  /// A load at a point, as one about this frame's origin.
  [[nodiscard]] Wrench<S> moved(const Wrench<S>& load, const Vec3<S>& point) const {
    return {load.force, load.torque + cross(point - this->position, load.force)};
  }
};

/// Its frame has the origin at the centre of mass, or at the pivot of a hinge or a ball, and the
/// principal axes about that point.
struct Carrier {
  enum class Kind : unsigned char {
    anchor,
    turning_anchor,
    particle,
    rigid,
    weld,
    slider,
    hinge,
    ball,
    bob,  ///< A particle on a ball. It lies on its z axis, about which nothing can turn it.
  };
  static constexpr BodyViews own{0};

  Kind kind = Kind::anchor;
  Index first = 0;       ///< Of its numbers in a state: 13, or 2 for a slider or a hinge
  Index coordinate = 0;  ///< The first of its own
  Vec3<> origin{};       ///< As drawn, with the anchor's offset, and its travel at 0
  Quat<> attitude{};     ///< Likewise
  Vec3<> axis{};         ///< Of a slider or a hinge
  std::shared_ptr<const Drive> drive{};  ///< Of the anchor, if it moves
  Vec3<> drive_axis{};
  double mass = 0;
  double inertia = 0;  ///< Along a slider, or about a hinge
  PrincipalBody<> body{};
  Vec3<> centre{};  ///< Of mass, in its own frame
  double damping = 0;
  double spin_damping = 0;
  std::optional<View<Vec3>> wound{};  ///< Its turn at the start, in a rig that is wound far
  /// In the world, if every hinge between it and an anchor that does not turn lies along one line
  std::optional<Vec3<>> sole_axis{};

  /// \name In a linkage
  /// \{
  std::size_t link = 0;    ///< Its place among the members; 0 for a body that is alone
  std::size_t parent = 0;  ///< That of what its joint is on
  /// That part, in whose frame `origin`, `attitude` and `axis` are; null for the world
  std::shared_ptr<const Carrier> base{};
  Vec3<> own_axis{};  ///< `axis`, in its own frame
  Vec3<> moments{};   ///< About its centre. Those of `body` are equal, so it coasts evenly.
  std::array<double, 2> give{};  ///< The mobility of its origin, and its angular mobility
  /// \}

  [[nodiscard]] bool is_anchor() const { return kind <= Kind::turning_anchor; }
  [[nodiscard]] bool is_mounted() const { return kind >= Kind::weld; }
  [[nodiscard]] bool tumbles() const { return kind == Kind::rigid || kind >= Kind::ball; }
  /// Whether one of its coordinates is an angle.
  [[nodiscard]] bool turns_along(Index k) const { return kind >= Kind::hinge || k >= 3; }
  [[nodiscard]] Index size() const {
    if (is_anchor()) return 0;
    return is_mounted() && !tumbles() ? 2 : own.end();
  }
  [[nodiscard]] Index coordinates() const {
    return std::array{0, 0, 3, 6, 0, 1, 1, 3, 2}.at(static_cast<std::size_t>(kind));
  }
  [[nodiscard]] BodyViews views() const { return BodyViews(first); }

  template <class S>
  [[nodiscard]] Frame<S> frame(const Vector<S>& y) const {
    return frame(y, Tally::reached(y));
  }
  template <class S, class Time>
  [[nodiscard]] Frame<S> frame(const Vector<S>& y, const Time& time) const {
    if (base) [[unlikely]]
      return frame_through_base(y, time);
    return own_frame(y, time);
  }

  /// Against its base, if it has one.
  template <class S, class Time>
  [[nodiscard]] Frame<S> own_frame(const Vector<S>& y, const Time& time) const {
    const BodyViews at = views();
    Frame<S> f;
    if (tumbles()) {
      f.attitude = at.attitude(y);
      f.angular_velocity = rotate(f.attitude, at.angular_velocity(y));
    }
    if (kind == Kind::particle || kind == Kind::rigid) {
      f.position = at.position(y);
      f.velocity = at.velocity(y);
      return f;
    }
    f.position = origin.template as<S>();
    if (is_anchor()) f.attitude = attitude.template as<S>();
    if (drive) add_drive(time, f);
    if (kind == Kind::slider || kind == Kind::weld) {
      f.position += y[first] * axis.template as<S>();
      f.velocity += y[first + 1] * axis.template as<S>();
      f.attitude = attitude.template as<S>();
    } else if (kind == Kind::hinge) {
      f.attitude = rotation(y[first] * axis.template as<S>()) * attitude.template as<S>();
      f.angular_velocity = y[first + 1] * axis.template as<S>();
    }
    return f;
  }

  /// Given the frame of its base. A body that tumbles has its attitude in the world's axes.
  template <class S>
  [[nodiscard]] Frame<S> frame_on(const Frame<S>& under, const Vector<S>& y) const {
    Frame<S> f = own_frame(y, 0.0);
    const Vec3<S> arm = rotate(under.attitude, f.position);
    f.position = under.position + arm;
    if (kind == Kind::slider) f.velocity = rotate(under.attitude, f.velocity);
    f.velocity += under.velocity + cross(under.angular_velocity, arm);
    if (tumbles()) return f;
    f.attitude = under.attitude * f.attitude;
    f.angular_velocity = under.angular_velocity + rotate(under.attitude, f.angular_velocity);
    return f;
  }

  /// Of a slider or a hinge, in the world.
  template <class S>
  [[nodiscard]] Vec3<S> axis_in(const Frame<S>& f) const {
    if (!base) return axis.template as<S>();
    return rotate(f.attitude, own_axis.template as<S>());
  }

  /// The velocity and the spin that a unit rate of one of its coordinates gives it.
  template <class S>
  [[nodiscard]] Wrench<S> freedom(const Frame<S>& f, Index k) const {
    if (kind == Kind::hinge) return {{}, axis_in(f)};
    if (kind == Kind::slider) return {axis_in(f)};
    if (kind == Kind::bob) return {{}, k == 0 ? f.attitude.x_axis() : f.attitude.y_axis()};
    const Vec3<S> unit{S(k % 3 == 0 ? 1 : 0), S(k % 3 == 1 ? 1 : 0), S(k % 3 == 2 ? 1 : 0)};
    return turns_along(k) ? Wrench<S>{{}, unit} : Wrench<S>{unit};
  }

  /// Of the air, about the frame's origin. Adds what it takes to `power`.
  template <class S>
  [[nodiscard]] Wrench<S> drag(const Frame<S>& f, S& power) const {
    const Pose<S> middle = f.at({0, centre});
    const Wrench<S> load{S(-damping) * middle.velocity, S(-spin_damping) * f.angular_velocity};
    power -= dot(load.force, middle.velocity) + dot(load.torque, f.angular_velocity);
    return f.moved(load, middle.position);
  }

  /// Puts the carrier where a grip on it has this pose. A slider or a hinge is left as it is.
  void place(Vector<double>& y, const Grip& grip, const Pose<>& pose) const {
    const BodyViews at = views();
    const Quat<> turned =
        kind == Kind::particle ? Quat<>{} : pose.attitude * conjugate(grip.attitude);
    if (tumbles()) {
      at.attitude.write(y, turned);
      at.angular_velocity.write(y, rotate(conjugate(turned), pose.angular_velocity));
    }
    if (kind != Kind::particle && kind != Kind::rigid) return;
    const Vec3<> arm = rotate(turned, grip.point);
    at.position.write(y, pose.position - arm);
    at.velocity.write(y, pose.velocity - cross(pose.angular_velocity, arm));
  }

  /// out = from + h × (the rates with no force), in its own numbers.
  template <class S>
  void coast(const Vector<S>& y, const Vector<S>& from, const S& h, Vector<S>& out) const {
    if (is_anchor()) return;
    if (is_mounted() && !tumbles()) {
      out[first] = from[first] + h * y[first + 1];
      out[first + 1] = from[first + 1];
      return;
    }
    Vector<S, own.end()> now, rates;
    assign(now, y.template segment<own.end()>(first));
    if (tumbles()) {
      body.template as<S>().coast(own, now, rates);
    } else {
      rates.setZero();
      own.position.write(rates, own.velocity(now));
    }
    auto part = out.template segment<own.end()>(first);
    assign(part, from.template segment<own.end()>(first) + h * rates);
  }

  void drift(Vector<double>& y, double h) const {
    if (tumbles()) {
      body.drift(views(), y, h);
    } else if (kind == Kind::particle) {
      views().position.add(y, h * views().velocity(y));
    } else if (!is_anchor()) {
      y[first] += h * y[first + 1];
    }
  }

  /// Adds to `out` what a load about the frame's origin does in time `h`, and the anchor's work.
  template <class S>
  void push(const Vector<S>& y, const Frame<S>& f, const Wrench<S>& load, const S& h,
            Vector<S>& out) const {
    if (drive) {
      Tally::supplied.add(out, -h * (kind == Kind::turning_anchor
                                         ? dot(load.torque, f.angular_velocity)
                                         : dot(load.force, f.base_velocity.template as<S>())));
    }
    accelerate(y, load, h, out);
  }

  /// Its weight and its anchor's acceleration, or the drag of the air, or all of them.
  template <Forces Which, class S>
  void push_alone(const Vector<S>& y, double time, const Vec3<>& gravity, const S& h,
                  Vector<S>& out) const {
    if (is_anchor() || link > 0) return;
    const bool drags = Which != Forces::conservative && (damping > 0 || spin_damping > 0);
    if (!is_mounted()) {
      if constexpr (Which != Forces::damping)
        views().velocity.add(out, h * gravity.template as<S>());
      if (!drags) return;
    }
    const Frame<S> f = own_frame(y, time);
    const Pose<S> middle = f.at({0, centre});
    const auto at_centre = [&](const Vec3<S>& force) { return f.moved({force}, middle.position); };
    if (Which != Forces::damping && is_mounted()) {
      push(y, f, at_centre((mass * gravity).template as<S>()), h, out);
      if (drive) accelerate(y, at_centre((-mass * f.base_acceleration).template as<S>()), h, out);
    }
    if (Which != Forces::conservative && drive)
      Tally::supplied.add(out,
                          -h * mass * dot(middle.velocity, f.base_acceleration.template as<S>()));
    if (!drags) return;
    S power = 0;
    push(y, f, drag(f, power), h, out);
    Tally::dissipated.add(out, h * power);
  }

  /// The term m v·u of the anchor's work.
  [[nodiscard]] double carried_work(const Vector<double>& y) const {
    if (!drive || is_anchor()) return 0;
    const Frame<double> f = frame(y);
    return mass * dot(f.at({0, centre}).velocity, f.base_velocity);
  }

  [[nodiscard]] double kinetic_energy(const Vector<double>& y) const {
    if (is_anchor() || link > 0) return 0;
    if (kind == Kind::particle) return mass * squared_norm(views().velocity(y)) / 2;
    const double relative =
        tumbles() ? body.kinetic_energy(views(), y) : inertia * square(y[first + 1]) / 2;
    if (!drive) return relative;
    return relative + carried_work(y) - mass * squared_norm(frame(y).base_velocity) / 2;
  }

  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y, const Vec3<>& gravity) const {
    if (is_anchor() || link > 0) return 0;
    return -mass * dot(gravity.template as<S>(), frame(y).at({0, centre}).position);
  }

  /// Moves it along its coordinates, which begin at `move`.
  template <class S>
  void displace(Vector<S>& y, const S* move) const {
    const BodyViews at = views();
    const auto three = [&](int i) { return Vec3<S>{move[i], move[i + 1], move[i + 2]}; };
    if (kind == Kind::particle) at.position.add(y, three(0));
    if (kind == Kind::rigid) at.displace(y, three(0), three(3));
    if (kind == Kind::slider || kind == Kind::hinge) y[first] += move[0];
    if (kind == Kind::ball) at.displace(y, Vec3<S>{}, three(0));
    if (kind == Kind::bob)
      at.attitude.write(y, at.attitude(y) * rotation(Vec3<S>{move[0], move[1], 0}));
  }

  /// Gives it the rates of its coordinates, which begin at `rates`.
  void launch(Vector<double>& y, const double* rates) const {
    const BodyViews at = views();
    const auto three = [&](int i) { return Vec3<>{rates[i], rates[i + 1], rates[i + 2]}; };
    if (kind == Kind::particle || kind == Kind::rigid) at.velocity.write(y, three(0));
    if (kind == Kind::slider || kind == Kind::hinge) y[first + 1] = rates[0];
    if (kind == Kind::rigid || kind == Kind::ball)
      at.angular_velocity.write(
          y, rotate(conjugate(at.attitude(y)), three(kind == Kind::rigid ? 3 : 0)));
    if (kind == Kind::bob) at.angular_velocity.write(y, Vec3<>{rates[0], rates[1], 0});
  }

  /// The generalised forces of a load about the frame's origin. Of a velocity and a spin in its
  /// place, they are the rates of the coordinates.
  template <class S>
  [[nodiscard]] Vector<S, 6> along_coordinates(const Frame<S>& f, const Wrench<S>& load) const {
    Vector<S, 6> q = Vector<S, 6>::Zero();
    View<Vec3>{0}.write(q, kind == Kind::ball ? load.torque : load.force);
    if (kind == Kind::rigid) View<Vec3>{3}.write(q, load.torque);
    if (kind == Kind::slider || kind == Kind::hinge)
      q[0] = dot(axis_in(f), kind == Kind::slider ? load.force : load.torque);
    if (kind == Kind::bob) View<Vec3>{0}.write(q, rotate(conjugate(f.attitude), load.torque));
    return q;
  }

  void write_mass(const Vector<double>& y, BandMatrix& matrix) const {
    if (kind == Kind::rigid) {
      body.write_mass(views().attitude(y), coordinate, matrix);
    } else if (kind == Kind::ball) {
      BandMatrix whole(6, 2);
      body.write_mass(views().attitude(y), 0, whole);
      BandMatrix(3, 2).for_each_index(
          [&](Index i, Index j) { matrix(coordinate + i, coordinate + j) = whole(3 + i, 3 + j); });
    } else {
      for (Index i = coordinate; i < coordinate + coordinates(); ++i) matrix(i, i) = inertia;
    }
  }

  /// At least the acceleration that a unit force gives to a point, in its own frame. 1/kg
  [[nodiscard]] double mobility(const Vec3<>& point) const {
    if (is_anchor()) return 0;
    if (link > 0) return square(sqrt(give[0]) + norm(point) * sqrt(give[1]));
    return (kind <= Kind::slider ? 1 / mass : 0) + squared_norm(point) * angular_mobility();
  }
  /// Likewise for a torque. 1/(kg m²)
  [[nodiscard]] double angular_mobility() const {
    if (link > 0) return give[1];
    if (tumbles()) return 1 / std::min({body.moments().x, body.moments().y, body.moments().z});
    return kind == Kind::hinge ? 1 / inertia : 0;
  }

 private:
  template <class S, class Time>
  [[nodiscard]] HOOKE_NOINLINE Frame<S> frame_through_base(const Vector<S>& y,
                                                           const Time& time) const {
    return frame_on(base->frame(y, time), y);
  }

  /// Its place, but not its velocity, has the slope of a dual time.
  template <class S, class Time>
  void add_drive(const Time& time, Frame<S>& f) const {
    const Stroke stroke = drive->at(value_of(time));
    S travel = stroke.travel;
    if constexpr (!std::same_as<Time, double>) travel += stroke.rate * (time - value_of(time));
    if (kind == Kind::turning_anchor) {
      f.attitude = rotation(travel * drive_axis.template as<S>()) * f.attitude;
      f.angular_velocity = (stroke.rate * drive_axis).template as<S>();
      return;
    }
    f.base_velocity = stroke.rate * drive_axis;
    f.base_acceleration = stroke.acceleration * drive_axis;
    f.position += travel * drive_axis.template as<S>();
    f.velocity = f.base_velocity.template as<S>();
  }

  template <class S>
  void accelerate(const Vector<S>& y, const Wrench<S>& load, const S& h, Vector<S>& out) const {
    if (tumbles()) {
      body.template as<S>().push(
          views(), y, {kind == Kind::rigid ? load.force : Vec3<S>{}, load.torque}, h, out);
    } else if (kind == Kind::particle) {
      views().velocity.add(out, (h / mass) * load.force);
    } else if (!is_anchor()) {
      out[first + 1] +=
          h / inertia * dot(axis.template as<S>(), kind == Kind::slider ? load.force : load.torque);
    }
  }
};

}  // namespace hooke::assembly::detail
