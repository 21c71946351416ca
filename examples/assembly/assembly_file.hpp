#pragma once

#include <hooke/analysis/run.hpp>
#include <hooke/assembly/parts.hpp>
#include <hooke/io/settings.hpp>
#include <map>
#include <memory>

#include "common/quantity.hpp"

namespace rigs {

/// All that an `AssemblyFile` was read from.
struct Origin {
  std::string content;
  hooke::Settings changes;
  /// By file, column and unit
  std::map<std::array<std::string, 3>, hooke::assembly::Record> records{};
};

/// What an assembly's TOML file says. The coils that it leaves open are to be cut for a run, which
/// takes many steps and follows few modes.
struct AssemblyFile {
  std::string name;  ///< Of the file, for messages
  hooke::assembly::Assembly assembly{};
  hooke::RunOptions run{.duration = 10};
  std::vector<hooke::Warning> warnings{};
  /// The line of each `kind.name.key`, and of each heading as `kind.name.`
  std::map<std::string, std::size_t> lines{};
  std::string change = "--set";  ///< What put in the values that have no line
  std::shared_ptr<const Origin> origin{};

  /// The same file with more changes. It reads no disk, and any thread may call it.
  /// Throws hooke::BadInput.
  [[nodiscard]] AssemblyFile with(const hooke::Settings& changes) const;

  /// What a dotted key holds, if it is a number or a list of them.
  [[nodiscard]] std::optional<common::Quantity> quantity(const std::string& key) const;

  /// Returns `action()`, and adds the file and the line to a refusal by the library.
  template <class Action>
  auto locating(const Action& action) const {
    try {
      return action();
    } catch (const hooke::BadInput& error) {
      throw located(error);
    }
  }

 private:
  [[nodiscard]] hooke::BadInput located(const hooke::BadInput& error) const;
};

/// Gives the record in a file, from the column of a name or else the only one, in an SI unit.
/// Throws hooke::BadInput.
using RecordReader = std::function<hooke::assembly::Record(
    const std::string& file, const std::string& column, std::string_view unit)>;

/// Reads UTF-8 text. Each change has a dotted key, such as `body.bob.mass`, and replaces the file's
/// value. Throws hooke::BadInput, whose message has the line.
AssemblyFile parse_assembly(std::string_view content, const std::string& name,
                            const hooke::Settings& changes = {}, const RecordReader& records = {});

}  // namespace rigs
