// The module that reads, measures and fits a recording, in a worker. src/recording/types.ts gives
// the shapes of its replies.

#include <hooke/phone/fit.hpp>
#include <hooke/phone/link.hpp>
#include <hooke/recording/measure.hpp>

#include "readers/unzipped.hpp"
#include "recording/request.hpp"

namespace web {
namespace {

using namespace hooke;
using recording::Recording;

/// The names and bytes that `add` has been given.
Files files;

Json name_of(recording::Sensor sensor) {
  return recording::names::sensor.at(static_cast<std::size_t>(sensor));
}

/// Puts its times, and then its x, its y and its z.
Json put_channel(const recording::Channel& channel) {
  for (const double time : channel.times) put(time);
  for (int axis = 0; axis < 3; ++axis) {
    for (const Vec3<>& value : channel.values) put(value[axis]);
  }
  return Json::object({{"sensor", name_of(channel.sensor)},
                       {"count", channel.times.size()},
                       {"axes", array_of(channel.axes)}});
}

Json with_sigma(const auto& number) { return array_of(std::array{number.value, number.sigma}); }

/// A recording in which nothing oscillates can still be seen.
Json inspect(const Recording& recorded, const Times& times) {
  const auto mode = [](const recording::Measurement& found) {
    return Json::object({{"frequency", with_sigma(found.frequency)},
                         {"decay", with_sigma(found.decay)},
                         {"q", found.q ? with_sigma(*found.q) : Json()},
                         {"driven", found.driven},
                         {"window", array_of(std::array{found.window.from, found.window.to})}});
  };
  const recording::Inspection seen = recording::inspect(recorded, {times.from, times.to});
  const std::vector<Warning>& warnings =
      seen.modes.empty() ? seen.warnings : seen.modes[0].warnings;
  return Json::object({{"channels", array_of(recorded.channels, put_channel)},
                       {"modes", array_of(seen.modes, mode)},
                       {"warnings", array_of(warnings)}});
}

/// The phone's sizes that the data leave open, if the fit has moved them far from those given.
std::vector<phone::Uncertainty> strayed_sizes(const phone::RecordingFit& found,
                                              const phone::Rig& given) {
  // A fit may turn the phone on its side.
  const auto sizes = [](const phone::Rig& rig) {
    std::array all{rig.phone_length, rig.phone_width, rig.phone_thickness};
    std::ranges::sort(all);
    return all;
  };
  const auto is_near = [&](double a, double b) { return abs(a - b) < 0.05 * sizes(given).back(); };
  std::vector<phone::Uncertainty> open;
  if (std::ranges::equal(sizes(found.setup.rig), sizes(given), is_near)) return open;
  for (const std::string key : {"phone_length", "phone_width", "phone_thickness"}) {
    const auto one = std::ranges::find(found.parameters, key, &Estimate::key);
    if (one != found.parameters.end() && !one->determined) open.push_back({key, 0.0});
  }
  return open;
}

/// The rig to apply. If its sizes have strayed, it is fitted again with those held, and with the
/// spring and the damping that are reported. To hold them from the first would narrow the sigmas.
phone::Setup setup_to_apply(const Recording& recorded, const phone::RecordingFit& found,
                            phone::Setup given, phone::RecordingFitOptions options) {
  const std::vector<phone::Uncertainty> held = strayed_sizes(found, given.rig);
  if (held.empty()) return found.setup;
  options.uncertainties.insert(options.uncertainties.end(), held.begin(), held.end());
  for (const Estimate& one : found.parameters) {
    const bool damps = one.key.starts_with("c_") || one.key.starts_with("d_");
    if (one.key != "spring_k" && one.key != "spring_mass" && !(damps && one.determined)) continue;
    set(given.rig, *find_parameter<phone::Rig>(one.key), one.value);
    options.uncertainties.push_back({one.key, 0.0});
  }
  try {
    return phone::fit(recorded, given, options).setup;
  } catch (const NoAnswer&) {
    return found.setup;  // No phone of the given size moves so.
  }
}

/// Puts the model's readings as channels. As in hooke-phone, the keys that are given are held.
Json fit(const Recording& recorded, const FitRequest& asked, const Settings& given) {
  phone::RecordingFitOptions options{
      .from = asked.times.from, .to = asked.times.to, .threads = 1, .progress = report_progress};
  for (const Setting& setting : given) {
    if (find_parameter<phone::Rig>(setting.key) != nullptr)
      options.uncertainties.push_back({setting.key, 0.0});
  }
  const phone::RecordingFit found = phone::fit(recorded, asked.setup, options);
  const phone::Setup applied = setup_to_apply(recorded, found, asked.setup, options);
  std::vector<Json> channels;
  std::vector<Json> residuals;
  for (Index first = 0; const recording::Sensor sensor : found.sensors) {
    recording::Channel model{sensor, found.observed.times};
    for (Index row = 0; row < found.predicted.rows(); ++row)
      model.values.push_back(Vec3<>::from(found.predicted.block<1, 3>(row, first).transpose()));
    for (bool& seen : model.axes) {
      seen = found.observed.values.col(first).array().isFinite().any();
      residuals.push_back(seen ? Json(found.residual[static_cast<std::size_t>(first)]) : Json());
      ++first;
    }
    channels.push_back(put_channel(model));
  }
  const auto estimate = [](const Estimate& one) {
    return Json::object(
        {{"key", one.key}, {"value", with_sigma(one)}, {"determined", one.determined}});
  };
  return Json::object({{"channels", array_of(channels)},
                       {"residuals", array_of(residuals)},
                       {"estimates", array_of(found.parameters, estimate)},
                       {"perMass", estimate(found.stiffness_per_mass)},
                       {"link", phone::to_link(applied)},
                       {"warnings", array_of(found.warnings)}});
}

}  // namespace

Json answer(const Request& request) {
  if (request.command == "add") {
    files.emplace_back(request.text("name"), request.body);
    return {};
  }
  const FitRequest asked(request);
  const Recording recorded = read_unzipped(files, request.text("packing"), asked.reading);
  if (request.command == "inspect") return inspect(recorded, asked.times);
  if (request.command == "fit") return fit(recorded, asked, request.settings);
  throw request.unknown();
}

}  // namespace web
