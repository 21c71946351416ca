#include "phone/sweep/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace app {
namespace {

constexpr std::array<std::string_view, 7> statuses{
    "ok", "died", "cut_short", "refused", "left_domain", "energy_drift", "not_finite"};

/// The shortest text that reads back as the same number.
void append_cell(std::string& line, double value) {
  std::array<char, 32> digits{};
  line.append(digits.data(), std::to_chars(digits.data(), digits.data() + 32, value + 0.0).ptr);
  line += ',';
}

std::string_view take_cell(std::string_view& line) {
  const std::string_view cell = line.substr(0, line.find(','));
  line.remove_prefix(std::min(cell.size() + 1, line.size()));
  return cell;
}

}  // namespace

std::string sweep_head(const SweepJob& job) {
  std::string head =
      "# hooke-phone sweep format=" + std::to_string(job.format) + "\n" + job.comments;
  for (const std::string& key : job.keys) head.append(key).append(",");
  head += "eta,exchange_time,share_bounce,share_swing,share_rotation,share_coupling,status";
  return head + (job.format > 1 ? ",transfer\n" : "\n");
}

std::string sweep_line(const SweepJob& job, const SweepResult& result) {
  std::string line;
  for (const double value : job.point(result.index)) append_cell(line, value);
  if (result.failed()) {
    line.append(result.numbers.size(), ',');
  } else {
    for (const double value : result.numbers) append_cell(line, value);
  }
  line += result.status;
  if (job.format == 1) return line;
  line += ',';
  if (result.failed()) return line;
  append_cell(line, result.transfer);
  line.pop_back();
  return line;
}

std::optional<SweepResult> parse_sweep_line(const SweepJob& job, std::int64_t index,
                                            std::string_view line) {
  SweepResult result{.index = index};
  std::string_view rest = line;
  for (std::size_t i = 0; i < job.keys.size(); ++i) take_cell(rest);
  const auto take_number = [&](double& number) {
    const std::string_view cell = take_cell(rest);
    std::from_chars(cell.data(), cell.data() + cell.size(), number);
    return std::isfinite(number);
  };
  if (!std::ranges::all_of(result.numbers, take_number)) return std::nullopt;
  result.status = take_cell(rest);
  if (!take_number(result.transfer) || std::ranges::count(statuses, result.status) == 0 ||
      sweep_line(job, result) != line)
    return std::nullopt;
  return result;
}

}  // namespace app
