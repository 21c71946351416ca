#pragma once

/// \file
/// What a fit is told of one key.

#include <optional>
#include <string>

namespace hooke::phone {

/// How well the value that a key has in the setup is known.
struct Uncertainty {
  std::string key;
  std::optional<double> sigma{};  ///< In the key's unit. 0 holds it; with none, it is only a guess.
};

}  // namespace hooke::phone
