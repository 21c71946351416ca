#pragma once

/// \file
/// The value of a parameter (the knob) at which energy is exchanged most completely, and soonest.
///
/// A scan brackets the peak of η and golden section narrows it. η is nearly flat on top, so the
/// search also finds the plateau on which it ties with the peak, and the quickest exchange there.
/// For a damped system the transfer takes the place of η throughout.

#include <hooke/analysis/ensemble.hpp>
#include <hooke/analysis/exchange.hpp>
#include <optional>
#include <string>

namespace hooke {

/// One run of a search.
struct Trial {
  double knob = 0;
  Exchange exchange{};
  std::string failure{};  ///< Why the run had no answer, if it had none
};

/// Where and how `find_resonance` looks.
struct ResonanceOptions {
  double from = 0;
  double to = 0;
  double tie = 0.01;   ///< An η this close to the peak's counts as equal.
  int points = 16;     ///< Of the first scan
  bool whole = false;  ///< The knob is a count: every whole value is tried, and nothing between.
  int threads = 0;     ///< Where the search makes the runs itself; 0 for one a core
  Progress progress{};
  bool by_transfer = false;  ///< Rank the runs by their transfer and not by η, as damping needs.
};

/// What `find_resonance` found.
struct [[nodiscard]] Resonance {
  Trial peak;                       ///< The largest η
  std::array<double, 2> plateau{};  ///< Where η ties with it; each edge is good to 1% of the width
  Trial best;                       ///< The shortest exchange time on the plateau
  std::vector<Trial> scan;          ///< Every run, in the order of the knob
  /// The codes are `edge`, `cut_short`, `no_exchange`, `died` and `failed_runs`.
  std::vector<Warning> warnings;
};

namespace detail {

/// Makes a trial at each knob, and hands them over in order.
using TrialRunner =
    std::function<void(std::span<const double> knobs, const std::function<void(Trial)>& take)>;

HOOKE_INLINE Resonance search_resonance(const TrialRunner& runner, const ResonanceOptions& options);

}  // namespace detail

/// Searches with `exchange_at(knob)`, which runs the model and measures its exchange. A run that
/// throws NoAnswer is left out, with a warning.
/// \throws BadInput, Cancelled, or NoAnswer if all of them do.
HOOKE_INLINE Resonance find_resonance(const std::function<Exchange(double)>& exchange_at,
                                      const ResonanceOptions& options);

/// Searches with `make(knob)`, which returns a `Run` whose observer has an `Exchange` for its
/// `result()`. The scan is then an ensemble, in SIMD lanes and on threads.
template <class Make>
  requires requires(const Make& make) {
    { make(0.0).observer.result() } -> std::same_as<Exchange>;
  }
Resonance find_resonance(const Make& make, const ResonanceOptions& options) {
  const auto together = [&](std::span<const double> knobs, const auto& take) {
    const auto knob = [&](Index i) { return knobs[static_cast<std::size_t>(i)]; };
    run_ensemble(
        std::ssize(knobs), [&](Index i) { return make(knob(i)); }, {.threads = options.threads},
        [&](const auto& run) {
          take({knob(run.index), run.result.failed() ? Exchange{} : run.observer->result(),
                run.result.message});
        });
  };
  return detail::search_resonance(together, options);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/analysis/detail/resonance-inl.hpp>
#endif
