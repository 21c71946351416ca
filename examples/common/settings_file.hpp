#pragma once

#include <filesystem>
#include <hooke/io/settings.hpp>

namespace common {

/// Reads a TOML file of `key = value` lines. A value is a number, or a string that holds a name or
/// a number with a unit. Tables such as `[spring]` only group the lines for the reader.
/// Throws hooke::BadInput, with `flag` as its key, if the file cannot be read, is not such TOML, or
/// holds no settings.
hooke::Settings read_settings_file(const std::filesystem::path& path, std::string_view flag);

}  // namespace common
