/// \file
/// hooke-bench: checks that the peers compute what hooke does, then times them side by side.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "agreement.hpp"
#include "curves.hpp"
#include "rows.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace hooke::bench {
namespace {

void print_help() {
  std::cout
      << "hooke-bench           check that the peers compute what hooke does, then time them\n"
         "  --check             only check\n"
         "  --curves            print each method's error and time, as CSV\n"
         "  --verbose           also print the check and Google Benchmark's own report\n"
         "The other flags are Google Benchmark's:\n\n";
  benchmark::PrintDefaultHelp();
}

/// Gives Google Benchmark our defaults, then the user's flags, which override them.
/// Returns false if it does not know a flag.
bool read_flags(const std::vector<std::string>& given) {
  // Static, because Google Benchmark keeps a pointer to the program's name.
  static std::vector<std::string> flags{
      "hooke-bench", "--benchmark_repetitions=4", "--benchmark_min_time=0.02",
      "--benchmark_enable_random_interleaving=true", "--benchmark_display_aggregates_only=true"};
  flags.insert(flags.end(), given.begin(), given.end());
  std::vector<char*> argv(flags.size());
  std::ranges::transform(flags, argv.begin(), [](std::string& flag) { return flag.data(); });
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data(), print_help);
  return !benchmark::ReportUnrecognizedArguments(argc, argv.data());
}

int run(std::vector<std::string> flags) {
  if (std::erase(flags, "--curves") > 0) {
    write_curves(std::cout, peers());
    return 0;
  }
  const bool check_only = std::erase(flags, "--check") > 0;
  const bool verbose = std::erase(flags, "--verbose") > 0;
  if (!read_flags(flags)) return 2;

  std::vector<Row> rows = make_rows(peers());
  if (check_only) std::erase_if(rows, std::not_fn(has_comparison));
  std::ostringstream log;
  const bool agree = peers_agree(rows, log);
  if (check_only || verbose || !agree) std::cerr << log.str();
  if (!agree) {
    std::cerr << "hooke-bench: a peer does not compute what hooke does, so nothing was timed\n";
    return 1;
  }
  if (check_only) return 0;

  // A format for programs is asked for to be read, and must have the standard output to itself.
  const bool plain = report_is_plain_text();
  const Times times = time_rows(rows, verbose || !plain);
  if (!times.empty()) write_table(plain ? std::cout : std::cerr, rows, times);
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
