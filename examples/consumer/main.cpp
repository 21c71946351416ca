#include <cstdio>
#include <hooke/phone.hpp>

int main() {
  using namespace hooke::phone;
  using Lab = Experiment<RigidModel>;  // or PointModel, LightModel or ElasticModel
  Rig rig{.phone_mass = 0.204};        // kg; everything else has a default

  // Choose the spring that bounces twice for each swing.
  rig.spring_k = tune(Lab(rig), Knob::spring_k).value;
  const Lab lab(rig);
  std::printf("k = %.1f N/m: bounce %.2f Hz, swing %.2f Hz\n", rig.spring_k, lab.modes().f_bounce,
              lab.modes().f_swing);

  // Pull the phone down 4 cm, half a degree to one side, and let go.
  const Start start{.stretch = 0.04, .alpha = hooke::degrees(0.5), .beta = 0};
  simulate(lab, start, {.duration = 12, .rate = 1.0 / 3}, [](const Sample& s) {
    std::printf("%2.0f s: bounce %4.1f mJ, swing %4.1f mJ\n", s.time, 1e3 * s.partition.bounce,
                1e3 * s.partition.swing);
  });
}
