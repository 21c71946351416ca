#pragma once

/// \file
/// Measures each distinct oscillation of a file once.
///
/// A logger saves a position with its velocity and acceleration, and a tracked bob rises twice for
/// each swing. Such columns repeat one motion, so only the one that shows it best is kept.

#include <hooke/recording/measure.hpp>
#include <map>

namespace hooke::recording {
namespace detail {

/// Lower for the quantities that are measured directly, and higher for those derived from them.
inline int rank_of(const Trace& trace) {
  constexpr std::array ranks{4, 1, 2, 6, 7, 5, 3};
  return trace.quantity == Quantity::angle && !trace.unit.empty()
             ? 0
             : ranks.at(static_cast<std::size_t>(trace.quantity));
}

/// Whether `other` is at `multiple` times the frequency of `lead`.
inline bool keeps_step(const Measurement& other, const Measurement& lead, double multiple) {
  const double f = multiple * lead.frequency.value;
  const double drift =
      std::min(0.1, std::abs(lead.frequency.value / lead.small_frequency.value - 1));
  return std::abs(other.frequency.value - f) <
         (0.005 + drift / 2) * f + 3 * std::min(other.frequency.sigma, 0.01 * f);
}

/// A harmonic is small beside its fundamental, or dies away as its square.
inline bool is_harmonic(const Measurement& other, const Measurement& lead) {
  const bool weaker = other.trace.quantity != lead.trace.quantity ||
                      other.amplitude.value < 0.6 * lead.amplitude.value;
  const bool as_square = std::abs(other.decay.value - 2 * lead.decay.value) <
                         0.5 * std::abs(lead.decay.value) + 3 * other.decay.sigma;
  return lead.explained > 0.5 && (keeps_step(other, lead, 2) || keeps_step(other, lead, 3)) &&
         (weaker || as_square);
}

/// The distinct oscillations among the traces of one run or object, the clearest first.
inline std::vector<Measurement> distinct_motions(std::vector<const Trace*> traces,
                                                 const MeasureOptions& options,
                                                 std::optional<NoAnswer>& refusal) {
  std::ranges::sort(traces, {},
                    [](const Trace* trace) { return std::pair(rank_of(*trace), trace); });
  std::vector<std::pair<Measurement, const Trace*>> all;
  const MeasureOptions plain =
      traces.size() == 1 ? options : MeasureOptions{options.from, options.to};
  for (const Trace* trace : traces) {
    // Columns that were derived, or are of no known kind, count only if the others show nothing.
    if (!all.empty() && rank_of(*trace) > 3 && rank_of(*trace) > rank_of(all[0].first.trace)) break;
    try {
      all.emplace_back(measure_trace(*trace, plain, MotionKind::unknown, traces.size() > 1), trace);
    } catch (const NoAnswer& error) {
      if (!refusal) refusal = error;
    }
  }
  std::ranges::sort(all, {}, [](const auto& each) {
    const Measurement& m = each.first;
    return std::tuple(m.explained < 0.8, rank_of(m.trace),
                      -m.amplitude.value * std::sqrt(m.explained * (m.window.to - m.window.from)),
                      each.second);
  });

  std::vector<Measurement> kept;
  for (const auto& each : all) {
    const Measurement& found = each.first;
    const auto any = [&](const auto& holds) {
      return std::ranges::any_of(
          all, [&](const auto& sibling) { return &sibling != &each && holds(sibling.first); });
    };
    const bool repeats = std::ranges::any_of(kept, [&](const Measurement& lead) {
      const bool faint = found.trace.quantity == lead.trace.quantity &&
                         found.amplitude.value < 0.05 * lead.amplitude.value;
      return keeps_step(found, lead, 1) || faint || found.explained < 0.8;
    });
    if (repeats || any([&](const Measurement& sibling) { return is_harmonic(found, sibling); }))
      continue;
    const bool swing =
        found.trace.quantity == Quantity::position && any([&](const Measurement& sibling) {
          return sibling.trace.quantity == Quantity::position && is_harmonic(sibling, found) &&
                 keeps_step(sibling, found, 2);
        });
    MotionKind kind = all.size() > 1 ? MotionKind::one_of_several : MotionKind::unknown;
    if (swing) kind = MotionKind::swing;
    kept.push_back(traces.size() > 1 ? measure_trace(*each.second, options, kind) : found);
  }
  for (Measurement& found : kept) {
    if (kept.size() > 1 && (found.gravity || found.spring_k))
      found.warnings.push_back({"several_motions",
                                "the file shows several motions; gravity holds only for a swing, "
                                "and spring_k only for a bounce, so choose one with --column"});
  }
  return kept;
}

}  // namespace detail

/// One measurement for each distinct oscillation of each run. A run in which nothing oscillates is
/// named in a warning. \throws BadInput, or NoAnswer if nothing does in any.
inline std::vector<Measurement> measure(const Dataset& dataset,
                                        const MeasureOptions& options = {}) {
  static_cast<void>(validated(options));
  std::vector<Measurement> all;
  std::vector<Warning> skipped;
  std::exception_ptr refusal;
  const auto attempt = [&](const std::string& run, const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      if (!refusal) refusal = std::current_exception();
      skipped.push_back({"run_skipped", detail::text("'", run, "' is left out: ", error.what())});
    }
  };
  for (const Recording& recording : dataset.recordings)
    attempt(recording.run, [&] { all.push_back(measure(recording, options)); });

  std::map<std::string_view, std::vector<const Trace*>> runs;
  for (const Trace& trace : dataset.traces) runs[trace.run].push_back(&trace);
  for (const Trace& trace : dataset.traces) {
    if (runs[trace.run].front() != &trace) continue;
    attempt(trace.run, [&] {
      std::optional<NoAnswer> why;
      std::vector<Measurement> found = detail::distinct_motions(runs[trace.run], options, why);
      if (found.empty()) throw why.value_or(detail::no_oscillation());
      std::ranges::move(found, std::back_inserter(all));
    });
  }
  if (all.empty() && refusal) std::rethrow_exception(refusal);
  if (all.empty()) throw BadInput("dataset", "the dataset holds no readings");
  std::ranges::move(skipped, std::back_inserter(all[0].warnings));
  return all;
}

}  // namespace hooke::recording
