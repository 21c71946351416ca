#include "table.hpp"

#include <algorithm>
#include <iomanip>
#include <optional>
#include <ostream>
#include <sstream>

namespace hooke::bench {
namespace {

std::optional<double> time_of(const Row& row, const std::string& library, const Times& times) {
  const auto entry = std::ranges::find(row.entries, library, &Entry::library);
  if (entry == row.entries.end()) return std::nullopt;
  const auto time = times.find(row.name_of(*entry));
  return time == times.end() ? std::nullopt : std::optional(time->second);
}

/// Three significant digits, for a value from 1 to 1000.
std::string rounded(double value) {
  std::ostringstream text;
  const int decimals = (value < 10 ? 1 : 0) + (value < 100 ? 1 : 0);
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string duration(std::optional<double> seconds) {
  if (!seconds) return "–";
  if (*seconds < 1e-6) return rounded(*seconds * 1e9) + " ns";
  if (*seconds < 1e-3) return rounded(*seconds * 1e6) + " µs";
  if (*seconds < 1) return rounded(*seconds * 1e3) + " ms";
  return rounded(*seconds) + " s";
}

std::string ratio(std::optional<double> peer, std::optional<double> own) {
  return peer && own ? rounded(*peer / *own) + "×" : "–";
}

}  // namespace

void write_table(std::ostream& out, const std::vector<Row>& rows, const std::vector<Peer>& peers,
                 const Times& times) {
  out << "\nCPU time in the fastest repetition:\n\n| Work | hooke |";
  for (const Peer& peer : peers) out << ' ' << peer.name << " | " << peer.name << " / hooke |";
  out << "\n|---|--:|";
  for (std::size_t i = 0; i < peers.size(); ++i) out << "--:|--:|";
  out << '\n';
  for (const Row& row : rows) {
    const auto timed = [&](const Entry& entry) { return times.contains(row.name_of(entry)); };
    if (std::ranges::none_of(row.entries, timed)) continue;
    const std::optional<double> own = time_of(row, row.entries.front().library, times);
    out << "| " << row.name << " | " << duration(own) << " |";
    for (const Peer& peer : peers) {
      const std::optional<double> time = time_of(row, peer.name, times);
      out << ' ' << duration(time) << " | " << ratio(time, own) << " |";
    }
    out << '\n';
  }
}

}  // namespace hooke::bench
