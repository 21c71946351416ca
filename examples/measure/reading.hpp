#pragma once

// What the programs that read recordings share: the reader's flags, and the files that are named.

#include <filesystem>
#include <hooke/recording/read_options.hpp>

#include "common/program.hpp"

namespace app {

/// The flags that settle what a file leaves in doubt, for a command's own list.
inline std::vector<common::Flag> recording_flags() {
  const std::string group = "Reading the file";
  return common::joined(
      {{{"column", "NAME|NUMBER", "the one column to read, by its heading or from 1", group}},
       common::flags_of<hooke::recording::ReadOptions>({{"sensor", group}})});
}

/// What those flags were given.
inline hooke::recording::ReadOptions read_options(const common::Arguments& arguments) {
  hooke::recording::ReadOptions options{.column = arguments.text("column")};
  for (const hooke::Setting& setting : arguments.own)
    static_cast<void>(hooke::set(options, setting));
  return options;
}

/// Every value of a flag that repeats.
inline std::vector<std::string> values_of(const common::Arguments& arguments,
                                          std::string_view key) {
  std::vector<std::string> values;
  for (const hooke::Setting& setting : arguments.own) {
    if (setting.key == key) values.push_back(setting.value);
  }
  return values;
}

/// The recordings named. Throws hooke::BadInput if there is none.
inline std::vector<std::string> recording_paths(const common::Arguments& arguments) {
  std::vector<std::string> paths = values_of(arguments, "file");
  if (paths.empty()) throw hooke::BadInput("file", "name the file of a recording");
  return paths;
}

/// The last part of a path, even of a folder's that ends in a slash.
inline std::string short_name(const std::filesystem::path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace app
