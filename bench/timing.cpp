#include "timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>

namespace hooke::bench {
namespace {

/// The reporter that the flags ask for. Google Benchmark owns it.
benchmark::BenchmarkReporter& display() {
  static benchmark::BenchmarkReporter* const reporter = benchmark::CreateDefaultDisplayReporter();
  return *reporter;
}

/// Keeps each benchmark's fastest time and, if verbose, passes everything on to the display.
class FastestReporter final : public benchmark::BenchmarkReporter {
 public:
  explicit FastestReporter(bool verbose) : verbose_(verbose) {}

  bool ReportContext(const Context& context) override {
    return !verbose_ || display().ReportContext(context);
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    if (verbose_) display().ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "min") continue;
      const bool wall = run.run_name.time_type == "real_time";
      const double time = (wall ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime()) /
                          benchmark::GetTimeUnitMultiplier(run.time_unit);
      double& fastest = times_.try_emplace(run.run_name.function_name, time).first->second;
      fastest = std::min(fastest, time);
    }
  }

  void Finalize() override {
    if (verbose_) display().Finalize();
  }

  [[nodiscard]] const Times& times() const { return times_; }

 private:
  bool verbose_;
  Times times_;
};

double minimum(const std::vector<double>& values) { return std::ranges::min(values); }

}  // namespace

Times time_rows(const std::vector<Row>& rows, bool verbose) {
  for (const Row& row : rows) {
    for (const Entry& entry : row.entries) {
      const auto measure = [&entry](benchmark::State& state) {
        while (state.KeepRunningBatch(entry.units)) {
          entry.job->run();
          benchmark::ClobberMemory();
        }
      };
      auto* timed = benchmark::RegisterBenchmark(row.name_of(entry).c_str(), measure);
      timed->ComputeStatistics("min", minimum);
      // A job may hand its work to another thread, so the CPU time is the whole process's.
      row.clock == Clock::wall ? timed->UseRealTime() : timed->MeasureProcessCPUTime();
    }
  }
  FastestReporter reporter(verbose);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  return reporter.times();
}

bool report_is_plain_text() {
  return dynamic_cast<benchmark::ConsoleReporter*>(&display()) != nullptr;
}

}  // namespace hooke::bench
