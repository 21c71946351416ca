// Laws that hold for any assembly, on seeded random ones.

#include <hooke/analysis/gradient_check.hpp>
#include <hooke/assembly.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

namespace parts = hooke::assembly;

template <class Choice>
Choice pick(support::Random& random, int count) {
  return static_cast<Choice>(static_cast<int>(random.between(0, count)));
}

parts::CoilSpring random_coil(support::Random& random) {
  parts::CoilSpring coil{
      .coil = {.wire_diameter = random.between(1e-3, 1.5e-3), .hand = pick<hooke::Hand>(random, 2)},
      .segments = 2 + pick<int>(random, 5),
      .from_end = pick<parts::End>(random, 3),
      .to_end = pick<parts::End>(random, 3),
      .twist = random.between(-0.3, 0.3),
      .damping = random.chance(0.3) ? 0.02 : 0};
  for (const double turn : {0.0, 8.0, 20.0})
    coil.profile.push_back({turn, random.between(3e-3, 5e-3), random.between(0.02, 0.03)});
  if (random.chance(0.1)) coil.release = random.between(0, 0.03);
  if (random.chance(0.1)) coil.to_release = 0.02;
  return coil;
}

/// Bodies that hang from an anchor and from each other, with every kind of mount and connector.
parts::Assembly random_assembly(support::Random& random) {
  parts::Assembly rig{.gravity = hooke::Vec3<>{0, 0, -9.8} + random.vec3(2)};
  const auto top = rig.add(parts::Anchor{.axis = random.vec3(1),
                                         .amplitude = random.chance(0.5) ? 0.003 : 0,
                                         .frequency = random.between(2, 20)});
  std::vector<std::pair<parts::Attachment, hooke::Vec3<>>> holds{{top, {}}};
  std::vector<bool> points{false};
  for (int left = 1 + pick<int>(random, 3); left > 0; --left) {
    const auto parent = pick<std::size_t>(random, static_cast<int>(holds.size()));
    parts::Body body{
        .mass = random.between(0.05, 0.2),
        .position = holds[parent].second + hooke::Vec3<>{0, 0, -0.12} + random.vec3(0.02),
        .attitude = hooke::rotation(random.vec3(2)),
        .mount = random.chance(0.4) ? parts::Mount::free : pick<parts::Mount>(random, 4),
        .axis = random.vec3(1),
        .damping = random.chance(0.2) ? 0.1 : 0};
    const bool particle = random.chance(0.3);
    if (!particle)
      body.mass =
          hooke::solid_box(0.1, {0.03, 0.05, 0.04}) + hooke::point_mass(0.03, random.vec3(0.02));
    if (body.mount != parts::Mount::free)
      body.on = {top, body.position + hooke::Vec3<>{0, 0, 0.1} + random.vec3(0.03)};
    const bool slides = body.mount == parts::Mount::slider;
    body.start = {.offset = slides ? 0.005 * body.axis : random.vec3(0.005),
                  .velocity = slides ? 0.1 * body.axis : random.vec3(0.1)};
    const bool point =
        particle && (body.mount == parts::Mount::free || body.mount == parts::Mount::ball);
    const parts::Attachment here{rig.add(body), point ? hooke::Vec3<>{} : random.vec3(0.01)};

    if (random.chance(0.7)) {
      parts::CoilSpring coil = random_coil(random);
      coil.from = holds[parent].first;
      coil.to = here;
      if (points[parent]) coil.from_end = parts::End::swivel;
      if (point) coil.to_end = parts::End::swivel;
      if (random.chance(0.15)) {
        parts::CoilSpring tail = random_coil(random);
        tail.from = here;
        tail.from_end = coil.to_end;
        tail.to_release.reset();
        rig.add(tail);
      }
      rig.add(coil);
    } else {
      rig.add(parts::Spring{.from = holds[parent].first,
                            .to = here,
                            .stiffness = random.between(50, 500),
                            .damping = random.between(0, 0.3),
                            .acts = pick<parts::Acts>(random, 2),
                            .yield_displacement = random.chance(0.2) ? 0.02 : 0});
    }
    if (random.chance(0.2))
      rig.add(parts::Spring{
          .from = top, .to = here, .stiffness = 300, .damping = 0.5, .acts = parts::Acts::push});
    if (random.chance(0.2))
      rig.add(parts::Force{.on = here,
                           .force = [](double t) { return hooke::Vec3<>{sin(40 * t), 0, 0.2}; }});
    if (random.chance(0.2) && !point) {
      rig.add(parts::Energy{.from = top, .to = here, .function = [](const auto& a, const auto& b) {
                              return 0.01 * dot(a.attitude.x_axis(), b.attitude.y_axis()) *
                                     norm(a.position - b.position);
                            }});
    }
    holds.emplace_back(here, body.position);
    points.push_back(point);
  }
  return rig;
}

/// The same rig, with short thick wires for its coils, which keep the steps few.
parts::Assembly with_wires(parts::Assembly rig, support::Random& random) {
  for (parts::CoilSpring& coil : rig.coils) {
    coil.model = parts::CoilModel::wire;
    coil.segments = 14 + pick<int>(random, 4);
    coil.clocking = random.between(0, 6);
    coil.twist_damping = coil.damping * 1e-4;
    for (hooke::ProfileRow& row : coil.profile)
      row = {row.turn / 5, 5 * row.pitch, 2 * row.coil_diameter};
    coil.coil.wire_diameter *= 1.5;
  }
  return rig;
}

/// How far dual numbers are from differences, along a direction through the whole `derivative`.
double derivative_error(const parts::Model& model, const parts::Model::State& y,
                        support::Random& random) {
  // Its velocities move too, but not the numbers that only count.
  parts::Model::State rates;
  model.derivative(y, rates, 0.0);
  const parts::Model::State way =
      model.displaced(y, random.move(model.coordinates(), 1e-3, 1e-2)) - y + 1e-4 * rates;
  hooke::Vector<hooke::Dual<>> both(y.size()), exact;
  for (hooke::Index i = 0; i < y.size(); ++i) both[i] = {y[i], {way[i]}};
  model.derivative(both, exact, 0.0);
  parts::Model::State ahead, behind;
  model.derivative(y + 1e-5 * way, ahead, 0.0);
  model.derivative(y - 1e-5 * way, behind, 0.0);
  const parts::Model::State slopes = (ahead - behind) / 2e-5;
  double worst = 0;
  for (hooke::Index i = 0; i < y.size(); ++i) {
    if (exact[i].value != 0)  // The lanes left over hold nothing.
      worst = std::max(worst, std::abs(exact[i].slope[0] - slopes[i]));
  }
  return worst / slopes.cwiseAbs().maxCoeff();
}

/// The same model, whose stiffness must come from its whole gradient.
struct WithoutStiffness : parts::Model {
  static void stiffness_matrix() {}
};

}  // namespace

/// Every so many of 224, of which the last 24 have wires.
void check_random_assemblies(std::uint64_t stride) {
  int stopped = 0;
  for (std::uint64_t seed = 0; seed < 224; seed += stride) {
    CAPTURE(seed);
    support::Random random(seed);
    parts::Assembly rig = random_assembly(random);
    if (seed >= 200) rig = with_wires(rig, random);
    if (seed >= 200 && seed % 3 == 0) {
      for (parts::CoilSpring& coil : rig.coils) coil.damping_ratio = 0.002;
    }
    const parts::Model model(rig);
    const parts::Model::State start = model.start();
    const parts::Model::State y =
        model.displaced(start, random.move(model.coordinates(), 1e-3, 1e-3));
    CHECK(hooke::check_gradient(model, y).error < 1e-10);
    CHECK(derivative_error(model, y, random) < 1e-5);
    if (seed % 4 == 0) {
      CHECK(hooke::stiffness_matrix(model, y).dense().isApprox(
          hooke::stiffness_matrix(WithoutStiffness{model}, y).dense(), 1e-12));
    }
    try {
      const auto integrator = seed % 2 == 0 ? hooke::Integrator::rk4 : hooke::Integrator::verlet;
      const hooke::RunResult run = hooke::simulate(
          model, start, {.duration = seed < 200 ? 0.05 : 0.025, .integrator = integrator},
          [](double, const auto&) {});
      CHECK((run.audited && run.energy_error <= 1e-3));
    } catch (const hooke::RunError& error) {
      CAPTURE(error.what());
      CHECK(error.result().outcome == hooke::Outcome::left_domain);
      ++stopped;
    }
  }
  CHECK(stopped <= 10 / static_cast<int>(stride));
}

TEST_CASE("assembly: random ones have true gradients, and keep their audit or say why not") {
  check_random_assemblies(5);
}
TEST_CASE("assembly: 224 random ones do so", "[.][long]") { check_random_assemblies(1); }

TEST_CASE("assembly: stepping does not allocate") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    support::Random random(seed);
    parts::Assembly rig = random_assembly(random);
    if (seed % 3 == 0) rig = with_wires(rig, random);
    for (parts::CoilSpring& coil : rig.coils) {
      coil.release = 2e-5;
      coil.damping_ratio = seed % 2 == 0 ? 1e-4 : 0;
    }
    const parts::Model model(rig);
    for (const auto integrator : {hooke::Integrator::rk4, hooke::Integrator::verlet}) {
      parts::Model::State y = model.start();
      hooke::AnyStepper stepper(model, integrator);
      const std::size_t before = support::allocations();
      stepper.advance(y, 1e-5, 5, 0);
      CHECK(support::allocations() == before);
    }
  }
}
