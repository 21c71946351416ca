// UTF-16 and Windows-1252, by the browser's TextDecoder.

#include <hooke/io/utf8.hpp>

/// Returns how many bytes it wrote, of at most three for each that it read. Defined in page.js.
extern "C" std::size_t hooke_decode(const char* bytes, std::size_t size, const char* encoding,
                                    char* utf8);

std::string hooke::detail::decode(std::string_view bytes, const std::string& encoding) {
  std::string utf8(3 * bytes.size(), '\0');
  utf8.resize(hooke_decode(bytes.data(), bytes.size(), encoding.c_str(), utf8.data()));
  return utf8;
}
