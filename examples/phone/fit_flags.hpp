#pragma once

// From the flags of `fit` to what is held, what is free, and the added masses.

#include <hooke/phone/fit.hpp>
#include <sstream>

#include "phone/commands.hpp"
#include "phone/recording_commands.hpp"

namespace app {

/// What the tables say of a key of the rig or the start.
struct KeyFacts {
  std::string_view unit;
  std::string_view help;
};

inline KeyFacts facts_of(std::string_view key) {
  if (const auto* row = hooke::find_parameter<phone::Rig>(key)) return {row->unit, row->help};
  if (const auto* row = hooke::find_parameter<phone::Start>(key)) return {row->unit, row->help};
  // The reader of settings refuses a key that it does not know, and suggests the nearest.
  if (hooke::find_parameter<phone::Setup>(key) == nullptr &&
      hooke::find_parameter<hooke::RunOptions>(key) == nullptr && key != "version" &&
      key != "preset" && key != "start")
    static_cast<void>(phone::setup_from({hooke::Settings{{std::string(key), "0"}}}));
  throw hooke::BadInput(key,
                        std::string(key) + " is never fitted; name a key of the rig or the start");
}

/// `--free KEY`, `--fix KEY` or `--sigma KEY=VALUE`.
inline phone::Uncertainty read_uncertainty(const hooke::Setting& flag) {
  const std::size_t equals = flag.value.find('=');
  if ((flag.key == "sigma") == (equals == std::string::npos)) {
    throw hooke::BadInput(
        flag.key, flag.key + " is '" + flag.value + "', but must be " +
                      (flag.key == "sigma" ? "KEY=VALUE, as in phone_mass=2g"
                                           : "a key alone; give its value with its own flag"));
  }
  std::string key = flag.value.substr(0, equals);
  std::ranges::replace(key, '-', '_');
  const std::string_view unit = facts_of(key).unit;
  if (flag.key == "free") return {key};
  if (flag.key == "fix") return {key, 0.0};
  return {key, hooke::parse_quantity("sigma of " + key, flag.value.substr(equals + 1), unit)};
}

/// The keys of the rig that were given a value are held, unless a flag says otherwise.
inline std::vector<phone::Uncertainty> read_uncertainties(const common::Arguments& arguments,
                                                          const hooke::Settings& stored) {
  std::vector<phone::Uncertainty> all;
  const auto is_new = [&](const std::string& key) {
    return std::ranges::count(all, key, &phone::Uncertainty::key) == 0;
  };
  for (const hooke::Setting& flag : arguments.own) {
    if (flag.key != "free" && flag.key != "fix" && flag.key != "sigma") continue;
    const phone::Uncertainty said = read_uncertainty(flag);
    if (!is_new(said.key))
      throw hooke::BadInput(said.key, said.key + " is named twice among free, fix and sigma");
    all.push_back(said);
  }
  for (const hooke::Settings* source : {&stored, &arguments.parameters}) {
    for (const auto& [key, value] : *source) {
      if (hooke::find_parameter<phone::Rig>(key) != nullptr && is_new(key))
        all.push_back({key, 0.0});
    }
  }
  return all;
}

/// kg, one for each file.
inline std::vector<double> read_added_masses(const common::Arguments& arguments,
                                             std::size_t files) {
  std::vector<double> masses;
  for (const std::string& list : values_of(arguments, "added_mass")) {
    std::istringstream items(list);
    for (std::string item; std::getline(items, item, ',');) {
      masses.push_back(hooke::parse_quantity("added_mass", item, "kg"));
      if (!hooke::Range{0, 100}.contains(masses.back())) {
        throw hooke::BadInput("added_mass", common::text("added_mass is ", masses.back(),
                                                         " kg, but must be from 0 to 100 kg"));
      }
    }
  }
  if (masses.empty() && files == 1) return {0};
  if (masses.size() != files) {
    throw hooke::BadInput(
        "added_mass",
        common::text("added_mass needs one value for each file, as in 0g,26g,52g, but has ",
                     masses.size(), " for ", files));
  }
  return masses;
}

}  // namespace app
