#pragma once

// What `inspect` and `fit` share.

#include <hooke/recording/files.hpp>
#include <hooke/recording/read_options.hpp>

#include "common/destinations.hpp"
#include "common/inputs.hpp"
#include "common/report.hpp"
#include "measure/reading.hpp"
#include "measure/showing.hpp"

namespace app {

inline std::string reading_unit(recording::Sensor sensor) {
  return sensor == recording::Sensor::gyroscope ? "rad/s" : "m/s²";
}

inline std::string sensor_name(recording::Sensor sensor) {
  return std::string(recording::names::sensor.at(static_cast<std::size_t>(sensor)));
}

inline std::string axis_name(std::ptrdiff_t axis) { return {static_cast<char>('x' + axis)}; }

inline void add_window(common::Report& report, recording::Window window, std::string meaning) {
  report.add_json("window", {window.from, window.to},
                  common::shown(window.from) + " to " + common::shown(window.to, "s"),
                  std::move(meaning));
}

}  // namespace app
