#include <hooke/analysis/gradient_check.hpp>
#include <hooke/phone/resonance.hpp>
#include <hooke/phone/warnings.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace hooke;
using namespace hooke::phone;

namespace {

template <class Model>
std::vector<Vec3<>> centres_of(const Rig& rig) {
  std::vector<Vec3<>> centres;
  simulate(Experiment<Model>(rig), {}, {.duration = 10, .check = PathCheck::none},
           [&](const Sample& sample) { centres.push_back(sample.position); });
  return centres;
}

bool warns_of_light_model(const Rig& rig, const Start& start = {}) {
  return std::ranges::count(warnings(Experiment<LightModel>(rig), start), "light_model",
                            &Warning::code) > 0;
}

}  // namespace

TEST_CASE("light model: its gradient is true, and every integrator keeps its energy") {
  const Rig rig = GENERATE(Rig{}, Rig{.hand = Hand::left, .damping = Damping::both},
                           Rig{.top_twist = Twist::free}, Rig{.cord_length = 0.1});
  const Experiment<LightModel> lab(rig);
  const Start start{.alpha = 0.2, .tilt_y = 0.1, .yaw = 4, .spin = 2};
  support::Random random(3);
  CHECK(check_gradient(lab.model(),
                       lab.model().displaced(lab.state_at(start), random.move(6, 0.01, 0.2)))
            .error < 1e-12);
  for (const auto& [integrator, allowed] :
       {std::pair(Integrator::rk4, 1e-8), {Integrator::verlet, 1e-4}, {Integrator::gauss, 1e-8}})
    CHECK(simulate(lab, start, {.duration = 2, .integrator = integrator}, [](const Sample&) {
          }).energy_error < allowed);
}

TEST_CASE(
    "light model: on the default rig it is nearer to the converged spring than 12 segments are") {
  const auto light = centres_of<LightModel>({});
  const auto coarse = centres_of<ElasticModel>({.segments = 6});
  const auto usual = centres_of<ElasticModel>({});
  double light_error = 0;
  double usual_error = 0;
  for (std::size_t i = 0; i < light.size(); ++i) {
    const Vec3<> converged = usual[i] + (usual[i] - coarse[i]) / 3;
    light_error = std::max(light_error, norm(light[i] - converged));
    usual_error = std::max(usual_error, norm(usual[i] - converged));
  }
  CHECK(light_error < usual_error);
  CHECK(light_error < 1e-4);
}

TEST_CASE("light model: on a cord it keeps to the elastic model's path") {
  const Rig rig{.cord_length = GENERATE(0.1, 1.0)};
  const auto light = centres_of<LightModel>(rig);
  const auto elastic = centres_of<ElasticModel>(rig);
  double error = 0;
  for (std::size_t i = 0; i < light.size(); ++i)
    error = std::max(error, norm(light[i] - elastic[i]));
  CHECK(error < 2e-4);
}

TEST_CASE("light model: a slack cord does not push") {
  double slack = 0;
  simulate(Experiment<LightModel>({.cord_length = 0.1}), {.stretch = 0.12}, {.duration = 1},
           [&](const Sample& sample) {
             CHECK(sample.tension >= 0);
             CHECK(sample.acceleration.z > -1.001 * Rig{}.gravity);
             slack = sample.slack_time;
           });
  CHECK(slack > 0.1);
}

TEST_CASE("light model: it warns where it does not hold") {
  CHECK_FALSE(warns_of_light_model({}));
  CHECK(warns_of_light_model({.spring_mass = 0.02}));
  CHECK(warns_of_light_model({.cord_length = 0.1}, {.stretch = 0.12}));
  CHECK(warns_of_light_model({.spring_length = 0.06, .wire_diameter = 1e-3, .turns = 60},
                             {.stretch = 0.14}));
}

TEST_CASE("light model: it scans for the elastic search, which falls back where it must") {
  const Start start = preset(StartPreset::bounce_nudge);
  const Experiment lab(Rig{.segments = 8});
  const Search quick = find_resonance(lab, start, Knob::spring_k);
  const Search full = find_resonance(lab, start, Knob::spring_k, {.light_scan = false});
  CHECK((quick.light_scan && !full.light_scan));
  const double width = full.plateau[1] - full.plateau[0];
  for (const std::size_t edge : {0U, 1U})
    CHECK_THAT(quick.plateau.at(edge), WithinAbs(full.plateau.at(edge), 0.04 * width));
  CHECK_THAT(quick.peak.exchange.eta, WithinAbs(full.peak.exchange.eta, 1e-3));
  CHECK_THAT(quick.best.exchange.time, WithinRel(full.best.exchange.time, 0.01));
  CHECK_THAT(*quick.linear_knob, WithinRel(*full.linear_knob, 1e-9));
  CHECK_FALSE(
      find_resonance(Experiment(Rig{.spring_mass = 0.02, .segments = 4}), start, Knob::spring_k)
          .light_scan);
}

TEST_CASE("light model: a search that is cancelled in its scan does not fall back") {
  int calls = 0;
  const auto cancel = [&](double /*fraction*/) -> bool {
    ++calls;
    throw hooke::Cancelled();
  };
  CHECK_THROWS_AS(
      find_resonance(Experiment(Rig{.segments = 4}), {}, Knob::spring_k, {.progress = cancel}),
      hooke::Cancelled);
  CHECK(calls == 1);
}

TEST_CASE("long steps find the same exchange as Verlet's short ones") {
  const Experiment<RigidModel> lab(Rig{.spring_k = GENERATE(17.0, 19.0, 21.0)});
  const Exchange quick = exchange(lab, {});
  const Exchange slow = exchange(lab, {}, {.step = 1e-4});
  CHECK_THAT(quick.eta, WithinAbs(slow.eta, 1e-4));
  CHECK_THAT(quick.time, WithinRel(slow.time, 1e-3));
}
