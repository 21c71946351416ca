#pragma once

// The spring chain, for src/chain/tab.ts.

#include <hooke/models/spring_chain.hpp>

#include "live.hpp"

namespace web {

inline Json start_chain(const Request& request) {
  using namespace hooke;
  constexpr int most_masses = 100;
  const SpringChain chain(read<ChainRig>(request));
  const int masses = chain.rig().masses;
  if (masses > most_masses) {
    throw BadInput("masses", common::text("masses is ", masses, ", but the page draws ",
                                          most_masses, " at most"));
  }
  const auto start = read<ChainStart>(request);
  const auto options = read<RunOptions>(
      request, {.duration = live_duration, .rate = 240, .integrator = Integrator::euler});
  const SpringChain::State y0 = chain.state_at(start);
  const double at_start = chain.energy(y0);
  play(chain, y0, options,
       {.row =
            [at_start](const SpringChain& model, const SpringChain::State& y) {
              const double energy = model.energy(y), lost = SpringChain::dissipated(y);
              put(model.position(y)[0], energy, lost,
                  at_start > 0 ? (energy + lost) / at_start - 1 : 0);
            },
        .more =
            [](const SpringChain& model, const SpringChain::State& y) {
              for (const double x : model.position(y)) put(x);
            },
        .interval = std::min(0.008, 0.05 / chain.frequency(masses))});
  const auto mode =
      start.pluck ? std::nullopt : std::optional(chain.frequency(start.mode.value_or(1)));
  return started(
      {{"lowest", chain.frequency(1)}, {"highest", chain.frequency(masses)}, {"mode", mode}},
      chain.rig(), start, options);
}

}  // namespace web
