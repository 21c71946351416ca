#pragma once

/// \file
/// From UTF-16 and Windows-1252 to UTF-8.

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

namespace hooke::detail {

inline void append_utf8(std::string& text, char32_t code) {
  unsigned more = 0;
  for (const char32_t least : {0x80U, 0x800U, 0x10000U}) more += code >= least ? 1 : 0;
  const unsigned lead = more == 0 ? 0 : 0xFF80U >> more;
  text += static_cast<char>(lead | code >> 6 * more);
  while (more-- > 0) text += static_cast<char>(0x80U | (code >> 6 * more & 0x3FU));
}

inline std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t i) -> char32_t {
    if (i + 1 >= bytes.size()) return 0;
    return 256U * static_cast<unsigned char>(bytes[big_endian ? i : i + 1]) +
           static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t code = unit(i);
    if ((code & 0xFC00U) == 0xD800 && (unit(i + 2) & 0xFC00U) == 0xDC00) {
      i += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(i) & 0x3FFU);
    }
    append_utf8(text, (code & ~0x7FFU) == 0xD800 ? U'\uFFFD' : code);
  }
  return text;
}

inline std::string from_windows_1252(std::string_view bytes) {
  // From 0x80 to 0x9F. The other bytes are their own code points.
  constexpr std::u16string_view own = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(own.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_utf8(text, code >= 0x80 && code < 0xA0 ? char32_t{own[code - 0x80]} : code);
  }
  return text;
}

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

}  // namespace hooke::detail
