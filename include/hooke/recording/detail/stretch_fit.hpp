#pragma once

/// \file
/// The sines of one stretch in all its columns, and which of them are motions in their own right.

#include <hooke/recording/detail/sine_errors.hpp>
#include <hooke/recording/detail/subject.hpp>

namespace hooke::recording::detail {

/// Whether a sine is steady beside the transient that starting a drive leaves.
inline bool outlasts(const MeasuredSines& sines, Index k, Index transient, Index column) {
  const Measured decay = sines.measured_decay(transient);
  const double start = std::abs(sines.amplitude(transient, column) / sines.amplitude(k, column));
  const bool close = std::abs(std::log(sines.omega(transient) / sines.omega(k))) < 0.7;
  return (close ? start > 0.3 : sines.rms(transient, column) > sines.rms(k, column)) &&
         sines.oscillates(transient) && decay.value * sines.span > 1 &&
         decay.value > 4 * decay.sigma &&
         is_held_up(sines.measured_decay(k), decay.value, sines.span);
}

/// A stretch to be measured, and what the rest of the record says of it.
struct Occasion {
  Window window{};
  double frequency = 0;  ///< Hz, of its strongest motion, roughly; 0 if that is not known
  bool driven = false;
  Poles modes{};                 ///< Those of the rig, which a drive sets ringing
  std::vector<double> errors{};  ///< Of the decay and of ω of each
};

class StretchFit {
 public:
  /// The subject must outlive this. \throws NoAnswer
  StretchFit(const Subject& subject, const Occasion& occasion)
      : readings(subject.table.within(occasion.window)),
        subject_(&subject),
        known_(occasion.errors) {
    if (readings.rows() < 24) {
      throw NoAnswer(
          text("the window holds ", readings.rows(), " readings, but a measurement needs 24"));
    }
    coarse_ = condensed(readings);
    evidence_ = {std::log(static_cast<double>(coarse_.rows())), 0.002};
    found_ = SineFit(coarse_, evidence_, held()).search(8, occasion.modes);
    fine_ = selected(
        readings,
        std::max<Index>(4000, 20'000 / (readings.count() * std::max<Index>(1, found_.size() / 2))));
    clipped_.resize(static_cast<std::size_t>(readings.count()));
    for (int round = 0; round < 2; ++round) leave_out_clipping();
  }

  Columns readings;

  [[nodiscard]] const Poles& poles() const { return found_.poles; }

  /// How many of them, from the first, were known.
  [[nodiscard]] Index held() const { return std::ssize(known_) / 2; }

  /// The best fit from these poles, which keep their order.
  [[nodiscard]] MeasuredSines fitted(const Poles& from) const {
    const Poles near = SineFit(coarse_, evidence_, held()).polished(from, 30).poles;
    const Evidence exact{evidence_.price, 1e-5};
    return {SineFit(fine_, exact, held()).polished(near, fine_.rows() > 3000 ? 4 : 20), fine_,
            exact, known_};
  }

  /// RMS of what a fit leaves in a column that is not white noise.
  [[nodiscard]] double roughness(const Sines& sines, Index column) const {
    return roughness_of(
        SineFit(coarse_, evidence_).with(sines.poles).residuals(coarse_).col(column));
  }

  /// A real mode drifts. This is how far its frequency and its decay differ between the halves of
  /// the stretch, beyond their errors.
  [[nodiscard]] std::array<double, 2> drift(const Sines& sines, Index k, Index column) const {
    for (Index j = 0; j < sines.size(); ++j) {
      if (j != k && std::abs(sines.periods(j) - sines.periods(k)) < 2)
        return {};  // A half could not part them.
    }
    std::array<std::array<Measured, 2>, 2> halves;
    for (std::size_t i = 0; i < 2; ++i) {
      const Index middle = coarse_.rows() / 2;
      const Columns half = i == 0 ? coarse_.part(0, middle) : coarse_.part(middle, coarse_.rows());
      if (half.rows() < 7 * sines.size() + 4) return {};
      const MeasuredSines again(SineFit(half, evidence_, held()).polished(sines.poles), half,
                                evidence_, known_);
      if (!again.shows(k, column)) return {};
      halves.at(i) = {again.measured_frequency(k), again.measured_decay(k)};
    }
    std::array<double, 2> apart{};
    std::ranges::transform(halves[0], halves[1], apart.begin(), [](Measured a, Measured b) {
      return std::sqrt(std::max(
                 0.0, square(a.value - b.value) - 9 * (square(a.sigma) + square(b.sigma)))) /
             2;
    });
    return apart;
  }

  /// Whether a column's motion goes beyond the range of its sensor.
  [[nodiscard]] bool is_clipped(Index column) const {
    return clipped_[static_cast<std::size_t>(column)];
  }

 private:
  /// Near the end of the range only the readings that noise moved inwards are left, which would
  /// bias the fit. So rows are chosen by where the model is, and not by what was read.
  void leave_out_clipping() {
    std::optional<Sines> sines;
    for (Index c = 0; c < readings.count(); ++c) {
      const Range range = subject_->range(c);
      if (std::isinf(range.low) && std::isinf(range.high)) continue;
      if (!sines) sines = fitted(found_.poles);
      const double margin =
          std::min(2.5 * std::sqrt(sines->noise[c]), 0.4 * std::min(range.high, -range.low));
      for (Columns* part : {&readings, &fine_}) {
        const Vector<double> model = sines->model(part->times, c);
        const double beyond = std::max(model.maxCoeff() - range.high, range.low - model.minCoeff());
        if (beyond < margin / 2 + 0.01 * std::min(range.high, -range.low)) continue;
        clipped_[static_cast<std::size_t>(c)] = true;
        for (Index i = 0; i < part->rows(); ++i) {
          if (!Range{range.low + margin, range.high - margin}.contains(model[i]))
            part->values(i, c) = NAN;
        }
      }
    }
  }

  const Subject* subject_;
  std::vector<double> known_;
  Columns coarse_;  // to search
  Columns fine_;    // to measure
  Evidence evidence_{};
  Sines found_;
  std::vector<bool> clipped_;
};

/// Sines that lie close together in one column. They are modes that beat, a drive and its
/// transient, or only the parts of one motion that is not a damped sine.
struct Family {
  MeasuredSines sines;
  std::vector<Index> members;  ///< Strongest first

  /// Drops the members that cannot be motions of their own, one by one. `rough` residuals ask for
  /// more proof, since they show that the motion is not quite linear.
  void keep_distinct(const StretchFit& fit, Index column, bool rough) {
    for (;;) {
      std::ranges::sort(members, std::greater(), [&](Index k) { return sines.rms(k, column); });
      const auto doubtful = std::ranges::find_if(members.rbegin(), members.rend(), [&](Index k) {
        return !is_distinct(k, column, rough);
      });
      if (members.size() == 1 || doubtful == members.rend()) return;
      const Index gone = *doubtful;
      std::erase(members, gone);
      for (Index& k : members) k -= k > gone ? 1 : 0;
      Poles others = sines.poles;
      others.erase(others.begin() + gone);
      sines = fit.fitted(others);
    }
  }

 private:
  [[nodiscard]] bool is_distinct(Index k, Index column, bool rough) const {
    const Measured decay = sines.measured_decay(k);
    const bool grows = decay.value < -3 * decay.sigma && decay.value * sines.span < -0.1;
    if (grows || !sines.oscillates(k)) return false;
    return std::ranges::all_of(members, [&](Index j) {
      if (j == k || outlasts(sines, k, j, column) || outlasts(sines, j, k, column)) return true;
      const double apart = std::abs(sines.omega(k) - sines.omega(j));
      const double unlike = std::abs(sines.decay(k) - sines.decay(j));
      const double sigma =
          std::hypot(sines.measured_frequency(k).sigma, sines.measured_frequency(j).sigma);
      if (!rough) return apart > unlike && apart > 3 * 2 * pi * sigma;
      const bool pair = members.size() == 2;
      return apart * sines.span > (pair ? 2 : 5) && apart > (pair ? 1 : 2) * unlike;
    });
  }
};

}  // namespace hooke::recording::detail
