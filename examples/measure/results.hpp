#pragma once

// The measurements of some files, as a table, as JSON, as CSV and as a figure.

#include <hooke/recording/curve.hpp>
#include <iosfwd>

#include "common/chart.hpp"

namespace app {

struct Row {
  std::string file;
  hooke::recording::Measurement found;
  hooke::recording::Trace
      whole{};  ///< Its column over the whole run, to draw a record that was divided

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

/// A table with no time, or a sweep of files, and what it gave.
template <class Fit>
struct CurveRow {
  std::string file;
  hooke::recording::Curve curve;
  Fit fit;
};

struct Results {
  hooke::recording::MeasureOptions options;
  std::vector<Row> rows{};
  std::vector<CurveRow<hooke::recording::ResonanceFit>> resonances{};
  std::vector<CurveRow<hooke::recording::SpringFit>> springs{};
  std::vector<Failure> failures{};

  [[nodiscard]] std::size_t size() const {
    return rows.size() + resonances.size() + springs.size();
  }
};

void write_table(std::ostream& out, const Results& results);
void write_json(std::ostream& out, const Results& results);
/// A row for each mode, drive and curve, and one for each failure.
void write_csv(std::ostream& out, const Results& results);
/// A row for each cycle of each trace.
void write_cycles(std::ostream& out, const Results& results);

/// A figure has room for this many rows.
inline constexpr std::size_t most_drawn = 40;

/// Each curve with its fit. Then each fit over its readings, and the residuals. For one or two
/// rows, the cycles too.
common::Figure figure_of(const Results& results);

}  // namespace app
