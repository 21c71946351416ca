#pragma once

// A fit as a table, as JSON, as a figure and as a rig file.

#include <iomanip>

#include "phone/fit_flags.hpp"

namespace app {

inline std::string three_digits(double value) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::setprecision(3) << value;
  return text.str();
}

/// A value, to the second digit of its uncertainty.
inline std::string with_sigma(const hooke::Estimate& estimate) {
  const std::string_view unit = facts_of(estimate.key).unit;
  if (!std::isnormal(estimate.sigma)) return common::shown(estimate.value, unit);
  std::ostringstream text;
  text.imbue(std::locale::classic());
  const int decimals =
      std::clamp(1 - static_cast<int>(std::floor(std::log10(estimate.sigma))), 0, 12);
  text << std::fixed << std::setprecision(decimals) << estimate.value << " ± " << estimate.sigma
       << (unit.empty() ? "" : " ") << unit;
  return text.str();
}

inline nlohmann::ordered_json parameters_json(const std::vector<hooke::Estimate>& estimates) {
  nlohmann::ordered_json all = nlohmann::ordered_json::object();
  for (const auto& [key, value, sigma, determined] : estimates)
    all[key] = {{"value", value},
                {"sigma", sigma},
                {"unit", facts_of(key).unit},
                {"determined", determined}};
  return all;
}

inline void write_parameters(std::ostream& out, const std::vector<hooke::Estimate>& estimates) {
  int width = 0;
  for (const hooke::Estimate& estimate : estimates)
    width = std::max(width, static_cast<int>(with_sigma(estimate).size()));
  for (const bool determined : {true, false}) {
    if (std::ranges::count(estimates, determined, &hooke::Estimate::determined) == 0) continue;
    out << (determined ? "Determined by the data\n" : "Not determined: mostly the guess\n");
    for (const hooke::Estimate& estimate : estimates) {
      if (estimate.determined != determined) continue;
      out << "  " << std::left << std::setw(19) << estimate.key << std::setw(width)
          << with_sigma(estimate) << "  " << facts_of(estimate.key).help << '\n';
    }
    out << '\n';
  }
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
