#pragma once

/// \file
/// The programs whose tables are known by what they declare, and what each of them fixes.

#include <hooke/recording/detail/reading/heading.hpp>

namespace hooke::recording::detail {

struct Format {
  std::string_view name;
  std::string_view stems{};    ///< Those of headings that it has, each followed by a space
  std::string_view title{};    ///< How a line above the header begins, in lower case
  std::string_view header{};   ///< How its header begins. Numbers above that are settings.
  std::string_view units{};    ///< How the line of its units begins
  std::string_view in_g{};     ///< Streams that an iPhone leaves in g, each followed by a space
  bool si_sensors = false;     ///< Accelerations and rates of rotation with no unit are in SI.
  bool holds_values = false;   ///< A reading is repeated until the sensor has a new one.
  bool positions = false;      ///< A bare x, y or z is a position.
  bool lost_as_zeros = false;  ///< A marker that no camera saw is written as zeros.
};

inline constexpr std::string_view sensor_logger = "Sensor Logger";
inline constexpr std::string_view own_run = "hooke-assembly";
inline constexpr std::string_view tracker = "Tracker";

/// The first that matches counts.
inline constexpr auto formats = std::to_array<Format>({
    {.name = sensor_logger,
     .stems = "secondselapsed ",
     .in_g = "uncalibrated wrist headphone ",
     .si_sensors = true},
    {.name = "Physics Toolbox", .stems = "time gf ", .si_sensors = true, .holds_values = true},
    {.name = "Physics Toolbox", .stems = "time a at ", .si_sensors = true, .holds_values = true},
    {.name = "Physics Toolbox", .stems = "time w wt ", .si_sensors = true, .holds_values = true},
    {.name = "Physics Toolbox or another logger", .stems = "time w ", .holds_values = true},
    {.name = "Qualisys", .title = "no_of_frames", .positions = true, .lost_as_zeros = true},
    {.name = "Vicon", .title = "trajectories", .positions = true, .lost_as_zeros = true},
    {.name = "OptiTrack", .title = "format version", .positions = true, .lost_as_zeros = true},
    {.name = "TRC", .title = "pathfiletype", .positions = true, .lost_as_zeros = true},
    {.name = "LabVIEW",
     .title = "labview measurement",
     .header = "X_Value",
     .units = "Y_Unit_Label"},
    {.name = own_run, .title = "# hooke-assembly"},
    {.name = "CASSY", .title = "def=", .header = "DEF="},
});

/// Whether `holds` is true of any of some words, each of which is followed by a space.
template <class Test>
bool any_word(std::string_view words, const Test& holds) {
  for (; !words.empty(); words.remove_prefix(words.find(' ') + 1)) {
    if (holds(words.substr(0, words.find(' ')))) return true;
  }
  return false;
}

/// A spreadsheet that saves a table again may put a quote before that.
inline bool is_header(std::string_view line, const Format& format) {
  return !format.header.empty() && trimmed(line, "\"").starts_with(format.header);
}

/// The number of the line that a format declares to be its header, or 0.
inline std::size_t declared_header(std::string_view utf8) {
  for (Lines at{utf8}; at.number < 100 && at.next();) {
    for (const Format& format : formats) {
      if (is_header(at.line, format)) return at.number;
    }
  }
  return 0;
}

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
    declared = declared && !any_word(format.stems, [&](std::string_view stem) {
                 return std::ranges::count(headings, stem, &Heading::stem) == 0;
               });
    if (declared) return format;
  }
  return is_trackers(table, headings) ? Format{.name = tracker, .positions = true} : Format{};
}

/// Hz, if a line above the table states it: `FREQUENCY 50`, `Sample rate: 100 Hz`, LabVIEW's
/// `Delta_X`, or Vicon's number under `Trajectories`.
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
      const double number = cell_number(cell).value_or(0);
      const double rate = before == "deltax" && number > 0 ? 1 / number : number;
      if ((named || before == "deltax") && rate > 1e-6 && rate < 1e9) return rate;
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
  if (mentions(stem, {"momentum", "impuls"}) || (format.name == tracker && stem == "p"))
    return momentum;
  if (mentions(stem, {"pos", "displace", "distan", "height", "auslenk", "elong", "pixel"}) ||
      stem == "weg" ||
      (format.positions && heading.axis && (format.name != tracker || stem.empty())))
    return position;
  return unknown;
}

}  // namespace hooke::recording::detail
