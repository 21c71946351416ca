#include "phone/files/recording_export.hpp"

#include <hooke/phone/read_recording.hpp>
#include <map>

namespace app {
namespace {

namespace reading = hooke::phone::detail;
using hooke::phone::ReadOptions;
using hooke::phone::Recording;
using reading::excerpt;
using reading::text;

/// In lower case, without folders or extension.
std::string short_name(const Part& table) {
  const std::filesystem::path path = reading::lowered(table.name);
  return (is_text_table(path) ? path.stem() : path.filename()).string();
}

bool is_event_list(const Part& table) {
  const std::string name = reading::lowered(table.name);
  return name.ends_with("meta/time.csv") || name == "metadata time";
}

bool is_metadata(const Part& table) {
  return short_name(table).starts_with("metadata") ||
         std::filesystem::path(table.name).parent_path().filename() == "meta";
}

/// phyphox stops its clock in a pause, so only a second START shows that there was one.
void add_pauses(const Part& events, Recording& recording) {
  const std::string utf8 = hooke::detail::decoded(events.bytes);
  reading::DelimitedText table(utf8, {});
  bool started = false;
  while (table.has_rows() && table.next()) {
    if (reading::lowered(table.cell(0)) != "start") continue;
    const auto time = table.number(1);
    if (!time) throw table.refusal("file", "a START has no time");
    const auto spans = [&](const hooke::phone::Channel& channel) {
      return channel.times.front() < *time && *time < channel.times.back();
    };
    if (std::exchange(started, true) && std::ranges::any_of(recording.channels, spans)) {
      recording.pauses.push_back(*time);
    }
  }
  std::ranges::sort(recording.pauses);
  if (!started) {
    recording.warnings.push_back(
        {"pauses_unknown", excerpt(events.name) + " lists no START, so pauses may be missed."});
  }
}

/// Empty unless the table is Sensor Logger's Metadata.csv.
std::optional<ReadOptions::Signs> logger_signs(const Part& table) {
  if (short_name(table) != "metadata") return std::nullopt;
  const std::string utf8 = reading::lowered(hooke::detail::decoded(table.bytes));
  reading::Lines lines{utf8};
  std::array<reading::Cells, 2> rows;
  const char separator = utf8.find(";platform") != std::string::npos ? ';' : ',';
  for (reading::Cells& row : rows) {
    if (lines.next()) reading::split(lines.line, separator, row);
  }
  std::map<std::string_view, std::string_view> notes;
  for (std::size_t i = 0; i < std::min(rows[0].size(), rows[1].size()); ++i) {
    notes[rows[0][i]] = rows[1][i];
  }
  if (!notes.contains("platform")) return std::nullopt;
  return notes["platform"] == "ios" && notes["standardisation"] != "true"
             ? ReadOptions::Signs::inverted
             : ReadOptions::Signs::standard;
}

/// The tables that may hold readings. Sensor Logger also saves raw and derived streams, and those
/// of a watch or headphones, which look like the phone's own.
std::vector<const Part*> candidates(const std::vector<Part>& tables, bool sensor_logger) {
  std::vector<const Part*> found;
  for (const Part& table : tables) {
    if (!is_metadata(table)) found.push_back(&table);
  }
  if (found.size() < 2) return found;
  std::erase_if(found, [&](const Part* table) {
    const std::string name = short_name(*table);
    return sensor_logger
               ? !reading::is_among(name, {"accelerometer", "totalacceleration", "gyroscope"})
               : reading::is_among(name, {"gravity", "magnetometer", "orientation"}) ||
                     reading::mentions(name, {"uncalibrated"});
  });
  return found;
}

/// A lone file has no name here, because the caller names it.
std::string within(const Part& table, std::string_view message) {
  return text(table.name.empty() ? "" : "in " + excerpt(table.name) + ", ", message);
}

/// Gathers the sensors of several tables.
class Gatherer {
 public:
  void read(const Part& table, ReadOptions options) {
    if (!table.name.empty()) options.name = short_name(table);
    Recording found;
    try {
      found = reading::parse_recording(hooke::detail::decoded(table.bytes), options);
    } catch (const reading::NoReadings& error) {
      // A table that lacks only a flag is more to the point than one that is not a sensor's.
      if (!first_refusal_ || (error.key() == "sensor" && first_refusal_->key() != "sensor")) {
        first_refusal_.emplace(error.key(), within(table, error.what()));
      }
      return;
    } catch (const hooke::BadInput& error) {
      throw hooke::BadInput(error.key(), within(table, error.what()));
    }
    for (hooke::phone::Channel& channel : found.channels) {
      const hooke::phone::Sensor sensor = channel.sensor;
      if (!reading::add_channel(recording_, std::move(channel))) {
        throw hooke::BadInput("file", text(excerpt(sources_[sensor]), " and ", excerpt(table.name),
                                           " both hold ", reading::name_of(sensor),
                                           " readings; give one of them, as a file of its own"));
      }
      sources_[sensor] = table.name;
    }
    for (const auto& [code, message] : found.warnings) {
      recording_.warnings.push_back(
          {code, table.name.empty() ? message : excerpt(table.name) + ": " + message});
    }
  }

  Recording take() {
    if (!recording_.channels.empty()) return std::move(recording_);
    throw first_refusal_.value_or(
        hooke::BadInput("file", "it holds no table of a sensor's readings"));
  }

 private:
  Recording recording_;
  std::map<hooke::phone::Sensor, std::string> sources_;
  std::optional<hooke::BadInput> first_refusal_;
};

}  // namespace

Recording read_export(const std::vector<Part>& tables, ReadOptions options) {
  bool sensor_logger = false;
  for (const Part& table : tables) {
    const auto signs = logger_signs(table);
    sensor_logger = sensor_logger || signs;
    if (!options.signs) options.signs = signs;
  }
  Gatherer gatherer;
  for (const Part* table : candidates(tables, sensor_logger)) gatherer.read(*table, options);
  Recording recording = gatherer.take();
  for (const Part& table : tables) {
    try {
      if (is_event_list(table)) add_pauses(table, recording);
    } catch (const hooke::BadInput& error) {
      throw hooke::BadInput(error.key(), within(table, error.what()));
    }
  }
  return recording;
}

}  // namespace app
