#pragma once

#include <hooke/core/parameter.hpp>

namespace support {

/// An aggregate with one parameter of each kind.
struct Bob {
  enum class Line : unsigned char { rod, soft_string };
  static constexpr std::array<std::string_view, 2> lines{"rod", "soft_string"};

  double mass = 1;
  int count = 2;
  std::optional<double> angle{};
  Line line = Line::rod;
};

}  // namespace support

template <>
inline constexpr auto hooke::parameters<support::Bob> =
    std::to_array<hooke::Parameter<support::Bob>>({
        {"mass", hooke::member<&support::Bob::mass>, "kg", hooke::above(0, 100), {1, 2}, ""},
        {"count", hooke::member<&support::Bob::count>, "", {1, 9}, {1, 3}, ""},
        {"angle", hooke::member<&support::Bob::angle>, "rad", {-1, 1}, {0, 1}, ""},
        {"line", hooke::member<&support::Bob::line>, support::Bob::lines, ""},
    });
