#pragma once

// What `inspect` and `fit` share.

#include <hooke/phone/recording.hpp>

#include "common/destinations.hpp"
#include "common/report.hpp"
#include "common/trace.hpp"

namespace app {

/// Every value of a flag that repeats.
inline std::vector<std::string> values_of(const common::Arguments& arguments,
                                          std::string_view key) {
  std::vector<std::string> values;
  for (const hooke::Setting& setting : arguments.own) {
    if (setting.key == key) values.push_back(setting.value);
  }
  return values;
}

/// The recordings named. Throws hooke::BadInput if there is none, or a result would replace one.
inline std::vector<std::string> recording_paths(const common::Arguments& arguments) {
  std::vector<std::string> paths = values_of(arguments, "file");
  if (paths.empty()) throw hooke::BadInput("file", "name the file of a recording");
  for (const std::string& path : paths) common::protect_input(arguments, path);
  return paths;
}

/// The last part of a path, even of a folder's that ends in a slash.
inline std::string short_name(const std::filesystem::path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

inline std::string reading_unit(hooke::phone::Sensor sensor) {
  return sensor == hooke::phone::Sensor::gyroscope ? "rad/s" : "m/s²";
}

inline std::string sensor_name(hooke::phone::Sensor sensor) {
  return std::string(hooke::phone::names::sensor.at(static_cast<std::size_t>(sensor)));
}

inline std::string axis_name(std::ptrdiff_t axis) { return {static_cast<char>('x' + axis)}; }

inline void add_window(common::Report& report, hooke::phone::Window window, std::string meaning) {
  report.add_json("window", {window.from, window.to},
                  common::shown(window.from) + " to " + common::shown(window.to, "s"),
                  std::move(meaning));
}

/// A curve through `value(i)` at each `times[i]` where that is a number, thinned for drawing.
template <class Value>
common::Series curve(std::string name, std::span<const double> times, const Value& value) {
  common::Trace trace;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (const double y = value(i); !std::isnan(y)) trace.add(times[i], y);
  }
  return {std::move(name), trace.points()};
}

}  // namespace app
