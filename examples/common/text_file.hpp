#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace common {

/// A whole file as UTF-8, however an editor saved it. It is noted as an input. Throws
/// hooke::BadInput, with `kind` as its key, if the file cannot be read or is larger than the limit.
std::string read_text_file(const std::filesystem::path& path, std::string_view kind,
                           std::size_t max_mebibytes);

}  // namespace common
