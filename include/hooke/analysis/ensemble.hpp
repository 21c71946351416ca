#pragma once

/// \file
/// Many runs at once: eight to a batch, one in each SIMD lane, with the batches on a pool of
/// threads.
///
/// A run's batch depends on its index alone, so the results are the same for any number of threads,
/// and however the work is cut up or shared among processes.

#include <hooke/analysis/detail/batch.hpp>
#include <hooke/core/detail/in_order.hpp>
#include <memory>

namespace hooke {

/// One run of an ensemble, with the arguments of `simulate`. Its observer is called on any thread.
template <detail::Runnable Model, class Observer>
struct Run {
  Model model;
  StateOf<Model> start;
  RunOptions options;
  Observer observer;
};

/// The part of an ensemble that one call is to do; by default, all of it.
struct Share {
  Index first = 0;  ///< The runs before this one are done already.
  int part = 0;     ///< Which of the `parts` processes this is
  int parts = 1;

  /// The process that makes a run.
  [[nodiscard]] int owner(Index run) const {
    return static_cast<int>(run / Index{detail::batch_size} % parts);
  }
};

/// How `run_ensemble` makes its runs.
struct EnsembleOptions {
  int threads = 0;  ///< 0 for one a core
  Share share{};
  Progress progress{};
};

/// How one run of an ensemble ended.
template <class Observer>
struct Finished {
  Index index = 0;
  RunResult result{};
  std::optional<Observer> observer{};  ///< As the run left it; empty if the run was refused
};

/// Makes `count` runs with `make(index)`, which returns a `Run` and may be called on any thread.
/// Calls `report(finished)` for each, in order and on the caller's thread; it may return false to
/// stop. A run that fails, or whose `make` throws an `Error`, is reported and spoils no other.
/// A model that is not `Gatherable` still gets the threads.
/// \throws BadInput for bad options, or Cancelled
template <std::invocable<Index> Make, class Report>
void run_ensemble(Index count, const Make& make, const EnsembleOptions& options, Report report) {
  using Model = decltype(make(count).model);
  using Observer = decltype(make(count).observer);
  using Member = detail::BatchMember<Model, Observer>;
  constexpr auto width = Index{detail::batch_size};
  const Share& share = options.share;
  detail::require("threads", options.threads, "", {0, 1024}, true);
  detail::require("parts", share.parts, "", {1, 1e9});
  detail::require("part", share.part, "", {0, share.parts - 1.0});
  detail::require("first", static_cast<double>(share.first), "", {0, static_cast<double>(count)});

  Index first_batch = share.first / width;
  while (share.owner(first_batch * width) != share.part) ++first_batch;
  const Index batches =
      share.first == count
          ? 0
          : ((count + width - 1) / width - first_batch + share.parts - 1) / share.parts;

  // Runs that share no lanes go to the threads one by one.
  constexpr Index cuts = Gatherable<Model, Lanes<detail::lanes_for<Model>>> ? 1 : width;
  const auto work = [&](Index piece, const std::atomic<bool>& cancelled) {
    const Index begin = (first_batch + piece / cuts * share.parts) * width + piece % cuts;
    const Index end = std::min(begin + width / cuts, count);
    if (end <= std::max(begin, share.first)) return std::vector<Finished<Observer>>();
    std::vector<Finished<Observer>> ends(static_cast<std::size_t>(end - begin));
    std::vector<std::unique_ptr<Member>> members(ends.size());
    std::vector<Member*> made;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      ends[i].index = begin + static_cast<Index>(i);
      try {
        members[i] = std::make_unique<Member>(make(ends[i].index));
        made.push_back(members[i].get());
      } catch (const Error& error) {
        ends[i].result = {.outcome = Outcome::refused, .message = error.what()};
      }
    }
    detail::finish_batch(made, cancelled);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if (!members[i]) continue;
      ends[i].result = members[i]->result();
      ends[i].observer.emplace(std::move(members[i]->observer));
    }
    return ends;
  };
  detail::in_order(
      batches * cuts, options.threads, work, [&](const std::vector<Finished<Observer>>& ends) {
        if (ends.empty()) return true;
        for (const Finished<Observer>& end : ends) {
          if (end.index >= share.first && !detail::wants_more(report, end)) return false;
        }
        detail::report_progress(options.progress, static_cast<double>(ends.back().index + 1) /
                                                      static_cast<double>(count));
        return true;
      });
}

}  // namespace hooke
