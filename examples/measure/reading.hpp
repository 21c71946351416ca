#pragma once

// What the programs that read recordings share: the reader's flags, the files that are named, and
// the library's messages in terms of those flags.

#include <filesystem>
#include <hooke/recording/read_options.hpp>

#include "common/program.hpp"

namespace app {

namespace recording = hooke::recording;

/// The flags that settle what a file leaves in doubt, for a command's own list.
inline std::vector<common::Flag> recording_flags() {
  const std::string group = "Reading the file";
  return common::joined(
      {{{"column", "NAME|NUMBER", "the one column to read, by its heading or from 1", group}},
       common::flags_of<recording::ReadOptions>({{"sensor", group}})});
}

/// What those flags were given.
inline recording::ReadOptions read_options(const common::Arguments& arguments) {
  recording::ReadOptions options{.column = arguments.text("column")};
  for (const hooke::Setting& setting : arguments.own)
    static_cast<void>(hooke::set(options, setting));
  return options;
}

/// The library names its options and functions between backquotes. Here they are flags and
/// programs.
inline std::string with_flag_names(std::string message) {
  const auto replace = [&](std::string_view from, const std::string& to) {
    for (std::size_t at = 0; (at = message.find(from, at)) != std::string::npos; at += to.size())
      message.replace(at, from.size(), to);
  };
  if (message.find('`') == std::string::npos) return message;
  replace("list spring_k in `uncertainties`", "give --free spring_k");
  for (const char* function : {"`measure`", "`read_dataset`"}) replace(function, "hooke-measure");
  for (const common::Flag& flag : recording_flags()) {
    std::string name = "--" + flag.key;
    std::ranges::replace(name, '_', '-');
    replace('`' + flag.key + '`', name);
  }
  return message;
}

inline void name_flags(std::vector<hooke::Warning>& warnings) {
  for (hooke::Warning& warning : warnings) warning.message = with_flag_names(warning.message);
}

/// Runs `work`, and words its refusal for a command line, after `prefix`.
template <class Work>
auto with_flags(const Work& work, const std::string& prefix = "") {
  try {
    return work();
  } catch (const hooke::BadInput& error) {
    throw hooke::BadInput(error.key(), prefix + with_flag_names(error.what()));
  } catch (const hooke::NoAnswer& error) {
    throw hooke::NoAnswer(prefix + with_flag_names(error.what()));
  }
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
