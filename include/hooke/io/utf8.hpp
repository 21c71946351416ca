#pragma once

/// \file
/// Text in UTF-8, from a file that an editor or a spreadsheet saved.

#include <algorithm>
#include <bit>
#include <string>

namespace hooke {
namespace detail {

/// Whether each lead byte has as many followers as it announces.
inline bool looks_like_utf8(std::string_view bytes) {
  int owed = 0;
  for (const char byte : bytes) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    if (ones > 4 || (ones == 1) != (owed > 0)) return false;
    owed = ones == 1 ? owed - 1 : std::max(ones - 1, 0);
  }
  return owed == 0;
}

/// By the name that iconv and a browser both know.
inline std::string encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) return "UTF-16BE";
  if (bytes.starts_with("\xFF\xFE") || bytes.substr(0, 2).ends_with('\0')) return "UTF-16LE";
  return looks_like_utf8(bytes) ? "UTF-8" : "WINDOWS-1252";
}

/// To UTF-8, with U+FFFD for what the encoding does not define. It is in `hooke::readers`.
std::string decode(std::string_view bytes, const std::string& encoding);

/// Without a byte order mark. If lines end in CR alone, that becomes LF.
inline std::string with_plain_lines(std::string utf8) {
  if (utf8.starts_with("\xEF\xBB\xBF")) utf8.erase(0, 3);
  if (utf8.find('\n') == std::string::npos) std::ranges::replace(utf8, '\r', '\n');
  return utf8;
}

}  // namespace detail

/// Reads UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. If lines end in
/// CR alone, that becomes LF. Link the CMake target `hooke::readers`.
inline std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const std::string encoding = detail::encoding_of(bytes);
  return detail::with_plain_lines(encoding == "UTF-8" ? std::string(bytes)
                                                      : detail::decode(bytes, encoding));
}

}  // namespace hooke
