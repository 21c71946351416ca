// Any bytes are read or refused as Sensor Logger's JSON.

#include <hooke/src/readers/tables.hpp>
#include "require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    hooke::detail::Parts tables;
    add_json(fuzz::as_text(data, size), tables);
  } catch (const hooke::BadInput& error) {
    fuzz::require(error.key() == "file");
  }
  return 0;
}
