// The shaken hook, and the stability of the phone's motions.

#include <hooke/dynamics.hpp>
#include <hooke/phone.hpp>
#include <hooke/phone/stability.hpp>

#include "support/catch.hpp"

namespace {
namespace shaken_test {

using namespace hooke;
using namespace hooke::phone;

constexpr Start still{.stretch = 0, .alpha = 0, .beta = 0};

TEMPLATE_TEST_CASE("a shaken phone keeps its audit, and its sensors are in the room", "",
                   PointModel, RigidModel, LightModel, ElasticModel) {
  const Experiment<TestType> lab({.cord_length = GENERATE(0.0, 0.05),
                                  .segments = 3,
                                  .damping = Damping::both,
                                  .drive_amplitude = 0.004,
                                  .drive_frequency = 2,
                                  .drive_axis = GENERATE(DriveAxis::x, DriveAxis::z)});
  std::vector<Sample> samples;
  const RunOptions options{.duration = 0.2, .rate = 1e4, .tolerance = 1e-4};
  simulate(lab, {.stretch = 0.002}, options, [&](const Sample& s) { samples.push_back(s); });
  const Sample& last = samples.back();
  CHECK(abs(last.supplied) > 1e-6);
  CHECK_THAT(last.energy + last.dissipated - samples[0].energy, WithinRel(last.supplied, 1e-3));
  CHECK(norm(samples[1].position - samples[0].position) < 1e-7);  // It starts at rest in the room.
  const Vec3<> curvature =
      1e8 * (samples[1001].position - 2.0 * samples[1000].position + samples[999].position);
  CHECK(norm(curvature - samples[1000].acceleration) < 2e-3);
}

TEMPLATE_TEST_CASE("a hook that is shaken up and down gives the response of a mass on a spring", "",
                   PointModel, RigidModel, LightModel, ElasticModel) {
  const Experiment<TestType> lab({.segments = 4});
  const ShakenModel model(lab);
  const double frequency = 0.6 * lab.modes().f_bounce;
  const auto found = linear_response(
      [&](double strength) { return model.with_drive(strength * 1e-3, frequency); }, model.rest(),
      frequency, [](const auto& m, const auto& y) { return m.motion(y).position.z; });
  // From the hook it moves by r²/(1 − r²) times as far, and the spring's mass adds a little.
  CHECK_THAT(found.amplitudes[0].real(), WithinRel(1e-3 * 0.36 / 0.64, 0.01));
}

TEST_CASE("past a threshold the bounce saturates, and more drive goes into the swing") {
  const Experiment<PointModel> plain(
      {.damping = Damping::linear, .c_radial = 0.03, .c_transverse = 0.02});
  const Experiment<PointModel> lab(
      with(plain.rig(), parameter_of(Knob::spring_k), tune(plain, Knob::spring_k).value));
  const ShakenModel model(lab);
  const double frequency = lab.modes().f_bounce;
  const auto driven = [&](double amplitude) { return model.with_drive(amplitude, frequency); };
  const BranchOptions options{
      .from = 2e-5, .to = 6e-4, .period = [&](double) { return 1 / frequency; }, .step = 5e-3};
  const Branch bouncing = follow_orbit(driven, model.rest(), options);
  const auto threshold =
      std::ranges::find(bouncing.points, Bifurcation::period_doubling, &BranchPoint::bifurcation);
  REQUIRE(threshold != bouncing.points.end());
  REQUIRE(threshold->parameter < options.to / 2);
  const Orbit swinging = follow_doubled_orbit(driven, *threshold, options).points.back().orbit;
  const auto reach = [&](const auto& y) { return model.motion(y).reach; };
  CHECK(swinging.stable);
  CHECK_THAT(std::abs(swinging.harmonic(reach, 2)),
             WithinRel(std::abs(threshold->orbit.harmonic(reach)), 0.05));
  CHECK(swinging.peak([&](const auto& y) {
    return model.motion(y).position.eigen().template head<2>().norm();
  }) > 0.01);
}

TEMPLATE_TEST_CASE(
    "an undamped phone's multipliers are in reciprocal pairs, and its exponents sum to 0", "",
    RigidModel, LightModel) {
  const Experiment<TestType> lab({});
  const Orbit bounce =
      periodic_orbit(lab.model(), lab.state_at(preset(StartPreset::bounce)),
                     {.period = 1 / lab.modes().f_bounce, .free = true, .step = 1e-3});
  REQUIRE(bounce.multipliers.size() == 12);
  CHECK_FALSE(bounce.stable);
  CHECK_THAT(bounce.growth_rate(), WithinRel(growth_rate(lab, 0.04), 1e-4));
  for (const std::complex<double> value : bounce.multipliers) {
    CHECK(std::ranges::any_of(bounce.multipliers,
                              [&](auto other) { return std::abs(value * other - 1.0) < 1e-4; }));
  }
  const auto found =
      lyapunov(lab.model(), lab.state_at({}), {.duration = 2, .count = 99, .step = 1e-3});
  REQUIRE(found.exponents.size() == 12);
  double sum = 0;
  for (const Exponent& exponent : found.exponents) sum += exponent.value;
  CHECK(abs(sum) < 1e-3);
}

TEST_CASE("a swing grows inside the tongue, and not outside it") {
  const Experiment<RigidModel> lab({});
  const auto bands = tongue(lab, parameter_of(Knob::spring_k), std::array{0.02, 0.04});
  REQUIRE(bands.size() == 2);
  CHECK_THAT((bands[1].high.value() - bands[1].low.value()) /
                 (bands[0].high.value() - bands[0].low.value()),
             WithinRel(2, 0.05));
  // At 5 cm, a tongue of the rocking begins just beyond this edge.
  CHECK(tongue(lab, parameter_of(Knob::spring_k), std::array{0.05}).at(0).high.value() < 27);
  const auto growth = [](double k) {
    return growth_rate(Experiment<RigidModel>({.spring_k = k}), 0.04);
  };
  CHECK(growth(bands[1].low.value() - 0.01) == 0);
  CHECK(growth(bands[1].low.value() + 0.01) > 0.01);
  CHECK(growth(bands[1].high.value() - 0.01) > 0.01);
  CHECK(growth(bands[1].high.value() + 0.01) == 0);
}

TEST_CASE("a drive is kept in a link, and refused by work that needs a still hook") {
  const Setup setup{.rig = {.drive_amplitude = 0.002, .drive_axis = DriveAxis::y}};
  const Rig read = setup_from({parse_link(to_link(setup))}).rig;
  CHECK(read.drive_amplitude == 0.002);
  CHECK(read.drive_axis == DriveAxis::y);
  CHECK_THAT(to_link({}), !ContainsSubstring("drive"));
  CHECK_THROWS_WITH(phone::exchange(Experiment<PointModel>(read), still),
                    ContainsSubstring("still hook"));
}

}  // namespace shaken_test
}  // namespace
