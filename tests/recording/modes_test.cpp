#include <hooke/recording/measure.hpp>

#include "support/catch.hpp"
#include "support/modal_record.hpp"
#include "support/signals.hpp"
#include "support/warnings.hpp"

namespace {

namespace lab = hooke::recording;
using support::wave;

/// A position at 15 readings a second, with noise of up to 0.1 mm.
template <class Place>
lab::Trace tracked(const std::string& name, double duration, const Place& place) {
  support::Scatter noise(static_cast<unsigned char>(name[0]));
  lab::Trace trace{support::jittered_times(duration, 15), {}, lab::Quantity::position, "m", name};
  for (const double time : trace.times) trace.values.push_back(place(time) + 1e-4 * noise());
  return trace;
}

double ringing(double frequency, double decay, double time) {
  return 0.03 * std::exp(-decay * time) * wave(frequency, time);
}

/// A mass of 1 kg on a spring that is 0.4 m long at rest, by the midpoint rule.
lab::Dataset elastic_swing(double k, double across, double up) {
  lab::Trace x{{}, {}, lab::Quantity::position, "m", "x"};
  lab::Trace y{{}, {}, lab::Quantity::position, "m", "y"};
  const auto rate = [&](const Eigen::Vector4d& s) {
    const double pull = -k * (1 - (0.4 - 9.81 / k) / s.head<2>().norm());
    return Eigen::Vector4d(s[2], s[3], pull * s[0], pull * s[1] - 9.81);
  };
  Eigen::Vector4d s(across, up, 0, 0);
  support::Scatter noise(3);
  for (int i = 0; i < 300; ++i) {
    x.times.push_back(i / 15.0);
    x.values.push_back(s[0] + 1e-4 * noise());
    y.values.push_back(s[1] + 1e-4 * noise());
    for (int step = 0; step < 50; ++step) s += rate(s + rate(s) / 1500) / 750;
  }
  y.times = x.times;
  return {{x, y}};
}

bool agrees(lab::Measured found, double truth) {
  return std::abs(found.value - truth) < 4 * found.sigma;
}

/// How the frequencies and decays of some seeded records lie about the truth.
struct Tally {
  int numbers = 0, within_two = 0, modes = 0, found = 0;
  double worst = 0;  // sigmas

  Tally(std::uint64_t first, std::uint64_t end, std::uint64_t step) {
    for (std::uint64_t seed = first; seed < end; seed += step) {
      const support::ModalRecord made(seed);
      modes += static_cast<int>(made.modes.size());
      try {
        for (const lab::Measurement& row : lab::measure(made.dataset)) add(row, made);
      } catch (const hooke::NoAnswer&) {
        continue;  // Its modes count as not found.
      }
    }
  }

  void add(const lab::Measurement& row, const support::ModalRecord& made) {
    const auto [frequency, decay] = made.truth_for(row);
    found += row.driven ? 0 : 1;
    for (const auto& [number, truth] : {std::pair(row.frequency, frequency), {row.decay, decay}}) {
      const double off = std::abs(number.value - truth) / number.sigma;
      ++numbers;
      within_two += off < 2 ? 1 : 0;
      worst = std::max(worst, off);
    }
  }
};

}  // namespace

TEST_CASE("beats are two modes with their shapes, and no friction or spring", "[measure]") {
  const double duration = GENERATE(11.0, 30.0);  // The first ends just after a node.
  const auto bob = [&](const std::string& name, double sign) {
    return tracked(name, duration,
                   [&](double t) { return ringing(1, 0.02, t) + sign * ringing(1.05, 0.02, t); });
  };
  const auto rows = lab::measure(lab::Dataset{{bob("left", 1), bob("right", -1)}}, {.mass = 1});
  REQUIRE(rows.size() == 2);
  for (const lab::Measurement& row : rows) {
    CHECK((agrees(row.frequency, row.mode == 1 ? 1 : 1.05) && agrees(row.decay, 0.02)));
    CHECK((!row.damping_law && !row.spring_k && support::has(row.warnings, "coupled")));
    CHECK_THAT(row.shape.at(1).ratio.value * std::cos(row.shape.at(1).phase.value),
               WithinAbs(row.mode == 1 ? 1 : -1, 0.01));
  }
  CHECK(lab::measure(lab::Dataset{{bob("left", 1)}}).size() == 2);
}

TEST_CASE("a drive is no spring, and the motion after it is", "[measure]") {
  const auto rows = lab::measure(
      lab::Dataset{{tracked(
          "x", 30,
          [](double t) { return t < 20 ? ringing(1, 0, t) : ringing(1.2, 0.3, t - 20); })}},
      {.mass = 1});
  REQUIRE(rows.size() == 2);
  CHECK(agrees(rows[0].spring_k.value(), hooke::square(2.4 * hooke::pi) + 0.09));
  CHECK((rows[1].driven && !rows[1].spring_k && agrees(rows[1].frequency, 1)));
  REQUIRE(rows[0].stretches.size() == 2);
  CHECK(rows[0].stretches[0].kind == lab::StretchKind::driven);
  CHECK_THAT(rows[0].stretches[0].window.to, WithinAbs(20, 0.3));
}

TEST_CASE("growth and clipping are part of the model", "[measure]") {
  const lab::Measurement growth =
      lab::measure(tracked("x", 15, [](double t) { return ringing(1.1, -0.08, t); }), {.mass = 1});
  CHECK((growth.driven && !growth.spring_k && agrees(growth.decay, -0.08)));
  const lab::Measurement settling = lab::measure(
      tracked("x", 15, [](double t) { return ringing(1.1, 0, t) - ringing(1.1, 0.3, t); }));
  CHECK((settling.driven && agrees(settling.amplitude, 0.03)));

  lab::Trace trace = tracked("x", 25, [](double t) { return ringing(1.1, 0.06, t + 0.2); });
  for (double& value : trace.values) value = std::clamp(value, -0.015, 0.015);
  const lab::Measurement clipped = lab::measure(trace);
  CHECK((agrees(clipped.decay, 0.06) && clipped.damping_law == lab::DampingLaw::viscous));
  CHECK(agrees(clipped.amplitude, 0.03 * std::exp(-0.06 * (clipped.window.from + 0.2))));
  CHECK(support::has(clipped.warnings, "clipped"));
}

TEST_CASE("a result must survive a second push", "[measure]") {
  const auto pushed = [](double later_decay) {
    return tracked("x", 24, [&](double t) {
      return t < 12 ? ringing(1.2, 0.02, t) : ringing(1.2, later_decay, t - 12);
    });
  };
  const lab::Measurement found = lab::measure(pushed(0.02));
  REQUIRE(found.stretches.size() == 2);
  for (const lab::Stretch& stretch : found.stretches) CHECK(agrees(stretch.decay.value(), 0.02));
  const lab::Measurement widened = lab::measure(pushed(0.03));
  CHECK((support::has(widened.warnings, "stretches_differ") && agrees(widened.decay, 0.02) &&
         agrees(widened.decay, 0.03)));
  CHECK_THROWS_WITH(lab::measure(pushed(0.08)), ContainsSubstring("no one number holds"));
}

TEST_CASE("a swinging spring gives k from its bounce and g from its swing", "[measure]") {
  const auto rows = lab::measure(elastic_swing(45, 0.12, -0.39), {.length = 0.4, .mass = 1});
  REQUIRE(rows.size() == 2);
  CHECK((rows[0].gravity && !rows[0].spring_k && !rows[1].gravity));
  CHECK_THAT(rows[1].spring_k.value().value, WithinRel(45.0, 0.005));
  CHECK(agrees(*rows[1].spring_k, 45));
}

TEST_CASE("a swing and a bounce that trade energy are two rough rows, and no drive", "[measure]") {
  const auto rows = lab::measure(elastic_swing(4 * 9.81 / 0.4, 0.02, -0.45));
  REQUIRE(rows.size() == 2);
  for (const lab::Measurement& row : rows) {
    CHECK((!row.driven && support::has(row.warnings, "exchange")));
    CHECK(agrees(row.frequency,
                 (row.trace.name == "x" ? 1 : 2) * std::sqrt(9.81 / 0.4) / (2 * hooke::pi)));
  }
}

TEST_CASE("a motor that wanders is one drive, and a sweep gives no number", "[measure]") {
  // The response is twice the drive, and lags it by a radian.
  const auto rig = [](const std::string& name, const auto& phase) {
    return lab::Dataset{
        {tracked("disc", 30, [&](double t) { return 0.02 * std::cos(phase(t) - 1); }),
         tracked(name, 30, [&](double t) { return 0.01 * std::cos(phase(t)); })}};
  };
  for (const std::string name : {"motor", "arm"}) {
    const auto rows = lab::measure(
        rig(name, [](double t) { return 2 * hooke::pi * t + 0.15 * std::sin(0.3 * t); }),
        {.mass = 1});
    REQUIRE(rows.size() == 2);
    CHECK((rows[0].driven && !rows[0].spring_k && agrees(rows[0].frequency, 1)));
    CHECK((agrees(rows[0].gain.value(), 2) && agrees(rows[0].phase.value(), -1)));
    CHECK(rows[0].gain->sigma < 0.02);
  }
  CHECK_THROWS_WITH(lab::measure(rig("motor", [](double t) { return 6 * t + 0.06 * t * t; })),
                    ContainsSubstring("no one gain holds"));
}

TEST_CASE("of two steady columns the drive leads, even if it is the noisier", "[measure]") {
  const auto rows = lab::measure(
      lab::Dataset{{tracked("disc", 15, [](double t) { return ringing(1, 0, t - 0.2); }),
                    tracked("arm", 15, [](double t) { return ringing(1, 0, t) / 8; })}});
  CHECK((rows.at(0).trace.name == "disc" && agrees(rows[0].gain.value(), 8)));
}

TEST_CASE("a bob's rocking gives no gravity, even if the sensor feels it most", "[measure]") {
  const auto reading = [](double t) {
    return hooke::Vec3<>{5 * ringing(0.5, 0.02, t), 9.81, 10 * ringing(1.43, 0.05, t)};
  };
  const lab::Recording recording{{support::noisy_channel(lab::Sensor::accelerometer, 15, reading)}};
  lab::Dataset axes;
  for (int axis = 0; axis < 3; ++axis)
    axes.traces.push_back(trace_of(recording, recording.channels[0], axis));
  const auto rows = lab::measure(axes, {.length = 1});
  REQUIRE(rows.size() == 2);
  CHECK((!rows[0].gravity && agrees(rows[1].gravity.value(), hooke::square(hooke::pi))));
}

TEST_CASE("inspect and measure give the same modes", "[measure]") {
  const auto reading = [](double t) {
    return hooke::Vec3<>{0, 9.81 + 80 * ringing(1.5, 0.03, t) + 70 * ringing(1.62, 0.05, t), 0};
  };
  const lab::Recording recording{{support::noisy_channel(lab::Sensor::accelerometer, 20, reading)}};
  const lab::Inspection seen = lab::inspect(recording);
  REQUIRE(seen.modes.size() == 2);
  CHECK(agrees(seen.modes[1].frequency, 1.62));
  CHECK_THAT(seen.motion.value().frequency(),
             WithinRel(lab::measure(recording).frequency.value, 1e-9));
  CHECK(seen.motion.value().decay() == seen.modes[0].decay.value);
}

TEST_CASE("modes amid drives, pushes and clipping have honest errors", "[measure]") {
  const Tally tally(10'000, 10'042, 7);
  CHECK((tally.found == tally.modes && tally.worst < 5));
  CHECK(tally.within_two >= 0.85 * tally.numbers);
}

// It runs only when named: hooke-tests "two hundred*" --success
TEST_CASE("two hundred random records have honest errors", "[.][long]") {
  const Tally tally(80'000, 80'200, 1);
  CAPTURE(tally.modes, tally.numbers);
  CHECK(tally.found >= 0.97 * tally.modes);
  CHECK(tally.within_two >= 0.93 * tally.numbers);
  CHECK(tally.worst < 5);
}
