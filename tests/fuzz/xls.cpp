// Any bytes are read or refused as an .xls: as its records, and as the start of a sound file.

#include <hooke/core/error.hpp>

#include <hooke/src/readers/tables.hpp>
#include "require.hpp"
#include "support/workbook.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes = fuzz::as_text(data, size);
  const std::string sound = support::xls_file(bytes.substr(0, 50000));
  std::string scrambled = sound;  // Zeros leave the container as it was.
  for (std::size_t i = 0; i < std::min(size, sound.size()); ++i) {
    scrambled[i] = static_cast<char>(scrambled[i] ^ bytes[i]);
  }
  for (const std::string& file : {sound, scrambled}) {
    try {
      hooke::detail::Parts tables;
      hooke::detail::add_xls(file, tables);
    } catch (const hooke::BadInput& error) {
      fuzz::require(error.key() == "file");
    }
  }
  return 0;
}
