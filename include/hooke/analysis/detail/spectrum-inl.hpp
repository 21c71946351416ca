#pragma once

#include <bit>
#include <hooke/analysis/spectrum.hpp>
#include <hooke/solve/detail/least_squares.hpp>
#include <numeric>
#include <unsupported/Eigen/FFT>

// After scalar.hpp, which must be the first to read the intrinsics.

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
