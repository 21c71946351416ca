// A point mass on a massless spring, near the 2:1 resonance.

#include <complex>
#include <span>

#include "validation/cases.hpp"
#include "validation/record.hpp"
#include "validation/root.hpp"

namespace validation {
namespace {

using namespace hooke;
using namespace hooke::phone;

/// 1 kg that rests 1 m below the hook, with g = π² so that ω_s = π, and with (ω_s/ω_r)² = f.
Experiment<PointModel> swinging_spring(double f) {
  Rig rig{.gravity = pi * pi, .phone_mass = 1, .spring_k = pi * pi / f, .spring_mass = 0};
  rig.spring_length = 1 - f - rig.phone_length / 2;
  return Experiment<PointModel>(rig);
}

/// A swing, in m, that stays too small to act back on the bounce.
constexpr double seed_swing = 1e-9;

/// Half the trace of the matrix that takes a small swing through one bounce of amplitude e. From a
/// turning point the bounce is even in time, so the two diagonal entries are equal.
double half_trace(double f, double e) {
  const auto lab = swinging_spring(f);
  constexpr int steps = 1000;
  auto y = lab.state_at({.dx = seed_swing, .dz = -e});
  Rk4(lab.model()).advance(y, 1 / (steps * lab.modes().f_bounce), steps);
  return lab.model().motion(y).position.x / seed_swing;
}

/// The growth rate over ω_s at f = ¼, by least squares on the logarithm of the swing's energy. The
/// fit leaves out the first half of the run, in which the decaying solution dies away.
double fitted_growth(double e) {
  const auto run =
      record(swinging_spring(0.25), {.dx = seed_swing, .dz = -e}, {.duration = 4 / e, .rate = 10});
  const auto late = std::span(run).subspan(run.size() / 2);
  const double middle = (late.front().time + late.back().time) / 2;
  double covariance = 0;
  double variance = 0;
  for (const Sample& now : late) {
    covariance += (now.time - middle) * std::log(now.partition.swing);
    variance += square(now.time - middle);
  }
  return covariance / variance / (2 * pi);
}

struct Pulse {
  double time;   ///< s, of its middle
  double plane;  ///< rad, from X towards Y, within ±π/2
};

/// The whole pulses of a run. A pulse begins when the swing has 60% of the energy, and ends below
/// 40%. Its samples are weighted by the swing's excess over 60%, so that its ends do not matter.
std::vector<Pulse> pulses(const std::vector<Sample>& run) {
  std::vector<Pulse> found;
  double total = 0;
  double time = 0;
  std::complex<double> direction;  // at twice the plane's angle
  for (const Sample& now : run) {
    const double share = 1 - now.partition.bounce_share();
    const double weight = square(std::max(share - 0.6, 0.0));
    const std::complex<double> place(now.position.x, now.position.y);
    total += weight;
    time += weight * now.time;
    direction += weight * place * place;
    if (share < 0.4 && total > 0) {
      found.push_back({time / total, std::arg(direction) / 2});
      direction = total = time = 0;
    }
  }
  return found;
}

}  // namespace

Case bounce_instability() {
  Case result{"Instability of the bounce",
              "A point mass at depth R bounces with amplitude e R. A small swing grows if "
              "f = (ω_s/ω_r)² is inside a band around ¼. The edges and the first rate come from "
              "the swing's change over one simulated bounce. The second rate is fitted to a long "
              "run. Both rates are for f = ¼.",
              "derived, by Floquet theory."};
  const auto add = [&](const std::string& name, double e, double low, double high, double rate) {
    const auto stability = [&](double f) { return half_trace(f, e) + 1; };
    // At f = ¼ a bounce lasts π/ω_s.
    const double growth = std::acosh(-half_trace(0.25, e)) / pi;
    result.rows.insert(result.rows.end(),
                       {{name + ": lowest f", low, root(stability, 0.15, 0.25), within(5e-7)},
                        {name + ": highest f", high, root(stability, 0.25, 0.35), within(5e-7)},
                        {name + ": growth rate / ω_s", rate, growth, within(5e-7)},
                        {name + ": the same, fitted", rate, fitted_growth(e), percent(2)}});
  };
  add("e = 0.02", 0.02, 0.242547, 0.257547, 0.015002);
  add("e = 0.10", 0.10, 0.213652, 0.288697, 0.075273);
  return result;
}

Case stepwise_precession() {
  const std::vector<Pulse> found =
      pulses(record(swinging_spring(0.25), {.dx = 0.04, .dz = 0.08, .vy = 0.03427},
                    {.duration = 200, .rate = 20}));
  double time = 0;
  double turn = 0;
  for (std::size_t i = 1; i < found.size(); ++i) {
    time += found[i].time - found[i - 1].time;
    turn += std::remainder(found[i].plane - found[i - 1].plane, pi);
  }
  const double gaps = static_cast<double>(found.size()) - 1;
  return {"Stepwise precession of the swinging spring",
          "1 kg hangs on a spring of natural length 0.75 m, with k = 4π² N/m and g = π² m/s². It "
          "starts (0.04, 0, 0.08) m from rest, moving at 0.03427 m/s along Y. The swing comes in "
          "pulses, each in a new plane. The values are means over 200 s.",
          "the inputs are recalled from Holm and Lynch, and not checked against their paper. The "
          "expected values are derived.",
          {{"Time between pulses, s", 24.83, time / gaps, within(0.2)},
           {"Turn of the plane per pulse, °", 29.90, turn / gaps / degrees(1), within(0.2)}}};
}

}  // namespace validation
