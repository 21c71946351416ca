// Assemblies of coils, springs and bodies.

#include <hooke/assembly.hpp>

#include "validation/cases.hpp"

namespace validation {
namespace {

namespace parts = hooke::assembly;
using hooke::pi;
using hooke::Vec3;

constexpr hooke::Coil light_coil{
    .wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.04, .free_length = 0.04};

/// Adds a light coil, and below it a mass on a slider.
parts::Handle<parts::Body> add_slider(parts::Assembly& rig, const parts::Attachment& above,
                                      double mass) {
  const double depth = 0.04 * static_cast<double>(rig.bodies.size() + 1);
  const auto body =
      rig.add(parts::Body{.mass = mass, .position = {0, 0, -depth}, .mount = parts::Mount::slider});
  rig.add(parts::CoilSpring{.from = above, .to = body, .coil = light_coil, .segments = 24});
  return body;
}

/// The part of the body's motion that is in phase with the anchor's, through a Hann window.
double transmissibility(double frequency) {
  constexpr double amplitude = 1e-4, duration = 12, rate = 100;
  parts::Assembly rig{.gravity = {}};
  const auto body =
      add_slider(rig, rig.add(parts::Anchor{.amplitude = amplitude, .frequency = frequency}), 0.05);
  const parts::Model model(rig);
  double sum = 0;
  hooke::simulate(model, model.start(),
                  {.duration = duration, .rate = rate, .integrator = hooke::Integrator::verlet},
                  [&](double t, const auto& y) {
                    sum += (model.pose(y, body).position.z + 0.04) * sin(2 * pi * frequency * t) *
                           hooke::square(sin(pi * t / duration));
                  });
  return 4 * sum / (duration * rate * amplitude);
}

/// Two boxes on a coil, thrown spinning, with every vector turned.
parts::Assembly thrown_pair(const hooke::Quat<>& turn, bool hung) {
  const auto turned = [&](double x, double y, double z) { return rotate(turn, Vec3<>{x, y, z}); };
  parts::Assembly rig{.gravity = turned(0, 0, hung ? -9.81 : 0)};
  const auto a =
      rig.add(parts::Body{.mass = hooke::solid_box(0.05, {0.02, 0.03, 0.04}),
                          .position = turned(0, 0, -0.1),
                          .attitude = turn,
                          .start = {.velocity = turned(0.1, 0, 0.05), .spin = turned(1, 2, 3)}});
  const auto b =
      rig.add(parts::Body{.mass = hooke::solid_box(0.03, {0.05, 0.03, 0.02}),
                          .position = turned(0, 0, -0.17),
                          .attitude = turn,
                          .start = {.velocity = turned(0, 0.2, -0.05), .spin = turned(-2, 0, 1)}});
  rig.add(parts::CoilSpring{
      .from = {a, {0.005, 0, -0.02}}, .to = {b, {0, 0, 0.01}}, .coil = light_coil, .segments = 6});
  if (hung) {
    rig.add(parts::CoilSpring{
        .from = rig.add(parts::Anchor{.axis = turned(1, 0, 0), .amplitude = 0.002, .frequency = 2}),
        .to = {a, {0, 0, 0.02}},
        .coil = light_coil,
        .segments = 6,
        .from_end = parts::End::hinged});
  }
  return rig;
}

/// The momentum, and the angular momentum about the origin, from the parts' own inertias.
hooke::Wrench<> momenta(const parts::Model& model, const parts::Model::State& y) {
  hooke::Wrench<> sum;
  const auto add = [&](const auto& frame, double mass, const Vec3<>& moments) {
    const Vec3<> own = rotate(conjugate(frame.attitude), frame.angular_velocity);
    sum.force += mass * frame.velocity;
    sum.torque +=
        cross(frame.position, mass * frame.velocity) + rotate(frame.attitude, scaled(moments, own));
  };
  for (const std::size_t i : {0U, 1U}) {
    const parts::Mass& box = model.assembly().bodies[i].mass;
    add(model.pose(y, parts::Handle<parts::Body>{i}), box.mass,
        Vec3<>::from(box.inertia.diagonal()));
  }
  const auto nodes = model.nodes(y, {0});
  for (const auto& node : nodes) {
    const double mass =
        light_coil.mass() / (&node == &nodes.front() || &node == &nodes.back() ? 12 : 6);
    const double across = 0.02 * 0.02 / 2 + hooke::square(0.04 / 6) / 12;
    add(node, mass, mass * Vec3<>{across, across, 0.02 * 0.02});
  }
  return sum;
}

parts::Model::State after_a_second(const parts::Model& model, hooke::Integrator integrator) {
  parts::Model::State y = model.start();
  hooke::AnyStepper(model, integrator).advance(y, 1e-4, 10'000, 0);
  return y;
}

}  // namespace

Case assembled_coils() {
  Case result{
      "Coils in an assembly",
      "The light coil is 20 turns of 1 mm steel on a diameter of 40 mm, 40 mm long, in 24 "
      "segments. It is clamped to bodies on sliders, with no gravity. First an anchor, a coil, 50 "
      "g, a coil and 30 g are in series. Then the anchor of one coil and 50 g is shaken for 12 s.",
      "closed forms for a spring with mass, such as 1/(cos b − (M/m_s) b sin b) with b = ω "
      "√(m_s/k)."};
  parts::Assembly rig{.gravity = {}};
  add_slider(rig, add_slider(rig, rig.add(parts::Anchor{}), 0.05), 0.03);
  const parts::Model model(rig);
  std::vector<double> axial;
  for (const hooke::Mode& mode : hooke::modes(model, {.count = 16})) {
    const auto moves_a_body = [](const parts::PartShare& part) {
      return part.name.starts_with("body") && part.share > 1e-3;
    };
    if (std::ranges::any_of(model.parts_in(mode), moves_a_body)) axial.push_back(mode.frequency());
  }
  result.rows = {
      {"First axial mode, Hz", 1.28856, axial.at(0), percent(0.3)},
      {"Second axial mode, Hz", 3.29998, axial.at(1), percent(0.3)},
      {"Third axial mode, Hz", 11.360, axial.at(2), percent(0.3)},
      {"Body's motion over the anchor's, at 1 Hz", 1.41002, transmissibility(1), percent(0.3)},
      {"The same at 4 Hz", -0.35212, transmissibility(4), percent(0.3)},
      {"The same at 8 Hz", -0.15928, transmissibility(8), percent(0.3)}};
  return result;
}

Case assembled_springs() {
  Case result{
      "Massless springs in an assembly",
      "Two particles of m = 0.3 kg hang L = 0.7 m below hinges, joined by an unstretched spring of "
      "k = 2 N/m. A plate of m = 2 kg hangs level on four springs of k = 500 N/m and L = 0.5 m, at "
      "(±0.2, ±0.1) m. Each row is the ω² of a mode over its closed form.",
      "closed form."};
  constexpr double g = 9.80665;
  const auto add_rows = [&](const parts::Assembly& rig,
                            std::vector<std::pair<double, std::string>> forms) {
    std::ranges::sort(forms);
    const std::vector<hooke::Mode> found = hooke::modes(parts::Model(rig));
    for (std::size_t i = 0; i < forms.size(); ++i)
      result.rows.push_back(
          {forms[i].second, 1, found.at(i).omega_squared / forms[i].first, within(1e-9)});
  };

  parts::Assembly pair;
  const auto beam = pair.add(parts::Anchor{});
  const auto bob_at = [&](double x) {
    return pair.add(parts::Body{.mass = 0.3,
                                .position = {x, 0, -0.7},
                                .mount = parts::Mount::hinge,
                                .axis = {0, 1, 0},
                                .on = {beam, {x, 0, 0}}});
  };
  pair.add(parts::Spring{.from = bob_at(0), .to = bob_at(0.4), .stiffness = 2});
  add_rows(pair, {{g / 0.7, "Pendulums together: g/L"},
                  {g / 0.7 + 4 / 0.3, "Pendulums opposed: g/L + 2k/m"}});

  parts::Assembly table;
  const hooke::MassProperties box = hooke::solid_box(2, {0.5, 0.3, 0.02});
  const auto ceiling = table.add(parts::Anchor{});
  const auto plate = table.add(parts::Body{.mass = box, .position = {0, 0, -0.45}});
  for (const Vec3<>& corner :
       {Vec3<>{0.2, 0.1, 0}, {-0.2, 0.1, 0}, {0.2, -0.1, 0}, {-0.2, -0.1, 0}})
    table.add(parts::Spring{.from = {ceiling, corner},
                            .to = {plate, corner},
                            .stiffness = 500,
                            .free_length = 0.5 - 2 * g / 2000});
  add_rows(table, {{1000, "Plate's bounce: 4k/m"},
                   {2000 * 0.04 / box.inertia(1, 1), "Its pitch: 4ka²/I_y"},
                   {2000 * 0.01 / box.inertia(0, 0), "Its roll: 4kb²/I_x"},
                   {g / 0.5, "Its swing: g/L"},
                   {g / 0.5, "Its other swing: g/L"},
                   {2 * g * 0.05 / (0.5 * box.inertia(2, 2)), "Its yaw: mg (a² + b²)/(L I_z)"}});
  return result;
}

Case assembly_symmetries() {
  Case result{"Symmetries of an assembly",
              "Two boxes on a light coil are thrown spinning, for 1 s of Verlet. Then they hang by "
              "a second coil from a shaken anchor, for 1 s of RK4, once as drawn and once with "
              "every frame and gravity turned.",
              "conservation laws."};
  const parts::Model thrown(thrown_pair({}, false));
  const hooke::Wrench<> before = momenta(thrown, thrown.start());
  const hooke::Wrench<> after = momenta(thrown, after_a_second(thrown, hooke::Integrator::verlet));
  const hooke::Quat<> turn = hooke::rotation<double>({0.9, -1.7, 0.6});
  const auto corner = [](const hooke::Quat<>& by) {
    const parts::Model model(thrown_pair(by, true));
    return model
        .pose(after_a_second(model, hooke::Integrator::rk4),
              {parts::Handle<parts::Body>{1}, {0.025, 0.015, 0.01}})
        .position;
  };
  result.rows = {{"Change in momentum, as a share", 0,
                  norm(after.force - before.force) / norm(before.force), within(1e-9)},
                 {"Change in angular momentum, as a share", 0,
                  norm(after.torque - before.torque) / norm(before.torque), within(1e-9)},
                 {"Turned motion less the motion, turned, m", 0,
                  norm(corner(turn) - rotate(turn, corner({}))), within(1e-9)}};
  return result;
}

}  // namespace validation
