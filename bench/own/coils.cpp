#include "own/coils.hpp"

#include <hooke/assembly/statics.hpp>
#include <hooke/assembly/stepped_coil.hpp>
#include <hooke/coil.hpp>

#include "slinky.hpp"
#include "valve_spring.hpp"

namespace hooke::bench::own {
namespace {

/// Work whose findings come with it.
class Task final : public Job {
 public:
  explicit Task(std::function<Findings()> work) : work_(std::move(work)) {}
  void run() override { found_ = work_(); }
  [[nodiscard]] Findings examine() override {
    run();
    return found_;
  }

 private:
  std::function<Findings()> work_;
  Findings found_;
};

Entry task(std::string name, std::function<Findings()> work, int units = 1) {
  return {std::move(name), std::make_unique<Task>(std::move(work)), units};
}

/// A spring alone on the hook, so that a step is its kernel and nothing else.
template <class Spring>
struct Dangling {
  using State = Vector<double>;
  Spring spring;

  [[nodiscard]] Index size() const { return spring.size(); }
  HOOKE_FLATTEN void euler(const State& y, const State& base, double h, State& out) const {
    spring.template euler<Forces::all>(y, spring.node(y, spring.segments()), {}, base, h, out);
  }
  void derivative(const State& y, State& dy) const {
    dy.setZero(size());
    euler(y, dy, 1, dy);
  }
  void project(State& y) const { spring.project(y); }
};

template <class Spring>
Entry kernel_steps(std::string name, const Spring& spring) {
  constexpr int steps = 5000;
  const auto work = [stepper = Rk4(Dangling<Spring>{spring}),
                     start = spring.hang(0.5).nodes]() mutable {
    Vector<double> y = start;
    stepper.advance(y, 1e-5, steps);
    return Findings{{y.sum()}};
  };
  return task(std::move(name), work, steps);
}

/// A damped cone, beside the uniform kernel on the coil that is most like it.
Row kernel_row(int segments) {
  const CoilShape cone({.wire_diameter = 1e-3}, {{0, 4e-3, 0.03}, {30, 3e-3, 0.02}});
  const SpringOptions options{.segments = segments,
                              .bottom = End::free,
                              .axial_damping = {0.01},
                              .gravity_vector = {0, 0, -9.81}};
  Row row{"RK4 step of a shaped coil, " + std::to_string(segments) + " segments"};
  row.entries.push_back(kernel_steps("hooke", shaped_spring(cone, options)));
  row.entries.push_back(kernel_steps("uniform", HelicalSpring<>(cone.coil(), options)));
  return row;
}

/// From the description to the worst gap and stress.
Findings whole_run(const assembly::Assembly& rig, double duration) {
  const assembly::Model model(rig);
  const assembly::WatchedRun run = watch_coils(model, model.start(), {.duration = duration});
  return {{run.coils[0].least_gap.value}, run.energy_error};
}

/// A tenth of a second of the valve spring's wire, whose host follows the cam at 1 kHz. The unit is
/// the host's step, so real time is 1 ms.
Row stepped_row(int rpm) {
  constexpr int steps = 100;
  const assembly::Model cam(valve_spring(rpm));
  assembly::CoilSpring part = valve_spring(rpm).coils[0];
  const assembly::Attachment retainer = std::exchange(part.to, {});
  part.from = {};
  part.model = assembly::CoilModel::wire;
  std::vector<assembly::CoilEnd> ends;
  for (Vector<double> y = cam.start(); ends.size() <= steps;) {
    cam.project(y, 1e-3 * static_cast<double>(ends.size()));
    const assembly::Pose<> pose = cam.pose(y, retainer);
    ends.push_back({pose.position, pose.attitude, pose.velocity, pose.angular_velocity});
  }
  const auto work = [ends, first = assembly::SteppedCoil(part, {}, ends[0])] {
    assembly::SteppedCoil coil = first;
    for (const assembly::CoilEnd& end : std::span(ends).subspan(1)) coil.step(1e-3, {}, end);
    return Findings{{coil.loads().from.force.z}};
  };
  Row row{"A stepped valve spring's 1 ms, as its wire at " + std::to_string(rpm) + " rpm"};
  row.entries.push_back(task("hooke", work, steps));
  return row;
}

Findings cone_report() {
  const DesignReport report = design_report({.coil = {.wire_diameter = 2e-3},
                                             .profile = {{0, 9e-3, 0.02}, {12, 6e-3, 0.015}},
                                             .inactive_turns = 2,
                                             .length = 0.08,
                                             .working_length = 0.06});
  return {{report.model.rate}};
}

/// The valve spring as its wire, pressed by 40% of its length. Both ways give the last load.
Row statics_row() {
  using namespace assembly;
  constexpr double most = 0.4 * 0.042;
  const auto pressed = [](double travel, int arcs) {
    Assembly rig{.gravity = {}};
    const auto seat = rig.add(Anchor{});
    const auto top = rig.add(Anchor{.position = {0, 0, 0.042}, .offset = {0, 0, -travel}});
    rig.add(CoilSpring{.from = seat,
                       .to = top,
                       .coil = {3.8e-3, 5, 0.026, 0.042},
                       .segments = arcs,
                       .model = CoilModel::wire});
    return rig;
  };
  const int arcs = Model(pressed(most, 0)).assembly().coils[0].segments;
  const auto load = [](const Model& model) {
    return Findings{{model.load(model.rest_guess(), Handle<Anchor>{0}).force.z}};
  };
  Row row{"100 points of statics, against 20 equilibria"};
  row.entries.push_back(task("hooke", [=] {
    const auto rig_at = [&](double travel) { return pressed(travel, arcs); };
    return load(statics(rig_at, {.to = most, .count = 100}).points.back().model);
  }));
  row.entries.push_back(task("separate", [=] {
    for (int i = 1; i < 20; ++i) static_cast<void>(Model(pressed(most * i / 20, arcs)));
    return load(pressed(most, arcs));
  }));
  row.entries.back().tolerance = 1e-6;
  return row;
}

}  // namespace

void add_coil_rows(std::vector<Row>& rows) {
  for (const int segments : {12, 40}) rows.push_back(kernel_row(segments));
  for (const int rpm : {2000, 3300}) rows.push_back(stepped_row(rpm));
  const auto add = [&](const std::string& name, std::function<Findings()> work) {
    rows.push_back({name});
    rows.back().entries.push_back(task("hooke", std::move(work)));
  };
  add("The Slinky's fall", [] { return whole_run(slinky(), 0.3); });
  add("Ten turns of a cam with clashes", [] {
    assembly::Assembly rig = valve_spring(3300);
    rig.coils[0].segments = 12;
    return whole_run(rig, 600.0 / 3300);
  });
  add("A cone's design report", cone_report);
  rows.push_back(statics_row());
}

}  // namespace hooke::bench::own
