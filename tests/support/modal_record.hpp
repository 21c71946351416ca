#pragma once

// A linear rig's record in closed form: one to three modes, with a push, a drive or clipping.

#include <complex>
#include <hooke/recording/measurement.hpp>

#include "support/ringdown.hpp"

namespace support {

/// A seeded experiment, at any scale of time and length, in one or two columns.
struct ModalRecord {
  enum class Event : unsigned char { none, push, drive, rest };

  struct Mode {
    double frequency, decay;
    std::array<double, 2> shape;
  };

  std::vector<Mode> modes;
  Event event;
  bool clipped;
  double duration = 0;  ///< s
  double when = 0;      ///< s, of the push, the drive's end or the release
  double drive = 0;     ///< Hz
  hooke::recording::Dataset dataset;

  explicit ModalRecord(std::uint64_t seed)
      : event(static_cast<Event>(seed / 3 % 4)), clipped(seed / 12 % 3 == 2) {
    Random random(seed);
    const double base = std::pow(10, random.between(-2, 2));
    const double periods = random.between(30, 70);
    duration = periods / base;
    when = duration * random.between(0.3, 0.55);
    for (double frequency = base; modes.size() <= seed % 3;) {
      modes.push_back({frequency,
                       random.between(0.7, 4) / duration,
                       {random.between(0.4, 1), random.between(-1, 1)}});
      frequency *= random.chance(0.5) ? random.between(1.05, 1.15) : random.between(1.2, 1.7);
    }
    drive = base * (random.chance(0.5) ? random.between(0.7, 0.93) : random.between(0.97, 1.03));

    // Each mode's complex amplitude before the event, from 0, and after it, from then.
    using Complex = std::complex<double>;
    const auto any = [&](double least) {
      return std::polar(random.between(least, 1), random.between(0, 2 * hooke::pi));
    };
    const Complex driving(0, 2 * hooke::pi * drive);
    std::vector<std::array<Complex, 4>> parts;  // the pole, before, forced, and after
    for (const Mode& mode : modes) {
      const Complex pole(-mode.decay, 2 * hooke::pi * mode.frequency);
      const Complex forced = event == Event::drive ? any(0.5) : 0;
      Complex before = event == Event::drive ? -forced : any(0.5);
      if (event == Event::rest) before = 0;
      Complex after = before * std::exp(pole * when) + forced * std::exp(driving * when);
      if (event == Event::push || event == Event::rest) after += any(0.5);
      parts.push_back({pole, before, forced, after});
    }
    const auto place = [&](double t, std::size_t column) {
      double sum = 0;
      for (std::size_t k = 0; k < modes.size(); ++k) {
        const auto [pole, before, forced, after] = parts[k];
        const Complex z = t < when ? before * std::exp(pole * t) + forced * std::exp(driving * t)
                                   : after * std::exp(pole * (t - when));
        sum += modes[k].shape.at(column) * z.real();
      }
      return sum;
    };

    const double rate = modes.back().frequency * random.between(8, 25);
    const double jitter = random.between(0, 0.2);
    std::vector<double> times;
    for (int i = 1; i < duration * rate; ++i)
      times.push_back((i + jitter * random.between(-1, 1)) / rate);
    const double size = std::pow(10, random.between(-5, 1));
    const double noise = random.between(0.003, 0.04);
    for (std::size_t column = 0; column <= seed / 36 % 2; ++column) {
      hooke::recording::Trace trace{
          times, {}, hooke::recording::Quantity::position, "m", column == 0 ? "first" : "second"};
      for (const double t : times)
        trace.values.push_back(size * (place(t, column) + noise * gaussian(random)));
      const double range = std::ranges::max(trace.values) * random.between(0.5, 0.8);
      for (double& value : trace.values) value = clipped ? std::clamp(value, -range, range) : value;
      dataset.traces.push_back(std::move(trace));
    }
  }

  /// The true frequency and decay of whatever a row is nearest to.
  [[nodiscard]] std::pair<double, double> truth_for(
      const hooke::recording::Measurement& row) const {
    if (row.driven && event == Event::drive) return {drive, 0};
    const Mode& mode = *std::ranges::min_element(modes, {}, [&](const Mode& each) {
      return std::abs(each.frequency - row.frequency.value);
    });
    return {mode.frequency, mode.decay};
  }
};

}  // namespace support
