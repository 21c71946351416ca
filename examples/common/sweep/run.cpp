#include "common/sweep/run.hpp"

#include <fstream>
#include <hooke/core/error.hpp>
#include <iostream>

#include "common/output.hpp"
#include "common/partial_file.hpp"
#include "common/progress.hpp"
#include "common/sweep/csv.hpp"
#include "common/sweep/resume.hpp"
#include "common/sweep/summary.hpp"

namespace common {
namespace {

namespace fs = std::filesystem;
using Take = std::function<void(const SweepResult&)>;

/// Fails now if the file cannot be written. Holding it open instead would leave litter at a kill.
void check_writable(const fs::path& path) {
  if (PartialFile::suits(path)) const Output trial(path);
}

/// The file that holds the earlier rows, if any does: the partial one, or else the output.
fs::path resumed_file(const SweepFiles& files) {
  const fs::path partial = PartialFile::path_for(files.output);
  std::error_code unreadable;
  return exists(partial, unreadable) ? partial : files.output;
}

/// Where the rows go: a partial file, or straight to a stream that cannot be replaced.
class RowSink {
 public:
  /// Writes the head, or hands `take` the rows that a resumed file already has.
  RowSink(SweepJob job, const SweepFiles& files, const Take& take) : job_(std::move(job)) {
    if (PartialFile::suits(files.output)) {
      open_partial(files, take);
    } else if (files.resume) {
      throw hooke::BadInput("resume", "resume needs --output FILE, with a regular file");
    } else {
      direct_.emplace(files.output);
    }
    if (kept_.bytes == 0) write(sweep_head(job_));
  }

  [[nodiscard]] std::int64_t kept() const { return kept_.rows; }

  void write(const SweepResult& result) { write(sweep_line(job_, result) + '\n'); }

  void commit() { partial_ ? partial_->commit() : direct_->commit(); }

 private:
  void write(const std::string& text) {
    if (partial_) {
      partial_->append(text);
    } else if (!(direct_->stream() << text << std::flush)) {
      direct_->commit();  // Throws, with the cause.
    }
  }

  void open_partial(const SweepFiles& files, const Take& take) {
    check_writable(files.output);
    const fs::path source = resumed_file(files);
    const bool interrupted = source != files.output;
    // An old partial is locked before it is read; a new one is made only if nothing is refused.
    if (interrupted) partial_.emplace(files.output);
    if (files.resume && exists(source)) {
      kept_ = read_finished_rows(job_, source, take);
      std::cerr << "resuming: " << kept_.rows << " of " << job_.size << " rows kept from "
                << source.string() << '\n';
    } else if (interrupted) {
      std::cerr << "warning: starting " << source.string()
                << " over; --resume would have kept its rows\n";
    }
    if (!interrupted) partial_.emplace(files.output);
    partial_->start_from(source, kept_.bytes);
  }

  SweepJob job_;  ///< With the layout of the file
  std::optional<PartialFile> partial_;
  std::optional<Output> direct_;
  KeptRows kept_;
};

void run_rest(const SweepJob& job, const SweepFiles& files, SweepTeam& team, RowSink& sink,
              const Take& take) {
  // Rows on the terminal show the progress, and a bar would break into them.
  const bool show_bar = PartialFile::suits(files.output) || !output_is_terminal();
  const std::int64_t first = sink.kept();
  ProgressBar bar("sweeping", job.forecast(job.size - first), show_bar);
  bar.update(0);
  team.run(job, first, [&](const SweepResult& result) {
    sink.write(result);
    take(result);
    bar.update(static_cast<double>(result.index + 1 - first) /
               static_cast<double>(job.size - first));
  });
}

}  // namespace

std::string resumed_beginning(const SweepFiles& files, std::size_t bytes) {
  std::error_code missing;
  if (!files.resume || !is_regular_file(resumed_file(files), missing)) return {};
  std::string beginning(bytes, '\0');
  std::ifstream in(resumed_file(files), std::ios::binary);
  in.read(beginning.data(), static_cast<std::streamsize>(bytes));
  beginning.resize(static_cast<std::size_t>(in.gcount()));
  return beginning;
}

void run_sweep(const SweepJob& job, const SweepFiles& files, SweepTeam& team, SweepView& view) {
  team.agree(job);
  check_writable(files.plot);
  SweepJob written = job;
  written.layout = files.layout.value_or(job.layout);
  SweepSummary summary;
  const Take take = [&](const SweepResult& result) {
    summary.add(result);
    view.add(result);
  };

  RowSink sink(written, files, take);
  run_rest(job, files, team, sink, take);
  sink.commit();
  if (!files.plot.empty()) {
    Output plot(files.plot);
    view.draw(plot.stream());
    plot.commit();
  }
  summary.write(std::cerr, job, view, sink.kept());
  if (summary.failed() == job.size) throw hooke::NoAnswer("every point of the sweep failed");
}

}  // namespace common
