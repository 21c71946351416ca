#include "assembly/edited_text.hpp"

#include <sstream>

#include "common/text.hpp"
#include "common/toml_file.hpp"

namespace rigs {
namespace {

/// The parser counts lines and characters from 1, and a character may have several bytes.
std::size_t offset_of(std::string_view content, const toml::source_position& position) {
  std::size_t at = 0;
  for (std::size_t line = 1; line < position.line; ++line) at = content.find('\n', at) + 1;
  const auto continues = [&] {
    return at < content.size() && static_cast<unsigned char>(content[at]) >> 6U == 2;
  };
  for (std::size_t column = 1; column < position.column; ++column) {
    for (++at; continues();) ++at;
  }
  return std::min(at, content.size());
}

/// A number stays bare, and anything else is put in quotes.
std::string as_toml(std::string value) {
  std::erase(value, '"');
  value.erase(0, value.find_first_not_of(' '));
  value.erase(value.find_last_not_of(' ') + 1);
  if (value.starts_with('[') && value.ends_with(']')) {
    std::string list;
    std::istringstream items(value.substr(1, value.size() - 2));
    for (std::string item; std::getline(items, item, ',');)
      list += common::text(list.empty() ? "" : ", ", as_toml(item));
    return common::text("[", list, "]");
  }
  double number = 0;
  std::from_chars(value.data(), value.data() + value.size(), number);
  if (std::abs(number) < 1e15 && hooke::format_number(number) == value) return value;
  return common::text(toml::value<std::string>(value));
}

void write_change(std::string& content, const hooke::Setting& change) {
  const toml::table root = common::parse_toml(content, "the rig", "file");
  const std::size_t first = change.key.find('.');
  const std::size_t last = change.key.rfind('.');
  const std::string key = change.key.substr(last + 1);
  const std::string value = as_toml(change.value);
  const std::string pair = common::text(key, " = ", value);
  const toml::table* table = &root;
  if (first != std::string::npos) table = root[change.key.substr(0, first)].as_table();
  if (table != nullptr && last > first)
    table = (*table)[change.key.substr(first + 1, last - first - 1)].as_table();
  if (table == nullptr) {
    content += common::text("\n[", change.key.substr(0, last), "]\n", pair, "\n");
  } else if (const toml::node* old = table->get(key)) {
    const std::size_t begin = offset_of(content, old->source().begin);
    content.replace(begin, offset_of(content, old->source().end) - begin, value);
  } else if (table == &root) {
    content.insert(0, pair + "\n");
  } else if (table->is_inline()) {
    content.insert(offset_of(content, table->source().begin) + 1,
                   common::text(" ", pair, table->empty() ? " " : ","));
  } else if (table->empty()) {
    const std::size_t end = content.find('\n', offset_of(content, table->source().begin));
    content.insert(std::min(end, content.size()), "\n" + pair);
  } else {
    // It goes before another key, and begins as that does: with nothing, or with dotted parts.
    const std::size_t other = offset_of(content, table->begin()->first.source().begin);
    const std::size_t line = content.rfind('\n', other) + 1;
    content.insert(line, common::text(content.substr(line, other - line), pair, "\n"));
  }
}

}  // namespace

std::string edited_text(std::string content, const hooke::Settings& changes) {
  std::erase(content, '\r');
  for (const hooke::Setting& change : changes) write_change(content, change);
  return content;
}

}  // namespace rigs
