// The design report.

#include <algorithm>
#include <hooke/coil.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

namespace {

hooke::SpringDesign pressed_design() {
  return {.coil = {.wire_diameter = 2e-3, .turns = 10, .coil_diameter = 0.02, .free_length = 0.054},
          .material = hooke::wire_material("music"),
          .inactive_turns = 2,
          .length = 0.05,
          .working_length = 0.034};
}

/// A body of 30 mm, which is 50 mm long inside its hooks.
hooke::SpringDesign pulled_design() {
  return {.coil = {.wire_diameter = 1e-3,
                   .turns = 30,
                   .coil_diameter = 0.01,
                   .free_length = 0.05,
                   .initial_tension = 3},
          .material = hooke::wire_material("music"),
          .length = 0.07};
}

std::string design_refusal(const hooke::SpringDesign& design) {
  return support::refusal([&] { return design_report(design); });
}

bool report_warns(const hooke::SpringDesign& design, const std::string& code) {
  return std::ranges::count(design_report(design).warnings, code, &hooke::Warning::code) > 0;
}

}  // namespace

TEST_CASE("design: inactive turns add to the solid length and the mass, but not to the rate") {
  hooke::SpringDesign bare = pressed_design();
  bare.inactive_turns = 0;
  bare.coil.free_length = 0.05;
  const hooke::DesignReport with = design_report(pressed_design());
  const hooke::DesignReport without = design_report(bare);
  CHECK_THAT(with.free_length, WithinRel(0.054, 1e-12));
  CHECK_THAT(with.model.solid_length, WithinRel(0.024, 1e-12));
  CHECK_THAT(with.model.rate, WithinRel(without.model.rate, 1e-6));
  CHECK_THAT(with.model.mass, WithinRel(1.2 * without.model.mass, 1e-3));
  CHECK(with.curve.front().length == with.free_length);
  CHECK(with.curve.back().length == with.model.solid_length);
}

TEST_CASE("design: fatigue follows Goodman's line through Zimmerli's limit") {
  // At 1982.5 N/m, the deflection swings by 7 mm about 13 mm.
  const double per_newton = (39 / 36.0 + 0.0615) * 8 * 0.02 / (hooke::pi * 8e-9);
  const double ultimate = 0.67 * 2211e6 / std::pow(2, 0.145);
  const double expected =
      1 / (1982.5 * per_newton * (0.007 * (1 - 379e6 / ultimate) / 241e6 + 0.013 / ultimate));
  hooke::SpringDesign design = pressed_design();
  design.length = 0.048;
  const hooke::DesignReport report = design_report(design);
  CHECK_THAT(report.handbook.fatigue_safety.value_or(0), WithinRel(expected, 1e-10));
  hooke::SpringDesign on_axis = design;
  on_axis.seating = hooke::Seating::hinged;
  const hooke::DesignFigures average = design_report(on_axis).model;
  CHECK_THAT(average.fatigue_safety.value_or(0), WithinRel(expected, 0.01));
  // Between clamps the load is off the axis, and the wire's stress is higher.
  const double excess =
      report.model.working_stress.value_or(0) / average.working_stress.value_or(1);
  CHECK((excess > 1.04 && excess < 1.07));
  CHECK_THAT(report.model.fatigue_safety.value_or(0), WithinRel(expected / excess, 0.01));
  CHECK(report.warnings.empty());
  std::swap(design.length, design.working_length);
  CHECK(design_report(design).model.fatigue_safety == report.model.fatigue_safety);
  design.surface = hooke::WireSurface::peened;
  CHECK(design_report(design).model.fatigue_safety > report.model.fatigue_safety);
}

TEST_CASE("design: a close-wound spring is pulled, and its initial tension counts") {
  const hooke::DesignReport report = hooke::design_report({.coil = {.wire_diameter = 1e-3,
                                                                    .turns = 30,
                                                                    .coil_diameter = 0.012,
                                                                    .free_length = 0.03,
                                                                    .initial_tension = 2},
                                                           .length = 0.05});
  CHECK_THAT(report.model.rate, WithinRel(report.handbook.rate, 0.005));
  CHECK_THAT(report.model.surge, WithinRel(report.handbook.surge, 0.005));
  CHECK_THAT(report.model.load.value_or(0), WithinRel(-2 - 0.02 * report.model.rate, 0.005));
  CHECK_THAT(report.model.stress.value_or(0), WithinRel(report.handbook.stress.value_or(0), 0.005));
  CHECK_FALSE(report.model.buckling_deflection(hooke::Seating::cantilever));
}

TEST_CASE("design: a spring that will fail says how") {
  hooke::SpringDesign design = pressed_design();
  CHECK_FALSE(design_report(design).model.buckling_deflection(hooke::Seating::clamped));
  design.seating = hooke::Seating::cantilever;
  CHECK(report_warns(design, "buckles"));
  design.coil.free_length = 0.1;
  design.length = 0.09;
  for (const char* code : {"overstressed", "fatigue", "sets_at_solid"})
    CHECK(report_warns(design, code));
  design.tensile_strength = 5e8;
  CHECK(report_warns(design, "fatigue_unknown"));
}

TEST_CASE("design: lengths that cannot be are refused by name") {
  hooke::SpringDesign design = pressed_design();
  const auto refusal = [&] { return support::refusal([&] { return design_report(design); }); };
  design.working_length = 0.023;
  CHECK_THAT(refusal(), ContainsSubstring("[working_length] working_length is 0.023 m"));
  design.length.reset();
  CHECK_THAT(refusal(), ContainsSubstring("[length] working_length needs length"));
  design.coil.free_length = 0.022;
  CHECK_THAT(refusal(), ContainsSubstring("[free_length] the turns overlap"));
  CHECK_THAT(support::refusal([] { return hooke::wire_material("cheese"); }),
             ContainsSubstring("chrome_silicon"));
}

TEST_CASE("design: thick hard-drawn wire fails in fatigue, though Zimmerli's limit passes it") {
  hooke::SpringDesign design{
      .coil = {.wire_diameter = 6e-3, .turns = 8, .coil_diameter = 0.048, .free_length = 0.114},
      .inactive_turns = 2,
      .length = 0.113,
      .working_length = 0.061};
  const hooke::DesignReport report = design_report(design);
  // The stress rises from nearly nothing, so the limit is nearly 30% of the tensile strength.
  CHECK_THAT(
      report.model.fatigue_safety.value_or(0),
      WithinRel(0.3 * report.tensile_strength / report.model.working_stress.value_or(0), 0.02));
  REQUIRE(report.warnings.size() == 2);
  CHECK(report.warnings[0].code == "fatigue");
  CHECK(report.warnings[1].code == "fatigue_wire");
  design.fatigue_cycles = 1e5;  // It lasts about half of that.
  const double safety = design_report(design).model.fatigue_safety.value_or(0);
  CHECK((safety > report.model.fatigue_safety && safety < 1));
}

TEST_CASE("design: closed turns get no credit for peening") {
  hooke::SpringDesign design = pulled_design();
  design.coil.turns = 20;
  design.coil.free_length = 0.02;
  design.length = 0.025;
  design.working_length = 0.05;
  const hooke::DesignFigures plain = design_report(design).model;
  CHECK_THAT(plain.body_fatigue_safety.value_or(0), WithinAbs(1.27, 0.005));
  CHECK(plain.fatigue_safety == std::min(plain.body_fatigue_safety, plain.hook_fatigue_safety));
  design.surface = hooke::WireSurface::peened;
  const hooke::DesignReport peened = design_report(design);
  CHECK(peened.model.body_fatigue_safety == plain.body_fatigue_safety);
  CHECK(peened.model.fatigue_safety == plain.fatigue_safety);
  CHECK(peened.warnings.at(0).code == "not_peened");
}

TEST_CASE("design: the verdict on buckling goes by the earlier of the model and the handbook") {
  hooke::SpringDesign design{
      .coil = {.wire_diameter = 2e-3, .turns = 13, .coil_diameter = 0.02, .free_length = 0.108},
      .material = hooke::wire_material("chrome_silicon"),
      .inactive_turns = 2,
      .length = 0.034};
  const hooke::DesignReport clamped = design_report(design);
  CHECK(clamped.model.buckling_deflection(design.seating) > clamped.buckling_limit);
  CHECK_THAT(clamped.buckling_limit.value_or(0), WithinAbs(0.068, 5e-4));
  CHECK(clamped.warnings.at(0).code == "buckles");
  design.seating = hooke::Seating::hinged;
  design.length = 0.1;
  const hooke::DesignReport hinged = design_report(design);
  CHECK(hinged.buckling_limit == hinged.model.buckling_deflection(design.seating));
  CHECK(hinged.buckling_limit < hinged.handbook.buckling_deflection(design.seating));
  CHECK(hinged.warnings.empty());
}

TEST_CASE("design: each form of end has its inactive turns and its solid length") {
  using enum hooke::EndForm;
  const auto [ends, active, wires] = GENERATE(table<hooke::EndForm, double, double>(
      {{closed_ground, 7, 9}, {closed, 7, 10}, {open_ground, 8, 9}, {open, 9, 10}}));
  const hooke::DesignReport report =
      hooke::design_report({.coil = {.wire_diameter = 1e-3, .free_length = 0.017},
                            .material = hooke::wire_material("music"),
                            .ends = ends,
                            .outer_diameter = 9e-3,
                            .total_turns = 9});
  const double rate = 79.3e9 * 1e-12 / (8 * active * 512e-9);
  CHECK(report.free_length == 0.017);
  CHECK_THAT(report.handbook.rate, WithinRel(rate, 1e-12));
  CHECK_THAT(report.model.solid_length, WithinRel(1e-3 * wires, 1e-12));
  CHECK_THAT(report.handbook.solid_load, WithinRel(rate * 1e-3 * (17 - wires), 1e-12));
  CHECK_THAT(report.model.solid_load, WithinRel(report.handbook.solid_load, 0.01));
}

TEST_CASE("design: loads in place of lengths, and any diameter, describe the same spring") {
  hooke::SpringDesign design = GENERATE(pressed_design(), pulled_design());
  design.working_length = design.working_length.value_or(0.09);
  const hooke::DesignFigures by_length = design_report(design).model;
  design.length = design.working_length = std::nullopt;
  design.load = std::abs(by_length.load.value_or(0));
  design.working_load = by_length.working_load;
  design.inner_diameter = std::exchange(design.coil.coil_diameter, 0) - design.coil.wire_diameter;
  const hooke::DesignFigures by_load = design_report(design).model;
  using F = hooke::DesignFigures;
  for (const auto figure :
       {&F::length, &F::working_length, &F::load, &F::stress, &F::fatigue_safety})
    CHECK_THAT((by_load.*figure).value_or(0), WithinRel((by_length.*figure).value_or(1), 1e-9));
}

TEST_CASE("design: an extension spring keeps its free length, and is never pressed") {
  const hooke::DesignReport report = design_report(pulled_design());
  CHECK(report.free_length == 0.05);
  CHECK_THAT(report.handbook.load.value_or(0), WithinAbs(-9.61, 0.005));
  CHECK_THAT(report.model.load.value_or(0), WithinAbs(-9.61, 0.015));
  CHECK((report.model.solid_load == 0 && !report.buckling_limit));
  CHECK(std::ranges::all_of(report.curve, [](const auto& at) { return at.load <= -3; }));
  CHECK(report.warnings.empty());
  CHECK_THAT(report.extension.value_or(hooke::ExtensionFigures{}).initial_stress,
             WithinRel((39 / 36.0 + 0.0615) * 8 * 3 * 0.01 / (hooke::pi * 1e-9), 1e-12));
}

TEST_CASE("design: hooks are curved bars, and take a set before the body does") {
  hooke::SpringDesign design = pulled_design();
  design.length.reset();
  design.load = 10;
  design.hook_bend_radius = 3e-3;
  const hooke::DesignReport report = design_report(design);
  // The loop is 10 wires wide, and the bend 6.
  const double torque = 10 * 5e-3;
  const double modulus = hooke::pi * 1e-9 / 32;
  CHECK_THAT(report.model.hook_bending.value_or(0),
             WithinRel(389 / 360.0 * torque / modulus + 10 / (hooke::pi * 0.25e-6), 1e-12));
  CHECK_THAT(report.model.hook_torsion.value_or(0),
             WithinRel(23 / 20.0 * torque / (2 * modulus), 1e-12));
  const double allowed = report.extension.value_or(hooke::ExtensionFigures{}).allowed_load;
  design.load = 0.99 * allowed;
  CHECK(design_report(design).warnings.empty());
  design.load = 1.01 * allowed;
  const auto warnings = design_report(design).warnings;
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].code == "hook_overstressed");
}

TEST_CASE("design: a tension that no wire holds, and keys that contradict, are refused by name") {
  const auto with = [](hooke::SpringDesign design, const char* key, double value) {
    if (const auto* row = hooke::find_parameter<hooke::Coil>(key)) {
      set(design.coil, *row, value);
    } else {
      set(design, *hooke::find_parameter<hooke::SpringDesign>(key), value);
    }
    return design;
  };
  const auto check = [&](const hooke::SpringDesign& design, const char* key, double value,
                         const char* start) {
    CHECK_THAT(design_refusal(with(design, key, value)), ContainsSubstring(start));
  };
  check(pulled_design(), "initial_tension", 40,
        "[initial_tension] initial_tension is 40 N, but this wire");
  CHECK(report_warns(with(pulled_design(), "initial_tension", 8), "high_tension"));
  CHECK(report_warns(with(pressed_design(), "initial_tension", 1), "open_tension"));
  check(pulled_design(), "ends", 1, "[initial_tension] initial_tension is 3 N, but only turns");
  check(with(pulled_design(), "ends", 4), "length", 0.04,
        "[length] length is 0.04 m, but an extension");
  check(pulled_design(), "hook_bend_radius", 4e-4, "[hook_bend_radius]");
  check(pulled_design(), "working_load", 1e4, "[working_load] working_load is 10000 N, but a pull");
  check(pressed_design(), "hook_radius", 0.01, "[hook_radius]");
  check(pressed_design(), "load", 5, "[load] load stands in place of length");
  check(pressed_design(), "outer_diameter", 0.022, "[outer_diameter]");
  check(pressed_design(), "total_turns", 2, "[total_turns] total_turns is 2");
  hooke::SpringDesign design = pressed_design();
  design.working_length.reset();
  check(design, "working_load", 100,
        "[working_load] working_load is 100 N, but the spring is solid");
}
