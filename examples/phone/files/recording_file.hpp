#pragma once

#include <filesystem>
#include <hooke/phone/read_options.hpp>
#include <vector>

#include "common/program.hpp"

namespace app {

/// Opens delimited text, a zip, an unzipped folder, or an .xls or .xlsx workbook.
/// \throws hooke::BadInput, naming the file.
hooke::phone::Recording open_recording(const std::filesystem::path& path,
                                       const hooke::phone::ReadOptions& options = {});

/// The flags that settle what a file leaves in doubt, for a command's own list.
std::vector<common::Flag> recording_flags();

/// What those flags were given.
hooke::phone::ReadOptions read_options(const common::Arguments& arguments);

}  // namespace app
