// On seeded ordinary rigs, a start holds the work of getting there, and no peak depends on the cut,
// the step or the sample rate.

#include <hooke/assembly.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace convergence_test {
namespace {

using namespace hooke::assembly;
using hooke::Vec3;

constexpr Handle<Body> load{0};

/// A load under a coil, or under a coil and a cord, or on a coil. Some have a stop, and some a
/// moving anchor. Also returns the time of about one bounce.
std::pair<Assembly, double> ordinary_rig(std::uint64_t seed) {
  support::Random random(seed);
  const bool stands = random.chance(0.3);
  const bool has_cord = !stands && random.chance(0.35);
  const double wire = random.between(1e-3, 3e-3);
  const double turns = stands ? random.between(4, 8) : random.between(8, 40);
  const hooke::Coil coil{wire, turns, wire * random.between(10, 16),
                         turns * wire * random.between(2.5, 4)};
  const double rate = hooke::LoveHelix<>(coil).free_stiffness(coil.free_length);
  const double sag = coil.free_length * random.between(0.08, 0.2);
  const double mass = rate * sag / 9.8;
  const double period = 2 * hooke::pi * sqrt(mass / rate);
  const double way = stands ? 1 : -1;
  const double end = way * coil.free_length - sag;

  Assembly rig{.resolved_modes = 4, .max_wire_turns = 20};
  const auto top = rig.add(Anchor{.amplitude = random.chance(0.5) ? 0.05 * sag : 0,
                                  .frequency = random.between(0.5, 3) / period});
  const bool slides = stands || random.chance(0.3);
  const double size = 2 * coil.coil_diameter;
  Vec3<> offset{0, 0, sag * random.between(-1.3, 0.8)};
  if (!slides) offset += random.vec3(0.2 * sag);
  const double depth = end - (has_cord ? 0.1 : 0) - (slides ? 0 : size / 2);
  rig.add(Body{.mass = hooke::solid_box(mass, {size, size, size}),
               .position = {0, 0, depth},
               .mount = slides ? Mount::slider : Mount::free,
               .start = {.offset = offset}});
  const Attachment lid{load, {0, 0, slides ? 0 : size / 2}};
  CoilSpring spring{.from = top,
                    .to = lid,
                    .coil = coil,
                    .damping = random.chance(0.5) ? 0.02 * sqrt(rate * mass) : 0};
  if (!stands && random.chance(0.5)) spring.from_end = End::hinged;
  if (has_cord) {
    spring.to = rig.add(Body{.mass = 0.05 * mass, .position = {0, 0, end}});
    spring.to_end = End::swivel;
    rig.add(Spring{.from = spring.to,
                   .to = lid,
                   .stiffness = 30 * rate,
                   .damping = sqrt(rate * mass) / 4,
                   .acts = Acts::pull});
  }
  rig.add(spring);
  if (random.chance(0.4)) {
    const auto floor = rig.add(Anchor{.position = {0, 0, depth - 5 * size}});
    rig.add(Spring{.from = floor,
                   .to = load,
                   .stiffness = 20 * rate,
                   .free_length = 5 * size - sag * random.between(0.3, 0.8),
                   .acts = Acts::push});
  }
  return {rig, period};
}

/// The force with which the hand holds the load. Nothing else may be out of equilibrium.
Vec3<> hand_force(const Model& model, const Model::State& y) {
  const hooke::Vector<double> gradient = model.gradient(y);
  Vec3<> force;
  for (hooke::Index i = 0; i < gradient.size(); ++i) {
    if (!(std::abs(gradient[i]) > 1e-6)) continue;
    const hooke::Vector<double> move = 1e-6 * hooke::Vector<double>::Unit(gradient.size(), i);
    const Model::State moved = model.displaced(y, move);
    const Vec3<> shift = (model.pose(moved, load).position - model.pose(y, load).position) / 1e-6;
    // A turn about its centre of mass, which has a little of the coil, shifts it slightly.
    if (norm(shift) > 0.99) force += gradient[i] * shift;
    CHECK(norm(shift) > 0);
  }
  return force;
}

void check_start(const Assembly& chosen) {
  const int stages = chosen.springs.empty() ? 8 : 64;  // Their kinks slow the midpoint rule.
  const Vec3<> offset = chosen[load].start.offset;
  double work = 0;
  for (int i = 0; i < stages; ++i) {
    Assembly part = chosen;
    part[load].start.offset = (i + 0.5) / stages * offset;
    const Model model(part);
    work += dot(hand_force(model, model.start()), offset) / stages;
  }
  const Model model(chosen);
  const Model::State y = model.start();
  CHECK_THAT(model.energy(y) - model.kinetic_energy(y), WithinRel(work, 0.005));
}

std::vector<double> peaks_of(const WatchedRun& run) {
  std::vector<double> peaks{run.coils[0].peak_stress.value, run.coils[0].peak_load.value};
  for (const Extreme& peak : run.spring_loads) peaks.push_back(peak.value);
  return peaks;
}

/// Returns false for a chaotic run: one that warns of its path, which is then off by over 1%.
bool check_peaks(const Assembly& chosen, double period) {
  const Model model(chosen);
  hooke::RunOptions options{.duration = 1.2 * period, .rate = 20 / period};
  const WatchedRun run = watch_coils(model, model.start(), options);
  if (run.trusted_until) return false;
  options.check = hooke::PathCheck::none;

  // An impact is a stop that is met, a cord that has gone slack, or turns that touch.
  bool has_impact = run.coils[0].least_gap.value < 0;
  hooke::RunOptions often = options;
  often.rate *= 10;
  const WatchedRun sampled = watch_coils(model, model.start(), often, [&](double, const auto& y) {
    for (std::size_t i = 0; i < chosen.springs.size(); ++i)
      has_impact =
          has_impact || (model.tension(y, {i}) == 0) == (chosen.springs[i].acts == Acts::pull);
  });
  hooke::RunOptions shorter = options;
  shorter.step = run.step / 2;
  Assembly finer = chosen;
  finer.coils[0].segments *= 2;
  const Model fine(finer);
  const std::vector<double> own = peaks_of(run);
  for (const auto& [change, other] : {std::pair("rate", sampled),
                                      {"step", watch_coils(model, model.start(), shorter)},
                                      {"cut", watch_coils(fine, fine.start(), options)}}) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      CAPTURE(change, i, has_impact, chosen.coils[0].segments);
      CHECK_THAT(peaks_of(other)[i], WithinRel(own[i], has_impact ? 0.1 : 0.02));
    }
  }
  return true;
}

void check_rigs(std::uint64_t count) {
  std::uint64_t regular = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    const auto [rig, period] = ordinary_rig(seed);
    const Assembly chosen = Model(rig).assembly();
    check_start(chosen);
    regular += check_peaks(chosen, period) ? 1 : 0;
  }
  CHECK(10 * regular >= 9 * count);
}

}  // namespace

TEST_CASE("assembly: ordinary rigs start with the work done, and their peaks converge") {
  check_rigs(3);
}

TEST_CASE("assembly: a hundred ordinary rigs do so", "[.][long]") { check_rigs(100); }

}  // namespace convergence_test
