#pragma once

/// \file
/// Where in a signal something oscillates undisturbed.
///
/// A sine is fitted to each single period. Left alone, its complex amplitude c, its offset and its
/// residual change smoothly from one period to the next, even through beats and decay, so that
///
///     |c(t − T) − 2 c(t) + c(t + T)| ≪ |c|.
///
/// A hand that holds, pushes or stops the motion breaks this.

#include <hooke/analysis/spectrum.hpp>
#include <optional>
#include <tuple>

namespace hooke::detail {

struct FreeOscillation {
  double from = 0;       ///< s
  double to = 0;         ///< s
  double frequency = 0;  ///< Hz, roughly
  double weight = 0;     ///< The amplitude, integrated over time
};

/// A cycle begins every quarter period.
inline constexpr std::size_t quarters = 4;

struct Cycle {
  std::complex<double> amplitude{};
  double offset = 0;
  double residual = 0;  ///< RMS
  bool sampled = false;
};

inline std::vector<Cycle> cycles_of(std::span<const double> times, std::span<const double> values,
                                    double frequency) {
  // Sums of the products of cosine, sine, 1 and the value, for each quarter.
  const auto quarter = [&](double t) { return std::size_t((t - times[0]) * frequency * quarters); };
  std::vector<Eigen::Matrix4d> sums(quarter(times.back()) + 1, Eigen::Matrix4d::Zero());
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double angle = 2 * std::numbers::pi * frequency * (times[i] - times[0]);
    const Eigen::Vector4d row(std::cos(angle), std::sin(angle), 1, values[i]);
    for (Index j = 0; j < 4; ++j) sums[quarter(times[i])].col(j) += row[j] * row;
  }
  std::vector<Cycle> cycles;
  for (std::size_t k = 0; k + quarters < sums.size(); ++k) {
    const Eigen::Matrix4d sum = sums[k] + sums[k + 1] + sums[k + 2] + sums[k + 3];
    const double count = sum(2, 2);
    const BandCholesky normal = factors_of(sum.topLeftCorner<3, 3>());
    Cycle& cycle = cycles.emplace_back();
    // Evenly spread samples give a quarter of the count cubed.
    if (count < 4 || exp(normal.log_determinant()) < 0.08 * count * count * count) continue;
    const Eigen::Vector3d fit = normal.solve(sum.col(3).head<3>());
    const double left = std::max(0.0, sum(3, 3) - fit.dot(sum.col(3).head<3>()));
    cycle = {{fit[0], fit[1]}, fit[2], std::sqrt(left / count), true};
  }
  return cycles;
}

/// For each three periods in a row, the second difference over the amplitude. It is infinite where
/// nothing oscillates, and unknown where samples are missing.
inline std::vector<std::optional<double>> roughness_of(const std::vector<Cycle>& cycles) {
  std::vector<std::optional<double>> roughness;
  for (std::size_t k = 0; k + 2 * quarters < cycles.size(); ++k) {
    const Cycle& a = cycles[k];
    const Cycle& b = cycles[k + quarters];
    const Cycle& c = cycles[k + 2 * quarters];
    std::optional<double>& here = roughness.emplace_back();
    if (!a.sampled || !b.sampled || !c.sampled) continue;
    const auto bend = [&](auto part) { return std::abs(a.*part - 2.0 * b.*part + c.*part); };
    const double size =
        std::max({std::abs(a.amplitude), std::abs(b.amplitude), std::abs(c.amplitude)});
    const double noise = std::max({a.residual, b.residual, c.residual, 1e-9 * std::abs(b.offset)});
    here = size > noise
               ? std::hypot(bend(&Cycle::amplitude), bend(&Cycle::offset), bend(&Cycle::residual)) /
                     size
               : std::numeric_limits<double>::infinity();
  }
  return roughness;
}

/// How many entries at the front of a run are much rougher than those that follow.
inline std::size_t rough_edge(const std::vector<std::optional<double>>& run) {
  std::vector<double> inside;
  for (const std::optional<double>& entry : run) {
    if (entry && inside.size() < 10 * quarters) inside.push_back(*entry);
  }
  const double limit = std::max(0.02, 2.5 * median_of(std::move(inside)));
  std::size_t edge = 0;
  for (std::size_t k = 0; k < std::min(run.size() / 3, edge + quarters); ++k) {
    if (run[k].value_or(0) > limit) edge = k + 1;
  }
  return edge;
}

inline FreeOscillation free_oscillation_at(std::span<const double> times,
                                           std::span<const double> values, double frequency) {
  constexpr double smooth = 0.4;
  const std::vector<Cycle> cycles = cycles_of(times, values, frequency);
  const std::vector<std::optional<double>> roughness = roughness_of(cycles);
  const auto size = [&](std::size_t k) { return std::abs(cycles[k].amplitude); };
  const double step = 1 / (frequency * quarters);

  std::size_t first = 0;
  std::size_t end = 0;
  double most = 0;
  for (std::size_t begin = 0, k = 0; begin < roughness.size(); begin = ++k) {
    double weight = 0;
    for (; k < roughness.size() && roughness[k].value_or(0) < smooth; ++k) {
      if (roughness[k]) weight += size(k + quarters) * step;
    }
    // Chance alone makes three periods look alike now and then.
    const bool lasts = k - begin >= std::min(quarters + 1, roughness.size());
    if (lasts && weight > most) std::tie(first, end, most) = std::tuple(begin, k, weight);
  }
  if (most == 0) return {};

  const auto at = [&](std::size_t k) { return roughness.begin() + std::ptrdiff_t(k); };
  first += rough_edge({at(first), at(end)});
  end -= rough_edge({std::reverse_iterator(at(end)), std::reverse_iterator(at(first))});

  // Motion that is still being pumped up is not free yet.
  std::size_t peak = first;
  for (std::size_t k = first; k < end; ++k) peak = size(k) > size(peak) ? k : peak;
  if (size(first) < 0.7 * size(peak) && peak < std::midpoint(first, end)) {
    while (size(first) < 0.97 * size(peak)) ++first;
  }

  // An end that something disturbed gets a margin of a quarter period.
  return {first == 0 ? times.front() : times[0] + double(first + 1) * step,
          end == roughness.size() ? times.back() : times[0] + double(end + 3 * quarters - 2) * step,
          frequency, most};
}

/// The chief lines of the whole signal and of its parts, since handling may drown them in the
/// whole.
inline std::vector<double> candidate_frequencies(std::span<const double> times,
                                                 std::span<const double> values, Range band) {
  std::vector<double> found;
  const auto add = [&](double frequency) {
    const auto same = [&](double other) { return std::abs(other / frequency - 1) < 0.015; };
    if (band.contains(frequency) && std::ranges::none_of(found, same)) found.push_back(frequency);
  };
  for (const std::size_t count : {times.size(), times.size() / 4}) {
    for (std::size_t first = 0; count >= 16 && first + count <= times.size(); first += count / 2) {
      if (times[first] == times[first + count - 1]) continue;
      const Spectrum part = spectrum(times.subspan(first, count), values.subspan(first, count));
      for (const SpectralLine& line : spectral_lines(part, 2)) add(line.frequency);
    }
  }
  add(highest_peak(spectrum(times, values, Taper::none), band));
  return found;
}

/// The weightiest span of undisturbed oscillation, if there is one: over three periods long, with
/// four or more samples to a period. \throws BadInput as `spectrum` does.
inline std::optional<FreeOscillation> free_oscillation(std::span<const double> times,
                                                       std::span<const double> values) {
  detail::require_samples(times, values);
  const double duration = times.back() - times.front();
  const Range band{3 / duration, double(times.size()) / duration / 4};
  FreeOscillation best;
  for (const double frequency : detail::candidate_frequencies(times, values, band)) {
    const FreeOscillation found = detail::free_oscillation_at(times, values, frequency);
    if (found.weight > best.weight) best = found;
  }
  if (best.weight == 0) return std::nullopt;
  return best;
}

}  // namespace hooke::detail
