#pragma once

// The boundary between the page and a WebAssembly module; src/shell/library.ts is its other side.
// A request is a command, settings and a body. A reply is JSON, and an array of doubles.
// Each module is one source file, which includes this and defines `web::answer`.

#include <hooke/geometry/quaternion.hpp>
#include <hooke/io/settings.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

// How the library's values appear in a reply. What is not finite, or not there, is null.
template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(ordered_json& json, const std::optional<Value>& value) {
    if (value) json = *value;
  }
};

template <>
struct nlohmann::adl_serializer<hooke::Vec3<>> {
  static void to_json(ordered_json& json, const hooke::Vec3<>& v) { json = {v.x, v.y, v.z}; }
};

template <>
struct nlohmann::adl_serializer<hooke::Warning> {
  static void to_json(ordered_json& json, const hooke::Warning& warning) {
    json = {{"code", warning.code}, {"message", warning.message}};
  }
};

template <>
struct nlohmann::adl_serializer<hooke::Settings> {
  static void to_json(ordered_json& json, const hooke::Settings& settings) {
    json = ordered_json::object();
    for (const auto& [key, value] : settings) json[key] = value;
  }
};

/// Hands text to the page in the middle of a request. Defined in page.js.
extern "C" void hooke_report(const char* text);

namespace web {

using Json = nlohmann::ordered_json;

/// `convert` makes a value of each item.
template <std::ranges::range Items, class Convert = std::identity>
Json array_of(const Items& items, Convert convert = {}) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(Json(convert(item)));
  return all;
}

/// A message may quote a file up to the middle of a letter.
inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

struct Request {
  std::string_view command;
  hooke::Settings settings;
  std::string_view body;

  /// Empty if it is not given.
  [[nodiscard]] std::string text(std::string_view key) const {
    const std::string* value = hooke::find_setting(settings, key);
    return value != nullptr ? *value : "";
  }
  /// \throws hooke::BadInput
  [[nodiscard]] double number(std::string_view key, std::string_view unit = "") const {
    return hooke::parse_quantity(key, text(key), unit);
  }
  [[nodiscard]] hooke::BadInput unknown() const {
    return {"command", "there is no command " + std::string(command)};
  }
};

/// What it throws reaches the page as a `LibraryError`.
Json answer(const Request& request);

/// The doubles of the reply. They are cleared before each request.
inline std::vector<double>& numbers() {
  static std::vector<double> values;
  return values;
}

inline void put(double value) { numbers().push_back(value); }
inline void put(const hooke::Vec3<>& v) { numbers().insert(numbers().end(), {v.x, v.y, v.z}); }
/// In the order of three.js: x, y, z, w.
inline void put(const hooke::Quat<>& q) { numbers().insert(numbers().end(), {q.x, q.y, q.z, q.w}); }
template <class... Values>
  requires(sizeof...(Values) > 1)
void put(const Values&... values) {
  (put(values), ...);
}

/// Tells src/shell/job.ts how far a long request has come, with any text that it has made.
inline void report(double fraction, std::string_view text = "") {
  hooke_report(text_of({{"fraction", fraction}, {"text", text}}).c_str());
}

/// A `hooke::Progress`. The page cancels by ending the worker.
inline bool report_progress(double fraction) {
  report(fraction);
  return true;
}

/// `head` is the command, then keys and values in turn, each ended by a NUL.
inline Request read_request(std::string_view head, std::string_view body) {
  const auto next = [&] {
    const std::string_view word = head.substr(0, head.find('\0'));
    head.remove_prefix(std::min(word.size() + 1, head.size()));
    return word;
  };
  Request request{next(), {}, body};
  while (!head.empty()) request.settings.push_back({std::string(next()), std::string(next())});
  return request;
}

}  // namespace web

extern "C" {

/// The reply is good until the next call.
[[gnu::used]] inline const char* hooke_call(const char* bytes, std::size_t head, std::size_t body) {
  using web::Json;
  static std::string text;
  Json reply;
  web::numbers().clear();
  try {
    reply = Json::object(
        {{"value", web::answer(web::read_request({bytes, head}, {bytes + head, body}))}});
  } catch (const hooke::BadInput& error) {
    reply = Json::object({{"error", error.what()}, {"key", error.key()}});
  } catch (const std::exception& error) {
    reply = Json::object({{"error", error.what()}, {"key", ""}});
  }
  text = web::text_of(reply);
  return text.c_str();
}

[[gnu::used]] inline const double* hooke_numbers() { return web::numbers().data(); }
[[gnu::used]] inline std::size_t hooke_number_count() { return web::numbers().size(); }
}
