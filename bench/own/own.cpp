#include "own/own.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <hooke/analysis/ensemble.hpp>
#include <hooke/phone/resonance.hpp>
#include <hooke/phone/sweep.hpp>

#include "own/steps.hpp"

namespace hooke::bench::own {
namespace {

using phone::ElasticModel;
using phone::Experiment;

/// The pose of a `Node` or a `Motion`.
template <class Placed>
Pose pose_of(const Placed& placed) {
  const Quat<>& q = placed.attitude;
  return {placed.position.eigen(), {q.w, q.x, q.y, q.z}};
}

template <class Model>
std::vector<double> landmarks_of(const Model& model, const StateOf<Model>& y) {
  const Pose pose = pose_of(model.motion(y));
  return std::same_as<Model, phone::PointModel> ? landmarks(pose.position) : landmarks(pose);
}

/// Work that audits itself, so that there is nothing more to do when it is examined.
class Call final : public Job {
 public:
  explicit Call(std::function<Findings()> work) : work_(std::move(work)) {}

  void run() override { work_(); }
  [[nodiscard]] Findings examine() override { return work_(); }

 private:
  std::function<Findings()> work_;
};

std::unique_ptr<Job> job_of(std::function<Findings()> work) {
  return std::make_unique<Call>(std::move(work));
}

/// Returns `use(lab)`, with the rig hung up in that model.
template <class Use>
auto with_lab(ModelKind model, const phone::Rig& rig, const Use& use) {
  if (model == ModelKind::point) return use(Experiment<phone::PointModel>(rig));
  if (model == ModelKind::rigid) return use(Experiment<phone::RigidModel>(rig));
  return use(Experiment<ElasticModel>(rig));
}

Integrator integrator_of(Method method) {
  return method == Method::rk4 ? Integrator::rk4 : Integrator::verlet;
}

/// The step is not checked against the model's pace, as the peers' is not.
RunOptions options_of(const Scenario& scenario) {
  return {.duration = scenario.duration,
          .rate = sample_rate,
          .step = scenario.step,
          .check = PathCheck::none,
          .pace = Pace{}};
}

/// Adds one run to the findings. \throws RunError if it failed
void add(Findings& findings, const RunResult& result, const std::vector<double>& outcome) {
  if (result.failed()) throw RunError(result);
  findings.outcome.insert(findings.outcome.end(), outcome.begin(), outcome.end());
  findings.energy_error = std::max(findings.energy_error.value_or(0), result.energy_error);
}

/// The peers read only the position. Inlining drops the rest of the motion here too.
template <class Model>
HOOKE_FLATTEN Eigen::Vector3d centre_of(const Model& model, const StateOf<Model>& y) {
  // A point's whole motion has square roots, for an attitude that no peer computes.
  if constexpr (std::same_as<Model, phone::PointModel>) return y.template head<3>();
  return model.motion(y).position.eigen();
}

template <class Model>
struct LastState {
  StateOf<Model> y{};
  const Model* model = nullptr;
  Path* path = nullptr;  ///< If it is given, it gets the model's centre instead.

  void operator()(double /*time*/, const StateOf<Model>& now) {
    if (path == nullptr) y = now;
    if (path != nullptr) path->push_back(centre_of(*model, now));
  }
};

template <class Model>
std::unique_ptr<Job> ensemble_of(const std::vector<Scenario>& scenarios) {
  std::vector<Run<Model, LastState<Model>>> runs;
  for (const Scenario& one : scenarios) {
    const Experiment<Model> lab(one.rig);
    runs.push_back({lab.model(), lab.state_at({}), options_of(one), {lab.rest()}});
  }
  return job_of([runs] {
    Findings findings;
    run_ensemble(
        std::ssize(runs), [&](Index i) { return runs[i]; }, {.threads = 1},
        [&](const Finished<LastState<Model>>& end) {
          add(findings, end.result, landmarks_of(runs[end.index].model, end.observer.value().y));
        });
    return findings;
  });
}

std::vector<double> frequencies(const phone::Modes& named) {
  return {
      named.f_bounce,         named.f_swing,         named.f_swing_y,       named.f_rock.value(),
      named.f_rock_y.value(), named.f_twist.value(), named.f_surge.value(), named.f_max};
}

/// An audited run, with the estimate of its error if the options have it.
template <class Model>
Attempt attempt_of(std::string method, double setting, const phone::Rig& rig, RunOptions options) {
  const Experiment<Model> lab(rig);
  options.duration = 10;
  options.pace = lab.pace(lab.state_at());
  return {std::move(method), setting,
          [model = lab.model(), start = lab.state_at(), options](Path& path) {
            hooke::simulate(model, start, options, [&](double /*time*/, const auto& y) {
              path.push_back(centre_of(model, y));
            });
          }};
}

template <class Model>
void add_smooth(std::vector<Attempt>& all, const std::string& prefix) {
  all.push_back(attempt_of<Model>(prefix + "by default", 0, {}, {}));
  for (const double accuracy :
       {1e-1, 1e-2, 1e-3, 1e-4, 3e-5, 1e-5, 3e-6, 1e-6, 3e-7, 1e-7, 3e-8, 1e-8, 1e-10})
    all.push_back(
        attempt_of<Model>(prefix + "gauss", accuracy, {},
                          {.integrator = Integrator::gauss, .tolerance = 1, .accuracy = accuracy}));
  for (const double step : {1 / 60.0, 1 / 120.0, 1 / 300.0, 1e-3, 4e-4})
    all.push_back(
        attempt_of<Model>(prefix + "RK4", step, {}, {.step = step, .check = PathCheck::none}));
}

/// So many runs of the default rig in one ensemble, which give the path of the last.
Attempt many_rigid_runs(std::string method, RunOptions options) {
  using Model = phone::RigidModel;
  constexpr Index count = 1000;
  const Experiment<Model> lab({});
  options.duration = 10;
  options.pace = lab.pace(lab.state_at());
  return {std::move(method), options.step.value_or(0),
          [model = lab.model(), start = lab.state_at(), options](Path& path) {
            std::array<Path, hooke::detail::batch_size> paths;
            const auto make = [&](Index i) {
              Path& own = paths.at(static_cast<std::size_t>(i) % paths.size());
              own.clear();
              return Run<Model, LastState<Model>>{model, start, options, {start, &model, &own}};
            };
            run_ensemble(count, make, {.threads = 1}, [](const auto& /*finished*/) {});
            path = paths.back();
          }};
}

template <class Model>
Path path_of(const phone::Rig& rig) {
  Path path;
  attempt_of<Model>("", 0, rig, {.step = 5e-5, .check = PathCheck::none}).run(path);
  return path;
}

}  // namespace

std::vector<Attempt> attempts(ModelKind model) {
  std::vector<Attempt> all;
  if (model == ModelKind::point) add_smooth<phone::PointModel>(all, "hooke ");
  if (model == ModelKind::rigid) add_smooth<phone::RigidModel>(all, "hooke ");
  if (model != ModelKind::elastic) return all;
  add_smooth<phone::LightModel>(all, "hooke light ");
  for (const int segments : {4, 8, 12, 24})
    all.push_back(
        attempt_of<ElasticModel>("hooke segments RK4", segments, {.segments = segments},
                                 {.integrator = Integrator::rk4, .check = PathCheck::none}));
  return all;
}

std::vector<Attempt> ensemble_attempts() {
  return {many_rigid_runs("hooke by default", {}), many_rigid_runs("hooke RK4", {.step = 1.3e-3})};
}

Path true_path(ModelKind model) {
  if (model == ModelKind::point) return path_of<phone::PointModel>({});
  if (model == ModelKind::rigid) return path_of<phone::RigidModel>({});
  const Path coarse = path_of<ElasticModel>({.segments = 24});
  Path fine = path_of<ElasticModel>({.segments = 48});
  for (std::size_t i = 0; i < fine.size(); ++i) fine[i] += (fine[i] - coarse[i]) / 3;
  return fine;
}

std::unique_ptr<Job> rigid_sweep(bool by_verlet) {
  return job_of([=] {
    Findings findings;
    phone::sweep<phone::RigidModel>(
        {}, {}, Grid({{"spring_k", 15, 25, 1000}}),
        {.run = {.duration = 90,
                 .integrator = by_verlet ? std::optional(Integrator::verlet) : std::nullopt},
         .threads = 1},
        [&](const phone::SweepRow& row) { add(findings, row.result, {row.exchange.eta}); });
    return findings;
  });
}

Scenario scenario(ModelKind model, const phone::Rig& rig, double duration) {
  return with_lab(model, rig, [&]<class Model>(const Experiment<Model>& lab) {
    const StateOf<Model> start = lab.state_at({});
    Scenario made{model,
                  rig,
                  std::min(1e-3, 1.5 / (2 * pi * lab.modes().f_max)),
                  duration,
                  lab.model().energy(start),
                  pose_of(lab.model().motion(start))};
    if constexpr (std::same_as<Model, ElasticModel>) {
      const HelicalSpring<>& spring = lab.model().spring();
      made.coil = lab.model().coil();
      for (int i = 0; i < rig.segments; ++i) {
        const Node<> lower = i + 1 < rig.segments ? spring.node(lab.rest(), i + 1)
                                                  : lab.model().lower_end(lab.rest());
        made.nodes.push_back(pose_of(spring.node(start, i)));
        made.rest_lengths.push_back(spring.node(lab.rest(), i).position.z - lower.position.z);
      }
    }
    return made;
  });
}

std::unique_ptr<Mover> mover(const Scenario& scenario, Method method) {
  return with_lab(scenario.model, scenario.rig,
                  [&]<class Model>(const Experiment<Model>& lab) -> std::unique_ptr<Mover> {
                    return std::make_unique<Steps<Model>>(landmarks_of<Model>, lab.model(),
                                                          integrator_of(method), lab.state_at({}),
                                                          scenario.step);
                  });
}

std::unique_ptr<Job> simulation(const Scenario& scenario, Method method) {
  return with_lab(scenario.model, scenario.rig, [&](const auto& lab) {
    const RunOptions options = method == Method::rk4 ? options_of(scenario)
                                                     : RunOptions{.duration = scenario.duration,
                                                                  .integrator = Integrator::verlet,
                                                                  .check = PathCheck::none,
                                                                  .pace = lab.pace(lab.state_at())};
    return job_of([model = lab.model(), start = lab.state_at(), options] {
      Simulation run(model, start, options);
      while (run.advance()) {
      }
      Findings findings;
      add(findings, run.result(), landmarks_of(model, run.state()));
      return findings;
    });
  });
}

std::unique_ptr<Job> ensemble(const std::vector<Scenario>& scenarios) {
  const ModelKind model = scenarios.at(0).model;
  if (model == ModelKind::point) return ensemble_of<phone::PointModel>(scenarios);
  if (model == ModelKind::rigid) return ensemble_of<phone::RigidModel>(scenarios);
  return ensemble_of<ElasticModel>(scenarios);
}

std::unique_ptr<Job> sweep(int points, double duration, int threads) {
  return job_of([=] {
    Findings findings;
    phone::sweep(
        {}, {}, Grid({{"spring_k", 15, 25, points}}),
        {.run = {.duration = duration}, .threads = threads},
        [&](const phone::SweepRow& row) { add(findings, row.result, {row.exchange.eta}); });
    return findings;
  });
}

std::unique_ptr<Job> search() {
  return job_of([] {
    const phone::Search found =
        phone::find_resonance(Experiment(phone::Rig{}), preset(phone::StartPreset::bounce_nudge),
                              phone::Knob::spring_k, {.threads = 1});
    return Findings{{found.best.knob}};
  });
}

std::unique_ptr<Job> modes(int segments) {
  return job_of([segments] {
    Findings findings{frequencies(Experiment(phone::Rig{.segments = segments}).modes())};
    for (double& value : findings.outcome) value = std::log(value);
    return findings;
  });
}

DenseProblem dense_problem(int segments) {
  const Experiment lab(phone::Rig{.segments = segments});
  const Linearisation linear = linearise(lab.model(), lab.rest());
  return {linear.stiffness.dense(), linear.mass.dense(), frequencies(lab.modes())};
}

}  // namespace hooke::bench::own
