#pragma once

/// \file
/// A mode's numbers and errors, from one of a stretch's sines or from a ringdown in their place.

#include <hooke/recording/detail/drives.hpp>
#include <hooke/recording/detail/estimate.hpp>

namespace hooke::recording::detail {

/// A measurement, and what else decides its meaning.
struct Mode : Ringing {
  Index column = 0;
  double size = 0;  ///< RMS, in the table's scale
  MotionKind kind = MotionKind::unknown;
  bool doubled = false;  ///< The readings are at twice its frequency.
  double splitting = 0;  ///< From the mode that it beats with, as a share of the frequency
  Range band{};          ///< rad/s, that its readings pass through
};

class ModeMaker {
 protected:
  /// The subject must outlive this. \throws NoAnswer
  ModeMaker(const Subject& subject, const Occasion& occasion)
      : subject_(&subject), fit_(subject, occasion), sines_(fit_.fitted(fit_.poles())) {
    for (Index c = 0; c < columns(); ++c) roughness_.push_back(fit_.roughness(sines_, c));
  }

  [[nodiscard]] Index columns() const { return fit_.readings.count(); }
  [[nodiscard]] double roughness(Index c) const { return roughness_[static_cast<std::size_t>(c)]; }

  /// RMS of some sines together.
  [[nodiscard]] double size_of(const Sines& sines, const std::vector<Index>& some,
                               Index column) const {
    if (some.size() == 1) return sines.rms(some[0], column);
    const Vector<double> sum = sines.sum(fit_.readings.times, column,
                                         [&](Index j) { return std::ranges::count(some, j) > 0; });
    return sum.norm() / std::sqrt(static_cast<double>(sum.size()));
  }

  /// A column that is measured directly, or comes first, wins unless another is clearly larger.
  [[nodiscard]] double score(const Sines& sines, Index k, Index c) const {
    return sines.rms(k, c) * std::pow(c == 0 ? 1 : 0.8, 1 + rank_of(subject_->trace(c)) -
                                                            rank_of(subject_->trace(0)));
  }

  [[nodiscard]] Index best_column(const Sines& sines, Index k) const {
    Index best = 0;
    for (Index c = 1; c < columns(); ++c)
      best = score(sines, k, c) > score(sines, k, best) ? c : best;
    return best;
  }

  /// A mode as one damped sine.
  [[nodiscard]] Mode as_sine(const MeasuredSines& sines, Index k, Index column) const {
    Mode mode;
    Measurement& found = mode.found;
    const Vector<double>& times = fit_.readings.times;
    found.window = {times[0], times[times.size() - 1]};
    const Vector<double> model = sines.model(times, column);
    set_trace(found, column, found.window.to,
              [&](Index i) { return subject_->reading(model[i], column); });
    const auto [of_frequency, of_decay] = fit_.drift(sines, k, column);
    found.frequency = widened(sines.measured_frequency(k), of_frequency);
    found.decay = widened(sines.measured_decay(k), of_decay);
    const Measured amplitude = sines.measured_amplitude(k, column);
    found.amplitude = widened(
        {subject_->scale(column) * amplitude.value, subject_->scale(column) * amplitude.sigma},
        subject_->scale(column) * amplitude.value * of_decay *
            std::min(sines.span / 2, 1 / std::abs(sines.decay(k))));
    const double small = std::abs(sines.pole(k)) / (2 * pi);
    found.small_frequency = widened({small, found.frequency.sigma},
                                    found.decay.sigma * sines.decay(k) / (4 * pi * pi * small));
    const double power =
        sines.sum(times, column, [&](Index j) { return sines.oscillates(j); }).squaredNorm();
    found.explained =
        power / (power + filled(fit_.readings.values.col(column) - model).squaredNorm());
    mode.band = {sines.omega(k), sines.omega(k)};
    describe(mode, sines, k, column);
    return mode;
  }

  /// A mode as a ringdown, and the mean square of what that leaves, in the table's scale.
  struct Challenge {
    Mode mode;
    double misfit = 0;
    double end = 0;  ///< s, where the motion has died away
  };

  /// Fits a ringdown in place of the sines `own` and their harmonics, to what the others leave.
  [[nodiscard]] std::optional<Challenge> as_ringdown(const MeasuredSines& sines,
                                                     const std::vector<Index>& own, Index column,
                                                     const Prospect& prospect) const {
    const Index k = own[0];
    Range band{sines.omega(k), sines.omega(k)};
    for (const Index j : own)
      band = {std::min(band.low, sines.omega(j)), std::max(band.high, sines.omega(j))};
    const double parts = prospect.waveform.doubled ? 2 : 1;
    const auto is_other = [&](Index j) {
      const double n = std::round(parts * sines.omega(j) / sines.omega(k)) / parts;
      const double slack = 0.004 * sines.omega(j) + (own.size() > 1 ? n : 0.1) * pi / sines.span;
      const bool harmonic =
          n != 1 && n > 0 && n * parts <= static_cast<double>(prospect.harmonics) &&
          Range{n * band.low - slack, n * band.high + slack}.contains(sines.omega(j));
      return std::ranges::count(own, j) == 0 && !harmonic;
    };
    // Where the motion is not quite linear, faint sines stay in, so that they widen the errors.
    const auto is_sure = [&](Index j) {
      return is_other(j) && sines.shows(j, column) &&
             (roughness(column) == 0 ||
              sines.rms(j, column) > std::max(2 * roughness(column), 0.1 * sines.rms(k, column)));
    };
    const Columns& all = fit_.readings;
    const Vector<double> others = sines.sum(all.times, column, is_sure);
    std::vector<double> times;
    std::vector<double> values;
    for (std::vector<double>* part : {&times, &values})
      part->reserve(static_cast<std::size_t>(all.rows()));
    for (Index i = 0; i < all.rows(); ++i) {
      if (std::isnan(all.values(i, column))) continue;
      times.push_back(all.times[i]);
      values.push_back(subject_->reading(all.values(i, column) - others[i], column));
    }
    Challenge result;
    Measurement& found = result.mode.found;
    try {
      static_cast<Ringing&>(result.mode) = estimate({times, values}, prospect);
    } catch (const NoAnswer&) {
      return std::nullopt;
    }
    result.end = found.window.to;
    const Vector<double> doubtful =
        sines.sum(all.times, column, [&](Index j) { return is_other(j) && !is_sure(j); });
    const std::vector<double> alone = std::move(found.fitted);
    std::array<double, 3>
        sums{};  // of the squares of the residuals, those less `doubtful`, and `others`
    set_trace(found, column, result.end, [&](Index i) {
      const std::size_t at = found.fitted.size();
      const double left = (values[at] - alone[at]) / subject_->scale(column);
      sums = {sums[0] + square(left), sums[1] + square(left - doubtful[i]),
              sums[2] + square(others[i])};
      return alone[at] + subject_->scale(column) * others[i];
    });
    result.misfit =
        std::min(sums[0], sums[1]) /
        std::max(1.0, static_cast<double>(std::ssize(alone) - result.mode.values.size()));
    found.explained = 1 - 1 / (1 / (1 - found.explained + 1e-300) + sums[2] / (sums[0] + 1e-300));
    for (const double frequency :
         {found.small_frequency.value * frequency_ratio(result.mode.nome.value),
          found.small_frequency.value}) {
      const double omega = 2 * pi * parts * frequency;
      if (own.size() > 1) band = {std::min(band.low, omega), std::max(band.high, omega)};
    }
    result.mode.band = band;
    result.mode.doubled = prospect.waveform.doubled;
    describe(result.mode, sines, k, column);
    result.mode.size = size_of(sines, own, column);
    if (own.size() == 1 && sums[2] > 0) {
      // The errors of what was taken away bear on it too.
      found.frequency.sigma =
          std::max(found.frequency.sigma, sines.measured_frequency(k).sigma / parts);
      found.decay.sigma = std::max(found.decay.sigma, sines.measured_decay(k).sigma / parts);
    }
    return result;
  }

  /// The same mean square for a sum of sines, up to a time; and the number of readings.
  [[nodiscard]] std::pair<double, double> misfit_of(const Sines& sines, Index column,
                                                    double end) const {
    const Columns part = fit_.readings.within({sines.start, end}, {column});
    const Vector<double> left = part.values.col(0) - sines.model(part.times, column);
    const auto count = static_cast<double>(left.size() - left.array().isNaN().count());
    return {left.array().isNaN().select(0, left).squaredNorm() /
                std::max(1.0, count - 4 * static_cast<double>(sines.size()) - 2),
            count};
  }

  /// Whether the motion comes back after a ringdown has ended, as it does after the node of a beat.
  [[nodiscard]] bool revives(const Challenge& one, const Family& family) const {
    const Columns later = fit_.readings.within({one.end, sines_.start + 2 * sines_.span});
    const Index column = one.mode.column;
    const auto is_member = [&](Index j) { return std::ranges::count(family.members, j) > 0; };
    return family.members.size() > 1 && later.rows() > 1 &&
           family.sines.sum(later.times, column, is_member).cwiseAbs().maxCoeff() *
                   subject_->scale(column) >
               0.12 * one.mode.found.amplitude.value;
  }

  /// One damped sine knows nothing of a pendulum's laws, which bear on what it means.
  static void allow_for_swing(Mode& mode, const Prospect& prospect) {
    Measurement& found = mode.found;
    if (prospect.waveform.doubled) {
      mode.doubled = true;
      for (Measured* rate : {&found.frequency, &found.small_frequency, &found.decay})
        *rate = {rate->value / 2, rate->sigma / 2};
    }
    if (!prospect.pendulum) return;
    const double gain =
        prospect.gain * std::pow(2 * pi * found.frequency.value, prospect.gain_power);
    const double nome = gain > 0 ? prospect.waveform.nome_for(found.amplitude.value / gain) : 0.002;
    found.small_frequency = widened(found.small_frequency, 8 * nome * found.frequency.value);
  }

  const Subject* subject_;
  StretchFit fit_;
  MeasuredSines sines_;

 private:
  /// Sets a mode's trace to the readings of its column up to `end`, with `model(row)` as their fit.
  template <class Model>
  void set_trace(Measurement& found, Index column, double end, const Model& model) const {
    found.trace = subject_->trace(column);
    const Columns& all = fit_.readings;
    found.fitted.clear();
    for (std::vector<double>* part : {&found.trace.times, &found.trace.values, &found.fitted})
      part->reserve(static_cast<std::size_t>(all.rows()));
    for (Index i = 0; i < all.rows() && all.times[i] <= end; ++i) {
      if (std::isnan(all.values(i, column))) continue;
      found.trace.times.push_back(all.times[i]);
      found.trace.values.push_back(subject_->reading(all.values(i, column), column));
      found.fitted.push_back(model(i));
    }
  }

  /// Sets what any mode has, however it was fitted.
  void describe(Mode& mode, const MeasuredSines& sines, Index k, Index column) const {
    mode.column = column;
    mode.size = sines.rms(k, column);
    for (Index c = 0; c < columns(); ++c) {
      if (c != column && !sines.shows(k, c)) continue;
      const auto [gain, phase] = sines.ratio(k, c, column);
      const double units = subject_->scale(c) / subject_->scale(column);
      mode.found.shape.push_back(
          {subject_->trace(c).name, {units * gain.value, units * gain.sigma}, phase});
    }
    if (!fit_.is_clipped(column)) return;
    const Range range = subject_->range(column);
    const double level = (std::isinf(range.high) ? range.low : range.high) / 0.998;
    mode.found.warnings.push_back(
        {"clipped",
         text("the readings are clipped at ", subject_->reading(level, column), " ",
              subject_->trace(column).unit,
              "; those at the end of the range are left out, and the rest give the motion")});
  }

  std::vector<double> roughness_;
};

}  // namespace hooke::recording::detail
