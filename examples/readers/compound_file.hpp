#pragma once

// Microsoft's compound file, which wraps an .xls workbook: streams in linked lists of sectors.

#include <cstdint>
#include <hooke/io/detail/text_encoding.hpp>

#include "readers/sheet_text.hpp"

namespace hooke::recording::detail {

/// \throws BadInput unless all of it is there.
inline std::string_view slice(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  if (at > bytes.size() || size > bytes.size() - at) throw damaged("it is damaged or cut short");
  return bytes.substr(at, size);
}

/// A little-endian number of `size` bytes.
inline std::uint64_t field(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; const char byte : slice(bytes, at, size)) {
    value |= std::uint64_t{static_cast<unsigned char>(byte)} << std::exchange(shift, shift + 8);
  }
  return value;
}

/// Sectors of one size, and the table that gives the next of each.
struct Sectors {
  static constexpr std::uint64_t none = 0xFFFFFFFA;  ///< This and higher numbers end a list.

  std::string_view bytes;
  std::uint64_t size;
  std::string links{};

  /// The last one may be short.
  [[nodiscard]] std::string_view at(std::uint64_t sector) const {
    return bytes.substr(slice(bytes, 0, sector * size + 1).size() - 1, size);
  }

  [[nodiscard]] std::string follow(std::uint64_t sector) const {
    std::string stream;
    for (; sector < none; sector = field(links, 4 * sector, 4)) {
      stream += at(sector);
      if (stream.size() > bytes.size()) throw damaged("its sectors form a loop");
    }
    return stream;
  }
};

/// The header lists the first 109 sectors of links. A linked list of its own names the rest.
inline Sectors main_sectors(std::string_view file) {
  const std::uint64_t size = field(file, 30, 2) == 12 ? 4096 : 512;
  Sectors sectors{file.substr(slice(file, 0, size).size()), size};
  std::string index(slice(file, 76, 436));
  for (std::uint64_t next = field(file, 68, 4); next < Sectors::none && index.size() < file.size();
       next = field(sectors.at(next), size - 4, 4)) {
    index += slice(sectors.at(next), 0, size - 4);
  }
  for (std::uint64_t i = 0; i < field(file, 44, 4) && sectors.links.size() < file.size(); ++i) {
    sectors.links += sectors.at(field(index, 4 * i, 4));
  }
  return sectors;
}

/// Empty if there is no stream of that name.
inline std::string compound_stream(std::string_view file, std::string_view name) {
  const Sectors sectors = main_sectors(file);
  const std::string directory = sectors.follow(field(file, 48, 4));
  for (std::size_t at = 0; at + 128 <= directory.size(); at += 128) {
    const std::string_view entry = slice(directory, at, 128);
    if (field(entry, 64, 2) != 2 * name.size() + 2 ||
        from_utf16(entry.substr(0, 2 * name.size()), false) != name) {
      continue;
    }
    const std::uint64_t first = field(entry, 116, 4);
    const std::uint64_t size = field(entry, 120, 4);
    if (size >= 4096) return std::string(slice(sectors.follow(first), 0, size));
    // Small streams share the root's, in small sectors.
    const std::string root = sectors.follow(field(directory, 116, 4));
    const Sectors small{root, 64, sectors.follow(field(file, 60, 4))};
    return std::string(slice(small.follow(first), 0, size));
  }
  return "";
}

}  // namespace hooke::recording::detail
