#pragma once

/// \file
/// From the tables of one export to its recording or its traces. Beside the readings stand
/// phyphox's list of pauses and Sensor Logger's note of the platform.

#include <hooke/io/utf8.hpp>
#include <hooke/recording/detail/reading/curves.hpp>
#include <hooke/recording/detail/reading/sensors.hpp>
#include <hooke/recording/read.hpp>
#include <istream>
#include <map>

namespace hooke::recording {
namespace detail {

/// In lower case, without folders or extension.
inline std::string short_name(const Part& table) {
  std::string name = lowered(table.name.substr(table.name.find_last_of('/') + 1));
  if (name.ends_with(".csv") || name.ends_with(".tsv") || name.ends_with(".txt"))
    name.resize(name.size() - 4);
  return name;
}

inline bool is_metadata(const Part& table) {
  return short_name(table).starts_with("metadata") || table.name.starts_with("meta/") ||
         mentions(table.name, {"/meta/"});
}

/// Runs `read`, and names the table in any refusal.
template <class Read>
auto within(const Part& table, const Read& read) {
  const auto named = [&](const BadInput& error) {
    return text(table.name.empty() ? "" : "in " + excerpt(table.name) + ", ", error.what());
  };
  try {
    return read();
  } catch (const NoReadings& error) {
    throw NoReadings(error.key(), named(error));
  } catch (const BadInput& error) {
    throw BadInput(error.key(), named(error));
  }
}

/// phyphox stops its clock in a pause, so only a second START shows that there was one.
inline std::vector<double> pauses_of(std::span<const Part> tables, Window span,
                                     std::vector<Warning>& warnings) {
  std::vector<double> pauses;
  for (const Part& events : tables) {
    const std::string name = lowered(events.name);
    if (!name.ends_with("meta/time.csv") && name != "metadata time") continue;
    bool started = false;
    within(events, [&] {
      for (DelimitedText table(events.bytes, {}); table.has_rows() && table.next();) {
        if (lowered(table.cell(0)) != "start") continue;
        const auto time = table.number(1);
        if (!time) throw table.refusal("file", "a START has no time");
        if (std::exchange(started, true) && span.from < *time && *time < span.to)
          pauses.push_back(*time);
      }
    });
    if (!started)
      warnings.push_back(
          {"pauses_unknown", excerpt(events.name) + " lists no START, so pauses may be missed."});
  }
  std::ranges::sort(pauses);
  return pauses;
}

/// Empty unless one of the tables is Sensor Logger's Metadata.csv.
inline std::optional<ReadOptions::Signs> logger_signs(std::span<const Part> tables) {
  const auto table = std::ranges::find(tables, "metadata", short_name);
  if (table == tables.end()) return std::nullopt;
  const std::string utf8 = lowered(table->bytes);
  Lines lines{utf8};
  std::array<Cells, 2> rows;
  const char separator = utf8.find(";platform") != std::string::npos ? ';' : ',';
  for (Cells& row : rows) {
    if (lines.next()) split(lines.line, separator, row);
  }
  std::map<std::string_view, std::string_view> notes;
  for (std::size_t i = 0; i < std::min(rows[0].size(), rows[1].size()); ++i)
    notes[rows[0][i]] = rows[1][i];
  if (!notes.contains("platform")) return std::nullopt;
  return notes["platform"] == "ios" && notes["standardisation"] != "true"
             ? ReadOptions::Signs::inverted
             : ReadOptions::Signs::standard;
}

/// The tables that may hold readings. Apps also save raw and derived streams, and those of a watch
/// or headphones, which look like the phone's own.
inline std::vector<const Part*> candidates(std::span<const Part> tables) {
  std::vector<const Part*> found;
  for (const Part& table : tables) {
    if (!is_metadata(table)) found.push_back(&table);
  }
  const auto extra = [](const Part* table) {
    const std::string name = short_name(*table);
    return mentions(std::string_view(table->bytes).substr(0, 100), {"seconds_elapsed"})
               ? !is_sensor_loggers_own(name)
               : is_among(name, {"gravity", "magnetometer", "orientation"}) ||
                     mentions(name, {"uncalibrated"});
  };
  if (!std::ranges::all_of(found, extra)) std::erase_if(found, extra);
  return found;
}

/// Gathers the sensors of the tables, and passes over the others. \throws BadInput
inline SensorTable read_sensor_tables(std::span<const Part> tables, ReadOptions options) {
  const auto signs = logger_signs(tables);
  SensorTable all;
  std::map<Sensor, std::string> sources;
  std::optional<NoReadings> refusal;
  for (const Part* table : candidates(tables)) {
    if (!table->name.empty()) options.name = short_name(*table);
    SensorTable found;
    try {
      found = within(*table, [&] {
        return read_sensor_table(table_of(table->bytes, options), options, signs);
      });
    } catch (const NoReadings& error) {
      // Report a table that only needs an option before one that holds no sensor.
      if (!refusal || (error.key() == "sensor" && refusal->key() != "sensor")) refusal = error;
      continue;
    }
    if (found.gravity) all.gravity = std::move(found.gravity);
    if (all.runs.empty()) all.runs = found.runs;
    for (Channel& channel : found.recording.channels) {
      const Sensor sensor = channel.sensor;
      if (!add_channel(all.recording, std::move(channel))) {
        throw BadInput("tables",
                       text(excerpt(sources[sensor]), " and ", excerpt(table->name), " both hold ",
                            name_of(sensor), " readings; give one of them, as a file of its own"));
      }
      sources[sensor] = table->name;
    }
    for (const auto& [code, message] : found.recording.warnings) {
      all.recording.warnings.push_back(
          {code, table->name.empty() ? message : excerpt(table->name) + ": " + message});
    }
  }
  Recording& recording = all.recording;
  if (recording.channels.empty() && !all.gravity)
    throw refusal.value_or(NoReadings("file", "it holds no table of readings"));
  Window span{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const Channel& channel : recording.channels)
    span = {std::min(span.from, channel.times.front()), std::max(span.to, channel.times.back())};
  recording.pauses = pauses_of(tables, span, recording.warnings);
  return all;
}

/// A trace for each axis and run of the tables' motion sensors. \throws BadInput
inline std::vector<Trace> read_runs(std::span<const Part> tables, ReadOptions options) {
  SensorTable found = read_sensor_tables(tables, options);
  const std::vector<std::string> runs = found.runs;
  const bool each = runs.size() > 1 && !options.run;
  std::vector<Trace> all;
  for (std::size_t i = 0; i < (each ? runs.size() : 1); ++i) {
    if (each) {
      options.run = number_of_run(runs[i]).value_or(static_cast<int>(i) + 1);
      found = read_sensor_tables(tables, options);
    }
    Recording& recording = found.finish(options);
    if (runs.size() > 1)
      recording.run = runs[each ? i : run_numbered(options.run.value_or(1), runs)];
    for (const Channel& channel : recording.channels) {
      for (int axis = 0; const bool recorded : channel.axes) {
        if (recorded) all.push_back(trace_of(recording, channel, axis));
        ++axis;
      }
    }
  }
  return all;
}

/// Whether the table should be read as a motion sensor's, whose axes are judged together.
inline bool holds_sensors(const Part& table, const ReadOptions& options) {
  if (!options.column.empty()) return false;
  if (options.sensor) return true;
  const DelimitedText start(std::string_view(table.bytes).substr(0, 1U << 16U),
                            dialect_of(table.bytes, options));
  if (!start.has_rows()) return false;
  const Layout layout = within(table, [&] { return read_header(start); });
  const std::string name = squeezed(table.name.empty() ? options.name : short_name(table));
  const bool named = measure_named(name) == Measure::acceleration ||
                     measure_named(name) == Measure::rotation || name == "gravity";
  const auto bare = [](const Heading& heading) {
    return heading.axis == 2U && heading.stem.empty() && heading.unit.empty();
  };
  return is_of_sensors(layout) ||
         (named && !layout.format.positions && std::ranges::any_of(layout.headings, bare));
}

/// \throws BadInput
inline Dataset read_export(std::span<const Part> tables, const ReadOptions& options) {
  const std::vector<const Part*> found = candidates(tables);
  if (std::ranges::any_of(found,
                          [&](const Part* table) { return holds_sensors(*table, options); })) {
    try {
      return {read_runs(tables, options)};
    } catch (const BadInput& error) {
      // Columns that do not make one set of sensors can still be measured one by one.
      const bool in_doubt =
          error.key() == "x_column" || (error.key() == "sensor" && !options.sensor);
      if (!in_doubt && error.key() != "tables") throw;
    }
  }
  Dataset all;
  std::optional<BadInput> refusal;
  for (const Part* table : found) {
    try {
      const bool sensors = found.size() > 1 && holds_sensors(*table, options);
      const auto read = [&] { return read_trace_table(table_of(table->bytes, options), options); };
      for (Trace& trace : sensors ? read_runs({table, 1}, options) : within(*table, read)) {
        if (found.size() > 1)
          trace.run = text(table->name, trace.run.empty() ? "" : ", ", trace.run);
        if (!sensors)
          trace.pauses =
              pauses_of(tables, {trace.times.front(), trace.times.back()}, trace.warnings);
        all.traces.push_back(std::move(trace));
      }
    } catch (const NoReadings& error) {
      if (!refusal) refusal = error;
    }
  }
  if (!all.traces.empty()) return all;
  throw refusal.value_or(BadInput("file", "it holds no table of readings"));
}

/// The folder of the export that a table belongs to.
inline std::string folder_of(const Part& table) {
  std::string folder = table.name.substr(0, table.name.find_last_of('/') + 1);
  if (folder == "meta/" || folder.ends_with("/meta/")) folder.resize(folder.size() - 5);
  return folder;
}

/// A zip may hold an export in each of its folders, with its own pauses and notes.
HOOKE_INLINE Dataset read_tables(std::span<const Part> tables, ReadOptions options) {
  options.any_unit = true;
  const auto elsewhere = [&](const Part& table) {
    return folder_of(table) != folder_of(tables[0]);
  };
  if (std::ranges::none_of(tables, elsewhere)) return read_export(tables, options);
  std::map<std::string, std::vector<Part>> exports;
  for (const Part& table : tables) exports[folder_of(table)].push_back(table);
  Dataset all;
  std::optional<BadInput> refusal;
  for (const auto& [folder, own] : exports) {
    try {
      const std::vector<const Part*> found = candidates(own);
      for (Trace& trace : read_export(own, options).traces) {
        const std::string& name = found.size() == 1 ? found[0]->name : folder;
        if (!trace.run.starts_with(name))
          trace.run = text(name, trace.run.empty() ? "" : ", ", trace.run);
        all.traces.push_back(std::move(trace));
      }
    } catch (const NoReadings& error) {
      if (!refusal) refusal = error;
    }
  }
  if (all.traces.empty()) throw BadInput(*refusal);
  return all;
}

HOOKE_INLINE Curve read_points(std::span<const Part> tables, const ReadOptions& options) {
  std::optional<BadInput> refusal;
  for (const Part* table : candidates(tables)) {
    try {
      return within(*table,
                    [&] { return read_curve_table(table_of(table->bytes, options), options); });
    } catch (const NoReadings& error) {
      if (!refusal) refusal = error;
    }
  }
  throw refusal.value_or(BadInput("file", "it holds no table of readings"));
}

HOOKE_INLINE Recording read_sensors(std::span<const Part> tables, const ReadOptions& options) {
  return std::move(read_sensor_tables(tables, options).finish(options));
}

inline std::array<Part, 1> table_in(std::istream& in) {
  std::string bytes = read_all(in);
  if (encoding_of(bytes) == "UTF-8") return {{{"", with_plain_lines(std::move(bytes))}}};
  throw BadInput("file",
                 "it is not text in UTF-8; save it so, or read it with open_dataset, "
                 "open_recording or to_utf8, which also take UTF-16 and Windows-1252");
}

}  // namespace detail

HOOKE_INLINE Dataset read_dataset(std::istream& in, const ReadOptions& options) {
  return detail::read_tables(detail::table_in(in), options);
}

HOOKE_INLINE Curve read_curve(std::istream& in, const ReadOptions& options) {
  return detail::read_points(detail::table_in(in), options);
}

HOOKE_INLINE Recording read_recording(std::istream& in, const ReadOptions& options) {
  return detail::read_sensors(detail::table_in(in), options);
}

}  // namespace hooke::recording
