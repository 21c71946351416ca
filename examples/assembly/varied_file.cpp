#include "assembly/varied_file.hpp"

#include "common/section.hpp"
#include "common/vary.hpp"

namespace rigs {
namespace {

/// The place in a list that a word names, counted from 1, as by x, y or z; or else 0.
std::size_t place_named(std::string_view word) {
  if (word == "x" || word == "y" || word == "z") return static_cast<std::size_t>(word[0] - 'w');
  std::size_t count = 0;
  const char* end = word.data() + word.size();
  return std::from_chars(word.data(), end, count).ptr == end ? count : 0;
}

/// Why a name is no number of the file, and what to write instead.
std::string why_no_number(const AssemblyFile& file, const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const std::string part = dot == std::string::npos ? "" : name.substr(0, dot);
  if (!part.empty() && part != "run" && !file.lines.contains(part + ".")) {
    std::vector<std::string_view> parts;
    for (const auto& [key, line] : file.lines) {
      if (key.ends_with('.')) parts.emplace_back(key.data(), key.size() - 1);
    }
    return common::text(file.name, " has no [", part.substr(0, 100), "]",
                        common::suggestion(part, parts, "; a key is like body.bob.mass"));
  }
  try {
    static_cast<void>(file.with({{name, "1"}}));
  } catch (const hooke::BadInput& error) {
    const std::string_view message = error.what();
    const std::size_t start = message.find("there is no key");
    if (start != std::string_view::npos) return std::string(message.substr(start));
  }
  return "that is not a number that this part uses";
}

}  // namespace

FileKey key_of(const AssemblyFile& file, const std::string& name, std::string_view flag) {
  const auto refuse = [&](const auto&... why) {
    return hooke::BadInput(
        flag, common::text("--", flag, " names ", name.substr(0, 100), ", but ", why...));
  };
  const std::size_t dot = name.rfind('.');
  const std::size_t place = dot == std::string::npos ? 0 : place_named(name.substr(dot + 1));
  const std::string in_file = place > 0 ? name.substr(0, dot) : name;
  const std::optional<common::Quantity> found = file.quantity(in_file);
  if (!found && place > 0 && file.lines.contains(in_file + "."))
    throw refuse("a component belongs to a vector, as in ", in_file, ".position.z");
  if (!found) throw refuse(why_no_number(file, in_file));
  FileKey key{*found, name, in_file, place > 0 ? place - 1 : 0};
  if (!key.list && place > 0) throw refuse(in_file, " is a single number here");
  if (!key.list) return key;
  if (key.list->empty()) throw refuse("the file gives no ", in_file, "; add it, or use --set");
  if (place == 0 || place > key.list->size()) {
    throw refuse(in_file, " has ", key.list->size(), " numbers; name one, as in ", in_file,
                 key.list->size() == 3 ? ".z" : ".1");
  }
  key.value = (*key.list)[key.place];
  return key;
}

hooke::Settings changes_of(std::span<const FileKey> keys, std::span<const double> values) {
  hooke::Settings changes;
  std::map<std::string, std::vector<double>> lists;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const FileKey& key = keys[i];
    if (key.list) {
      lists.try_emplace(key.in_file, *key.list).first->second[key.place] = values[i];
    } else {
      changes.push_back({key.in_file, hooke::format_number(values[i])});
    }
  }
  for (const auto& [key, list] : lists) {
    std::string typed;
    for (const double value : list)
      typed.append(typed.empty() ? "[" : ", ").append(hooke::format_number(value));
    changes.push_back({key, typed.append("]")});
  }
  return changes;
}

VariedFile varied(AssemblyFile file, const common::Arguments& arguments) {
  std::vector<FileKey> keys;
  hooke::Grid grid = common::read_grid(
      arguments, "body.bob.mass=100g:200g:11",
      [&](const std::string& key) { return keys.emplace_back(key_of(file, key, "vary")).unit; });
  VariedFile all{std::move(file), std::move(keys), std::move(grid)};
  // The second point shows a count that is not whole.
  for (const hooke::Index corner : {hooke::Index{0}, hooke::Index{1}, hooke::Grid::max_size}) {
    std::vector<double> point;
    for (const hooke::Axis& axis : all.grid.axes())
      point.push_back(axis.value(std::min(corner, axis.count - 1)));
    static_cast<void>(all.at(point));
  }
  return all;
}

}  // namespace rigs
