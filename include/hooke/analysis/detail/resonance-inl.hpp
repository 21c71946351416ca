#pragma once

#include <hooke/analysis/resonance.hpp>
#include <hooke/solve/golden_section.hpp>

namespace hooke {
namespace detail {

class ResonanceSearch {
 public:
  ResonanceSearch(TrialRunner runner, ResonanceOptions options)
      : runner_(std::move(runner)), options_(std::move(options)) {
    require("from", options_.from, "", {-1e300, 1e300}, options_.whole);
    require("to", options_.to, "", {-1e300, 1e300}, options_.whole);
    require("tie", options_.tie, "", {1e-9, 1});
    require("points", options_.points, "", {3, 1e5});
    if (options_.to <= options_.from) {
      throw BadInput("to",
                     text("to is ", options_.to, ", but must be above from, ", options_.from));
    }
    if (options_.whole) {
      require("to", options_.to, "", {options_.from, options_.from + 1e5});
      options_.points = static_cast<int>(options_.to - options_.from) + 1;
    }
  }

  Resonance run() {
    Resonance found;
    scan();
    const bool refine = !options_.whole && has_exchange();
    if (refine)
      narrow(highest(), shortfall_, {1e-5 * (options_.to - options_.from), options_.tie / 20});
    level_ = -shortfall_(trials_[highest()]) - options_.tie;
    if (refine) {
      find_edge(false);
      find_edge(true);
      const auto [low, high] = plateau();
      const std::size_t at = quickest();
      if (at != low && at != high) {
        narrow(at, delay,
               {0.02 * (trials_[high].knob - trials_[low].knob), 5e-4 * delay(trials_[at])});
      }
    }
    found.peak = trials_[highest()];
    found.plateau = {trials_[plateau().first].knob, trials_[plateau().second].knob};
    found.best = trials_[quickest()];
    found.warnings = warnings();
    detail::report_progress(options_.progress, 1);
    found.scan = std::move(trials_);
    return found;
  }

 private:
  using Cost = double (*)(const Trial&);

  template <double Exchange::* Measure>
  static double negated(const Trial& trial) {
    return trial.failure.empty() ? -(trial.exchange.*Measure) : 1;
  }
  static double delay(const Trial& trial) {
    return trial.failure.empty() ? trial.exchange.time : 1e300;
  }

  /// Damping takes most of the energy even at a resonance, so a small transfer still counts.
  [[nodiscard]] bool has_exchange() const {
    return -shortfall_(trials_[highest()]) >
           ExchangeMeter::threshold / (options_.by_transfer ? 10 : 1);
  }

  void report_progress() const {
    const auto done = static_cast<double>(trials_.size());
    const double expected = options_.points + (options_.whole ? 0 : 16);
    detail::report_progress(options_.progress, done / std::max(expected, done + 1));
  }

  const Trial& evaluate(double knob) {
    auto at = std::ranges::lower_bound(trials_, knob, {}, &Trial::knob);
    runner_({&knob, 1}, [&](Trial trial) { at = trials_.insert(at, std::move(trial)); });
    report_progress();
    return *at;
  }

  void scan() {
    const double spacing = (options_.to - options_.from) / (options_.points - 1);
    std::vector<double> knobs;
    for (int i = 0; i + 1 < options_.points; ++i) knobs.push_back(options_.from + i * spacing);
    knobs.push_back(options_.to);
    report_progress();
    runner_(knobs, [&](Trial trial) {
      trials_.push_back(std::move(trial));
      report_progress();
    });
    if (const Trial& top = trials_[highest()]; !top.failure.empty()) {
      throw NoAnswer("every run of the search failed; the first: " + top.failure);
    }
  }

  /// The index of the cheapest trial from `first` to `last`.
  [[nodiscard]] std::size_t cheapest(Cost cost, std::size_t first, std::size_t last) const {
    std::size_t best = first;
    for (std::size_t i = first; i <= last; ++i) {
      if (cost(trials_[i]) < cost(trials_[best])) best = i;
    }
    return best;
  }
  [[nodiscard]] std::size_t highest() const { return cheapest(shortfall_, 0, trials_.size() - 1); }
  [[nodiscard]] std::size_t quickest() const {
    return cheapest(delay, plateau().first, plateau().second);
  }

  /// The outermost trials that tie with the peak, with no gap between them.
  [[nodiscard]] std::pair<std::size_t, std::size_t> plateau() const {
    std::size_t low = highest();
    std::size_t high = low;
    while (low > 0 && -shortfall_(trials_[low - 1]) >= level_) --low;
    while (high + 1 < trials_.size() && -shortfall_(trials_[high + 1]) >= level_) ++high;
    return {low, high};
  }

  /// Golden section between the neighbours of one trial. Its probes join the trials.
  void narrow(std::size_t at, Cost cost, const GoldenSectionOptions& until) {
    const auto known = [&](std::size_t i) { return Evaluation{trials_[i].knob, cost(trials_[i])}; };
    (void)golden_section([&](double knob) { return cost(evaluate(knob)); },
                         known(at > 0 ? at - 1 : at), known(at),
                         known(std::min(at + 1, trials_.size() - 1)), until);
  }

  void find_edge(bool upper) {
    const auto [low, high] = plateau();
    if (upper ? high + 1 == trials_.size() : low == 0) return;
    // The square root of the drop from the peak is nearly linear, which suits the secant.
    const auto margin = [&](const Trial& trial) {
      return sqrt(positive_part(level_ + options_.tie + shortfall_(trial))) - sqrt(options_.tie);
    };
    const Trial& inside = trials_[upper ? high : low];
    const Trial& outside = trials_[upper ? high + 1 : low - 1];
    const double width =
        std::max(trials_[high].knob - trials_[low].knob, 1e-3 * abs(outside.knob - inside.knob));
    (void)bisect([&](double knob) { return margin(evaluate(knob)); },
                 Evaluation{inside.knob, margin(inside)}, Evaluation{outside.knob, margin(outside)},
                 0.01 * width);
  }

  [[nodiscard]] std::vector<Warning> warnings() const {
    std::vector<Warning> list;
    const Trial& peak = trials_[highest()];
    if (peak.exchange.cut_short || trials_[quickest()].exchange.cut_short) {
      list.push_back({"cut_short",
                      "the time limit cut the exchange short, so this is not yet the "
                      "resonance; allow a longer duration"});
    } else if (!has_exchange()) {
      list.push_back({"no_exchange", text("there is no exchange to speak of in this range: ",
                                          options_.by_transfer ? "transfer" : "eta",
                                          " reaches only ", -shortfall_(peak))});
    }
    if (peak.exchange.died) {
      list.push_back({"died", text("eta reaches ", peak.exchange.eta,
                                   " only because the motion dies away: the transfer is ",
                                   peak.exchange.transfer,
                                   " of the start's energy; use a larger start or less damping")});
    }
    if (const auto [low, high] = plateau(); low == 0 || high + 1 == trials_.size()) {
      const bool at_peak = highest() == 0 || highest() + 1 == trials_.size();
      list.push_back({"edge", text("the ", at_peak ? "peak lies on" : "plateau reaches",
                                   " the edge of the range, and may go on ",
                                   (at_peak ? highest() : low) == 0 ? "below" : "above", " it")});
    }
    const auto failed = [](const Trial& trial) { return !trial.failure.empty(); };
    if (const auto first = std::ranges::find_if(trials_, failed); first != trials_.end()) {
      list.push_back({"failed_runs",
                      text(std::ranges::count_if(trials_, failed),
                           " runs failed; with the knob at ", first->knob, ": ", first->failure)});
    }
    return list;
  }

  TrialRunner runner_;
  ResonanceOptions options_;
  Cost shortfall_ = options_.by_transfer ? negated<&Exchange::transfer> : negated<&Exchange::eta>;
  std::vector<Trial> trials_;
  double level_ = 0;  // the lowest η that ties
};

HOOKE_INLINE Resonance search_resonance(const TrialRunner& runner,
                                        const ResonanceOptions& options) {
  return ResonanceSearch(runner, options).run();
}

}  // namespace detail

HOOKE_INLINE Resonance find_resonance(const std::function<Exchange(double)>& exchange_at,
                                      const ResonanceOptions& options) {
  const auto one_by_one = [&](std::span<const double> knobs, const auto& take) {
    for (const double knob : knobs) {
      Trial trial{knob};
      try {
        trial.exchange = exchange_at(knob);
      } catch (const Cancelled&) {
        throw;
      } catch (const NoAnswer& error) {
        trial.failure = error.what();
      }
      take(std::move(trial));
    }
  };
  return detail::search_resonance(one_by_one, options);
}

}  // namespace hooke
