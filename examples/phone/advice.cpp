#include "phone/advice.hpp"

#include "common/odd_material.hpp"

namespace app {
namespace {

template <class Owner>
bool belongs_to(std::string_view key) {
  return hooke::find_parameter<Owner>(key) != nullptr;
}

/// Why the commands about orbits do not read a key; empty if they do.
std::string_view why_orbits_leave(Work work, std::string_view key) {
  if (belongs_to<hooke::RunOptions>(key)) {
    const bool read = work == Work::section && (key == "duration" || key == "step");
    return read ? "" : "this command sets it for each run";
  }
  if (work == Work::response && belongs_to<phone::Start>(key))
    return "a steady motion has forgotten its start";
  if (work != Work::stability) return "";
  if (belongs_to<phone::Start>(key) && key != "stretch" && key != "dz")
    return "this command reads only the start's bounce";
  const bool of_bounce = key == "c_radial" || key == "d_radial" || key == "c_twist";
  return of_bounce ? "this command holds the bounce at its size" : "";
}

/// Why this work does not read a key that the model has; empty if it does.
std::string_view why_unread(Work work, std::string_view key) {
  const auto among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
  };
  const auto begins = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view s) { return key.starts_with(s); });
  };
  if (work == Work::run || work == Work::storing) return "";
  if (work == Work::fitting)
    return belongs_to<hooke::RunOptions>(key) ? "a fit sets it for each run" : "";
  if (begins({"sensor_", "mount_", "bias_", "gyro_bias_"})) return "this command reads no sensor";
  if (key == "chart1") return "only simulate draws that chart";
  if (key.starts_with("drive_") && work != Work::response && work != Work::section)
    return "this command holds the hook still";
  if (work >= Work::stability) return why_orbits_leave(work, key);
  if (belongs_to<hooke::RunOptions>(key)) {
    if (work == Work::exchange)
      return among({"duration", "step", "integrator", "tolerance", "accuracy"})
                 ? ""
                 : "this command sets it for each run";
    if (work == Work::timing) return "this command sets it for each run";
    return work == Work::modes && among({"step", "integrator"}) ? "" : "this command makes no run";
  }
  if (work != Work::exchange && (key == "damping" || begins({"c_", "d_"})))
    return "these frequencies are those without damping";
  if (work == Work::timing &&
      among({"tilt_x", "tilt_y", "yaw", "rock", "rock_y", "spin", "spring_start"}))
    return "this command times only the start's stretch and swing";
  return "";
}

/// The keys that say most about a setup, each with its value in SI.
std::vector<std::pair<std::string_view, double>> main_numbers(
    const phone::Setup& setup, bool with_start, const std::vector<std::string>& varied) {
  constexpr auto always = std::to_array<std::string_view>(
      {"gravity", "phone_mass", "spring_k", "spring_length", "spring_mass", "cord_length"});
  std::vector<std::pair<std::string_view, double>> numbers;
  const auto add = [&]<class Owner>(const Owner& given, const Owner& plain) {
    for (const hooke::Parameter<Owner>& row : hooke::parameters<Owner>) {
      const std::optional<double> value = row.value.get(given);
      if (!value || !row.choices.empty() || std::ranges::count(varied, row.key) > 0) continue;
      if (!phone::why_unused(setup.model, setup.rig, row.key).empty()) continue;
      if (value != row.value.get(plain) || std::ranges::count(always, row.key) > 0 ||
          row.key == "drive_frequency")
        numbers.emplace_back(row.key, *value);
    }
  };
  add(setup.rig, phone::Rig{});
  const phone::Start at_rest{.stretch = 0, .alpha = 0, .beta = 0};
  phone::Start start = setup.start;
  if (start.is_cartesian()) start.stretch = start.alpha = start.beta = 0;
  if (with_start) add(start, at_rest);
  return numbers;
}

/// A value in the unit that a lab would use.
std::string in_lab_units(std::string_view key, double value) {
  const std::string_view unit = phone::sweep_unit(key);
  if (unit == "kg") return common::shown(1e3 * value, "g");
  if (unit == "m") return common::shown(1e2 * value, "cm");
  if (unit == "rad") return common::shown(value / hooke::degrees(1)) + "°";
  return common::shown(value, unit);
}

std::string_view model_name(const phone::Setup& setup) {
  return phone::names::model.at(static_cast<std::size_t>(setup.model));
}

std::string_view damping_name(const phone::Setup& setup) {
  return phone::names::damping.at(static_cast<std::size_t>(setup.rig.damping));
}

}  // namespace

std::vector<hooke::Warning> key_warnings(const common::Arguments& arguments,
                                         const phone::Setup& setup, Work work,
                                         const std::vector<std::string>& varied) {
  const auto is_varied = [&](std::string_view key) { return std::ranges::count(varied, key) > 0; };
  phone::Rig rig = setup.rig;
  if (is_varied("nuts_per_side")) rig.nuts_per_side = 1;
  if (is_varied("cord_length")) rig.cord_length = 0;
  const hooke::Settings usual = phone::to_settings({});

  std::vector<hooke::Warning> list;
  for (const auto& [key, value] : phone::to_settings(setup)) {
    // A file or a link may hold every key, for every command, so there only a change counts.
    const bool typed = is_varied(key) || hooke::find_setting(arguments.parameters, key) != nullptr;
    const std::string* before = hooke::find_setting(usual, key);
    if (!typed && before != nullptr && *before == value) continue;
    std::string why = phone::why_unused(setup.model, rig, key);
    if (why.empty() && typed) why = why_unread(work, key);
    if (!why.empty()) list.push_back(common::ignored(key, why));
  }
  common::question_material(rig, [&](const char* /*key*/, const std::string& question) {
    list.push_back({"odd_material", question});
  });
  return list;
}

std::string describe(const phone::Setup& setup, bool with_start,
                     const std::vector<std::string>& varied) {
  std::string line = common::text(model_name(setup), " model, damping ", damping_name(setup));
  for (const auto& [key, value] : main_numbers(setup, with_start, varied))
    line += common::text(", ", key, " ", in_lab_units(key, value));
  return line;
}

void add_assumed(common::Report& report, const phone::Setup& setup, bool with_start,
                 const std::vector<std::string>& varied) {
  nlohmann::ordered_json keys{{"model", model_name(setup)}, {"damping", damping_name(setup)}};
  for (const auto& [key, value] : main_numbers(setup, with_start, varied))
    keys[std::string(key)] = value;
  report.add_json("assumed", keys);
  report.add_note("Assumed: " + describe(setup, with_start, varied) + ".");
}

}  // namespace app
