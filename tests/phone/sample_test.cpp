#include "support/catch.hpp"
#include "support/phone.hpp"

using namespace hooke;
using namespace hooke::phone;

TEMPLATE_TEST_CASE("at rest the phone stays put and its accelerometer reads g", "", PointModel,
                   RigidModel, ElasticModel) {
  const Experiment<TestType> lab({.cord_length = GENERATE(0.0, 0.2), .sensor_x = 0.02});
  const Sample last =
      support::samples(lab, {.stretch = 0, .alpha = 0, .beta = 0}, {.duration = 1}).back();
  CHECK(norm(last.accelerometer - Vec3<>{0, 9.767, 0}) < 1e-8);
  CHECK(norm(last.linear_acceleration) < 1e-8);
  CHECK_THAT(last.position.z, WithinAbs(-lab.rest_depth(), 1e-12));
  CHECK_THAT(last.yaw, WithinAbs(0, 1e-10));
  CHECK_FALSE(last.slack);
}

TEMPLATE_TEST_CASE("the sensors are the derivatives of the pose", "", PointModel, RigidModel,
                   ElasticModel) {
  const Vec3<> arm{0.02, 0.05, -0.003};
  const Experiment<TestType> lab(
      {.damping = Damping::both, .sensor_x = arm.x, .sensor_y = arm.y, .sensor_z = arm.z});
  Start start = support::lively;
  start.vy = 0.4;
  const double h = 2e-5;
  const auto run = support::samples(lab, start, {.duration = 0.1, .rate = 1 / h});
  const Sample& before = run[run.size() - 3];
  const Sample& now = run[run.size() - 2];
  const Sample& after = run.back();
  const auto sensor = [&](const Sample& s) { return s.position + rotate(s.attitude, arm); };
  const Vec3<> acceleration = (sensor(after) - 2 * sensor(now) + sensor(before)) / (h * h);
  CHECK(norm(rotate(now.attitude, now.linear_acceleration) - acceleration) < 1e-4);
  CHECK(norm(rotate(now.attitude, now.accelerometer) - acceleration - Vec3<>{0, 0, 9.767}) < 1e-4);
  CHECK(norm(now.acceleration - (after.position - 2 * now.position + before.position) / (h * h)) <
        1e-4);
  const Quat<> turn = conjugate(before.attitude) * after.attitude;
  CHECK(norm(now.gyroscope - Vec3<>{turn.x, turn.y, turn.z} / h) < 1e-6);
}

TEST_CASE("a taut point has the closed-form coupling energy") {
  const Experiment<PointModel> lab({});
  const double mass = 0.177 + 0.0063 / 3;
  const double weight = (0.177 + 0.0063 / 2) * 9.767;
  const double depth = lab.rest_depth();
  for (const Sample& s :
       support::samples(lab, preset(StartPreset::mixed), {.duration = 5, .rate = 3})) {
    const double rise = 1 + normalised(s.position).z;
    const double turning = (s.partition.swing - weight * depth * rise) / square(depth);  // ½ m |ė|²
    const double expected =
        turning * (square(depth + s.stretch) - square(depth)) + weight * s.stretch * rise;
    CHECK_THAT(s.coupling_energy, WithinAbs(expected, 1e-12));
  }
  CHECK_THAT(
      support::samples(lab, {.stretch = 0, .alpha = 0, .beta = 0, .vx = 0.1}, {.duration = 0})[0]
          .partition.swing,
      WithinRel(mass * 0.01 / 2, 1e-12));
}

TEMPLATE_TEST_CASE("a start puts the phone where it says", "", RigidModel, ElasticModel) {
  const Experiment<TestType> lab({.cord_length = GENERATE(0.0, 0.1)});
  const Sample polar =
      support::samples(lab, {.stretch = 0.02, .alpha = 0.2, .beta = -0.1}, {.duration = 0})[0];
  CHECK_THAT(norm(polar.position), WithinAbs(lab.rest_depth() + 0.02, 1e-14));
  CHECK_THAT(polar.alpha, WithinAbs(0.2, 1e-14));
  CHECK_THAT(polar.beta, WithinAbs(-0.1, 1e-14));
  CHECK_THAT(polar.tilt_x, WithinAbs(0, 1e-14));

  const auto run = support::samples(
      lab, {.dx = 0.05, .dz = -0.01, .vy = 0.2, .tilt_x = 0.1, .rock = 1}, {.duration = 1e-6});
  CHECK(norm(run[0].position - Vec3<>{0.05, 0, -lab.rest_depth() - 0.01}) < 1e-14);
  CHECK(norm((run[1].position - run[0].position) / 1e-6 - Vec3<>{0, 0.2, 0}) < 1e-4);
  const auto lean = [](const Sample& s) {
    return atan2(-s.attitude.y_axis().x, s.attitude.y_axis().z);
  };
  CHECK_THAT(lean(run[0]), WithinAbs(run[0].alpha + 0.1, 1e-14));
  CHECK_THAT((lean(run[1]) - lean(run[0])) / 1e-6, WithinAbs(1, 1e-3));
}

TEST_CASE("spring and cord share a start's stretch so that their forces balance") {
  const Experiment lab(Rig{.cord_length = 0.1});
  const Vector<double> gradient = lab.model().gradient(lab.state_at(preset(StartPreset::bounce)));
  CHECK_THAT(gradient[lab.model().spring().coordinates() - 4], WithinAbs(0, 1e-10));
}

TEST_CASE("the yaw is unwrapped however rarely it is sampled") {
  const auto run = support::samples(Experiment<RigidModel>({}), {.alpha = 0, .beta = 0, .spin = 40},
                                    {.duration = 2, .rate = 1});
  CHECK_THAT(run.back().yaw, WithinRel(80, 1e-6));
}

TEST_CASE("a slack phone is flagged, and falls freely") {
  int slack = 0;
  for (const Sample& s : support::samples(Experiment(Rig{.cord_length = 0.1}), {.stretch = 0.12},
                                          {.duration = 0.5})) {
    CHECK(s.slack == (norm(s.accelerometer) < 1e-9));
    slack += s.slack ? 1 : 0;
  }
  CHECK(slack > 2);
}

TEST_CASE("a point thrown straight over the hook still has finite readings") {
  const auto run = support::samples(Experiment<PointModel>({}),
                                    {.stretch = 0.5, .alpha = 0, .beta = 0}, {.duration = 0.5});
  CHECK(run.back().position.z > 0);
  CHECK(
      std::isfinite(norm(run.back().accelerometer) + norm(run.back().gyroscope) + run.back().yaw));
}
