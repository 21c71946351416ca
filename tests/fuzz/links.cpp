// Any link is refused, or gives a setup whose own link reads back as the same setup.

#include <hooke/phone/link.hpp>

#include "require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace phone = hooke::phone;
  const auto rewritten = [](std::string_view link) {
    return phone::to_link(phone::setup_from({phone::parse_link(link)}));
  };
  std::string link;
  try {
    link = rewritten(fuzz::as_text(data, size));
  } catch (const hooke::Error&) {
    return 0;
  }
  fuzz::require(rewritten(link) == link);
  return 0;
}
