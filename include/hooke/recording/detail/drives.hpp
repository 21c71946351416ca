#pragma once

/// \file
/// Which sines of a stretch a drive holds up, and which column is that drive. A steady sine alone
/// proves nothing, since a free motion may lose too little to show.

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
      steadiest =
          steadiest && !(sines.rms(j, column) > 0.3 * sines.rms(k, column) && sines.oscillates(j) &&
                         std::abs(other.value) + other.sigma <
                             std::abs(decay.value) + decay.sigma - 0.15 / sines.span);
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
    // A drive is the purest column, since it has no transient.
    const auto impurity = [&](Index c) {
      double others = sines.noise[c];
      for (Index j = 0; j < sines.size(); ++j) others += j == k ? 0 : square(sines.rms(j, c));
      const double share = others / square(sines.rms(k, c));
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

 private:
  const Subject* subject_;
  const MeasureOptions* options_;
  bool driven_;
};

}  // namespace hooke::recording::detail
