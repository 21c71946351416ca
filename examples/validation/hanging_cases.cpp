// A helical spring with a load on it.

#include <hooke/models/from_potential.hpp>

#include "validation/cases.hpp"
#include "validation/record.hpp"

namespace validation {
namespace {

using namespace hooke;
using namespace hooke::phone;

/// b = ω √(m_s/k) of the bounce, with the handbook's k = G d⁴/(8 D³ n).
double bounce_number(double mass_ratio) {
  Rig rig{.gravity = 0.01,
          .spring_length = 0.04,
          .segments = 24,
          .coil_diameter = 0.04,
          .wire_diameter = 1e-3,
          .turns = 20};
  const Coil coil = coil_of(rig);
  rig.phone_mass = coil.mass() / mass_ratio;
  const double k = coil.shear_modulus * std::pow(coil.wire_diameter, 4) /
                   (8 * std::pow(coil.coil_diameter, 3) * coil.turns);
  return 2 * pi * Experiment(rig).modes().f_bounce * std::sqrt(coil.mass() / k);
}

/// Berg and Marshall's apparatus. The bob is a square block with their mass and inertia.
Rig wilberforce_rig() {
  const double mass = 0.4905;
  const double side = std::sqrt(6 * 1.39e-4 / mass);
  return {.gravity = 9.81,
          .phone_mass = mass,
          .phone_length = side,
          .phone_width = side,
          .phone_thickness = side,
          .spring_length = 0.13,
          .coil_diameter = 0.0306,
          .young_modulus = 200e9,
          .shear_modulus = 81e9,
          .density = 7850,
          .wire_diameter = 1e-3,
          .turns = 130};
}

/// ε = 2 ∂²U/∂z∂θ of Love's energy at the hanging length, N.
double coupling(const Experiment<>& lab) {
  const LoveHelix<> helix(lab.model().coil());
  const double length = -lab.model().lower_end(lab.rest()).position.z;
  return 2 * helix.load(Dual<>::variable(length), Dual<>(helix.free_twist(length))).couple.slope[0];
}

/// The modes of U = ½ k z² + ½ δ θ² + ½ ε z θ with Berg and Marshall's constants.
std::vector<Mode> two_coordinate_modes() {
  return modes(from_potential({0.5164, 1.45e-4}, [](const auto& q) {
    const auto& [z, theta] = q;
    return (2.8 * z * z + 7.86e-4 * theta * theta + 9.27e-3 * z * theta) / 2;
  }));
}

/// When the envelope of the twist peaks after a pull, s: the top of the parabola through the
/// widest turn of the bob and those on either side of it.
double time_to_twist(const Experiment<>& lab) {
  const auto run = record(lab, {.stretch = 0.01, .alpha = 0, .beta = 0},
                          {.duration = 17, .rate = 200, .integrator = Integrator::verlet});
  std::vector<Evaluation> turns;
  for (std::size_t i = 1; i + 1 < run.size(); ++i) {
    const double yaw = std::abs(run[i].yaw);
    if (yaw > std::max(std::abs(run[i - 1].yaw), std::abs(run[i + 1].yaw))) {
      turns.push_back({run[i].time, yaw});
    }
  }
  const auto widest = static_cast<std::size_t>(
      std::ranges::max_element(turns, {}, &Evaluation::value) - turns.begin());
  const Evaluation a = turns.at(widest - 1);
  const Evaluation b = turns.at(widest);
  const Evaluation c = turns.at(widest + 1);
  const double rise = (b.value - a.value) / (b.x - a.x);
  const double fall = (b.value - c.value) / (c.x - b.x);
  return (a.x + b.x + (c.x - a.x) * rise / (rise + fall)) / 2;
}

}  // namespace

Case spring_with_mass() {
  return {"A spring with mass",
          "A load M on a spring of mass m_s bounces at ω = b √(k/m_s), where b tan b = m_s/M. The "
          "spring has 20 turns of 1 mm wire on a 40 mm coil, in 24 segments, and "
          "k = G d⁴/(8 D³ n). Gravity is 0.01 m/s², so that the helix angle stays near 0.9°.",
          "closed form.",
          {{"b at m_s/M = 0.1", 0.3110528, bounce_number(0.1), percent(0.1)},
           {"b at m_s/M = 1", 0.8603336, bounce_number(1), percent(0.1)},
           {"b at m_s/M = 2", 1.0768740, bounce_number(2), percent(0.1)}}};
}

Case wilberforce_pendulum() {
  const std::vector<Mode> simple = two_coordinate_modes();
  const Experiment lab(wilberforce_rig());
  const auto [slow, fast] =
      std::minmax({2 * pi * lab.modes().f_bounce, 2 * pi * lab.modes().f_twist.value()});
  return {"The Wilberforce pendulum",
          "With two coordinates, U = ½ k z² + ½ δ θ² + ½ ε z θ, where z stretches the spring and θ "
          "winds it up: k = 2.8 N/m, δ = 7.86e-4 N m, ε = 9.27e-3 N, and the bob with a third of "
          "the spring has 0.5164 kg and 1.45e-4 kg m². The elastic model is given only the "
          "apparatus, with nothing fitted: 130 close-wound turns of 1 mm wire at a radius of "
          "15.3 mm, E = 200 GPa, G = 81 GPa, 7850 kg/m³, a bob of 0.4905 kg and 1.39e-4 kg m², and "
          "g = 9.81 m/s². The linear theory of an unstressed spring gives ε the wrong sign, so "
          "this tests finite deformation. The last row times a run from a 1 cm pull against the "
          "elastic model's own modes.",
          "Berg and Marshall's constants and modes, at second hand. The apparatus is recalled. "
          "Neither is checked against their paper. The time π/(ω₂ − ω₁) is a closed form.",
          {{"Two coordinates: ω₁, rad/s", 2.2104, 2 * pi * simple.at(0).frequency(), within(5e-5)},
           {"Two coordinates: ω₂, rad/s", 2.4407, 2 * pi * simple.at(1).frequency(), within(5e-5)},
           {"Elastic: ω₁, rad/s", 2.2104, slow, percent(2)},
           {"Elastic: ω₂, rad/s", 2.4407, fast, percent(2)},
           {"Elastic: ε, N", 9.27e-3, coupling(lab), percent(15)},
           {"Elastic: time from bounce to twist × (ω₂ − ω₁)/π", 1,
            time_to_twist(lab) * (fast - slow) / pi, percent(0.5)}}};
}

Case wire_stress() {
  const Rig rig;
  const Coil coil = coil_of(rig);
  const double force = (0.2112 + coil.mass()) * rig.gravity;
  return {"Wire stress",
          "The top turn of the default spring carries 211.2 g and the spring's own weight. Its "
          "shear stress is 8 F D/(π d³) times Wahl's factor. Music wire is allowed 45% of "
          "2211 MPa/(d/mm)^0.145.",
          "derived, from those handbook formulas.",
          {{"Shear stress, MPa", 233.7, coil.shear_stress(force) / 1e6, within(0.05)},
           {"Allowed stress, MPa", 1025, coil.allowed_stress() / 1e6, within(0.5)}}};
}

}  // namespace validation
