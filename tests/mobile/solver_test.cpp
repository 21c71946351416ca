#include <hooke/analysis/zero_crossings.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"
#include "validation/mobiles.hpp"

using namespace hooke;
using namespace hooke::mobile;
using validation::ball, validation::binary_mobile, validation::on_floss, validation::one_arm;

namespace {

constexpr Room no_air{.air = Air::vacuum};

/// By how much the longest cord is too long, m.
double worst_stretch(const Mobile& model, const Mobile::State& y) {
  const auto place = [&](std::size_t part, const Vec3<>& point) {
    return model.pose(y, part).position + rotate(model.pose(y, part).attitude, point);
  };
  const Plan& plan = model.plan();
  double worst = -1;
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const PartPlan& part = plan.parts[i];
    const Vec3<> hook = part.parent
                            ? place(*part.parent, plan.parts[*part.parent].arm->point(part.side))
                            : Vec3<>{};
    worst = std::max(worst, norm(place(i, part.eye) - hook) - plan.design[i].cord_length);
  }
  return worst;
}

Design ball_and_coin() {
  const Catalogue all = typical_catalogue();
  return one_arm({.stock = all.stocks.at("carbon_3mm"), .length = 0.3},
                 {all.objects.at("cue_ball")}, {all.objects.at("penny")});
}

}  // namespace

TEST_CASE("mobile: fifteen pieces, pushed in a vacuum, keep their energy for 90 s at 960 Hz") {
  const Mobile model(binary_mobile(3), no_air);
  const Mobile::State start = model.state_at({.push = 0.1});
  CHECK_THAT(model.velocity(start, 7).x, WithinRel(0.1, 1e-14));
  CHECK_THAT(model.energy(start), WithinRel(1e-4, 1e-9));
  double worst = 0;
  const RunResult result = simulate(model, start, {.duration = 90}, [&](double, const auto& y) {
    worst = std::max(worst, abs(model.energy(y) / 1e-4 - 1));
  });
  CHECK(worst < 1e-3);
  CHECK_THAT(result.step, WithinRel(1.0 / 960, 1e-9));
}

TEST_CASE("mobile: a cue ball and a coin on one arm stretch no cord by a micrometre") {
  const Mobile model(ball_and_coin(), {.air = GENERATE(Air::vacuum, Air::room)});
  double worst = -1;
  simulate(model, model.pushed(model.state_at({.push = 0.2}), 2, {0.1, 0.3, 0}),
           {.duration = 5, .rate = 240},
           [&](double, const auto& y) { worst = std::max(worst, worst_stretch(model, y)); });
  CHECK(abs(worst) < 1e-6);
}

TEST_CASE("mobile: every stock settles at its predicted angle, drooping or not") {
  double imbalance = 2e-4;
  int drooping = 0;
  for (const auto& [name, stock] : typical_catalogue().stocks) {
    CAPTURE(name);
    imbalance *= -1.1;
    const Mobile model(one_arm({.stock = stock, .length = 0.4, .imbalance = imbalance},
                               ball(0.02, 0.03), ball(0.012, 0.05)),
                       {.air = Air::still});
    const ArmPlan& arm = *model.plan().parts[0].arm;
    drooping += -arm.point(1).z > 0.004 ? 1 : 0;
    CHECK(abs(arm.rest_angle) > degrees(0.5));
    CHECK_THAT(model.tilt(validation::settled(model), 0), WithinAbs(arm.rest_angle, degrees(0.1)));
  }
  CHECK(typical_catalogue().stocks.size() >= 7);
  CHECK(drooping >= 2);
}

TEST_CASE("mobile: the planned rest is an equilibrium, whatever the shapes, turns and imbalances") {
  Design design = binary_mobile(3);
  support::Random random(3);
  const Catalogue all = typical_catalogue();
  for (Part& part : design) {
    part.turn = random.between(-3, 3);
    if (Arm* arm = std::get_if<Arm>(&part.body)) {
      arm->imbalance = random.between(-2e-5, 2e-5);
    } else {
      const auto pick =
          static_cast<int>(random.between(0, static_cast<double>(all.objects.size())));
      part.body = Piece{std::next(all.objects.begin(), pick)->second,
                        random.chance(0.5) ? Hang::flat : Hang::upright, 0.002};
    }
  }
  const Mobile model(design, {.air = Air::still});
  simulate(model, model.state_at(), {.duration = 1, .rate = 1}, [&](double, const auto& y) {
    CHECK(model.kinetic_energy(y) < 1e-20);
    for (std::size_t i = 0; i < design.size(); ++i)
      CHECK_THAT(model.tension(y, i), WithinRel(model.plan().parts[i].tension, 1e-8));
  });
}

TEST_CASE("mobile: the solver is of second order") {
  const Mobile model(ball_and_coin(), no_air);
  const auto coin_after = [&](Index steps) {
    Mobile::State y = model.pushed(model.state_at({.swing = 0.1}), 2, {0, 0.2, 0}, {0.005, 0, 0});
    model.stepper(y, {}).advance(y, 0.1 / static_cast<double>(steps), steps, 0);
    return model.pose(y, 2).position;
  };
  const double coarse = norm(coin_after(2000) - coin_after(4000));
  CHECK_THAT(std::log2(coarse / norm(coin_after(4000) - coin_after(8000))), WithinAbs(2, 0.2));
}

TEST_CASE("mobile: a ball that is tossed up falls freely, and the snap takes all its energy") {
  const Mobile model({on_floss("ball", ball(0.05, 0.04), 0.3)}, no_air);
  Mobile::State y = model.pushed(model.state_at(), 0, {0, 0, 1});
  auto solver = model.stepper(y, {});
  solver.advance(y, 1e-3, 100, Mobile::time_of(y));
  CHECK(model.tension(y, 0) == 0);
  CHECK_THAT(model.pose(y, 0).position.z, WithinAbs(-0.32 + 0.1 - 9.80665 * 0.005, 1e-13));
  solver.advance(y, 1e-3, 200, Mobile::time_of(y));
  CHECK(Mobile::snaps(y) == 1);
  CHECK_THAT(Mobile::dissipated(y), WithinRel(0.025, 1e-9));
  CHECK_THAT(model.energy(y), WithinAbs(0, 1e-12));
}

TEST_CASE("mobile: a snap's peak is that of the cord's own stretch, at any step") {
  Part part = on_floss("ball", ball(0.05, 0.04), 0.3);
  part.cord = typical_catalogue().cords.at(GENERATE("floss", "music_wire"));
  const Mobile model({part}, no_air);
  Mobile::State y = model.pushed(model.state_at(), 0, {0, 0, 1});
  const Index steps = GENERATE(300, 1100, 5000);
  model.stepper(y, {}).advance(y, 0.3 / static_cast<double>(steps), steps, 0);
  const double rate = part.cord.strength / (0.3 * part.cord.elongation);
  CHECK_THAT(model.peak_tensions(y)[0], WithinRel(0.05 * 9.80665 + sqrt(rate * 0.05), 0.01));
}

TEST_CASE("mobile: a blow on one of two equal pieces is shared by both sides of their arm") {
  const Stock stock = typical_catalogue().stocks.at("carbon_3mm");
  const Mobile model(one_arm({.stock = stock, .length = 0.2}, ball(0.2, 0.04), ball(0.2, 0.04)),
                     no_air);
  const Part& part = model.plan().design[1];
  const double give = part.cord_length * part.cord.elongation / part.cord.strength +
                      1e-3 / (3 * stock.young_modulus * pi / 64 * std::pow(stock.diameter, 4));
  Mobile::State y = model.pushed(model.state_at(), 1, {0, 0, -0.5});
  model.stepper(y, {}).advance(y, 1e-3, 5, 0);
  // Half the mass meets two compliances in series.
  for (const std::size_t piece : {1U, 2U}) {
    CHECK_THAT(model.peak_tensions(y)[piece],
               WithinRel(0.2 * 9.80665 + 0.5 * sqrt(0.1 / (2 * give)), 0.02));
  }
}

TEST_CASE("mobile: going slack and snapping taut never add energy") {
  support::Random random(GENERATE(range<std::uint64_t>(4, 16)));
  const Mobile model(random.chance(0.3) ? ball_and_coin() : binary_mobile(2), no_air);
  Mobile::State y = model.state_at();
  for (std::size_t part = 1; part < 3; ++part)
    y = model.pushed(y, model.plan().parts.size() - part, random.vec3(0.5) + Vec3<>{0, 0, 0.8});
  const double at_start = model.energy(y);
  double lowest = at_start, lost = 0, rise = 0, stretch = -1;
  simulate(model, y, {.duration = 1, .rate = 960}, [&](double, const auto& now) {
    lowest = std::min(lowest, model.energy(now));
    rise = std::max(rise, model.energy(now) - lowest);
    stretch = std::max(stretch, worst_stretch(model, now));
    lost = Mobile::dissipated(now);
  });
  CHECK(rise < 1e-3 * at_start);
  CHECK(lost > 0.01 * at_start);
  CHECK(stretch < 1e-9);
}

TEST_CASE("mobile: twist winds up over many turns, until the stiffened cord holds all the energy") {
  Part part = on_floss("ball", ball(0.05, 0.04));
  part.cord.torsional_rigidity = 1.5e-6;
  const Mobile model({part}, no_air);
  // Two blows that cancel but for their torque.
  const Mobile::State start =
      model.pushed(model.pushed(model.state_at(), 0, {0, 0.15, 0}, {0.02, 0, 0}), 0, {0, -0.15, 0},
                   {-0.02, 0, 0});
  CHECK_THAT(model.turn_rate(start), WithinRel(37.5, 1e-12));
  double most = 0;
  simulate(model, start, {.duration = 2, .rate = 960},
           [&](double, const auto& y) { most = std::max(most, model.twist(y, 0)); });
  CHECK(most > 6 * pi);
  CHECK_THAT(1e-5 * (most * most / 2 + 10 * std::pow(most - 6 * pi, 3) / (6 * pi)),
             WithinRel(model.energy(start), 1e-4));

  const CordTorsion<> torsion{0.3};
  const double twist = GENERATE(-30.0, 2.0, 25.0);
  CHECK_THAT(torsion.torque(twist),
             WithinRel(torsion.energy(Dual<>::variable(twist)).slope[0], 1e-14));
}

TEST_CASE("mobile: a wire's torsion dies away at the rate of its loss time") {
  Part part{"ball", ball(0.5, 0.05), typical_catalogue().cords.at("music_wire")};
  const Mobile model({part}, {.air = Air::still, .air_density = 1e-3, .viscosity = 1e-7});
  const double omega = sqrt(part.cord.torsional_rigidity / 0.15 / (0.4 * 0.5 * 0.025 * 0.025));
  Mobile::State y = model.pushed(model.pushed(model.state_at(), 0, {0, 0.01, 0}, {0.02, 0, 0}), 0,
                                 {0, -0.01, 0}, {-0.02, 0, 0});
  const double at_start = model.energy(y);
  model.stepper(y, {}).advance(y, 2 * pi / omega / 500, 5000, 0);
  CHECK_THAT(std::log(at_start / model.energy(y)), WithinRel(1e-3 * omega * 20 * pi, 1e-3));
}

TEST_CASE("mobile: buoyancy and added mass slow a light ball's swing") {
  const auto period = [](const Room& room) {
    const Mobile model({on_floss("ball", ball(3e-4, 0.04), 2)}, room);
    ZeroCrossings crossings;
    simulate(model, model.state_at({.swing = 1e-5}), {.duration = 12},
             [&](double time, const auto& y) { crossings.add(time, model.pose(y, 0).position.x); });
    return 1 / crossings.frequency().value();
  };
  const double air = 1.204 * pi / 6 * 64e-6;
  CHECK_THAT(period({.air = Air::still, .viscosity = 1e-7}) / period(no_air),
             WithinRel(sqrt((3e-4 + air / 2) / (3e-4 - air)), 1e-4));
}

TEST_CASE("mobile: room air stirs it, the same way for the same seed, and the work adds up") {
  const auto run = [](int seed, double duration) {
    const Mobile model(binary_mobile(3), {.seed = seed});
    Mobile::State last;
    double most = 0;
    const RunResult result =
        simulate(model, model.state_at(), {.duration = duration},
                 [&](double, const auto& y) { most = std::max(most, model.energy(last = y)); });
    CHECK(result.energy_error < 1e-4);
    CHECK(most > 1e-9);
    CHECK(most < 0.18 * 0.2 * 0.2 / 2);
    CHECK(model.fastest_tip(last) > 0);
    return last;
  };
  CHECK(run(1, 3) == run(1, 3));
  CHECK(run(1, 3) != run(2, 3));
  run(3, 60);
}

TEST_CASE("mobile: stepping does not allocate, and an unstable step is refused") {
  const Mobile model(binary_mobile(2));
  Mobile::State y = model.pushed(model.state_at(), 6, {0, 0, 1});
  auto solver = model.stepper(y, {});
  const auto before = support::allocations();
  solver.advance(y, 1e-3, 400, Mobile::time_of(y));
  CHECK(support::allocations() == before);
  CHECK_THAT(support::refusal([&] { return schedule(model, y, {.step = 0.01}); }),
             ContainsSubstring("unstable above"));
}
