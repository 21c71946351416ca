/// \file
/// hooke-bench: checks that the peers compute what hooke does, then times them side by side.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "agreement.hpp"
#include "rows.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace hooke::bench {
namespace {

void print_help() {
  std::cout << "hooke-bench --check   only check that the peers compute what hooke does\n"
               "hooke-bench [FLAG...] check, then time them; the flags are Google Benchmark's:\n\n";
  benchmark::PrintDefaultHelp();
}

/// Gives Google Benchmark our defaults, then the user's flags, which override them.
/// Returns false if it does not know a flag.
bool read_flags(const std::vector<std::string>& given) {
  // Static, because Google Benchmark keeps a pointer to the program's name.
  static std::vector<std::string> flags{
      "hooke-bench", "--benchmark_repetitions=15", "--benchmark_min_time=0.05",
      "--benchmark_enable_random_interleaving=true", "--benchmark_display_aggregates_only=true"};
  flags.insert(flags.end(), given.begin(), given.end());
  std::vector<char*> argv(flags.size());
  std::ranges::transform(flags, argv.begin(), [](std::string& flag) { return flag.data(); });
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data(), print_help);
  return !benchmark::ReportUnrecognizedArguments(argc, argv.data());
}

int run(std::vector<std::string> flags) {
  const bool check_only = std::erase(flags, "--check") > 0;
  if (!read_flags(flags)) return 2;

  const std::vector<Peer> found = peers();
  const std::vector<Row> rows = make_rows(found);
  if (!peers_agree(rows, std::cerr)) {
    std::cerr << "hooke-bench: a peer does not compute what hooke does, so nothing was timed\n";
    return 1;
  }
  if (check_only) return 0;

  const Times times = time_rows(rows);
  if (!times.empty()) {
    write_table(report_is_plain_text() ? std::cout : std::cerr, rows, found, times);
  }
  benchmark::Shutdown();
  return 0;
}

}  // namespace
}  // namespace hooke::bench

int main(int argc, char** argv) {
  try {
    return hooke::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "hooke-bench: " << error.what() << '\n';
    return 1;
  }
}
