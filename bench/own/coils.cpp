#include "own/coils.hpp"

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

Findings cone_report() {
  const DesignReport report = design_report({.coil = {.wire_diameter = 2e-3},
                                             .profile = {{0, 9e-3, 0.02}, {12, 6e-3, 0.015}},
                                             .inactive_turns = 2,
                                             .length = 0.08,
                                             .working_length = 0.06});
  return {{report.model.rate}};
}

}  // namespace

void add_coil_rows(std::vector<Row>& rows) {
  for (const int segments : {12, 40}) rows.push_back(kernel_row(segments));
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
}

}  // namespace hooke::bench::own
