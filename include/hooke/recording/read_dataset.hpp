#pragma once

/// \file
/// Reads a table of positions, angles, velocities, accelerations or forces over time, as a video
/// tracker, a lab logger, a motion capture system or a phone exports it.

#include <hooke/recording/detail/reading/export.hpp>

namespace hooke::recording {

/// Reads up to 10 million rows and 1 GB of text. A doubt about the readings' unit gives a warning.
/// \throws BadInput, naming the line, the cause, and the option that settles it if one does.
inline Dataset read_dataset(std::istream& in, const ReadOptions& options = {}) {
  const detail::Part table{"", detail::read_all(in)};
  return detail::read_tables({&table, 1}, options);
}

}  // namespace hooke::recording
