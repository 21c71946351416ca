#include <hooke/phone/joint_fit.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/synthetic_recording.hpp"

namespace {

namespace phone = hooke::phone;

phone::Setup only_masses(const phone::Setup& truth) {
  return {truth.model, {.phone_mass = truth.rig.phone_mass, .spring_mass = truth.rig.spring_mass}};
}

const phone::RecordingFitOptions few_starts{.uncertainties = {{"spring_mass", 0}}, .starts = 24};

template <class Model>
void check_recovery(phone::ModelKind model, std::uint64_t seed, hooke::recording::Sensor sensor,
                    const hooke::Vec3<>& mount = {}) {
  support::Random random(seed);
  phone::Setup truth = support::random_lab(random);
  truth.model = model;
  truth.rig.mount_x += mount.x;
  truth.rig.mount_z += mount.z;
  const hooke::recording::Recording recording = support::record<Model>(truth, sensor, 8, random);
  const phone::RecordingFit found = fit(recording, only_masses(truth), few_starts);
  CHECK_THAT(found.setup.rig.spring_k, WithinRel(truth.rig.spring_k, 1e-3));
  CHECK_THAT(found.setup.rig.spring_k,
             WithinAbs(truth.rig.spring_k, 3 * found.parameters[0].sigma));
  const Eigen::MatrixXd missed = found.predicted - found.observed.values;
  CHECK(missed.norm() / std::sqrt(missed.size()) < 0.03);

  // The setup replays the fit.
  hooke::RunOptions run = found.setup.run;
  run.rate = 1 / run.duration;
  phone::Sample last;
  simulate(phone::Experiment<Model>(found.setup.rig), found.setup.start, run,
           [&](const phone::Sample& sample) { last = sample; });
  const hooke::Vec3<> read = sensor == hooke::recording::Sensor::accelerometer
                                 ? last.accelerometer
                                 : last.linear_acceleration;
  CHECK((read.eigen().transpose() - found.predicted.bottomRows(1)).norm() < 2e-3);
}

}  // namespace

TEST_CASE("phone fit: each model finds its own spring constant in mid-motion") {
  using enum hooke::recording::Sensor;
  check_recovery<phone::ElasticModel>(phone::ModelKind::elastic, 5, accelerometer);
  check_recovery<phone::RigidModel>(phone::ModelKind::rigid, 2, linear_acceleration);
  check_recovery<phone::PointModel>(phone::ModelKind::point, 3, linear_acceleration);
}

TEST_CASE("phone fit: a phone may hang upside down, even where no gravity shows it") {
  check_recovery<phone::RigidModel>(
      phone::ModelKind::rigid, 4, hooke::recording::Sensor::linear_acceleration, {0, 0, hooke::pi});
}

TEST_CASE("phone fit: a series gives one spring constant, and shows a wrong mass") {
  support::Random random(7);
  phone::Setup truth = support::random_lab(random);
  truth.model = phone::ModelKind::rigid;
  std::vector<double> added{0, 0.04, 0.08, 0.12};
  std::vector<hooke::recording::Recording> recordings;
  for (const double mass : added) {
    truth.rig.extra_mass = mass;
    recordings.push_back(support::record<phone::RigidModel>(
        truth, hooke::recording::Sensor::accelerometer, 5, random));
  }
  const phone::Setup known{truth.model, {.phone_mass = truth.rig.phone_mass}};
  const phone::JointFit right = fit(recordings, added, known, {.starts = 8});
  CHECK_THAT(right.spring_k.value, WithinRel(truth.rig.spring_k, 3e-3));
  CHECK_THAT(right.spring_mass.value,
             WithinAbs(truth.rig.spring_mass, 3 * right.spring_mass.sigma));
  CHECK(right.spring_mass.determined);

  added[2] += 0.005;
  const phone::JointFit wrong = fit(recordings, added, known, {.starts = 8});
  CHECK(wrong.mass_scatter > 1e-3);
  CHECK_THAT(wrong.spring_k.value, WithinAbs(truth.rig.spring_k, 2 * wrong.spring_k.sigma));
}

TEST_CASE("phone fit: the elastic model copes with a recording in which nothing resists the yaw") {
  support::Random random(2);
  const phone::Setup truth = support::random_lab(random);
  const phone::RecordingFit found = fit(
      support::record<phone::RigidModel>(truth, hooke::recording::Sensor::accelerometer, 6, random),
      only_masses(truth), few_starts);
  CHECK(found.residual[1] < 0.02);
  CHECK_THAT(found.setup.rig.spring_k, WithinRel(truth.rig.spring_k, 5e-3));
}

TEST_CASE("phone fit: a key that cannot be fitted is refused") {
  support::Random random(1);
  const hooke::recording::Recording recording = support::record<phone::PointModel>(
      support::random_lab(random), hooke::recording::Sensor::accelerometer, 5, random);
  const auto refusal = [&](const std::string& key) {
    return support::refusal([&] { return phone::fit(recording, {}, {.uncertainties = {{key}}}); });
  };
  CHECK_THAT(refusal("sprng_k"), ContainsSubstring("did you mean spring_k"));
  CHECK_THAT(refusal("segments"), ContainsSubstring("cannot be fitted"));
  CHECK_THAT(refusal("alpha"), ContainsSubstring("Cartesian"));
}

TEST_CASE("a settled spring starts the phone as a straight one does, without the waves") {
  const phone::Experiment lab(phone::Rig{.attachment_offset = 0.03});
  // The sum of squared fourth differences is mostly the fastest motion.
  const auto roughness = [&](phone::SpringStart shape) {
    std::vector<hooke::Vec3<>> a;
    simulate(lab, {.vx = 0.1, .yaw = 0.5, .rock = 1, .rock_y = -1, .spring_start = shape},
             {.duration = 1, .rate = 100}, [&](const phone::Sample& s) {
               if (s.time == 0) CHECK_THAT(s.twist, WithinAbs(-0.5, 0.01));
               a.push_back(s.acceleration);
             });
    double sum = 0;
    for (std::size_t i = 4; i < a.size(); ++i)
      sum += squared_norm(a[i] + a[i - 4] - 4.0 * (a[i - 1] + a[i - 3]) + 6.0 * a[i - 2]);
    return std::sqrt(sum);
  };
  CHECK(roughness(phone::SpringStart::settled) < 0.1 * roughness(phone::SpringStart::straight));
}

TEST_CASE("a sensor's mounting turns its readings, and its bias adds to them") {
  const phone::Experiment<phone::RigidModel> lab(
      {.mount_z = hooke::pi / 2, .bias_z = 0.2, .gyro_bias_y = 0.01});
  simulate(lab, {.stretch = 0, .alpha = 0, .beta = 0, .spin = 2}, {.duration = 0},
           [&](const phone::Sample& s) {
             CHECK(norm(s.accelerometer - hooke::Vec3<>{9.767, 0, 0.2}) < 1e-9);
             CHECK(norm(s.gyroscope - hooke::Vec3<>{2, 0.01, 0}) < 1e-12);
           });
}

// It takes minutes, so it runs only when named: hooke-tests [study]
TEST_CASE("phone fit: fifty random rigs give their spring constants, with honest errors",
          "[.study]") {
  int close = 0, covered = 0, others = 0, others_covered = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    support::Random random(seed);
    const phone::Setup truth = support::random_lab(random);
    const auto sensor = seed % 2 == 1 ? hooke::recording::Sensor::accelerometer
                                      : hooke::recording::Sensor::linear_acceleration;
    const phone::RecordingFit found =
        fit(support::record<phone::ElasticModel>(truth, sensor, 20, random), only_masses(truth),
            {.uncertainties = {{"spring_mass", 0}}});
    close += std::abs(found.setup.rig.spring_k / truth.rig.spring_k - 1) < 1e-3 ? 1 : 0;
    for (const auto& [key, value, sigma, determined] : found.parameters) {
      const auto* row = hooke::find_parameter<phone::Rig>(key);
      if (row == nullptr) continue;
      (key == "spring_k" ? covered : others_covered) +=
          std::abs(value - *row->value.get(truth.rig)) < 2 * sigma ? 1 : 0;
      others += key == "spring_k" ? 0 : 1;
    }
  }
  CHECK(close >= 45);
  CHECK(covered >= 45);
  CHECK(others_covered >= 0.9 * others);
}

TEST_CASE("phone fit: one sine determines the stiffness per mass, and not the spring's build") {
  support::Random random(3);
  hooke::recording::Channel channel{
      hooke::recording::Sensor::linear_acceleration, {}, {}, {false, true, false}};
  for (int i = 0; i < 200; ++i) {
    channel.times.push_back(i / 25.0);
    channel.values.push_back(
        {0, 3 * std::exp(-0.002 * i) * std::cos(9 * i / 25.0) + random.between(-0.03, 0.03), 0});
  }
  std::vector<double> fractions;
  const auto progress = [&](double fraction) {
    fractions.push_back(fraction);
    return true;
  };
  const phone::RecordingFit found =
      phone::fit(hooke::recording::Recording{{channel}}, {}, {.starts = 8, .progress = progress});
  CHECK(found.stiffness_per_mass.determined);
  CHECK_THAT(found.stiffness_per_mass.value, WithinAbs(81, 3 * found.stiffness_per_mass.sigma));
  for (const std::string key :
       {"spring_k", "spring_mass", "spring_length", "coil_diameter", "phone_width"})
    CHECK_FALSE(std::ranges::find(found.parameters, key, &hooke::Estimate::key)->determined);
  CHECK(std::ranges::is_sorted(fractions));
  CHECK(std::ranges::find(fractions, 1.0) == fractions.end() - 1);
}
