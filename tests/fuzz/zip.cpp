// Any bytes are read or refused as a zip. They are also read as the files in one, which a fuzzer
// could not reach past the checksums: each is a name on a line of its own, and ends at a form feed.

#include <hooke/recording/read.hpp>
#include <hooke/src/readers/tables.hpp>

#include "require.hpp"

namespace {

template <class Read>
void read_or_refuse(const Read& read) {
  try {
    hooke::detail::Parts tables{.most = 1'000'000};
    read(tables);
    static_cast<void>(hooke::recording::detail::read_tables(tables.all, {}));
  } catch (const hooke::BadInput& error) {
    fuzz::require(!error.key().empty());
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using hooke::detail::Parts;
  const std::string bytes = fuzz::as_text(data, size);
  read_or_refuse([&](Parts& tables) { add_zip(bytes, tables); });

  Parts files;
  std::istringstream in(bytes);
  for (std::string name, text; std::getline(in, name) && std::getline(in, text, '\f');)
    files.all.push_back({name, text});
  read_or_refuse([&](Parts& tables) { add_xlsx(files, tables); });
  read_or_refuse([&](Parts& tables) { tables = files; });
  return 0;
}
