// The hanging mobile.

#include <hooke/analysis/zero_crossings.hpp>

#include "validation/cases.hpp"
#include "validation/mobiles.hpp"

namespace validation {
namespace {

using namespace hooke;
using mobile::Mobile;

constexpr mobile::Room vacuum{.air = mobile::Air::vacuum};
constexpr mobile::Room still_air{.air = mobile::Air::still};

Mobile golf_pendulum() { return Mobile({on_floss("ball", ball(0.0459, 0.0427), 0.3)}, vacuum); }

/// Let go above the ceiling's hook, a ball falls for as long as its cord is slack.
double terminal_speed(double mass, double diameter) {
  const Mobile falling({on_floss("ball", ball(mass, diameter), 1000)}, still_air);
  Mobile::State y = falling.state_at({.swing = pi});
  falling.stepper(y, {}).advance(y, 1.0 / 960, 30 * 960, 0);
  return -falling.velocity(y, 0).z;
}

template <class Signal>
double period_of(const Mobile& model, const Mobile::State& start, const Signal& signal) {
  ZeroCrossings crossings;
  simulate(model, start, {.duration = 20, .rate = 960},
           [&](double time, const auto& y) { crossings.add(time, signal(y)); });
  return 1 / crossings.frequency().value();
}

double swing_period() {
  const Mobile model = golf_pendulum();
  return period_of(model, model.state_at({.swing = 1e-3}),
                   [&](const auto& y) { return model.pose(y, 0).position.x; });
}

double torsion_period() {
  mobile::Part disc = on_floss("disc",
                               mobile::Piece{{.shape = mobile::Shape::disc,
                                              .mass = 0.015,
                                              .diameter = 0.12,
                                              .hole = 0.015,
                                              .thickness = 1.2e-3}},
                               0.2);
  disc.cord.torsional_rigidity = 3208e-6;
  const Mobile model({disc}, vacuum);
  return period_of(model, model.pushed(model.state_at(), 0, {1e-3, 0, 0}, {0, 0.06, 0}),
                   [&](const auto& y) { return model.twist(y, 0); });
}

double peak_tension(double angle) {
  const Mobile model = golf_pendulum();
  Mobile::State y = model.state_at({.swing = degrees(angle)});
  auto solver = model.stepper(y, {});
  while (model.velocity(y, 0).x <= 0 || model.pose(y, 0).position.x > 0)
    solver.advance(y, 1.0 / 960, 1, 0);
  return model.peak_tensions(y)[0] / model.plan().parts[0].weight;
}

/// The mean energy of the last ten seconds against that of the first, in percent.
double drift_of_the_mean() {
  const Mobile model = golf_pendulum();
  std::array<double, 2> sums{};
  simulate(model, model.state_at({.swing = degrees(30)}), {.duration = 90},
           [&](double time, const auto& y) {
             if (time < 9.99 || time > 80.01) sums.at(time < 45 ? 0 : 1) += model.energy(y);
           });
  return 100 * (sums[1] / sums[0] - 1);
}

double stiff_rest_angle() {
  const mobile::Stock stiff{.diameter = 0.01,
                            .density = 0.04 / (0.3 * pi * 25e-6),
                            .young_modulus = 1e16,
                            .allowed_stress = 1e9};
  const Mobile model(
      one_arm({.stock = stiff, .length = 0.3, .imbalance = 2e-3}, ball(0.1, 0.04), ball(0.1, 0.04)),
      vacuum);
  return model.tilt(settled(model), 0) / degrees(1);
}

/// In the top cord of the fifteen-piece mobile, after a second at rest.
Row static_tension() {
  const Mobile model(binary_mobile(3), still_air);
  Mobile::State y = model.state_at();
  model.stepper(y, {}).advance(y, 1.0 / 960, 960, 0);
  const double density = mobile::typical_catalogue().stocks.at("carbon_3mm").density;
  const double mass =
      8 * (0.02 - 1.204 * pi / 6 * 64e-6) + 3 * 0.64 * pi * 2.25e-6 * (density - 1.204);
  return {"Static tension over weight less buoyancy", 1, model.tension(y, 0) / (9.80665 * mass),
          percent(0.01)};
}

/// Where the hook of a 300 mm arm with 5 g on each end is in the model, against the closed form.
Row droop(const std::string& name, const mobile::Stock& stock) {
  const Mobile model(one_arm({.stock = stock, .length = 0.3}, ball(0.005, 0.02), ball(0.005, 0.02)),
                     vacuum);
  const double rigidity =
      stock.young_modulus * pi / 64 * (std::pow(stock.diameter, 4) - std::pow(stock.hole, 4));
  const double line_load =
      9.80665 * stock.density * pi / 4 * (square(stock.diameter) - square(stock.hole));
  const double expected =
      (9.80665 * 0.005 / 3 + line_load * 0.15 / 8) * std::pow(0.15, 3) / rigidity;
  Mobile::State y = model.state_at();
  model.stepper(y, {}).advance(y, 1e-4, 100, 0);
  const double found = model.pose(y, 0).position.z - (model.pose(y, 1).position.z + 0.16);
  return {"Droop over its closed form, " + name, 1, found / expected, percent(0.01)};
}

}  // namespace

Case mobile_motion() {
  return {
      "The mobile's motion",
      "Each figure is from a run at 960 Hz, with g = 9.80665 m/s². Smooth balls fall for 30 s "
      "through air of 1.204 kg/m³ and 1.825e-5 Pa s. The rest is in a vacuum: a ball of 45.9 g and "
      "42.7 mm on 300 mm of cord, and a disc of 15 g and 120 mm with a 15 mm hole, on edge under "
      "200 mm of wire with GJ = 3208 N mm². Peak tensions are those of the first half swing.",
      "derived: the Clift–Gauvin drag law with buoyancy, and the ball and cord as a double "
      "pendulum.",
      {{"Terminal speed, 2.7 g and 40 mm, m/s", 8.6355, terminal_speed(0.0027, 0.04), within(1e-3)},
       {"Terminal speed, 45.9 g and 42.7 mm, m/s", 32.5644, terminal_speed(0.0459, 0.0427),
        within(1e-3)},
       {"Terminal speed, 5.2 g and 16 mm, m/s", 29.7606, terminal_speed(0.0052, 0.016),
        within(1e-3)},
       {"Period of the ball, s", 1.13842, swing_period(), percent(0.02)},
       {"Torsion period of the disc, s", 0.1837, torsion_period(), percent(0.05)},
       {"Peak tension over weight, from 15°", 1.0680, peak_tension(15), percent(0.5)},
       {"Peak tension over weight, from 30°", 1.2678, peak_tension(30), percent(0.5)},
       {"Peak tension over weight, from 60°", 2.0004, peak_tension(60), percent(0.5)},
       {"Peak tension over weight, from 90°", 3.0439, peak_tension(90), percent(0.5)},
       {"Drift of the mean energy in 90 s from 30°, %", 0, drift_of_the_mean(), within(0.025)}}};
}

Case mobile_statics() {
  Case result{"The mobile at rest",
              "A stiff arm with a 4 mm loop rise carries 240 g in all, out of balance by 2 N mm; "
              "it is let go level and brought to rest. The tension is in the top cord of the "
              "fifteen-piece mobile, in still air. Each stock is cut to 300 mm and carries 5 g at "
              "each end, and its droop is measured from where the pieces hang.",
              "closed forms: atan(ΔM/(g · rise · M)) and PL³/3EI + wL⁴/8EI.",
              {{"Rest angle, degrees", 11.99, stiff_rest_angle(), within(0.05)}, static_tension()}};
  for (const auto& [name, stock] : mobile::typical_catalogue().stocks)
    result.rows.push_back(droop(name, stock));
  return result;
}

}  // namespace validation
