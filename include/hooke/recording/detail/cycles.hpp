#pragma once

/// \file
/// Whether a motion goes on undisturbed, even if no sum of sines fits it well.
///
/// A sine is fitted to each single period. Left alone, its complex amplitude c, its offset and its
/// residual change smoothly from one period to the next, even through beats and decay, so that
///
///     |c(t − T) − 2 c(t) + c(t + T)| ≪ |c|.
///
/// A hand that holds, pushes or stops the motion breaks this.

#include <Eigen/LU>
#include <hooke/recording/detail/columns.hpp>

namespace hooke::recording::detail {

struct Cycle {
  std::complex<double> amplitude{};
  double offset = 0;
  double residual = 0;  ///< RMS
};

/// A cycle begins every quarter period. One with too few readings is empty.
inline std::vector<std::optional<Cycle>> cycles_of(const Columns& data, Index column,
                                                   double frequency) {
  // Sums of the products of cosine, sine, 1 and the value, for each quarter.
  const auto quarter = [&](Index i) {
    return std::size_t(4 * (data.times[i] - data.times[0]) * frequency);
  };
  std::vector<Eigen::Matrix4d> sums(quarter(data.rows() - 1) + 1, Eigen::Matrix4d::Zero());
  for (Index i = 0; i < data.rows(); ++i) {
    const double angle = 2 * pi * frequency * (data.times[i] - data.times[0]);
    const Eigen::Vector4d row(std::cos(angle), std::sin(angle), 1, data.values(i, column));
    for (Index j = 0; j < 4 && !std::isnan(row[3]); ++j) sums[quarter(i)].col(j) += row[j] * row;
  }
  std::vector<std::optional<Cycle>> cycles;
  for (std::size_t k = 0; k + 4 < sums.size(); ++k) {
    const Eigen::Matrix4d sum = sums[k] + sums[k + 1] + sums[k + 2] + sums[k + 3];
    const double count = sum(2, 2);
    const Eigen::Matrix3d normal = sum.topLeftCorner<3, 3>();
    std::optional<Cycle>& cycle = cycles.emplace_back();
    // Evenly spread samples give a quarter of the count cubed.
    if (count < 4 || normal.determinant() < 0.08 * count * count * count) continue;
    const Eigen::Vector3d fit = normal.inverse() * sum.col(3).head<3>();
    const double left = std::max(0.0, sum(3, 3) - fit.dot(sum.col(3).head<3>()));
    cycle = {{fit[0], fit[1]}, fit[2], std::sqrt(left / count)};
  }
  return cycles;
}

/// For each three periods in a row, the second difference over the amplitude. It is infinite where
/// nothing oscillates, and unknown where readings are missing.
inline std::vector<std::optional<double>> bends_of(const Columns& data, Index column,
                                                   double frequency) {
  std::vector<std::optional<double>> bends;
  if (data.rows() < 12 || data.duration() * frequency > static_cast<double>(data.rows()))
    return bends;
  const std::vector<std::optional<Cycle>> cycles = cycles_of(data, column, frequency);
  for (std::size_t k = 0; k + 8 < cycles.size(); ++k) {
    std::optional<double>& here = bends.emplace_back();
    if (!cycles[k] || !cycles[k + 4] || !cycles[k + 8]) continue;
    const Cycle& a = *cycles[k];
    const Cycle& b = *cycles[k + 4];
    const Cycle& c = *cycles[k + 8];
    const auto bend = [&](auto part) { return std::abs(a.*part - 2.0 * b.*part + c.*part); };
    const double size =
        std::max({std::abs(a.amplitude), std::abs(b.amplitude), std::abs(c.amplitude)});
    here = size > std::max({a.residual, b.residual, c.residual, 1e-9})
               ? std::hypot(bend(&Cycle::amplitude), bend(&Cycle::offset), bend(&Cycle::residual)) /
                     size
               : std::numeric_limits<double>::infinity();
  }
  return bends;
}

/// The largest of them; infinite if there is none.
inline double unevenness(const Columns& data, Index column, double frequency) {
  std::optional<double> most;
  for (const std::optional<double> bend : bends_of(data, column, frequency))
    most = std::max(most, bend);
  return most.value_or(std::numeric_limits<double>::infinity());
}

/// Some readings without any first and last periods that are much less even than the next.
inline Window even_part(const Columns& data, Index column, double frequency) {
  std::vector<std::optional<double>> bends = bends_of(data, column, frequency);
  const auto edge = [&] {
    std::vector<double> inside;
    for (const std::optional<double>& bend : bends) {
      if (bend && inside.size() < 40) inside.push_back(*bend);
    }
    const double limit = std::max(0.02, 2.5 * median_of(std::move(inside)));
    std::size_t quarters = 0;
    for (std::size_t k = 0; k < std::min(bends.size() / 3, quarters + 4); ++k) {
      if (bends[k].value_or(0) > limit) quarters = k + 2;
    }
    return static_cast<double>(quarters) / (4 * frequency);
  };
  const double from = data.times[0] + edge();
  std::ranges::reverse(bends);
  return {from, data.times[data.rows() - 1] - edge()};
}

}  // namespace hooke::recording::detail
