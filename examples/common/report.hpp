#pragma once

#include <hooke/integrate/options.hpp>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace common {

/// A result, for people as a table and for programs as one JSON object.
class Report {
 public:
  /// An empty value is null in JSON, and has no row in the table.
  void add(const std::string& key, std::optional<double> value, std::string_view unit,
           std::string meaning);

  /// A value of any shape. Without a `shown` text, it has no row in the table.
  void add_json(const std::string& key, nlohmann::ordered_json value, std::string shown = "",
                std::string meaning = "");

  /// A row of the table alone.
  void add_row(std::string key, std::string shown, std::string meaning) {
    rows_.push_back({std::move(key), std::move(shown), std::move(meaning)});
  }

  /// A sentence for people, below the table.
  void add_note(std::string sentence) { notes_.push_back(std::move(sentence)); }

  /// The duration, the step and the audit of a run, with its path's error and any warning of that.
  void add_run(const hooke::RunResult& result);
  /// Before `add_run`, for a model that has a method of its own.
  void add_integrator(std::string_view name);

  /// What `segment_error` found.
  void add_segment_error(std::optional<double> metres, bool is_measured = true);

  /// Prints them on standard error at once, and keeps them for the JSON.
  void add_warnings(const std::vector<hooke::Warning>& warnings);

  void write(std::ostream& out, bool as_json) const;

 private:
  struct Row {
    std::string key, shown, meaning;
  };

  nlohmann::ordered_json json_ = nlohmann::ordered_json::object();
  nlohmann::ordered_json warnings_ = nlohmann::ordered_json::array();
  std::vector<Row> rows_;
  std::vector<std::string> notes_;
};

/// A number to six digits, and its unit if it has one.
std::string shown(double value, std::string_view unit = "");

}  // namespace common
