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
inline std::vector<Measurement> rows_of(std::vector<Mode> modes, const MeasureOptions& options,
                                        bool keep_first) {
  add_constants(modes, options);
  const auto weaker = std::ranges::find_if(modes, [&](const Mode& mode) {
    return mode.size < 0.5 * modes[0].size || mode.found.driven || mode.column != modes[0].column;
  });
  if (!keep_first)
    std::ranges::sort(modes.begin(), weaker, {},
                      [](const Mode& mode) { return mode.found.frequency.value; });
  std::vector<Measurement> rows;
  for (Mode& mode : modes) {
    mode.found.mode = rows.empty() ? 1 : rows.back().mode + (rows.back().gain ? 0 : 1);
    rows.push_back(std::move(mode.found));
  }
  return rows;
}

/// \throws BadInput, or NoAnswer
inline std::vector<Mode> modes_together(std::span<const Trace* const> traces,
                                        const MeasureOptions& options) {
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
  if (trace.times.empty() || trace.times.size() != trace.values.size() ||
      !std::ranges::is_sorted(trace.times) ||
      !std::ranges::all_of(trace.times, [](double time) { return std::isfinite(time); }))
    throw BadInput("recording", "each channel needs readings, with a rising time for each");
  if (!std::ranges::all_of(trace.values, [](double value) { return std::abs(value) < 1e100; }))
    throw BadInput("values", "a trace's values must be finite");
}

/// A logger saves a position with its velocity and acceleration, and a tracker with its pixels.
/// Such columns, and those of no known kind, count only if the others show nothing.
inline bool is_second_hand(const Trace& trace, std::span<const Trace* const> all,
                           const MeasureOptions& options) {
  using enum Quantity;
  if (is_named_drive(trace, options)) return false;
  return std::ranges::any_of(all, [&](const Trace* other) {
    if (is_named_drive(*other, options)) return false;
    if (other->quantity == trace.quantity) return trace.unit.empty() && !other->unit.empty();
    if (trace.quantity == unknown) return all.size() > 2 && rank_of(*other) < rank_of(trace);
    if (trace.quantity == angle) return trace.unit.empty() && other->quantity == position;
    return rank_of(trace) > 4 && rank_of(*other) < rank_of(trace) && other->quantity != unknown &&
           other->quantity != force;
  });
}

/// Whether most of a trace's times are another's too.
inline bool shares_clock(const Trace& trace, const Trace& other) {
  if (trace.times == other.times) return true;
  std::vector<double> shared;
  std::ranges::set_intersection(trace.times, other.times, std::back_inserter(shared));
  return 10 * shared.size() > 7 * std::max(trace.times.size(), other.times.size());
}

/// Whether a mode of some further columns adds nothing to those that are known: it is rough, or
/// lies at one of them, at a harmonic, or at a sum or difference.
inline bool repeats(const Mode& mode, std::span<const Mode> known) {
  const Measurement& found = mode.found;
  if (known.empty()) return false;
  if (found.explained < 0.8 ||
      sharpness(found) < std::min(3000.0, 0.03 * sharpness(known[0].found)))
    return true;
  const double f = found.frequency.value;
  return !found.gain && std::ranges::any_of(known, [&](const Mode& one) {
    const Measured own = one.found.frequency;
    const double drift = std::min(0.1, std::abs(own.value / one.found.small_frequency.value - 1));
    const double slack = f * (0.005 + drift / 2) + 3 * std::min(found.frequency.sigma, 0.01 * f);
    const auto is_at = [&](double frequency) { return std::abs(f - frequency) < slack; };
    return is_at(own.value) || is_at(3 * own.value) ||
           std::ranges::any_of(known, [&](const Mode& other) {
             return is_at(own.value + other.found.frequency.value) ||
                    is_at(own.value - other.found.frequency.value);
           });
  });
}

/// A stable sort. Clang warns of what GCC 12's own calls.
template <class Item, class Key>
void sort_keeping_ties(std::vector<Item>& items, const Key& key) {
  std::multimap<std::invoke_result_t<Key, Item>, Item> sorted;
  for (Item& item : items) {
    const auto place = key(item);
    sorted.emplace(place, std::move(item));
  }
  for (std::size_t i = 0; auto& entry : sorted) items[i++] = std::move(entry.second);
}

/// The modes of each group of up to four columns, which keeps the time linear in their number.
inline std::vector<std::vector<Mode>> modes_in_groups(std::vector<const Trace*> waiting,
                                                      const MeasureOptions& options,
                                                      std::optional<NoAnswer>& refusal) {
  std::vector<std::vector<Mode>> found;
  const auto gives_modes = [&](std::span<const Trace* const> group) {
    try {
      found.push_back(modes_together(group, options));
      return true;
    } catch (const NoAnswer& error) {
      if (!refusal) refusal = error;
      return false;
    }
  };
  sort_keeping_ties(waiting, [](const Trace* trace) { return rank_of(*trace); });
  while (!waiting.empty()) {
    std::vector<const Trace*> group;
    std::erase_if(waiting, [&](const Trace* trace) {
      const bool joins = group.empty() || (group.size() < 4 && shares_clock(*trace, *group[0]));
      if (joins) group.push_back(trace);
      return joins;
    });
    if (gives_modes(group) || group.size() == 1) continue;
    // One restless column must not hide what the others show, unless it is what moves them.
    if (std::ranges::any_of(group,
                            [&](const Trace* trace) { return is_named_drive(*trace, options); }))
      continue;
    for (const Trace* const& trace : group) gives_modes({&trace, 1});
  }
  return found;
}

/// The modes of one run or object. \throws BadInput, or NoAnswer
inline std::vector<Measurement> measure_run(const std::vector<const Trace*>& traces,
                                            const MeasureOptions& options) {
  std::vector<std::pair<const Trace*, double>> sizes;
  for (const Trace* trace : traces) {
    require_readings(*trace);
    sizes.emplace_back(trace, activity(trace->values));
  }
  std::array<std::vector<const Trace*>, 2> tiers;
  for (const auto& each : sizes) {
    const bool faint = std::ranges::any_of(sizes, [&](const auto& other) {
      return is_like(*each.first, *other.first) && each.second < 0.002 * other.second;
    });
    if (each.second > 1e-10 * std::abs(each.first->values[0]) || traces.size() == 1)
      tiers.at(faint || is_second_hand(*each.first, traces, options) ? 1 : 0).push_back(each.first);
  }
  std::optional<NoAnswer> refusal;
  std::vector<std::vector<Mode>> groups = modes_in_groups(tiers[0], options, refusal);
  if (groups.empty()) groups = modes_in_groups(tiers[1], options, refusal);
  if (groups.empty()) throw refusal.value_or(no_oscillation());
  // The clearest comes first, but a little more sharpness is no reason to change the order.
  sort_keeping_ties(groups, [](const std::vector<Mode>& group) {
    return std::pair(group[0].found.driven, -std::min(sharpness(group[0].found), 1e4));
  });
  std::vector<Mode> modes;
  for (std::vector<Mode>& group : groups) {
    const std::size_t known = modes.size();
    for (Mode& mode : group) {
      if (!repeats(mode, std::span(modes).first(known))) modes.push_back(std::move(mode));
    }
  }
  return rows_of(std::move(modes), options, false);
}

}  // namespace hooke::recording::detail
