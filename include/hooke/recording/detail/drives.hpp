#pragma once

/// \file
/// Which sines of a stretch a drive holds up, and which column is that drive. A steady sine alone
/// proves nothing, since a free motion may lose too little to show.

#include <hooke/recording/detail/modulation.hpp>
#include <hooke/recording/detail/stretch_fit.hpp>

namespace hooke::recording::detail {

/// Whether a column is the drive by `drive`, or else by the words of its heading.
inline bool is_named_drive(const Trace& trace, const MeasureOptions& options) {
  const std::string name = squeezed(trace.name);
  if (!options.drive.empty()) return mentions(name, {squeezed(options.drive)});
  return !mentions(name, {"driven"}) &&
         mentions(name, {"driv", "excit", "shaker", "motor", "stimul", "forcing", "erreg", "anreg",
                         "antrieb"});
}

/// Whether two headings differ only by an axis, as those of one body's motion do.
inline bool are_axes(const Trace& one, const Trace& other) {
  const auto stem = [](const Trace& trace) {
    std::string name = lowered(trace.name);
    std::erase_if(name, [](char c) { return c >= 'x' && c <= 'z'; });
    return name;
  };
  return stem(one) == stem(other);
}

class Drives {
 public:
  /// `driven` says that the rest of the record shows the stretch to be so.
  Drives(const Subject& subject, const MeasureOptions& options, bool driven)
      : subject_(&subject), options_(&options), driven_(driven) {}

  /// Whether a sine grows, or stays while the motion around it shows that it need not.
  [[nodiscard]] bool holds_up(const MeasuredSines& sines, Index k, Index column) const {
    const Measured decay = sines.measured_decay(k);
    const double loss = decay.value * sines.span;
    if (loss < -0.2 && decay.value < -4 * decay.sigma) return true;
    bool steadiest = driven_ && (loss < 0.15 || decay.value < 3 * decay.sigma);
    for (Index j = 0; j < sines.size(); ++j) {
      if (j == k) continue;
      if (outlasts(sines, k, j, column)) return true;
      const Measured other = sines.measured_decay(j);
      const bool rivals = sines.rms(j, column) > 0.3 * sines.rms(k, column) && sines.oscillates(j);
      const double doubt = std::abs(decay.value) + decay.sigma - 0.15 / sines.span;
      if (rivals && std::abs(other.value) + other.sigma < doubt) steadiest = false;
    }
    return steadiest;
  }

  /// The column that drives a sine, if another column follows it.
  [[nodiscard]] std::optional<Index> source_of(const MeasuredSines& sines, Index k) const {
    const Measured decay = sines.measured_decay(k);
    const double loss = std::abs(decay.value) * sines.span;
    std::vector<Index> showing;
    for (Index c = 0; c < subject_->table.count(); ++c) {
      if (sines.shows(k, c)) showing.push_back(c);
    }
    if (showing.size() < 2 || loss > 0.15) return std::nullopt;
    const auto is_named = [&](Index c) { return is_named_drive(subject_->trace(c), *options_); };
    if (const auto named = std::ranges::find_if(showing, is_named); named != showing.end())
      return *named;
    // A drive has no transient, and is ahead of its response. Noise says little, since near a
    // resonance the response is the cleaner.
    const auto impurity = [&](Index c) {
      double share = 1e-3;
      for (Index j = 0; j < sines.size(); ++j) {
        if (sines.oscillates(j) && sines.decay(j) * sines.span > 1)
          share += square(sines.rms(j, c) / sines.rms(k, c));
      }
      for (const Index other : showing)
        share *= sines.ratio(k, c, other).second.value < 0 && c != other ? 4 : 1;
      return subject_->trace(c).quantity == Quantity::force ? share / 100 : share;
    };
    const Index source = std::ranges::min(showing, {}, impurity);
    const bool steady = is_steady(decay, sines.span);
    const bool follows = std::ranges::any_of(showing, [&](Index c) {
      const Trace& trace = subject_->trace(c);
      if (c == source || are_axes(trace, subject_->trace(source))) return false;
      const Measured phase = sines.ratio(k, c, source).second;
      const bool lags = std::abs(std::sin(phase.value)) > 0.01 + 5 * phase.sigma;
      return holds_up(sines, k, c) || (steady && lags);
    });
    return follows ? std::optional(source) : std::nullopt;
  }

  /// A drive that takes several sines to describe.
  struct Wandering {
    Index source = 0;
    std::vector<Index> lines;
  };

  /// The wandering drive that the sine `k` belongs to. Its column keeps its amplitude, and unless
  /// it is named as the drive, another must lag it.
  [[nodiscard]] std::optional<Wandering> wandering(const MeasuredSines& sines, Index k) const {
    std::optional<Wandering> found;
    double least = 0.05;
    for (Index c = 0; c < subject_->table.count() && subject_->table.count() > 1; ++c) {
      const std::vector<Index> lines = lines_around(sines, k, c, 1.6, 0.02);
      if (std::ranges::none_of(lines, [&](Index j) { return sines.near(k, j); })) continue;
      const Carrier carrier(sines, lines, c);
      if (!(square(carrier.amplitude().value) > 8 * sines.noise[c])) continue;
      if (is_named_drive(subject_->trace(c), *options_)) {
        const bool lasts = carrier.decay().value * sines.span < 0.5;
        return lines.size() > 1 && lasts ? std::optional(Wandering{c, lines}) : std::nullopt;
      }
      if (!(carrier.unsteadiness() < least)) continue;
      least = carrier.unsteadiness();
      found = {c, lines};
    }
    if (!found || found->lines.size() < 2) return std::nullopt;
    const Carrier drive(sines, found->lines, found->source);
    for (Index c = 0; c < subject_->table.count(); ++c) {
      if (are_axes(subject_->trace(c), subject_->trace(found->source))) continue;
      const Measured phase = Carrier(sines, found->lines, c).phase(drive);
      if (-std::sin(phase.value) > 0.05 + 2 * phase.sigma) return found;
    }
    return std::nullopt;
  }

 private:
  const Subject* subject_;
  const MeasureOptions* options_;
  bool driven_;
};

}  // namespace hooke::recording::detail
