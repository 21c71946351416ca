#pragma once

/// \file
/// Text in UTF-8, from a file in whichever encoding an editor or a spreadsheet saved it.

#include <hooke/io/detail/text_encoding.hpp>

namespace hooke {

/// Reads UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. If lines end in
/// CR alone, that becomes LF.
inline std::string to_utf8(std::string_view bytes) {
  std::string text;
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) {
    text = detail::from_utf16(bytes, true);
  } else if (bytes.starts_with("\xFF\xFE") || bytes.substr(0, 2).ends_with('\0')) {
    text = detail::from_utf16(bytes, false);
  } else {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    text = detail::looks_like_utf8(bytes) ? std::string(bytes) : detail::from_windows_1252(bytes);
  }
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace hooke
