#pragma once

// Pendulums and oscillators, integrated directly and recorded as a laboratory would.

#include <hooke/recording/measurement.hpp>

#include "support/random.hpp"

namespace support {

/// x″ = −ω₀² (sin x, or x) − 2 viscous x′ − quadratic |x′| x′ − dry sign x′, let go from rest.
struct Swinger {
  bool pendulum = true;
  double omega = 4;  // rad/s
  double start = 0.5;
  double viscous = 0, quadratic = 0, dry = 0;

  struct State {
    double time, x, v;
  };

  /// By RK4, in steps that end where the motion turns, since the friction jumps there.
  [[nodiscard]] State advanced(State s, double until, bool to_turn = false) const {
    const auto spring = [&](double x) { return -omega * omega * (pendulum ? std::sin(x) : x); };
    while (s.time < until) {
      if (s.v == 0 && std::abs(spring(s.x)) <= dry) return {until, s.x, 0};
      const double sign = std::copysign(1.0, s.v != 0 ? s.v : spring(s.x));
      const auto pull = [&](double x, double v) {
        return spring(x) - 2 * viscous * v - sign * (quadratic * v * v + dry);
      };
      const auto step = [&](double h) {
        const double a = pull(s.x, s.v);
        const double b = pull(s.x + h / 2 * s.v, s.v + h / 2 * a);
        const double c = pull(s.x + h / 2 * (s.v + h / 2 * a), s.v + h / 2 * b);
        const double d = pull(s.x + h * (s.v + h / 2 * b), s.v + h * c);
        return State{s.time + h, s.x + h * (s.v + h / 6 * (a + b + c)),
                     s.v + h / 6 * (a + 2 * (b + c) + d)};
      };
      const double h = std::min(0.02 / omega, until - s.time);
      State next = step(h);
      if (next.v * sign < 0) {
        next = step(h * s.v / (s.v - next.v));
        next.v = 0;
        if (to_turn) return next;
      }
      s = next;
    }
    return s;
  }

  /// The mean frequency and decay between two times, from the turning points around them.
  [[nodiscard]] std::pair<double, double> means(double from, double to) const {
    std::vector<State> turns{{0, start, 0}};
    for (State s = turns[0]; s.time < to + 20 / omega;) {
      const State next = advanced(s, s.time + 1e3, true);
      if (next.x == s.x) break;
      turns.push_back(s = next);
    }
    // Lagrange's cubic through the four nearest, of their count and of the log of the action's
    // root.
    const auto at = [&](double time) {
      const auto after = std::ranges::upper_bound(turns, time, {}, &State::time) - turns.begin();
      const auto first =
          static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(after - 2, 0, std::ssize(turns) - 4));
      std::pair<double, double> sum;
      for (std::size_t i = first; i < first + 4; ++i) {
        double weight = 1;
        for (std::size_t k = first; k < first + 4; ++k)
          weight *= k == i ? 1 : (time - turns[k].time) / (turns[i].time - turns[k].time);
        sum.first += weight * static_cast<double>(i) / 2;
        sum.second += weight * std::log(action(turns[i].x)) / 2;
      }
      return sum;
    };
    return {(at(to).first - at(from).first) / (to - from),
            (at(from).second - at(to).second) / (to - from)};
  }

  /// Up to a factor, by the midpoint rule.
  [[nodiscard]] double action(double amplitude) const {
    const double m = hooke::square(pendulum ? std::sin(amplitude / 2) : amplitude / 2);
    double sum = 0;
    for (int i = 0; i < 64; ++i) {
      const double sine = std::sin((i + 0.5) * hooke::pi / 128);
      sum += (1 - sine * sine) / std::sqrt(1 - (pendulum ? m : 0) * sine * sine);
    }
    return m * sum;
  }
};

/// By Box and Muller.
inline double gaussian(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.between(0, 1)));
  return radius * std::cos(random.between(0, 2 * hooke::pi));
}

/// How a swinger is recorded.
struct Camera {
  hooke::recording::Quantity quantity = hooke::recording::Quantity::angle;
  double duration = 30;  // s
  double rate = 30;      // Hz
  double noise = 0.01;   // as a share of the largest reading
  double jitter = 0;     // as a share of the interval
  double dropped = 0;    // the share of the frames
  double length = 1;     // m, for a pendulum's position
};

inline hooke::recording::Trace film(const Swinger& swinger, const Camera& camera, Random& random) {
  using enum hooke::recording::Quantity;
  hooke::recording::Trace trace{.quantity = camera.quantity};
  trace.unit = hooke::recording::names::si_unit.at(static_cast<std::size_t>(camera.quantity));
  Swinger::State s{0, swinger.start, 0};
  const bool turning = camera.quantity == angular_velocity || camera.quantity == velocity;
  const bool arc = camera.quantity == position && swinger.pendulum;
  const double largest =
      (turning ? swinger.omega : 1) * (arc ? camera.length * std::sin(s.x) : s.x);
  for (int i = 1; i < camera.duration * camera.rate; ++i) {
    s = swinger.advanced(s, (i + camera.jitter * random.between(-1, 1)) / camera.rate);
    if (random.chance(camera.dropped)) continue;
    trace.times.push_back(s.time);
    const double place = arc ? camera.length * std::sin(s.x) : s.x;
    const double reading = turning ? s.v : place;
    trace.values.push_back(reading + camera.noise * largest * gaussian(random));
  }
  return trace;
}

/// A seeded experiment: of 5° to 90°, under one law of damping, which takes away 30% to 85% of it.
struct RandomRingdown {
  Swinger swinger;
  Camera camera;
  hooke::recording::DampingLaw law;
  hooke::recording::Trace trace;

  explicit RandomRingdown(std::uint64_t seed)
      : law(static_cast<hooke::recording::DampingLaw>(seed % 3)) {
    using enum hooke::recording::Quantity;
    Random random(seed);
    const double length = random.between(0.2, 2);
    swinger = {seed % 4 != 3, std::sqrt(9.81 / length), hooke::degrees(random.between(5, 90))};
    const std::size_t kind = seed / 12 % 3;
    camera = {swinger.pendulum ? std::array{angle, position, angular_velocity}.at(kind)
                               : std::array{position, position, velocity}.at(kind),
              random.between(12, 50) * 2 * hooke::pi / swinger.omega,
              random.between(20, 60),
              random.between(0.002, 0.03),
              random.between(0, 0.3),
              random.between(0, 0.1),
              length};
    const double left = random.between(0.15, 0.7);
    const double per_swing = swinger.omega * camera.duration;
    if (seed % 3 == 0) swinger.viscous = -std::log(left) / camera.duration;
    if (seed % 3 == 1)
      swinger.quadratic = 0.75 * hooke::pi * (1 / left - 1) / (swinger.start * per_swing);
    if (seed % 3 == 2)
      swinger.dry = hooke::pi / 2 * (1 - left) * swinger.start * swinger.omega / camera.duration;
    trace = film(swinger, camera, random);
  }
};

}  // namespace support
