#include "odeint/odeint.hpp"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <functional>

#include "odeint/curves.hpp"
#include "odeint/elastic.hpp"
#include "odeint/point.hpp"
#include "odeint/rigid.hpp"
#include "odeint/systems.hpp"

namespace hooke::bench {
namespace {

template <class Equations>
class OdeintSteps final : public Mover {
 public:
  explicit OdeintSteps(const Scenario& scenario)
      : system_(scenario), start_(system_.start(scenario)), y_(start_), step_(scenario.step) {
    stepper_.adjust_size(y_);
  }

  [[nodiscard]] double step() const override { return step_; }
  void restart() override { y_ = start_; }

  /// As in hooke, a small state is copied to where the compiler can keep it in registers.
  [[gnu::flatten]] void advance(int steps) override {
    if constexpr (std::is_trivially_copyable_v<State>) {
      State y = y_;
      Stepper stepper;
      take(steps, stepper, y);
      y_ = y;
    } else {
      take(steps, stepper_, y_);
    }
  }

  [[nodiscard]] double energy() override { return system_.energy(y_); }
  [[nodiscard]] std::vector<double> outcome() override { return system_.outcome(y_); }

 private:
  using State = typename Equations::State;
  using Stepper = boost::numeric::odeint::runge_kutta4<State>;

  void take(int steps, Stepper& stepper, State& y) {
    for (int i = 0; i < steps; ++i) {
      stepper.do_step(std::cref(system_), y, i * step_, step_);
      Equations::renormalise(y);
    }
  }

  Equations system_;
  Stepper stepper_;
  State start_;
  State y_;
  double step_;
};

std::unique_ptr<Mover> rk4_steps(const Scenario& scenario) {
  switch (scenario.model) {
    case ModelKind::point:
      return std::make_unique<OdeintSteps<odeint::PointSystem>>(scenario);
    case ModelKind::rigid:
      return std::make_unique<OdeintSteps<odeint::RigidSystem>>(scenario);
    case ModelKind::elastic:
      return std::make_unique<OdeintSteps<odeint::ElasticSystem>>(scenario);
  }
  return nullptr;
}

/// On a segmented spring stability sets the step, so a higher order gains nothing there.
std::vector<Attempt> attempts(const Scenario& scenario) {
  if (scenario.model == ModelKind::point)
    return odeint::attempts_with<odeint::PointSystem>(scenario);
  if (scenario.model == ModelKind::rigid)
    return odeint::attempts_with<odeint::RigidSystem>(scenario);
  return {};
}

/// The equations and the method are the same, so only rounding differs.
double tolerance(const Scenario& /*scenario*/) { return 1e-11; }

}  // namespace

Peer odeint_peer() {
  return {.name = "odeint",
          .tolerance = tolerance,
          .rk4_steps = rk4_steps,
          .rk4_runs = rk4_steps,
          .system_steps = odeint::system_steps,
          .attempts = attempts};
}

}  // namespace hooke::bench
