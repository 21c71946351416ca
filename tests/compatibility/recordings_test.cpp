// The rest of the user's program: recordings and fits. Do not edit it: see README.md.

#include <hooke/hooke.hpp>
#include <hooke/phone_recordings.hpp>
#include <sstream>

#include "support/catch.hpp"

namespace version_1 {

/// Calls that are too slow to make here. Their names, arguments and results must still compile.
template <class Recording>
concept CanBeFitted = requires(Recording recording, std::vector<Recording> recordings,
                               std::vector<double> added_masses, hooke::phone::Setup setup) {
  fit(recording, setup, {.from = 1, .uncertainties = {{"spring_mass", 1e-3}}}).setup.rig;
  fit(recordings, added_masses, setup).spring_k.sigma;
};
static_assert(CanBeFitted<hooke::recording::Recording>);

TEST_CASE("a program of version 0.1 reads and inspects a recording", "[compatibility]") {
  std::stringstream file;
  hooke::phone::PhyphoxExport write(file, hooke::recording::Sensor::accelerometer);
  for (int i = 0; i <= 250; ++i) {
    hooke::phone::Sample sample;
    sample.time = 0.02 * i;
    sample.accelerometer = {0, 9.81 + 2 * std::cos(10 * sample.time), 0};
    write(sample);
  }
  const hooke::recording::Recording recording =
      hooke::recording::read_recording(file, {.name = "run.csv"});
  CHECK(recording.channels.at(0).sensor == hooke::recording::Sensor::accelerometer);
  CHECK_THAT(recording.channels.at(0).values.at(0).y, WithinAbs(11.81, 1e-8));

  const hooke::recording::Inspection seen = inspect(recording, {.from = 0, .to = 5});
  CHECK_THAT(seen.motion.value().frequency(), WithinAbs(5 / hooke::pi, 1e-3));
  CHECK_THAT(seen.up.value().y, WithinAbs(1, 1e-6));
}

TEST_CASE("a program of version 0.1 fits a model of its own", "[compatibility]") {
  const auto decay = [](const hooke::Vector<double>& values, std::span<const double> times) {
    Eigen::MatrixXd heights(times.size(), 1);
    hooke::Index row = 0;
    for (const double time : times) heights(row++, 0) = std::exp(-values[0] * time);
    return heights;
  };
  hooke::Observations record;
  for (int i = 0; i < 40; ++i) record.times.push_back(0.05 * i);
  record.values = decay(hooke::Vector<double>::Constant(1, 0.7), record.times);
  for (int i = 0; i < 40; ++i) record.values(i, 0) += 1e-4 * std::sin(i * i);
  const hooke::Fit found =
      hooke::fit(decay, {{.key = "rate", .guess = 1, .sigma = 0.5}}, record, {.threads = 1});
  CHECK_THAT(found.parameters.at(0).value, WithinAbs(0.7, 1e-3));
}

}  // namespace version_1
