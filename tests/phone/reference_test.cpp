// Values from an independent implementation that knows only the energies, and differentiates them
// automatically.

#include "support/catch.hpp"
#include "support/phone.hpp"

using namespace hooke;
using namespace hooke::phone;

TEST_CASE("the point and rigid modes match the reference") {
  const Experiment<PointModel> point({});
  CHECK_THAT(point.rest_depth(), WithinRel(0.35765092612137206, 1e-12));
  CHECK_THAT(point.modes().f_bounce, WithinRel(1.6371065491243357, 1e-10));
  CHECK_THAT(point.modes().f_swing, WithinRel(0.8341427679939287, 1e-10));
  CHECK_FALSE(point.modes().f_rock);
  const Modes rigid = Experiment<RigidModel>(preset(RigPreset::in_case)).modes();
  CHECK_THAT(rigid.f_swing, WithinRel(0.7198343710379105, 1e-10));
  CHECK_THAT(*rigid.f_rock_y, WithinRel(3.3940455984387086, 1e-10));
  CHECK_FALSE(rigid.f_twist);
}

TEST_CASE("the elastic modes match the reference") {
  Rig corded = preset(RigPreset::in_case);
  corded.cord_length = 0.1;
  // The rest depth, the static yaw, and the bounce, swing, rock, surge and highest frequencies.
  using Reference = std::array<double, 7>;
  const std::vector<std::pair<Rig, Reference>> cases{
      {{},
       {0.36022929438585904, -0.057159554549, 1.630754767289, 0.823628057224, 3.175328170693,
        27.318803891, 477.575467387}},
      {{.segments = 40},
       {0.3602292931387483, -0.057159451269, 1.630784817932, 0.823638472922, 3.175504580943,
        27.390953916, 1080.427626059}},
      {corded,
       {0.5739364992616055, 0.052176243007, 1.313613391970, 0.653355380028, 3.158724197803,
        27.371362324, 543.640123330}},
      {{.wire_diameter = 0.00082, .turns = 22},
       {0.3556162261659799, -0.062554879505, 1.671082383408, 0.828768060644, 3.181156625033,
        27.885034398, 481.607708723}},
      {{.initial_tension = 0.5},
       {0.3326603412487924, -0.074659443118, 1.630909159104, 0.855664940855, 3.215724970626,
        27.337996208, 435.744180727}},
      {{.gravity = 1.62},
       {0.28086932433544676, -0.032385801980, 1.605451545135, 0.377537502435, 1.352419982173,
        26.876899709, 379.142405679}}};
  for (const auto& [rig, expected] : cases) {
    const Experiment lab(rig);
    const Modes& m = lab.modes();
    const Reference found{
        lab.rest_depth(), lab.model().static_yaw(), m.f_bounce, m.f_swing, *m.f_rock, *m.f_surge,
        m.f_max};
    for (std::size_t i = 0; i < found.size(); ++i)
      CHECK_THAT(found.at(i), WithinRel(expected.at(i), 1e-8));
  }
  CHECK_THAT(*Experiment(Rig{}).modes().f_twist, WithinRel(0.9510114483627001, 1e-8));
  CHECK_THAT(coil_of({}).wire_diameter, WithinRel(0.0008120466297426208, 1e-10));
  CHECK_THAT(coil_of({}).turns, WithinRel(22.25139191109287, 1e-10));
}

TEST_CASE("runs match the reference after 5 s") {
  const auto end = [](const auto& lab, const Start& start) {
    return support::samples(lab, start, {.duration = 5, .rate = 1, .step = 1e-4}).back();
  };
  const Sample point = end(Experiment<PointModel>({.damping = Damping::quadratic}), {});
  CHECK(norm(point.position -
             Vec3<>{0.004896542479600544, 0.0012236694515396845, -0.36770482633885854}) < 1e-9);

  const Sample rigid = end(Experiment<RigidModel>({.damping = Damping::linear}), {});
  CHECK(norm(rigid.position -
             Vec3<>{0.008640601286743809, 0.0020217033831292685, -0.36635737284377146}) < 1e-9);
  CHECK(norm(rigid.accelerometer -
             Vec3<>{0.14494669509593358, 10.696087729974728, -0.006748232386043983}) < 1e-7);

  const Sample damped = end(Experiment(Rig{.damping = Damping::quadratic}), {});
  CHECK(norm(damped.position -
             Vec3<>{0.01449208027937195, 0.003432680417115577, -0.3724310112131215}) < 1e-9);
  CHECK_THAT(damped.energy, WithinRel(0.014355351290453733, 1e-7));

  const Sample lively = end(Experiment(preset(RigPreset::in_case)), support::lively);
  CHECK(norm(lively.position -
             Vec3<>{-0.02609882142581344, -0.009843712457792548, -0.4485323165826923}) < 1e-8);
  CHECK(norm(lively.accelerometer -
             Vec3<>{-0.029921216265642165, 8.192235743931604, 0.03807157380886083}) < 1e-3);
  CHECK(norm(lively.gyroscope -
             Vec3<>{0.06444394129026747, 0.7257960497345471, 0.5522692836975543}) < 1e-4);
}

TEST_CASE("tuning matches the reference") {
  CHECK_THAT(tune(Experiment<PointModel>({}), Knob::spring_k).value,
             WithinRel(19.9341961858006, 1e-9));
  CHECK_THAT(tune(Experiment(Rig{}), Knob::spring_k).value, WithinRel(19.467558531995632, 1e-8));
  CHECK_THAT(tune(Experiment(preset(RigPreset::in_case)), Knob::cord_length).value,
             WithinRel(0.09382046297630313, 1e-8));
}

TEST_CASE("the real resonance matches the reference") {
  const Experiment<PointModel> lab({});
  const Search bounce = find_resonance(lab, preset(StartPreset::bounce_nudge), Knob::spring_k);
  CHECK_THAT(bounce.peak.exchange.eta, WithinAbs(0.9984987053250922, 3e-4));
  CHECK_THAT(bounce.plateau[0], WithinAbs(19.24000898020865, 0.03));
  CHECK_THAT(bounce.plateau[1], WithinAbs(20.377457295594542, 0.03));
  CHECK_THAT(bounce.best.exchange.time, WithinRel(8.652747181669133, 2e-3));
  const Search swing = find_resonance(lab, preset(StartPreset::swing), Knob::spring_k);
  CHECK_THAT(swing.best.knob, WithinAbs(19.85359003150627, 0.005));
  CHECK_THAT(swing.best.exchange.time, WithinRel(5.158926258125674, 2e-3));
}
