#include "support/catch.hpp"
#include "support/phone.hpp"
#include "support/warnings.hpp"

using namespace hooke;
using namespace hooke::phone;

TEST_CASE("calibration gives the spring its mass and its stiffness") {
  const Rig loaded{.phone_mass = 0.2112, .segments = 200, .material = Material::stainless};
  CHECK_THAT(coil_of(loaded).mass(), WithinRel(0.0063, 1e-12));
  Rig heavier = loaded;
  heavier.extra_mass = 1e-6;
  const double sag = Experiment(heavier).rest_depth() - Experiment(loaded).rest_depth();
  CHECK_THAT(1e-6 * 9.767 / sag, WithinRel(18.95, 1e-6));
  CHECK_THAT(LoveHelix<>(coil_of({.calibration = Calibration::unloaded})).free_stiffness(0.19),
             WithinRel(18.95, 1e-10));
  CHECK(coil_of({.gravity = 1.62}).turns == coil_of({}).turns);
  CHECK_THROWS_AS(coil_of({.turns = 20}), BadInput);
  CHECK_THROWS_WITH(coil_of({.wire_diameter = 1e-3, .turns = 200}),
                    ContainsSubstring("spring_length"));
}

TEST_CASE("where bounce and twist mix evenly, each keeps one label") {
  for (int i = 0; i <= 40; ++i) {  // A narrower phone twists faster, and passes the bounce.
    const Modes m = Experiment(Rig{.phone_width = 0.0400 + 5e-5 * i, .segments = 4}).modes();
    REQUIRE_THAT(m.f_bounce, WithinAbs(1.63, 0.06));
    REQUIRE_THAT(*m.f_twist, WithinAbs(1.63, 0.08));
    REQUIRE(*m.f_surge > 20);
  }
}

TEMPLATE_TEST_CASE("each knob tunes to 2:1", "", PointModel, RigidModel, ElasticModel) {
  const Rig rig{.spring_k = 25};
  const Experiment<TestType> lab(rig);
  CHECK_THAT(tune(lab, Knob::spring_k).ratio, WithinAbs(1, 1e-9));
  CHECK_THAT(tune(Experiment<TestType>({.spring_k = 15}), Knob::cord_length).ratio,
             WithinAbs(1, 1e-9));
  const Tuning nuts = tune(lab, Knob::nuts_per_side);
  for (const double other : {nuts.value - 1, nuts.value + 1}) {
    CHECK(abs(Experiment<TestType>(with(rig, Knob::nuts_per_side, other)).modes().ratio() - 1) >
          abs(nuts.ratio - 1));
  }
}

TEST_CASE("a knob that cannot reach 2:1 says which way it would have to go") {
  CHECK_THROWS_WITH(tune(Experiment(Rig{.spring_k = 30}), Knob::cord_length),
                    ContainsSubstring("below 0 m"));
  CHECK_THROWS_WITH(tune(Experiment(Rig{}), Knob::nuts_per_side), ContainsSubstring("below 0"));
  CHECK_THROWS_WITH(tune(Experiment<PointModel>({.spring_k = 1e4}), Knob::nuts_per_side),
                    ContainsSubstring("above 200"));
  CHECK_THROWS_AS(tune(Experiment(Rig{.wire_diameter = 8e-4, .turns = 22}), Knob::spring_k),
                  BadInput);
}

TEST_CASE("a start with no swing is nudged, and the search says so") {
  const Experiment<RigidModel> lab({});
  const Search pure = find_resonance(lab, preset(StartPreset::bounce), Knob::spring_k);
  CHECK(support::has(pure.warnings, "nudged"));
  CHECK_THAT(
      pure.best.knob,
      WithinRel(find_resonance(lab, preset(StartPreset::bounce_nudge), Knob::spring_k).best.knob,
                1e-6));
}

TEST_CASE("one end of a range, outside the default one, asks for the other") {
  CHECK_THROWS_WITH(find_resonance(Experiment<PointModel>({}), {}, Knob::spring_k, {.from = 40}),
                    ContainsSubstring("both from and to"));
}

TEST_CASE("real amplitudes shift the frequencies as a pendulum's do") {
  const Experiment<PointModel> stiff({.spring_k = 1e5, .damping = Damping::both});
  const Frequencies wide = frequencies(stiff, {.stretch = 0, .alpha = degrees(30), .beta = 0});
  CHECK_THAT(stiff.modes().f_swing / wide.f_swing, WithinRel(1.0174087976, 1e-4));
  CHECK(wide.f_bounce == stiff.modes().f_bounce);

  const Experiment<PointModel> lab({});
  const Frequencies bounce = frequencies(lab, preset(StartPreset::bounce));
  CHECK_THAT(bounce.f_bounce, WithinRel(lab.modes().f_bounce, 1e-7));
  CHECK(bounce.f_swing == lab.modes().f_swing);
  CHECK(frequencies(lab, {.stretch = 0.15}).f_bounce < 0.98 * lab.modes().f_bounce);  // It flies.
}
