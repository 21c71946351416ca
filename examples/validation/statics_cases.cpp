// Paths of equilibria, and damped small oscillations.

#include <hooke/assembly/linear.hpp>
#include <hooke/assembly/statics.hpp>

#include "validation/cases.hpp"
#include "validation/small_rigs.hpp"

namespace validation {

Case springs_at_rest() {
  using namespace hooke::assembly;
  Case result{
      "Springs at rest",
      "Two springs of 2000 N/m and 0.1 m meet between anchors 0.16 m apart. With a third below, of "
      "1000 N/m and pressed by 5 cm, they hold a probe with no stiffness at all. The two alone are "
      "von Mises's truss, which snaps through under a force on its apex.",
      "closed forms. Raised by z, the probe feels 1000 (0.05 − z) + 4000 z (0.1/√(0.08² + z²) − 1) "
      "N. The second term is the truss's, and is largest where (0.08² + z²)³ = 0.1² · 0.08⁴."};
  Assembly rig;
  const auto probe = rig.add(Anchor{});
  add_truss(rig, probe);
  rig.add(Spring{.from = rig.add(Anchor{.position = {0, 0, -0.2}}),
                 .to = probe,
                 .stiffness = 1000,
                 .free_length = 0.25});
  result.rows.push_back({"Stiffness at 0, N/m", 0, stiffness(rig, probe)(2, 2), within(1e-6)});
  const auto raised = [&](double z) {
    rig[probe].offset.z = z;
    return rig;
  };
  std::vector<StaticPoint> points = statics(raised, {.to = 0.03, .count = 4}).points;
  std::erase_if(points, [](const StaticPoint& point) { return !point.on_grid; });
  for (const auto& [cm, force] : {std::pair(0U, 50.0), {1U, 49.614}, {3U, 40.449}}) {
    result.rows.push_back({"Force at " + std::to_string(cm) + " cm, N", force,
                           points.at(cm).load(probe).force.z, within(5e-4)});
  }

  points = statics(loaded_truss, {.to = 30, .count = 7}).points;
  std::erase_if(points, [](const StaticPoint& point) { return point.critical != Critical::fold; });
  result.rows.insert(
      result.rows.end(),
      {{"Force at which the truss snaps, N", 20.55631, points.at(0).value, within(1e-5)},
       {"Its height there, m", 0.032040, points.at(0).pose(Handle<Body>{0}).position.z,
        within(1e-6)},
       {"Force at which it snaps back, N", -20.55631, points.at(1).value, within(1e-5)}});
  return result;
}

Case tuned_damper() {
  using namespace hooke::assembly;
  Case result{
      "A tuned damper",
      "A damper of 5 kg, 450 N/m and 12 kg/s rides on 100 kg, which 10 kN/m holds to the ground. "
      "Den Hartog's tuning for it is 453.5 N/m and 12.73 kg/s. The ground is then shaken at the "
      "two frequencies at which the damping makes no difference.",
      "closed forms. The modes are the roots of the quartic in λ. At Den Hartog's two fixed points "
      "the transmissibility is √(1 + 2/μ), with the mass ratio μ = 0.05."};
  const std::vector<hooke::DampedMode> found = damped_modes(damper_on_mass(450, 12));
  result.rows = {{"First damped frequency, Hz", 1.41160, found.at(0).frequency(), within(5e-6)},
                 {"Second damped frequency, Hz", 1.69526, found.at(1).frequency(), within(5e-6)},
                 {"First damping ratio", 0.06591, found.at(0).damping_ratio, within(5e-6)},
                 {"Second damping ratio", 0.06316, found.at(1).damping_ratio, within(5e-6)}};
  const Output height{"height", [](const Model& model, const Model::State& y) {
                        return model.pose(y, Handle<Body>{0}).position.z;
                      }};
  const hooke::StateSpace tuned =
      state_space(damper_on_mass(453.5, 12.73), {.from = {Handle<Anchor>{0}}, .to = {height}});
  for (const double side : {-1, 1}) {
    const double omega = 10 * std::sqrt((1 + side * std::sqrt(0.05 / 2.05)) / 1.05);
    result.rows.push_back({side < 0 ? "Transmissibility at the lower point" : "At the upper point",
                           6.4031, std::abs(tuned.response(omega / (2 * hooke::pi))(0, 0)),
                           percent(0.05)});
  }
  return result;
}

}  // namespace validation
