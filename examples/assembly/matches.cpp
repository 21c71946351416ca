#include "assembly/matches.hpp"

#include "assembly/record_file.hpp"
#include "common/text.hpp"
#include "measure/reading.hpp"

namespace rigs {
namespace {

using hooke::recording::Trace;

/// Throws hooke::BadInput unless the heading names one column of one run.
Trace trace_named(const common::Arguments& arguments, const std::string& heading) {
  hooke::recording::ReadOptions options = app::read_options(arguments);
  options.column = heading;
  std::vector<Trace> traces;
  try {
    traces = dataset_at(arguments.text("data"), options).traces;
  } catch (const hooke::BadInput& error) {
    throw hooke::BadInput(error.key(), app::with_flag_names(error.what()));
  }
  if (traces.size() == 1) return std::move(traces[0]);
  std::string names;
  for (const Trace& trace : traces)
    names += common::text(names.empty() ? "'" : ", '", trace.name, "'",
                          trace.run.empty() ? "" : " of ", trace.run);
  throw hooke::BadInput("match",
                        common::text("'", heading, "' may be any of ", names.substr(0, 300),
                                     "; give the whole heading, its number, or --run"));
}

/// The factor to SI of a trace whose unit the reader does not know, such as a stress's.
double scale_of(const Trace& trace, const hooke::assembly::Column& column, Measurements& all) {
  const std::size_t open = trace.name.find_last_of("([");
  if (open != std::string::npos) {
    const std::string unit =
        trace.name.substr(open + 1, trace.name.find_first_of(")]", open) - open - 1);
    try {
      return hooke::parse_quantity("unit", "1 " + unit, column.unit);
    } catch (const hooke::BadInput&) {
      throw hooke::BadInput(
          "match", common::text("the unit of '", trace.name, "' is not one of ", column.name,
                                "; give --scale, the SI value of a reading of 1"));
    }
  }
  if (trace.name != column.name) {
    all.warnings.push_back(
        {"unit_unknown",
         common::text("the numbers of '", trace.name, "' are taken to be in ",
                      column.unit.empty() ? "SI" : column.unit, "; --scale says otherwise")});
  }
  return 1;
}

/// Which derivative of a column a trace's unit shows it to be. Throws hooke::BadInput.
int derivative_of(const Trace& trace, const hooke::assembly::Column& column) {
  for (int order = 0; const char* per : {"", "/s", "/s²"}) {
    if (trace.unit == common::text(column.unit, per)) return order;
    ++order;
  }
  throw hooke::BadInput(
      "match",
      common::text("'", trace.name, "' is in ", trace.unit, ", but ", column.name, " is in ",
                   column.unit.empty() ? "no unit" : column.unit, "; match another column"));
}

void add_match(const common::Arguments& arguments, const hooke::assembly::Assembly& rig,
               const std::string& typed, Measurements& all) {
  const std::size_t equals = typed.find('=');
  const std::string name = typed.substr(0, equals);
  std::string heading = equals == std::string::npos ? name : typed.substr(equals + 1);
  double scale = heading.starts_with('-') ? -1 : 1;
  if (scale < 0) heading.erase(0, 1);
  if (name.empty() || heading.empty())
    throw hooke::BadInput("match", "match is '" + typed.substr(0, 80) +
                                       "', but must be COLUMN=HEADING, as in bob.z=height");
  const hooke::assembly::Column column = hooke::assembly::Columns(rig, {&name, 1}).list()[0];
  const Trace trace = trace_named(arguments, heading);
  for (const auto& [code, message] : trace.warnings) {
    if (code != "unit_unknown") all.warnings.push_back({code, app::with_flag_names(message)});
  }
  if (trace.unit.empty() && !arguments.has("scale")) scale *= scale_of(trace, column, all);
  hooke::assembly::Match match{.column = name,
                               .derivative = trace.unit.empty() ? 0 : derivative_of(trace, column)};

  const double to = arguments.quantity("to", "s").value_or(HUGE_VAL);
  for (std::size_t i = 0; i < trace.times.size(); ++i) {
    if (trace.times[i] < all.start || trace.times[i] > to) continue;
    match.times.push_back(trace.times[i] - all.start);
    match.values.push_back(scale * trace.values[i]);
  }
  const std::string span = common::text("'", trace.name, "' runs from ", trace.times.front(),
                                        " to ", trace.times.back(), " s");
  if (match.times.size() < 2)
    throw hooke::BadInput("from", span + ", and has too few rows between --from and --to");
  if (!arguments.has("from") && match.times.front() > match.times.back() - match.times.front())
    throw hooke::BadInput("from", span + "; give --from, the time at which the rig starts");
  if (!arguments.has("from") && trace.times.front() < 0)
    all.warnings.push_back(
        {"before_start", span + ", and its rows before 0 are left out; see --from"});
  for (const double pause : trace.pauses) {
    if (pause <= all.start || pause >= to) continue;
    throw hooke::BadInput("to", common::text("the clock of '", trace.name, "' stopped at ", pause,
                                             " s; fit one side of that, with --from or --to"));
  }
  all.matches.push_back(std::move(match));
  all.headings.push_back(trace.name);
  all.units.emplace_back(trace.unit.empty() ? column.unit : trace.unit);
}

}  // namespace

Measurements read_measurements(const common::Arguments& arguments,
                               const hooke::assembly::Assembly& rig) {
  if (!arguments.has("data"))
    throw hooke::BadInput("data", "name the file of measurements, after the assembly's");
  Measurements all;
  all.start = arguments.quantity("from", "s").value_or(0);
  for (const std::string& typed : app::values_of(arguments, "match"))
    add_match(arguments, rig, typed, all);
  if (all.matches.empty())
    throw hooke::BadInput(
        "match",
        "name a column of the run and its heading in the data, as in --match bob.z=height");
  return all;
}

}  // namespace rigs
