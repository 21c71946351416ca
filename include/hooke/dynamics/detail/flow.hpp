#pragma once

/// \file
/// A model's motion behind one interface. Only the stepping is compiled for each model, and the
/// algorithms of this folder are compiled once.

#include <hooke/analysis/run.hpp>
#include <hooke/core/phase_space.hpp>
#include <memory>

namespace hooke::detail {

/// A number of RK4 steps, and the time at which they begin.
struct Steps {
  double time = 0;
  double step = 0;
  Index count = 0;

  [[nodiscard]] double end() const { return time + step * static_cast<double>(count); }
};

/// The terms of the energy audit. They are all 0 for a model that has none.
struct EnergyTerms {
  double energy = 0;
  double lost = 0;  ///< What was dissipated, less what was supplied
  double size = 0;  ///< The largest of the terms
};

class Flow {
 public:
  using State = Vector<double>;

  Flow() = default;
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;
  virtual ~Flow() = default;

  virtual void advance(State& y, const Steps& steps) = 0;
  /// What the steps make of a small change of `y`, by dual numbers. Only if `has_duals`.
  [[nodiscard]] virtual State carry(const State& y, const State& change, const Steps& steps) = 0;
  [[nodiscard]] virtual State rates(State y, double time) const = 0;
  virtual void project(State& y) const = 0;
  [[nodiscard]] virtual Pace pace_from(const State& y) const = 0;
  [[nodiscard]] virtual EnergyTerms energy_terms(const State& y, double time) const = 0;
  [[nodiscard]] virtual std::optional<std::string> outside_domain(const State& y) const = 0;

  void set_clock(State& y, double time) const {
    if (space.clock) y[*space.clock] = time;
  }

  /// Advances, and checks the final state. \throws NoAnswer
  void advance_checked(State& y, const Steps& steps) {
    advance(y, steps);
    if (!all_finite(y)) {
      throw NoAnswer(text("by t = ", steps.end(),
                          " s the motion is not finite; use a gentler start or drive, or a "
                          "shorter step"));
    }
    if (const auto cause = outside_domain(y)) {
      throw NoAnswer(text("by t = ", steps.end(), " s ", *cause,
                          ", where the model ends; use a gentler start or drive"));
    }
  }

  /// The step that `simulate` would begin with, and at most `longest`.
  [[nodiscard]] double step_from(const State& y, double longest) const {
    return std::min(longest,
                    schedule(pace_from(y), {.duration = longest, .rate = 1 / longest}).step);
  }

  PhaseSpace space;
  Eigen::MatrixXd subspace;     ///< If it has columns, only these directions count.
  bool knows_sizes = false;     ///< Otherwise the motion must show how large each number is.
  bool is_constrained = false;  ///< Only `project` knows in which directions it can move.
  bool has_duals = false;
};

/// A model's equations on states of dual numbers.
template <class Model>
struct WithDuals {
  using State = Vector<Dual<>, StateOf<Model>::SizeAtCompileTime>;
  const Model* model;

  void derivative(const State& y, State& dy, const Dual<>& time) const {
    detail::derivative(*model, y, dy, time.value);
  }
};

template <class Model>
concept StepsDuals =
    StateOf<Model>::SizeAtCompileTime > 0 && !Projected<Model> && !KnowsPhaseSpace<Model> &&
    requires(const Model& model, typename WithDuals<Model>::State& y) {
      detail::derivative(model, y, y, 0.0);
    };

template <System Model>
class ModelFlow final : public Flow {
  using Own = StateOf<Model>;

 public:
  /// \throws BadInput
  ModelFlow(Model given, const State& example) : stepper_(std::move(given)) {
    require_size(example.size(), zero_state(model()).size());
    y_ = example;
    require_start(model(), y_);
    has_duals = StepsDuals<Model>;
    if constexpr (KnowsPhaseSpace<Model>) {
      space = model().phase_space();
      knows_sizes = true;
    } else {
      is_constrained = Projected<Model>;
      space.parts.emplace_back();
      for (Index i = 0; i < y_.size(); ++i) {
        if (!is_tally(i)) space.parts[0].numbers.push_back({i});
      }
    }
  }

  [[nodiscard]] const Model& model() const { return stepper_.model(); }

  void advance(State& y, const Steps& steps) override {
    set_clock(y, steps.time);
    y_ = y;
    stepper_.advance(y_, steps.step, steps.count, steps.time);
    y = y_;
  }

  State carry([[maybe_unused]] const State& y, const State& change,
              [[maybe_unused]] const Steps& steps) override {
    State carried = change;
    if constexpr (StepsDuals<Model>) {
      typename WithDuals<Model>::State both;
      for (Index i = 0; i < y.size(); ++i) both[i] = {y[i], {change[i]}};
      Rk4(WithDuals<Model>{&model()}).advance(both, steps.step, steps.count, steps.time);
      for (Index i = 0; i < y.size(); ++i) carried[i] = both[i].slope[0];
    }
    return carried;
  }

  [[nodiscard]] State rates(State y, double time) const override {
    set_clock(y, time);
    Own dy = zero_state(model());
    detail::derivative(model(), Own(y), dy, time);
    return dy;
  }

  void project([[maybe_unused]] State& y) const override {
    if constexpr (Projected<Model>) {
      Own own = y;
      model().project(own);
      y = own;
    }
  }

  [[nodiscard]] Pace pace_from(const State& y) const override {
    return hooke::pace(model(), Own(y));
  }

  [[nodiscard]] EnergyTerms energy_terms([[maybe_unused]] const State& y,
                                         [[maybe_unused]] double time) const override {
    EnergyTerms terms;
    if constexpr (Audited<Model> && (Driven<Model> || !TimeDependent<Model>)) {
      const Own& own = y;
      terms.energy = detail::energy(model(), own, time);
      const auto [dissipated, supplied] = tallies(own);
      terms.lost = dissipated - supplied;
      terms.size = std::max({abs(terms.energy), abs(dissipated), abs(supplied)});
      if constexpr (KnowsKineticEnergy<Model>)
        terms.size = std::max<double>(terms.size, model().kinetic_energy(own));
      if constexpr (KnowsEnergyNoise<Model>) terms.size += 1e4 * model().energy_noise();
    }
    return terms;
  }

  [[nodiscard]] std::optional<std::string> outside_domain(
      [[maybe_unused]] const State& y) const override {
    if constexpr (Bounded<Model>) return model().outside_domain(Own(y));
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::pair<double, double> tallies([[maybe_unused]] const Own& y) const {
    std::pair<double, double> both{0, 0};
    if constexpr (Dissipative<Model>) both.first = model().dissipated(y);
    if constexpr (Driven<Model>) both.second = model().supplied(y);
    return both;
  }

  /// Whether `dissipated` or `supplied` counts this number as it stands.
  [[nodiscard]] bool is_tally(Index i) const {
    Own y = y_;
    y[i] = 0x1p200;
    const auto [dissipated, supplied] = tallies(y);
    return dissipated == y[i] || supplied == y[i];
  }

  Rk4<Model> stepper_;
  Own y_;
};

template <System Model>
std::shared_ptr<Flow> flow_of(Model model, const Vector<double>& example) {
  return std::make_shared<ModelFlow<Model>>(std::move(model), example);
}

/// The energy audit of a long run.
class FlowAudit {
 public:
  FlowAudit(const Flow& flow, const Vector<double>& start)
      : flow_(&flow), start_(flow.energy_terms(start, 0)), size_(start_.size) {}

  /// \throws NoAnswer
  void check(const Vector<double>& y, const Steps& taken) {
    const EnergyTerms now = flow_->energy_terms(y, taken.end());
    size_ = std::max(size_, now.size);
    const double error = abs(now.energy + now.lost - start_.energy - start_.lost);
    if (error <= RunOptions{}.tolerance * size_) return;
    throw NoAnswer(text("by t = ", taken.end(), " s the energy is wrong by ", 100 * error / size_,
                        "%; give a step shorter than ", taken.step, " s"));
  }

 private:
  const Flow* flow_;
  EnergyTerms start_;
  double size_;
};

}  // namespace hooke::detail
