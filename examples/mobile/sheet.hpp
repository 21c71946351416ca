#pragma once

/// \file
/// The data of the builder's sheet, in SI. It needs only hooke and nlohmann/json.

#include <hooke/mobile/checks.hpp>
#include <nlohmann/json.hpp>

#include "mobile/mobile_file.hpp"

namespace builder {

using Json = nlohmann::ordered_json;

/// The worst that a run has seen.
struct Trial {
  double duration = 0;           ///< s
  std::vector<double> tensions;  ///< N, the peak in each part's cord
  std::int64_t snaps = 0;        ///< How often a slack cord came taut
};

/// Those of the file, those at rest, and those that only the run gave.
std::vector<hooke::Warning> warnings_of(const MobileFile& file, const hooke::mobile::Plan& plan,
                                        const std::optional<Trial>& trial);

/// Every key of a parameter table that has a value: a number, or the name of a choice.
template <hooke::Described Owner>
Json json_of(const Owner& owner) {
  Json values = Json::object();
  for (const hooke::Parameter<Owner>& row : hooke::parameters<Owner>) {
    const std::optional<double> value = row.value.get(owner);
    if (!value) continue;
    Json& slot = values[std::string(row.key)] = *value;
    if (row.value.whole) slot = static_cast<std::int64_t>(*value);
    if (!row.choices.empty()) slot = row.choices[static_cast<std::size_t>(*value)];
  }
  if constexpr (requires { owner.colour; }) values["colour"] = owner.colour;
  return values;
}

/// docs/hooke-mobile.md lists the keys.
Json sheet_of(const MobileFile& file, const hooke::mobile::Plan& plan,
              const std::optional<Trial>& trial = {});

}  // namespace builder
