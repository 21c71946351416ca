#include "support/catch.hpp"
#include "support/phone.hpp"
#include "support/warnings.hpp"

using namespace hooke;
using namespace hooke::phone;

namespace {

/// The end of a short run, as numbers that any key in use would change.
template <class Model>
std::vector<double> ending_of(const Rig& rig, const Start& start) {
  const Sample last = support::samples(Experiment<Model>(rig), start, {.duration = 0.02}).back();
  return {last.position.x,
          last.position.y,
          last.position.z,
          last.energy,
          dot(last.accelerometer, Vec3<>{1, 2, 3}),
          dot(last.gyroscope, Vec3<>{1, 2, 3})};
}

}  // namespace

TEMPLATE_TEST_CASE("a key changes a run exactly if the record says that it is in use", "",
                   PointModel, RigidModel, ElasticModel) {
  const Rig rig{.nuts_per_side = GENERATE(0, 2),
                .cord_length = GENERATE(0.0, 0.05),
                .segments = 3,
                .damping = GENERATE(Damping::none, Damping::linear, Damping::quadratic)};
  const std::vector<double> usual = ending_of<TestType>(rig, support::lively);
  for (const Parameter<Rig>& row : parameters<Rig>) {
    if (row.key == "wire_diameter" || row.key == "turns") continue;
    const double value = row.value.get(rig).value_or(row.suggested.low);
    double moved = row.value.whole ? value + 1 : 1.02 * value + row.suggested.high / 100;
    if (!row.choices.empty()) moved = value == 0 ? 1 : 0;
    CAPTURE(row.key, rig.nuts_per_side, rig.cord_length, rig.damping);
    CHECK((ending_of<TestType>(with(rig, row, moved), support::lively) == usual) ==
          !why_unused(phone::detail::kind_of<TestType>, rig, row.key).empty());
  }
}

TEMPLATE_TEST_CASE("the tension carries the load's weight and its acceleration", "", PointModel,
                   RigidModel, ElasticModel) {
  const Rig rig{.cord_length = GENERATE(0.0, 0.1)};
  // The spring's mass that moves with the phone, and that hangs below where the tension is read
  double moving = rig.spring_mass / 3, hanging = rig.spring_mass / 2;
  if (std::same_as<TestType, ElasticModel>)
    moving = hanging = rig.cord_length > 0 ? 0 : rig.spring_mass / (2 * rig.segments);
  for (const Sample& s : support::samples(Experiment<TestType>(rig), preset(StartPreset::bounce),
                                          {.duration = 0.5})) {
    REQUIRE_THAT(s.tension, WithinRel((rig.phone_mass + hanging) * rig.gravity +
                                          (rig.phone_mass + moving) * s.acceleration.z,
                                      1e-9));
  }
}

TEMPLATE_TEST_CASE("any number of the rig that moves the ratio can tune it", "", PointModel,
                   ElasticModel) {
  const Experiment<TestType> lab({.spring_k = 22, .segments = 4});
  for (const char* key : {"extra_mass", "phone_mass", "case_mass", "spring_length", "gravity"}) {
    CAPTURE(key);
    const Tuning tuned = tune(lab, knob_named(key));
    CHECK_FALSE(tuned.in_tune);
    CHECK_THAT(Experiment<TestType>(with(lab.rig(), knob_named(key), tuned.value)).modes().ratio(),
               WithinAbs(1, 1e-9));
  }
  CHECK_THROWS_AS(knob_named("damping"), BadInput);
}

TEMPLATE_TEST_CASE("a given wire is the same spring in every model", "", PointModel, RigidModel) {
  const Rig rig{.initial_tension = GENERATE(0.0, 0.5), .wire_diameter = 1e-3, .turns = 30};
  const Experiment<TestType> ideal(rig);
  const Experiment<LightModel> wound(rig);
  CHECK_THAT(ideal.rest_depth(), WithinRel(wound.rest_depth(), 1e-9));
  CHECK_THAT(ideal.modes().f_bounce, WithinRel(wound.modes().f_bounce, 1e-3));
}

TEST_CASE("a spring_k that is given for an ideal spring stands, and is kept in a link") {
  const Settings wire{{"wire_diameter", "1mm"}, {"turns", "30"}};
  const Settings rigid{{"model", "rigid"}};
  const Settings rate{{"spring_k", "20"}};
  const auto stiffness = [](const std::vector<Settings>& sources) {
    return ideal_spring_of(setup_from({to_settings(setup_from(sources))}).rig).stiffness;
  };
  CHECK(stiffness({wire, rigid, rate}) == 20);
  CHECK(stiffness({{wire[0], wire[1], rigid[0], rate[0]}}) == 20);
  CHECK(stiffness({wire, rate, rigid}) > 30);
  CHECK(stiffness({rigid, rate, wire}) > 30);
}

TEST_CASE("the wire's stress is judged by its own material") {
  const auto yields = [](Material material) {
    return support::has(warnings(Experiment<LightModel>({.material = material}), {.stretch = 0.25}),
                        "wire_stress");
  };
  CHECK(yields(Material::stainless));
  CHECK_FALSE(yields(Material::music));
}
