#pragma once

#include <bit>
#include <hooke/analysis/spectrum.hpp>
#include <hooke/solve/detail/least_squares.hpp>
#include <numeric>
#include <unsupported/Eigen/FFT>

// After scalar.hpp, which must be the first to read the intrinsics.
#include <Eigen/LU>

namespace hooke {
namespace detail {

HOOKE_INLINE double median_of(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

HOOKE_INLINE double median_interval(std::span<const double> times) {
  std::vector<double> intervals;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) intervals.push_back(times[i] - times[i - 1]);
  }
  return median_of(std::move(intervals));
}

HOOKE_INLINE void require_samples(std::span<const double> times, std::span<const double> values) {
  const auto finite = [](double x) { return std::isfinite(x); };
  if (times.size() != values.size() || times.size() < 8) {
    throw BadInput("values", text("there are ", times.size(), " times and ", values.size(),
                                  " values, but a spectrum needs 8 or more, as many of each"));
  }
  if (!std::ranges::all_of(values, finite)) throw BadInput("values", "values must be finite");
  if (!std::ranges::all_of(times, finite) || !std::ranges::is_sorted(times) ||
      !std::isnormal(times.back() - times.front())) {
    throw BadInput("times", "times must be finite and rising");
  }
}

/// The highest peak in the band, or its highest point if it has no peak; Hz.
inline double highest_peak(const Spectrum& spectrum, Range band) {
  const std::vector<double>& a = spectrum.amplitudes;
  std::pair<bool, double> best{false, -1};
  double frequency =
      std::min(std::midpoint(band.low, band.high), double(a.size()) * spectrum.spacing);
  for (std::size_t i = 1; i + 1 < a.size(); ++i) {
    const std::pair here{a[i] >= a[i - 1] && a[i] >= a[i + 1], a[i]};
    if (band.contains(double(i) * spectrum.spacing) && here > best) {
      best = here;
      frequency = double(i) * spectrum.spacing;
    }
  }
  return frequency;
}

/// The least-squares damped sine from a guess of the frequency, which stays in its band, and its
/// sum of squared residuals.
inline std::pair<Oscillation, double> damped_sine(std::span<const double> times,
                                                  std::span<const double> values, double guess,
                                                  Range band) {
  const Eigen::Map<const Vector<double>> y(values.data(), std::ssize(values));
  const double mean = y.mean();
  const double size = (y.array() - mean).abs().maxCoeff();
  const double duration = times.back() - times.front();
  // The coordinates are the cosine, the sine and the offset over that size, and then the phase and
  // the decay over the whole duration.
  const double per_hertz = 2 * std::numbers::pi * duration;
  Eigen::MatrixXd waves(y.size(), 2);  // at the last point tried, which is the one that is kept
  const auto share = [&](Index i) { return (times[std::size_t(i)] - times[0]) / duration; };
  const auto residual = [&](const Vector<double>& p) {
    Vector<double> r(y.size());
    for (Index i = 0; i < y.size(); ++i) {
      const std::complex<double> z = std::polar(std::exp(-p[4] * share(i)), p[3] * share(i));
      waves(i, 0) = z.real();
      waves(i, 1) = z.imag();
      r[i] = p[0] * z.real() + p[1] * z.imag() + p[2] - (y[i] - mean) / size;
    }
    return r;
  };
  const auto slopes = [&](const Vector<double>& p, const Vector<double>& /*r*/) {
    Eigen::MatrixXd all = Eigen::MatrixXd::Ones(y.size(), 5);
    all.leftCols(2) = waves;
    for (Index i = 0; i < y.size(); ++i) {
      all(i, 3) = share(i) * (p[1] * waves(i, 0) - p[0] * waves(i, 1));
      all(i, 4) = -share(i) * (p[0] * waves(i, 0) + p[1] * waves(i, 1));
    }
    return all;
  };
  Vector<double> high = Vector<double>::Constant(5, std::numeric_limits<double>::infinity());
  Vector<double> low = -high;
  Vector<double> start = Vector<double>::Zero(5);
  low[3] = per_hertz * band.low;
  high[3] = per_hertz * band.high;
  start[3] = per_hertz * guess;
  LeastSquares solver(low, high, start, LeastSquares::Steps::straight);
  const double cost = solver.minimise(residual, slopes, 100, 1e-10).squaredNorm() * size * size;
  const Vector<double>& p = solver.point();
  double frequency = p[3] / per_hertz;
  if (p[3] <= low[3]) frequency = band.low;  // exactly, whatever the rounding
  if (p[3] >= high[3]) frequency = band.high;
  return {{frequency, p[4] / duration, size * std::hypot(p[0], p[1]), std::atan2(-p[1], p[0]),
           mean + size * p[2]},
          cost};
}

// Where in a signal something oscillates undisturbed.
//
// A sine is fitted to each single period. Left alone, its complex amplitude c, its offset and its
// residual change smoothly from one period to the next, even through beats and decay, so that
//
//     |c(t − T) − 2 c(t) + c(t + T)| ≪ |c|.
//
// A hand that holds, pushes or stops the motion breaks this.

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
    const Eigen::Matrix3d normal = sum.topLeftCorner<3, 3>();
    Cycle& cycle = cycles.emplace_back();
    // Evenly spread samples give a quarter of the count cubed.
    if (count < 4 || normal.determinant() < 0.08 * count * count * count) continue;
    const Eigen::Vector3d fit = normal.inverse() * sum.col(3).head<3>();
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

HOOKE_INLINE std::optional<FreeOscillation> free_oscillation(std::span<const double> times,
                                                             std::span<const double> values) {
  require_samples(times, values);
  const double duration = times.back() - times.front();
  const Range band{3 / duration, double(times.size()) / duration / 4};
  FreeOscillation best;
  for (const double frequency : candidate_frequencies(times, values, band)) {
    const FreeOscillation found = free_oscillation_at(times, values, frequency);
    if (found.weight > best.weight) best = found;
  }
  if (best.weight == 0) return std::nullopt;
  return best;
}

}  // namespace detail

HOOKE_INLINE Spectrum spectrum(std::span<const double> times, std::span<const double> values,
                               Taper taper) {
  detail::require_samples(times, values);
  const double duration = times.back() - times.front();
  const double usual =
      std::max(detail::median_interval(times), duration / double(4 * times.size()));
  const auto count = std::max<std::size_t>(8, std::size_t(std::lround(duration / usual)) + 1);
  const double step = duration / double(count - 1);
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());

  // Padding draws each peak with several points. A very long series has enough without it.
  std::vector<double> z(std::bit_ceil(count < 500'000 ? 4 * count : count));
  double weights = 0;
  for (std::size_t i = 0, next = 1; i < count; ++i) {
    const double t = times.front() + double(i) * step;
    while (next + 1 < times.size() && times[next] <= t) ++next;
    const double interval = times[next] - times[next - 1];
    if (interval > 16 * step) continue;
    const double share = interval > 0 ? (t - times[next - 1]) / interval : 1;
    const double sine = std::sin(std::numbers::pi * (double(i) + 0.5) / double(count));
    const double weight = taper == Taper::hann ? sine * sine : 1;
    z[i] = weight * (std::lerp(values[next - 1], values[next], share) - mean);
    weights += weight;
  }
  std::vector<std::complex<double>> transform;
  using Fft = Eigen::FFT<double>;
  Fft(Fft::impl_type(), Fft::HalfSpectrum).fwd(transform, z);

  Spectrum result{1 / (step * double(z.size())), 1 / duration,
                  std::vector<double>(z.size() / 2 + 1)};
  for (std::size_t i = 0; i < result.amplitudes.size() && weights > 0; ++i) {
    result.amplitudes[i] = 2 * std::sqrt(std::norm(transform[i] / weights));
  }
  return result;
}

HOOKE_INLINE std::vector<SpectralLine> spectral_lines(const Spectrum& spectrum, std::size_t limit) {
  const std::vector<double>& a = spectrum.amplitudes;
  std::vector<std::size_t> peaks;
  for (std::size_t i = 1; i + 1 < a.size(); ++i) {
    const bool repeats = double(i) * spectrum.spacing >= 1.5 * spectrum.resolution;
    if (repeats && a[i] > a[i - 1] && a[i] >= a[i + 1]) peaks.push_back(i);
  }
  std::ranges::sort(peaks, {}, [&](std::size_t i) { return std::pair(-a[i], i); });
  peaks.resize(std::min(peaks.size(), 20 * std::min(limit, peaks.size())));

  std::vector<SpectralLine> lines;
  for (const std::size_t i : peaks) {
    const double shift = (a[i + 1] - a[i - 1]) / (2 * (2 * a[i] - a[i - 1] - a[i + 1]));
    const SpectralLine line{(double(i) + shift) * spectrum.spacing,
                            a[i] + shift * (a[i + 1] - a[i - 1]) / 4};
    const bool side_lobe = std::ranges::any_of(lines, [&](const SpectralLine& stronger) {
      const double bins = std::abs(line.frequency - stronger.frequency) / spectrum.resolution;
      return line.amplitude * std::numbers::pi * bins * (bins * bins - 1) < 3 * stronger.amplitude;
    });
    if (side_lobe || lines.size() == limit) continue;
    const auto reach = std::size_t(30 * spectrum.resolution / spectrum.spacing);
    const std::size_t first = i - std::min(i, reach);
    const auto around = std::span(a).subspan(first, std::min(a.size(), i + reach + 1) - first);
    if (line.amplitude > 5 * detail::median_of({around.begin(), around.end()}))
      lines.push_back(line);
  }
  return lines;
}

HOOKE_INLINE Oscillation strongest_oscillation(std::span<const double> times,
                                               std::span<const double> values, Range band) {
  if (!Range{0, band.high}.contains(band.low) || band.low == band.high) {
    throw BadInput("band", detail::text("band is ", band.low, " to ", band.high,
                                        " Hz, but must rise from zero or above"));
  }
  const Spectrum tapered = spectrum(times, values);
  if (std::ranges::min(values) == std::ranges::max(values)) return {.offset = values[0]};
  const double first = detail::highest_peak(tapered, band);
  const double second = detail::highest_peak(spectrum(times, values, Taper::none), band);
  const auto best = detail::damped_sine(times, values, second, band);
  if (std::abs(first - second) < tapered.resolution / 4) return best.first;
  const auto other = detail::damped_sine(times, values, first, band);
  return other.second < best.second ? other.first : best.first;
}

}  // namespace hooke
