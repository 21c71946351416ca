#pragma once

/// \file
/// Words, and the limits on how much text is read.

#include <hooke/core/error.hpp>
#include <span>

namespace hooke::detail {

inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

/// In lower case, without what joins words: `Lin_Acc` and `lin acc` are `linacc`.
inline std::string squeezed(std::string_view name) {
  std::string result = lowered(name);
  std::erase_if(result,
                [](char c) { return std::string_view(" _-.()[]").find(c) != std::string::npos; });
  return result;
}

using Words = std::initializer_list<std::string_view>;

inline bool mentions(std::string_view text, Words words) {
  return std::ranges::any_of(words,
                             [&](auto word) { return text.find(word) != std::string_view::npos; });
}

inline bool is_among(std::string_view text, Words words) {
  return std::ranges::find(words, text) != words.end();
}

/// Whether Sensor Logger gives this name to a stream of the phone's own motion sensors.
inline bool is_sensor_loggers_own(std::string_view stream) {
  return is_among(stream, {"accelerometer", "totalacceleration", "gyroscope", "gravity"});
}

inline std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\"'") {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Replaces the first of each pair by the second.
inline std::string respelled(
    std::string result, std::span<const std::pair<std::string_view, std::string_view>> spellings) {
  for (const auto& [fancy, simple] : spellings) {
    for (std::size_t at = 0; (at = result.find(fancy, at)) != std::string::npos;) {
      result.replace(at, fancy.size(), simple);
    }
  }
  return result;
}

/// Trims the text, and spells typographic signs and spaces in ASCII.
inline std::string plain(std::string_view typed) {
  static constexpr auto spellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"\u2212", "-"},
                                                                    {"\u00a0", " "},
                                                                    {"\u202f", " "},
                                                                    {"\u2009", " "},
                                                                    {"·", " "},
                                                                    {"º", "°"},
                                                                    {"˚", "°"},
                                                                    {"²", "^2"},
                                                                    {"³", "^3"}});
  std::string result = respelled(std::string(typed), spellings);
  result.erase(result.find_last_not_of(" \t\r\n") + 1);
  return result.erase(0, result.find_first_not_of(" \t\r\n"));
}

/// Text from a file, short and harmless enough for a message.
inline std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // whole letters
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return "'" + shown + (size < text.size() ? "…'" : "'");
}

inline constexpr std::size_t most_columns = 1000;
inline constexpr std::size_t most_rows = 10'000'000;
inline constexpr std::size_t most_bytes = 1'000'000'000;
inline constexpr std::size_t most_title_lines = 1000;

/// A file of an archive or folder, or a sheet of a workbook. A lone file has no name.
struct Part {
  std::string name;
  std::string bytes;  ///< Of a table, in UTF-8
};

/// \throws BadInput past the limits.
inline void require_size(std::size_t bytes, std::size_t lines = 0) {
  if (bytes > most_bytes) throw BadInput("file", "it holds more than the limit of 1 GB of data");
  if (lines > most_rows + most_title_lines) {
    throw BadInput("file", "it has more than the limit of 10 million rows");
  }
}

inline std::size_t count_lines(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

/// The rest of a stream. \throws BadInput as soon as it passes a limit.
std::string read_all(auto& in) {
  std::string bytes;
  std::string block(std::size_t{1} << 16U, '\0');
  for (std::size_t lines = 0; in.read(block.data(), std::ssize(block)).gcount() > 0;) {
    const std::string_view got(block.data(), static_cast<std::size_t>(in.gcount()));
    lines += count_lines(got);
    require_size(bytes.size() + got.size(), lines);
    bytes += got;
  }
  if (in.bad() || !in.eof()) throw BadInput("file", "it cannot be read");
  return bytes;
}

}  // namespace hooke::detail
