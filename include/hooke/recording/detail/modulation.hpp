#pragma once

/// \file
/// A motion whose frequency or amplitude keeps changing is a sum of several sines, none of which is
/// a mode. A real motor wanders so, and so do a swing and a bounce that trade their energy.

#include <hooke/recording/detail/sine_errors.hpp>

namespace hooke::recording::detail {

/// The oscillations of a column within the factor `reach` of the sine `k` in frequency, and above
/// the share `least` of the strongest of those, which comes first.
inline std::vector<Index> lines_around(const Sines& sines, Index k, Index column, double reach,
                                       double least) {
  std::vector<Index> lines;
  for (Index j = 0; j < sines.size(); ++j) {
    if (sines.oscillates(j) && Range{1 / reach, reach}.contains(sines.omega(j) / sines.omega(k)))
      lines.push_back(j);
  }
  if (lines.empty()) return lines;
  const auto size = [&](Index j) { return sines.rms(j, column); };
  std::iter_swap(lines.begin(), std::ranges::max_element(lines, {}, size));
  const double faint = least * size(lines[0]);
  std::erase_if(lines, [&](Index j) { return size(j) < faint; });
  return lines;
}

/// Some sines of one column as one motion, at even times through all but the ends of their stretch.
class Carrier {
 public:
  Carrier(const Sines& sines, const std::vector<Index>& lines, Index column) : span_(sines.span) {
    for (std::size_t i = 0; i < count; ++i) {
      const double elapsed = span_ * std::lerp(0.05, 0.95, static_cast<double>(i) / (count - 1));
      for (const Index j : lines) {
        const Pole part = sines.amplitude(j, column) * wave_of(sines.pole(j), elapsed);
        values_[i] += part;
        rates_[i] += part * sines.pole(j);
      }
    }
  }

  /// Each of these is the mean, with how far it wanders for its sigma.
  [[nodiscard]] Measured amplitude() const {
    return spread_of([&](std::size_t i) { return std::abs(values_[i]); });
  }
  /// Hz
  [[nodiscard]] Measured frequency() const {
    return spread_of([&](std::size_t i) { return (rates_[i] / values_[i]).imag() / (2 * pi); });
  }
  [[nodiscard]] Measured gain(const Carrier& drive) const {
    return spread_of([&](std::size_t i) { return std::abs(values_[i] / drive.values_[i]); });
  }
  /// rad
  [[nodiscard]] Measured phase(const Carrier& drive) const {
    const Pole middle = values_[count / 2] / drive.values_[count / 2];
    const Measured off =
        spread_of([&](std::size_t i) { return std::arg(values_[i] / drive.values_[i] / middle); });
    return {std::remainder(std::arg(middle) + off.value, 2 * pi), off.sigma};
  }

  /// The amplitude's spread, as a share of it.
  [[nodiscard]] double unsteadiness() const { return amplitude().sigma / amplitude().value; }

  /// 1/s, from end to end.
  [[nodiscard]] Measured decay() const {
    return {std::log(std::abs(values_.front() / values_.back())) / (0.9 * span_),
            2 * unsteadiness() / span_};
  }

 private:
  static constexpr std::size_t count = 41;

  static Measured spread_of(const std::function<double(std::size_t)>& value) {
    double mean = 0;
    double squares = 0;
    for (std::size_t i = 0; i < count; ++i) mean += value(i) / count;
    for (std::size_t i = 0; i < count; ++i) squares += square(value(i) - mean) / count;
    return {mean, std::sqrt(squares)};
  }

  double span_;
  std::array<Pole, count> values_{};
  std::array<Pole, count> rates_{};
};

/// Whether three or more sines are too broad to show as peaks. A sweep looks like that.
inline bool is_smeared(const Sines& sines, const std::vector<Index>& lines) {
  return lines.size() > 2 && std::ranges::any_of(lines, [&](Index k) {
           return std::ranges::any_of(lines, [&](Index j) {
             return j != k &&
                    std::abs(sines.omega(k) - sines.omega(j)) < sines.decay(k) + sines.decay(j);
           });
         });
}

/// Whether two sines swell from nothing in every column, and do not get through one beat. A drive
/// that starts and stops looks like that.
inline bool is_one_swell(const Sines& sines, const std::vector<Index>& lines) {
  if (lines.size() != 2 || std::abs(sines.periods(lines[0]) - sines.periods(lines[1])) > 1)
    return false;
  double together = 0;
  double apart = 0;
  for (Index c = 0; c < sines.terms.cols(); ++c) {
    together += std::abs(sines.amplitude(lines[0], c) + sines.amplitude(lines[1], c));
    apart += std::abs(sines.amplitude(lines[0], c)) + std::abs(sines.amplitude(lines[1], c));
  }
  return together < 0.3 * apart;
}

/// Whether two motions trade their energy, as a swing does with a bounce at twice its frequency.
/// Each then has several lines, and the faster's lie at sums of the slower's.
inline bool trade_energy(const Sines& sines, const std::vector<Index>& slow,
                         const std::vector<Index>& fast) {
  if (slow.size() < 2 || fast.size() < 2) return false;
  const double slack = 0.15 * std::abs(sines.omega(slow[0]) - sines.omega(slow[1]));
  return std::ranges::any_of(slow, [&](Index a) {
    return std::ranges::any_of(slow, [&](Index b) {
      return std::abs(sines.omega(a) + sines.omega(b) - sines.omega(fast[0])) < slack;
    });
  });
}

}  // namespace hooke::recording::detail
