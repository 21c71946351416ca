#pragma once

// The measurements of some files, as a table, as JSON, as CSV and as a figure.

#include <hooke/recording/measurement.hpp>
#include <iosfwd>

#include "common/chart.hpp"

namespace app {

struct Row {
  std::string file;
  hooke::recording::Measurement found;

  /// The file, and the run if it has a name.
  [[nodiscard]] std::string label() const {
    return found.trace.run.empty() ? file : file + ", " + found.trace.run;
  }
};

/// A file that gave no row.
struct Failure {
  std::string file;
  std::string message;
};

struct Results {
  hooke::recording::MeasureOptions options;
  std::vector<Row> rows{};
  std::vector<Failure> failures{};
};

void write_table(std::ostream& out, const Results& results);
void write_json(std::ostream& out, const Results& results);
/// A row for each trace, and one for each failure.
void write_csv(std::ostream& out, const Results& results);
/// A row for each cycle of each trace.
void write_cycles(std::ostream& out, const Results& results);

/// A figure has room for this many rows.
inline constexpr std::size_t most_drawn = 40;

/// Each fit over its readings, and the residuals. For one or two rows, the cycles too.
common::Figure figure_of(const Results& results);

}  // namespace app
