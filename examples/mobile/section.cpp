#include "mobile/section.hpp"

#include "common/text.hpp"

namespace builder {
namespace {

bool is_one_line(std::string_view words) {
  return std::ranges::none_of(words, [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

}  // namespace

std::string at_line(std::string_view file, std::size_t line, std::string_view message) {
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
  if (const auto* whole = node->as_integer()) return std::to_string(whole->get());
  if (const auto* number = node->as_floating_point()) return hooke::format_number(number->get());
  const auto* words = node->as_string();
  if (words == nullptr || !is_one_line(words->get()))
    refuse(key, std::string(key) + " must be a number, or one line of text in quotes");
  return words->get();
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
  refuse(first->str(),
         common::text("there is no key '", first->str().substr(0, 60), "' here",
                      suggestion(first->str(), known_, "; use " + hooke::detail::one_of(known_))));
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
                 heading_.empty() ? message : "in [" + heading_ + "], " + message);
}

void Section::warn_if_bare(std::string_view key, const std::string& value, std::string_view unit) {
  if (hooke::detail::plain(value).find_first_not_of("+-.0123456789eE") != std::string::npos) return;
  source_->warnings.push_back(
      {"bare_number", located(key, common::text(key, " has no unit, so it is ", value, " ", unit,
                                                "; add the unit that you mean"))});
}

}  // namespace builder
