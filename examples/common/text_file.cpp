#include "common/text_file.hpp"

#include <fstream>
#include <hooke/core/error.hpp>
#include <hooke/io/utf8.hpp>

#include "common/inputs.hpp"
#include "common/text.hpp"

namespace common {

std::string read_text_file(const std::filesystem::path& path, std::string_view kind,
                           std::size_t max_mebibytes) {
  const auto refuse = [&](const auto&... why) {
    return hooke::BadInput(kind, text(kind, " file ", path.string(), " ", why...));
  };
  note_input(path);
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::string block(std::size_t{1} << 16U, '\0'); file;) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > max_mebibytes << 20U)
      throw refuse("is larger than the limit of ", max_mebibytes, " MiB");
  }
  if (!file.is_open() || file.bad())
    throw refuse("cannot be read: ", std::generic_category().message(errno));
  return hooke::to_utf8(bytes);
}

}  // namespace common
