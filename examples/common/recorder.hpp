#pragma once

#include <hooke/analysis/run.hpp>
#include <hooke/io/csv.hpp>

#include "common/destinations.hpp"
#include "common/forecast.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "common/trace.hpp"
#include "common/track.hpp"

namespace common {

/// One column against another. Against `t`, it keeps the envelope of a run of any length.
/// `--panels` names it by its `y`.
struct Sketch {
  std::string title;
  std::string x, x_label;
  std::string y, y_label;
  bool equal_scales = false;
};

/// The flags that a `Recorder` reads.
std::vector<Flag> recorder_flags();

/// Turns the rows of a run into its CSV, its plot and its summary.
class Recorder {
 public:
  /// The columns follow `t`. The files are opened at once.
  Recorder(const Arguments& arguments, std::vector<std::string> columns, std::string title,
           const std::vector<Sketch>& sketches);

  /// Runs a model, with `row(state)` for the columns. `cure` names what would shorten a long run.
  template <class Model, class Row>
  void run(const Model& model, const hooke::StateOf<Model>& start, const hooke::RunOptions& options,
           const Row& row, std::string_view cure = "a shorter duration") {
    explain(forecast("simulating", model, start, with_check(options), cure));
    result_ = hooke::simulate(model, start, with_check(options), [&](double time, const auto& y) {
      return add(time, options.duration, row(y));
    });
  }

  /// The options, with `--check` if it was given.
  [[nodiscard]] hooke::RunOptions with_check(hooke::RunOptions options) const {
    if (checks_) options.check = hooke::PathCheck::measure;
    return options;
  }

  /// Sets the cause that is given if the run turns out to be long.
  void explain(const std::string& cause) { bar_->explain(cause); }

  /// Begins the CSV with a `#` line of these words.
  void state_format(std::string_view words) {
    if (writes_rows_) format_ = text("# ", words, "\n");
  }

  /// Has the last word on the figure.
  void arrange_plot(std::function<void(Figure&)> arrange) { arrange_ = std::move(arrange); }

  /// Takes a row. Returns false if it could not be written.
  bool add(double time, double duration, std::vector<double> row);

  /// A column of the last row.
  [[nodiscard]] double last(std::string_view column) const { return last_.at(place(column)); }

  /// Puts the files in place, and prints the summary with the run's own figures added.
  void finish(Report summary) { finish(std::move(summary), result_); }
  void finish(Report summary, const hooke::RunResult& result);

 private:
  struct Curve {
    Sketch sketch;
    std::size_t x, y;
    Trace trace{};
    Track track{};
  };

  [[nodiscard]] std::size_t place(std::string_view column) const;

  bool json_;
  bool checks_;
  bool writes_rows_;
  Destinations out_;
  hooke::CsvWriter csv_;
  std::optional<ProgressBar> bar_;
  std::vector<std::string> columns_;
  std::string title_;
  std::string subtitle_;
  std::string format_;
  std::function<void(Figure&)> arrange_;
  std::vector<Curve> curves_;
  std::vector<double> last_;
  hooke::RunResult result_;
};

}  // namespace common
