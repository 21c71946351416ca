#pragma once

// The requests that take long, which the page makes from a worker.

#include <hooke/phone/csv.hpp>
#include <hooke/phone/resonance.hpp>
#include <sstream>

#include "phone/target.hpp"
#include "pose.hpp"

namespace web {

inline phone::Knob knob_of(const Request& request) {
  return static_cast<phone::Knob>(
      hooke::parse_choice("knob", request.text("knob"), phone::names::knob));
}

template <class Model>
Json search(const phone::Experiment<Model>& lab, const phone::Start& start, phone::Knob knob) {
  const phone::Search found =
      phone::find_resonance(lab, start, knob, {.threads = 1, .progress = report_progress});
  const auto trial = [&](const hooke::Trial& one) {
    return Json::object({{"knob", one.knob},
                         {"eta", one.exchange.eta},
                         {"transfer", one.exchange.transfer},
                         {"time", one.exchange.time},
                         {"failed", !one.failure.empty()}});
  };
  Json build;
  const auto target = app::target_of(found, phone::parameter_of(knob));
  if (target) {
    const phone::Experiment<Model> built(phone::with(lab.rig(), knob, target->value));
    build = trial({target->value, phone::exchange(built, found.start)});
  }
  hooke::Settings nudge;
  if (hooke::settings_of(found.start) != hooke::settings_of(start))
    nudge = hooke::settings_of(found.start);
  return Json::object({{"start", nudge},
                       {"build", build},
                       {"error", target ? target->error : 0},

                       {"linear", found.linear_knob},
                       {"scan", array_of(found.scan, trial)},
                       {"warnings", array_of(found.warnings)}});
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

}  // namespace web
