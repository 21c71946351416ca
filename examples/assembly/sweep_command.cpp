// hooke-assembly sweep

#include <hooke/assembly/sweep.hpp>

#include "assembly/commands.hpp"
#include "assembly/sweep_view.hpp"
#include "assembly/varied_file.hpp"
#include "common/sweep/command.hpp"
#include "common/sweep/csv.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;

/// Fowler, Noll and Vo's hash of the file's text, its changes and its records.
std::string digest_of(const Origin& origin) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&](std::string_view bytes) {
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    hash *= 0x100000001B3;
  };
  std::string content = origin.content;
  std::erase(content, '\r');
  add(content);
  for (const auto& [key, value] : origin.changes) add(common::text(key, "=", value));
  for (const auto& [name, record] : origin.records) {
    for (const double time : record.times) add(hooke::format_number(time));
    for (const double value : record.values) add(hooke::format_number(value));
  }
  return common::text(std::hex, hash);
}

/// Everything that the rows depend on. No part of a name can become a spreadsheet's cell.
std::string sweep_comments(const VariedFile& varied, const SweepOptions& options) {
  std::string grid = common::grid_words(varied.grid);
  std::ranges::replace_if(grid, [](char c) { return c == ',' || c == ';' || c == '"'; }, '_');
  std::string run;
  for (const auto& [key, value] : hooke::settings_of(options.run))
    run += common::text(" ", key, "=", value);
  return common::text("# vary", grid, "\n# rig file_and_changes=", digest_of(*varied.file.origin),
                      "\n# run", run, " after=", hooke::format_number(options.after), "\n");
}

/// Whether the samples may miss a peak by 2% of the widest range among columns of its unit.
bool is_coarse(const std::vector<Span>& spans) {
  struct Scale {
    double range = 0, size = 0, missed = 0;
  };
  std::map<std::string_view, Scale> scales{{"m", {}}, {"N", {}}, {"rad", {.size = 1}}};
  for (const Span& span : spans) {
    const auto found = scales.find(span.column.unit);
    if (found == scales.end()) continue;
    auto& [range, size, missed] = found->second;
    range = std::max(range, span.range());
    size = std::max({size, std::abs(span.least), std::abs(span.most)});
    missed = std::max(missed, span.missed);
  }
  return std::ranges::any_of(scales, [](const auto& scale) {
    return scale.second.missed > 0.02 * scale.second.range + 1e-6 * scale.second.size;
  });
}

const std::vector<common::SweepStatus>& sweep_statuses() {
  static const std::vector<common::SweepStatus> all{
      {"ok"},
      {"no_rest", "the rig has no equilibrium, so the run started from the drawing"},
      {"chaotic", "the motion is chaotic, so another step would give other extremes"},
      {"path_error", "the path's error is large; ask for an --accuracy, or use a shorter --step"},
      {"coarse", "the samples are too far apart to show a peak; raise --rate"}};
  return all;
}

common::SweepResult result_of(const SweepRow& row) {
  if (const char* failure = common::failure_of(row.result))
    return {.index = row.index, .status = failure, .message = row.result.message};
  common::SweepResult result{row.index, is_coarse(row.spans) ? "coarse" : "ok"};
  for (const hooke::Warning& warning : row.result.warnings) {
    if (std::ranges::count(sweep_statuses(), warning.code, &common::SweepStatus::name) > 0)
      result.status = warning.code;
  }
  for (const Span& span : row.spans)
    result.numbers.insert(result.numbers.end(), {span.least, span.most});
  return result;
}

struct AssemblySweep : common::SweepJob {
  std::vector<Column> columns{};
  std::string title{}, subtitle{};
};

AssemblySweep read_sweep(const common::Arguments& arguments) {
  const VariedFile all = varied(file_of(arguments), arguments);
  std::vector<std::string> units;
  for (const FileKey& key : all.keys) {
    if (key.name.starts_with("run."))
      throw hooke::BadInput("vary",
                            "every run of a sweep has the same [run]; vary a key of the rig");
    units.push_back(key.unit);
  }
  SweepOptions options{.run = all.file.run,
                       .after = arguments.quantity("after", "s").value_or(0),
                       .threads = common::sweep_threads(arguments)};
  AssemblySweep job{common::job_over(all.grid, units)};
  // An anchor has columns only if it moves.
  for (const hooke::Index corner : {hooke::Index{0}, job.size - 1}) {
    const Columns there(all.at(all.grid.point(corner)).assembly);
    if (there.list().size() > job.columns.size()) job.columns = there.list();
  }
  for (const Column& column : job.columns) {
    options.columns.push_back(column.name);
    for (const char* end : {".least", ".most"}) job.layout.columns.push_back(column.name + end);
  }
  job.program = "hooke-assembly";
  job.statuses = sweep_statuses();
  job.layout.comments = sweep_comments(all, options);
  job.layout.after_status = job.layout.columns.size();
  job.run = [all, options](common::SweepPart part, const common::SweepJob::Listener& listener) {
    SweepOptions own = options;
    own.share = {part.first, part.part, part.parts};
    sweep([&](std::span<const double> values) { return all.at(values).assembly; }, all.grid, own,
          [&](const SweepRow& row) { return listener(result_of(row)); });
  };
  job.run({.first = job.size}, {});  // Runs nothing, but refuses bad options.
  job.forecast = [options](std::int64_t runs) {
    return common::text("it makes ", runs, " runs of ", options.run.duration,
                        " s; for less, use fewer points, a shorter duration or averaged coils");
  };
  job.title = "A sweep of " + all.file.name;
  job.subtitle = common::text("Each run, from ", options.after, " to ", options.run.duration, " s");
  common::warn(all.file.warnings);
  return job;
}

/// A run may gain columns at its end. A file that was begun without them is finished without them.
common::SweepLayout layout_to_write(const common::SweepJob& job, const common::SweepFiles& files) {
  const std::string head = sweep_head(job);
  const std::string begun = resumed_beginning(files, head.size());
  const auto [theirs, ours] = std::ranges::mismatch(begun, head);
  if (theirs == begun.end() || *theirs != '\n' || *ours != ',') return job.layout;
  common::SweepLayout layout = job.layout;
  // Each column that it lacks follows a comma, and may hold more of them.
  for (auto commas = std::count(ours, head.end(), ','); commas > 0 && !layout.columns.empty();) {
    commas -= 1 + std::ranges::count(layout.columns.back(), ',');
    layout.columns.pop_back();
  }
  layout.after_status = layout.columns.size();
  return layout.columns.empty() || layout.columns.size() % 2 != 0 ? job.layout : layout;
}

std::vector<std::size_t> drawn_columns(const common::Arguments& arguments,
                                       const AssemblySweep& job) {
  std::vector<std::string_view> names(job.columns.size());
  std::ranges::transform(job.columns, names.begin(), &Column::name);
  std::vector<std::size_t> chosen = common::chosen_panels(arguments, names);
  if (chosen.size() > 1 && job.axes.size() > 1)
    throw hooke::BadInput("panels", "a map over several keys shows one column; name only one");
  return chosen;
}

}  // namespace

void sweep_command(const common::Arguments& arguments) {
  common::Ranks ranks;
  if (ranks.rank() > 0) {
    serve_sweep(ranks, [&]() -> common::SweepJob { return read_sweep(arguments); });
    return;
  }
  common::SweepTeam team(ranks);
  const AssemblySweep job = read_sweep(arguments);
  SpanView view(job, job.columns, drawn_columns(arguments, job), job.title, job.subtitle);
  common::SweepFiles files = common::sweep_files(arguments);
  files.layout = layout_to_write(job, files);
  run_sweep(job, files, team, view);
}

}  // namespace rigs
