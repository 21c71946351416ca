#include "own/assemblies.hpp"

#include "motions.hpp"
#include "own/own.hpp"
#include "own/steps.hpp"
#include "phone_assembly.hpp"
#include "validation/mechanisms.hpp"
#include "validation/wire_springs.hpp"

namespace hooke::bench::own {
namespace {

using namespace hooke::assembly;

std::vector<double> first_centre(const Model& model, const Model::State& y) {
  return landmarks(model.pose(y, Handle<Body>{0}).position.eigen());
}

Entry steps_of(std::string name, std::unique_ptr<Mover> mover, int steps) {
  auto job = std::make_unique<Motions>();
  const double duration = steps * mover->step();
  job->add(std::move(mover), duration, std::nullopt);
  return {std::move(name), std::move(job), steps};
}

Entry steps_of(std::string name, const Model& model, double step, int steps) {
  return steps_of(
      std::move(name),
      std::make_unique<Steps<Model>>(first_centre, model, Integrator::rk4, model.start(), step),
      steps);
}

/// The description, the equilibrium and the lowest modes.
class LowestModes final : public Job {
 public:
  explicit LowestModes(Assembly rig, Index count = 4) : rig_(std::move(rig)), count_(count) {}
  void run() override { lowest_ = hooke::modes(Model(rig_), {.count = count_})[0].frequency(); }
  [[nodiscard]] Findings examine() override {
    run();
    return {{lowest_}};
  }

 private:
  Assembly rig_;
  Index count_;
  double lowest_ = 0;
};

constexpr Coil wire{.wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.02, .free_length = 0.05};

/// A plate that hangs on a ring of coils.
Assembly ring_of(int coils, int segments) {
  Assembly rig;
  const auto ceiling = rig.add(Anchor{});
  const auto plate = rig.add(Body{.mass = solid_box(0.1 * coils, {0.5, 0.4, 0.02}),
                                  .position = {0, 0, -0.06},
                                  .start = {.offset = {0, 0, -0.005}}});
  for (int i = 0; i < coils; ++i) {
    const Vec3<> at{0.2 * cos(2 * pi * i / coils), 0.2 * sin(2 * pi * i / coils), 0};
    rig.add(
        CoilSpring{.from = {ceiling, at}, .to = {plate, at}, .coil = wire, .segments = segments});
  }
  return rig;
}

/// Weights that hang one below another, with the same mass in all.
Assembly chain_of(int coils) {
  Assembly rig;
  Attachment above = rig.add(Anchor{});
  for (int i = 1; i <= coils; ++i) {
    const auto weight = rig.add(
        Body{.mass = solid_box(0.1 / coils, {0.02, 0.02, 0.01}), .position = {0, 0, -0.06 * i}});
    rig.add(CoilSpring{
        .from = std::exchange(above, weight), .to = weight, .coil = wire, .segments = 12});
  }
  return rig;
}

/// A weight on a wire that has four arcs a turn.
Assembly hung_wire(int turns) {
  Assembly rig;
  const auto weight = rig.add(Body{.mass = solid_box(0.1, {0.02, 0.02, 0.01}),
                                   .position = {0, 0, -0.01 * turns},
                                   .start = {.offset = {0, 0, -0.005}}});
  rig.add(CoilSpring{.from = rig.add(Anchor{}),
                     .to = weight,
                     .coil = {2.5e-3, 1.0 * turns, 0.04, 0.01 * turns},
                     .segments = 4 * turns,
                     .model = CoilModel::wire});
  return rig;
}

Row pair_of(std::string name, Entry first, Entry second) {
  Row row{std::move(name)};
  row.entries.push_back(std::move(first));
  row.entries.push_back(std::move(second));
  return row;
}

}  // namespace

std::vector<Row> assembly_rows() {
  std::vector<Row> rows;
  const Scenario shipped = scenario(ModelKind::elastic, {}, 1);
  rows.push_back(
      pair_of("RK4 step, ElasticModel", steps_of("hooke", mover(shipped, Method::rk4), 2000),
              steps_of("as an assembly", Model(elastic_phone({.offset = {0.014, 0.0035, -0.04}})),
                       shipped.step, 2000)));
  const auto add_scaling = [&](const std::string& what, const Assembly& small,
                               const Assembly& large) {
    rows.push_back(pair_of("Assembly of " + what + ", RK4 step",
                           steps_of("hooke", Model(small), 1e-6, 200),
                           steps_of("ten times as many", Model(large), 1e-6, 200)));
    rows.push_back(pair_of("Assembly of " + what + ", lowest modes",
                           {"hooke", std::make_unique<LowestModes>(small)},
                           {"ten times as many", std::make_unique<LowestModes>(large)}));
  };
  add_scaling("4 coils on a plate", ring_of(4, 12), ring_of(40, 12));
  add_scaling("4 coils in series", chain_of(4), chain_of(40));
  add_scaling("48 segments", ring_of(4, 12), ring_of(4, 120));
  rows.push_back(pair_of("A wire of 6 turns, RK4 step", steps_of("hooke", hung_wire(6), 1e-6, 200),
                         steps_of("ten times the turns", hung_wire(60), 1e-6, 200)));
  rows.push_back(
      pair_of("Linkage: a chain of 10, RK4 step",
              steps_of("hooke", validation::hinged_chain(10, 0.5), 1e-5, 200),
              steps_of("ten times the links", validation::hinged_chain(100, 0.5), 1e-5, 200)));
  Assembly valve = validation::pressed_wire(validation::valve_wire, 0.25);
  Entry of_wire{"hooke", std::make_unique<LowestModes>(valve, 8)};
  valve.coils[0].segments = 64;
  rows.push_back(pair_of("A pressed valve spring's wire, eight modes to 0.5%", std::move(of_wire),
                         {"64 averaged segments", std::make_unique<LowestModes>(valve, 8)}));
  return rows;
}

}  // namespace hooke::bench::own
