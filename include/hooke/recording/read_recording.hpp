#pragma once

/// \file
/// Reads what phyphox, Physics Toolbox or Sensor Logger exported as text, even after a person or a
/// spreadsheet has saved it again.
///
///     std::ifstream file("Raw Data.csv", std::ios::binary);
///     const hooke::recording::Recording recording = hooke::recording::read_recording(file);

#include <hooke/io/utf8.hpp>
#include <hooke/recording/detail/reading/sensor_table.hpp>

namespace hooke::recording {

/// Reads up to 10 million rows and 1 GB. Whether gravity is included is told from the readings.
/// \throws BadInput, naming the line, the cause, and the option that settles it if one does.
inline Recording read_recording(std::istream& in, const ReadOptions& options = {}) {
  const std::string utf8 = to_utf8(detail::read_all(in));
  return detail::read_sensor_table(utf8, options).finish(options);
}

}  // namespace hooke::recording
