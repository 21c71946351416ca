// hooke-measure: the frequency, decay and Q of any recorded oscillation.

#include <fstream>
#include <hooke/recording/files.hpp>
#include <hooke/recording/measure.hpp>
#include <map>
#include <set>

#include "common/destinations.hpp"
#include "common/inputs.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"
#include "measure/reading.hpp"
#include "measure/results.hpp"

namespace app {
namespace {

/// An output would replace an input. Unlike a bad file, that stops the whole command.
struct Clash {
  hooke::BadInput error;
};

void guard(const std::filesystem::path& path) {
  try {
    common::note_input(path);
  } catch (const hooke::BadInput& error) {
    throw Clash{
        error};  // NOLINT(bugprone-std-exception-baseclass): no handler of errors may take it.
  }
}

/// Whether a file is an earlier result of this program, which a folder of recordings may hold.
bool is_own_result(const std::filesystem::path& path) {
  std::string start(16, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.starts_with("# hooke-measure ") || start.starts_with("{\n  \"traces\"") ||
         start.starts_with("file  ");
}

/// Adds what a table with no time gives. Returns false if it is no curve.
bool add_curve(Results& results, const std::string& file, const recording::ReadOptions& reading) {
  recording::Curve curve;
  try {
    curve = with_flags([&] { return recording::open_curve(file, reading, guard); });
  } catch (const hooke::BadInput& error) {
    if (error.key() == "curve") return false;
    throw;
  }
  if (curve.kind == recording::CurveKind::load) {
    results.springs.push_back(
        {file, curve, with_flags([&] { return fit_spring(curve); }, file + ": ")});
  } else {
    results.resonances.push_back(
        {file, curve, with_flags([&] { return fit_resonance(curve); }, file + ": ")});
  }
  return true;
}

/// Adds the rows of one file. Its refusals name it.
void add_file(Results& results, const std::string& file, const recording::ReadOptions& reading,
              bool to_draw) {
  recording::Dataset dataset;
  try {
    dataset = with_flags([&] { return recording::open_dataset(file, reading, guard); });
  } catch (const hooke::BadInput& error) {
    if (error.key() == "time_column" && add_curve(results, file, reading)) return;
    throw;
  }
  for (recording::Measurement& found :
       with_flags([&] { return measure(dataset, results.options); }, file + ": ")) {
    name_flags(found.warnings);
    Row& row = results.rows.emplace_back(Row{file, std::move(found)});
    recording::Trace& trace = row.found.trace;
    if (!to_draw || results.rows.size() > most_drawn) {
      trace.times = trace.values = row.found.fitted = std::vector<double>();
    } else if (row.found.stretches.size() > 1 && row.found.mode == 1) {
      for (const recording::Trace& whole : dataset.traces) {
        if (whole.name == trace.name && whole.run == trace.run) row.whole = whole;
      }
    }
  }
}

/// The responses in one column of one folder are a sweep, if they are at three frequencies or more.
void add_sweeps(Results& results) {
  std::map<std::pair<std::string, std::string>, std::vector<recording::Measurement>> sweeps;
  for (const Row& row : results.rows) {
    const std::string folder = std::filesystem::path(row.file).parent_path().string();
    if (row.found.gain)
      sweeps[{folder.empty() ? "." : folder, row.found.trace.name}].push_back(row.found);
  }
  for (const auto& [place, responses] : sweeps) {
    if (responses.size() < 3) continue;
    const recording::Curve curve = recording::response_curve(responses);
    try {
      results.resonances.push_back({place.first, curve, fit_resonance(curve)});
    } catch (const hooke::Error& error) {
      results.failures.push_back({place.first, place.first + ": " + error.what()});
    }
  }
}

/// One bad file spoils no other row. Throws only if there is no row at all.
Results measure_files(const common::Arguments& arguments, bool to_draw) {
  const recording::ReadOptions reading = read_options(arguments);
  Results results{common::read<recording::MeasureOptions>(arguments)};
  results.options.drive = arguments.text("drive");
  std::vector<std::filesystem::path> files;
  for (const std::string& path : recording_paths(arguments)) {
    std::vector<std::filesystem::path> found = recording::find_exports(path);
    std::erase_if(found, [&](const auto& file) { return file != path && is_own_result(file); });
    files.insert(files.end(), found.begin(), found.end());
    if (found.empty()) files.emplace_back(path);  // Opening it says what it lacks.
  }
  bool all_valid = true;
  common::ProgressBar bar("measuring");
  for (double done = 0; const std::filesystem::path& file : files) {
    try {
      add_file(results, file.string(), reading, to_draw);
    } catch (const Clash& clash) {
      throw hooke::BadInput(clash.error);
    } catch (const hooke::Error& error) {
      if (files.size() == 1) throw;
      all_valid = all_valid && dynamic_cast<const hooke::NoAnswer*>(&error) != nullptr;
      results.failures.push_back({file.string(), error.what()});
    }
    bar.update(++done / static_cast<double>(files.size()));
  }
  add_sweeps(results);
  if (results.size() > 0) return results;
  std::string message = "no file could be measured:";
  for (const Failure& failure : results.failures) message += "\n  " + failure.message;
  if (all_valid) throw hooke::NoAnswer(message);
  throw hooke::BadInput("file", message);
}

void run(const common::Arguments& arguments) {
  if (arguments.has("json") && arguments.has("csv"))
    throw hooke::BadInput("csv", "json and csv are both given; choose one");
  common::Destinations out(arguments);
  const Results results = measure_files(arguments, out.wants_plot());
  std::set<std::string> said;  // The modes of one run share the reader's warnings.
  const auto warn = [&](const std::string& label, const std::vector<hooke::Warning>& warnings) {
    for (const auto& [code, message] : warnings) {
      const std::string words = results.size() > 1 ? common::text(label, ": ", message) : message;
      if (said.insert(words).second) common::warn({{code, words}});
    }
  };
  for (const Row& row : results.rows) warn(row.label(), row.found.warnings);
  for (const auto& row : results.resonances) warn(row.file, row.fit.warnings);
  for (const auto& row : results.springs) warn(row.file, row.fit.warnings);
  for (const Failure& failure : results.failures) common::warn({{"not_measured", failure.message}});

  const std::string output = arguments.text("output");
  if (arguments.has("json") || (output.ends_with(".json") && !arguments.has("csv"))) {
    write_json(out.result(), results);
  } else if (arguments.has("cycles")) {
    write_cycles(out.result(), results);
  } else if (arguments.has("csv") || output.ends_with(".csv")) {
    write_csv(out.result(), results);
  } else {
    write_table(out.result(), results);
  }
  if (out.wants_plot()) out.draw(figure_of(results));
  if (out.wants_plot() && results.rows.size() > most_drawn)
    common::warn({{"plot", common::text("the plot shows only the first ", most_drawn, " rows")}});
  out.commit();
}

common::Program program() {
  const std::vector<common::Flag> flags{
      {"file", "FILE", "recordings, or folders of them", "Options", true, true},
      {"drive", "HEADING", "the column that drives the others, if that is not found"},
      {"json", "", "print one JSON object"},
      {"csv", "", "print CSV, with a row for each mode"},
      {"cycles", "", "print CSV, with each cycle's period and amplitude"},
      {"output", "FILE",
       "write the result to a file, once it is whole; .csv or .json sets its form"},
      {"plot", "FILE.svg", "draw each fit and its residuals"}};
  return {
      "hooke-measure",
      "The frequency, period, decay and Q of recorded oscillations, with their uncertainties",
      {{"", "", common::joined({flags, recording_flags()}), run}},
      common::flags_of<recording::MeasureOptions>({{"from", "The window"}, {"length", "The rig"}}),
      "Examples:\n"
      "  hooke-measure bob.txt --length 1.2m --length-sigma 2mm --plot fit.svg\n"
      "  hooke-measure runs.csv --mass 250g --run 2\n"
      "  hooke-measure sweep/ --plot resonance.svg\n"
      "  hooke-measure class/ --output results.csv"};
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) { return common::run(app::program(), argc, argv); }
