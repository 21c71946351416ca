#pragma once

#include <hooke/io/settings.hpp>

namespace rigs {

/// The text of a valid assembly file, with the changes that `--set` would make written into it.
/// Its comments and its order stay as they are.
std::string edited_text(std::string content, const hooke::Settings& changes);

}  // namespace rigs
