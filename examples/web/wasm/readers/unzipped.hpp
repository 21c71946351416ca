#pragma once

// hooke::readers for the browser, where the page does what libarchive, pugixml and iconv would.

#include <hooke/recording/read_options.hpp>

namespace web {

/// Names and bytes.
using Files = std::vector<std::pair<std::string, std::string>>;

/// What `hooke::recording::open_recording` gives for the file that src/recording/unpack.ts unpacked
/// into these, with its `packing`. \throws hooke::BadInput
hooke::recording::Recording read_unzipped(const Files& files, std::string_view packing,
                                          const hooke::recording::ReadOptions& options);

}  // namespace web
