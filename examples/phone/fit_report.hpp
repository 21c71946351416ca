#pragma once

// A fit as a table, as JSON, as a figure and as a rig file.

#include <iomanip>

#include "phone/fit_flags.hpp"

namespace app {

inline std::string three_digits(double value) { return common::text(std::setprecision(3), value); }

/// Of a key, or of the one value that a fit derives from them.
inline KeyFacts facts_of(const hooke::Estimate& estimate) {
  if (estimate.key == "stiffness_per_mass")
    return {"1/s^2", "spring_k over the hanging mass and a third of the spring's"};
  return facts_of(estimate.key);
}

inline std::string with_sigma(const hooke::Estimate& estimate) {
  return with_sigma(estimate.value, estimate.sigma, facts_of(estimate).unit);
}

inline nlohmann::ordered_json parameters_json(const std::vector<hooke::Estimate>& estimates) {
  nlohmann::ordered_json all = nlohmann::ordered_json::object();
  for (const hooke::Estimate& estimate : estimates) {
    all[estimate.key] = {{"value", estimate.value},
                         {"sigma", estimate.sigma},
                         {"unit", facts_of(estimate).unit},
                         {"determined", estimate.determined}};
  }
  return all;
}

/// The rig's values that the data determine, and the spring constant in any case. With `all`, the
/// start and the other values too.
inline void write_parameters(std::ostream& out, const std::vector<hooke::Estimate>& estimates,
                             bool all) {
  std::array<std::vector<hooke::Estimate>, 2> groups;
  std::size_t width = 0;
  for (const hooke::Estimate& estimate : estimates) {
    const bool incidental = hooke::find_parameter<phone::Start>(estimate.key) != nullptr ||
                            estimate.key.starts_with("mount_") ||
                            estimate.key.find("bias_") != std::string::npos;
    if (!all && (incidental || !estimate.determined) && estimate.key != "spring_k") continue;
    groups.at(estimate.determined ? 0 : 1).push_back(estimate);
    width = std::max(width, with_sigma(estimate).size());
  }
  for (const std::vector<hooke::Estimate>& group : groups) {
    if (group.empty()) continue;
    out << (group[0].determined ? "Determined by the data\n"
                                : "Resting on guesses, such as the spring's mass; measure those "
                                  "and give them as flags\n");
    for (const hooke::Estimate& estimate : group) {
      out << "  " << std::left << std::setw(20) << estimate.key
          << std::setw(static_cast<int>(width)) << with_sigma(estimate) << "  "
          << facts_of(estimate).help << '\n';
    }
    out << '\n';
  }
  if (const std::size_t hidden = estimates.size() - groups[0].size() - groups[1].size(); hidden > 0)
    out << "--all lists " << hidden
        << " more: the start, the sensor's errors, and what the data do not determine.\n\n";
}

inline bool was_recorded(const phone::RecordingFit& found, hooke::Index column) {
  return found.observed.values.col(column).array().isFinite().any();
}

/// For each axis of a sensor, the largest among the fits.
inline void add_residual(common::Report& report, std::span<const phone::RecordingFit> fits,
                         std::size_t sensor) {
  nlohmann::ordered_json axes;
  std::string shown;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t column = 3 * sensor + axis;
    double worst = -1;
    for (const phone::RecordingFit& found : fits) {
      if (was_recorded(found, static_cast<hooke::Index>(column)))
        worst = std::max(worst, found.residual[column]);
    }
    const std::string name(1, "xyz"[axis]);
    axes[name] = worst < 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(worst);
    if (worst >= 0) shown += (shown.empty() ? "" : ", ") + name + " " + three_digits(worst);
  }
  report.add_json(
      sensor == 0 ? "residual" : "gyroscope_residual", axes, shown,
      fits.size() > 1 ? "RMS residual over RMS signal, at worst" : "RMS residual over RMS signal");
}

inline common::Report fit_report(const phone::RecordingFit& found) {
  common::Report report;
  report.add_json("parameters", parameters_json(found.parameters));
  report.add_json("derived", parameters_json({found.stiffness_per_mass}));
  const std::string model(phone::names::model.at(static_cast<std::size_t>(found.setup.model)));
  report.add_json("model", model, model, "fitted");
  report.add_json("sensor", sensor_name(found.sensors[0]), sensor_name(found.sensors[0]),
                  found.sensors.size() > 1 ? "and the gyroscope" : "recorded");
  add_window(report, {found.observed.times.front(), found.observed.times.back()},
             "the start is the state at its beginning");
  for (std::size_t sensor = 0; sensor < found.sensors.size(); ++sensor)
    add_residual(report, {&found, 1}, sensor);
  return report;
}

/// The overlay and the residual of one column of the observations.
inline void add_panels(common::Figure& figure, const phone::RecordingFit& found,
                       hooke::Index column, const std::string& title) {
  const std::string unit =
      " (" + reading_unit(found.sensors[static_cast<std::size_t>(column / 3)]) + ")";
  const std::vector<double>& times = found.observed.times;
  const auto seen = [&](std::size_t i) {
    return found.observed.values(static_cast<hooke::Index>(i), column);
  };
  const auto model = [&](std::size_t i) {
    return found.predicted(static_cast<hooke::Index>(i), column);
  };
  const double percent = 100 * found.residual[static_cast<std::size_t>(column)];
  common::Series recorded = curve("recorded", times, seen);
  recorded.style = common::Style::dots;
  figure.panels.push_back({.title = title,
                           .x_label = "time (s)",
                           .y_label = axis_name(column % 3) + unit,
                           .series = {curve("fitted", times, model), recorded}});
  figure.panels.push_back(
      {.title = "Residual: " + three_digits(percent) + "% of the signal",
       .x_label = "time (s)",
       .y_label = "recorded − fitted" + unit,
       .series = {curve("", times, [&](std::size_t i) { return seen(i) - model(i); })}});
}

inline common::Figure fit_figure(const std::string& name, const phone::RecordingFit& found) {
  const auto k = std::ranges::find(found.parameters, "spring_k", &hooke::Estimate::key);
  common::Figure figure{
      .title = name,
      .subtitle = k == found.parameters.end() ? "" : "spring_k = " + with_sigma(*k),
      .columns = 2};
  for (hooke::Index column = 0; column < found.observed.values.cols(); ++column) {
    if (!was_recorded(found, column)) continue;
    add_panels(figure, found, column,
               sensor_name(found.sensors[static_cast<std::size_t>(column / 3)]) + " " +
                   axis_name(column % 3));
  }
  return figure;
}

inline void write_rig(std::ostream& out, const phone::RecordingFit& found) {
  out << "# A fitted rig, in SI units, for hooke-phone simulate --rig. Its t = 0 is the "
         "recording's "
      << common::shown(found.observed.times.front(), "s") << ".\n";
  for (const auto& [key, value] : to_settings(found.setup)) {
    const bool is_name = value.front() >= 'a';
    out << key << " = " << (is_name ? '"' + value + '"' : value);
    const auto estimate = std::ranges::find(found.parameters, key, &hooke::Estimate::key);
    if (estimate != found.parameters.end())
      out << "  # " << with_sigma(*estimate) << (estimate->determined ? "" : ", not determined");
    out << '\n';
  }
}

}  // namespace app
