#include "agreement.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ostream>
#include <span>

namespace hooke::bench {
namespace {

std::vector<double> outcome_of(const Row& row, const Entry& entry) {
  entry.job->run(row.count);
  return entry.job->outcome();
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

bool peers_agree(const std::vector<Row>& rows, std::ostream& log) {
  bool all = true;
  for (const Row& row : rows) {
    const std::vector<double> expected = outcome_of(row, row.entries.front());
    for (const Entry& peer : std::span(row.entries).subspan(1)) {
      const double gap = largest_gap(expected, outcome_of(row, peer));
      const bool agrees = gap <= peer.tolerance;
      log << row.name_of(peer) << (agrees ? " agrees" : " DISAGREES") << " with hooke: " << gap
          << " apart after a run of " << row.count << ", with " << peer.tolerance << " allowed\n";
      all = all && agrees;
    }
  }
  return all;
}

}  // namespace hooke::bench
