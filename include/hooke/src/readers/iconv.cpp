// UTF-16 and Windows-1252, by iconv.

#include <iconv.h>

#include <hooke/core/error.hpp>
#include <hooke/io/utf8.hpp>

std::string hooke::detail::decode(std::string_view bytes, const std::string& encoding) {
  std::string utf8(3 * bytes.size(), '\0');
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (converter == reinterpret_cast<iconv_t>(-1))  // NOLINT: that is how iconv says no.
    throw BadInput("file", "this system's iconv cannot read " + encoding + "; save it as UTF-8");
  char* from = const_cast<char*>(bytes.data());  // NOLINT: iconv only reads it.
  char* to = utf8.data();
  std::size_t left = bytes.size();
  std::size_t room = utf8.size();
  const std::size_t unit = encoding.starts_with("UTF-16") ? 2 : 1;
  while (iconv(converter, &from, &left, &to, &room) == std::size_t(-1) && left >= unit) {
    to = std::copy_n("\uFFFD", 3, to);
    room -= 3;
    from += unit;
    left -= unit;
  }
  iconv_close(converter);
  utf8.resize(utf8.size() - room);
  return utf8;
}
