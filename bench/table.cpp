#include "table.hpp"

#include <iomanip>
#include <optional>
#include <ostream>
#include <span>
#include <sstream>

namespace hooke::bench {
namespace {

std::optional<double> time_of(const Row& row, const Entry& entry, const Times& times) {
  const auto time = times.find(row.name_of(entry));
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

std::string error(std::optional<double> share) {
  if (!share) return "–";
  std::ostringstream text;
  text << std::scientific << std::setprecision(1) << *share;
  return text.str();
}

}  // namespace

void write_table(std::ostream& out, const std::vector<Row>& rows, const Times& times) {
  out << "| Work | hooke | Energy error | Against | Its time | Its energy error | Ratio |\n"
         "|---|--:|--:|---|--:|--:|--:|\n";
  for (const Row& row : rows) {
    const Entry& own = row.entries.front();
    const std::optional<double> own_time = time_of(row, own, times);
    const std::string start =
        "| " + row.name + " | " + duration(own_time) + " | " + error(own.energy_error) + " | ";
    if (own_time && row.entries.size() == 1) out << start << "– | – | – | – |\n";
    for (const Entry& other : std::span(row.entries).subspan(1)) {
      const std::optional<double> time = time_of(row, other, times);
      if (!own_time && !time) continue;
      out << start << other.library << " | " << duration(time) << " | " << error(other.energy_error)
          << " | " << ratio(time, own_time) << " |\n";
    }
  }
  out << "\nCPU time in the fastest repetition, unless said. The ratio is its time over hooke's.\n";
}

}  // namespace hooke::bench
