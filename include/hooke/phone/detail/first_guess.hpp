#pragma once

/// \file
/// A recording as observations, and what their spectrum suggests of the rig and the start.

#include <hooke/phone/detail/unknowns.hpp>
#include <hooke/recording/measure.hpp>

namespace hooke::phone::detail {

/// One kind of acceleration, and the gyroscope. A phone derives the other kind from those.
inline std::vector<Sensor> sensors_to_fit(const Recording& recording) {
  std::vector<Sensor> sensors;
  for (const Channel& channel : recording.channels) {
    if (sensors.empty() || channel.sensor == Sensor::gyroscope) sensors.push_back(channel.sensor);
  }
  return sensors;
}

/// Three columns for each sensor, at every time that any of them has. Samples that follow the one
/// before by less than `spacing` are left out.
inline Observations observations_of(const Recording& recording, std::span<const Sensor> sensors,
                                    recording::Window window, double spacing = 0) {
  std::vector<std::tuple<double, Index, const Channel*, std::size_t>> samples;
  for (Index first = 0; const Sensor sensor : sensors) {
    const Channel& channel = *std::ranges::find(recording.channels, sensor, &Channel::sensor);
    double next = window.from;
    for (std::size_t i = 0; i < channel.times.size() && channel.times[i] <= window.to; ++i) {
      if (channel.times[i] < next) continue;
      samples.emplace_back(channel.times[i], first, &channel, i);
      next = channel.times[i] + spacing;
    }
    first += 3;
  }
  std::ranges::sort(samples);
  Observations data{{},
                    Eigen::MatrixXd::Constant(std::ssize(samples), 3 * std::ssize(sensors), NAN)};
  for (const auto& [time, first, channel, i] : samples) {
    if (data.times.empty() || time > data.times.back()) data.times.push_back(time);
    for (int axis = 0; axis < 3; ++axis) {
      if (channel->axes.at(static_cast<std::size_t>(axis)))
        data.values(std::ssize(data.times) - 1, first + axis) = channel->values[i][axis];
    }
  }
  data.values.conservativeResize(std::ssize(data.times), Eigen::NoChange);
  return data;
}

/// The strongest oscillation of a column within a band, over the first `span` seconds. Its phase is
/// that at the first observation.
inline Oscillation oscillation_in(const Observations& data, Index column, double span, Range band) {
  std::vector<double> times;
  std::vector<double> values;
  for (Index i = 0; const double time : data.times) {
    const double value = data.values(i++, column);
    if (std::isnan(value) || time > data.times.front() + span) continue;
    times.push_back(time);
    values.push_back(value);
  }
  try {
    Oscillation found = strongest_oscillation(times, values, band);
    found.phase -= 2 * pi * found.frequency * (times.front() - data.times.front());
    return found;
  } catch (const Error&) {
    return {};  // The axis is missing or still.
  }
}

/// One orientation in which the phone may have hung.
struct Hanging {
  Setup setup;
  Vec3<> mount{};
  double period = 1;  // s, of the bounce
  double dz = 0, vz = 0;
  double spring_k = 0;
};

/// Gravity shows which way was up. Without it, the bounce shows only the line, so there are two.
inline std::vector<Hanging> hangings(const Setup& setup, const Observations& data, Sensor sensor) {
  const double mass = load_of(setup.rig).mass + setup.rig.spring_mass / 3;
  if (sensor == Sensor::gyroscope) {
    const double period = 2 * pi * sqrt(mass / setup.rig.spring_k);
    return {{setup, {}, period, 0, 0, setup.rig.spring_k}};
  }
  std::array<Oscillation, 3> lines;
  for (Index axis = 0; Oscillation & line : lines)
    line = oscillation_in(data, axis++, 8, {0.1, 10});
  const auto size = [&](const Oscillation& line) {
    return sensor == Sensor::accelerometer ? abs(line.offset) : line.amplitude * exp(-line.decay);
  };
  const auto axis = std::ranges::max_element(lines, {}, size) - lines.begin();
  const Oscillation bounce = lines.at(static_cast<std::size_t>(axis));
  if (bounce.frequency == 0) throw NoAnswer("there is no bounce in the window; choose another");
  const double omega = 2 * pi * bounce.frequency;
  std::vector<Hanging> all;
  for (const double sign : {1.0, -1.0}) {
    if (sensor == Sensor::accelerometer && sign * bounce.offset < 0) continue;
    const std::array<Vec3<>, 3> mounts{
        {{0, 0, sign * pi / 2}, {0, 0, sign > 0 ? 0 : pi}, {-sign * pi / 2, 0, 0}}};
    all.push_back({setup, mounts.at(static_cast<std::size_t>(axis)), 1 / bounce.frequency,
                   -sign * bounce.amplitude * cos(bounce.phase) / square(omega),
                   sign * bounce.amplitude * sin(bounce.phase) / omega, mass * square(omega)});
  }
  return all;
}

/// The setup, with the first guesses in place of the values of which nothing is known.
inline Setup guessed(const Hanging& hung, std::span<const Uncertainty> said) {
  Setup setup = hung.setup;
  const auto guess = [&](std::string_view key, double value) {
    const SetupField field(key);
    if (is_open(said, key))
      field.set(setup, std::clamp(value, field.valid().low, field.valid().high));
  };
  for (const std::string_view key :
       {"dx", "dy", "vx", "vy", "tilt_x", "tilt_y", "yaw", "rock", "rock_y", "spin"})
    guess(key, 0);
  guess("dz", hung.dz);
  guess("vz", hung.vz);
  guess("spring_k", hung.spring_k);
  guess("mount_x", hung.mount.x);
  guess("mount_z", hung.mount.z);
  // The model's length is along the line, whichever side of the phone that is.
  Rig& rig = setup.rig;
  if (abs(hung.mount.x) == pi / 2) std::swap(rig.phone_length, rig.phone_thickness);
  if (abs(hung.mount.z) == pi / 2) std::swap(rig.phone_length, rig.phone_width);
  // A spring that stores much energy needs much wire.
  if (find_uncertainty(said, "spring_mass") == nullptr) {
    const double load = std::max(load_of(rig).mass, rig.reference_load);
    rig.spring_mass = std::max(rig.spring_mass, 0.02 * square(load * rig.gravity) / rig.spring_k);
  }
  return setup;
}

/// Seeded draws of what the spectrum does not show: the rates of the swing, rock and twist, and
/// where in each the phone is.
inline std::vector<Vector<double>> starts_of(std::span<const Unknown> unknowns, const Hanging& hung,
                                             int count) {
  static constexpr auto spreads =
      std::to_array<std::pair<std::string_view, double>>({{"spring_length", 0.6},
                                                          {"coil_diameter", 1.2},
                                                          {"phone_length", 0.7},
                                                          {"phone_width", 1},
                                                          {"attachment_offset", 1},
                                                          {"sensor_x", 0.5},
                                                          {"sensor_y", 0.7},
                                                          {"dx", 0.2},
                                                          {"dy", 0.2},
                                                          {"yaw", 0.6},
                                                          {"spin", 0.4}});
  std::mt19937_64 random;
  std::vector<Vector<double>> starts(static_cast<std::size_t>(count),
                                     Vector<double>(unknowns.size()));
  for (Vector<double>& start : starts) {
    for (Index j = 0; const Unknown& u : unknowns) {
      // NOLINTNEXTLINE(readability-qualified-auto): an array's iterator need not be a pointer.
      const auto spread =
          std::ranges::find(spreads, u.key, [](const auto& row) { return row.first; });
      double off = spread != spreads.end() ? spread->second * u.sigma * bell(random) : 0;
      if (u.key == "spring_k")
        off = hung.dz == 0 ? u.sigma * bell(random) : log(hung.spring_k / u.guess);
      const double value = u.relative ? u.guess * exp(off) : u.guess + off;
      start[j++] = value < u.valid.low ? 2 * u.valid.low - value : value;
    }
  }
  return starts;
}

}  // namespace hooke::phone::detail
