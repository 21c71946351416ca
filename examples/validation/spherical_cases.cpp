// The spherical pendulum, on still ground and on the turning Earth.

#include <hooke/models/spherical_pendulum.hpp>

#include "validation/cases.hpp"
#include "validation/root.hpp"

namespace validation {
namespace {

using namespace hooke;

struct BobMoment {
  double time = 0;
  Vec3<> position{};

  [[nodiscard]] double azimuth() const { return atan2(position.y, position.x) / degrees(1); }
  [[nodiscard]] double from_vertical() const {
    return atan2(std::hypot(position.x, position.y), -position.z) / degrees(1);
  }
};

/// Follows a bob in steps of 1 ms until a component of its velocity has changed sign `count` times.
BobMoment bob_reversal(const SphericalRig& rig, const SphericalStart& start,
                       double Vec3<>::* component, int count) {
  constexpr double step = 1e-3;
  Rk4 stepper{SphericalPendulum(rig)};
  const auto after = [&](SphericalPendulum::State y, double time) {
    stepper.advance(y, time);
    return y;
  };
  const auto speed = [&](const auto& y) { return SphericalPendulum::velocity(y).*component; };
  auto y = after(stepper.model().state_at(start), step);
  for (int steps = 1; steps < 1'000'000; ++steps) {
    const auto next = after(y, step);
    if ((speed(y) < 0) != (speed(next) < 0)) --count;
    if (count == 0) {
      const double rest = root([&](double time) { return speed(after(y, time)); }, 0, step);
      return {steps * step + rest, SphericalPendulum::position(after(y, rest))};
    }
    y = next;
  }
  throw NoAnswer("the bob did not turn back within 1000 s");
}

/// The period of a planar swing, over that of a small one.
double planar_period_ratio(double angle) {
  const SphericalRig rig{.mode = SphericalRig::Mode::planar};
  return bob_reversal(rig, {degrees(angle)}, &Vec3<>::z, 4).time /
         (2 * pi * sqrt(rig.length / rig.gravity));
}

/// Degrees an hour, clockwise, from the end of the tenth swing there and back.
double pantheon_precession(double amplitude) {
  const SphericalRig rig{.length = 67, .mode = SphericalRig::Mode::foucault};
  const BobMoment end = bob_reversal(rig, {std::asin(amplitude / rig.length)}, &Vec3<>::z, 40);
  return -end.azimuth() / end.time * 3600;
}

}  // namespace

Case spherical_pendulum() {
  const auto launched = [](double angle, double speed, int reversals) {
    return bob_reversal({}, {degrees(angle), speed}, &Vec3<>::z, reversals);
  };
  const BobMoment low_30 = launched(30, 0.565374343, 1);
  const BobMoment low_90 = launched(90, 3.724706035, 1);
  const SphericalRig conical{.mode = SphericalRig::Mode::conical};
  const double circling =
      SphericalPendulum::velocity(SphericalPendulum(conical).state_at({degrees(30)})).y;
  return {
      "The spherical pendulum",
      "A rod of 1 m under g = 9.81 m/s², in steps of 1 ms. A planar swing is let go from rest, "
      "and its period is given over 2π √(L/g). A rosette is launched sideways from its highest "
      "point, at 0.565374343 m/s from 30° or at 3.724706035 m/s from 90°; its turn is about the "
      "vertical, from there to its lowest point.",
      "elliptic integrals, and closed forms for the cone.",
      {{"Planar period from 30°", 1.0174087976, planar_period_ratio(30), within(1e-10)},
       {"Planar period from 90°", 1.1803405990, planar_period_ratio(90), within(1e-10)},
       {"Planar period from 170°", 2.4393627197, planar_period_ratio(170), within(1e-10)},
       {"Rosette from 30°: lowest angle, °", 10, low_30.from_vertical(), within(1e-6)},
       {"Rosette from 30°: period of the height, s", 1.022166039, launched(30, 0.565374343, 2).time,
        within(1e-8)},
       {"Rosette from 30°: turn, °", 93.1952853, low_30.azimuth(), within(1e-6)},
       {"Rosette from 90°: lowest angle, °", 45, low_90.from_vertical(), within(1e-6)},
       {"Rosette from 90°: period of the height, s", 1.075067263, launched(90, 3.724706035, 2).time,
        within(1e-8)},
       {"Rosette from 90°: turn, °", 147.3575089, low_90.azimuth(), within(1e-6)},
       {"Cone at 30°: speed, m/s", 1.6828259, circling, within(5e-8)},
       {"Cone at 30°: period, s", 1.8668554,
        bob_reversal(conical, {degrees(30)}, &Vec3<>::x, 2).time, within(5e-8)}}};
}

Case foucault_pendulum() {
  const double small = pantheon_precession(0.01);
  return {
      "Foucault's pendulum",
      "The Panthéon's pendulum, 67 m long at latitude 48.8462°, is let go from rest and followed "
      "for ten periods. The Earth turns at Ω = 7.292115e-5 rad/s. The plane of the swing turns "
      "clockwise at Ω sin(latitude), times 1 − ⅜ (A/L)² for an amplitude A.",
      "closed form, to second order in the amplitude.",
      {{"Turn at A = 1 cm, °/h", 11.3251, small, within(5e-5)},
       {"Turn at A = 3 m, over that at 1 cm", 1 - 0.375 * square(3.0 / 67),
        pantheon_precession(3) / small, within(1e-6)}}};
}

}  // namespace validation
