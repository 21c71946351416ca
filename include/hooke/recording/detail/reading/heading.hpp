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

inline Heading read_heading(std::string_view cell) {
  std::string name = plain(trimmed(cell.substr(0, 200), "# "));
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

// The programs whose tables are known by what they declare, and what each of them fixes.

struct Format {
  std::string_view name;
  std::string_view stems{};    ///< Those of headings that it has, each followed by a space
  std::string_view title{};    ///< How a line above the header begins, in lower case
  bool si_sensors = false;     ///< Accelerations and rates of rotation with no unit are in SI.
  bool holds_values = false;   ///< A reading is repeated until the sensor has a new one.
  bool positions = false;      ///< A bare x, y or z is a position.
  bool lost_as_zeros = false;  ///< A marker that no camera saw is written as zeros.
};

inline constexpr std::string_view sensor_logger = "Sensor Logger";
inline constexpr std::string_view tracker = "Tracker";

/// The first that matches counts.
inline constexpr auto formats = std::to_array<Format>({
    {.name = sensor_logger, .stems = "secondselapsed ", .si_sensors = true},
    {.name = "Physics Toolbox", .stems = "time gf ", .si_sensors = true, .holds_values = true},
    {.name = "Physics Toolbox", .stems = "time a at ", .si_sensors = true, .holds_values = true},
    {.name = "Physics Toolbox", .stems = "time w wt ", .si_sensors = true, .holds_values = true},
    {.name = "Physics Toolbox or another logger", .stems = "time w ", .holds_values = true},
    {.name = "Qualisys", .title = "no_of_frames", .positions = true, .lost_as_zeros = true},
    {.name = "Vicon", .title = "trajectories", .positions = true, .lost_as_zeros = true},
    {.name = "OptiTrack", .title = "format version", .positions = true, .lost_as_zeros = true},
    {.name = "TRC", .title = "pathfiletype", .positions = true, .lost_as_zeros = true},
});

/// Tracker writes the track's name, and under it `t` and the columns of a plane, with no units.
inline bool is_trackers(const DelimitedText& table, std::span<const Heading> headings) {
  const auto& head = table.head();
  const auto plane = [](const Heading& heading) {
    return heading.axis != 2U && heading.unit.empty();
  };
  const bool titled = head.size() == 2 || (head.size() == 3 && head[0].line.starts_with("#multi"));
  return titled && !headings.empty() && headings[0].stem == "t" &&
         std::ranges::all_of(headings, plane);
}

inline Format format_of(const DelimitedText& table, std::span<const Heading> headings) {
  for (const Format& format : formats) {
    bool declared = format.title.empty() || std::ranges::any_of(table.head(), [&](const Lines& at) {
                      return lowered(trimmed(at.line.substr(0, 40))).starts_with(format.title);
                    });
    for (std::string_view rest = format.stems; !rest.empty();) {
      const std::string_view stem = rest.substr(0, rest.find(' '));
      declared = declared && std::ranges::count(headings, stem, &Heading::stem) > 0;
      rest.remove_prefix(stem.size() + 1);
    }
    if (declared) return format;
  }
  return is_trackers(table, headings) ? Format{.name = tracker, .positions = true} : Format{};
}

/// Hz, if a line above the table states it: `FREQUENCY 50`, `Sample rate: 100 Hz`, or Vicon's
/// number under `Trajectories`.
inline std::optional<double> declared_rate(const DelimitedText& table) {
  std::string before;
  Cells cells;
  for (const Lines& above : table.head()) {
    std::string line = lowered(trimmed(above.line.substr(0, 2000), "# \r"));
    std::ranges::replace_if(line, [](char c) { return c == ':' || c == '='; }, table.separator());
    split(line, table.separator(), cells);
    for (std::string_view cell : cells) {
      if (cell.empty()) continue;
      if (cell.ends_with("hz") || cell.ends_with("fps")) cell = trimmed(cell, "hzfps ");
      const bool named = is_among(before, {"samplerate", "samplingrate", "samplingfrequency", "fps",
                                           "framerate", "exportframerate", "trajectories"}) ||
                         (before == "frequency" && format_of(table, {}).positions);
      if (const auto rate = cell_number(cell); named && rate > 1e-6 && rate < 1e9) return rate;
      before = squeezed(cell.substr(0, cell.find('(')));
    }
  }
  return std::nullopt;
}

/// What a heading's words speak of.
inline Quantity quantity_named(const Heading& heading, const Format& format) {
  using enum Quantity;
  const std::string& stem = heading.stem;
  if (mentions(stem, {"angularacc", "α"})) return unknown;
  const Measure measure = measure_named(stem);
  if (measure == Measure::rotation) return angular_velocity;
  if (measure == Measure::acceleration) return acceleration;
  if (mentions(stem, {"veloc", "speed", "geschw", "vitesse"}) || is_among(stem, {"v", "vel"}))
    return velocity;
  if (mentions(stem,
               {"angle", "angul", "ángulo", "ângulo", "angolo", "winkel", "theta", "θ", "φ"}) ||
      is_among(stem, {"phi", "roll", "pitch", "yaw"}))
    return angle;
  if (mentions(stem, {"force", "kraft", "fuerza", "força", "forza"})) return force;
  if (mentions(stem, {"pos", "displace", "distan", "height", "auslenk", "elong", "pixel"}) ||
      stem == "weg" || (format.positions && heading.axis))
    return position;
  return unknown;
}

}  // namespace hooke::recording::detail
