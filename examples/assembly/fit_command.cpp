// hooke-assembly fit

#include <hooke/io/utf8.hpp>
#include <iostream>

#include "assembly/commands.hpp"
#include "assembly/edited_text.hpp"
#include "assembly/matches.hpp"
#include "assembly/varied_file.hpp"
#include "common/destinations.hpp"
#include "common/progress.hpp"
#include "measure/reading.hpp"
#include "measure/showing.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;

/// What `--free` and `--sigma` name.
struct Freed {
  std::vector<FileKey> keys;
  std::vector<hooke::Unknown> unknowns;  ///< One for each key
  std::vector<std::string> units;        ///< One for each estimate: the keys', and then the zeros'
};

/// Frees `COLUMN.zero`, if the name is that.
bool frees_zero(const std::string& name, Measurements& data) {
  if (!name.ends_with(".zero")) return false;
  const std::string column = name.substr(0, name.rfind('.'));
  if (std::ranges::count(data.matches, column, &Match::column) == 0)
    throw hooke::BadInput(
        "free", common::text("--free names ", name, ", but no --match has the column ", column));
  for (Match& match : data.matches)
    match.has_own_zero = match.has_own_zero || match.column == column;
  return true;
}

/// Reads `--free KEY`, `--free KEY=GUESS` or `--sigma KEY=VALUE`.
void add_unknown(const AssemblyFile& file, const hooke::Setting& flag, Freed& freed) {
  const std::size_t equals = flag.value.find('=');
  const std::string name = flag.value.substr(0, equals);
  const auto refuse = [&](const auto&... why) {
    return hooke::BadInput(flag.key, common::text(name, why...));
  };
  const FileKey key = key_of(file, name, flag.key);
  if (key.is_whole || name.starts_with("run."))
    throw refuse(" cannot be fitted; give it with --set");
  if (std::ranges::any_of(freed.keys, [&](const FileKey& other) {
        return other.in_file == key.in_file && other.place == key.place;
      }))
    throw refuse(" is named twice among --free and --sigma");
  std::optional<double> typed;
  if (equals != std::string::npos)
    typed = hooke::parse_quantity(name, flag.value.substr(equals + 1), key.unit);
  const bool is_measured = flag.key == "sigma";
  if (is_measured && !(typed > 0))
    throw refuse(" needs a sigma above 0, as in --sigma body.bob.mass=2g");
  const std::optional<double> guess = typed && !is_measured ? typed : key.value;
  if (!guess) throw refuse(" has no value to begin from; give one, as in --free ", name, "=VALUE");
  hooke::Unknown unknown{.key = name,
                         .guess = *guess,
                         .sigma = is_measured ? typed.value_or(0) : 0,
                         .valid = key.valid,
                         .measured = is_measured};
  // The reader refuses these below 0 without a table.
  for (const char* size : {".mass", ".moments", ".size", ".diameter", ".length"}) {
    if (key.in_file.ends_with(size)) unknown.valid.low = std::max(unknown.valid.low, 0.0);
  }
  freed.keys.push_back(key);
  freed.unknowns.push_back(unknown);
  freed.units.push_back(key.unit);
}

Freed read_freed(const common::Arguments& arguments, const AssemblyFile& file, Measurements& data) {
  Freed freed;
  for (const hooke::Setting& flag : arguments.own) {
    if (flag.key == "sigma" || (flag.key == "free" && !frees_zero(flag.value, data)))
      add_unknown(file, flag, freed);
  }
  if (freed.keys.empty())
    throw hooke::BadInput("free", "name a key to fit, as in --free spring.main.stiffness");
  if (freed.keys.size() > 50)
    throw hooke::BadInput("free", "a fit finds at most 50 keys; hold some");
  for (std::size_t i = 0; i < data.matches.size(); ++i) {
    if (data.matches[i].has_own_zero) freed.units.push_back(data.units[i]);
  }
  return freed;
}

AssemblyFit fit_file(const common::Arguments& arguments, const AssemblyFile& file,
                     const Freed& freed, const Measurements& data) {
  common::ProgressBar bar("fitting",
                          "it makes some thousands of runs; for less, use an earlier --to, fewer "
                          "keys or averaged coils");
  const bool has_own_step =
      hooke::find_setting(arguments.parameters, "step") != nullptr ||
      file.run.integrator.value_or(hooke::Integrator::rk4) == hooke::Integrator::rk4;
  const MatchOptions options{.step = has_own_step ? file.run.step : std::nullopt,
                             .threads = common::read_threads(arguments),
                             .progress = [&](double fraction) {
                               bar.update(fraction);
                               return true;
                             }};
  const auto variants = [&](std::span<const double> values) {
    return file.with(changes_of(freed.keys, values)).assembly;
  };
  bar.update(0);
  return fit(variants, freed.unknowns, data.matches, options);
}

std::string match_name(const Match& match) {
  return std::array{"", "the rate of ", "the acceleration of "}.at(
             static_cast<std::size_t>(match.derivative)) +
         match.column;
}

std::string percent(double share) {
  return common::text(std::setprecision(share < 0.1 ? 2 : 6),
                      share < 0.1 ? 100 * share : std::round(100 * share), "%");
}

void add_fit(common::Report& report, const AssemblyFit& found, const Freed& freed,
             const Measurements& data) {
  auto fitted = nlohmann::ordered_json::object();
  for (std::size_t i = 0; const auto& [key, value, sigma, determined] : found.parameters) {
    const std::string& unit = freed.units[i++];
    fitted[key] = {{"value", value}, {"sigma", sigma}, {"unit", unit}, {"determined", determined}};
    report.add_row(key, app::with_sigma(value, sigma, unit),
                   determined ? "fitted" : "not determined by the data");
  }
  report.add_json("fitted", fitted);
  auto matches = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < data.matches.size(); ++i) {
    const Match& match = data.matches[i];
    matches.push_back({{"column", match.column},
                       {"heading", data.headings[i]},
                       {"derivative", match.derivative},
                       {"rows", match.times.size()},
                       {"residual", found.residual[i]}});
    report.add_row("residual", percent(found.residual[i]),
                   common::text("of the signal, for ", match_name(match), " against ",
                                match.times.size(), " rows of '", data.headings[i], "'"));
  }
  report.add_json("matches", matches);
  report.add("from", data.start, "s", "of the data, where the rig starts");
  report.add("to", data.start + found.observed.times.back(), "s", "of the data");
  add_cuts(report, found.rig);
  report.add_note("Each ± is one sigma. The other keys, and the start, are taken to be exact.");
}

common::Figure figure_of(const AssemblyFit& found, const Freed& freed, const Measurements& data,
                         std::string title) {
  common::Figure figure{.title = std::move(title), .columns = 2};
  for (std::size_t i = 0; i < freed.keys.size(); ++i) {
    const auto& [key, value, sigma, determined] = found.parameters[i];
    figure.subtitle +=
        common::text(i > 0 ? "; " : "", key, " = ", app::with_sigma(value, sigma, freed.units[i]),
                     determined ? "" : ", not determined");
  }
  std::vector<double> times = found.observed.times;
  for (double& time : times) time += data.start;
  for (std::size_t c = 0; c < data.matches.size(); ++c) {
    const auto column_of = [c](const Eigen::MatrixXd& table) {
      return [c, &table](std::size_t i) {
        return table(static_cast<hooke::Index>(i), static_cast<hooke::Index>(c));
      };
    };
    const auto seen = column_of(found.observed.values);
    const auto model = column_of(found.predicted);
    common::Series measured = app::curve(data.headings[c], times, seen);
    measured.style = common::Style::dots;
    figure.panels.push_back({.title = "Measured and fitted",
                             .x_label = "time (s)",
                             .y_label = label_of(match_name(data.matches[c]), data.units[c]),
                             .series = {measured, app::curve("fitted", times, model)}});
    figure.panels.push_back(
        {.title = common::text("Residual: ", percent(found.residual[c]), " of the signal"),
         .x_label = "time (s)",
         .y_label = label_of("measured − fitted", data.units[c]),
         .series = {app::curve("", times, [&](std::size_t i) { return seen(i) - model(i); })}});
  }
  return figure;
}

/// The user's own file, with the fitted values in it and their sigmas above it.
std::string fitted_text(const AssemblyFile& file, const AssemblyFit& found, const Freed& freed) {
  std::string head;
  std::vector<double> values;
  for (std::size_t i = 0; i < freed.keys.size(); ++i) {
    const auto& [key, value, sigma, determined] = found.parameters[i];
    head += common::text("# Fitted: ", key, " = ", app::with_sigma(value, sigma, freed.units[i]),
                         determined ? "\n" : ", not determined\n");
    values.push_back(value);
  }
  return head + edited_text(edited_text(file.origin->content, file.origin->changes),
                            changes_of(freed.keys, values));
}

std::vector<hooke::Warning> warnings_of_flags(const common::Arguments& arguments,
                                              const AssemblyFile& file) {
  std::vector<hooke::Warning> all;
  for (const auto& [key, value] : arguments.parameters) {
    if (key != "step")
      all.push_back(common::ignored(key, "a fit follows the data's times, by RK4"));
  }
  const auto folder = [&](const char* flag) {
    return weakly_canonical(std::filesystem::absolute(arguments.text(flag))).parent_path();
  };
  if (!file.origin->records.empty() && common::writes_to_file(arguments) &&
      folder("file") != folder("output"))
    all.push_back(
        {"records", "the fitted rig looks for its records in its own folder; copy them there"});
  return all;
}

}  // namespace

std::vector<common::Flag> fit_flags() {
  std::vector<common::Flag> reading = app::recording_flags();
  std::erase_if(reading, [](const common::Flag& flag) {
    return flag.key == "sensor" || flag.key == "signs" ||
           (flag.key.ends_with("column") && flag.key != "time_column");
  });
  return common::joined(
      {{{.key = "data",
         .value_name = "DATA",
         .help = "the measurements over time",
         .positional = true},
        {"free", "KEY[=GUESS]", "a key to fit, or COLUMN.zero for a sensor's own zero", "Options",
         true},
        {"sigma", "KEY=VALUE", "fit a key that the file gives to within this", "Options", true},
        {"match", "COLUMN=HEADING", "a column of the run, and the data's; -HEADING turns it over",
         "Options", true},
        {"from", "s", "the time in the data at which the rig starts [0]"},
        {"to", "s", "the last time to use [the data's last]"},
        common::threads_flag(),
        {"json", "", "print one JSON object, in SI"},
        {"output", "FILE", "write the assembly with the fitted values"},
        {"plot", "FILE.svg", "draw the data, the fitted run and the residuals"}},
       reading});
}

void fit_command(const common::Arguments& arguments) {
  const AssemblyFile file = file_of(arguments);
  Measurements data = read_measurements(arguments, file.assembly);
  const Freed freed = read_freed(arguments, file, data);
  std::vector<double> guesses(freed.keys.size());
  std::ranges::transform(freed.unknowns, guesses.begin(), &hooke::Unknown::guess);
  const AssemblyFile guessed = file.with(changes_of(freed.keys, guesses));
  static_cast<void>(guessed.locating([&] { return Model(guessed.assembly).start(); }));
  if (arguments.has("output") && !common::writes_to_file(arguments))
    throw hooke::BadInput("output",
                          "output must be a file, since the table goes to standard output");
  common::Output rig(arguments.text("output"));
  std::optional<common::Output> plot;
  if (arguments.has("plot")) plot.emplace(common::plot_path(arguments));
  common::Report report;
  for (const auto& warnings : {file.warnings, data.warnings, warnings_of_flags(arguments, file)})
    report.add_warnings(warnings);

  const AssemblyFit found = fit_file(arguments, file, freed, data);
  report.add_warnings(found.warnings);
  add_fit(report, found, freed, data);
  const bool has_answer = std::ranges::any_of(std::span(found.parameters).first(freed.keys.size()),
                                              &hooke::Estimate::determined);
  if (has_answer && arguments.has("output")) {
    rig.stream() << fitted_text(file, found, freed);
    rig.commit();
  }
  if (plot) {
    const std::string name = hooke::to_utf8(app::short_name(arguments.text("data")));
    write_svg(plot->stream(),
              figure_of(found, freed, data, common::text(file.name, ", fitted to ", name)));
    plot->commit();
  }
  report.write(std::cout, arguments.has("json"));
  if (!has_answer)
    throw hooke::NoAnswer(
        "the data determine none of the keys, so no rig is written; the warnings say why");
}

}  // namespace rigs
