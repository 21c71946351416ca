#include "mobile/table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

namespace builder {
namespace {

/// How many characters there are in UTF-8 text.
std::size_t characters(std::string_view words) {
  return static_cast<std::size_t>(
      std::ranges::count_if(words, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

}  // namespace

std::string fixed(double value, int decimals) {
  std::array<char, 400> digits{};
  std::string number(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                                  value, std::chars_format::fixed, decimals)
                                        .ptr);
  if (number.starts_with('-') && number.find_first_not_of("-0.") == std::string::npos)
    number.erase(0, 1);
  return number;
}

std::string brief(double value) {
  const double decimals = std::clamp(3 - std::floor(std::log10(std::abs(value))), 0.0, 12.0);
  std::string number = fixed(value, static_cast<int>(decimals));
  if (decimals > 0) number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  return number;
}

void Table::write(std::ostream& out, std::string_view heading, std::string_view note) const {
  if (rows_.empty()) return;
  std::vector<std::size_t> widths;
  std::vector<std::string> titles, units;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    std::size_t width = 0;
    for (const auto& row : rows_) width = std::max(width, characters(row.at(i)));
    const auto& [title, unit] = columns_[i];
    widths.push_back(width == 0 ? 0 : std::max({width, characters(title), characters(unit)}));
    titles.push_back(title);
    units.push_back(unit);
  }
  const auto write_row = [&](const std::vector<std::string>& row) {
    std::string line;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string gap(widths[i] - characters(row[i]), ' ');
      line.append("  ").append(columns_[i].unit.empty() ? row[i] + gap : gap + row[i]);
    }
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  };
  out << heading << '\n';
  write_row(titles);
  write_row(units);
  for (const auto& row : rows_) write_row(row);
  write_wrapped(out, note);
  out << '\n';
}

void write_wrapped(std::ostream& out, std::string_view words, std::string_view lead) {
  const std::size_t room = 88 - lead.size();
  for (std::string start(lead); !words.empty(); start.assign(lead.size(), ' ')) {
    const std::string_view line =
        words.substr(0, words.size() > room ? words.rfind(' ', room) : words.size());
    out << start << line << '\n';
    words.remove_prefix(std::min(line.size() + 1, words.size()));
  }
}

}  // namespace builder
