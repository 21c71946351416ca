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
  // At 1982.5 N/m, the deflection swings by 8 mm about 12 mm.
  const double per_newton = (39 / 36.0 + 0.0615) * 8 * 0.02 / (hooke::pi * 8e-9);
  const double ultimate = 0.67 * 2211e6 / std::pow(2, 0.145);
  const double expected =
      1 / (1982.5 * per_newton * (0.008 * (1 - 379e6 / ultimate) / 241e6 + 0.012 / ultimate));
  hooke::SpringDesign design = pressed_design();
  const hooke::DesignReport report = design_report(design);
  CHECK_THAT(report.handbook.fatigue_safety.value_or(0), WithinRel(expected, 1e-10));
  CHECK_THAT(report.model.fatigue_safety.value_or(0), WithinRel(expected, 0.01));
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
