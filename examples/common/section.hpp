#pragma once

#include <toml++/toml.h>

#include <hooke/io/settings.hpp>
#include <map>

#include "common/quantity.hpp"

namespace common {

/// "FILE, line N: message". Line 0 is that of a value from the command line, by `change`.
std::string at_line(std::string_view file, std::size_t line, std::string_view message,
                    std::string_view change = "--set");

/// "; did you mean …?" if a known word is close, or else `otherwise`.
std::string suggestion(std::string_view word, std::span<const std::string_view> known,
                       const std::string& otherwise = "");

/// One table of a TOML file, read key by key. Each refusal is a hooke::BadInput that names the
/// file, the line and the table.
class Section {
 public:
  /// What all the sections of a file share.
  struct Source {
    std::string name;
    std::vector<hooke::Warning> warnings{};
    std::string change = "--set";  ///< What put in the values that have no line
    std::string sought{};          ///< A dotted key, which `found` describes once it is read
    std::optional<Quantity> found{};
  };

  /// The whole file. Both arguments must outlive this and its sections.
  Section(const toml::table& table, Source& source) : table_(&table), source_(&source) {}

  /// The last word of its heading.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] toml::source_position position() const { return position_; }
  [[nodiscard]] bool has(std::string_view key) const { return table_->contains(key); }

  [[nodiscard]] bool has_list(std::string_view key) const { return (*table_)[key].is_array(); }

  /// The line of each key, and under the empty key that of the heading.
  [[nodiscard]] std::map<std::string, std::size_t> lines() const;

  /// A string, or a number as text.
  std::optional<std::string> text(std::string_view key);

  /// A number in an SI unit.
  std::optional<double> number(std::string_view key, std::string_view unit);
  /// A number that must be there.
  double needed(std::string_view key, std::string_view unit);
  /// `key = [1, "2 mm"]`. `usual` is what the caller takes if it is missing.
  std::optional<std::vector<double>> numbers(std::string_view key, std::string_view unit,
                                             std::span<const double> usual = {});
  /// The place of a name among `names`.
  std::optional<std::size_t> choice(std::string_view key, std::span<const std::string_view> names);
  /// `key = [{…}, {…}]`, or `[[key]]`
  std::vector<Section> rows(std::string_view key);

  /// Refuses any `version` but 1.
  void require_version(std::string_view kind);
  /// Adds a warning, with the line of a key.
  void warn(const std::string& code, std::string_view key, const std::string& message);
  /// Warns that a key has no effect, if it is there.
  void ignore(std::string_view key, std::string_view because);

  /// `[key]`
  std::optional<Section> section(std::string_view key);

  /// Every `[key.NAME]`, in the file's order.
  std::vector<Section> sections(std::string_view key);

  /// Sets the members that have keys here.
  template <hooke::Described Owner>
  void read(Owner& owner) {
    for (const hooke::Parameter<Owner>& row : hooke::parameters<Owner>) read(owner, row);
  }

  template <class Owner>
  void read(Owner& owner, const hooke::Parameter<Owner>& row) {
    const std::optional<std::string> value = text(row.key);
    if (value) check([&] { static_cast<void>(hooke::set(owner, {std::string(row.key), *value})); });
    if (row.choices.empty())
      note(row.key, row.unit, row.value.get(owner), row.valid, row.value.whole);
  }

  /// Reads a number of a table in another unit, as an angle for a length.
  template <hooke::Described Owner>
  void read_in(Owner& owner, std::string_view key, std::string_view unit) {
    hooke::Parameter<Owner> row = *hooke::find_parameter<Owner>(key);
    row.unit = unit;
    if (const std::optional<double> value = number(row.key, unit))
      check([&] { hooke::set(owner, row, *value); });
    note(row.key, unit, row.value.get(owner), row.valid);
  }

  /// Runs `action`, and gives its refusal the line of the key at fault.
  template <class Action>
  void check(const Action& action) const {
    try {
      action();
    } catch (const hooke::BadInput& error) {
      refuse(error.key(), error.what());
    }
  }

  /// Refuses the first key that nothing has asked for.
  void refuse_other_keys() const;

  [[noreturn]] void refuse(std::string_view key, const std::string& why) const;

 private:
  [[nodiscard]] bool is_sought(std::string_view key) const;
  void note(std::string_view key, std::string_view unit, std::optional<double> value,
            const hooke::Range& valid = Quantity().valid, bool is_whole = false);
  [[nodiscard]] std::string text_of(std::string_view key, const toml::node& node) const;
  [[nodiscard]] Section inner(const toml::key& key, const toml::node& node) const;
  [[nodiscard]] std::string located(std::string_view key, const std::string& message) const;

  const toml::table* table_;
  Source* source_;
  std::string name_;
  std::string heading_;
  toml::source_position position_{1, 1};
  std::vector<std::string_view> known_;  ///< The keys asked for, which are all literals
};

}  // namespace common
