#pragma once

/// \file
/// How the phone is let go.

#include <hooke/core/parameter.hpp>
#include <hooke/geometry/quaternion.hpp>
#include <optional>

namespace hooke::phone {

/// The shape in which the elastic spring begins.
enum class SpringStart : unsigned char { straight, settled };

namespace names {
inline constexpr std::array<std::string_view, 2> spring_start{"straight", "settled"};
}

/// A start is polar, unless one of `dx`, `dy` and `dz` is given: those then replace `stretch`,
/// `alpha` and `beta`.
struct Start {
  double stretch = 0.04;       ///< m
  double alpha = degrees(2);   ///< rad
  double beta = degrees(0.5);  ///< rad
  std::optional<double> dx{};  ///< m
  std::optional<double> dy{};  ///< m
  std::optional<double> dz{};  ///< m
  double vx = 0;               ///< m/s
  double vy = 0;               ///< m/s
  double vz = 0;               ///< m/s
  double tilt_x = 0;           ///< rad
  double tilt_y = 0;           ///< rad
  double yaw = 0;              ///< rad
  double rock = 0;             ///< rad/s
  double rock_y = 0;           ///< rad/s
  double spin = 0;             ///< rad/s
  SpringStart spring_start = SpringStart::straight;

  [[nodiscard]] constexpr bool is_cartesian() const { return dx || dy || dz; }
};

/// The starts that `preset` knows.
enum class StartPreset : unsigned char { bounce, bounce_nudge, swing, mixed, rocking, sideways };

constexpr Start preset(StartPreset which) {
  switch (which) {
    case StartPreset::bounce_nudge:
      return {.stretch = 0.04, .alpha = degrees(0.5), .beta = 0};
    case StartPreset::swing:
      return {.stretch = 0, .alpha = degrees(10), .beta = 0};
    case StartPreset::mixed:
      return {.stretch = 0.03, .alpha = degrees(5), .beta = degrees(1)};
    case StartPreset::rocking:
      return {.stretch = 0, .alpha = 0, .beta = 0, .tilt_x = degrees(8)};
    case StartPreset::sideways:
      return {.stretch = 0, .alpha = 0, .beta = 0, .dx = 0.08};
    case StartPreset::bounce:
      break;
  }
  return {.stretch = 0.04, .alpha = 0, .beta = 0};
}

}  // namespace hooke::phone

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::phone::Start> = [] {
  using S = hooke::phone::Start;
  using hooke::degrees, hooke::member;
  constexpr hooke::Range angle{degrees(-89), degrees(89)};
  return std::to_array<hooke::Parameter<S>>({
      {"stretch", member<&S::stretch>, "m", {-100, 100}, {-0.05, 0.1}, "pull beyond the rest depth"},
      {"alpha", member<&S::alpha>, "rad", angle, {degrees(-30), degrees(30)}, "angle from the vertical, towards +X"},
      {"beta", member<&S::beta>, "rad", angle, {degrees(-30), degrees(30)}, "angle from the vertical, towards +Y"},
      {"dx", member<&S::dx>, "m", {-100, 100}, {-0.12, 0.12}, "offset from rest along X, for a Cartesian start"},
      {"dy", member<&S::dy>, "m", {-100, 100}, {-0.12, 0.12}, "offset from rest along Y"},
      {"dz", member<&S::dz>, "m", {-100, 100}, {-0.1, 0.05}, "offset from rest along Z, upwards"},
      {"vx", member<&S::vx>, "m/s", {-100, 100}, {-0.5, 0.5}, "velocity along X"},
      {"vy", member<&S::vy>, "m/s", {-100, 100}, {-0.5, 0.5}, "velocity along Y"},
      {"vz", member<&S::vz>, "m/s", {-100, 100}, {-0.5, 0.5}, "velocity along Z"},
      {"tilt_x", member<&S::tilt_x>, "rad", angle, {degrees(-20), degrees(20)}, "tilt of the phone, added to alpha"},
      {"tilt_y", member<&S::tilt_y>, "rad", angle, {degrees(-20), degrees(20)}, "tilt of the phone, added to beta"},
      {"yaw", member<&S::yaw>, "rad", {-6, 6}, {degrees(-90), degrees(90)}, "turn of the phone about its y axis"},
      {"rock", member<&S::rock>, "rad/s", {-1e3, 1e3}, {-3, 3}, "rate of tilt_x"},
      {"rock_y", member<&S::rock_y>, "rad/s", {-1e3, 1e3}, {-3, 3}, "rate of tilt_y"},
      {"spin", member<&S::spin>, "rad/s", {-1e3, 1e3}, {-10, 10}, "rate of turn about the phone's y axis"},
      {"spring_start", member<&S::spring_start>, hooke::phone::names::spring_start, "the elastic spring: just let go, or in mid-motion with no waves"},
  });
}();
// clang-format on

namespace hooke::phone {

/// The attitude at rest: phone x = +X, y = +Z, z = −Y.
inline constexpr Quat<> rest_attitude{std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2, 0, 0};

/// Where the phone is and how it moves.
template <class T = double>
struct Motion {
  Vec3<T> position{};          ///< m, of the centre of mass of phone, case, nuts and extra mass
  Vec3<T> velocity{};          ///< m/s, world axes
  Quat<T> attitude{};          ///< phone to world
  Vec3<T> angular_velocity{};  ///< rad/s, phone axes
  Vec3<T> eyebolt{};           ///< m
  T reach{};                   ///< m, from the hook to the eyebolt
  T reach_rate{};              ///< m/s
};

namespace detail {

using namespace hooke::detail;

/// The unit vector along (tan α, tan β, −1).
inline Vec3<> direction(double alpha, double beta) {
  return normalised(
      Vec3<>{sin(alpha) * cos(beta), cos(alpha) * sin(beta), -cos(alpha) * cos(beta)});
}

/// How far the phone is turned about its y axis, up to a turn either way.
inline double yaw_of(const Quat<>& attitude) {
  const Quat<> from_rest = attitude * conjugate(rest_attitude);
  return 2 * atan2(from_rest.z, from_rest.w);
}

/// The position, velocity, attitude and angular velocity at a start. \throws BadInput
inline Motion<> released(const Start& given, double rest_depth) {
  const Start start = validated(given);
  const bool cartesian = start.is_cartesian();
  const Vec3<> position =
      cartesian
          ? Vec3<>{start.dx.value_or(0), start.dy.value_or(0), start.dz.value_or(0) - rest_depth}
          : (rest_depth + start.stretch) * direction(start.alpha, start.beta);
  if (position.z >= 0) {
    const std::string_view key = cartesian ? "dz" : "stretch";
    throw BadInput(
        key, text(key, " is ", start.dz.value_or(start.stretch),
                  " m, which lifts the phone to the hook; it rests ", rest_depth, " m below"));
  }
  const double alpha = atan2(position.x, -position.z) + start.tilt_x;
  const double beta = atan2(position.y, -position.z) + start.tilt_y;
  if (std::max(abs(alpha), abs(beta)) >= pi / 2) {
    const std::string_view key = abs(alpha) >= pi / 2 ? "tilt_x" : "tilt_y";
    throw BadInput(key, text(key, " and the angle of the line must add up to less than 90°"));
  }
  const Quat<> attitude = shortest_rotation<double>({0, 0, 1}, -direction(alpha, beta)) *
                          rotation<double>({0, 0, start.yaw}) * rest_attitude;
  return {
      position,
      {start.vx, start.vy, start.vz},
      attitude,
      Vec3<>{0, start.spin, 0} + rotate(conjugate(attitude), Vec3<>{start.rock_y, -start.rock, 0})};
}

}  // namespace detail
}  // namespace hooke::phone
