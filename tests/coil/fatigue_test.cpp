// The laws that the fatigue limits keep, over random wires and cycles.

#include <hooke/coil.hpp>
#include <hooke/coil/detail/fatigue.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

TEST_CASE(
    "fatigue: the safety never rises as the wire gets weaker or thicker, or its life longer") {
  support::Random random(27);
  for (int i = 0; i < 3000; ++i) {
    const hooke::WireMaterial& wire = hooke::wire_materials.at(static_cast<std::size_t>(i) % 6);
    const double diameter = random.between(2e-4, 0.01);
    const double cycles = std::pow(10, random.between(4, 7));
    const double a = random.between(-3e8, 9e8), b = random.between(0, 9e8);
    const bool peened = random.chance(0.5);
    const auto safeties = [&](double strength, double life) {
      const hooke::detail::Fatigue fatigue(wire, strength, life);
      return Eigen::Array3d(fatigue.in_body(a, b, peened), fatigue.in_hook_torsion(a, b),
                            fatigue.in_hook_bending(a, b));
    };
    const double strength = wire.tensile_strength(diameter);
    const Eigen::Array3d most = (1 + 1e-12) * safeties(strength, cycles);
    CAPTURE(i);
    CHECK((safeties(random.between(0.5, 1) * strength, cycles) <= most).all());
    CHECK((safeties(wire.tensile_strength(random.between(1, 2) * diameter), cycles) <= most).all());
    CHECK((safeties(strength, random.between(1, 10) * cycles) <= most).all());
  }
}

TEST_CASE("fatigue: no stress from zero is allowed past its share of the strength, or Zimmerli's") {
  const auto percent = [](std::string_view name, bool peened) {
    if (name == "chrome_vanadium") return peened ? std::array{49, 47, 46} : std::array{42, 40, 38};
    if (name == "stainless") return peened ? std::array{35, 34, 33} : std::array{35, 33, 30};
    return peened ? std::array{42, 39, 36} : std::array{36, 33, 30};
  };
  support::Random random(28);
  for (const hooke::WireMaterial& wire : hooke::wire_materials) {
    for (std::size_t i = 0; i < 120; ++i) {
      const bool peened = i % 2 == 0;
      const double strength = wire.tensile_strength(random.between(2e-4, 0.012));
      const hooke::detail::Fatigue fatigue(wire, strength, std::pow(10, 5 + i % 3));
      const double share = percent(wire.name, peened).at(i % 3) / 100.0;
      CAPTURE(wire.name, i);
      CHECK_THAT(1e8 * fatigue.in_body(0, 1e8, peened),
                 WithinRel(std::min(share * strength, peened ? 796e6 : 482e6), 1e-12));
    }
  }
}

TEST_CASE(
    "fatigue: a report keeps those laws for a spring that is scaled up at the same stresses") {
  support::Random random(29);
  for (const hooke::WireMaterial& wire : hooke::wire_materials) {
    const double index = random.between(5, 12);
    const double stress = random.between(3e8, 5e8);
    const auto surface =
        random.chance(0.5) ? hooke::WireSurface::peened : hooke::WireSurface::plain;
    double last = HUGE_VAL;
    for (const double d : {random.between(1e-3, 3e-3), random.between(5e-3, 9e-3)}) {
      const hooke::Coil coil{.wire_diameter = d,
                             .turns = 6,
                             .coil_diameter = index * d,
                             .free_length = 3.5 * index * d};
      const hooke::DesignReport report =
          hooke::design_report({.coil = coil,
                                .material = wire,
                                .surface = surface,
                                .load = 0,
                                .working_load = stress / coil.shear_stress(1)});
      const double safety = report.model.fatigue_safety.value_or(HUGE_VAL);
      const auto& shares =
          surface == hooke::WireSurface::plain ? wire.fatigue_shares : wire.peened_shares;
      CAPTURE(wire.name, d);
      CHECK(safety <= (1 + 1e-9) * last);
      last = safety;
      CHECK(safety * report.model.working_stress.value_or(0) <=
            (1 + 1e-9) * shares[2] * report.tensile_strength);
    }
  }
}
