#pragma once

/// \file
/// What a column's heading says: `Time (s)`, `Beschleunigung x (m/s²)`, `gFy`, `gyro_z [deg/s]`.
/// A unit and a lone x, y or z read the same in every language, so they count for more than words.

#include <hooke/io/detail/delimited_text.hpp>
#include <hooke/recording/read_options.hpp>

namespace hooke::recording::detail {

using namespace hooke::detail;

inline constexpr double unit_g = 9.80665;  ///< m/s²

enum class Measure : unsigned char { unnamed, time, acceleration, rotation, other };

struct Heading {
  std::string stem;  ///< Squeezed, without the axis and the unit
  std::optional<std::size_t> axis;
  Measure measure = Measure::unnamed;
  std::optional<double> scale;  ///< From its unit to SI
  std::string unit;             ///< As written, in lower case
  std::string run;              ///< Such as `Run #2` or `Latest`
};

/// What a squeezed name speaks of, be it a column's or a file's.
inline Measure measure_named(std::string_view name) {
  if (mentions(name, {"magnet", "orient", "attitude", "quatern", "vector", "position", "angle",
                      "fft", "correl", "bias"}) ||
      is_among(name, {"b", "m", "mag", "v"})) {
    return Measure::other;
  }
  if (mentions(name, {"gyr", "giro", "rotat", "angular", "omega", "ω", "winkelgeschw"}) ||
      is_among(name, {"w", "rot"})) {
    return Measure::rotation;
  }
  if (mentions(name, {"acc", "acel", "beschl", "versnel", "gforce"}) ||
      is_among(name, {"a", "gf", "lin"})) {
    return Measure::acceleration;
  }
  // The system's estimate of gravity alone has an accelerometer's unit and size.
  return mentions(name, {"gravi", "graved", "schwerkraft"}) ? Measure::other : Measure::unnamed;
}

inline bool says_linear(std::string_view name) {
  return mentions(name, {"linea", "linéa", "linacc", "user", "without", "ohne"}) || name == "lin";
}

/// What a unit in lower case measures, and its size in SI.
inline std::pair<Measure, double> measure_of_unit(std::string_view unit) {
  if (is_among(unit, {"s", "secs", "seconds", "seg", "sek", "с", "秒"})) return {Measure::time, 1};
  if (is_among(unit, {"msec", "millis", "milliseconds"})) return {Measure::time, 1e-3};
  if (is_among(unit, {"usec", "micros", "microseconds"})) return {Measure::time, 1e-6};
  if (unit == "ns") return {Measure::time, 1e-9};
  if (unit == "g") return {Measure::acceleration, unit_g};
  if (is_among(unit, {"mg", "milli-g", "millig"})) return {Measure::acceleration, unit_g / 1000};
  if (unit == "dps") return {Measure::rotation, degrees(1)};
  // The last is m/s² after UTF-8 was taken for Windows-1252.
  if (is_among(unit, {"м/с^2", "m/s/s", "ms^-2", "ms-2", "m s-2", "m/sÂ^2"})) {
    return {Measure::acceleration, 1};
  }
  if (unit == "рад/с") return {Measure::rotation, 1};
  if (const auto known = unit.empty() ? std::nullopt : parse_unit(unit)) {
    const double scale = shift_decimal(known->factor, known->decade);
    if (known->powers == std::array{0, 0, 1, 0}) return {Measure::time, scale};
    if (known->powers == std::array{1, 0, -2, 0}) return {Measure::acceleration, scale};
    if (known->powers == std::array{0, 0, -1, 1}) return {Measure::rotation, scale};
  }
  return {Measure::other, 1};
}

/// Cuts the unit off a name: `a (m/s^2)`, `a [g]`, `t in s`, `t / s`, `time_ms`.
inline std::string take_unit(std::string& name) {
  std::string unit;
  if (const std::size_t open = name.find_last_of("(["); open != std::string::npos) {
    unit = lowered(trimmed(std::string_view(name).substr(open + 1), " )]"));
    if (is_among(unit, {"x", "y", "z"})) return "";
    name.erase(open);
    if (is_among(unit, {"raw", "lsb", "count", "counts", "adc"})) return "";
    return unit;
  }
  for (std::size_t at = 0; (at = name.find_first_of(" _/", at + 1)) != std::string::npos;) {
    unit = lowered(std::string_view(name).substr(at + 1));
    std::ranges::replace(unit, '_', '/');
    if (unit.starts_with("in ") || unit.starts_with("in/")) unit.erase(0, 3);
    unit = trimmed(unit, " /");
    if (measure_of_unit(unit).first != Measure::other) {
      name.erase(at);
      return unit;
    }
  }
  return "";
}

/// Cuts the run off a lab logger's heading: `Time (s) Run #2`, or `Run 2: Time (s)`.
inline std::string take_run(std::string& name) {
  const std::size_t open = name.find_first_of("([");
  const std::size_t close = name.find_last_of(")]");
  const std::size_t colon = name.find(':');
  std::string run;
  if (colon < open && open != std::string::npos &&
      !trimmed(name.substr(colon + 1, open - colon - 1)).empty() &&
      measure_named(squeezed(name.substr(0, colon))) == Measure::unnamed) {
    run = trimmed(std::string_view(name).substr(0, colon));
    name.erase(0, name.find_first_not_of(' ', colon + 1));
  } else if (close != std::string::npos &&
             name.find_first_of("0123456789", close) != std::string::npos) {
    run = trimmed(std::string_view(name).substr(close + 1));
    name.erase(close + 1);
  } else if (const std::size_t at = lowered(name).find(" run #"); at != std::string::npos) {
    run = name.substr(at + 1);
    name.erase(at);
  }
  return run;
}

/// Where a name has its axis: a letter on its own, or one that ends `accX`, `gfx` or `wx`.
inline std::size_t find_axis(std::string_view name) {
  const auto plain_letter = [&](std::size_t i) {
    return i < name.size() && lower(name[i]) >= 'a' && lower(name[i]) <= 'z';
  };
  const auto accented = [&](std::size_t i) {
    return i < name.size() && name[i] >= '\xC3' && name[i] <= '\xC9';
  };
  for (std::size_t i = 0; (i = name.find_first_of("xyzXYZ", i)) != std::string_view::npos; ++i) {
    if (plain_letter(i + 1) || accented(i + 1)) continue;
    if (!plain_letter(i - 1) && !accented(i - 2)) return i;
    const std::string before = squeezed(name.substr(0, i));
    const bool capital = name[i] < 'a' && name[i - 1] >= 'a';
    if (capital || i == 1 ||
        is_among(before, {"gf", "acc", "accel", "acceleration", "lin", "linacc", "gyr", "gyro",
                          "rot", "omega", "mag"})) {
      return i;
    }
  }
  return std::string_view::npos;
}

/// The newtons of a reading of 1, if the words speak of a weight and the unit is a mass's. They
/// outrank the unit, since g is also an acceleration.
inline std::optional<double> weight_of(std::string_view stem, std::string_view unit) {
  const bool weighs =
      is_among(stem, {"f", "m"}) ||
      mentions(stem, {"force", "kraft", "fuerza", "força", "forza", "load", "last", "carga",
                      "weight", "gewicht", "peso", "poids", "mass", "masa", "tension"});
  if (unit.empty() || !weighs || measure_named(stem) == Measure::acceleration || stem == "forceg")
    return std::nullopt;
  if (is_among(unit, {"gram", "grams"})) unit = "g";
  if (is_among(unit, {"gf", "kgf", "ozf"})) unit.remove_suffix(1);
  const auto known = parse_unit(unit);
  if (!known || known->powers != std::array{0, 1, 0, 0}) return std::nullopt;
  return unit_g * shift_decimal(known->factor, known->decade);
}

inline Heading read_heading(std::string_view cell) {
  std::string name = plain(narrowed(trimmed(cell.substr(0, 200), "# ")));
  std::erase_if(name, [](char c) { return c == '{' || c == '}'; });  // Tracker's v_{x}
  Heading heading;
  heading.run = take_run(name);
  const std::string& unit = heading.unit = take_unit(name);
  if (const std::size_t at = find_axis(name); at != std::string::npos) {
    heading.axis = static_cast<std::size_t>(lower(name[at]) - 'x');
    name.erase(at, 1);
  }
  heading.stem = squeezed(name);
  const bool timely =
      is_among(heading.stem, {"t", "tid", "aika", "seconds", "sec", "millis", "micros", "ms"}) ||
      mentions(heading.stem,
               {"time", "elapsed", "zeit", "temps", "tempo", "tiempo", "tijd", "czas"});
  heading.measure = timely && !heading.axis ? Measure::time : measure_named(heading.stem);
  if (heading.stem == "gf") heading.scale = unit_g;
  if (heading.stem.starts_with("seconds")) heading.scale = 1;
  if (timely && (heading.stem.ends_with("millis") || is_among(heading.stem, {"ms", "timems"})))
    heading.scale = 1e-3;
  if (timely && heading.stem.ends_with("micros")) heading.scale = 1e-6;
  if (weight_of(heading.stem, unit)) heading.measure = Measure::other;
  if (!unit.empty() && heading.measure != Measure::other) {
    const auto [measure, scale] = measure_of_unit(unit);
    if (measure != Measure::other) heading.scale = scale;
    if (measure != Measure::other || heading.measure != Measure::time) heading.measure = measure;
  }
  // phyphox's derived tables run over a time shift or a period.
  if (mentions(heading.stem, {"shift", "verschieb", "period"})) heading.measure = Measure::other;
  return heading;
}

/// What a unit in lower case measures, and its size in SI.
inline std::optional<std::pair<Quantity, double>> quantity_of_unit(std::string unit) {
  using enum Quantity;
  if (const auto [measure, scale] = measure_of_unit(unit); measure != Measure::other) {
    if (measure == Measure::time) return std::nullopt;
    return {{measure == Measure::rotation ? angular_velocity : acceleration, scale}};
  }
  if (is_among(unit, {"meters", "metres", "meter", "metre"})) unit = "m";
  if (is_among(unit, {"millimeters", "millimetres"})) unit = "mm";
  if (is_among(unit, {"centimeters", "centimetres"})) unit = "cm";
  if (is_among(unit, {"radians", "radian"})) unit = "rad";
  if (is_among(unit, {"º", "grados", "graus", "gradi"})) unit = "deg";
  if (is_among(unit, {"newton", "newtons"})) unit = "n";
  if (is_among(unit, {"n", "mn", "kn"})) unit.back() = 'N';
  const auto known = unit.empty() ? std::nullopt : parse_unit(unit);
  constexpr auto dimensions =
      std::to_array<std::pair<std::array<int, 4>, Quantity>>({{{1, 0, 0, 0}, position},
                                                              {{0, 0, 0, 1}, angle},
                                                              {{1, 0, -1, 0}, velocity},
                                                              {{1, 1, -2, 0}, force}});
  for (const auto& [powers, quantity] : dimensions) {
    if (known && known->powers == powers)
      return {{quantity, shift_decimal(known->factor, known->decade)}};
  }
  return std::nullopt;
}

}  // namespace hooke::recording::detail
