#pragma once

/// \file
/// The motion of room air: a mean draught U along +X, which carries twelve waves of gusts,
///
///     u = U + Σ a cos(k · (x − U t) + ω t + φ).
///
/// Each a is across its k, so the flow has no divergence. |a| = 2√(E Δk) and ω = √(k³E), where E is
/// von Kármán's spectrum, scaled so that these twelve alone have the room's intensity.
///
/// The wavenumbers are evenly spaced in log k, from 0.5 to 24 times 0.747/`eddy_size`.

#include <array>
#include <cstdint>
#include <hooke/core/lanes.hpp>
#include <hooke/mobile/design.hpp>
#include <random>

namespace hooke::mobile::detail {

/// cos 2πx, to rounding, for |x| < 2⁵¹.
template <std::size_t Width>
Lanes<Width> cosine_of_turns(const Lanes<Width>& x) {
  static constexpr auto sine_series = [] {
    std::array<double, 10> terms{2 * pi};
    for (std::size_t n = 1; n < terms.size(); ++n)
      terms[n] = -terms[n - 1] * 4 * pi * pi / static_cast<double>(2 * n * (2 * n + 1));
    return terms;
  }();
  const Lanes<Width> whole = (x + 0x1.8p52) - 0x1.8p52;
  const Lanes<Width> to_node = 0.25 - abs(x - whole);
  const Lanes<Width> squared = to_node * to_node;
  Lanes<Width> sum = sine_series.back();
  for (std::size_t n = sine_series.size() - 1; n-- > 0;) sum = sum * squared + sine_series[n];
  return sum * to_node;
}

/// The same room has the same air with any standard library. Only `Air::room` moves.
class Draught {
 public:
  /// \throws BadInput
  explicit Draught(const Room& room) : mean_(validated(room).air == Air::room ? room.draught : 0) {
    // Each wave stands for a band of equal width in log k. Wavenumbers are in units of the peak's.
    const double ratio = std::pow(48.0, 1.0 / (count - 1));
    const double band = sqrt(ratio) - 1 / sqrt(ratio);  // Δk/k
    std::array<double, count> wavenumbers{};
    std::array<double, count> energies{};  // E Δk
    double total = 0;
    for (std::size_t n = 0; n < count; ++n) {
      const double k = wavenumbers[n] = n == 0 ? 0.5 : ratio * wavenumbers[n - 1];
      energies[n] = std::pow(k, 4) / std::pow(1 + k * k, 17.0 / 6) * band * k;
      total += energies[n];
    }

    std::mt19937_64 bits(static_cast<std::uint64_t>(room.seed));
    const auto draw = [&] { return 0x1p-53 * static_cast<double>(bits() >> 11U); };
    for (std::size_t n = 0; n < count; ++n) {
      const double k = wavenumbers[n] * 0.747 / room.eddy_size;
      const double energy = 1.5 * square(room.intensity * mean_) * energies[n] / total;
      const double height = 2 * draw() - 1;
      const double heading = 2 * pi * draw();
      const double roll = 2 * pi * draw();
      const double level = sqrt(1 - height * height);
      const Vec3<> along{level * cos(heading), level * sin(heading), height};
      const Vec3<> aside{-sin(heading), cos(heading), 0};
      const Vec3<> across = cos(roll) * aside + sin(roll) * cross(along, aside);

      Waves& waves = waves_[n / Four::width];
      const std::size_t lane = n % Four::width;
      set(waves.wave_vector, lane, k / (2 * pi) * along);
      set(waves.amplitude, lane, 2 * sqrt(energy) * across);
      waves.frequency.set(lane, k * sqrt(energy / band) / (2 * pi));
      waves.phase.set(lane, draw());
    }
  }

  /// m/s, at a point of the world.
  HOOKE_FLATTEN [[nodiscard]] Vec3<> velocity(const Vec3<>& point, double time) const {
    if (mean_ == 0) return {};
    Vec3<Four> gusts{0, 0, 0};
    for (const Waves& waves : waves_)
      gusts += cosine_of_turns(turns(waves, point, time)) * waves.amplitude;
    return Vec3<>{mean_, 0, 0} + sum(gusts);
  }

  /// m/s², following the mean flow: ∂u/∂t + U · ∇u.
  HOOKE_FLATTEN [[nodiscard]] Vec3<> acceleration(const Vec3<>& point, double time) const {
    if (mean_ == 0) return {};
    Vec3<Four> rates{0, 0, 0};
    for (const Waves& waves : waves_) {
      const Four slope = cosine_of_turns(turns(waves, point, time) + 0.25);
      rates += (waves.frequency * slope) * waves.amplitude;
    }
    return 2 * pi * sum(rates);
  }

 private:
  static constexpr std::size_t count = 12;
  using Four = Lanes<4>;

  /// Four waves side by side. Their angles are in turns.
  struct Waves {
    Vec3<Four> wave_vector{0, 0, 0};  ///< 1/m
    Vec3<Four> amplitude{0, 0, 0};    ///< m/s
    Four frequency = 0;               ///< Hz
    Four phase = 0;
  };

  [[nodiscard]] Four turns(const Waves& waves, const Vec3<>& point, double time) const {
    const Vec3<Four> upstream{point.x - mean_ * time, point.y, point.z};
    return dot(waves.wave_vector, upstream) + (waves.frequency * time + waves.phase);
  }

  static void set(Vec3<Four>& all, std::size_t lane, const Vec3<>& one) {
    all.x.set(lane, one.x);
    all.y.set(lane, one.y);
    all.z.set(lane, one.z);
  }

  static Vec3<> sum(const Vec3<Four>& all) {
    const auto total = [](const Four& a) { return (a[0] + a[2]) + (a[1] + a[3]); };
    return {total(all.x), total(all.y), total(all.z)};
  }

  double mean_;  ///< m/s
  std::array<Waves, count / Four::width> waves_{};
};

}  // namespace hooke::mobile::detail
