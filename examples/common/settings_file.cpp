#include "common/settings_file.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <fstream>

namespace common {
namespace {

constexpr std::size_t max_file_size = std::size_t{1} << 20;

/// Notepad and PowerShell can save UTF-16. Keys and units need only its first plane.
std::string utf8_from_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  const auto put = [&](unsigned byte) { text += static_cast<char>(byte); };
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    unsigned code = 256U * static_cast<unsigned char>(bytes[big_endian ? i : i + 1]) +
                    static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    if (code >= 0xD800 && code < 0xE000) code = 0xFFFD;
    if (code >= 0x800) {
      put(0xE0 | code >> 12);
      put(0x80 | (code >> 6 & 0x3F));
    } else if (code >= 0x80) {
      put(0xC0 | code >> 6);
    }
    put(code < 0x80 ? code : 0x80 | (code & 0x3F));
  }
  return text;
}

std::string read_text(const std::filesystem::path& path, std::string_view flag) {
  const auto refuse = [&](const std::string& why) {
    return hooke::BadInput(flag, std::string(flag) + " file " + path.string() + " " + why);
  };
  std::ifstream file(path, std::ios::binary);
  std::string bytes(max_file_size + 1, '\0');
  if (file) file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file.is_open() || file.bad())
    throw refuse("cannot be read: " + std::generic_category().message(errno));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  if (bytes.size() > max_file_size) throw refuse("is larger than the limit of 1 MiB");
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = utf8_from_utf16(bytes.substr(2), bytes.starts_with('\xFE'));
  }
  if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
  return bytes;
}

void gather(const toml::table& table, const std::string& file, hooke::Settings& settings) {
  for (const auto& [name, node] : table) {
    const std::string key(name.str());
    if (const toml::table* group = node.as_table()) {
      gather(*group, file, settings);
    } else if (const auto* text = node.as_string()) {
      settings.push_back({key, text->get()});
    } else if (const auto* whole = node.as_integer()) {
      settings.push_back({key, std::to_string(whole->get())});
    } else if (const auto* number = node.as_floating_point()) {
      settings.push_back({key, hooke::format_number(number->get())});
    } else {
      throw hooke::BadInput(key, hooke::detail::text(file, ", line ", node.source().begin.line,
                                                     ": ", key, " must be a number or a string"));
    }
  }
}

}  // namespace

hooke::Settings read_settings_file(const std::filesystem::path& path, std::string_view flag) {
  const std::string text = read_text(path, flag);
  hooke::Settings settings;
  try {
    gather(toml::parse(text), path.string(), settings);
  } catch (const toml::parse_error& error) {
    throw hooke::BadInput(
        flag, path.string() + ", line " + std::to_string(error.source().begin.line) + ": " +
                  std::string(error.description()) +
                  ". Save as UTF-8, use a decimal point, and put names and values with "
                  "units in quotes, as in stretch = \"4 cm\"");
  }
  if (settings.empty())
    throw hooke::BadInput(flag,
                          std::string(flag) + " file " + path.string() + " holds no settings");
  return settings;
}

}  // namespace common
