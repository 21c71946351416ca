#include "validation/markdown.hpp"

#include <array>
#include <charconv>
#include <sstream>
#include <utility>

namespace validation {
namespace {

/// `style` is what `std::to_chars` takes after the value.
template <class... Style>
std::string printed(double value, Style... style) {
  std::array<char, 400> digits{};  // enough for any double written out in full
  char* const first = digits.data();
  return {first, std::to_chars(first, first + digits.size(), value, style...).ptr};
}

/// Breaks a paragraph into lines of at most 100 bytes.
std::string paragraph(const std::string& text) {
  std::istringstream words(text);
  std::string lines;
  std::string line;
  for (std::string word; words >> word; line += word) {
    if (line.size() + word.size() >= 100) lines += std::exchange(line, {}) + '\n';
    if (!line.empty()) line += ' ';
  }
  return lines + line + "\n\n";
}

/// The computed value is shown to a hundredth of its tolerance.
std::string table_line(const Row& row) {
  using enum std::chars_format;
  const auto [amount, in_percent] = row.allowed;
  const double margin = in_percent ? amount * std::abs(row.expected) / 100 : amount;
  const auto decimals = static_cast<int>(std::clamp(std::ceil(1.99 - std::log10(margin)), 0., 17.));
  // The last digits of a formula's value differ between platforms.
  const double expected = std::stod(printed(row.expected, general, 12));
  const std::string unit = in_percent ? "%" : "";
  return "| " + row.quantity + " | " + printed(expected, fixed) + " | " +
         printed(row.computed, fixed, decimals) + " | " + printed(row.error(), general, 2) + unit +
         (row.passes() ? "" : " **fails**") + " | " + printed(amount, general, 6) + unit + " |\n";
}

}  // namespace

std::string markdown(const Case& result) {
  std::string text = "## " + result.title + "\n\n" + paragraph(result.setup) +
                     paragraph("Source: " + result.source) +
                     "| Quantity | Expected | Computed | Error | Allowed |\n"
                     "|---|--:|--:|--:|--:|\n";
  for (const Row& row : result.rows) text += table_line(row);
  return text;
}

}  // namespace validation
