#include "phone/sweep/run.hpp"

#include <hooke/core/error.hpp>
#include <iostream>
#include <limits>

#include "common/output.hpp"
#include "common/partial_file.hpp"
#include "common/progress.hpp"
#include "phone/sweep/csv.hpp"
#include "phone/sweep/resume.hpp"
#include "phone/sweep/summary.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;
using common::PartialFile;
using Take = std::function<void(const SweepResult&)>;

/// Fails now if the file cannot be written. Holding it open instead would leave litter at a kill.
void check_writable(const fs::path& path) {
  if (PartialFile::suits(path)) const common::Output trial(path);
}

/// Where the rows go: a partial file, or straight to a stream that cannot be replaced.
class RowSink {
 public:
  /// Writes the head, or hands `take` the rows that a resumed file already has.
  RowSink(const SweepJob& job, const SweepFiles& files, const Take& take) {
    if (PartialFile::suits(files.output)) {
      open_partial(job, files, take);
    } else if (files.resume) {
      throw hooke::BadInput("resume", "resume needs --output FILE, with a regular file");
    } else {
      direct_.emplace(files.output);
    }
    if (kept_.bytes == 0) write(sweep_head(job));
  }

  [[nodiscard]] std::int64_t kept() const { return kept_.rows; }

  void write(const std::string& text) {
    if (partial_) {
      partial_->append(text);
    } else if (!(direct_->stream() << text << std::flush)) {
      direct_->commit();  // Throws, with the cause.
    }
  }

  void commit() { partial_ ? partial_->commit() : direct_->commit(); }

 private:
  void open_partial(const SweepJob& job, const SweepFiles& files, const Take& take) {
    check_writable(files.output);
    const fs::path path = PartialFile::path_for(files.output);
    std::error_code unreadable;
    const bool interrupted = exists(path, unreadable);
    // An old partial is locked before it is read; a new one is made only if nothing is refused.
    if (interrupted) partial_.emplace(files.output);
    const fs::path& source = interrupted ? path : files.output;
    if (files.resume && exists(source)) {
      kept_ = read_finished_rows(job, source, take);
      std::cerr << "resuming: " << kept_.rows << " of " << job.size << " rows kept from "
                << source.string() << '\n';
    } else if (interrupted) {
      std::cerr << "warning: starting " << path.string()
                << " over; --resume would have kept its rows\n";
    }
    if (!interrupted) partial_.emplace(files.output);
    partial_->start_from(source, kept_.bytes);
  }

  std::optional<PartialFile> partial_;
  std::optional<common::Output> direct_;
  KeptRows kept_;
};

void run_rest(const SweepJob& job, const SweepFiles& files, SweepTeam& team, RowSink& sink,
              const Take& take) {
  // Rows on the terminal show the progress, and a bar would break into them.
  const bool show_bar = PartialFile::suits(files.output) || !common::output_is_terminal();
  common::ProgressBar bar("sweeping");
  const std::int64_t first = sink.kept();
  if (show_bar) bar.update(0);
  team.run(job, first, [&](const SweepResult& result) {
    sink.write(sweep_line(job, result) + '\n');
    take(result);
    if (show_bar)
      bar.update(static_cast<double>(result.index + 1 - first) /
                 static_cast<double>(job.size - first));
  });
}

}  // namespace

void run_sweep(const SweepJob& job, const SweepFiles& files, SweepTeam& team) {
  team.agree(job);
  check_writable(files.plot);
  SweepSummary summary;
  common::HeatMap map(job.axes);
  const Take take = [&](const SweepResult& result) {
    summary.add(result);
    map.add(result.failed() ? std::numeric_limits<double>::quiet_NaN() : result.numbers[0]);
  };

  RowSink sink(job, files, take);
  run_rest(job, files, team, sink, take);
  sink.commit();
  if (!files.plot.empty()) {
    common::Output plot(files.plot);
    map.write_svg(plot.stream(), "How much energy changes hands",
                  hooke::detail::text("between bounce and swing, in the ", job.model, " model"),
                  "exchange η");
    plot.commit();
  }
  summary.write(std::cerr, job, sink.kept());
  if (summary.failed() == job.size) throw hooke::NoAnswer("every point of the sweep failed");
}

}  // namespace app
