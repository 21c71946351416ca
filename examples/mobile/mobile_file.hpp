#pragma once

/// \file
/// The mobile file, which docs/formats.md describes. Reading it needs only hooke and toml++.

#include <hooke/mobile/design.hpp>
#include <hooke/mobile/plan.hpp>
#include <map>

namespace builder {

/// What a file says about a part, beyond its physics.
struct Entry {
  std::string material;  ///< The name of its stock or object; empty for a piece with none
  std::string cord;      ///< The name of its cord
  std::map<std::string, std::size_t> lines;  ///< Of each key; under the empty key, of the heading
};

struct MobileFile {
  std::string name;
  std::string title;               ///< By default, the name
  hooke::mobile::Design design{};  ///< In the file's order
  std::vector<Entry> entries{};    ///< Likewise
  hooke::mobile::Room room{};
  hooke::mobile::Catalogue catalogue{};  ///< With the file's changes
  std::vector<hooke::Warning> warnings{};
};

/// Reads UTF-8 text; `common::read_text_file` makes that of other encodings. Throws hooke::BadInput
/// with the name, the line and the cause. Whether the parts make a mobile is for `plan_of` to say.
MobileFile read_mobile(std::string_view text, const std::string& name);

/// The plan of the file's design in its room. Throws hooke::BadInput as `read_mobile` does.
hooke::mobile::Plan plan_of(const MobileFile& file);

}  // namespace builder
