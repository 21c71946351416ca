#pragma once

// A parameter table as the page's controls want it, with an everyday unit for each row, and
// the settings that come back from them.

#include "bridge.hpp"

namespace web {

/// A unit that `hooke::parse_quantity` reads, in which the suggested values are easy to say.
inline std::string everyday_unit(std::string_view si, const hooke::Range& suggested) {
  const double size = std::max(std::abs(suggested.low), std::abs(suggested.high));
  if (si == "rad") return "°";
  if (si == "Pa" && size >= 1e9) return "GPa";
  if (si == "m" && size < 2) return size < 0.02 ? "mm" : "cm";
  if (si == "s" && size < 0.1) return "ms";
  if (si == "kg/m^3") return "kg/m³";
  if (si == "m/s^2") return "m/s²";
  if (si.starts_with("kg") && size < 1) return std::string(si.substr(1));
  if (si == "kg m^2") return "kg m²";
  if (si.starts_with("N m") && size < 0.1) return (size < 1e-3 ? "µ" : "m") + std::string(si);
  return std::string(si);
}

/// An array of the `Row` of src/shell/rows.ts.
template <hooke::Described Owner>
Json table() {
  return array_of(hooke::parameters<Owner>, [](const hooke::Parameter<Owner>& row) {
    const std::string unit = everyday_unit(row.unit, row.suggested);
    return Json::object({{"key", row.key},
                         {"help", row.help},
                         {"unit", unit},
                         {"si", row.unit},
                         {"scale", hooke::parse_quantity(row.key, "1 " + unit, row.unit)},
                         {"low", row.suggested.low},
                         {"high", row.suggested.high},
                         {"least", row.valid.low},
                         {"most", row.valid.high},
                         {"whole", row.value.whole},
                         {"optional", row.choices.empty() && !row.value.get(Owner{})},
                         {"choices", array_of(row.choices)}});
  });
}

/// `owner` with those of the request's settings that its table has. \throws hooke::BadInput
template <hooke::Described Owner>
Owner read(const Request& request, Owner owner = {}) {
  for (const hooke::Setting& setting : request.settings)
    static_cast<void>(hooke::set(owner, setting));
  return owner;
}

template <hooke::Described... Owners>
Json tables() {
  return array_of(std::array{table<Owners>()...});
}

/// The reply to `start`: the settings in force, and what the tab needs to know of the system.
template <hooke::Described... Owners>
Json started(const Json::object_t& facts, const Owners&... owners) {
  hooke::Settings all;
  (std::ranges::copy(hooke::settings_of(owners), std::back_inserter(all)), ...);
  return Json::object({{"settings", all}, {"facts", facts}});
}

}  // namespace web
