// The spring chain.

#include <hooke/analysis/zero_crossings.hpp>
#include <hooke/models/spring_chain.hpp>

#include "validation/cases.hpp"

namespace validation {

Case spring_chain() {
  using namespace hooke;
  Case result{"The spring chain",
              "Three masses of 1 kg on springs of 60 N/m. The modes come from the energy, and "
              "again from zero crossings in 20 s of semi-implicit Euler at 0.1 ms.",
              "closed form."};
  const SpringChain chain;
  const std::vector<Mode> found = modes(chain);
  int mode = 0;
  for (const double omega : {5.928506, 10.954451, 14.312680}) {
    const double linear = 2 * pi * found.at(static_cast<std::size_t>(mode++)).frequency();
    ZeroCrossings crossings;
    simulate(chain, chain.state_at({.mode = mode}),
             {.duration = 20, .rate = 1000, .step = 1e-4, .integrator = Integrator::euler},
             [&](double time, const auto& y) { crossings.add(time, chain.position(y)[0]); });
    const std::string name = "ω of mode " + std::to_string(mode);
    result.rows.push_back({name + ", rad/s", omega, linear, within(5e-7)});
    result.rows.push_back(
        {name + " in a run, rad/s", omega, 2 * pi * crossings.frequency().value(), within(2e-6)});
  }
  return result;
}

}  // namespace validation
