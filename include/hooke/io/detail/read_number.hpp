#pragma once

/// \file
/// `std::from_chars` for a double, also where the standard library lacks it, as libc++ 19 does.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <version>

namespace hooke::detail {

/// Reads decimal numbers only. `strtod` is given no decimal point, so the locale has no say.
inline std::from_chars_result read_number_portably(const char* first, const char* last,
                                                   double& value) {
  const char* at = first;
  const auto take = [&](char wanted) {
    const bool found = at != last && *at == wanted;
    if (found) ++at;
    return found;
  };
  const auto take_digits = [&] {
    const char* const from = at;
    at = std::find_if(at, last, [](char c) { return c < '0' || c > '9'; });
    return std::string(from, at);
  };
  const bool negative = take('-');
  std::string digits = take_digits();
  const std::string fraction = take('.') ? take_digits() : "";
  digits += fraction;
  if (digits.empty()) return {first, std::errc::invalid_argument};

  const char* end = at;
  long long exponent = 0;
  if (take('e') || take('E')) {
    const bool down = !take('+') && take('-');
    for (const char digit : take_digits()) {
      exponent = std::min(10 * exponent + (digit - '0'), 1LL << 40);
      end = at;
    }
    if (down) exponent = -exponent;
  }
  exponent -= std::ssize(fraction);
  const double size = std::strtod((digits + "e" + std::to_string(exponent)).c_str(), nullptr);
  if (std::isinf(size) || (size == 0 && digits.find_first_not_of('0') != std::string::npos))
    return {end, std::errc::result_out_of_range};
  value = negative ? -size : size;
  return {end, std::errc()};
}

inline std::from_chars_result read_number(const char* first, const char* last, double& value) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value);
#else
  return read_number_portably(first, last, value);
#endif
}

}  // namespace hooke::detail
