#include "common/report.hpp"

#include <algorithm>
#include <iomanip>
#include <locale>
#include <ostream>
#include <sstream>

#include "common/program.hpp"
#include "common/text.hpp"

namespace common {

std::string shown(double value, std::string_view unit) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << value + 0.0 << (unit.empty() ? "" : " ") << unit;
  return text.str();
}

void Report::add(const std::string& key, std::optional<double> value, std::string_view unit,
                 std::string meaning) {
  if (value) {
    add_json(key, *value, shown(*value, unit), std::move(meaning));
  } else {
    add_json(key, nullptr);
  }
}

void Report::add_json(const std::string& key, nlohmann::ordered_json value, std::string shown,
                      std::string meaning) {
  json_[key] = std::move(value);
  if (!shown.empty()) rows_.push_back({key, std::move(shown), std::move(meaning)});
}

void Report::add_run(const hooke::RunResult& result) {
  add("duration", result.time, "s", "simulated");
  if (!json_.contains("integrator"))
    add_integrator(hooke::names::integrator.at(static_cast<std::size_t>(result.integrator)));
  add("step", result.step, "s", "at the end of the run");
  add_json("steps", result.steps, std::to_string(result.steps), "taken");
  add("energy_error", result.energy_error, "",
      result.audited ? "the audit: the energy against the work lost and supplied"
                     : "nothing, since the run had no energy to audit");
  add_json("audited", result.audited);
  if (result.path_error) {
    add_json("path_error", *result.path_error, text(std::setprecision(2), *result.path_error),
             "estimated, as a share of the motion's size");
  } else {
    add_json("path_error", nullptr);
  }
  add("trusted_until", result.trusted_until, "s", "after that, the path's error is too large");
  add_warnings(result.warnings);
}

void Report::add_integrator(std::string_view name) {
  add_json("integrator", name, std::string(name), "the method at the end of the run");
}

void Report::add_segment_error(std::optional<double> metres, bool is_measured) {
  if (metres) {
    add_json("segment_error", *metres, text(std::setprecision(2), *metres, " m"),
             is_measured ? "from cutting the coil into segments, by Richardson's extrapolation"
                         : "from cutting the coil into segments, roughly; --check measures it");
  } else {
    add_json("segment_error", nullptr, "unknown", "the run with other segments failed");
  }
}

void Report::add_warnings(const std::vector<hooke::Warning>& warnings) {
  warn(warnings);
  for (const auto& [code, message] : warnings)
    warnings_.push_back({{"code", code}, {"message", message}});
}

void Report::write(std::ostream& out, bool as_json) const {
  if (as_json) {
    nlohmann::ordered_json whole = json_;
    whole["warnings"] = warnings_;
    out << whole.dump(2) << '\n';
    return;
  }
  int key_width = 0;
  int value_width = 0;
  for (const Row& row : rows_) {
    key_width = std::max(key_width, static_cast<int>(row.key.size()) + 2);
    value_width = std::max(value_width, static_cast<int>(row.shown.size()) + 2);
  }
  for (const Row& row : rows_) {
    // The width counts bytes, and a character such as ² has more than one.
    const auto extra =
        std::ranges::count_if(row.shown, [](unsigned char byte) { return byte >> 6U == 2; });
    out << std::left << std::setw(key_width) << row.key
        << std::setw(value_width + static_cast<int>(extra)) << row.shown << row.meaning << '\n';
  }
  if (!notes_.empty()) out << '\n';
  for (const std::string& note : notes_) out << note << '\n';
}

}  // namespace common
