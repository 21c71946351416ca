#include "agreement.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ostream>
#include <span>

namespace hooke::bench {
namespace {

/// Examines the job, and keeps its energy error.
std::vector<double> outcome_of(Entry& entry) {
  Findings findings = entry.job->examine();
  entry.energy_error = findings.energy_error;
  return std::move(findings.outcome);
}

/// Infinite if the two differ in size, are empty or hold a NaN.
double largest_gap(const std::vector<double>& a, const std::vector<double>& b) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (a.empty() || a.size() != b.size()) return infinity;
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double gap = std::abs(a[i] - b[i]);
    if (std::isnan(gap)) return infinity;
    largest = std::max(largest, gap);
  }
  return largest;
}

}  // namespace

bool has_comparison(const Row& row) {
  return std::ranges::any_of(row.entries, [](const Entry& e) { return e.tolerance.has_value(); });
}

bool peers_agree(std::vector<Row>& rows, std::ostream& log) {
  bool all = true;
  for (Row& row : rows) {
    const std::vector<double> expected = outcome_of(row.entries.front());
    for (Entry& peer : std::span(row.entries).subspan(1)) {
      const double gap = largest_gap(expected, outcome_of(peer));
      if (!peer.tolerance) continue;
      const bool agrees = gap <= *peer.tolerance;
      log << row.name_of(peer) << (agrees ? " agrees" : " DISAGREES") << " with hooke: " << gap
          << " apart, with " << *peer.tolerance << " allowed\n";
      all = all && agrees;
    }
  }
  return all;
}

}  // namespace hooke::bench
