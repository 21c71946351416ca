#include "common/section.hpp"

#include "common/text.hpp"

namespace common {
namespace {

bool is_one_line(std::string_view words) {
  return std::ranges::none_of(words, [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

/// "a, b or c"
std::string listed(std::span<const std::string_view> keys) {
  std::string list;
  for (std::size_t left = keys.size(); const std::string_view key : keys) {
    list += key;
    if (--left > 0) list += left == 1 ? " or " : ", ";
  }
  return list;
}

}  // namespace

std::string at_line(std::string_view file, std::size_t line, std::string_view message,
                    std::string_view change) {
  if (line == 0) return common::text(file, ", with ", change, ": ", message);
  return common::text(file, ", line ", line, ": ", message);
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known,
                       const std::string& otherwise) {
  const std::string_view near = hooke::nearest_name(word, known);
  return near.empty() ? otherwise : common::text("; did you mean ", near, "?");
}

std::map<std::string, std::size_t> Section::lines() const {
  std::map<std::string, std::size_t> found{{"", position_.line}};
  for (const auto& [key, node] : *table_) found.emplace(key.str(), key.source().begin.line);
  return found;
}

std::optional<std::string> Section::text(std::string_view key) {
  known_.push_back(key);
  const toml::node* node = table_->get(key);
  if (node == nullptr) return std::nullopt;
  return text_of(key, *node);
}

std::string Section::text_of(std::string_view key, const toml::node& node) const {
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return hooke::format_number(real->get());
  const auto* words = node.as_string();
  if (words == nullptr || !is_one_line(words->get()))
    refuse(key, std::string(key) + " must be a number, or one line of text in quotes");
  return words->get();
}

std::optional<double> Section::number(std::string_view key, std::string_view unit) {
  const std::optional<std::string> typed = text(key);
  std::optional<double> value;
  if (typed) check([&] { value = hooke::parse_quantity(key, *typed, unit); });
  note(key, unit, value);
  return value;
}

bool Section::is_sought(std::string_view key) const {
  return source_->sought.ends_with(key) &&
         source_->sought == common::text(heading_, heading_.empty() ? "" : ".", key);
}

void Section::note(std::string_view key, std::string_view unit, std::optional<double> value,
                   const hooke::Range& valid, bool is_whole) {
  if (is_sought(key)) source_->found = Quantity{std::string(unit), value, valid, is_whole};
}

double Section::needed(std::string_view key, std::string_view unit) {
  const std::optional<double> value = number(key, unit);
  if (!value) refuse(key, common::text(key, " is missing"));
  return *value;
}

std::optional<std::vector<double>> Section::numbers(std::string_view key, std::string_view unit,
                                                    std::span<const double> usual) {
  known_.push_back(key);
  if (is_sought(key))
    source_->found =
        Quantity{.unit = std::string(unit), .list = std::vector(usual.begin(), usual.end())};
  if (!has(key)) return std::nullopt;
  if (!has_list(key))
    refuse(key, common::text(key, " must be a list in brackets, as in [0, 0, 1]"));
  std::vector<double> values;
  for (const toml::node& item : *table_->get_as<toml::array>(key)) {
    const std::string typed = text_of(key, item);
    check([&] { values.push_back(hooke::parse_quantity(key, typed, unit)); });
  }
  if (is_sought(key)) source_->found = Quantity{.unit = std::string(unit), .list = values};
  return values;
}

std::optional<std::size_t> Section::choice(std::string_view key,
                                           std::span<const std::string_view> names) {
  std::optional<std::size_t> place;
  if (const auto typed = text(key)) check([&] { place = hooke::parse_choice(key, *typed, names); });
  return place;
}

std::vector<Section> Section::rows(std::string_view key) {
  known_.push_back(key);
  std::vector<Section> all;
  if (!has(key)) return all;
  if (!(*table_)[key].is_array_of_tables())
    refuse(key, common::text(key, " must be a list of rows in braces, as in [{…}, {…}]"));
  for (const toml::node& row : *table_->get_as<toml::array>(key))
    all.push_back(inner(toml::key(key, row.source()), row));
  return all;
}

void Section::require_version(std::string_view kind) {
  const std::string version = text("version").value_or("1");
  if (version == "1") return;
  refuse("version", common::text("version is ", version.substr(0, 60),
                                 ", but this program reads only version 1 of the ", kind));
}

void Section::warn(const std::string& code, std::string_view key, const std::string& message) {
  source_->warnings.push_back({code, located(key, message)});
}

void Section::ignore(std::string_view key, std::string_view because) {
  if (has(key)) warn("ignored", key, common::text(key, " has no effect: ", because));
}

std::optional<Section> Section::section(std::string_view key) {
  known_.push_back(key);
  const auto found = table_->find(key);
  if (found == table_->end()) return std::nullopt;
  return inner(found->first, found->second);
}

std::vector<Section> Section::sections(std::string_view key) {
  std::vector<Section> all;
  const std::optional<Section> group = section(key);
  if (!group) return all;
  for (const auto& [name, node] : *group->table_) {
    if (name.empty() || !is_one_line(name.str()))
      group->refuse(name.str(), "a name must be one line of text");
    if (node.is_value())
      group->refuse("", common::text("the heading needs a name, as in [", key, ".NAME]"));
    all.push_back(group->inner(name, node));
  }
  std::ranges::sort(all, std::less<>(), &Section::position);
  return all;
}

void Section::refuse_other_keys() const {
  const toml::key* first = nullptr;
  for (const auto& [key, node] : *table_) {
    if (std::ranges::find(known_, key.str()) != known_.end()) continue;
    if (first == nullptr || key.source().begin < first->source().begin) first = &key;
  }
  if (first == nullptr) return;
  refuse(first->str(), common::text("there is no key '", first->str().substr(0, 60), "' here",
                                    suggestion(first->str(), known_, "; use " + listed(known_))));
}

void Section::refuse(std::string_view key, const std::string& why) const {
  throw hooke::BadInput(key, located(key, why));
}

Section Section::inner(const toml::key& key, const toml::node& node) const {
  const std::string heading = (heading_.empty() ? "" : heading_ + ".") + std::string(key.str());
  if (!node.is_table()) {
    refuse(key.str(), heading + " must be a heading in single brackets, with its keys below it");
  }
  Section section(*node.as_table(), *source_);
  section.name_ = key.str();
  section.heading_ = heading;
  section.position_ = key.source().begin;
  return section;
}

std::string Section::located(std::string_view key, const std::string& message) const {
  const auto found = table_->find(key);
  return at_line(source_->name,
                 found == table_->end() ? position_.line : found->first.source().begin.line,
                 heading_.empty() ? message : "in [" + heading_ + "], " + message, source_->change);
}

}  // namespace common
