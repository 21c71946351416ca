#pragma once

/// \file
/// Settings as the query of a URL: `key=value&key=value`.

#include <hooke/io/settings.hpp>

namespace hooke {
namespace detail {

inline std::string percent_encoded(std::string_view raw) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : raw) {
    const auto byte = static_cast<unsigned char>(c);
    if (safe.find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += {'%', hex[byte / 16U], hex[byte % 16U]};
    }
  }
  return encoded;
}

inline std::string percent_decoded(std::string_view encoded) {
  std::string raw;
  for (std::size_t i = 0; i < encoded.size(); ++i) {
    if (encoded[i] == '%') {
      const std::string_view digits = encoded.substr(i + 1, 2);
      unsigned byte = 0;
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr -
              digits.data() !=
          2) {
        throw BadInput("link",
                       text("link has a broken escape, '%", digits, "'; was it cut short?"));
      }
      raw += static_cast<char>(byte);
      i += 2;
    } else {
      // A plus is a space, except in an exponent such as 2e+11.
      raw += encoded[i] == '+' && (raw.empty() || lower(raw.back()) != 'e') ? ' ' : encoded[i];
    }
  }
  return raw;
}

}  // namespace detail

inline std::string to_query_string(const Settings& settings) {
  std::string query;
  for (const auto& [key, value] : settings) {
    query += detail::text(query.empty() ? "" : "&", detail::percent_encoded(key), "=",
                          detail::percent_encoded(value));
  }
  return query;
}

/// Reads a query string, or a whole URL that has one in its query or its fragment. \throws BadInput
inline Settings parse_query_string(std::string_view link) {
  if (link.size() > 65536) throw BadInput("link", "link is longer than the limit of 65536 bytes");
  const std::string trimmed = detail::plain(link);
  std::string_view query = trimmed;
  if (const std::size_t mark = query.find_first_of("?#"); mark != std::string_view::npos) {
    if (query.find('=') > mark) query.remove_prefix(query.find_last_of("?#", query.find('=')) + 1);
    const std::size_t fragment = query.find('#');
    if (query.find('=', fragment) != std::string_view::npos) {
      throw BadInput("link", "link has settings both before and after its '#'");
    }
    query = query.substr(0, fragment);
  } else if (query.find("://") != std::string_view::npos) {
    query = {};
  }

  Settings settings;
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    query.remove_prefix(std::min(pair.size() + 1, query.size()));
    if (query.starts_with("amp;")) query.remove_prefix(4);  // copied out of a page's source
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) {
      throw BadInput("link",
                     detail::text("link has '", pair.substr(0, 60), "' where key=value should be"));
    }
    settings.push_back({detail::percent_decoded(pair.substr(0, equals)),
                        detail::percent_decoded(pair.substr(equals + 1))});
  }
  return settings;
}

}  // namespace hooke
