// A model of your own from one energy: the bob inertia at which a Wilberforce pendulum turns all of
// its bounce into twist.

#include <cstdio>
#include <hooke/analysis/resonance.hpp>
#include <hooke/models/from_potential.hpp>

constexpr double mass = 0.5164;       // kg
constexpr double k = 2.8;             // N/m
constexpr double torsion = 7.86e-4;   // N m
constexpr double coupling = 9.27e-3;  // N

auto wilberforce(double inertia) {
  return hooke::from_potential({mass, inertia}, [](const auto& q) {
    const auto& [z, theta] = q;
    return (k * z * z + torsion * theta * theta + coupling * z * theta) / 2;
  });
}

// Pulls the bob down by 10 cm, and watches the bounce's share of the energy.
hooke::Exchange exchange_at(double inertia) {
  const auto model = wilberforce(inertia);
  hooke::ExchangeMeter meter(1 / hooke::modes(model)[0].frequency(), 80);
  hooke::simulate(model, model.state_at({0.1, 0}), {.duration = 60, .rate = meter.rate()},
                  [&](double /*time*/, const auto& y) {
                    const auto [z, theta] = model.position(y);
                    const auto [speed, spin] = model.velocity(y);
                    const double bounce = mass * speed * speed + k * z * z;
                    const double twist = inertia * spin * spin + torsion * theta * theta;
                    return meter.add(bounce / 2, twist / 2, model.energy(y));
                  });
  return meter.result();
}

int main() {
  const hooke::Trial peak = hooke::find_resonance(exchange_at, {.from = 1e-4, .to = 2e-4}).peak;
  std::printf("%.3g kg m² trades %.0f%% of the energy\n", peak.knob, 100 * peak.exchange.eta);
  for (const hooke::Mode& mode : hooke::modes(wilberforce(peak.knob)))
    std::printf("a mode at %.3f Hz\n", mode.frequency());
}
