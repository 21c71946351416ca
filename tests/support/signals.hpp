#pragma once

#include <cmath>
#include <hooke/recording/dataset.hpp>
#include <numbers>
#include <random>

namespace support {

/// Evenly spread from −1 to 1, and the same with any standard library.
class Scatter {
 public:
  explicit Scatter(unsigned seed) : random_(seed) {}
  double operator()() { return static_cast<double>(random_()) * 0x1p-31 - 1; }

 private:
  std::mt19937 random_;
};

inline double wave(double frequency, double time) {
  return std::cos(2 * std::numbers::pi * frequency * time);
}

/// From zero, at about `rate` a second.
inline std::vector<double> jittered_times(double duration, double rate) {
  Scatter scatter(1);
  std::vector<double> times{0};
  for (int i = 1; i < duration * rate; ++i) times.push_back((i + 0.3 * scatter()) / rate);
  return times;
}

/// `reading(time)` at about 100 Hz, with noise of up to 0.02.
template <class Reading>
hooke::recording::Channel noisy_channel(hooke::recording::Sensor sensor, double duration,
                                        const Reading& reading) {
  Scatter scatter(2);
  hooke::recording::Channel channel{sensor, jittered_times(duration, 100)};
  for (const double time : channel.times)
    channel.values.push_back(reading(time) + 0.02 * hooke::Vec3<>{scatter(), scatter(), scatter()});
  return channel;
}

}  // namespace support
