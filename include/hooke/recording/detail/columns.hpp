#pragma once

/// \file
/// Readings of several columns at the same times, and fewer rows that stand for them.

#include <bit>
#include <complex>
#include <hooke/analysis/spectrum.hpp>
#include <hooke/recording/dataset.hpp>
#include <hooke/solve/detail/dense.hpp>
#include <numeric>
#include <unsupported/Eigen/FFT>

namespace hooke::recording::detail {

using namespace hooke::detail;

/// A reading that is missing, or was clipped, is NaN.
struct Columns {
  Vector<double> times;
  Eigen::MatrixXd values;
  double step = 0;  ///< s, the usual interval before any rows were left out

  [[nodiscard]] Index rows() const { return times.size(); }
  [[nodiscard]] Index count() const { return values.cols(); }
  [[nodiscard]] double duration() const { return times[rows() - 1] - times[0]; }

  [[nodiscard]] Columns part(Index first, Index end) const {
    return {times.segment(first, end - first), values.middleRows(first, end - first), step};
  }

  /// The first row of a window and the one after its last. Its ends are included.
  [[nodiscard]] std::pair<Index, Index> rows_of(Window window) const {
    const std::span all(times.data(), static_cast<std::size_t>(rows()));
    const Index first = std::ranges::lower_bound(all, window.from) - all.begin();
    return {first, std::max<Index>(first, std::ranges::upper_bound(all, window.to) - all.begin())};
  }

  [[nodiscard]] Columns within(Window window) const {
    const auto [first, end] = rows_of(window);
    return part(first, end);
  }

  /// With only some of the columns.
  [[nodiscard]] Columns within(Window window, const std::vector<Index>& chosen) const {
    const auto [first, end] = rows_of(window);
    return {times.segment(first, end - first),
            values.middleRows(first, end - first)(Eigen::indexing::all, chosen), step};
  }
};

/// With zeros for the missing readings.
inline Eigen::MatrixXd filled(const Eigen::MatrixXd& values) {
  return values.unaryExpr([](double value) { return std::isnan(value) ? 0 : value; });
}

/// The mean spread of a column within short blocks. Drift and brief handling add little to it.
inline double activity(std::span<const double> values) {
  const std::size_t block = std::max<std::size_t>(8, values.size() / 24);
  double sum = 0;
  double blocks = 0;
  for (std::size_t first = 0; first + block <= values.size(); first += block, ++blocks) {
    const Eigen::Map<const Eigen::ArrayXd> part(&values[first], static_cast<Index>(block));
    sum += std::sqrt((part - part[0] - (part - part[0]).mean()).square().mean());
  }
  return blocks > 0 ? sum / blocks : 0;
}

/// |Σ y exp(−iωt)|², summed over the columns, with each time moved to the nearest step.
struct Periodogram {
  std::vector<double> power;
  double spacing;  ///< rad/s

  /// `fft` keeps its tables from one call to the next.
  Periodogram(Eigen::FFT<double>& fft, const Vector<double>& times, const Eigen::MatrixXd& values,
              double step, std::size_t least_size) {
    const auto place = [&](Index i) {
      return static_cast<std::size_t>(std::lround((times[i] - times[0]) / step));
    };
    std::vector<double> grid(std::bit_ceil(std::max(least_size, place(times.size() - 1) + 4)));
    power.resize(grid.size() / 2 + 1);
    spacing = 2 * pi / (step * static_cast<double>(grid.size()));
    fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    std::vector<std::complex<double>> transform;
    for (Index c = 0; c < values.cols(); ++c) {
      std::ranges::fill(grid, 0);
      for (Index i = 0; i < times.size(); ++i) grid[place(i)] += values(i, c);
      fft.fwd(transform, grid);
      for (std::size_t j = 0; j < power.size(); ++j) power[j] += std::norm(transform[j]);
    }
  }
};

/// In radians a row: the fastest motion of a column that is above its noise, and above a hundredth
/// of the strongest. The rows are taken as evenly spaced.
inline double fastest_motion(const Columns& all, Index column) {
  const Index slice = std::min<Index>(all.rows(), 4096);
  const Vector<double> places = Vector<double>::LinSpaced(slice, 0, static_cast<double>(slice - 1));
  const Vector<double> centred = (places.array() - places.mean()).matrix().normalized();
  std::vector<double> power;
  Eigen::FFT<double> fft;
  double taken = 0;
  double slices = 0;
  for (Index first = 0; first < all.rows(); first += slice) {
    Vector<double> y = all.values.col(column).segment(std::min(first, all.rows() - slice), slice);
    for (Index i = 0; i < slice; ++i) {
      if (std::isnan(y[i])) y[i] = i > 0 ? y[i - 1] : 0;
    }
    y.array() -= y.mean();
    y -= centred.dot(y) * centred;
    // Of a long record, a slice is passed over if it has no more in it than one that was taken.
    const double changes = (y.tail(slice - 1) - y.head(slice - 1)).squaredNorm();
    if (first / slice % 16 != 0 && changes < 1.2 * taken) continue;
    taken = changes;
    ++slices;
    const Periodogram part(fft, places, y, 1, 0);
    power.resize(part.power.size());
    std::ranges::transform(power, part.power, power.begin(), std::plus());
  }
  const double least =
      std::max((3 + 20 / slices) * median_of(power), 1e-4 * std::ranges::max(power));
  std::size_t top = power.size() - 1;
  while (top > 1 && power[top] <= least) --top;
  return pi * static_cast<double>(top) / static_cast<double>(power.size() - 1);
}

/// At most `most` rows. They lie closer where the motion is large, and favour no phase of it.
inline Columns selected(const Columns& all, Index most) {
  if (all.rows() <= most) return all;
  const Index block = std::max<Index>(32, all.rows() / 256);
  Vector<double> density(all.rows());
  for (Index first = 0; first < all.rows(); first += block) {
    const Index size = std::min(block, all.rows() - first);
    const Eigen::MatrixXd part = filled(all.values.middleRows(first, size));
    density.segment(first, size).setConstant((part.rowwise() - part.colwise().mean()).norm());
  }
  density = (density.array() / (density.sum() + 1e-300) + 1 / static_cast<double>(all.rows())) *
            static_cast<double>(most) / 2;
  std::vector<Index> kept{0};
  double sum = 0;
  for (Index i = 1; i + 1 < all.rows(); ++i) {
    const auto taken = static_cast<double>(kept.size());
    sum += std::min(density[i], 1.0);
    if (sum >= taken - std::fmod(taken * taken * std::numbers::phi, 1.0)) kept.push_back(i);
  }
  kept.push_back(all.rows() - 1);
  return {all.times(kept), all.values(kept, Eigen::indexing::all), all.step};
}

/// Few enough rows to search: means of blocks that leave the fastest motion eight to a period, and
/// then a selection of those. Averaging changes no frequency and no decay.
inline Columns condensed(const Columns& all) {
  constexpr Index enough = 300;
  constexpr Index most = 2500;
  if (all.rows() < 2 * enough) return all;
  double fastest = 0;
  for (Index c = 0; c < all.count(); ++c) fastest = std::max(fastest, fastest_motion(all, c));
  const Index block = std::min(all.rows() / enough, static_cast<Index>(pi / (4 * fastest)));
  if (block < 2) return selected(all, most);
  Columns means{Vector<double>(all.rows() / block),
                Eigen::MatrixXd(all.rows() / block, all.count()),
                all.step * static_cast<double>(block)};
  Index count = 0;
  for (Index first = 0; first + block <= all.rows(); first += block) {
    if (all.times[first + block - 1] - all.times[first] > 2 * means.step) continue;  // a gap
    means.times[count] = all.times.segment(first, block).mean();
    for (Index c = 0; c < all.count(); ++c) {
      const auto part = all.values.col(c).segment(first, block).array();
      const Index missing = part.isNaN().count();
      means.values(count, c) = 10 * missing > block ? NAN
                                                    : part.isNaN().select(0, part).sum() /
                                                          static_cast<double>(block - missing);
    }
    ++count;
  }
  return selected(2 * count < enough ? all : means.part(0, count), most);
}

}  // namespace hooke::recording::detail
