#include "common/toml_file.hpp"

#include <algorithm>
#include <hooke/core/error.hpp>
#include <optional>

#include "common/text.hpp"

namespace common {
namespace {

/// The position of the last character of the string that opens at `at`.
std::size_t end_of_string(std::string_view toml, std::size_t at) {
  const char quote = toml[at];
  const std::string triple(3, quote);
  const bool multiline = toml.substr(at).starts_with(triple);
  for (at += multiline ? 3 : 1; at < toml.size(); ++at) {
    if (quote == '"' && toml[at] == '\\') {
      ++at;
    } else if (!multiline && (toml[at] == quote || toml[at] == '\n')) {
      return at;
    } else if (toml.substr(at).starts_with(triple)) {
      return std::min(toml.find_first_not_of(quote, at), toml.size()) - 1;
    }
  }
  return toml.size();
}

/// Where the text first nests past the limit. The parser recurses once for each part of a key, so
/// this has to be known before it runs.
std::optional<std::size_t> too_deep_at(std::string_view toml) {
  int parts = 1;
  int brackets = 0;
  for (std::size_t at = 0; at < toml.size(); ++at) {
    const char c = toml[at];
    if (c == '"' || c == '\'') at = end_of_string(toml, at);
    if (c == '#') at = std::min(toml.find('\n', at), toml.size()) - 1;
    if (c == '.') ++parts;
    if (c == '=' || c == ',' || c == '\n') parts = 1;
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') --brackets;
    if (std::max(parts, brackets) > max_toml_nesting) return at;
  }
  return std::nullopt;
}

/// What most often cures the fault that the parser describes.
std::string_view advice_on(std::string_view fault) {
  const auto mentions = [&](std::string_view word) {
    return fault.find(word) != std::string_view::npos;
  };
  if (mentions("redefine")) return "Give each heading once, and each key once under it";
  if (mentions("\\u00A0")) return "That is a no-break space; type a plain one";
  if (mentions("'`'")) return "Remove the ``` lines around the text";
  return "Use a decimal point, and put names and values with units in straight quotes, as in "
         "length = \"64 cm\"";
}

}  // namespace

toml::table parse_toml(std::string_view content, std::string_view name, std::string_view kind) {
  const auto refuse = [&](auto line, const auto&... why) {
    return hooke::BadInput(kind, text(name, ", line ", line, ": ", why...));
  };
  if (const auto at = too_deep_at(content)) {
    throw refuse(1 + std::ranges::count(content.substr(0, *at), '\n'),
                 "keys and brackets may nest at most ", max_toml_nesting,
                 " deep; use fewer dotted parts or brackets");
  }
  try {
    return toml::parse(content);
  } catch (const toml::parse_error& error) {
    throw refuse(error.source().begin.line, error.description(), ". ",
                 advice_on(error.description()));
  }
}

}  // namespace common
