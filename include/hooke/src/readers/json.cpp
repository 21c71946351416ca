// Sensor Logger's JSON: one array of flat objects, each a reading that names its sensor.

#include <hooke/src/readers/tables.hpp>
#include <map>
#include <nlohmann/json.hpp>

namespace hooke::detail {
namespace {

using Json = nlohmann::ordered_json;

BadInput not_sensor_loggers(std::string_view cause) {
  return {"file",
          text("it is not Sensor Logger's JSON, a list of readings that each name their sensor: ",
               cause)};
}

/// A sensor's readings as a table, with the columns of the first.
class Stream {
 public:
  /// Returns how many bytes that took.
  std::size_t add(const Json& reading) {
    const std::size_t before = text_.size();
    if (keys_.empty()) {
      for (const auto& item : reading.items()) keys_.push_back(item.key());
      for (const std::string& key : keys_) put(key);
      text_.back() = '\n';
    }
    for (const std::string& key : keys_) {
      const auto value = reading.find(key);
      if (value == reading.end()) {
        put("");
      } else {
        put(value->is_string() ? value->get<std::string>() : value->dump());
      }
    }
    text_.back() = '\n';
    return text_.size() - before;
  }

  std::string take() { return std::move(text_); }

 private:
  void put(std::string_view cell) {
    for (const char c : cell) text_ += c == ',' || c == '\n' || c == '\r' || c == '"' ? ' ' : c;
    text_ += ',';
  }

  std::vector<std::string> keys_;
  std::string text_;
};

}  // namespace

void add_json(std::string_view bytes, Parts& tables) {
  std::map<std::string, Stream> streams;
  std::size_t size = 0;
  std::size_t keys = 0;
  // Each reading is dropped once it is in its table, so the document is never held whole.
  const auto take = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > 8) throw not_sensor_loggers("it is nested too deeply");
    if (event == Json::parse_event_t::key && ++keys > 100)
      throw not_sensor_loggers("an entry has over 100 keys");
    if (depth != 1 || event == Json::parse_event_t::object_start) return true;
    if (event != Json::parse_event_t::object_end || !value.contains("sensor") ||
        !value["sensor"].is_string())
      throw not_sensor_loggers("an entry names no sensor");
    const auto sensor = value["sensor"].get<std::string>();
    keys = 0;
    value.erase("sensor");
    if (!value.empty()) size += streams[sensor].add(value);
    if (streams.size() > 1000) throw not_sensor_loggers("it has over 1000 sensors");
    tables.require_room(size);
    return false;
  };
  if (Json::parse(bytes, take, false).is_discarded())
    throw not_sensor_loggers("it is damaged or cut short");
  for (auto& [sensor, stream] : streams) tables.add(sensor + ".csv", stream.take());
}

}  // namespace hooke::detail
