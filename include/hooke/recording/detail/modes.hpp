#pragma once

/// \file
/// From the sines of a stretch to its modes and its drives. Each family of sines is set against one
/// ringdown, which has a pendulum's laws and each law of damping, and the better explanation
/// stands.

#include <hooke/recording/detail/mode_maker.hpp>

namespace hooke::recording::detail {

/// The motion that a sensor's axes have already shown to be the main one.
struct Lead {
  Index column = 0;
  Prospect prospect{};
  MotionKind kind = MotionKind::unknown;
};

inline NoAnswer no_oscillation() {
  return NoAnswer{
      "no free oscillation was found; record four periods or more without touching it, or give "
      "both ends of a window with from and to"};
}

class ModeFinder : ModeMaker {
 public:
  /// The subject and the options must outlive this. \throws NoAnswer
  ModeFinder(const Subject& subject, const Occasion& occasion, const MeasureOptions& options,
             const std::optional<Lead>& lead)
      : ModeMaker(subject, occasion),
        options_(&options),
        lead_(lead),
        driven_(occasion.driven),
        used_(fit_.poles().size()) {
    std::fill_n(used_.begin(), fit_.held(), true);
  }

  /// The strongest first. \throws NoAnswer
  std::vector<Mode> modes() {
    const std::vector<Index> order = by_strength();
    if (order.empty()) throw no_oscillation();
    const Index main = lead_ ? lead_->column : best_column(sines_, order[0]);
    strongest_ = sines_.rms(order[0], main);
    add_family(order[0], main);
    for (const Index k : order) {
      const Index column = best_column(sines_, k);
      if (used_[static_cast<std::size_t>(k)] || !is_clear(sines_, k, column) ||
          is_overtone(k, column))
        continue;
      try {
        add_family(k, column);
      } catch (const NoAnswer&) {
        continue;  // A lesser motion that has no explanation gets no number.
      }
    }
    return std::move(modes_);
  }

 private:
  [[nodiscard]] std::vector<Index> by_strength() const {
    std::vector<Index> order;
    for (Index k = fit_.held(); k < sines_.size(); ++k) {
      if (sines_.oscillates(k)) order.push_back(k);
    }
    const auto strength = [&](Index k) { return score(sines_, k, best_column(sines_, k)); };
    std::ranges::sort(order, std::greater(), strength);
    const auto is_first = [&](Index k) {
      if (lead_) {
        return std::abs(sines_.omega(k) / (2 * pi * lead_->prospect.frequency) - 1) < 0.12;
      }
      // Sizes in unlike units say nothing, but a harmonic dies away as its fundamental's square.
      const Index top = order[0];
      const Measured decay = sines_.measured_decay(top);
      return std::abs(2 * sines_.omega(k) / sines_.omega(top) - 1) < 0.02 &&
             strength(k) > 0.3 * strength(top) &&
             std::abs(decay.value - 2 * sines_.decay(k)) <
                 0.5 * std::abs(sines_.decay(k)) + 3 * decay.sigma;
    };
    const auto first = std::ranges::find_if(order, is_first);
    if (first == order.end()) return lead_ ? std::vector<Index>() : order;
    std::rotate(order.begin(), first, first + 1);
    return order;
  }

  /// Whether a lesser sine is worth a row. A phone's other axes are full of faint ones.
  [[nodiscard]] bool is_clear(const MeasuredSines& sines, Index k, Index c) const {
    const double faintest = (lead_ ? 0.25 : 0.02) * (modes_.empty() ? strongest_ : modes_[0].size);
    // A peak or two that were clipped unseen look like a sine that dies at once.
    const double quickest = fit_.is_clipped(c) ? 0.04 : 0.15;
    return sines.oscillates(k) && sines.periods(k) >= 2.5 &&
           sines.decay(k) < quickest * sines.omega(k) && sines.shows(k, c) &&
           sines.rms(k, c) > std::max(faintest, 3 * roughness(c));
  }

  /// Whether a sine lies at a multiple of a mode that is known, or at a sum or difference of two.
  [[nodiscard]] bool is_overtone(Index k, Index column) const {
    const double slack = 0.004 * sines_.omega(k) + 6 * pi * sines_.measured_frequency(k).sigma;
    const auto is_at = [&](double low, double high) {
      return Range{low - slack, high + slack}.contains(sines_.omega(k));
    };
    for (const Mode& a : modes_) {
      const double parts = a.doubled ? 2 : 1;
      const bool weaker = sines_.rms(k, column) < 0.6 * a.size ||
                          !is_like(subject_->trace(column), subject_->trace(a.column));
      for (int n = 1; n <= 8; ++n) {
        const bool as_power = std::abs(sines_.decay(k) / (n * a.found.decay.value) - 1) < 0.25;
        // To a sensor, a wide swing's pull along the line is far larger than the swing itself.
        const bool pull = lead_ && n == 2 && a.kind == MotionKind::swing;
        if ((n > 1 || a.doubled) && (weaker || as_power || pull) &&
            is_at(n * a.band.low / parts, n * a.band.high / parts))
          return true;
      }
      for (const Mode& b : modes_) {
        if (&a == &b || !weaker || sines_.rms(k, column) > b.size) continue;
        for (const double n : {1, 2}) {
          if (is_at(n * a.band.low + b.band.low, n * a.band.high + b.band.high) ||
              is_at(n * a.band.low - b.band.high, n * a.band.high - b.band.low) ||
              is_at(b.band.low - n * a.band.high, b.band.high - n * a.band.low))
            return true;
        }
      }
    }
    return false;
  }

  /// A swinging bob rises twice in each period. So a second harmonic in another position shows a
  /// swing, and shows which way is up.
  MotionKind kind_of(Index k, Index column) {
    if (lead_ && modes_.empty()) return lead_->kind;
    const Trace& trace = subject_->trace(column);
    if (trace.quantity != Quantity::position) return MotionKind::unknown;
    if (upright_ == column) return MotionKind::bounce;
    for (Index j = 0; j < sines_.size(); ++j) {
      const Index c = best_column(sines_, j);
      const bool twice =
          std::abs(sines_.omega(j) / (2 * sines_.omega(k)) - 1) < 0.03 && sines_.shows(j, c);
      const double least = std::max(3 * sines_.rms(j, column), 0.002 * sines_.rms(k, column));
      if (twice && is_like(trace, subject_->trace(c)) && sines_.rms(j, c) > least) {
        upright_ = c;
        return MotionKind::swing;
      }
    }
    return MotionKind::unknown;
  }

  [[nodiscard]] Prospect prospect_for(double omega, Index column, MotionKind kind) const {
    const Trace& trace = subject_->trace(column);
    const bool first = modes_.empty();
    Prospect prospect =
        first && lead_
            ? lead_->prospect
            : prospect_of(trace, *options_,
                          first && kind == MotionKind::unknown && !is_rotation(trace.quantity) &&
                              is_twice_the_swing(omega / (2 * pi), *options_));
    prospect.frequency = omega / (2 * pi);
    prospect.pendulum =
        kind == MotionKind::swing || (prospect.pendulum && first && kind != MotionKind::bounce);
    if (fit_.is_clipped(column)) prospect.harmonics = 1;
    return prospect;
  }

  /// Whether a sine has most of a column's motion near its frequency, and no drive holds it up.
  [[nodiscard]] static bool stands_alone(const Sines& sines, Index k, Index column) {
    for (Index j = 0; j < sines.size(); ++j) {
      const double most = sines.near(k, j) ? 0.3 : 1;
      if (j != k && sines.oscillates(j) && sines.rms(j, column) > most * sines.rms(k, column))
        return false;
    }
    return true;
  }

  /// Adds the modes that a sine and its neighbours stand for. \throws NoAnswer
  void add_family(Index k, Index column) {
    std::vector<Index> own{k};
    for (Index j = 0; j < sines_.size(); ++j) {
      const bool here = sines_.rms(j, column) > 0.1 * sines_.rms(j, best_column(sines_, j));
      if (j != k && sines_.near(k, j) && here && !used_[static_cast<std::size_t>(j)])
        own.push_back(j);
    }
    for (const Index j : own) used_[static_cast<std::size_t>(j)] = true;
    const Drives drives(*subject_, *options_, driven_);
    if (const std::optional<Drives::Wandering> drive = drives.wandering(sines_, k)) {
      const Index chief = drive->lines[0];
      if (!used_[static_cast<std::size_t>(chief)] || std::ranges::count(own, chief) > 0)
        add_wandering(*drive);
      return;
    }
    const MotionKind kind = kind_of(k, column);
    if (!lead_ && is_traded(k, column)) {
      add_traded(k, column, kind);
      return;
    }
    const Prospect prospect = prospect_for(sines_.omega(k), column, kind);
    const double size = size_of(sines_, own, column);
    Family family{sines_, own};
    family.keep_distinct(fit_, column, roughness(column) > 0.005 * size);

    const bool held = driven_ || drives.source_of(family.sines, family.members[0]) ||
                      (own.size() == 1 && drives.holds_up(sines_, k, column));
    const bool chief = modes_.empty() || own.size() > 1 || stands_alone(sines_, k, column);
    std::optional<Challenge> one =
        !held && chief ? as_ringdown(sines_, own, column, prospect) : std::nullopt;
    if (one && prevails(*one, family, size)) {
      one->mode.kind = kind;
      modes_.push_back(std::move(one->mode));
      return;
    }
    const double missed = family.sines.noise[column] - sines_.noise[column];
    const auto is_held = [&](Index j) { return drives.holds_up(family.sines, j, column); };
    if (missed > 0.25 * square(size) || (driven_ && std::ranges::none_of(family.members, is_held)))
      throw unexplained();
    std::vector<Index> free = family.members;
    std::erase_if(free, is_held);
    if (is_smeared(family.sines, free) || is_one_swell(family.sines, free)) throw unexplained();
    for (const Index j : family.members) add_member(family, j, column, kind, drives);
  }

  /// The rows of a drive whose frequency wanders, with that for their errors. \throws NoAnswer
  void add_wandering(const Drives::Wandering& wandering) {
    const std::vector<Index>& lines = wandering.lines;
    for (const Index j : lines) used_[static_cast<std::size_t>(j)] = true;
    const Carrier drive(sines_, lines, wandering.source);
    const Measured frequency = drive.frequency();
    const bool settled = frequency.sigma < 0.015 * frequency.value && drive.unsteadiness() < 0.25;
    if (!settled) {
      throw NoAnswer(text("from ", sines_.start, " to ", sines_.start + sines_.span,
                          " s the drive, ", excerpt(subject_->trace(wandering.source).name),
                          ", changes its frequency or its amplitude, so no one gain holds; record "
                          "each frequency once it has settled, or choose a part with from and to"));
    }
    for (Index n = 1; n <= columns(); ++n) {
      const Index c = (wandering.source + n) % columns();  // The drive comes last.
      const Carrier own(sines_, lines, c);
      if (c != wandering.source && !(own.phase(drive).sigma < 0.5)) continue;
      Mode& mode = modes_.emplace_back(as_sine(sines_, lines[0], c));
      Measurement& found = mode.found;
      const auto times = [](double factor, Measured number) {
        return Measured{factor * number.value, factor * number.sigma};
      };
      // What noise does to a steady sine, which is no part of how far the fitted ones wander.
      const double noise =
          std::sqrt(2 * sines_.noise[c] / static_cast<double>(found.fitted.size()));
      found.driven = true;
      found.frequency = found.small_frequency = frequency;
      found.decay = own.decay();
      found.amplitude = times(subject_->scale(c), widened(own.amplitude(), noise));
      found.shape.clear();
      mode.size = own.amplitude().value / std::numbers::sqrt2;
      mode.band = {2 * pi * (frequency.value - 3 * frequency.sigma),
                   2 * pi * (frequency.value + 3 * frequency.sigma)};
      if (c == wandering.source) continue;
      found.gain = times(subject_->scale(c) / subject_->scale(wandering.source),
                         widened(own.gain(drive), noise / drive.amplitude().value));
      found.phase = widened(own.phase(drive), noise / own.amplitude().value);
    }
  }

  /// Whether a sine's motion trades energy with one as large, at twice or half its frequency.
  [[nodiscard]] bool is_traded(Index k, Index column) const {
    const std::vector<Index> own = lines_around(sines_, k, column, 1.2, 0.2);
    for (Index j = 0; j < sines_.size(); ++j) {
      const Index c = best_column(sines_, j);
      if (!is_like(subject_->trace(c), subject_->trace(column)) ||
          std::abs(std::log(sines_.rms(j, c) / sines_.rms(k, column))) > 1.2)
        continue;
      const std::vector<Index> other = lines_around(sines_, j, c, 1.2, 0.2);
      if (trade_energy(sines_, own, other) || trade_energy(sines_, other, own)) return true;
    }
    return false;
  }

  /// One row for all the lines of such a motion, with errors that reach across them.
  void add_traded(Index k, Index column, MotionKind kind) {
    const std::vector<Index> lines = lines_around(sines_, k, column, 1.2, 0.2);
    for (const Index j : lines_around(sines_, k, column, 1.5, 0)) {
      if (best_column(sines_, j) == column) used_[static_cast<std::size_t>(j)] = true;
    }
    Mode& mode = modes_.emplace_back(as_sine(sines_, k, column));
    Measurement& found = mode.found;
    mode.kind = kind;
    double reach = 0;  // rad/s
    for (const Index j : lines)
      reach = std::max(reach, std::abs(sines_.omega(j) - sines_.omega(k)));
    widen(found, reach / 2);
    found.amplitude.sigma =
        subject_->scale(column) * Carrier(sines_, lines, column).amplitude().sigma;
    found.warnings.push_back({"exchange",
                              "this motion trades energy with one at twice or half its frequency, "
                              "so its numbers are rough; start more gently to sharpen them"});
  }

  [[nodiscard]] NoAnswer unexplained() const {
    return NoAnswer{
        text("the motion from ", sines_.start, " to ", sines_.start + sines_.span,
             " s is neither one decaying oscillation nor a sum of modes, since its frequency or "
             "its amplitude wanders; choose a steadier part with from and to")};
  }

  /// Whether one ringdown explains a family as well as its distinct sines do. If so, whatever it
  /// misses widens its errors.
  bool prevails(Challenge& one, const Family& family, double size) const {
    const Index column = one.mode.column;
    const auto [rival, count] = misfit_of(family.sines, column, one.end);
    const double best =
        family.sines.size() == sines_.size() ? rival : misfit_of(sines_, column, one.end).first;
    if (revives(one, family)) return false;
    const double floor = square(1e-4 * size);
    const double evidence = count * std::log((one.misfit + floor) / (rival + floor));
    const bool several = family.members.size() > 1;
    const double weakest = family.sines.rms(family.members.back(), column);
    const bool clearly =
        one.misfit > 2 * rival ||
        (several && (one.misfit - rival > square(weakest) / 4 || roughness(column) < 0.005 * size));
    const double missed = std::sqrt(std::max(0.0, one.misfit - best * (1 + 10 / count))) / size;
    // Where the motion is not quite linear, a faint neighbour is no proof of a second mode.
    const bool proved =
        roughness(column) == 0 ||
        (several && (is_clear(family.sines, family.members[1], column) || weakest > 0.25 * size));
    if ((evidence > 8 && clearly && proved) || missed > 0.5) return false;

    Measurement& found = one.mode.found;
    // A sine that beats with it many times hardly moves its mean frequency or decay.
    double slow = square(missed);
    for (const Index j : family.members) {
      const double beats =
          std::abs(family.sines.periods(j) - family.sines.periods(family.members[0]));
      if (beats > 1) slow -= square(family.sines.rms(j, column) / size) * (1 - 0.1 / square(beats));
    }
    const double wander =
        2 * std::sqrt(std::max(0.0, slow)) / (found.window.to - found.window.from);  // rad/s
    widen(found, wander);
    const bool brief =
        roughness(column) > 0 && found.frequency.value * (found.window.to - found.window.from) < 5;
    // A few rough periods are fitted closely by any law, so what is left understates the error.
    if (brief) widen(found, 2 * std::sqrt(1 - found.explained) * std::abs(found.decay.value));
    if ((several && evidence > 2) || brief || (missed > 0.01 && one.misfit > 2 * best)) {
      found.damping_law.reset();
      std::erase_if(found.warnings, [](const Warning& warning) {
        return warning.code == "mixed_damping" || warning.code == "law_uncertain";
      });
      found.warnings.push_back(
          {"law_uncertain",
           "a sum of sines explains the readings as well as any law of damping, so none is named"});
    }
    return true;
  }

  /// A phone's bounce trades energy with its swing, and that slow change of amplitude puts a sine
  /// on each side of it.
  [[nodiscard]] static bool is_sideband(const Family& family, Index k, Index column) {
    const Sines& sines = family.sines;
    const Index centre = family.members[0];
    return k != centre && std::ranges::any_of(family.members, [&](Index j) {
             const double off = sines.omega(k) + sines.omega(j) - 2 * sines.omega(centre);
             return j != k && j != centre &&
                    std::abs(off) < 0.03 * std::abs(sines.omega(k) - sines.omega(j)) &&
                    std::abs(std::log(sines.rms(j, column) / sines.rms(k, column))) < 0.5;
           });
  }

  void add_member(const Family& family, Index k, Index shown, MotionKind kind,
                  const Drives& drives) {
    const MeasuredSines& sines = family.sines;
    const bool first = k == family.members[0];
    const Index column =
        (first && lead_) || sines.rms(k, shown) > 0.5 * sines.rms(k, best_column(sines, k))
            ? shown
            : best_column(sines, k);
    if (first ? !sines.shows(k, column) && family.members.size() == 1
              : !is_clear(sines, k, column)) {
      if (first) throw no_oscillation();
      return;
    }
    if (lead_ && is_sideband(family, k, column)) return;
    if (const std::optional<Index> source = drives.source_of(sines, k)) {
      add_responses(family, k, *source);
      return;
    }
    const bool held = drives.holds_up(sines, k, column);
    const bool faint = !modes_.empty() && sines.rms(k, column) < 0.3 * modes_[0].size;
    if (held && faint && (sines.periods(k) < 8 || std::abs(sines.decay(k)) * sines.span > 0.2))
      return;
    const Prospect prospect = prospect_for(sines.omega(k), column, kind);
    std::optional<Challenge> one;
    if (!held && !driven_ && family.members.size() > 1 && stands_alone(sines, k, column))
      one = as_ringdown(sines, {k}, column, prospect);
    if (one && one->misfit > 1.1 * misfit_of(sines, column, one->end).first) one.reset();
    Mode mode = one ? std::move(one->mode) : as_sine(sines, k, column);
    mode.kind = kind;
    mode.found.driven = held;
    if (!one) allow_for_doubts(mode.found, family, k, column);
    if (!one) allow_for_swing(mode, prospect);
    for (const Index j : family.members) {
      if (j != k && sines.rms(j, column) > 0.1 * sines.rms(k, column) && !held &&
          !drives.holds_up(sines, j, column))
        mode.splitting = std::max(mode.splitting, std::abs(sines.omega(j) / sines.omega(k) - 1));
    }
    modes_.push_back(std::move(mode));
  }

  /// Widens the errors of a sine by what a slightly nonlinear rig would do to it unseen.
  void allow_for_doubts(Measurement& found, const Family& family, Index k, Index column) const {
    const Sines& sines = family.sines;
    double doubt = 0;  // 1/s
    if (found.driven) {
      // A drive is steady, so what decay it shows is an error.
      if (found.decay.value * sines.span > -0.2)
        doubt = std::max(0.0, std::abs(found.decay.value) - 3 * found.decay.sigma);
    } else {
      // With less than one beat, it is unsure how two modes share their decay. If the other is too
      // unsure for a row, they may as well be one motion that friction stops.
      for (const Index j : family.members) {
        if (j == k || std::abs(sines.periods(j) - sines.periods(k)) >= 1.3 ||
            outlasts(family.sines, j, k, column))
          continue;
        doubt = std::max(doubt, std::abs(sines.decay(j) - sines.decay(k)) / 2);
        if (!is_clear(family.sines, j, column)) {
          doubt = std::max(doubt, std::abs(sines.omega(j) - sines.omega(k)) *
                                      std::min(1.0, sines.rms(j, column) / sines.rms(k, column)));
        }
      }
    }
    widen(found, doubt);
    // The sines that were dropped as no modes show how far it wanders.
    const double dropped = std::sqrt(std::max(0.0, sines.noise[column] - sines_.noise[column]));
    widen(found, 3 * dropped / (sines.rms(k, column) * sines.span));
  }

  /// A row for each column that follows a drive, and then one for the drive.
  void add_responses(const Family& family, Index k, Index source) {
    const MeasuredSines& sines = family.sines;
    const std::size_t first = modes_.size();
    for (Index c = 0; c < columns(); ++c) {
      if (c == source || !sines.shows(k, c)) continue;
      Measurement& found = modes_.emplace_back(as_sine(sines, k, c)).found;
      const auto [gain, phase] = sines.ratio(k, c, source);
      const double units = subject_->scale(c) / subject_->scale(source);
      found.driven = true;
      found.gain = {units * gain.value, units * gain.sigma};
      found.phase = phase;
      allow_for_doubts(found, family, k, c);
    }
    Measurement& drive = modes_.emplace_back(as_sine(sines, k, source)).found;
    drive.driven = true;
    allow_for_doubts(drive, family, k, source);
    // They are one sine, so what is in doubt in the drive's column is so in the others.
    for (Mode& mode : std::span(modes_).subspan(first)) {
      for (const auto number :
           {&Measurement::frequency, &Measurement::small_frequency, &Measurement::decay})
        (mode.found.*number).sigma = std::max((mode.found.*number).sigma, (drive.*number).sigma);
    }
  }

  const MeasureOptions* options_;
  std::optional<Lead> lead_;
  bool driven_;
  std::vector<bool> used_;
  double strongest_ = 0;          // RMS
  std::optional<Index> upright_;  // The column in which a swing's bob rises
  std::vector<Mode> modes_;
};

}  // namespace hooke::recording::detail
