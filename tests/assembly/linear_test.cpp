// The small model has the response of the whole, and a small motion decays as its damped mode does.

#include <hooke/assembly/linear.hpp>
#include <hooke/assembly/shaken.hpp>
#include <hooke/assembly/statics.hpp>

#include "support/catch.hpp"
#include "support/jointed_rigs.hpp"
#include "support/refusal.hpp"
#include "validation/small_rigs.hpp"
#include "validation/wire_springs.hpp"

namespace linear_test {
namespace {

using namespace hooke::assembly;
using hooke::Index;
using Complex = std::complex<double>;
using Numbers = hooke::Vector<double>;

constexpr Handle<Anchor> ground{0};
constexpr Handle<Body> box{1};
constexpr Handle<Force> push{0};

std::vector<Output> outputs() {
  return {{"z", [](const Model& m, auto& y) { return m.pose(y, box).position.z; }},
          {"vx", [](const Model& m, auto& y) { return m.pose(y, box).velocity.x; }},
          {"angle", [](const Model& m, auto& y) { return m.position(y, {0}); }},
          {"fz", [](const Model& m, auto& y) { return m.load(y, ground).force.z; }},
          {"coil", [](const Model& m, auto& y) { return m.end_loads(y, {1}).from.force.z; }}};
}

/// The whole rig's, as `hooke-assembly response --linear` has it.
hooke::Vector<Complex> full_response(Assembly rig, bool is_pushed, double frequency) {
  rig[ground].amplitude = is_pushed ? 0 : 1e-3;
  if (is_pushed)
    rig.add(Force{.on = rig[push].on, .force = normalised(rig[push].force.vector), .frequency = 1});
  const auto read = [all = outputs()](const Model& model, const Model::State& y) {
    Numbers values(std::ssize(all));
    for (Index i = 0; const Output& output : all) values[i++] = output.read(model, y);
    return values;
  };
  return Shaken(rig).linear(frequency, read).amplitudes / (is_pushed ? 1 : 1e-3);
}

void check_response(std::uint64_t seed, int frequencies) {
  CAPTURE(seed);
  const Assembly rig = support::jointed_rig(seed);
  const Model model(rig);
  support::Random random(seed);
  const double cut_off = random.between(5, 60);
  const hooke::StateSpace small = state_space(model, {{ground, push}, outputs(), cut_off});
  const auto is_kept = [&](const hooke::Mode& mode) { return mode.frequency() < cut_off; };
  CHECK(small.a.rows() / 2 <=
        std::ranges::count_if(hooke::modes(model, {.count = 16}), is_kept) + 30);
  for (int i = 0; i < frequencies; ++i) {
    const double frequency = i == 0 ? cut_off : random.between(0.02, 1) * cut_off;
    for (const Index input : {0, 1}) {
      const hooke::Vector<Complex> full = full_response(rig, input == 1, frequency);
      const Eigen::MatrixXcd gains = small.response(frequency);
      for (Index k = 0; k < full.size(); ++k) {
        CAPTURE(cut_off, frequency, input, k, full[k], gains(k, input));
        CHECK(std::abs(gains(k, input) - full[k]) < 0.005 * std::abs(full[k]));
      }
    }
  }
  if (seed % 3 == 1) return;  // Statics have no friction.
  const hooke::Vec3<> way = normalised(rig[push].force.vector);
  const hooke::StateSpace at_point = state_space(
      model, {{push},
              {{"z", [&](const Model& m, auto& y) { return m.pose(y, rig[push].on).position.z; }}},
              1});
  CHECK_THAT(at_point.response(0)(0, 0).real(),
             WithinRel(compliance(model, rig[push].on).row(2).head<3>().dot(way.eigen()), 1e-5));
}

/// A sum of exponentials is annulled by the product of (shift − exp(λ h)) over its eigenvalues. So
/// it must be with a nudged rig, once all but its lowest modes have died away.
void check_decay(std::uint64_t seed) {
  CAPTURE(seed);
  Assembly rig = support::jointed_rig(seed);
  rig[ground].amplitude = 0;
  for (CoilSpring& coil : rig.coils)
    std::tie(coil.model, coil.segments) = std::pair(CoilModel::averaged, 2);
  const Model model(rig);
  const std::vector<hooke::DampedMode> lowest = damped_modes(model, 9);
  const hooke::DampedMode& mode =
      *(std::ranges::find_if(lowest, &hooke::DampedMode::frequency) + static_cast<int>(seed % 3));
  const double h = 0.25 / mode.frequency();
  const Numbers move = 1e-7 * mode.shape.real();
  const Model::State& rest = model.rest_guess();
  std::vector<Complex> samples;
  const hooke::Vec3<> way =
      model.pose(model.displaced(rest, move), box).position - model.pose(rest, box).position;
  simulate(model, model.displaced(rest, move), {.duration = 24 * h, .rate = 1 / h},
           [&](double /*t*/, const auto& y) {
             samples.emplace_back(
                 dot(way, model.pose(y, box).position - model.pose(rest, box).position));
           });
  const auto annul = [&](Complex eigenvalue) {
    for (std::size_t i = 0; i + 1 < samples.size(); ++i)
      samples[i] = samples[i + 1] - std::exp(eigenvalue * h) * samples[i];
    samples.pop_back();
  };
  for (const hooke::DampedMode& other : lowest) {
    if (other.frequency() > 0) annul(std::conj(other.eigenvalue));
    if (&other != &mode) annul(other.eigenvalue);
  }
  const Complex found = std::log(samples.back() / samples[samples.size() - 2]) / h;
  CAPTURE(found, mode.eigenvalue);
  CHECK_THAT(found.imag() / (2 * hooke::pi), WithinRel(mode.frequency(), 1e-3));
  CHECK_THAT(-found.real() / std::abs(found), WithinRel(mode.damping_ratio, 0.01));
}

TEST_CASE("linear model: it has the whole rig's response to 0.5%, and its static gain") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) check_response(seed, 2);
}
TEST_CASE("damped modes: a small free motion rings and decays as they do") { check_decay(2); }
TEST_CASE("linear model: the same for 100 rigs", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 200; ++seed) check_response(seed, 4);
}
TEST_CASE("damped modes: the same for 30 rigs", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 130; ++seed) check_decay(seed);
}

TEST_CASE("damped modes: each solves the matrices' quadratic eigenproblem") {
  const Model model(support::jointed_rig(3));
  const Matrices system = matrices(model);
  REQUIRE(std::ssize(system.coordinates) == model.coordinates());
  CHECK(std::ranges::count(system.coordinates, "body2.turn.y") == 1);
  CHECK(std::ranges::count(system.coordinates, "coil1.node3.x") == 1);
  const auto form = [](const hooke::BandMatrix& a, const hooke::Vector<Complex>& x,
                       const hooke::Vector<Complex>& y) {
    const auto part = [&](const Numbers& u, const Numbers& v) { return u.dot(a * v); };
    return Complex(part(x.real(), y.real()) - part(x.imag(), y.imag()),
                   part(x.real(), y.imag()) + part(x.imag(), y.real()));
  };
  const std::vector<hooke::DampedMode> found = damped_modes(model, 10);
  REQUIRE(found.size() == 10);
  for (const auto& [lambda, ratio, x] : found) {
    for (const hooke::DampedMode& other : found) {
      const Complex left = lambda * (lambda * form(system.mass, x, other.shape) +
                                     form(system.damping, x, other.shape)) +
                           form(system.stiffness, x, other.shape);
      CHECK(std::abs(left) < 1e-7 * std::abs(lambda * other.eigenvalue));
    }
  }
}

TEST_CASE("damped modes: a material's damping ratio is in proportion to the frequency") {
  Assembly rig = validation::pressed_wire(validation::valve_wire, 0);
  rig.coils[0].damping_ratio = 0.01;
  const std::vector<hooke::Mode> undamped = hooke::modes(Model(rig), {.count = 4});
  for (std::size_t i = 0; const hooke::DampedMode& mode : damped_modes(rig, 4))
    CHECK_THAT(mode.damping_ratio,
               WithinRel(0.01 * undamped[i++].frequency() / undamped[0].frequency(), 1e-5));
}

TEST_CASE("damped modes: they may be overdamped, free or undamped, at any scale") {
  const double scale = GENERATE(1e-9, 1.0, 1e9);
  Assembly rig{.gravity = {}};
  const auto wall = rig.add(Anchor{});
  for (const double damping : {0.0, 10.0}) {
    const auto body = rig.add(Body{.mass = scale, .position = {0, 0, 1}, .mount = Mount::slider});
    rig.add(Spring{.from = wall,
                   .to = body,
                   .stiffness = scale * (4 + damping / 2),
                   .damping = scale * damping});
  }
  rig.add(Body{.mass = scale, .mount = Mount::slider, .damping = scale});
  const std::vector<hooke::DampedMode> found = damped_modes(rig);
  REQUIRE(found.size() == 3);
  CHECK(found[0].eigenvalue == 0.0);
  CHECK(std::abs(found[2].eigenvalue + 1.0) < 1e-9);  // λ² + 10 λ + 9
  CHECK_THAT(found[2].damping_ratio, WithinRel(10.0 / 6, 1e-9));
  CHECK(std::abs(found[1].eigenvalue - Complex(0, 2)) < 1e-9);
  CHECK(found[1].damping_ratio < 1e-12);
}

TEST_CASE("linear model: with no coordinates, a load is k + c s, and bad ports are refused") {
  Assembly rig;
  const auto shaker = rig.add(Anchor{.position = {0, 0, 1}});
  rig.add(Spring{.from = rig.add(Anchor{}), .to = shaker, .stiffness = 10, .damping = 2});
  const Output tension{"tension", [](const Model& m, auto& y) { return m.tension(y, {0}); }};
  const hooke::StateSpace small = state_space(rig, {{shaker}, {tension}, 5});
  CHECK(std::abs(small.response(3)(0, 0) - Complex(10, 12 * hooke::pi)) < 1e-5);
  const auto refusal = [&](const LinearOptions& options) {
    return support::refusal([&] { return state_space(rig, options); });
  };
  CHECK_THAT(refusal({{shaker}, {tension}}), ContainsSubstring("[cut_off]"));
  CHECK_THAT(refusal({{shaker}, {}, 5}), ContainsSubstring("[to]"));
  CHECK_THAT(refusal({{shaker, shaker}, {tension}, 5}), ContainsSubstring("twice"));
  CHECK_THAT(refusal({{push}, {tension}, 5}), ContainsSubstring("no part"));
}

}  // namespace
}  // namespace linear_test
