#pragma once

/// \file
/// A bob that swings in any direction, on a rod or a string. The pivot is at the origin; x is east,
/// y is north and z is up.

#include <hooke/analysis/run.hpp>
#include <hooke/core/parameter.hpp>
#include <hooke/geometry/vec3.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/solve/bisection.hpp>
#include <optional>

namespace hooke {

/// The apparatus of a `SphericalPendulum`.
struct SphericalRig {
  enum class Mode : unsigned char {
    free,      ///< Launched sideways at any speed
    planar,    ///< Let go from rest
    conical,   ///< Launched into a level circle
    foucault,  ///< On the turning Earth
  };
  /// A rod can push; a string goes slack.
  enum class Line : unsigned char { rod, string };

  double length = 1;      ///< m
  double mass = 1;        ///< kg
  double gravity = 9.81;  ///< m/s²
  Mode mode = Mode::free;
  double latitude = degrees(48.8462);  ///< rad; the Panthéon's. Only foucault mode reads it.
  double rotation_rate = 7.292115e-5;  ///< rad/s; the Earth's. Only foucault mode reads it.
  Line line = Line::rod;
};

/// How the bob is let go.
struct SphericalStart {
  double angle = degrees(30);  ///< rad, from straight down towards +x
  /// m/s, towards +y. By default 0.4 √(gL) sin(angle) in free mode, which draws a rosette, and 0 in
  /// foucault mode. The planar and conical modes set their own.
  std::optional<double> speed{};
  double azimuth = 0;  ///< rad, by which the whole start is turned from +x towards +y
};

namespace names {
inline constexpr std::array<std::string_view, 4> spherical_mode{"free", "planar", "conical",
                                                                "foucault"};
inline constexpr std::array<std::string_view, 2> spherical_line{"rod", "string"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<SphericalRig> = std::to_array<Parameter<SphericalRig>>({
    {"length", member<&SphericalRig::length>, "m", {1e-3, 1e4}, {0.1, 100}, "from the pivot to the bob"},
    {"mass", member<&SphericalRig::mass>, "kg", {1e-9, 1e6}, {0.1, 30}, "mass of the bob"},
    {"gravity", member<&SphericalRig::gravity>, "m/s^2", {1e-3, 1e3}, {1.6, 25}, "acceleration of gravity"},
    {"mode", member<&SphericalRig::mode>, names::spherical_mode, "launched sideways, let go, circling, or on the turning Earth"},
    {"latitude", member<&SphericalRig::latitude>, "rad", {-pi / 2, pi / 2}, {-pi / 2, pi / 2}, "north of the equator, in foucault mode"},
    {"rotation_rate", member<&SphericalRig::rotation_rate>, "rad/s", {0, 100}, {0, 0.1}, "how fast the Earth turns, in foucault mode"},
    {"line", member<&SphericalRig::line>, names::spherical_line, "a rod can push; a string goes slack"},
});

template <>
inline constexpr auto parameters<SphericalStart> = std::to_array<Parameter<SphericalStart>>({
    {"angle", member<&SphericalStart::angle>, "rad", {-pi, pi}, {0, degrees(170)}, "from straight down, towards +x"},
    {"speed", member<&SphericalStart::speed>, "m/s", {-1e3, 1e3}, {-5, 5}, "towards +y; by default, the mode chooses"},
    {"azimuth", member<&SphericalStart::azimuth>, "rad", {-2 * pi, 2 * pi}, {-pi, pi}, "turns the whole start from +x towards +y"},
});
// clang-format on

/// The pull of the line is in the equations, so `project` has only the integrator's error to
/// remove, and RK4 keeps its order.
class SphericalPendulum {
 public:
  using State = Vector<double, 9>;
  using Start = SphericalStart;

  /// \throws BadInput
  explicit SphericalPendulum(const SphericalRig& rig)
      : rig_(validated(rig)),
        inverse_square_(1 / square(rig.length)),
        twice_rotation_((rig.mode == Mode::foucault ? 2 * rig.rotation_rate : 0) *
                        Vec3<>{0, cos(rig.latitude), sin(rig.latitude)}) {}

  [[nodiscard]] const SphericalRig& rig() const { return rig_; }

  /// \throws BadInput
  [[nodiscard]] State state_at(const SphericalStart& given) const {
    const SphericalStart start = validated(given);
    // sin(pi) is not quite 0, and would topple a bob that is balanced on top.
    const double sine =
        sin(std::copysign(std::min(abs(start.angle), pi - abs(start.angle)), start.angle));
    State y = State::Zero();
    const Vec3<> out{cos(start.azimuth), sin(start.azimuth), 0};
    Slot::position.write(y, rig_.length * Vec3<>{sine * out.x, sine * out.y, -cos(start.angle)});
    Slot::velocity.write(y, launch_speed(start, sine) * Vec3<>{0 - out.y, out.x, 0});
    if (is_past_event(y)) Slot::slack.write(y, 1);
    return y;
  }

  /// A step is taken wholly taut or wholly slack, so that it is smooth. `project` then corrects it.
  void derivative(const State& y, State& dy) const {
    Vec3<> acceleration = free_acceleration(y);
    if (!is_slack(y)) acceleration -= pull(y) * (inverse_square_ * position(y));
    Slot::position.write(dy, velocity(y));
    Slot::velocity.write(dy, acceleration);
    Slot::dissipated.write(dy, 0);
    Slot::slack.write(dy, 0);
    Slot::step_time.write(dy, 1);
  }

  /// Ends a step. Puts a taut bob back on its sphere, and if a string went slack or snapped taut
  /// during the step, takes the rest of the step again from that moment.
  void project(State& y) const {
    constrain(y);
    if (is_past_event(y)) [[unlikely]] {
      State redone;  // a copy, so that y can stay in registers
      detail::assign(redone, y);
      redo_from_events(redone);
      detail::assign(y, redone);
    }
    Slot::step_time.write(y, 0);
  }

  /// m, from the pivot.
  [[nodiscard]] static Vec3<> position(const State& y) { return Slot::position(y); }
  /// m/s.
  [[nodiscard]] static Vec3<> velocity(const State& y) { return Slot::velocity(y); }
  [[nodiscard]] static bool is_slack(const State& y) { return Slot::slack(y) > 0; }

  /// N. Negative when a rod pushes.
  [[nodiscard]] double tension(const State& y) const {
    return is_slack(y) ? 0 : rig_.mass * pull(y) / rig_.length;
  }

  /// L_z, in kg m²/s.
  [[nodiscard]] double angular_momentum(const State& y) const {
    return rig_.mass * cross(position(y), velocity(y)).z;
  }

  /// J, above rest at the bottom.
  [[nodiscard]] double energy(const State& y) const {
    const Vec3<> r = position(y);
    // Low on the sphere, L + z would cancel.
    const double height = r.z < 0 && !is_slack(y)
                              ? (square(r.x) + square(r.y)) / (rig_.length - r.z)
                              : rig_.length + r.z;
    return rig_.mass * (squared_norm(velocity(y)) / 2 + rig_.gravity * height);
  }

  /// J, lost so far in the string's snaps.
  [[nodiscard]] static double dissipated(const State& y) { return Slot::dissipated(y); }

  /// J, what rounding can give a bob at rest.
  [[nodiscard]] double energy_noise() const {
    return 1e-30 * rig_.mass * rig_.gravity * rig_.length;
  }

  /// Falls through zero where a taut string goes slack, or a slack one snaps taut. A flight begins
  /// on the sphere, so it is allowed a rounding error's worth beyond.
  [[nodiscard]] double margin(const State& y) const {
    if (rig_.line == SphericalRig::Line::rod) return 1;
    return is_slack(y) ? 1e-14 - excess(y) : pull(y);
  }

  static void path(const State& y, Vector<double>& out) {
    out.resize(3);
    Slot::position.write(out, position(y));
  }

  /// The motion is quickest at the bottom, where the tension T gives it ω² = T/(mL).
  [[nodiscard]] Pace pace(const State& start) const {
    const double at_rest = sqrt(rig_.gravity / rig_.length);
    const double quickest =
        sqrt(square(at_rest) + 2 * energy(start) / rig_.mass * inverse_square_) +
        norm(twice_rotation_);
    return {.at_rest = at_rest,
            .in_reach = quickest,
            .turn = quickest,
            .longest_step = detail::laboratory_step};
  }

 private:
  using Mode = SphericalRig::Mode;

  struct Slot {
    static constexpr View<Vec3> position{0};
    static constexpr View<Vec3> velocity{position.end()};
    static constexpr Entry dissipated{velocity.end()};
    static constexpr Entry slack{dissipated.end()};  ///< 1 or 0
    static constexpr Entry step_time{slack.end()};   ///< s, since the last `project`
  };

  /// The pendulum with no events: a taut line stays taut, and a slack one slack.
  struct Smooth {
    using State = SphericalPendulum::State;
    const SphericalPendulum* pendulum;
    void derivative(const State& y, State& dy) const { pendulum->derivative(y, dy); }
    void project(State& y) const { pendulum->constrain(y); }
  };

  [[nodiscard]] double launch_speed(const SphericalStart& start, double sine) const {
    const double scale = sqrt(rig_.gravity * rig_.length) * abs(sine);
    if (rig_.mode == Mode::free) return start.speed.value_or(0.4 * scale);
    if (rig_.mode == Mode::foucault) return start.speed.value_or(0);
    if (rig_.mode == Mode::planar) {
      if (start.speed.value_or(0) == 0) return 0;
      throw BadInput("speed", detail::text("speed is ", *start.speed,
                                           " m/s, but planar mode starts from rest; leave it out, "
                                           "or use free mode"));
    }
    if (abs(start.angle) >= pi / 2) {
      throw BadInput("angle",
                     detail::text("angle is ", start.angle / degrees(1),
                                  "°, but conical mode needs less than 90° from straight down"));
    }
    const double circling = scale / sqrt(cos(start.angle));
    if (!start.speed) return circling;
    throw BadInput("speed",
                   detail::text("speed is ", *start.speed, " m/s, but conical mode sets its own, ",
                                circling, " m/s; leave it out, or use free mode"));
  }

  /// Gravity and the Coriolis acceleration.
  [[nodiscard]] Vec3<> free_acceleration(const State& y) const {
    const Vec3<> gravity{0, 0, -rig_.gravity};
    return rig_.mode == Mode::foucault ? gravity - cross(twice_rotation_, velocity(y)) : gravity;
  }

  /// T L/m, for the tension T that keeps the bob on its sphere.
  [[nodiscard]] double pull(const State& y) const {
    return squared_norm(velocity(y)) + dot(position(y), free_acceleration(y));
  }

  /// |r|²/L² − 1.
  [[nodiscard]] double excess(const State& y) const {
    return squared_norm(position(y)) * inverse_square_ - 1;
  }

  /// Puts a taut bob on its sphere, moving along it.
  void constrain(State& y) const {
    if (is_slack(y)) return;
    const double off = excess(y);
    // Below 1e-8, the first term of the series is exact to rounding.
    const Vec3<> r = (abs(off) < 1e-8 ? 1 - off / 2 : 1 / sqrt(1 + off)) * position(y);
    Slot::position.write(y, r);
    Slot::velocity.add(y, -dot(r, velocity(y)) * (inverse_square_ * r));
  }

  [[nodiscard]] bool is_past_event(const State& y) const { return margin(y) < 0; }

  /// The string takes the bob's speed along it, and stays taut if it then has to pull.
  void snap(State& y) const {
    const double along_string = dot(normalised(position(y)), velocity(y));
    Slot::dissipated.add(y, rig_.mass * square(along_string) / 2);
    Slot::slack.write(y, 0);
    constrain(y);
    if (is_past_event(y)) Slot::slack.write(y, 1);
  }

  /// Goes back along the step to its event, and on from there. A step that holds more than a few
  /// events leaves the rest to the next one.
  HOOKE_NOINLINE HOOKE_COLD void redo_from_events(State& y) const {
    Rk4<Smooth> stepper(Smooth{this});
    const auto after = [&](State from, double time) {
      stepper.advance(from, time);
      return from;
    };
    double ago = Slot::step_time(y);
    for (int events = 0; events < 4 && is_past_event(y); ++events) {
      const Root event = bisect([&](double back) { return margin(after(y, -back)); }, 0, ago);
      // With no change of sign, the event is where the search begins, to rounding.
      if (event.status == Status::converged) ago = event.x;
      y = after(y, -ago);
      if (is_slack(y)) {
        snap(y);
      } else {
        Slot::slack.write(y, 1);
      }
      y = after(y, ago);
    }
  }

  SphericalRig rig_;
  double inverse_square_;  // 1/L²
  Vec3<> twice_rotation_;  // 2Ω
};

}  // namespace hooke
