#pragma once

#include <functional>
#include <hooke/core/scalar.hpp>
#include <hooke/io/settings.hpp>
#include <optional>
#include <string>
#include <vector>

namespace common {

/// A flag. Its key has underscores, and the flag hyphens.
struct Flag {
  std::string key;
  std::string value_name{};  ///< The unit or the choices; empty for a switch
  std::string help{};
  std::string group = "Options";
  bool repeats = false;
  bool positional = false;  ///< Its value stands alone, with no flag before it.
};

/// The flags of a parameter table, each with its unit and default. `groups` gives the first key and
/// the title of each group of the help.
template <hooke::Described Owner>
std::vector<Flag> flags_of(const hooke::Settings& groups, const Owner& usual = {}) {
  const hooke::Settings defaults = hooke::settings_of(usual);
  std::vector<Flag> flags;
  std::string group = "Options";
  for (const hooke::Parameter<Owner>& row : hooke::parameters<Owner>) {
    if (const std::string* title = hooke::find_setting(groups, row.key)) group = *title;
    std::string shown = row.unit.empty() ? "number" : std::string(row.unit);
    for (const std::string_view choice : row.choices) {
      shown = choice == row.choices[0] ? std::string(choice) : shown.append("|").append(choice);
    }
    std::string help(row.help);
    if (const std::string* value = hooke::find_setting(defaults, row.key)) {
      const double number = *row.value.get(usual);
      const bool angle = row.unit == "rad" && number != 0;
      help +=
          " [" + (angle ? hooke::format_number(number / hooke::degrees(1)) + "deg" : *value) + "]";
    }
    flags.push_back({std::string(row.key), shown, help, group});
  }
  return flags;
}

/// What was typed for a command.
struct Arguments {
  hooke::Settings own;         ///< The command's own flags
  hooke::Settings parameters;  ///< The program's parameters

  [[nodiscard]] bool has(std::string_view key) const;
  /// Empty if the flag was not given.
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] std::optional<double> quantity(std::string_view key, std::string_view unit) const;
};

/// `owner`, with those of the parameters that its table has.
template <hooke::Described Owner>
Owner read(const Arguments& arguments, Owner owner = {}) {
  for (const hooke::Setting& setting : arguments.parameters) static_cast<void>(set(owner, setting));
  return owner;
}

/// The lists, one after the other.
std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists);

/// A command that ignores the program's parameters warns of any, and its help leaves them out.
enum class Parameters { used, ignored };

struct Command {
  std::string name;
  std::string summary;
  std::vector<Flag> flags;
  std::function<void(const Arguments&)> run;
  Parameters parameters = Parameters::used;
};

struct Program {
  std::string name;
  std::string summary;
  std::vector<Command> commands;  ///< If there is only one, it may have no name.
  std::vector<Flag> parameters;   ///< Every command takes these.
  std::string examples;           ///< The end of the help
};

/// Reads the command line and runs its command. Returns the exit code: 0 when done, 2 for bad
/// input, 3 for valid input with no answer, and 1 if the machine failed.
int run(const Program& program, int argc, const char* const* argv);

Flag threads_flag();

/// 0 if the flag is not given. Throws hooke::BadInput.
int read_threads(const Arguments& arguments);

/// The warning for a key that was given and has no effect.
hooke::Warning ignored(std::string_view key, std::string_view because);

/// Prints warnings on standard error.
void warn(const std::vector<hooke::Warning>& warnings);

}  // namespace common
