#include "odeint/odeint.hpp"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <functional>

#include "odeint/elastic.hpp"
#include "odeint/point.hpp"
#include "odeint/rigid.hpp"

namespace hooke::bench {
namespace {

template <class Equations>
class OdeintSteps final : public Job {
 public:
  explicit OdeintSteps(const Scenario& scenario)
      : system_(scenario), start_(system_.start(scenario)), y_(start_), step_(scenario.step) {
    stepper_.adjust_size(y_);
  }

  void run(int count) override {
    y_ = start_;
    for (int i = 0; i < count; ++i) {
      stepper_.do_step(std::cref(system_), y_, i * step_, step_);
      Equations::renormalise(y_);
    }
  }

  [[nodiscard]] std::vector<double> outcome() const override { return system_.outcome(y_); }

 private:
  using State = typename Equations::State;

  Equations system_;
  boost::numeric::odeint::runge_kutta4<State> stepper_;
  State start_;
  State y_;
  double step_;
};

std::unique_ptr<Job> rk4_steps(const Scenario& scenario) {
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

}  // namespace

Peer odeint_peer() { return {.name = "odeint", .tolerance = 1e-11, .rk4_steps = rk4_steps}; }

}  // namespace hooke::bench
