#pragma once

/// \file
/// A run of any model: told to an observer sample by sample, or moved on by its caller. Nothing is
/// stored.

#include <hooke/integrate/detail/run_loop.hpp>
#include <type_traits>

namespace hooke {

/// `function(time, state)` is watched at every step. Each crossing is located to the accuracy of
/// the method, and `observer(time, state)` is called with it, in order with the samples. It may
/// return false to end the run there. A start that is exactly at zero is not a crossing.
template <class Function, class Observer>
struct Event {
  Function function;
  Observer observer;
  Crossing crossing = Crossing::either;
};

/// \cond
template <class Function, class Observer, class... Way>
Event(Function, Observer, Way...) -> Event<Function, Observer>;
/// \endcond

namespace detail {

/// Calls an observer, which may return false to stop, or nothing.
template <class Observer, class... Arguments>
bool wants_more(Observer& observer, const Arguments&... arguments) {
  if constexpr (std::is_void_v<decltype(observer(arguments...))>) {
    observer(arguments...);
    return true;
  } else {
    return observer(arguments...);
  }
}

template <class Model>
struct StartType {};
template <class Model>
  requires(
      requires { typename Model::State; } && !requires { typename Model::Start; })
struct StartType<Model> : std::type_identity<StateOf<Model>> {};
template <class Model>
  requires requires { typename Model::Start; }
struct StartType<Model> : std::type_identity<typename Model::Start> {};

/// What a start in braces means: the model's own description of one, or else a state.
template <class Model>
using StartOf = typename StartType<Model>::type;

template <class Model, class Start>
StateOf<Model> state_of([[maybe_unused]] const Model& model, const Start& start) {
  if constexpr (std::derived_from<Start, Eigen::EigenBase<Start>> ||
                !requires { model.state_at(start); }) {
    return start;
  } else {
    return model.state_at(start);
  }
}

/// A model has its equations, or a stepper of its own.
template <class Model>
concept Runnable =
    System<Model> || Stepper<Model> ||
    requires(const Model& m, const StateOf<Model>& y) { m.stepper(y, RunOptions{}); };

}  // namespace detail

/// The stepper of a run from this state: the model's own, or else the one that the options name.
/// \throws BadInput
template <detail::Runnable Model>
AnyStepper<StateOf<Model>> stepper_for(const Model& model,
                                       [[maybe_unused]] const StateOf<Model>& start,
                                       [[maybe_unused]] const RunOptions& options) {
  if constexpr (Stepper<Model>) {
    return model;
  } else if constexpr (requires { model.stepper(start, options); }) {
    return model.stepper(start, options);
  } else {
    return {model, options.integrator};
  }
}

namespace detail {

template <class Model>
Schedule schedule_for(AnyModel& erased, const Model& model, const StateOf<Model>& start,
                      RunOptions options) {
  options.integrator = erased.integrator();
  require_size(start.size(), erased.size < 0 ? start.size() : erased.size);
  if (!all_finite(start)) throw BadInput("start", "the start is not finite");
  if constexpr (Stepper<Model>) {
    erased.origin = time_of(model.model(), start);
    if (!options.pace) options.pace = options.step ? Pace{} : hooke::pace(model.model(), start);
  } else {
    erased.origin = time_of(model, start);
    if (!options.pace) options.pace = hooke::pace(model, start);
  }
  erased.pace = *options.pace;
  erased.size = start.size();
  return schedule(*options.pace, options);
}

template <class State, class Function, class Observer>
struct EventWatcher final : Watcher {
  Event<Function, Observer>* event;

  explicit EventWatcher(Event<Function, Observer>& given) : event(&given) {
    is_event = true;
    crossing = given.crossing;
  }
  double value(double time, const AnyState& y) override {
    return event->function(time, Held<State>::in(y));
  }
  bool crossed(double time, const AnyState& y) override {
    return wants_more(event->observer, time, Held<State>::in(y));
  }
};

template <class State, class Sampler>
struct SamplerWatcher final : Watcher {
  Sampler* sampler;

  explicit SamplerWatcher(Sampler& given) : sampler(&given) {}
  void follow(double time, const AnyState& y) override {
    sampler->follow(time, Held<State>::in(y));
  }
};

}  // namespace detail

/// The step with which a run from this start begins; under `automatic`, that which `rk4` takes.
/// \throws BadInput, also if the options force a step that is unstable.
template <detail::Runnable Model, class Start = detail::StartOf<Model>>
Schedule schedule(const Model& model, const Start& start, const RunOptions& options = {}) {
  const StateOf<Model> y = detail::state_of(model, start);
  return detail::schedule_for(stepper_for(model, y, options).erased(), model, y, options);
}

/// A run that its caller moves on. A failure is reported in its `result()`, and is not thrown.
template <class State>
class Simulation {
 public:
  /// The arguments are those of `simulate`. With an `accuracy` and fixed steps that the library
  /// chooses, this makes trial runs to find the step. \throws BadInput
  template <detail::Runnable Model, class Start = detail::StartOf<Model>>
  Simulation(const Model& model, const Start& start, const RunOptions& options)
      : Simulation(model, detail::Held<State>(detail::state_of(model, start)), options,
                   detail::Company::alone) {}

  [[nodiscard]] const RunOptions& options() const { return loop_->options; }
  [[nodiscard]] double time() const { return loop_->result.time; }
  [[nodiscard]] const State& state() const { return detail::Held<State>::in(*loop_->state); }
  [[nodiscard]] const RunResult& result() const { return loop_->result; }

  /// Moves to the next sample. Returns false if there is none, or if the run fails on the way; the
  /// state is then the last good one.
  [[nodiscard]] bool advance() { return loop_->advance(); }

  /// Stops estimating the path's error. The estimate sometimes repeats the run from its start,
  /// which a caller in real time cannot wait for.
  void stop_estimating() { loop_->stop_estimating(); }

  /// \cond
  template <class Model>
  HOOKE_NOINLINE Simulation(const Model& model, const detail::Held<State>& start,
                            const RunOptions& options, detail::Company company)
      : stepper_(stepper_for(model, start.y, options)),
        loop_(detail::start_run(stepper_.erased(), start, options,
                                detail::schedule_for(stepper_.erased(), model, start.y, options),
                                company)) {}

  [[nodiscard]] detail::RunLoop& loop() const { return *loop_; }

  /// Tells the observer of each sample that is left. \throws RunError
  template <class Observer, class... Watchers>
  RunResult finish(Observer&& observer, Watchers&&... watchers) {
    const std::array<detail::Watcher*, sizeof...(Watchers)> all{&watchers...};
    loop_->watchers = all;
    const State& y = state();
    for (bool more = !result().failed(); more; more = advance()) {
      if (!detail::wants_more(observer, time(), y)) break;
    }
    loop_->watchers = {};
    return detail::result_of(*loop_);
  }
  /// \endcond

 private:
  AnyStepper<State> stepper_;
  std::unique_ptr<detail::RunLoop> loop_;
};

/// \cond
template <class Model, class Start = detail::StartOf<Model>>
Simulation(Model, Start, RunOptions) -> Simulation<StateOf<Model>>;
/// \endcond

/// Runs a model, or a stepper such as `Rk4(model)`, and audits its energy.
///
/// The start is a state, or whatever the model's `state_at` makes one of. `observer(time, state)`
/// is called at t = 0 and at each sample, and may return false to stop. If the model has a
/// `sampler()`, as the phone does, the observer may take its samples instead. Any number of
/// `Event`s may follow. \throws BadInput, NoAnswer or RunError
template <detail::Runnable Model, class Start = detail::StartOf<Model>, class Observer,
          class... Functions, class... Listeners>
RunResult simulate(const Model& model, const Start& start, const RunOptions& options,
                   Observer observer, Event<Functions, Listeners>... events) {
  using State = StateOf<Model>;
  Simulation<State> run(model, start, options);
  if constexpr (requires { model.sampler(); } && !std::invocable<Observer&, double, const State&>) {
    auto sampler = model.sampler();
    return run.finish([&](double time, const State& y) { return observer(sampler(time, y)); },
                      detail::SamplerWatcher<State, decltype(sampler)>(sampler),
                      detail::EventWatcher<State, Functions, Listeners>(events)...);
  } else {
    return run.finish(observer, detail::EventWatcher<State, Functions, Listeners>(events)...);
  }
}

/// \cond
template <class Model, class Observer>
  requires(!detail::Runnable<Model>)
RunResult simulate(const Model& /*model*/, const StateOf<Model>& /*start*/,
                   const RunOptions& /*options*/, Observer /*observer*/) {
  static_assert(detail::name_missing<Model, detail::Need::system>());
  return {};
}
/// \endcond

}  // namespace hooke

/// \cond
/// With `extern`, it says that hooke::compiled has a model's steppers. Without, it compiles them.
#define HOOKE_STEPPERS(linkage, ...)                                                    \
  linkage template std::unique_ptr<hooke::detail::AnyModel> hooke::detail::erased_with( \
      const __VA_ARGS__&, hooke::Integrator)
/// \endcond
