// The `sweep` command: from its flags to a job.

#include "common/destinations.hpp"
#include "common/ranks.hpp"
#include "common/vary.hpp"
#include "phone/advice.hpp"
#include "phone/sweep/run.hpp"
#include "phone/sweep/team.hpp"

namespace app {
namespace {

hooke::Grid read_grid(const common::Arguments& arguments) {
  return common::read_grid(arguments, "spring_k=14:26:50", [](std::string& key) {
    std::ranges::replace(key, '-', '_');
    return std::string(phone::sweep_unit(key));
  });
}

/// The setup at the grid's first point. A varied key counts as a flag.
phone::Setup read_first_setup(common::Arguments arguments, const hooke::Grid& grid) {
  for (const hooke::Axis& axis : grid.axes()) {
    if (hooke::find_setting(arguments.parameters, axis.key) != nullptr) {
      throw hooke::BadInput(axis.key,
                            axis.key + " is both varied and given as a flag; leave one out");
    }
    arguments.parameters.push_back({axis.key, hooke::format_number(axis.from)});
  }
  return read_setup(arguments);
}

/// Everything that the rows depend on.
std::string sweep_comments(const phone::Setup& setup, const hooke::RunOptions& options,
                           const hooke::Grid& grid) {
  phone::Setup used = setup;
  used.run = options;
  used.run.integrator = phone::exchange_integrator(setup.model, options);
  std::string model;
  std::string rig;
  std::string start;
  std::string run = options.step ? "" : " step=auto";
  for (const auto& [key, value] : phone::to_settings(used)) {
    if (std::ranges::count(grid.axes(), key, &hooke::Axis::key) > 0) continue;
    const std::string word = std::string(" ").append(key).append("=").append(value);
    if (key == "model") model += word;
    if (hooke::find_parameter<phone::Rig>(key) != nullptr) rig += word;
    if (hooke::find_parameter<phone::Start>(key) != nullptr) start += word;
    if (key != "rate" && hooke::find_parameter<hooke::RunOptions>(key) != nullptr) run += word;
  }
  if (phone::takes_long_steps(setup.model, options)) run += " long_steps=true";
  std::string vary;
  for (const auto& [key, from, to, count] : grid.axes()) {
    vary.append(" ").append(key).append("=").append(hooke::format_number(from));
    vary.append(":").append(hooke::format_number(to)).append(":").append(std::to_string(count));
  }
  return "#" + model + "\n# vary" + vary + "\n# rig" + rig + "\n# start" + start + "\n# run" + run +
         "\n";
}

const char* status_of(const phone::SweepRow& row) {
  switch (row.result.outcome) {
    case hooke::Outcome::refused:
      return "refused";
    case hooke::Outcome::left_domain:
      return "left_domain";
    case hooke::Outcome::energy_drift:
      return "energy_drift";
    case hooke::Outcome::not_finite:
      return "not_finite";
    default:
      if (row.exchange.died) return "died";
      return row.exchange.cut_short ? "cut_short" : "ok";
  }
}

SweepResult result_of(const phone::SweepRow& row) {
  const auto& [bounce, swing, rotation, coupling] = row.shares;
  SweepResult result{row.index,
                     status_of(row),
                     {row.exchange.eta, row.exchange.time, bounce, swing, rotation, coupling},
                     row.nudged,
                     row.result.message,
                     row.exchange.transfer};
  if (!std::isfinite(result.transfer) ||
      !std::ranges::all_of(result.numbers, [](double x) { return std::isfinite(x); }))
    return {.index = row.index, .status = "not_finite", .message = "a result is not finite"};
  return result;
}

void sweep_model(const phone::Setup& setup, const hooke::Grid& grid,
                 const phone::SweepOptions& options, const SweepJob::Listener& listener) {
  const auto report = [&](const phone::SweepRow& row) { return listener(result_of(row)); };
  switch (setup.model) {
    case phone::ModelKind::elastic:
      phone::sweep<phone::ElasticModel>(setup.rig, setup.start, grid, options, report);
      break;
    case phone::ModelKind::rigid:
      phone::sweep<phone::RigidModel>(setup.rig, setup.start, grid, options, report);
      break;
    case phone::ModelKind::point:
      phone::sweep<phone::PointModel>(setup.rig, setup.start, grid, options, report);
      break;
    case phone::ModelKind::light:
      phone::sweep<phone::LightModel>(setup.rig, setup.start, grid, options, report);
      break;
  }
}

SweepJob read_job(const common::Arguments& arguments) {
  const hooke::Grid grid = read_grid(arguments);
  const phone::Setup setup = read_first_setup(arguments, grid);
  const hooke::RunOptions options = read_exchange_options(arguments, setup);
  const int threads = common::launch() && !arguments.has("threads") ? 1 : read_threads(arguments);

  SweepJob job;
  job.damped = setup.rig.damping != phone::Damping::none;
  job.size = grid.size();
  for (const auto& [key, from, to, count] : grid.axes()) {
    job.keys.push_back(key);
    job.axes.push_back({key, std::string(phone::sweep_unit(key)), from, to, count});
  }
  job.point = [grid](std::int64_t index) { return grid.point(index); };
  job.owner = [](std::int64_t index, int parts) { return hooke::Share{0, 0, parts}.owner(index); };
  job.run = [=](SweepPart part, const SweepJob::Listener& listener) {
    sweep_model(setup, grid, {options, threads, {part.first, part.part, part.parts}}, listener);
  };
  job.run({.first = job.size}, {});  // Runs nothing, but refuses a bad grid.
  job.comments = sweep_comments(setup, options, grid);
  hooke::RunOptions as_once_named = options;
  as_once_named.integrator = options.integrator.value_or(hooke::Integrator::verlet);
  job.first_comments = sweep_comments(setup, as_once_named, grid);
  job.description = describe(setup, true, job.keys);
  job.forecast = [=](std::int64_t runs) {
    std::string cause = common::text("it makes ", runs, " runs");
    try {
      with_experiment(setup, [&](const auto& lab) {
        cause = forecast_runs(lab, setup, options, static_cast<double>(runs));
      });
    } catch (const hooke::Error&) {
      return cause;  // The first point's row says why it has no answer.
    }
    return cause;
  };
  common::warn(key_warnings(arguments, setup, Work::exchange, job.keys));
  return job;
}

}  // namespace

void sweep(const common::Arguments& arguments) {
  common::Ranks ranks;
  if (ranks.rank() > 0) {
    serve_sweep(ranks, [&] { return read_job(arguments); });
    return;
  }
  SweepTeam team(ranks);
  const SweepJob job = read_job(arguments);
  run_sweep(job, {arguments.text("output"), common::plot_path(arguments), arguments.has("resume")},
            team);
}

}  // namespace app
