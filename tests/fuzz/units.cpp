// Any text is refused, or gives a finite number that survives being written and read again.

#include <hooke/io/settings.hpp>

#include "require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string typed = fuzz::as_text(data, size);
  for (const char* unit : {"", "m", "rad/s", "kg/m^3", "N m s"}) {
    double value = 0;
    try {
      value = hooke::parse_quantity("key", typed, unit);
    } catch (const hooke::BadInput& error) {
      fuzz::require(error.key() == "key");
      continue;
    }
    fuzz::require(std::isfinite(value));
    fuzz::require(hooke::parse_quantity("key", hooke::format_number(value), unit) == value);
  }
  return 0;
}
