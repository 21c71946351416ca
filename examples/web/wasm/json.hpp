#pragma once

// Writes the JSON of a reply.

#include <hooke/geometry/quaternion.hpp>
#include <hooke/io/settings.hpp>
#include <initializer_list>
#include <optional>
#include <ranges>

namespace web {

/// A JSON value, held as its text. What is not finite, or not there, is null.
class Json {
 public:
  using Members = std::vector<std::pair<std::string_view, Json>>;

  Json() = default;
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(double value) : text_(std::isfinite(value) ? hooke::format_number(value) : "null") {}
  template <std::integral Whole>
  Json(Whole value) : text_(std::to_string(value)) {}
  Json(const char* words) : Json(std::string_view(words)) {}
  Json(const std::string& words) : Json(std::string_view(words)) {}
  Json(std::string_view words) : text_("\"") {
    constexpr std::string_view hex = "0123456789abcdef";
    for (const char c : words) {
      if (const auto byte = static_cast<unsigned char>(c); byte < ' ' || c == '"' || c == '\\') {
        text_ += {'\\', 'u', '0', '0', hex[byte / 16U], hex[byte % 16U]};
      } else {
        text_ += c;
      }
    }
    text_ += '"';
  }
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  Json(const hooke::Vec3<>& v) : Json(array(std::array{v.x, v.y, v.z})) {}
  Json(const hooke::Warning& warning)
      : Json(object({{"code", warning.code}, {"message", warning.message}})) {}
  Json(const hooke::Settings& settings) {
    Members members;
    for (const auto& [key, value] : settings) members.emplace_back(key, value);
    *this = object(members);
  }

  static Json object(const Members& members) {
    Json joined("{", "}");
    for (const auto& [key, value] : members) joined.append(Json(key).text_ + ":" + value.text_);
    return joined;
  }

  /// `convert` makes a value of each item.
  template <std::ranges::range Items, class Convert = std::identity>
  static Json array(const Items& items, Convert convert = {}) {
    Json joined("[", "]");
    for (const auto& item : items) joined.append(Json(convert(item)).text_);
    return joined;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Json(const char* open, const char* close) : text_(std::string(open) + close) {}

  void append(const std::string& item) {
    text_.insert(text_.size() - 1, text_.size() > 2 ? "," + item : item);
  }

  std::string text_ = "null";
};

}  // namespace web
