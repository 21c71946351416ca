#pragma once

/// \file
/// The one erased model. The run loop, the audit, the path's error, events, sections, exponents and
/// orbits see a model and its stepper only through it, a block of steps at a time. So they are
/// compiled once, and only the stepping is compiled for each model.

#include <algorithm>
#include <hooke/integrate/options.hpp>
#include <hooke/integrate/stepper.hpp>
#include <memory>

namespace hooke::detail {

/// The base of an object that is used through a pointer.
struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  virtual ~Pinned() = default;
};

/// A state of any size and precision.
struct AnyState : Pinned {
  [[nodiscard]] virtual std::unique_ptr<AnyState> clone() const = 0;
  virtual void assign(const AnyState& other) = 0;
  virtual void get(Vector<double>& numbers) const = 0;
  /// Null unless its numbers are doubles.
  [[nodiscard]] virtual double* data() = 0;
};

template <class State>
struct Held final : AnyState {
  State y;

  explicit Held(State given) : y(std::move(given)) {}

  static State& in(AnyState& state) { return static_cast<Held&>(state).y; }
  static const State& in(const AnyState& state) { return static_cast<const Held&>(state).y; }

  [[nodiscard]] std::unique_ptr<AnyState> clone() const override {
    return std::unique_ptr<AnyState>(new Held(y));  // NOLINT(*-make-unique): it compiles sooner
  }
  void assign(const AnyState& other) override { detail::assign(y, in(other)); }
  void get(Vector<double>& numbers) const override {
    numbers.resize(y.size());
    for (Index i = 0; i < y.size(); ++i) numbers[i] = static_cast<double>(y[i]);
  }
  [[nodiscard]] double* data() override {
    if constexpr (std::same_as<typename State::Scalar, double>) return y.data();
    return nullptr;
  }
};

/// A number of equal steps, and the time at which they begin.
struct Steps {
  double time = 0;
  double step = 0;
  Index count = 0;

  [[nodiscard]] double end() const { return time + step * static_cast<double>(count); }
};

/// What the checks of a run read from a state. The energies are 0 for a model that has none.
struct Reading {
  double energy = 0;   ///< J
  double lost = 0;     ///< J, the work dissipated less the work supplied
  double size = 0;     ///< J, an energy of the motion that its error may be measured against
  double work = 0;     ///< J, the larger of the work dissipated and that supplied
  bool finite = true;  ///< The state's numbers are.
  bool inside = true;  ///< Of the model's domain
};

template <class Model>
Reading reading_of([[maybe_unused]] const Model& model, const StateOf<Model>& y,
                   [[maybe_unused]] double time) {
  Reading found{.finite = is_finite(y)};
  if constexpr (requires { *model.outside_domain(y); }) found.inside = !model.outside_domain(y);
  if constexpr (Audited<Model>) {
    found.energy = static_cast<double>(energy(model, static_cast<ScalarOf<Model>>(time), y));
    if constexpr (requires { model.dissipated(y); })
      found.lost = static_cast<double>(model.dissipated(y));
    found.work = abs(found.lost);
    if constexpr (is_supplied<Model>) {
      const auto supplied = static_cast<double>(model.supplied(y));
      found.lost -= supplied;
      found.work = std::max(found.work, abs(supplied));
      if (supplied != 0) found.size = abs(found.energy);
    }
    if constexpr (requires { static_cast<double>(model.kinetic_energy(y)); })
      found.size = std::max(found.size, static_cast<double>(model.kinetic_energy(y)));
  }
  return found;
}

/// A method that chooses its own steps, in the course of a run.
struct AnyAdaptive : Pinned {
  double time = 0;       ///< s, at the end of the last step
  double last_step = 0;  ///< s
  double error = 0;      ///< As a share of the motion's size, if errors neither grow nor fade
  double work = 0;       ///< So far, in evaluations of the model
  bool may_magnify = false;

  virtual void begin(const AnyState& start, StepControl control) = 0;
  /// Takes one step, to the state `end`. Returns false if no step, however short, will do.
  virtual bool step(AnyState& end) = 0;
  /// Takes the last step back to `y`, and halves it. Returns false if it is too short for that.
  virtual bool shorten(AnyState& y) = 0;
  /// At a time within the last step.
  virtual void at(double when, AnyState& y) const = 0;
};

/// Looks at a run every few steps, before the audit has passed them.
struct Glancer : Pinned {
  double interval = 0;        ///< s, between two glances; 0 for none
  double clash_interval = 0;  ///< s, likewise during a clash

  virtual void glance(double /*time*/, const AnyState& /*y*/) {}
  /// The run has gone back to where it was last followed.
  virtual void forget() {}
};

/// A model with its stepper. Its times count from the start of a run.
struct AnyModel : Pinned {
  Index size = 0;             ///< Of a state
  int order = 1;              ///< Of the stepper
  double origin = 0;          ///< s, the model's own time at the start
  double epsilon = 0;         ///< Of its scalar
  double noise = 0;           ///< J, the error in its energy that the audit forgives
  bool counts_noise = false;  ///< That error is a solver's and not rounding, so it is reported.
  bool is_supplied = false;   ///< It counts the work of a drive.
  bool needs_time = false;
  /// A steady motion has no start to be judged by, and its error grows with the work that passes
  /// through it. So it is audited against that work, if the model counts it.
  bool is_steady = false;
  bool has_path = false;     ///< Otherwise the numbers of its state stand for one.
  bool splits = false;       ///< Into drift and kick, with no damping to evaluate besides
  bool in_lanes = false;     ///< Its stages would share them, under `gauss`.
  bool is_implicit = false;  ///< A run steps it by that method, and not by its stepper.
  Pace pace;                 ///< Of the run
  /// The same model with another stepper. It is null unless the choice is the library's.
  std::unique_ptr<AnyModel> (*with)(const AnyModel& model, Integrator integrator) = nullptr;

  /// \name For a model that counts its clashes; see close_steps.hpp
  /// \{
  Index substeps = 0;                ///< Of a step with a clash; 0 to leave it whole
  Index added_steps = 0;             ///< By those, so far
  std::span<const double> switches;  ///< s, of its own time, at which its equations change
  Glancer* glancer = nullptr;
  std::unique_ptr<AnyState> spare;

  /// It rises in a clash, and at no other time.
  [[nodiscard]] virtual double clashed(const AnyState& /*y*/) const { return 0; }
  virtual void take_whole(AnyState& /*y*/, const Steps& /*steps*/) {}
  [[nodiscard]] double next_switch(double time) const {
    const auto next = std::ranges::partition_point(
        switches, [&](double at) { return at * (1 - 1e-12) <= origin + time; });
    return next == switches.end() ? HUGE_VAL : *next - origin;
  }
  /// \}

  virtual void advance(AnyState& y, const Steps& steps) = 0;
  [[nodiscard]] virtual Reading read(const AnyState& y, double time) const = 0;
  /// Saves `y`, advances it and reads it at the time `end`, all in one call.
  virtual Reading take(const Steps& steps, double end, AnyState& y, AnyState& saved) = 0;
  /// For a state that is not `inside`.
  [[nodiscard]] virtual std::string why_outside(const AnyState& y) const = 0;
  virtual void path(const AnyState& y, Vector<double>& out) const = 0;
  /// dy = f(y), and the model's `project`, at its own time.
  virtual void rates(const AnyState& y, double time, AnyState& dy) const = 0;
  virtual void project(AnyState& y, double time) const = 0;
  /// Falls through zero at a kink in the equations. It is infinite if the model has none.
  [[nodiscard]] virtual double margin(const AnyState& y) const = 0;
  /// A new run of the stepper, or null if its steps are fixed. This model must outlive it.
  [[nodiscard]] virtual std::unique_ptr<AnyAdaptive> adaptive() { return nullptr; }

  /// The method whose limits of stability and accuracy stand for its stepper's.
  [[nodiscard]] Integrator integrator() const {
    if (is_implicit) return Integrator::implicit;
    if (order >= 4) return order == 16 ? Integrator::gauss : Integrator::rk4;
    return order == 1 ? Integrator::euler : Integrator::verlet;
  }
};

/// The part that does not depend on the stepper.
template <class Model>
class ErasedModel : public AnyModel {
  using State = StateOf<Model>;

 public:
  [[nodiscard]] const Model& model() const { return *model_; }

  [[nodiscard]] HOOKE_NOINLINE Reading read(const AnyState& y, double time) const final {
    Reading found = reading_of(*model_, Held<State>::in(y), origin + time);
    if (is_steady) found.size = std::max(found.size, found.work);
    if (is_steady && needs_time && !is_supplied)
      return {.finite = found.finite, .inside = found.inside};
    return found;
  }
  Reading take(const Steps& steps, double end, AnyState& y, AnyState& saved) final {
    assign(Held<State>::in(saved), Held<State>::in(y));
    advance(y, steps);
    return read(y, end);
  }
  [[nodiscard]] std::string why_outside([[maybe_unused]] const AnyState& y) const final {
    if constexpr (requires { *model_->outside_domain(Held<State>::in(y)); })
      return model_->outside_domain(Held<State>::in(y)).value_or("");
    return {};
  }
  void path(const AnyState& y, Vector<double>& out) const final {
    if constexpr (knows_path) {
      model_->path(Held<State>::in(y), out);
    } else {
      y.get(out);
    }
  }
  void rates([[maybe_unused]] const AnyState& y, [[maybe_unused]] double time,
             [[maybe_unused]] AnyState& dy) const final {
    if constexpr (is_over_doubles)
      detail::derivative(*model_, time, Held<State>::in(y), Held<State>::in(dy));
  }
  void project([[maybe_unused]] AnyState& y, [[maybe_unused]] double time) const final {
    if constexpr (is_over_doubles && Projected<Model>)
      detail::project(*model_, time, Held<State>::in(y));
  }
  [[nodiscard]] double margin([[maybe_unused]] const AnyState& y) const final {
    if constexpr (is_over_doubles && requires { double{model_->margin(Held<State>::in(y))}; })
      return model_->margin(Held<State>::in(y));
    return HUGE_VAL;
  }

 protected:
  /// The model must stay where it is.
  HOOKE_NOINLINE void look_at(const Model& model) {
    model_ = &model;
    size = State::SizeAtCompileTime;
    if constexpr (State::SizeAtCompileTime < 0 && requires { model.size(); })
      size = static_cast<Index>(model.size());
    epsilon = static_cast<double>(std::numeric_limits<ScalarOf<Model>>::epsilon());
    if constexpr (requires { model.energy_noise(); })
      noise = static_cast<double>(model.energy_noise());
    is_supplied = detail::is_supplied<Model>;
    needs_time = detail::needs_time<Model>;
    has_path = knows_path;
    if constexpr (requires { model.has_dashpots(); }) {
      splits = !model.has_dashpots();
    } else if constexpr (Splittable<Model>) {
      splits = !Damped<Model> || !is_damped(model);
    }
  }

 private:
  static constexpr bool is_over_doubles = System<Model> && std::same_as<ScalarOf<Model>, double>;
  static constexpr bool knows_path =
      requires(const Model& model, const State& y, Vector<double>& out) { model.path(y, out); };

  const Model* model_ = nullptr;
};

template <class Method>
class ErasedAdaptive final : public AnyAdaptive {
  using State = Held<StateOf<Method>>;

 public:
  /// It steps with `method`, or with one of its `own` if that is given.
  ErasedAdaptive(Method* method, std::unique_ptr<Method> own, const AnyModel& model)
      : own_(std::move(own)),
        method_(own_ ? own_.get() : method),
        model_(&model),
        origin_(model.origin) {}

  void begin(const AnyState& start, StepControl control) override {
    control_ = control;
    duration_ = control.end;
    earlier_error_ = 0;
    go_on(State::in(start), origin_);
  }
  bool step(AnyState& end) override {
    if (method_->time() == control_.end && time < duration_) {
      earlier_error_ = error;
      go_on(method_->state(), control_.end);
    }
    return after(method_->step(), end);
  }
  bool shorten(AnyState& y) override { return after(method_->shorten(), y); }
  void at(double when, AnyState& y) const override { method_->at(origin_ + when, State::in(y)); }

 private:
  /// As far as the next switch.
  HOOKE_NOINLINE void go_on(const StateOf<Method>& y, double from) {
    control_.end = origin_ + std::min(duration_, model_->next_switch(from - origin_));
    method_->begin(y, from, control_);
  }

  HOOKE_NOINLINE bool after(bool went, AnyState& y) {
    assign(State::in(y), method_->state());
    time = method_->time() == origin_ + duration_ ? duration_ : method_->time() - origin_;
    last_step = method_->last_step();
    error = earlier_error_ + method_->error();
    work = method_->work();
    may_magnify = method_->may_magnify();
    return went;
  }

  std::unique_ptr<Method> own_;
  Method* method_;
  const AnyModel* model_;
  double origin_;
  StepControl control_{};
  double duration_ = 0;
  double earlier_error_ = 0;
};

template <class Method>
class Erased final
    : public ErasedModel<std::remove_cvref_t<decltype(std::declval<Method>().model())>> {
 public:
  /// From the stepper, or from its model.
  template <class From>
  Erased(std::in_place_t /*unused*/, From&& from) : stepper_(std::forward<From>(from)) {
    this->look_at(stepper_.model());
    if constexpr (requires { stepper_.order(); }) this->order = stepper_.order();
    if constexpr (clashes) this->switches = stepper_.model().switch_times();
  }

  void advance(AnyState& y, const Steps& steps) override {
    if constexpr (clashes) {
      advance_closely(*this, y, steps);
    } else {
      step(y, steps);
    }
  }
  void take_whole([[maybe_unused]] AnyState& y, [[maybe_unused]] const Steps& steps) override {
    if constexpr (clashes) step(y, steps);
  }
  [[nodiscard]] double clashed([[maybe_unused]] const AnyState& y) const override {
    if constexpr (clashes) return stepper_.model().clashed(Held<StateOf<Method>>::in(y));
    return 0;
  }

  /// The first run borrows the stepper.
  std::unique_ptr<AnyAdaptive> adaptive() override {
    if constexpr (requires { stepper_.shorten(); }) {
      std::unique_ptr<Method> own(std::exchange(lent_, true) ? new Method(stepper_.model())
                                                             : nullptr);
      return std::unique_ptr<AnyAdaptive>(
          new ErasedAdaptive<Method>(&stepper_, std::move(own), *this));
    }
    return nullptr;
  }

 private:
  static constexpr bool clashes =
      requires(const Method& method, const StateOf<Method>& y) { method.model().clashed(y); };

  void step(AnyState& y, const Steps& steps) {
    using T = ScalarOf<Method>;
    stepper_.advance(Held<StateOf<Method>>::in(y), static_cast<T>(steps.step), steps.count,
                     static_cast<T>(this->origin + steps.time));
  }

  Method stepper_;
  bool lent_ = false;
};

/// A `Method` that is made from a model, or from another of its kind.
template <class Method, class From>
std::unique_ptr<AnyModel> erased(From&& from) {
  return std::unique_ptr<AnyModel>(new Erased<Method>(std::in_place, std::forward<From>(from)));
}

}  // namespace hooke::detail
