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

Json json_of(const Row& row, const hooke::recording::MeasureOptions& options) {
  const Measurement& found = row.found;
  Json all{{"file", row.file},
           {"run", text_or_null(found.trace.run)},
           {"column", found.trace.name},
           {"quantity", quantity_of(found)},
           {"unit", text_or_null(found.trace.unit)},
           {"window", {found.window.from, found.window.to}}};
  for (const auto& [key, number] : numbers_of(found)) {
    if ((key == "gravity" && !options.length) || (key == "spring_k" && !options.mass)) continue;
    all[key] = number ? Json(number->value) : Json();
    all[key + "_sigma"] = number ? Json(number->sigma) : Json();
  }
  all["damping_law"] = text_or_null(law_of(found));
  all["explained"] = found.explained;
  all["warnings"] = Json::array();
  for (const auto& [code, message] : found.warnings)
    all["warnings"].push_back({{"code", code}, {"message", message}});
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

}  // namespace

void write_table(std::ostream& out, const Results& results) {
  std::vector<Line> answers{{"file", "gravity (m/s²)", "spring_k (N/m)", "frequency (Hz)",
                             "period (s)", "decay (1/s)", "Q", "damping"}};
  std::vector<Line> details{
      {"file", "column", "window (s)", "amplitude", "swing", "at zero amplitude (Hz)"}};
  for (const Row& row : results.rows) {
    const Measurement& found = row.found;
    answers.push_back({row.label(), cell(found.gravity), cell(found.spring_k),
                       cell(found.frequency), cell(found.period), cell(found.decay), cell(found.q),
                       law_of(found)});
    details.push_back(
        {row.label(), found.trace.name,
         common::text(std::round(100 * found.window.from) / 100, " to ",
                      std::round(100 * found.window.to) / 100),
         cell(found.amplitude, found.trace.unit.empty() ? "(no unit)" : found.trace.unit),
         cell(found.swing_angle, "deg", hooke::degrees(1)), cell(found.small_frequency)});
  }
  write_aligned(out, answers);
  out << '\n';
  write_aligned(out, details);
  out << "\nEach ± is one standard uncertainty. Frequency and decay are means over the window.\n";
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
  (csv << "damping_law" << "warnings" << "error").end_row();
  for (const Row& row : results.rows) {
    put_names(csv, row);
    csv << row.found.window.from << row.found.window.to;
    for (const auto& [key, number] : numbers_of(row.found))
      number ? csv << number->value << number->sigma : csv << "" << "";
    std::string codes;
    for (const hooke::Warning& warning : row.found.warnings)
      codes += (codes.empty() ? "" : " ") + warning.code;
    (csv << law_of(row.found) << codes << "").end_row();
  }
  for (const auto& [file, message] : results.failures) {
    csv << file;
    for (std::size_t i = 0; i < 2 * columns.size() + 8; ++i) csv << "";
    (csv << message).end_row();
  }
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
