#pragma once

// The requests that take long, which the page makes from a worker.

#include <hooke/phone/csv.hpp>
#include <hooke/phone/read_recording.hpp>
#include <hooke/phone/resonance.hpp>
#include <sstream>

#include "pose.hpp"

namespace web {

inline phone::Knob knob_of(const Request& request) {
  return static_cast<phone::Knob>(
      hooke::parse_choice("knob", request.text("knob"), phone::names::knob));
}

inline void report(double fraction, std::string_view text = "") {
  hooke_report(Json::object({{"fraction", fraction}, {"text", text}}).text().c_str());
}

template <class Model>
Json search(const phone::Experiment<Model>& lab, const phone::Start& start, phone::Knob knob) {
  const auto progress = [](double fraction) {
    report(fraction);
    return true;
  };
  const phone::Search found =
      phone::find_resonance(lab, start, knob, {.threads = 1, .progress = progress});
  const bool damped = lab.rig().damping != phone::Damping::none;
  const auto trial = [&](const hooke::Trial& one) {
    return Json::object({{"knob", one.knob},
                         {"share", damped ? one.exchange.transfer : one.exchange.eta},
                         {"time", one.exchange.time},
                         {"failed", !one.failure.empty()}});
  };
  return Json::object({{"best", trial(found.best)},
                       {"damped", damped},
                       {"linear", found.linear_knob},
                       {"scan", Json::array(found.scan, trial)},
                       {"warnings", Json::array(found.warnings)}});
}

/// Runs the setup from its start, and reports the CSV in pieces.
template <class Model>
Json export_csv(const phone::Experiment<Model>& lab, const phone::Setup& setup) {
  std::ostringstream out;
  phone::CsvExport csv(out, setup);
  phone::simulate(lab, setup.start, setup.run, [&](const phone::Sample& sample) {
    csv(sample);
    if (out.view().size() < 1 << 18) return;
    report(sample.time / setup.run.duration, out.view());
    out.str("");
  });
  report(1, out.view());
  return {};
}

/// Puts each channel's times, and then its x, its y and its z.
inline Json read_recording(std::string_view bytes) {
  std::istringstream in{std::string(bytes)};
  const phone::Recording recording = phone::read_recording(in);
  const auto channel = [](const phone::Channel& one) {
    for (const double time : one.times) put(time);
    for (const auto axis : {&hooke::Vec3<>::x, &hooke::Vec3<>::y, &hooke::Vec3<>::z}) {
      for (const hooke::Vec3<>& value : one.values) put(value.*axis);
    }
    return Json::object({{"sensor", phone::names::sensor.at(static_cast<std::size_t>(one.sensor))},
                         {"count", one.times.size()},
                         {"axes", Json::array(one.axes)}});
  };
  return Json::object({{"channels", Json::array(recording.channels, channel)},
                       {"warnings", Json::array(recording.warnings)}});
}

}  // namespace web
