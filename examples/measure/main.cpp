// hooke-measure: the frequency, decay and Q of any recorded oscillation.

#include <hooke/recording/files.hpp>
#include <hooke/recording/measure.hpp>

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

/// The rows of one file. Its refusals name it.
std::vector<recording::Measurement> measure_file(const std::string& file,
                                                 const recording::ReadOptions& reading,
                                                 const recording::MeasureOptions& options) {
  const recording::Dataset dataset =
      with_flags([&] { return recording::open_dataset(file, reading, guard); });
  std::vector<recording::Measurement> rows =
      with_flags([&] { return measure(dataset, options); }, file + ": ");
  for (recording::Measurement& row : rows) name_flags(row.warnings);
  return rows;
}

/// One bad file spoils no other row. Throws only if there is no row at all.
Results measure_files(const common::Arguments& arguments) {
  const recording::ReadOptions reading = read_options(arguments);
  Results results{common::read<recording::MeasureOptions>(arguments)};
  std::vector<std::filesystem::path> files;
  for (const std::string& path : recording_paths(arguments)) {
    const std::vector<std::filesystem::path> found = recording::find_exports(path);
    files.insert(files.end(), found.begin(), found.end());
    if (found.empty()) files.emplace_back(path);  // Opening it says what it lacks.
  }
  bool all_valid = true;
  common::ProgressBar bar("measuring");
  for (double done = 0; const std::filesystem::path& file : files) {
    try {
      for (recording::Measurement& found : measure_file(file.string(), reading, results.options)) {
        if (results.rows.size() >= most_drawn)
          found.trace.times = found.trace.values = found.fitted = std::vector<double>();
        results.rows.push_back({file.string(), std::move(found)});
      }
    } catch (const Clash& clash) {
      throw hooke::BadInput(clash.error);
    } catch (const hooke::Error& error) {
      if (files.size() == 1) throw;
      all_valid = all_valid && dynamic_cast<const hooke::NoAnswer*>(&error) != nullptr;
      results.failures.push_back({file.string(), error.what()});
    }
    bar.update(++done / static_cast<double>(files.size()));
  }
  if (!results.rows.empty()) return results;
  std::string message = "no file could be measured:";
  for (const Failure& failure : results.failures) message += "\n  " + failure.message;
  if (all_valid) throw hooke::NoAnswer(message);
  throw hooke::BadInput("file", message);
}

void run(const common::Arguments& arguments) {
  if (arguments.has("json") && arguments.has("csv"))
    throw hooke::BadInput("csv", "json and csv are both given; choose one");
  common::Destinations out(arguments);
  const Results results = measure_files(arguments);
  for (const Row& row : results.rows) {
    for (const auto& [code, message] : row.found.warnings)
      common::warn({{code, results.rows.size() > 1 ? row.label() + ": " + message : message}});
  }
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
      {"json", "", "print one JSON object"},
      {"csv", "", "print CSV, with a row for each trace"},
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
      "  hooke-measure class/ --output results.csv"};
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) { return common::run(app::program(), argc, argv); }
