#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace common {

/// Joins words and numbers into a message. Numbers have six digits, whatever the locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream joined;
  joined.imbue(std::locale::classic());
  (joined << ... << parts);
  return joined.str();
}

}  // namespace common
