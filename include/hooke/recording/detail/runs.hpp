#pragma once

/// \file
/// The modes of one run of any table: which of its columns are analysed together, and in which
/// order the rows come.

#include <hooke/recording/detail/account.hpp>

namespace hooke::recording::detail {

/// The part of a record that the options leave. \throws BadInput
inline Window span_within(Window all, const InspectOptions& options) {
  if (options.from && !(*options.from < all.to)) {
    throw BadInput("from",
                   text("from is ", *options.from, " s, but the recording ends at ", all.to, " s"));
  }
  all.from = std::max(all.from, options.from.value_or(all.from));
  if (options.to && !(*options.to > all.from)) {
    throw BadInput("to", text("to is ", *options.to, " s, but must be after ", all.from, " s"));
  }
  all.to = std::min(all.to, options.to.value_or(all.to));
  return all;
}


/// Modes of about the same strength rise in frequency, and a drive shares its response's number.
inline std::vector<Measurement> rows_of(std::vector<Mode> modes, const MeasureOptions& options, bool keep_first) {
  add_constants(modes, options);
  const auto weaker = std::ranges::find_if(modes, [&](const Mode& mode) {
    return mode.size < 0.5 * modes[0].size || mode.found.driven || mode.column != modes[0].column;
  });
  if (!keep_first) std::ranges::sort(modes.begin(), weaker, {}, [](const Mode& mode) { return mode.found.frequency.value; });
  std::vector<Measurement> rows;
  for (Mode& mode : modes) {
    mode.found.mode = rows.empty() ? 1 : rows.back().mode + (rows.back().gain ? 0 : 1);
    rows.push_back(std::move(mode.found));
  }
  return rows;
}

/// \throws BadInput, or NoAnswer
inline std::vector<Mode> modes_together(std::span<const Trace* const> traces, const MeasureOptions& options) {
  std::vector<Trace> copies;
  for (const Trace* trace : traces) drop_spikes(copies.emplace_back(*trace));
  const Subject subject(std::move(copies));
  const InspectOptions ends{options.from, options.to};
  const Vector<double>& times = subject.table.times;
  const Window span = span_within({times[0], times[times.size() - 1]}, ends);
  return Account(subject, between_pauses(span, subject.traces[0].pauses), ends)
      .modes([&](const Occasion& occasion) {
        return ModeFinder(subject, occasion, options, {}).modes();
      });
}

/// \throws BadInput
inline void require_readings(const Trace& trace) {
  if (trace.times.empty() || trace.times.size() != trace.values.size() || !std::ranges::is_sorted(trace.times) ||
      !std::ranges::all_of(trace.times, [](double time) { return std::isfinite(time); }))
    throw BadInput("recording", "each channel needs readings, with a rising time for each");
  if (!std::ranges::all_of(trace.values, [](double value) { return std::abs(value) < 1e100; }))
    throw BadInput("values", "a trace's values must be finite");
}

/// A logger saves a position with its velocity and acceleration, and a tracker with its pixels.
/// Such columns, and those of no known kind, count only if the others show nothing.
inline bool is_second_hand(const Trace& trace, std::span<const Trace* const> all, const MeasureOptions& options) {
  using enum Quantity;
  if (is_named_drive(trace, options)) return false;
  return std::ranges::any_of(all, [&](const Trace* other) {
    if (is_named_drive(*other, options)) return false;
    if (other->quantity == trace.quantity) return trace.unit.empty() && !other->unit.empty();
    if (trace.quantity == unknown) return all.size() > 2 && rank_of(*other) < rank_of(trace);
    if (trace.quantity == angle) return trace.unit.empty() && other->quantity == position;
    return rank_of(trace) > 4 && rank_of(*other) < rank_of(trace) && other->quantity != unknown && other->quantity != force;
  });
}

/// Whether most of a trace's times are another's too.
inline bool shares_clock(const Trace& trace, const Trace& other) {
  if (trace.times == other.times) return true;
  std::vector<double> shared;
  std::ranges::set_intersection(trace.times, other.times, std::back_inserter(shared));
  return 10 * shared.size() > 7 * std::max(trace.times.size(), other.times.size());
}

/// Whether a mode of some further columns is one that is known, or a harmonic of it.
inline bool repeats(const Mode& mode, const Mode& known) {
  const Measurement& found = mode.found;
  const Measured f = known.found.frequency;
  const double n = std::round(found.frequency.value / f.value);
  const double drift = std::min(0.1, std::abs(f.value / known.found.small_frequency.value - 1));
  return found.explained < 0.8 ||
         (n >= 1 && n <= 3 && !found.gain &&
          std::abs(found.frequency.value / (n * f.value) - 1) < 0.005 + drift / 2 + 3 * std::min(found.frequency.sigma / f.value, 0.01));
}

/// The modes of one run or object. Up to four columns are fitted together, so that the time stays
/// linear in their number. \throws BadInput, or NoAnswer
inline std::vector<Measurement> measure_run(const std::vector<const Trace*>& traces, const MeasureOptions& options) {
  std::vector<std::pair<const Trace*, double>> sizes;
  for (const Trace* trace : traces) {
    require_readings(*trace);
    sizes.emplace_back(trace, activity(trace->values));
  }
  std::array<std::vector<const Trace*>, 2> tiers;
  for (const auto& each : sizes) {
    const bool faint = std::ranges::any_of(sizes, [&](const auto& other) {
      return is_like(*each.first, *other.first) && each.second < 0.003 * other.second;
    });
    if (each.second > 0 || traces.size() == 1)
      tiers.at(faint || is_second_hand(*each.first, traces, options) ? 1 : 0).push_back(each.first);
  }
  std::vector<Mode> modes;
  std::optional<NoAnswer> refusal;
  for (std::vector<const Trace*>& waiting : tiers) {
    std::ranges::stable_sort(waiting, {}, [](const Trace* trace) { return rank_of(*trace); });
    for (const bool needed = modes.empty(); needed && !waiting.empty();) {
      std::vector<const Trace*> group;
      std::erase_if(waiting, [&](const Trace* trace) {
        const bool joins = group.empty() || (group.size() < 4 && shares_clock(*trace, *group[0]));
        if (joins) group.push_back(trace);
        return joins;
      });
      // One restless column must not hide what the others show.
      std::vector<std::vector<const Trace*>> tries{group};
      for (std::size_t i = 0; i < tries.size(); ++i) {
        try {
          const auto known = std::ssize(modes);
          for (Mode& mode : modes_together(tries[i], options)) {
            if (std::none_of(modes.begin(), modes.begin() + known, [&](const Mode& other) { return repeats(mode, other); }))
              modes.push_back(std::move(mode));
          }
        } catch (const NoAnswer& error) {
          if (!refusal) refusal = error;
          for (std::size_t c = 0; i == 0 && group.size() > 1 && c < group.size(); ++c) tries.push_back({group[c]});
        }
      }
    }
  }
  if (modes.empty()) throw refusal.value_or(no_oscillation());
  return rows_of(std::move(modes), options, false);
}

}  // namespace hooke::recording::detail
