#include "measure/results.hpp"

#include <hooke/io/csv.hpp>
#include <nlohmann/json.hpp>

#include "measure/showing.hpp"

namespace app {
namespace {

using hooke::recording::Measured;
using hooke::recording::Measurement;
using Json = nlohmann::ordered_json;

struct Number {
  std::string key;
  std::optional<Measured> value;
};

/// Every number of a row, in SI but for the amplitude of readings whose unit is not known.
std::vector<Number> numbers_of(const Measurement& found) {
  const bool in_si = !found.trace.unit.empty();
  return {{"frequency", found.frequency},
          {"period", found.period},
          {"decay", found.decay},
          {"q", found.q},
          {"amplitude", in_si ? std::optional(found.amplitude) : std::nullopt},
          {"raw_amplitude", in_si ? std::nullopt : std::optional(found.amplitude)},
          {"small_frequency", found.small_frequency},
          {"swing_angle", found.swing_angle},
          {"gravity", found.gravity},
          {"spring_k", found.spring_k}};
}

/// Those of a response to a drive.
std::vector<Number> response_of(const Measurement& found) {
  return {{"gain", found.gain}, {"phase", found.phase}};
}

/// A row's numbers, with only some of them set.
std::vector<Number> only(std::initializer_list<Number> known) {
  std::vector<Number> all = numbers_of({});
  for (Number& number : all) {
    const auto* const given = std::ranges::find(known, number.key, &Number::key);
    number.value = given == known.end() ? std::nullopt : given->value;
  }
  return all;
}

std::string quantity_of(const Measurement& found) {
  return std::string(
      hooke::recording::names::quantity.at(static_cast<std::size_t>(found.trace.quantity)));
}

std::string law_of(const Measurement& found) {
  if (!found.damping_law) return "";
  return std::string(
      hooke::recording::names::damping_law.at(static_cast<std::size_t>(*found.damping_law)));
}

Json text_or_null(const std::string& words) { return words.empty() ? Json() : Json(words); }

void put(Json& to, const std::vector<Number>& numbers) {
  for (const auto& [key, number] : numbers) {
    to[key] = number ? Json(number->value) : Json();
    to[key + "_sigma"] = number ? Json(number->sigma) : Json();
  }
}

Json json_of(const std::vector<hooke::Warning>& warnings) {
  Json all = Json::array();
  for (const auto& [code, message] : warnings)
    all.push_back({{"code", code}, {"message", message}});
  return all;
}

Json json_of(const CurveRow<hooke::recording::ResonanceFit>& row) {
  Json all{{"file", row.file},
           {"column", row.curve.name},
           {"unit", text_or_null(row.curve.unit)},
           {"points", row.curve.points.size()}};
  put(all, {{"frequency", row.fit.frequency}, {"q", row.fit.q}, {"peak", row.fit.peak}});
  all["power"] = row.fit.power;
  all["warnings"] = json_of(row.fit.warnings);
  return all;
}

Json json_of(const CurveRow<hooke::recording::SpringFit>& row) {
  Json all{{"file", row.file},       {"run", nullptr},         {"column", row.curve.name},
           {"quantity", "position"}, {"unit", row.curve.unit}, {"window", nullptr}};
  put(all, only({{"spring_k", row.fit.spring_k}}));
  put(all, {{"unloaded_length", row.fit.length}});
  all["warnings"] = json_of(row.fit.warnings);
  all["cycles"] = Json::array();
  return all;
}

Json json_of(const Row& row, const hooke::recording::MeasureOptions& options) {
  const Measurement& found = row.found;
  Json all{{"file", row.file},
           {"run", text_or_null(found.trace.run)},
           {"column", found.trace.name},
           {"quantity", quantity_of(found)},
           {"unit", text_or_null(found.trace.unit)},
           {"window", {found.window.from, found.window.to}}};
  std::vector<Number> numbers = numbers_of(found);
  std::erase_if(numbers, [&](const Number& number) {
    return (number.key == "gravity" && !options.length) ||
           (number.key == "spring_k" && !options.mass);
  });
  put(all, numbers);
  all["damping_law"] = text_or_null(law_of(found));
  all["explained"] = found.explained;
  all["mode"] = found.mode;
  all["driven"] = found.driven;
  put(all, response_of(found));
  for (const char* key : {"shape", "stretches"}) all[key] = Json::array();
  for (const auto& [column, ratio, phase] : found.shape)
    put(all["shape"].emplace_back(Json{{"column", column}}), {{"ratio", ratio}, {"phase", phase}});
  for (const auto& [window, kind, frequency, decay] : found.stretches) {
    put(all["stretches"].emplace_back(
            Json{{"kind", kind_name(kind)}, {"window", {window.from, window.to}}}),
        {{"frequency", frequency}, {"decay", decay}});
  }
  all["warnings"] = json_of(found.warnings);
  Json& cycles = all["cycles"] = Json::array();
  for (const auto& [time, period, amplitude] : found.cycles) {
    cycles.push_back({{"time", time},
                      {"period", period.value},
                      {"period_sigma", period.sigma},
                      {"amplitude", amplitude.value},
                      {"amplitude_sigma", amplitude.sigma}});
  }
  return all;
}

void put_names(hooke::CsvWriter& csv, const Row& row) {
  csv << row.file << row.found.trace.run << row.found.trace.name << quantity_of(row.found)
      << row.found.trace.unit;
}

using Line = std::vector<std::string>;

/// Leaves out the columns that are empty below the first line.
void write_aligned(std::ostream& out, std::vector<Line> lines) {
  const auto letters = [](const std::string& words) {
    return words.size() - static_cast<std::size_t>(std::ranges::count_if(
                              words, [](unsigned char c) { return c >> 6U == 2; }));
  };
  std::vector<std::size_t> widths(lines[0].size());
  for (Line& line : std::span(lines).subspan(1)) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      std::ranges::replace_if(line[i], [](unsigned char c) { return c < ' '; }, ' ');
      if (!line[i].empty())
        widths[i] = std::max({widths[i], letters(line[i]), letters(lines[0][i])});
    }
  }
  for (const Line& line : lines) {
    std::string shown;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (widths[i] > 0) shown += line[i] + std::string(widths[i] + 2 - letters(line[i]), ' ');
    }
    out << shown.substr(0, shown.find_last_not_of(' ') + 1) << '\n';
  }
}

std::string cell(const std::optional<Measured>& number, std::string_view unit = "",
                 double per = 1) {
  return number ? with_sigma(number->value / per, number->sigma / per, unit) : "";
}

std::string cell(hooke::recording::Window window) {
  return common::text(std::round(100 * window.from) / 100, " to ",
                      std::round(100 * window.to) / 100);
}

/// The signed amplitude in each column, if the mode shows in several, and its phase if that is not
/// 0 or 180°.
std::string shape_of(const Measurement& found) {
  std::string words;
  for (const auto& [column, ratio, phase] : found.shape) {
    const bool in_line = std::abs(std::sin(phase.value)) < 0.1;
    words +=
        common::text(words.empty() ? "" : ", ", column, " ", std::setprecision(3),
                     in_line ? std::copysign(ratio.value, std::cos(phase.value)) : ratio.value);
    if (!in_line) words += common::text(" at ", std::lround(phase.value / hooke::degrees(1)), "°");
  }
  return found.shape.size() > 1 && !found.driven && !found.trace.source ? words : "";
}

/// Writes a table that has any rows, and an empty line.
void write_block(std::ostream& out, const std::vector<Line>& lines) {
  if (lines.size() < 2) return;
  write_aligned(out, lines);
  out << '\n';
}

void write_curves(std::ostream& out, const Results& results) {
  std::vector<Line> lines{
      {"file", "resonance (Hz)", "Q", "peak", "spring_k (N/m)", "unloaded (m)", "points"}};
  for (const auto& [file, curve, fit] : results.resonances)
    lines.push_back({file, cell(fit.frequency), cell(fit.q), cell(fit.peak, curve.unit), "", "",
                     std::to_string(curve.points.size())});
  for (const auto& [file, curve, fit] : results.springs)
    lines.push_back({file, "", "", "", cell(fit.spring_k), cell(fit.length),
                     std::to_string(curve.points.size())});
  write_block(out, lines);
}

void write_rows(std::ostream& out, const std::vector<Row>& rows) {
  std::vector<Line> answers{{"file", "mode", "gravity (m/s²)", "spring_k (N/m)", "frequency (Hz)",
                             "period (s)", "decay (1/s)", "Q", "damping", "gain", "phase"}};
  std::vector<Line> details{{"file", "mode", "column", "window (s)", "amplitude", "swing",
                             "at zero amplitude (Hz)", "shape"}};
  std::vector<Line> stretches{{"file", "stretch (s)", "is", "frequency (Hz)", "decay (1/s)"}};
  const bool numbered = std::ranges::any_of(
      rows, [](const Row& row) { return row.found.mode > 1 || row.found.driven; });
  for (std::string before; const Row& row : rows) {
    const Measurement& found = row.found;
    const std::string mode =
        numbered ? common::text(found.mode, found.driven ? ", driven" : "") : "";
    answers.push_back({row.label(), mode, cell(found.gravity), cell(found.spring_k),
                       cell(found.frequency), cell(found.period), cell(found.decay), cell(found.q),
                       law_of(found), cell(found.gain),
                       cell(found.phase, "deg", hooke::degrees(1))});
    details.push_back(
        {row.label(), mode, found.trace.name, cell(found.window),
         cell(found.amplitude, found.trace.unit.empty() ? "(no unit)" : found.trace.unit),
         cell(found.swing_angle, "deg", hooke::degrees(1)), cell(found.small_frequency),
         shape_of(found)});
    if (std::exchange(before, row.label()) == row.label() || found.stretches.size() < 2) continue;
    for (const auto& [window, kind, frequency, decay] : found.stretches)
      stretches.push_back(
          {row.label(), cell(window), kind_name(kind), cell(frequency), cell(decay)});
  }
  for (const std::vector<Line>& lines : {answers, details, stretches}) write_block(out, lines);
}

void put_numbers(hooke::CsvWriter& csv, const std::vector<Number>& numbers) {
  for (const auto& [key, number] : numbers)
    number ? csv << number->value << number->sigma : csv << "" << "";
}

std::string codes_of(const std::vector<hooke::Warning>& warnings) {
  std::string codes;
  for (const hooke::Warning& warning : warnings) codes += (codes.empty() ? "" : " ") + warning.code;
  return codes;
}

}  // namespace

void write_table(std::ostream& out, const Results& results) {
  write_curves(out, results);
  write_rows(out, results.rows);
  out << "Each ± is one standard uncertainty."
      << (results.rows.empty() ? "\n" : " Frequency and decay are means over the window.\n");
  const hooke::recording::MeasureOptions& given = results.options;
  if (given.length && given.length_sigma == 0)
    out << "The length of " << *given.length
        << " m is taken as exact; --length-sigma adds its error.\n";
  if (given.mass && given.mass_sigma == 0)
    out << "The mass of " << *given.mass
        << " kg is taken as exact, and as including a third of the spring's; --mass-sigma adds its "
           "error.\n";
  for (const Failure& failure : results.failures) out << "Not measured: " << failure.file << '\n';
}

void write_json(std::ostream& out, const Results& results) {
  Json all{{"traces", Json::array()}, {"errors", Json::array()}};
  for (const Row& row : results.rows) all["traces"].push_back(json_of(row, results.options));
  for (const auto& row : results.springs) all["traces"].push_back(json_of(row));
  for (const auto& row : results.resonances) all["resonances"].push_back(json_of(row));
  if (!results.resonances.empty()) all["resonance"] = json_of(results.resonances[0]);
  for (const auto& [file, message] : results.failures)
    all["errors"].push_back({{"file", file}, {"message", message}});
  out << all.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

void write_csv(std::ostream& out, const Results& results) {
  out << "# hooke-measure traces, version 1\n";
  hooke::CsvWriter csv(out);
  const std::vector<Number> columns = numbers_of({});
  csv << "file" << "run" << "column" << "quantity" << "unit" << "from" << "to";
  for (const Number& column : columns) csv << column.key << column.key + "_sigma";
  csv << "damping_law" << "warnings" << "error" << "kind" << "mode" << "driven";
  for (const Number& column : response_of({})) csv << column.key << column.key + "_sigma";
  csv.end_row();
  for (const Row& row : results.rows) {
    const Measurement& found = row.found;
    put_names(csv, row);
    csv << found.window.from << found.window.to;
    put_numbers(csv, numbers_of(found));
    csv << law_of(found) << codes_of(found.warnings) << "" << "oscillation" << found.mode
        << (found.driven ? "true" : "false");
    put_numbers(csv, response_of(found));
    csv.end_row();
  }
  const auto put_other =
      [&](const std::string& file, const std::string& column, const std::vector<Number>& numbers,
          const std::vector<hooke::Warning>& warnings, const std::string& error, const char* kind) {
        csv << file << "" << column << "" << "" << "" << "";
        put_numbers(csv, numbers);
        csv << "" << codes_of(warnings) << error << kind << "" << "";
        put_numbers(csv, response_of({}));
        csv.end_row();
      };
  for (const auto& [file, curve, fit] : results.resonances)
    put_other(file, curve.name, only({{"frequency", fit.frequency}, {"q", fit.q}}), fit.warnings,
              "", "resonance");
  for (const auto& [file, curve, fit] : results.springs)
    put_other(file, curve.name, only({{"spring_k", fit.spring_k}}), fit.warnings, "", "load");
  for (const auto& [file, message] : results.failures)
    put_other(file, "", only({}), {}, message, "");
}

void write_cycles(std::ostream& out, const Results& results) {
  out << "# hooke-measure cycles, version 1\n"
         "file,run,column,quantity,unit,t,period,period_sigma,amplitude,amplitude_sigma\n";
  hooke::CsvWriter csv(out);
  for (const Row& row : results.rows) {
    for (const auto& [time, period, amplitude] : row.found.cycles) {
      put_names(csv, row);
      (csv << time << period.value << period.sigma << amplitude.value << amplitude.sigma).end_row();
    }
  }
}

}  // namespace app
