// Finds the spring that turns a phone's bounce into a swing, and watches it happen.

#include <cstdio>
#include <hooke/phone.hpp>

int main() {
  using namespace hooke::phone;
  Rig rig{.phone_mass = 0.204};  // kg; everything else has a default
  const Start start{.stretch = 0.04, .alpha = hooke::degrees(0.5), .beta = 0};

  const Search found = find_resonance(Experiment(rig), start, Knob::spring_k);
  std::printf("k = %.1f N/m trades %.0f%% of the energy in %.1f s\n", found.best.knob,
              100 * found.best.exchange.eta, found.best.exchange.time);

  rig.spring_k = found.best.knob;
  simulate(Experiment(rig), start, {.duration = 12, .rate = 1.0 / 3}, [](const Sample& s) {
    std::printf("%2.0f s: bounce %4.1f mJ, swing %4.1f mJ\n", s.time, 1e3 * s.partition.bounce,
                1e3 * s.partition.swing);
  });
}
