#include "common/program.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "common/output.hpp"

namespace common {
namespace {

std::string flag_name(std::string key) {
  std::ranges::replace(key, '_', '-');
  return key.insert(0, "--");
}

std::string flag_name(const Flag& flag) {
  return flag.positional ? flag.value_name : flag_name(flag.key);
}

void add_flags(CLI::App& app, const std::vector<Flag>& flags, bool in_help = true) {
  for (const Flag& flag : flags) {
    CLI::Option* option = flag.value_name.empty()
                              ? app.add_flag(flag_name(flag))->disable_flag_override()
                              : app.add_option(flag_name(flag))
                                    ->type_name(flag.positional ? "" : flag.value_name)
                                    ->expected(1);
    if (flag.positional && flag.repeats) option->allow_extra_args();
    option->description(flag.help)
        ->group(in_help ? flag.group : "")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

hooke::Settings typed(const CLI::App& app, const std::vector<Flag>& flags) {
  hooke::Settings settings;
  for (const Flag& flag : flags) {
    const std::vector<std::string>& values = app.get_option(flag_name(flag))->results();
    if (values.size() > 1 && !flag.repeats)
      throw hooke::BadInput(flag.key, flag.key + " is given twice");
    for (const std::string& value : values) {
      if (value.empty() || value.starts_with("--"))
        throw hooke::BadInput(flag.key, flag.key + " needs a value");
      settings.push_back({flag.key, value});
    }
  }
  return settings;
}

/// The refusal of a word that is no command.
std::string unknown_command(const std::string& word, const Program& program) {
  if (word.starts_with('-')) return "name a command before " + word + "; see --help";
  std::vector<std::string_view> known(program.commands.size());
  std::ranges::transform(program.commands, known.begin(), &Command::name);
  const std::string near(hooke::nearest_name(word, known));
  return "there is no command " + word +
         (near.empty() ? "; see --help" : "; did you mean " + near + "?");
}

/// The refusal of a word that is no flag of `command`.
std::string unknown_flag(const std::string& word, const Program& program, const Command& command) {
  if (!word.starts_with('-')) {
    return "'" + word + "' belongs to no flag; " +
           (hooke::is_unit(word) ? "write a value and its unit together, as in 4cm, or in quotes"
                                 : "put its flag before it, or see --help");
  }
  for (const Command& other : program.commands) {
    if (std::ranges::any_of(other.flags,
                            [&](const Flag& flag) { return flag_name(flag) == word; }) &&
        &other != &command) {
      return word + " is a flag of " + other.name + ", not of " + command.name;
    }
  }
  std::vector<std::string_view> known;
  for (const auto* flags : {&command.flags, &program.parameters}) {
    for (const Flag& flag : *flags) {
      if (!flag.positional) known.emplace_back(flag.key);
    }
  }
  std::string key = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  std::ranges::replace(key, '-', '_');
  const std::string near(hooke::nearest_name(key, known));
  return "there is no flag " + word +
         (near.empty() ? "; see --help" : "; did you mean " + flag_name(near) + "?");
}

/// Refuses the first word that `app` did not take: before the command, or after `command`.
void refuse_leftovers(const CLI::App& app, const Program& program, const Command* command) {
  const std::vector<std::string> leftovers = app.remaining();
  if (leftovers.empty()) return;
  const std::string& first = leftovers.front();
  const std::string word = first.starts_with('-') ? first.substr(0, first.find('=')) : first;
  throw hooke::BadInput(word, command == nullptr ? unknown_command(word, program)
                                                 : unknown_flag(word, program, *command));
}

void describe(CLI::App& app, const Program& program) {
  app.allow_extras()->footer(program.examples);
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", HOOKE_VERSION);
}

/// For a program whose one command has no name.
void parse_and_run_only(const Program& program, int argc, const char* const* argv) {
  const Command& command = program.commands.front();
  CLI::App app(program.summary, program.name);
  describe(app, program);
  add_flags(app, command.flags);
  add_flags(app, program.parameters);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  }
  refuse_leftovers(app, program, &command);
  command.run({typed(app, command.flags), typed(app, program.parameters)});
}

void parse_and_run(const Program& program, int argc, const char* const* argv) {
  CLI::App app(program.summary, program.name);
  describe(app, program);
  app.require_subcommand(0, 1);
  for (const Command& command : program.commands) {
    CLI::App& sub = *app.add_subcommand(command.name, command.summary)->group("Commands");
    add_flags(sub, command.flags);
    add_flags(sub, program.parameters, command.parameters == Parameters::used);
  }
  try {
    app.parse(argc, argv);
    if (argc < 2) throw CLI::CallForHelp();
  } catch (const CLI::Success& request) {
    // The parameters belong to the commands, but the first help that people see should list them.
    add_flags(app, program.parameters);
    app.exit(request, argc < 2 ? std::cerr : std::cout);
    if (argc < 2) throw hooke::BadInput("command", "name a command");
    return;
  }
  refuse_leftovers(app, program, nullptr);
  for (const Command& command : program.commands) {
    if (!app.got_subcommand(command.name)) continue;
    const CLI::App& sub = *app.get_subcommand(command.name);
    refuse_leftovers(sub, program, &command);
    command.run({typed(sub, command.flags), typed(sub, program.parameters)});
    return;
  }
  throw hooke::BadInput("command", "name a command; see --help");
}

}  // namespace

bool Arguments::has(std::string_view key) const { return hooke::find_setting(own, key) != nullptr; }

std::string Arguments::text(std::string_view key) const {
  return has(key) ? *hooke::find_setting(own, key) : "";
}

std::optional<double> Arguments::quantity(std::string_view key, std::string_view unit) const {
  if (!has(key)) return std::nullopt;
  return hooke::parse_quantity(key, text(key), unit);
}

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists) {
  std::vector<Flag> flags;
  for (const std::vector<Flag>& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

int run(const Program& program, int argc, const char* const* argv) {
  const auto failed = [&](int code, const std::exception& error) {
    std::cerr << program.name << ": " << error.what() << '\n';
    return code;
  };
  try {
    (program.commands.front().name.empty() ? parse_and_run_only : parse_and_run)(program, argc,
                                                                                 argv);
    Output("").commit();  // Reports a failed write to standard output.
    return 0;
  } catch (const hooke::NoAnswer& error) {
    return failed(3, error);
  } catch (const hooke::BadInput& error) {
    return failed(2, error);
  } catch (const CLI::ParseError& error) {
    return failed(2, error);
  } catch (const OutputError& error) {
    return failed(2, error);
  } catch (const std::bad_alloc&) {
    std::cerr << program.name
              << ": out of memory; ask for a smaller system (fewer masses, segments or parts) or "
                 "fewer threads, or raise the memory limit\n";
    return 1;
  } catch (const std::exception& error) {
    return failed(1, error);
  }
}

Flag threads_flag() { return {"threads", "number", "how many to use [one a core]"}; }

int read_threads(const Arguments& arguments) {
  const std::optional<double> threads = arguments.quantity("threads", "");
  if (!threads) return 0;
  if (*threads < 1 || *threads > 1024 || *threads != std::floor(*threads)) {
    throw hooke::BadInput("threads", "threads is " + arguments.text("threads") +
                                         ", but must be a whole number from 1 to 1024");
  }
  return static_cast<int>(*threads);
}

hooke::Warning ignored(std::string_view key, std::string_view because) {
  return {"ignored", std::string(key).append(" is ignored, because ").append(because)};
}

void warn(const std::vector<hooke::Warning>& warnings) {
  for (const hooke::Warning& warning : warnings)
    std::cerr << "warning: " << warning.message << '\n';
}

}  // namespace common
