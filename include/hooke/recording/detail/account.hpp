#pragma once

/// \file
/// The account of a whole record: its stretches, the modes of the best of them, and whether those
/// survive the others.

#include <hooke/recording/detail/constants.hpp>
#include <hooke/recording/detail/stretches.hpp>
#include <map>
#include <set>

namespace hooke::recording::detail {

/// The parts of a window that lie between pauses. A reading at a pause belongs to neither side.
inline std::vector<Window> between_pauses(Window window, std::vector<double> pauses) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::ranges::sort(pauses);
  std::vector<Window> parts;
  for (const double pause : pauses) {
    if (pause < window.from || pause > window.to) continue;
    if (pause > window.from) parts.push_back({window.from, std::nextafter(pause, -infinity)});
    window.from = std::nextafter(pause, infinity);
  }
  if (window.from < window.to) parts.push_back(window);
  return parts;
}

/// There must be at least one.
inline Window longest_of(const std::vector<Window>& parts) {
  return std::ranges::max(parts, {}, [](Window part) { return part.to - part.from; });
}

inline Warning paused(Window used) {
  return {"paused", text("the recording was paused, and the motion went on unseen; only ",
                         used.from, " to ", used.to, " s is used")};
}

inline Warning growing() {
  return {"growing",
          "the amplitude grows over the window: the motion is driven, or fed by another mode"};
}

inline void add_doubts(Mode& mode) {
  Measurement& found = mode.found;
  const auto warn = [&](const char* code, const auto&... words) {
    found.warnings.push_back({code, text(words...)});
  };
  const double duration = found.window.to - found.window.from;
  if (mode.doubled)
    warn("halved",
         "the readings rise and fall twice in each swing of a pendulum, so the frequency and decay "
         "given are the swing's, which are half of their own");
  if (found.explained < 0.8) {
    warn("not_one_sine", "the fitted motion explains only ", std::lround(100 * found.explained),
         "% of the readings; there is noise, or there are other modes or handling");
  }
  if (found.decay.value * duration < -0.1 && found.decay.value < -3 * found.decay.sigma)
    found.warnings.push_back(growing());
  if (duration * found.frequency.value < 4)
    warn("short", "the window holds fewer than four periods, so the results are rough");
  const std::span<const double> times = found.trace.times;
  if (median_interval(times.first(std::min<std::size_t>(times.size(), 10'000))) *
          found.frequency.value >
      0.25)
    warn("alias",
         "there are fewer than four readings to a period, so the frequency may be an alias of a "
         "faster motion");
}

/// How well a measurement knows its frequency.
inline double sharpness(const Measurement& found) {
  return found.frequency.value / std::max(found.frequency.sigma, 1e-7 * found.frequency.value);
}

/// Gives the modes of a window, or throws NoAnswer.
using ModeSource = std::function<std::vector<Mode>(const Occasion& occasion)>;

class Account {
 public:
  /// Divides the `parts` of a record, which are those between its pauses.
  Account(const Subject& subject, const std::vector<Window>& parts, InspectOptions ends)
      : paused_(parts.size() > 1) {
    for (const Window part : parts) {
      const Columns rows = subject.table.within(part, subject.leading);
      if (rows.rows() < 24 || !(rows.duration() > 0)) continue;
      const std::vector<Episode> found = episodes_of(rows);
      episodes_.insert(episodes_.end(), found.begin(), found.end());
    }
    find_drives(episodes_);
    reach(ends, parts);
  }

  /// The modes of the best free stretch, and then the drives. \throws NoAnswer
  std::vector<Mode> modes(const ModeSource& source) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < episodes_.size(); ++i) {
      if (episodes_[i].oscillates()) order.push_back(i);
    }
    std::ranges::sort(order, std::greater(), [&](std::size_t i) { return promise(i); });
    const std::size_t best = choose(order, source);
    const Episode& main = episodes_[best];
    std::vector<Mode> all = std::move(measured_[best]);
    rates_[best] = {all[0].found.frequency, all[0].found.decay};
    const Occasion known = knowing(all);
    for (int free = 0; const std::size_t i : order) {
      Episode& episode = episodes_[i];
      const bool slight =
          episode.kind == StretchKind::free && (episode.weight < 0.15 * main.weight || free > 3);
      if (i == best || !episode.oscillates() || episode.size < 0.03 * main.size || slight) continue;
      free += episode.kind == StretchKind::free ? 1 : 0;
      if (!find_drive(i, source, known) && !measured_.contains(i)) measure(i, source);
      bool stands = false;
      for (bool leads = true; Mode & other : measured_[i]) {
        const std::array rate{other.found.frequency, other.found.decay};
        if (add(all, std::move(other), leads, episode, main) && !std::exchange(stands, true))
          rates_[i] = rate;
        leads = false;
      }
      // What has no numbers is handling, unless it pumps up a motion that has.
      const bool pumps =
          episode.kind == StretchKind::driven && episode.fades_out && rates_.contains(i + 1);
      if (!stands && !pumps) doubted_.insert(i);
    }
    require_standing(best);
    for (std::size_t i = 0; i < episodes_.size(); ++i) {
      if (doubted_.contains(i)) episodes_[i].kind = StretchKind::handling;
      if (episodes_[i].size < 0.03 * main.size && i != best) episodes_[i].kind = StretchKind::rest;
    }
    finish(all);
    return all;
  }

  /// End to end, but for the pauses.
  [[nodiscard]] std::vector<Stretch> stretches() const {
    std::vector<Stretch> all;
    for (std::size_t i = 0; i < episodes_.size(); ++i) {
      const Episode& episode = episodes_[i];
      if (!all.empty() && !episode.oscillates() && all.back().kind == episode.kind &&
          all.back().window.to == episode.window.from) {
        all.back().window.to = episode.window.to;
        continue;
      }
      Stretch& stretch = all.emplace_back(Stretch{episode.window, episode.kind});
      if (const auto rate = rates_.find(i); rate != rates_.end())
        stretch = {episode.window, episode.kind, rate->second[0], rate->second[1]};
    }
    return all;
  }

  /// The weightiest window in which something oscillates undisturbed, even if it has no numbers.
  [[nodiscard]] std::optional<Window> undisturbed() const {
    const auto best = std::ranges::max_element(episodes_, {}, [](const Episode& episode) {
      return episode.oscillates() ? episode.weight : 0;
    });
    if (best == episodes_.end() || !best->oscillates()) return std::nullopt;
    return best->core;
  }

 private:
  /// Whether a good oscillation follows at once. A drive's end looks like that, and so does a push.
  [[nodiscard]] bool is_suspect(std::size_t i) const {
    if (i + 1 == episodes_.size()) return false;
    const Episode& next = episodes_[i + 1];
    return next.window.from == episodes_[i].window.to && next.oscillates() && next.share > 0.9 &&
           (episodes_[i].fades_out || (next.clean && next.periods() >= 8));
  }

  /// A free motion comes first, and one that may be a drive that is not yet known comes later.
  [[nodiscard]] double promise(std::size_t i) const {
    const Episode& episode = episodes_[i];
    const double trust =
        (episode.kind == StretchKind::driven ? 0.001 : 1) * (is_suspect(i) ? 0.05 : 1);
    return trust * episode.weight * std::sqrt(episode.duration()) * std::pow(episode.share, 4);
  }

  /// Returns whether the episode has any modes, which it keeps.
  bool measure(std::size_t i, const ModeSource& source) {
    Episode& episode = episodes_[i];
    std::vector<Mode>& found = measured_[i];
    try {
      found = source({episode.core, episode.frequency, episode.kind == StretchKind::driven});
      if (found[0].found.driven) episode.kind = StretchKind::driven;
    } catch (const NoAnswer& error) {
      if (!refusal_) refusal_ = error;
    }
    return !found.empty();
  }

  /// The episode to report. Handling may be larger than the motion, but is far less sharp.
  /// \throws NoAnswer
  std::size_t choose(const std::vector<std::size_t>& order, const ModeSource& source) {
    std::optional<std::size_t> best;
    const auto merit = [&](std::size_t i) {
      return promise(i) * std::sqrt(sharpness(measured_[i][0].found));
    };
    for (int tried = 0; const std::size_t i : order) {
      // Nothing is sharper than a long motion that leaves only noise.
      const bool sure = best && episodes_[*best].kind == StretchKind::free &&
                        episodes_[*best].clean && episodes_[*best].periods() > 20;
      if (best && (sure || tried > 7 || promise(i) < 0.02 * promise(*best))) break;
      ++tried;
      if (measure(i, source) && (!best || merit(i) > merit(*best))) best = i;
    }
    if (!best) throw refusal_.value_or(no_oscillation());
    return *best;
  }

  /// An occasion with the free ones among these modes as known.
  static Occasion knowing(const std::vector<Mode>& modes) {
    Occasion occasion{.driven = true};
    for (const Mode& mode : modes) {
      const Measurement& found = mode.found;
      if (found.driven || mode.doubled || occasion.modes.size() == 4) continue;
      occasion.modes.emplace_back(-found.decay.value, 2 * pi * found.frequency.value);
      occasion.errors.insert(occasion.errors.end(),
                             {found.decay.sigma, 2 * pi * found.frequency.sigma});
    }
    return occasion;
  }

  /// A drive sets the rig's modes ringing, and close to one it can be told from it only if that is
  /// known. Returns whether that has settled what the episode holds.
  bool find_drive(std::size_t i, const ModeSource& source, Occasion occasion) {
    Episode& episode = episodes_[i];
    const bool expected = episode.kind == StretchKind::driven;
    if (occasion.modes.empty() || !(expected || is_suspect(i))) return false;
    occasion.window = episode.core;
    occasion.frequency = episode.frequency;
    std::vector<Mode> found;
    try {
      found = source(occasion);
    } catch (const NoAnswer&) {
      found.clear();  // The known modes are all that it holds, or it is too rough to tell.
    }
    const auto is_steady_beside = [&](Pole mode) {
      return is_held_up(found[0].found.decay, -2 * mode.real(), episode.duration());
    };
    if (!expected && (found.empty() || found[0].size < 0.3 * episode.size ||
                      std::ranges::none_of(occasion.modes, is_steady_beside)))
      return false;
    episode.kind = StretchKind::driven;
    measured_[i] = std::move(found);
    return true;
  }

  /// An end that the user gave is that of the nearest oscillation. With both, there is one.
  void reach(InspectOptions ends, const std::vector<Window>& parts) {
    if (ends.from && ends.to && !parts.empty() &&
        std::ranges::none_of(episodes_, &Episode::oscillates)) {
      episodes_ = {{longest_of(parts), longest_of(parts), StretchKind::free}};
    }
    const auto extend = [&](bool back) {
      for (std::size_t n = 0; n < episodes_.size(); ++n) {
        const std::size_t i = back ? episodes_.size() - 1 - n : n;
        const Window part = back ? parts.back() : parts.front();
        if (!episodes_[i].oscillates()) continue;
        if (back && episodes_[i].core.from >= part.from) episodes_[i].core.to = part.to;
        if (!back && episodes_[i].core.to <= part.to) episodes_[i].core.from = part.from;
        return;
      }
    };
    if (ends.from) extend(false);
    if (ends.to) extend(true);
    given_ = ends.from && ends.to;
  }

  /// A few rough periods, amid motion as large that nothing explains, may be chance.
  void require_standing(std::size_t best) const {
    const Episode& main = episodes_[best];
    double unexplained = 0;
    for (std::size_t i = 0; i < episodes_.size(); ++i) {
      const Episode& episode = episodes_[i];
      if ((episode.kind == StretchKind::handling || doubted_.contains(i)) &&
          episode.size > 0.5 * main.size)
        unexplained += episode.duration();
    }
    // Noise that shakes a resonance makes a motion that swells and fades at random.
    const auto swells = std::ranges::count_if(episodes_, [&](const Episode& episode) {
      return episode.oscillates() && episode.trend.value * episode.duration() < -0.2 &&
             episode.size > 0.1 * main.size;
    });
    if (!given_ && swells >= 3 && main.scatter > 0.1 * main.size) {
      throw NoAnswer(
          text("the motion swells and fades again and again, so something shakes it, and no "
               "stretch shows its own decay; if one does, give its ends with from and to"));
    }
    if (!given_ && main.kind == StretchKind::free && main.fades_out && !main.clean &&
        episodes_[best + 1].grows() && !rates_.contains(best + 1)) {
      throw NoAnswer(
          text("the motion dies down until ", main.window.to,
               " s and then grows again with no push, so "
               "its decay is not its own; if it is free, give its ends with from and to"));
    }
    if (given_ || main.periods() >= 8 || main.share > 0.97 || unexplained < 2 * main.duration())
      return;
    throw NoAnswer(
        text("only ", main.window.from, " to ", main.window.to,
             " s looks like a free oscillation, and the rest of the record, which moves as "
             "much, does not bear it out; if it is one, give its ends with from and to"));
  }

  /// Adds a mode of another stretch, or tests the mode that it repeats. Returns whether it did
  /// either. \throws NoAnswer
  static bool add(std::vector<Mode>& all, Mode other, bool leads, const Episode& where,
                  const Episode& main) {
    const Measurement& theirs = other.found;
    const auto apart = [&](const Mode& mode) {
      return mode.found.driven != theirs.driven
                 ? 1.0
                 : std::abs(mode.found.frequency.value / theirs.frequency.value - 1);
    };
    Mode& same = *std::ranges::min_element(all, {}, apart);
    Measurement& ours = same.found;
    const double drift = std::abs(ours.small_frequency.value / ours.frequency.value - 1) +
                         std::abs(theirs.small_frequency.value / theirs.frequency.value - 1);
    const double errors =
        std::hypot(ours.frequency.sigma, theirs.frequency.sigma) / theirs.frequency.value;
    const bool repeats =
        apart(same) < (theirs.driven ? 0.001 : 0.02) + std::min(0.1, drift + 4 * errors);
    const bool is_sharp = sharpness(theirs) > std::min(3000.0, 0.03 * sharpness(all[0].found));
    if (theirs.driven) {
      const bool steady = std::abs(theirs.decay.value) * where.duration() < 0.15 ||
                          std::abs(theirs.decay.value) < 3 * theirs.decay.sigma;
      const bool stands = steady && theirs.explained > 0.9 && is_sharp && where.periods() >= 5;
      if (stands && (!repeats || ours.window.from == theirs.window.from))
        all.push_back(std::move(other));
      return stands;
    }
    if (where.kind != StretchKind::free)
      return false;  // A transient is a poorer view of the same modes.
    if (!repeats) {
      const bool stands = leads && is_sharp && theirs.explained > 0.9 && where.periods() >= 5;
      if (stands) all.push_back(std::move(other));
      return stands;
    }
    const auto excess = [](Measured a, Measured b) {
      return std::sqrt(
          std::max(0.0, square(a.value - b.value) - 16 * (square(a.sigma) + square(b.sigma))));
    };
    // A rate that depends on the amplitude may differ between pushes of different strength.
    const bool comparable = std::abs(std::log(other.size / same.size)) < 0.4;
    const double of_decay = comparable || ours.damping_law == DampingLaw::viscous
                                ? excess(ours.decay, theirs.decay)
                                : 0;
    const double of_frequency = std::min(excess(ours.frequency, theirs.frequency),
                                         excess(ours.small_frequency, theirs.small_frequency));
    if (of_decay == 0 && of_frequency == 0) return true;
    const std::string both =
        text("from ", ours.window.from, " s the motion has ", ours.frequency.value,
             " Hz and decays at ", ours.decay.value, " /s, but from ", theirs.window.from,
             " s it has ", theirs.frequency.value, " Hz and ", theirs.decay.value, " /s");
    if (&same == all.data() && comparable && where.weight > 0.5 * main.weight &&
        of_decay > 0.7 * std::max(ours.decay.value, theirs.decay.value) &&
        of_decay * main.duration() > 0.3)
      throw NoAnswer(both +
                     "; no one number holds for the record, so choose a part with from and to");
    const double share = where.weight / (where.weight + main.weight);
    ours.decay = widened(ours.decay, share * of_decay);
    for (Measured* frequency : {&ours.frequency, &ours.small_frequency})
      *frequency = widened(*frequency, share * of_frequency);
    if (std::ranges::count(ours.warnings, "stretches_differ", &Warning::code) == 0)
      ours.warnings.push_back(
          {"stretches_differ", both + "; the uncertainties are widened to allow for that"});
    return true;
  }

  void finish(std::vector<Mode>& all) const {
    const std::vector<Stretch> divided = stretches();
    for (Mode& mode : all) {
      Measurement& found = mode.found;
      set_period_and_q(found);
      if (found.driven) found.q.reset();
      if (!found.q) found.damping_law.reset();
      found.stretches = divided;
      if (paused_) found.trace.warnings.push_back(paused(found.window));
      add_doubts(mode);
      found.warnings.insert(found.warnings.begin(), found.trace.warnings.begin(),
                            found.trace.warnings.end());
    }
  }

  bool paused_;
  bool given_ = false;
  std::vector<Episode> episodes_;
  std::map<std::size_t, std::vector<Mode>> measured_;     // Empty for an episode that was refused
  std::map<std::size_t, std::array<Measured, 2>> rates_;  // The frequency and the decay
  std::set<std::size_t> doubted_;
  std::optional<NoAnswer> refusal_;
};

}  // namespace hooke::recording::detail
