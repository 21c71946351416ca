// The `sweep` command: from its flags to a job.

#include "common/sweep/command.hpp"
#include "phone/advice.hpp"

namespace app {
namespace {

using common::SweepJob;
using common::SweepResult;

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
  return "#" + model + "\n# vary" + common::grid_words(grid) + "\n# rig" + rig + "\n# start" +
         start + "\n# run" + run + "\n";
}

const char* status_of(const hooke::Exchange& exchange) {
  if (exchange.died) return "died";
  return exchange.cut_short ? "cut_short" : "ok";
}

SweepResult result_of(const phone::SweepRow& row) {
  if (const char* failure = common::failure_of(row.result))
    return {row.index, failure, {}, row.nudged, row.result.message};
  const auto& [bounce, swing, rotation, coupling] = row.shares;
  const std::vector numbers{row.exchange.eta, row.exchange.time,    bounce, swing, rotation,
                            coupling,         row.exchange.transfer};
  if (!std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }))
    return {.index = row.index, .status = "not_finite", .message = "a result is not finite"};
  return {row.index, status_of(row.exchange), numbers, row.nudged};
}

/// The map of η, or of the transfer.
class ExchangeView final : public common::SweepView {
 public:
  ExchangeView(const SweepJob& job, std::string description, bool by_transfer)
      : map_(job.axes), description_(std::move(description)), by_transfer_(by_transfer) {}

  void add(const SweepResult& result) override {
    if (result.nudged) ++nudged_;
    map_.add(result.failed() ? std::nan("") : result.numbers[by_transfer_ ? 6 : 0]);
  }

  void draw(std::ostream& svg) const override {
    map_.write_svg(svg, "How much energy bounce and swing exchange", description_,
                   by_transfer_ ? "transfer" : "exchange η");
  }

  void remark(std::ostream& out, std::int64_t kept) const override {
    if (nudged_ == 0) return;
    out << nudged_ << (kept > 0 ? " of the new starts" : " of the starts")
        << " had no swing, and were nudged by 0.5° of alpha\n";
  }

 private:
  common::HeatMap map_;
  std::string description_;
  bool by_transfer_;
  std::int64_t nudged_ = 0;
};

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

struct PhoneSweep : SweepJob {
  bool damped = false;
  std::string description{};     ///< Of the rig and the start, for people
  std::string first_comments{};  ///< As version 0.1 wrote them, which called every default `verlet`
};

PhoneSweep read_job(const common::Arguments& arguments) {
  const hooke::Grid grid = read_grid(arguments);
  const phone::Setup setup = read_first_setup(arguments, grid);
  const hooke::RunOptions options = read_exchange_options(arguments, setup);
  const int threads = common::sweep_threads(arguments);

  std::vector<std::string> keys;
  std::vector<std::string> units;
  for (const hooke::Axis& axis : grid.axes()) {
    keys.push_back(axis.key);
    units.emplace_back(phone::sweep_unit(axis.key));
  }
  PhoneSweep job{common::job_over(grid, units), setup.rig.damping != phone::Damping::none};
  job.program = "hooke-phone";
  job.statuses = {
      {"ok"},
      {"cut_short", "the exchange was still under way; a longer --duration would finish it"},
      {"died", "eta is high only because damping took the motion; go by transfer"}};
  job.run = [=](common::SweepPart part, const SweepJob::Listener& listener) {
    sweep_model(setup, grid, {options, threads, {part.first, part.part, part.parts}}, listener);
  };
  job.run({.first = job.size}, {});  // Runs nothing, but refuses a bad grid.
  job.layout = {.format = 2,
                .comments = sweep_comments(setup, options, grid),
                .columns = {"eta", "exchange_time", "share_bounce", "share_swing", "share_rotation",
                            "share_coupling", "transfer"},
                .after_status = 1};
  hooke::RunOptions as_once_named = options;
  as_once_named.integrator = options.integrator.value_or(hooke::Integrator::verlet);
  job.first_comments = sweep_comments(setup, as_once_named, grid);
  job.description = describe(setup, true, keys);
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
  common::warn(key_warnings(arguments, setup, Work::exchange, keys));
  return job;
}

/// A file that an earlier version began is finished as it was begun. Format 1 has no `transfer`.
common::SweepLayout layout_to_write(const PhoneSweep& job, const common::SweepFiles& files) {
  common::SweepLayout layout = job.layout;
  const std::string_view first_line = "# hooke-phone sweep format=1\n";
  const std::string begun = resumed_beginning(files, first_line.size() + job.first_comments.size());
  if (begun.starts_with(first_line)) {
    layout.format = 1;
    layout.columns.pop_back();
    layout.after_status = 0;
  }
  if (begun.ends_with(job.first_comments)) layout.comments = job.first_comments;
  return layout;
}

}  // namespace

void sweep(const common::Arguments& arguments) {
  common::Ranks ranks;
  if (ranks.rank() > 0) {
    serve_sweep(ranks, [&]() -> SweepJob { return read_job(arguments); });
    return;
  }
  common::SweepTeam team(ranks);
  const PhoneSweep job = read_job(arguments);
  common::SweepFiles files = common::sweep_files(arguments);
  const bool has_transfer = files.layout.emplace(layout_to_write(job, files)).format > 1;
  if (job.damped && !has_transfer) {
    std::cerr << "warning: this file has format 1, with no transfer, and under damping eta can "
                 "show an exchange that never happened; leave out --resume to start over\n";
  }
  ExchangeView view(job, job.description, job.damped && has_transfer);
  run_sweep(job, files, team, view);
}

}  // namespace app
