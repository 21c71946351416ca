#pragma once

#include <hooke/analysis/sweep.hpp>

#include "common/program.hpp"
#include "common/text.hpp"

namespace common {

/// Gives the SI unit of a key, whose spelling it may put right. Throws hooke::BadInput.
using UnitOf = std::function<std::string(std::string& key)>;

/// Reads `KEY=FROM:TO:COUNT`, whose ends may have units. Throws hooke::BadInput.
inline hooke::Axis read_axis(const std::string& typed, std::string_view example,
                             const UnitOf& unit_of) {
  const auto refuse = [&](const auto&... rule) {
    return hooke::BadInput("vary", text("vary is '", typed.substr(0, 80), "', but ", rule...));
  };
  // A key may hold any character.
  const std::size_t equals = typed.rfind('=');
  const std::size_t first = typed.find(':', equals);
  const std::size_t second = typed.rfind(':');
  if (equals == 0 || first == std::string::npos || first == second ||
      typed.find(':', first + 1) != second)
    throw refuse("must be KEY=FROM:TO:COUNT, as in ", example);

  std::string key = typed.substr(0, equals);
  const std::string unit = unit_of(key);
  const double count = hooke::parse_quantity("the count of " + key, typed.substr(second + 1), "");
  if (count < 1 || count > 1e9 || count != std::floor(count))
    throw refuse("its count must be a whole number from 1 to 1e9");
  return {key, hooke::parse_quantity(key, typed.substr(equals + 1, first - equals - 1), unit),
          hooke::parse_quantity(key, typed.substr(first + 1, second - first - 1), unit),
          static_cast<hooke::Index>(count)};
}

/// The grid of every `--vary`. Throws hooke::BadInput, also if there is none.
inline hooke::Grid read_grid(const Arguments& arguments, std::string_view example,
                             const UnitOf& unit_of) {
  std::vector<hooke::Axis> axes;
  for (const auto& [flag, value] : arguments.own) {
    if (flag == "vary") axes.push_back(read_axis(value, example, unit_of));
  }
  if (axes.empty())
    throw hooke::BadInput("vary", text("name what to vary, as in --vary ", example));
  return hooke::Grid(axes);
}

}  // namespace common
