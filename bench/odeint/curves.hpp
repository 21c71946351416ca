#pragma once

/// \file
/// odeint's high-order steppers, each from loose to tight.

#include <boost/numeric/odeint/stepper/bulirsch_stoer_dense_out.hpp>
#include <boost/numeric/odeint/stepper/generation.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

#include "../curves.hpp"

namespace hooke::bench::odeint {

template <class Equations>
std::vector<Attempt> attempts_with(const Scenario& scenario) {
  namespace ode = boost::numeric::odeint;
  using State = typename Equations::State;
  const Equations system(scenario);
  const State start = system.start(scenario);
  const int samples = static_cast<int>(scenario.duration * sample_rate);
  std::vector<Attempt> all;
  for (const int steps : {1, 2}) {
    all.push_back({"odeint Fehlberg 7(8)", 1 / (sample_rate * steps),
                   [=](Path& path) __attribute__((flatten)) {
                     ode::runge_kutta_fehlberg78<State> stepper;
                     State y = start;
                     for (int i = 0; i <= samples; ++i) {
                       for (int k = 0; k < steps && i > 0; ++k)
                         stepper.do_step(std::cref(system), y, 0.0, 1 / (sample_rate * steps));
                       path.push_back(system.centre(y));
                     }
                   }});
  }
  const auto add_dense = [&](const char* method, double tolerance, const auto& made) {
    all.push_back({method, tolerance, [=](Path& path) __attribute__((flatten)) {
                     auto stepper = made;
                     State y = start;
                     stepper.initialize(y, 0.0, 1 / sample_rate);
                     for (int i = 0; i <= samples; ++i) {
                       while (stepper.current_time() < i / sample_rate)
                         stepper.do_step(std::cref(system));
                       if (i > 0) stepper.calc_state(i / sample_rate, y);
                       path.push_back(system.centre(y));
                     }
                   }});
  };
  for (const double tolerance : {1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12}) {
    add_dense("odeint Dormand-Prince 5", tolerance,
              ode::make_dense_output(tolerance, tolerance, ode::runge_kutta_dopri5<State>()));
    add_dense("odeint Bulirsch-Stoer", tolerance,
              ode::bulirsch_stoer_dense_out<State>(tolerance, tolerance));
  }
  return all;
}

}  // namespace hooke::bench::odeint
