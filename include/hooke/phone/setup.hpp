#pragma once

/// \file
/// Everything that a rig file, a share link or a command line can say, and how they add up.

#include <hooke/analysis/run.hpp>
#include <hooke/io/settings.hpp>
#include <hooke/phone/rig.hpp>
#include <hooke/phone/start.hpp>

namespace hooke::phone {

/// One of the four models, chosen at run time.
enum class ModelKind : unsigned char { elastic, rigid, point, light };

namespace detail {
/// Whether a model's spring is a wire, and not an ideal one.
constexpr bool has_helix(ModelKind model) {
  return model == ModelKind::elastic || model == ModelKind::light;
}
}  // namespace detail

/// The views of the first chart.
enum class Chart : unsigned char { displacement, acceleration, accelerometer, gyroscope };

/// A model, a rig, a start and a run: what a file or a link holds.
struct Setup {
  ModelKind model = ModelKind::elastic;
  Rig rig{};
  Start start{};
  RunOptions run{};
  Chart chart = Chart::displacement;
};

/// The version of rig files and share links that this library writes, and the newest that it reads.
inline constexpr int format_version = 1;

namespace names {
inline constexpr std::array<std::string_view, 4> model{"elastic", "rigid", "point", "light"};
inline constexpr std::array<std::string_view, 4> chart{"disp", "acc", "sensor", "gyro"};
inline constexpr std::array<std::string_view, 3> rig_preset{"bare", "lab", "case"};
inline constexpr std::array<std::string_view, 6> start_preset{"bounce", "bounce_nudge", "swing",
                                                              "mixed",  "rocking",      "sideways"};
}  // namespace names

}  // namespace hooke::phone

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::phone::Setup> = std::to_array<hooke::Parameter<hooke::phone::Setup>>({
    {"model", hooke::member<&hooke::phone::Setup::model>, hooke::phone::names::model, "a helix with waves, a rigid phone on an ideal spring, a point, or a helix with no waves"},
    {"chart1", hooke::member<&hooke::phone::Setup::chart>, hooke::phone::names::chart, "the chart view that comes first"},
});
// clang-format on

namespace hooke::phone {
namespace detail {

inline constexpr std::array<std::string_view, 3> polar_keys{"stretch", "alpha", "beta"};
inline constexpr std::array<std::string_view, 3> cartesian_keys{"dx", "dy", "dz"};
inline constexpr std::array<std::string_view, 3> calibration_keys{"calibration", "reference_load",
                                                                  "reference_gravity"};
inline constexpr std::array<std::string_view, 2> wire_keys{"wire_diameter", "turns"};

using Keys = std::span<const std::string_view>;

/// Whether a source takes the first of two alternatives. \throws BadInput if it takes both.
inline bool chooses(const Settings& source, Keys these, Keys others) {
  const auto given = [&](std::string_view key) { return find_setting(source, key) != nullptr; };
  const auto one = std::ranges::find_if(these, given);
  const auto other = std::ranges::find_if(others, given);
  if (one != these.end() && other != others.end()) {
    throw BadInput(*other, text(*one, " and ", *other, " contradict each other: give only ",
                                one_of(these), "; or only ", one_of(others)));
  }
  return one != these.end();
}

inline BadInput unknown_key(std::string_view key) {
  std::vector<std::string_view> known{"version", "preset", "start"};
  for (const auto& row : parameters<Setup>) known.push_back(row.key);
  for (const auto& row : parameters<Rig>) known.push_back(row.key);
  for (const auto& row : parameters<Start>) known.push_back(row.key);
  for (const auto& row : parameters<RunOptions>) known.push_back(row.key);
  const std::string_view nearest = nearest_name(key, known);
  return {key, text("there is no key '", key.substr(0, 60), "'",
                    nearest.empty() ? "" : text("; did you mean ", nearest, "?"))};
}

inline void apply(Setup& setup, const Settings& source) {
  if (const std::string* version = find_setting(source, "version")) {
    if (parse_quantity("version", *version, "") != format_version) {
      throw BadInput("version", text("version is ", *version, ", but this hooke reads version ",
                                     format_version));
    }
  }
  if (const std::string* name = find_setting(source, "start")) {
    setup.start =
        preset(static_cast<StartPreset>(parse_choice("start", *name, names::start_preset)));
  }
  if (chooses(source, polar_keys, cartesian_keys))
    setup.start.dx = setup.start.dy = setup.start.dz = std::nullopt;
  if (chooses(source, calibration_keys, wire_keys))
    setup.rig.wire_diameter = setup.rig.turns = std::nullopt;
  for (const Setting& setting : source) {
    const std::string& key = setting.key;
    if (find_setting(source, key) != &setting.value) throw BadInput(key, key + " is given twice");
    if (key == "version" || key == "preset" || key == "start") continue;
    if (!(set(setup, setting) || set(setup.rig, setting) || set(setup.start, setting) ||
          set(setup.run, setting))) {
      throw unknown_key(key);
    }
  }
}

}  // namespace detail

/// Lays sources of settings over the defaults, each over the one before.
///
/// The last `preset` goes underneath them all. A `start` replaces the start of earlier sources. A
/// source may choose a polar or a Cartesian start, and calibration or a given wire, but not both.
/// \throws BadInput
inline Setup setup_from(const std::vector<Settings>& sources) {
  Setup setup;
  for (const Settings& source : sources) {
    if (const std::string* name = find_setting(source, "preset")) {
      setup.rig = preset(static_cast<RigPreset>(parse_choice("preset", *name, names::rig_preset)));
    }
  }
  for (const Settings& source : sources) detail::apply(setup, source);
  detail::require_whole_wire(setup.rig);
  return setup;
}

/// Every key in use, which `setup_from` turns back into the same setup.
inline Settings to_settings(const Setup& setup) {
  Start start = setup.start;
  if (start.is_cartesian()) {
    for (std::optional<double>* offset : {&start.dx, &start.dy, &start.dz})
      *offset = offset->value_or(0);
  }
  Settings all{{"version", std::to_string(format_version)}};
  for (const Settings& part :
       {settings_of(setup), settings_of(setup.rig), settings_of(start), settings_of(setup.run)}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  // With no drive, a file or a link is one that every version reads.
  const bool driven = setup.rig.drive_amplitude != 0 ||
                      setup.rig.drive_frequency != Rig{}.drive_frequency ||
                      setup.rig.drive_axis != Rig{}.drive_axis;
  std::erase_if(all, [&](const Setting& setting) {
    return (!driven && setting.key.starts_with("drive_")) ||
           (start.is_cartesian() && std::ranges::count(detail::polar_keys, setting.key) > 0) ||
           (setup.rig.turns && std::ranges::count(detail::calibration_keys, setting.key) > 0);
  });
  return all;
}

}  // namespace hooke::phone
