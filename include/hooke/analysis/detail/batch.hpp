#pragma once

/// \file
/// A few runs that advance together, one to a SIMD lane.
///
/// Each run keeps its own `Simulation`, with its own step, samples and audit. The lanes only take
/// its blocks of steps for it. So a run that fails is replayed and diagnosed alone, like any other.

#include <atomic>
#include <hooke/core/gather.hpp>
#include <hooke/integrate/simulate.hpp>
#include <vector>

namespace hooke::detail {

/// It is the same on every processor, so that a sweep is cut into the same batches everywhere.
inline constexpr std::size_t batch_size = 8;

/// A small model gains from more lanes than a register has. A large one would spill them.
template <class Model>
inline constexpr std::size_t lanes_for = is_small<StateOf<Model>> ? batch_size : widest_register;

/// With fewer runs than this, taking each alone is faster. A large model is assumed to use the
/// lanes by itself, as the spring does with its segments.
template <class Model>
inline constexpr Index fewest_in_lanes =
    is_small<StateOf<Model>> ? 2 : widest_register - widest_register / 8;

template <class Model, class Observer>
class BatchMember {
  using State = StateOf<Model>;

 public:
  template <class Run>
  explicit BatchMember(Run run)
      : model(std::move(run.model)),
        observer(std::move(run.observer)),
        simulation_(model, Held<State>(std::move(run.start)), run.options, Company::ensemble) {
    if (!loop_->result.failed()) observe();
  }

  [[nodiscard]] Integrator integrator() const { return loop_->result.integrator; }
  [[nodiscard]] bool is_running() const { return loop_->result.outcome == Outcome::running; }

  /// A run that has had to shorten its step a lot would hold the others up, and so would one that
  /// has to be repeated.
  [[nodiscard]] bool keeps_up() const {
    return is_running() && loop_->halvings <= 2 && !loop_->is_too_coarse;
  }

  /// Collocation uses the lanes for its stages.
  [[nodiscard]] bool shares_lanes_with(const BatchMember& other) const {
    if (integrator() != other.integrator() || is_adaptive(integrator())) return false;
    if constexpr (requires { model.shares_lanes_with(model); })
      return model.shares_lanes_with(other.model);
    return true;
  }

  /// Begins a block. The caller must take its steps in `state()`, and then call `end_block`.
  Steps begin_block() {
    assign(Held<State>::in(*loop_->saved), state());
    const Steps block = loop_->begin_block(64);
    block_end_ = block.end();
    return block;
  }
  State& state() { return Held<State>::in(*loop_->state); }
  /// Returns false if the run has set its state back.
  bool end_block() {
    const bool stands = loop_->end_block(reading_of(model, state(), block_end_));
    if (stands && loop_->at_sample) observe();
    return stands;
  }

  void finish_alone(const std::atomic<bool>& cancelled) {
    while (!cancelled.load(std::memory_order_relaxed) && loop_->advance()) observe();
  }

  [[nodiscard]] const RunResult& result() const { return loop_->result; }

  Model model;
  Observer observer;

 private:
  void observe() {
    if (!wants_more(observer, loop_->result.time, state()) && is_running())
      loop_->result.outcome = Outcome::stopped;
  }

  Simulation<State> simulation_;
  RunLoop* loop_ = &simulation_.loop();
  double block_end_ = 0;  // s
};

/// Advances runs whose models can share lanes, for as long as enough keep up.
template <class Model, class Observer>
void advance_in_lanes(std::vector<BatchMember<Model, Observer>*> members,
                      const std::atomic<bool>& cancelled) {
  constexpr std::size_t width = lanes_for<Model>;
  using S = Lanes<width>;
  std::array<const Model*, width> models{};
  for (std::size_t lane = 0; lane < width; ++lane)
    models.at(lane) = &members[lane % members.size()]->model;
  const auto model = gather<S>(std::span<const Model* const>(models));
  auto y = zero_state(model);
  const auto load = [&](std::size_t lane, const StateOf<Model>& state) {
    for (Index i = 0; i < y.size(); ++i) y[i].set(lane, state[i]);
  };
  for (std::size_t lane = 0; lane < width; ++lane)
    load(lane, members[lane % members.size()]->state());

  // Each lane's steps to the end of its block. An idle lane stands still, with a step of 0.
  std::array<Index, width> left{};
  S h = 0;
  S time = 0;
  const auto advance = with_method<std::remove_const_t<decltype(model)>>(
      members[0]->integrator(), [&]<class Method>(std::type_identity<Method> /*unused*/) {
        return std::function<void(Index)>([&, stepper = Method(model)](Index count) mutable {
          stepper.advance(y, h, count, time);
        });
      });
  while (!cancelled.load(std::memory_order_relaxed) &&
         std::ranges::count_if(members, &BatchMember<Model, Observer>::keeps_up) >=
             fewest_in_lanes<Model>) {
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
      if (!members[lane]->keeps_up()) continue;
      const Steps block = members[lane]->begin_block();
      h.set(lane, block.step);
      time.set(lane, block.time);
      left[lane] = block.count;
    }

    for (Index count = 0; (count = std::ranges::max(left)) > 0;) {
      for (const Index steps : left) count = steps > 0 ? std::min(count, steps) : count;
      advance(count);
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

/// Takes every run to its end: in lanes where enough can share them, and otherwise alone.
template <class Model, class Observer>
void finish_batch(const std::vector<BatchMember<Model, Observer>*>& members,
                  const std::atomic<bool>& cancelled) {
  if constexpr (Gatherable<Model, Lanes<lanes_for<Model>>>) {
    std::array<bool, batch_size> taken{};
    for (std::size_t first = 0; first < members.size(); ++first) {
      std::vector<BatchMember<Model, Observer>*> alike;
      for (std::size_t i = first; i < members.size() && alike.size() < lanes_for<Model>; ++i) {
        if (taken.at(i) || !members[i]->is_running() ||
            !members[first]->shares_lanes_with(*members[i]))
          continue;
        taken.at(i) = true;
        alike.push_back(members[i]);
      }
      if (std::ssize(alike) >= fewest_in_lanes<Model>) advance_in_lanes(alike, cancelled);
    }
  }
  for (auto* member : members) member->finish_alone(cancelled);
}

}  // namespace hooke::detail
