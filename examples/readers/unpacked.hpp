#pragma once

// Reads an export that its caller has unzipped, as the browser lab does. This needs neither
// libarchive nor pugixml, and so is no part of hooke::readers.

#include <hooke/recording/read_options.hpp>

namespace readers {

/// What the entries came from.
enum class Packing : unsigned char {
  none,      ///< One file of any kind but a zip
  archive,   ///< The files of a zip or a folder
  workbook,  ///< Its sheets, as text with tabs
};

struct Entry {
  std::string name;
  std::string_view bytes;
};

/// What `hooke::recording::open_recording` gives for the packed file. \throws hooke::BadInput
hooke::recording::Recording read_unpacked(Packing packing, std::span<const Entry> entries,
                                          const hooke::recording::ReadOptions& options);

}  // namespace readers
