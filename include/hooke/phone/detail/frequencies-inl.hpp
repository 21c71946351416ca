#pragma once

#include <hooke/analysis/zero_crossings.hpp>
#include <hooke/phone/frequencies.hpp>

namespace hooke::phone {

template <class Model>
Frequencies frequencies(const Experiment<Model>& given, const Start& start,
                        const Progress& progress) {
  Rig rig = given.rig();
  rig.damping = Damping::none;
  rig.drive_amplitude = 0;
  const Experiment<Model> lab(rig);
  const double whole = 20 / lab.modes().f_bounce + 20 / lab.modes().f_swing;  // s, of both runs
  double done = 0;
  const auto timed = [&](const Start& part, double amplitude, double linear, const auto& signal) {
    const double before = std::exchange(done, done + 20 / linear);
    if (amplitude < 1e-9 * lab.rest_depth()) return linear;
    ZeroCrossings crossings;
    simulate(lab, part, {.duration = 20 / linear, .rate = 400 * linear},
             [&](double time, const StateOf<Model>& y) {
               crossings.add(time, signal(lab.model().motion(y)));
               detail::report_progress(progress, (before + time) / whole);
             });
    if (const auto frequency = crossings.frequency()) return *frequency;
    throw NoAnswer("the phone does not oscillate from this start; use a gentler one");
  };

  const Motion<> motion = detail::released(start, lab.rest_depth());
  const Vec3<> line = normalised(motion.position);
  const double stretch = norm(motion.position) - lab.rest_depth();
  const double falling = dot(line, motion.velocity);
  const Start bounce{.stretch = stretch, .alpha = 0, .beta = 0, .vz = -falling};

  const Vec3<> at = lab.rest_depth() * line;
  const Vec3<> sideways = motion.velocity - falling * line;
  const Start swing{.dx = at.x,
                    .dy = at.y,
                    .dz = at.z + lab.rest_depth(),
                    .vx = sideways.x,
                    .vy = sideways.y,
                    .vz = sideways.z};
  // The swing is timed along the larger of its offset and the way that its velocity takes it.
  const Vec3<> offset{at.x, at.y, 0};
  const Vec3<> carried = Vec3<>{sideways.x, sideways.y, 0} / (2 * pi * lab.modes().f_swing);
  const Vec3<> along = norm(offset) > norm(carried) ? offset : carried;

  return {timed(bounce, abs(stretch) + abs(falling), lab.modes().f_bounce,
                [&](const Motion<>& now) { return lab.stretch(now); }),
          timed(swing, norm(along), lab.modes().f_swing,
                [&](const Motion<>& now) { return dot(now.position, along); })};
}

}  // namespace hooke::phone
