#pragma once

/// \file
/// A model's motion as this folder's algorithms need it: the erased model that every run has, on
/// plain vectors, and the slopes of its equations.
///
/// Those algorithms are templates with no parameter of their own, so that a header-only file
/// compiles only the ones that it calls, with the solvers of Eigen that they need.
///
/// The energy's error is a share of the largest energy or of the work so far, whichever is larger.

#include <complex>
#include <hooke/core/phase_space.hpp>
#include <hooke/core/state.hpp>
#include <hooke/integrate/simulate.hpp>
#include <vector>

namespace hooke::detail {

using Complex = std::complex<double>;

/// With the largest modulus first. \throws NoAnswer
HOOKE_LAZY
std::vector<Complex> eigenvalues_of(Eigen::MatrixXd a);

/// In no order, with a vector in each column. \throws NoAnswer
HOOKE_LAZY
std::pair<Vector<Complex>, Eigen::MatrixXcd> eigenvectors_of(const Eigen::MatrixXd& a);

/// It is not finite if the matrix is singular.
HOOKE_LAZY
Eigen::MatrixXcd complex_inverse(const Eigen::MatrixXcd& a);

/// A = Q R, without pivoting. It leaves Q in the columns, and returns the diagonal of R.
HOOKE_LAZY
Vector<double> orthonormalise(Eigen::MatrixXd& columns);

/// The matrix that takes b to the shortest x that meets the independent rows of A x = b. A row
/// depends on the others if what is left of it across them is shorter than `least`.
HOOKE_LAZY
Eigen::MatrixXd shortest_solver(const Eigen::MatrixXd& a, double least);

/// Orthonormal columns that span the rows, which are of about unit length.
HOOKE_LAZY
Eigen::MatrixXd independent_rows(const Eigen::MatrixXd& a);

struct Flow {
  using State = Vector<double>;

  std::unique_ptr<AnyModel> model;  ///< With RK4
  std::unique_ptr<AnyState> held;
  std::function<void(const State& y, AnyState& to)> put;
  std::function<State(const State& y, double time)> rates;
  std::function<void(State& y, double time)> project;
  std::function<Pace(const State& y)> pace_from;
  /// What the steps make of a small change of `y`, by dual numbers; empty if the model takes none.
  std::function<State(const State& y, const State& change, const Steps& steps)> carry;
  /// Orthonormal columns that span a matrix's rows. Only a flow whose `project` alone knows in
  /// which directions it can move has it.
  Eigen::MatrixXd (*constrain)(const Eigen::MatrixXd& rows) = nullptr;

  PhaseSpace space;
  Eigen::MatrixXd subspace;  ///< If it has columns, only these directions count.
  bool knows_sizes = false;  ///< Otherwise the motion must show how large each number is.

  [[nodiscard]] AnyState& holding(const State& y) const {
    put(y, *held);
    return *held;
  }
  [[nodiscard]] Reading read(const State& y, double time) const {
    return model->read(holding(y), time);
  }

  /// It checks nothing.
  void advance(State& y, const Steps& steps) const {
    model->advance(holding(y), steps);
    held->get(y);
  }

  /// The step that `simulate` would begin with, and at most `longest`.
  [[nodiscard]] double step_from(const State& y, double longest) const {
    return std::min(longest,
                    schedule(pace_from(y), {.duration = longest, .rate = 1 / longest}).step);
  }

  /// An audited run from t = 0. It begins with the options' step, or else with `first`.
  [[nodiscard]] std::unique_ptr<RunLoop> run_from(const State& y, RunOptions options,
                                                  double first = 0) const {
    options.check = PathCheck::none;
    return start_run(*model, holding(y), options,
                     {options.step.value_or(first), options.tolerance});
  }

  /// Takes exactly these steps from t = 0, and calls `visit(y)` after each of so many equal parts.
  /// The audit is returned and stops nothing, since the run is only a trial. \throws RunError
  template <class Visit>
  double trace(State& y, const Steps& steps, Index parts, const Visit& visit) const {
    const std::unique_ptr<RunLoop> run =
        run_from(y, {.duration = steps.end(),
                     .rate = static_cast<double>(parts) / steps.end(),
                     .step = steps.step,
                     .tolerance = HUGE_VAL});
    while (run->advance()) {
      run->state->get(y);
      visit(y);
    }
    return result_of(*run).energy_error;
  }
};

/// A model's equations on states of dual numbers.
template <class Model>
struct WithDuals {
  using State = Vector<Dual<>, StateOf<Model>::SizeAtCompileTime>;
  const Model* model;

  void derivative(const State& y, State& dy, const Dual<>& time) const {
    detail::derivative(*model, time.value, y, dy);
  }

  Vector<double> operator()(const Vector<double>& y, Vector<double> change,
                            const Steps& steps) const {
    State both;
    for (Index i = 0; i < y.size(); ++i) both[i] = {y[i], {change[i]}};
    Rk4(*this).advance(both, steps.step, steps.count, steps.time);
    for (Index i = 0; i < y.size(); ++i) change[i] = both[i].slope[0];
    return change;
  }
};

/// Whether `dissipated` or `supplied` counts this number of a state as it stands.
template <class Model>
bool is_tally([[maybe_unused]] const Model& model, StateOf<Model> y, Index i) {
  y[i] = 0x1p200;
  bool found = false;
  if constexpr (requires { model.dissipated(y); }) found = model.dissipated(y) == y[i];
  if constexpr (is_supplied<Model>) found = found || model.supplied(y) == y[i];
  return found;
}

/// \throws BadInput
template <System Model>
std::shared_ptr<Flow> flow_of(const Model& given, const Vector<double>& example) {
  using Own = StateOf<Model>;
  using State = Flow::State;
  require_size(example.size(), zero_state(given).size());
  require_start(given, Own(example));
  auto stepper = std::make_unique<Erased<Rk4<Model>>>(std::in_place, given);
  const Model* model = &stepper->model();
  auto flow = std::make_shared<Flow>();
  flow->model = std::move(stepper);
  flow->model->is_steady = true;
  flow->held = Held<Own>(example).clone();
  flow->put = [](const State& y, AnyState& to) { Held<Own>::in(to) = y; };
  flow->rates = [model](const State& y, double time) -> State {
    Own dy = zero_state(*model);
    derivative(*model, time, Own(y), dy);
    return dy;
  };
  flow->pace_from = [model](const State& y) { return hooke::pace(*model, Own(y)); };
  if constexpr (Projected<Model>) {
    flow->project = [model](State& y, double time) {
      Own own = y;
      project(*model, time, own);
      y = own;
    };
  }
  if constexpr (requires { PhaseSpace(given.phase_space()); }) {
    flow->space = model->phase_space();
    flow->knows_sizes = true;
  } else {
    flow->space.parts.emplace_back();
    for (Index i = 0; i < example.size(); ++i) {
      if (!is_tally(*model, example, i)) flow->space.parts[0].numbers.push_back({i});
    }
    if constexpr (Projected<Model>) {
      flow->constrain = independent_rows<>;
    } else if constexpr (Own::SizeAtCompileTime > 0 &&
                         requires(typename WithDuals<Model>::State y) {
                           derivative(given, 0.0, y, y);
                         }) {
      flow->carry = WithDuals<Model>{model};
    }
  }
  return flow;
}

}  // namespace hooke::detail

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/matrices-inl.hpp>
#endif
