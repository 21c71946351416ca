// Every system is started, observed and watched for events in the same way.

#include <hooke/assembly.hpp>
#include <hooke/mobile.hpp>
#include <hooke/phone.hpp>

#include "support/catch.hpp"
#include "validation/mobiles.hpp"

namespace one_simulate_test {
namespace {

using hooke::pi;

/// s, at which a quantity first crosses zero.
template <class Model, class Quantity>
double first_zero(const Model& model, const typename Model::Start& start, Quantity quantity) {
  const hooke::RunResult run = hooke::simulate(
      model, start, {.duration = 5}, [](double /*t*/, const auto& /*y*/) {},
      hooke::Event{[&](double /*t*/, const auto& y) { return quantity(y); },
                   [](double /*t*/, const auto& /*y*/) { return false; }});
  CHECK(run.outcome == hooke::Outcome::stopped);
  CHECK(run.audited);
  return run.time;
}

/// 2 kg on 50 N/m, pulled out by 1 cm, from an anchor that moves this far.
hooke::assembly::Model slider(double amplitude) {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}};
  const auto wall = rig.add(Anchor{.amplitude = amplitude, .frequency = 1.3});
  const auto block =
      rig.add(Body{.mass = 2, .position = {0, 0, 1}, .start = {.offset = {0, 0, 0.01}}});
  rig.add(Spring{.from = wall, .to = block, .stiffness = 50});
  return rig;
}
constexpr hooke::assembly::Handle<hooke::assembly::Body> block{0};

}  // namespace

TEST_CASE("one simulate: a bouncing phone passes its rest after a quarter of a period") {
  const hooke::phone::Experiment<hooke::phone::PointModel> lab(hooke::phone::Rig{});
  const double time = first_zero(lab, {.stretch = 0.01, .alpha = 0, .beta = 0},
                                 [&](const auto& y) { return lab.stretch(lab.model().motion(y)); });
  CHECK_THAT(time, WithinRel(0.25 / lab.modes().f_bounce, 1e-7));
}

TEST_CASE("one simulate: so does an assembly's body") {
  const auto model = slider(0);
  const double time =
      first_zero(model, {}, [&](const auto& y) { return model.pose(y, block).position.z - 1; });
  CHECK_THAT(time, WithinRel(pi / 2 / 5, 1e-7));
}

TEST_CASE("one simulate: and so does a mobile's ball on a long cord") {
  using namespace hooke::mobile;
  const Mobile model({validation::on_floss("ball", validation::ball(0.01, 0.002), 1.0)},
                     {.air = Air::vacuum});
  const double length = -model.pose(model.state_at(), 0).position.z;
  const double time = first_zero(model, {.swing = 0.01},
                                 [&](const auto& y) { return model.pose(y, 0).position.x; });
  CHECK_THAT(time, WithinRel(pi / 2 * std::sqrt(length / model.plan().room.gravity), 1e-4));
}

TEST_CASE("a driven assembly goes on from the time of a state that a run reached") {
  const auto model = slider(0.005);
  const auto after = [&](const auto& start, double duration) {
    hooke::assembly::Model::State last;
    simulate(model, start, {.duration = duration, .step = 1e-3},
             [&](double /*t*/, const auto& y) { last = y; });
    return last;
  };
  const auto whole = after(model.start(), 1.0);
  const auto in_parts = after(after(model.start(), 0.3), 0.7);
  CHECK_THAT(model.time_of(in_parts), WithinRel(1.0, 1e-12));
  CHECK_THAT(model.pose(in_parts, block).position.z,
             WithinAbs(model.pose(whole, block).position.z, 1e-10));
}

}  // namespace one_simulate_test
