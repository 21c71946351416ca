#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string_view>

#include "common/text_file.hpp"

namespace common {

/// The most parts of a dotted key, and the deepest that brackets and braces may nest.
inline constexpr int max_toml_nesting = 64;

/// Parses UTF-8 text. Throws hooke::BadInput, with `kind` as its key and `name` and the line in its
/// message, if the text is not TOML or nests past the limit.
toml::table parse_toml(std::string_view content, std::string_view name, std::string_view kind);

/// Reads a file with `read_text_file`, and parses it.
inline toml::table read_toml_file(const std::filesystem::path& path, std::string_view kind,
                                  std::size_t max_mebibytes) {
  return parse_toml(read_text_file(path, kind, max_mebibytes), path.string(), kind);
}

}  // namespace common
