#pragma once

/// \file
/// A few runs that advance together, one to a SIMD lane.
///
/// Each run keeps its own `Simulation`, with its own step, samples and audit. The lanes only take
/// its blocks of steps for it. So a run that fails is replayed and diagnosed alone, like any other.

#include <atomic>
#include <hooke/core/gather.hpp>
#include <hooke/integrate/any_stepper.hpp>
#include <hooke/integrate/simulate.hpp>
#include <vector>

namespace hooke {

/// One run of an ensemble. The observer is called as `simulate` calls it, on any thread.
template <System Model, class Observer>
struct Run {
  Model model;
  StateOf<Model> start;
  Schedule schedule;
  Observer observer;
};

namespace detail {

/// It is the same on every processor, so that a sweep is cut into the same batches everywhere.
inline constexpr std::size_t batch_size = 8;

template <class Model, class Observer>
class BatchMember {
 public:
  BatchMember(Run<Model, Observer> run, Integrator integrator)
      : observer(std::move(run.observer)),
        simulation_(AnyStepper(run.model, integrator), std::move(run.start), run.schedule,
                    Simulation<AnyStepper<Model>>::Role::in_ensemble) {
    stopped_ = !simulation_.result().failed() && !wants_more(observer, 0.0, simulation_.state());
  }

  [[nodiscard]] const Model& model() const { return simulation_.model(); }
  [[nodiscard]] double time() const { return simulation_.time(); }
  [[nodiscard]] bool is_running() const {
    return !stopped_ && simulation_.result().outcome == Outcome::running;
  }

  /// A run that has had to shorten its step a lot would hold the others up.
  [[nodiscard]] bool keeps_up() const {
    return is_running() && simulation_.run_.budget.halvings <= 2;
  }

  /// Begins a block. The caller must take its steps in `state()`, and then call `end_block`.
  auto begin_block() { return simulation_.fixed_.begin_block(simulation_.run_); }
  StateOf<Model>& state() { return simulation_.run_.state; }
  /// Returns false if the run has set its state back.
  bool end_block() {
    const bool stands = simulation_.fixed_.end_block(simulation_.run_);
    if (stands && simulation_.fixed_.is_at_sample()) observe();
    return stands;
  }

  void finish_alone(const std::atomic<bool>& cancelled) {
    while (is_running() && !cancelled.load(std::memory_order_relaxed) && simulation_.advance())
      observe();
  }

  [[nodiscard]] RunResult result() const {
    RunResult result = simulation_.result();
    if (result.outcome == Outcome::running) result.outcome = Outcome::stopped;
    return result;
  }

  Observer observer;

 private:
  void observe() { stopped_ = !wants_more(observer, simulation_.time(), simulation_.state()); }

  Simulation<AnyStepper<Model>> simulation_;
  bool stopped_ = false;
};

/// A small model gains from more lanes than a register has. A large one would spill them.
template <class Model>
inline constexpr std::size_t lanes_for = is_small<StateOf<Model>> ? batch_size : widest_register;

/// With fewer runs than this, taking each alone is faster. A large model is assumed to use the
/// lanes by itself, as the spring does with its segments.
template <class Model>
inline constexpr Index fewest_in_lanes =
    is_small<StateOf<Model>> ? 2 : widest_register - widest_register / 8;

/// Advances runs whose models can share lanes, for as long as enough keep up.
template <class Model, class Observer>
void advance_in_lanes(std::vector<BatchMember<Model, Observer>*> members, Integrator integrator,
                      const std::atomic<bool>& cancelled) {
  constexpr std::size_t width = lanes_for<Model>;
  using S = Lanes<width>;
  std::array<const Model*, width> models{};
  for (std::size_t lane = 0; lane < width; ++lane)
    models.at(lane) = &members[lane % members.size()]->model();
  AnyStepper stepper(gather<S>(std::span<const Model* const>(models)), integrator);
  auto y = zero_state(stepper.model());
  const auto load = [&](std::size_t lane, const StateOf<Model>& state) {
    for (Index i = 0; i < y.size(); ++i) y[i].set(lane, state[i]);
  };
  for (std::size_t lane = 0; lane < width; ++lane)
    load(lane, members[lane % members.size()]->state());

  // Each lane's steps to the end of its block. An idle lane stands still, with a step of 0.
  std::array<Index, width> left{};
  S h = 0;
  S time = 0;
  while (!cancelled.load(std::memory_order_relaxed) &&
         std::ranges::count_if(members, &BatchMember<Model, Observer>::keeps_up) >=
             fewest_in_lanes<Model>) {
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
      if (!members[lane]->keeps_up()) continue;
      const auto [step, count] = members[lane]->begin_block();
      h.set(lane, step);
      time.set(lane, members[lane]->time());
      left[lane] = count;
    }

    for (Index count = 0; (count = std::ranges::max(left)) > 0;) {
      for (const Index steps : left) count = steps > 0 ? std::min(count, steps) : count;
      stepper.advance(y, h, count, time);
      time = time_after(time, h, count);
      for (std::size_t lane = 0; lane < members.size(); ++lane) {
        left[lane] -= count;
        if (left[lane] != 0) continue;
        StateOf<Model>& state = members[lane]->state();
        for (Index i = 0; i < y.size(); ++i) state[i] = y[i][lane];
        h.set(lane, 0);
      }
    }
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
      if (!members[lane]->keeps_up()) continue;
      if (!members[lane]->end_block()) load(lane, members[lane]->state());
    }
  }
}

template <class Model>
bool can_share_lanes(const Model& a, const Model& b) {
  if constexpr (ChoosesLaneMates<Model>) return a.shares_lanes_with(b);
  return true;
}

/// Takes every run to its end: in lanes where enough can share them, and otherwise alone.
template <class Model, class Observer>
void finish_batch(const std::vector<BatchMember<Model, Observer>*>& members, Integrator integrator,
                  const std::atomic<bool>& cancelled) {
  if constexpr (Gatherable<Model, Lanes<lanes_for<Model>>>) {
    std::array<bool, batch_size> taken{};
    // Gauss collocation uses the lanes for its stages.
    for (std::size_t first = 0; first < members.size() && integrator != Integrator::gauss;
         ++first) {
      std::vector<BatchMember<Model, Observer>*> alike;
      for (std::size_t i = first; i < members.size() && alike.size() < lanes_for<Model>; ++i) {
        if (taken.at(i) || !members[i]->is_running() ||
            !can_share_lanes(members[first]->model(), members[i]->model()))
          continue;
        taken.at(i) = true;
        alike.push_back(members[i]);
      }
      if (std::ssize(alike) >= fewest_in_lanes<Model>)
        advance_in_lanes(alike, integrator, cancelled);
    }
  }
  for (auto* member : members) member->finish_alone(cancelled);
}

}  // namespace detail
}  // namespace hooke
