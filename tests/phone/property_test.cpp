// Rigs and starts drawn from the whole suggested range of every key, with each model under RK4,
// Verlet and Gauss. Each run must pass its audit, or end in an error that says why.

#include <map>

#include "support/catch.hpp"
#include "support/phone.hpp"
#include "support/random.hpp"

using namespace hooke;
using namespace hooke::phone;

namespace {

/// The ends of a range get more than their share, since that is where things break.
template <Described Owner>
Owner drawn(support::Random& random) {
  Owner owner;
  for (const Parameter<Owner>& row : parameters<Owner>) {
    const auto [low, high, open] = row.suggested;
    double value = low;
    if (!random.chance(0.15)) value = random.chance(0.1) ? high : random.between(low, high);
    set(owner, row, row.value.whole ? std::round(value) : value);
  }
  return owner;
}

/// Returns how the run ended.
template <class Model>
std::string judge(const Rig& rig, const Start& start, const RunOptions& options) {
  try {
    const auto run = support::samples(Experiment<Model>(rig), start, options);
    CHECK(run.back().time == options.duration);
    CHECK(support::energy_error(run) <= options.tolerance);
    CHECK(std::ranges::all_of(run, [](const Sample& s) {
      return std::isfinite(norm(s.accelerometer) + norm(s.gyroscope) + s.coupling_energy + s.yaw +
                           s.phase_difference + s.twist);
    }));
    return "within tolerance";
  } catch (const RunError& error) {
    CHECK_THAT(error.what(), ContainsSubstring("at t = "));
    CHECK(error.result().outcome != Outcome::not_finite);
    return error.result().outcome == Outcome::left_domain ? "left the domain"
                                                          : "stopped by the audit";
  } catch (const Error& error) {
    CHECK_THAT(error.what(), ContainsSubstring("spring_") || ContainsSubstring("hook") ||
                                 ContainsSubstring("a load of") ||
                                 ContainsSubstring("initial_tension"));
    return "refused";
  }
}

std::map<std::string, int> try_draws(std::uint64_t count, double duration) {
  std::map<std::string, int> endings;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    support::Random random(seed);
    Setup setup{.model = static_cast<ModelKind>(seed % 4),
                .rig = drawn<Rig>(random),
                .start = drawn<Start>(random)};
    setup.run = {
        .duration = duration,
        .integrator =
            std::array{Integrator::rk4, Integrator::verlet, Integrator::gauss}.at(seed % 3)};
    if (random.chance(0.7)) setup.rig.wire_diameter = setup.rig.turns = std::nullopt;
    if (random.chance(0.5)) setup.rig.drive_amplitude = 0;
    if (random.chance(0.4)) setup.rig.cord_length = 0;
    if (random.chance(0.5)) setup.start.dx = setup.start.dy = setup.start.dz = std::nullopt;
    CAPTURE(seed, to_link(setup));
    const auto run =
        std::array{judge<ElasticModel>, judge<RigidModel>, judge<PointModel>, judge<LightModel>}.at(
            static_cast<std::size_t>(setup.model));
    ++endings[run(setup.rig, setup.start, setup.run)];
  }
  return endings;
}

}  // namespace

TEST_CASE("random rigs keep their energy or say why not") {
  CHECK(try_draws(40, 0.3)["within tolerance"] >= 35);
}

TEST_CASE("2000 random rigs keep their energy or say why not", "[.][long]") {
  const std::map<std::string, int> endings = try_draws(2000, 3);
  for (const auto& [ending, count] : endings) WARN(ending << ": " << count);
  CHECK(endings.at("within tolerance") >= 1800);
}
