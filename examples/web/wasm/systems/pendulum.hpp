#pragma once

// The spherical pendulum, for src/pendulum/tab.ts.

#include <hooke/models/spherical_pendulum.hpp>

#include "live.hpp"

namespace web {

inline Json start_pendulum(const Request& request) {
  using namespace hooke;
  const SphericalPendulum pendulum(read<SphericalRig>(request));
  const auto start = read<SphericalStart>(request);
  const SphericalPendulum::State y0 = pendulum.state_at(start);
  const double period = 2 * pi / pendulum.pace(y0).at_rest;
  play(pendulum, y0, {.duration = live_duration, .rate = 240},
       {.row =
            [](const SphericalPendulum& model, const SphericalPendulum::State& y) {
              put(SphericalPendulum::position(y), norm(SphericalPendulum::velocity(y)),
                  model.energy(y), model.angular_momentum(y), model.tension(y),
                  SphericalPendulum::is_slack(y) ? 1.0 : 0.0, SphericalPendulum::dissipated(y),
                  model.energy(y) + SphericalPendulum::dissipated(y));
            },
        .interval = period / 150});
  return started({{"period", period}}, pendulum.rig(), start);
}

}  // namespace web
