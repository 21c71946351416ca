#include "common/settings_file.hpp"

#include "common/text.hpp"
#include "common/toml_file.hpp"

namespace common {
namespace {

void gather(const toml::table& table, const std::string& file, hooke::Settings& settings) {
  for (const auto& [name, node] : table) {
    const std::string key(name.str());
    if (const toml::table* group = node.as_table()) {
      gather(*group, file, settings);
    } else if (const auto* words = node.as_string()) {
      settings.push_back({key, words->get()});
    } else if (const auto* whole = node.as_integer()) {
      settings.push_back({key, std::to_string(whole->get())});
    } else if (const auto* number = node.as_floating_point()) {
      settings.push_back({key, hooke::format_number(number->get())});
    } else {
      throw hooke::BadInput(key, text(file, ", line ", node.source().begin.line, ": ", key,
                                      " must be a number or a string"));
    }
  }
}

}  // namespace

hooke::Settings read_settings_file(const std::filesystem::path& path, std::string_view flag) {
  hooke::Settings settings;
  gather(read_toml_file(path, flag, 1), path.string(), settings);
  if (settings.empty())
    throw hooke::BadInput(flag,
                          std::string(flag) + " file " + path.string() + " holds no settings");
  return settings;
}

}  // namespace common
