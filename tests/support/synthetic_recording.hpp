#pragma once

/// \file
/// Recordings of random rigs, with the flaws of real ones.

#include <hooke/phone/setup.hpp>
#include <hooke/phone/experiment.hpp>
#include <hooke/recording/dataset.hpp>

#include "support/random.hpp"

namespace support {

inline hooke::phone::Setup random_lab(Random& random) {
  hooke::phone::Setup truth;
  hooke::phone::Rig& rig = truth.rig;
  rig.phone_mass = random.between(0.15, 0.25);
  rig.spring_k = random.between(10, 30);
  rig.spring_mass = random.between(0.006, 0.015);
  rig.spring_length = random.between(0.08, 0.25);
  rig.coil_diameter = random.between(0.016, 0.028);
  rig.attachment_offset = random.between(0.01, 0.08);
  rig.phone_length = random.between(0.14, 0.165);
  rig.phone_width = random.between(0.066, 0.078);
  rig.damping = hooke::phone::Damping::both;
  rig.c_radial = random.between(1e-3, 8e-3);
  rig.c_rotation = random.between(1e-5, 2e-4);
  rig.d_radial = random.between(2e-3, 2e-2);
  rig.sensor_x = random.between(-0.02, 0.02);
  rig.sensor_y = random.between(-0.02, 0.06);
  for (double* angle : {&rig.mount_x, &rig.mount_y, &rig.mount_z})
    *angle = random.between(-0.03, 0.03);
  for (double* bias : {&rig.bias_x, &rig.bias_y, &rig.bias_z}) *bias = random.between(-0.15, 0.15);
  truth.start = {.stretch = random.between(0.015, 0.04),
                 .alpha = random.between(-0.06, 0.06),
                 .beta = random.between(-0.06, 0.06),
                 .tilt_x = random.between(-0.04, 0.04),
                 .tilt_y = random.between(-0.04, 0.04),
                 .spin = random.between(-1, 1)};
  return truth;
}

/// About 100 samples a second, with jitter and gaps, from a few seconds after the release. The
/// noise is 0.02 m/s², or a tenth of that in rad/s, and neighbouring samples share some of it.
template <class Model>
hooke::recording::Recording record(const hooke::phone::Setup& truth,
                                   hooke::recording::Sensor sensor, double duration,
                                   Random& random) {
  using hooke::recording::Sensor;
  hooke::recording::Channel channel{sensor};
  const double first = random.between(1, 4);
  double next = first;
  hooke::Vec3<> noise;
  simulate(hooke::phone::Experiment<Model>(truth.rig), truth.start,
           {.duration = first + duration, .rate = 2000}, [&](const hooke::phone::Sample& s) {
             if (s.time < next) return;
             next += random.chance(0.005) ? 0.04 : random.between(0.009, 0.011);
             noise = 0.4 * noise + random.vec3(0.0225) + random.vec3(0.0225);
             const std::array read{s.accelerometer + noise, s.linear_acceleration + noise,
                                   s.gyroscope + 0.1 * noise};
             channel.times.push_back(s.time - first);
             channel.values.push_back(read.at(static_cast<std::size_t>(sensor)));
           });
  return {{channel}};
}

}  // namespace support
