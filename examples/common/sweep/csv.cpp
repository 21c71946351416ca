#include "common/sweep/csv.hpp"

#include <algorithm>
#include <cmath>
#include <hooke/io/csv.hpp>
#include <sstream>

#include "common/text.hpp"

namespace common {
namespace {

constexpr std::array<std::string_view, 4> failures{"refused", "left_domain", "energy_drift",
                                                   "not_finite"};

std::string_view take_cell(std::string_view& line) {
  const std::string_view cell = line.substr(0, line.find(','));
  line.remove_prefix(std::min(cell.size() + 1, line.size()));
  return cell;
}

std::size_t before_status(const SweepLayout& layout) {
  return layout.columns.size() - layout.after_status;
}

}  // namespace

std::string SweepJob::named(std::int64_t index) const {
  std::string words;
  for (std::size_t i = 0; const double value : point(index)) {
    words += text(i > 0 ? " " : "", axes[i].name, "=", value);
    ++i;
  }
  return words;
}

std::string sweep_head(const SweepJob& job) {
  std::ostringstream head;
  head << text("# ", job.program, " sweep format=", job.layout.format, "\n", job.layout.comments);
  hooke::CsvWriter csv(head);
  for (const GridAxis& axis : job.axes) csv << axis.name;
  for (std::size_t i = 0; i <= job.layout.columns.size(); ++i) {
    if (i == before_status(job.layout)) csv << "status";
    if (i < job.layout.columns.size()) csv << job.layout.columns[i];
  }
  csv.end_row();
  return head.str();
}

std::string sweep_line(const SweepJob& job, const SweepResult& result) {
  std::ostringstream row;
  hooke::CsvWriter csv(row);
  for (const double value : job.point(result.index)) csv << value;
  for (std::size_t i = 0; i <= job.layout.columns.size(); ++i) {
    if (i == before_status(job.layout)) csv << result.status;
    if (i < job.layout.columns.size()) result.failed() ? csv << "" : csv << result.numbers[i];
  }
  csv.end_row();
  std::string line = row.str();
  line.pop_back();
  return line;
}

std::optional<SweepResult> parse_sweep_line(const SweepJob& job, std::int64_t index,
                                            std::string_view line) {
  SweepResult result{.index = index};
  std::string_view rest = line;
  for (std::size_t i = 0; i < job.axes.size(); ++i) take_cell(rest);
  for (std::size_t i = 0; i <= job.layout.columns.size(); ++i) {
    if (i == before_status(job.layout)) result.status = take_cell(rest);
    if (i == job.layout.columns.size()) break;
    const std::string_view cell = take_cell(rest);
    double& number = result.numbers.emplace_back();
    std::from_chars(cell.data(), cell.data() + cell.size(), number);
    if (!std::isfinite(number)) return std::nullopt;
  }
  if (std::ranges::count(failures, result.status) > 0) {
    result.numbers.clear();
  } else if (std::ranges::count(job.statuses, result.status, &SweepStatus::name) == 0) {
    return std::nullopt;
  }
  if (sweep_line(job, result) != line) return std::nullopt;
  return result;
}

}  // namespace common
