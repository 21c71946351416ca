// Shaped coils, the modes of their wire, and the checks of a design.

#include <hooke/coil.hpp>

#include "slinky.hpp"
#include "validation/cases.hpp"

namespace validation {
namespace {

hooke::Coil wire_of(double diameter, double young_modulus, double poisson, double density) {
  return {.wire_diameter = diameter,
          .young_modulus = young_modulus,
          .shear_modulus = young_modulus / (2 * (1 + poisson)),
          .density = density};
}

hooke::Profile even_profile(double turns, double pitch, double coil_diameter) {
  return {{0, pitch, coil_diameter}, {turns, pitch, coil_diameter}};
}

/// The force of a coil of 2 mm steel in six segments, between anchors that press it by a length.
double segments_load(const hooke::Profile& profile, double deflection) {
  using namespace hooke::assembly;
  const hooke::Coil wire{.wire_diameter = 2e-3};
  const double length = hooke::CoilShape(wire, profile).coil().free_length - deflection;
  Assembly rig{.gravity = {}};
  const auto seat = rig.add(Anchor{});
  const auto coil = rig.add(CoilSpring{.from = seat,
                                       .to = rig.add(Anchor{.position = {0, 0, length}}),
                                       .coil = wire,
                                       .profile = profile,
                                       .segments = 6});
  const Model model(rig);
  return model.end_loads(model.rest_guess(), coil).to.force.z;
}

}  // namespace

Case wire_modes() {
  Case result{"The modes of the wire",
              "Each wire is a curved Timoshenko rod, with both ends clamped and no load. "
              "Mottershead's spring is the one above. Lee and Thompson's has 6 turns of 12 mm wire "
              "on a coil of 130 mm, and is 320 mm long; E = 209 GPa, ν = 0.28 and 7800 kg/m³. The "
              "cone, after Nagaya, has 6.5 turns of 2 mm wire on a coil of 50 to 10 mm, at a pitch "
              "of 13.1903 to 2.6381 mm; E = 210 GPa, ν = 0.3 and 7850 kg/m³.",
              "the inputs are recalled, and not checked against the papers. The expected values "
              "are derived."};
  const auto add = [&](const std::string& name, const hooke::CoilShape& shape,
                       const std::vector<double>& expected) {
    const std::vector<double> found = wire_frequencies(shape, static_cast<int>(expected.size()));
    for (std::size_t i = 0; i < expected.size(); ++i)
      result.rows.push_back({name + ", mode " + std::to_string(i + 1) + ", Hz", expected[i],
                             found.at(i), percent(0.2)});
  };
  const double pitch = hooke::pi * 0.01 * std::tan(hooke::degrees(8.5744));
  add("Mottershead", {wire_of(1e-3, 206e9, 0.3, 7900), even_profile(7.6, pitch, 0.01)},
      {393.41, 395.98, 462.75, 525.57, 863.60, 876.77, 913.53, 1037.25, 1310.39, 1364.30});
  add("Lee and Thompson", {wire_of(12e-3, 209e9, 0.28, 7800), even_profile(6, 0.32 / 6, 0.13)},
      {40.99, 45.13, 46.95, 47.73, 81.09, 88.97, 91.58, 93.17});
  add("Cone", {wire_of(2e-3, 210e9, 0.3, 7850), {{0, 13.1903e-3, 0.05}, {6.5, 2.6381e-3, 0.01}}},
      {108.18, 112.55, 132.74, 140.33, 192.72, 200.06});
  return result;
}

Case shaped_rates() {
  const hooke::Profile cone{{0, 5e-3, 0.05}, {6.5, 5e-3, 0.03}};
  const hooke::Profile two{{0, 3e-3, 0.04}, {4, 3e-3, 0.04}, {4, 6e-3, 0.04}, {12, 6e-3, 0.04}};
  const auto rate = [](const hooke::Profile& profile, double deflection) {
    const hooke::CoilShape shape({.wire_diameter = 2e-3}, profile);
    return hooke::LoadCurve(shape).at(shape.coil().free_length - deflection).rate;
  };
  const auto in_segments = [](const hooke::Profile& profile, double deflection) {
    return (segments_load(profile, deflection + 1e-3) - segments_load(profile, deflection - 1e-3)) /
           2e-3;
  };
  return {
      "The rates of shaped coils",
      "The wire is 2 mm steel. A cone has 6.5 turns at a pitch of 5 mm, from a radius of 25 to "
      "15 mm. A coil of 40 mm has 4 turns at a pitch of 3 mm and 8 at 6 mm, so the close ones "
      "touch after 12 mm. Each rate is that of the load curve, and then that of six segments "
      "in an assembly.",
      "the close-coiled formulas G d⁴/(16 n (R₁ + R₂)(R₁² + R₂²)) and G d⁴/(8 n D³).",
      {{"Cone, N/m", 358.8, rate(cone, 0), percent(1)},
       {"Two pitches, pressed by 10 mm, N/m", 206.51, rate(two, 0.01), percent(1)},
       {"Two pitches, pressed by 14 mm, N/m", 309.77, rate(two, 0.014), percent(1)},
       {"Cone in segments, N/m", 358.8, in_segments(cone, 0), percent(1)},
       {"Two pitches in segments, at 10 mm, N/m", 206.51, in_segments(two, 0.01), percent(1)},
       {"Two pitches in segments, at 14 mm, N/m", 309.77, in_segments(two, 0.014), percent(1)}}};
}

Case design_figures() {
  hooke::SpringDesign design{.coil = {.wire_diameter = 2.3368e-3,
                                      .turns = 21,
                                      .coil_diameter = 11.9507e-3,
                                      .free_length = 0.08,
                                      .shear_modulus = 81e9,
                                      .density = 7861},
                             .seating = hooke::Seating::hinged};
  design.length = hooke::LoadCurve(active_shape(design)).under(155.7).length;
  const hooke::DesignFigures model = design_report(design).model;
  design.length = 0.08 - 155.7 / design_report(design).handbook.rate;
  const hooke::DesignFigures handbook = design_report(design).handbook;
  return {"The design report",
          "21 turns of 2.3368 mm wire on a coil of 11.9507 mm, with G = 81 GPa and 7861 kg/m³. It "
          "is 80 mm long, so its helix angle is 5.8°. The stress is at 155.7 N along its axis, "
          "with Wahl's factor.",
          "the close-coiled formulas.",
          {{"Handbook's rate, N/m", 8423, handbook.rate, within(0.5)},
           {"Handbook's surge, Hz", 281.5, handbook.surge, within(0.05)},
           {"Handbook's stress, MPa", 483.7, handbook.stress.value_or(0) / 1e6, within(0.05)},
           {"Model's rate, N/m", 8423, model.rate, percent(1)},
           {"Model's surge, Hz", 281.5, model.surge, percent(1)},
           {"Model's stress, MPa", 483.7, model.stress.value_or(0) / 1e6, percent(1)}}};
}

Case seated_buckling() {
  const hooke::DesignReport report = hooke::design_report(
      {.coil = wire_of(0.5e-3, 206e9, 0.3, 7900), .profile = even_profile(73, 0.16 / 73, 0.02)});
  Case result{
      "Buckling for each seating",
      "The design report presses a spring of L/D = 8, with ν = 0.3 and a helix angle of 2°, "
      "until it bows at a deflection δ.",
      "Haringx's closed form, with seating factors of 0.5, 0.7, 1 and 2."};
  const std::array expected{0.1986, 0.09443, 0.044818, 0.01097};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    result.rows.push_back({"δ/L, " + std::string(hooke::names::seating.at(i)), expected.at(i),
                           report.model.buckling_deflections.at(i).value_or(0) / 0.16, percent(3)});
  }
  return result;
}

Case measured_beat() {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {0, 0, -9.81}};
  const auto bob =
      rig.add(Body{.mass = hooke::MassProperties{0.4905, {}, 1.39e-4 * Eigen::Matrix3d::Identity()},
                   .position = {0, 0, -1.9}});
  rig.add(CoilSpring{.from = rig.add(Anchor{}),
                     .to = bob,
                     .coil = {.wire_diameter = 1e-3,
                              .turns = 130,
                              .coil_diameter = 0.0306,
                              .free_length = 0.13,
                              .shear_modulus = 81e9},
                     .segments = 12});
  const Model model(rig);
  std::vector<double> bouncing;
  for (const hooke::Mode& mode : hooke::modes(model, {.count = 4})) {
    const Model::State moved = model.displaced(model.rest_guess(), Model::State(1e-6 * mode.shape));
    if (std::abs(model.pose(moved, bob).position.z -
                 model.pose(model.rest_guess(), bob).position.z) > 1e-7)
      bouncing.push_back(std::sqrt(mode.omega_squared));
  }
  return {
      "Berg and Marshall's measurement",
      "The Wilberforce pendulum above is an assembly of 12 segments here, with nothing fitted. The "
      "beat goes as ε, so it has the same allowance. The model's beat is outside the measurement's "
      "own error.",
      "they measured ω = 2.31 ± 0.02 and a beat of 0.232 ± 0.002 rad/s, at second hand. The "
      "apparatus is recalled.",
      {{"Mean of the two modes, rad/s", 2.31, (bouncing.at(0) + bouncing.at(1)) / 2, within(0.02)},
       {"Their difference, rad/s", 0.232, bouncing.at(1) - bouncing.at(0), percent(15)}}};
}

Case falling_slinky() {
  using namespace hooke::assembly;
  const Model model(slinky());
  const hooke::Coil& coil = model.assembly().coils[0].coil;
  const auto centre = [](const std::vector<hooke::Node<>>& nodes) {
    double sum = -(nodes.front().position.z + nodes.back().position.z) / 2;
    for (const hooke::Node<>& node : nodes) sum += node.position.z;
    return sum / static_cast<double>(nodes.size() - 1);
  };
  const std::vector<hooke::Node<>> hung = model.nodes(model.start(), {0});
  double stays = 0;
  double fall = 0;
  const WatchedRun run = watch_coils(
      model, model.start(), {.duration = 0.28, .rate = 10000}, [&](double t, const auto& y) {
        const std::vector<hooke::Node<>> nodes = model.nodes(y, {0});
        if (std::abs(nodes.back().position.z - hung.back().position.z) < 0.005) stays = t;
        fall = centre(hung) - centre(nodes);
      });
  return {"A falling Slinky",
          "A plastic Slinky of 39 turns is 66 mm long when closed. It hangs from its top in 24 "
          "segments, and is let go. Its wire is round, on a coil of 90 mm, with E = 16 GPa, "
          "G = 6.101 GPa and 1963.4 kg/m³, which are chosen to give its mass and its rate.",
          "Cross and Wheatland's inputs, at second hand. The bottom stays put for √(m/3k), and the "
          "centre of mass falls by ½ g t².",
          {{"Mass, g", 48.7, 1e3 * coil.mass(), percent(0.1)},
           {"Rate, N/m", 0.22, hooke::LoveHelix<>(coil).free_stiffness(0.066), percent(0.1)},
           {"Time until the bottom has moved by 5 mm, s", 0.272, stays, percent(3)},
           {"Fall of the centre of mass in 0.28 s, m", 0.3844207, fall, within(1e-6)},
           {"Deepest overlap of turns, over the wire's diameter", 0,
            -run.coils[0].least_gap.value / coil.wire_diameter, within(0.1)}}};
}

}  // namespace validation
