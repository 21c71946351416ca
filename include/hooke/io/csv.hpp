#pragma once

/// \file
/// Rows of comma-separated values, at full precision in every locale.

#include <array>
#include <charconv>
#include <ostream>
#include <string>

namespace hooke {

/// Gathers a row cell by cell: `csv << time << "ok"; csv.end_row();`
class CsvWriter {
 public:
  /// The stream must outlive the writer.
  explicit CsvWriter(std::ostream& out) : out_(&out) {}

  CsvWriter& operator<<(double value) {
    std::array<char, 32> digits{};
    row_.append(digits.data(), std::to_chars(digits.data(), digits.data() + 32, value + 0.0).ptr);
    row_ += ',';
    return *this;
  }

  /// Quoted if it needs to be. Text that a spreadsheet would run as a formula gets an apostrophe
  /// before it.
  CsvWriter& operator<<(std::string_view words) {
    const std::string_view quote =
        words.find_first_of(",\"\r\n") == std::string_view::npos ? "" : "\"";
    row_ += quote;
    if (is_formula(words)) row_ += '\'';
    for (const char c : words) row_.append(c == '"' ? 2 : 1, c);
    row_ += quote;
    row_ += ',';
    return *this;
  }

  void end_row() {
    if (!row_.empty()) row_.pop_back();
    row_ += '\n';
    out_->write(row_.data(), static_cast<std::streamsize>(row_.size()));
    row_.clear();
  }

 private:
  static bool is_formula(std::string_view words) {
    const std::size_t first = words.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return false;
    const char c = words[first];
    const bool number = words.find_first_not_of(".0123456789", first + 1) == std::string_view::npos;
    return c == '=' || c == '@' || ((c == '+' || c == '-') && !number);
  }

  std::ostream* out_;
  std::string row_;
};

}  // namespace hooke
