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

/// Passes everything on to the display, and keeps each benchmark's fastest time.
class FastestReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return display().ReportContext(context); }

  void ReportRuns(const std::vector<Run>& runs) override {
    display().ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "min") continue;
      const double time =
          run.GetAdjustedCPUTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
      double& fastest = times_.try_emplace(run.run_name.function_name, time).first->second;
      fastest = std::min(fastest, time);
    }
  }

  void Finalize() override { display().Finalize(); }

  [[nodiscard]] const Times& times() const { return times_; }

 private:
  Times times_;
};

double minimum(const std::vector<double>& values) { return std::ranges::min(values); }

}  // namespace

Times time_rows(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    for (const Entry& entry : row.entries) {
      const auto measure = [&row, &entry](benchmark::State& state) {
        while (state.KeepRunningBatch(row.count)) {
          entry.job->run(row.count);
          benchmark::ClobberMemory();
        }
      };
      benchmark::RegisterBenchmark(row.name_of(entry).c_str(), measure)
          ->ComputeStatistics("min", minimum);
    }
  }
  FastestReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  return reporter.times();
}

bool report_is_plain_text() {
  return dynamic_cast<benchmark::ConsoleReporter*>(&display()) != nullptr;
}

}  // namespace hooke::bench
