#pragma once

/// \file
/// The programs whose tables are known by what they declare, and what each of them fixes.

#include <hooke/io/detail/delimited_text.hpp>
#include <hooke/recording/detail/reading/heading.hpp>

namespace hooke::recording::detail {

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

}  // namespace hooke::recording::detail
