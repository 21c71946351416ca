#pragma once

/// \file
/// Reads a table of positions, angles, velocities, accelerations or forces over time, as a video
/// tracker, a lab logger, a motion capture system or a phone exports it, even after a person or a
/// spreadsheet has saved it again.
///
///     std::ifstream file("Raw Data.csv", std::ios::binary);
///     const hooke::recording::Recording recording = hooke::recording::read_recording(file);

#include <hooke/io/detail/text.hpp>
#include <hooke/recording/read_options.hpp>
#include <iosfwd>

namespace hooke::recording {

/// Reads up to 10 million rows and 1 GB of UTF-8. A doubt about the readings' unit gives a warning.
/// \throws BadInput, naming the line, the cause, and the option that settles it if one does.
Dataset read_dataset(std::istream& in, const ReadOptions& options = {});

/// The same for one run of motion sensors alone. Whether gravity is included is told from the
/// readings, and a doubt about their unit is refused.
Recording read_recording(std::istream& in, const ReadOptions& options = {});

/// The same for a table with no time: of amplitudes against frequency, or of lengths against load.
/// The key of its refusal is `curve` if the table is neither.
Curve read_curve(std::istream& in, const ReadOptions& options = {});

namespace detail {
using namespace hooke::detail;

/// The same three for all the tables of one export.
Dataset read_tables(std::span<const Part> tables, ReadOptions options);
Recording read_sensors(std::span<const Part> tables, const ReadOptions& options);
Curve read_points(std::span<const Part> tables, const ReadOptions& options);
}  // namespace detail

}  // namespace hooke::recording

#ifndef HOOKE_COMPILED
#include <hooke/recording/detail/read-inl.hpp>
#endif
