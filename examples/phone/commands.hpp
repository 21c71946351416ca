#pragma once

#include <hooke/phone.hpp>

#include "common/program.hpp"

namespace app {

namespace phone = hooke::phone;

void modes(const common::Arguments& arguments);
void tune(const common::Arguments& arguments);
void frequencies(const common::Arguments& arguments);
void link(const common::Arguments& arguments);
void simulate(const common::Arguments& arguments);
void resonance(const common::Arguments& arguments);
void sweep(const common::Arguments& arguments);
void inspect(const common::Arguments& arguments);
void fit(const common::Arguments& arguments);

/// What the rig file or the link says; empty without one.
hooke::Settings read_stored(const common::Arguments& arguments);

/// The defaults, under the preset, under the file or link, under the flags.
phone::Setup read_setup(const common::Arguments& arguments);
phone::Setup read_setup(const common::Arguments& arguments, const hooke::Settings& stored);

phone::Knob read_knob(const common::Arguments& arguments);

/// Only flags set these. The duration or step in a file or link is that of its one run.
phone::ExchangeOptions read_exchange_options(const common::Arguments& arguments,
                                             const phone::Setup& setup);

int read_threads(const common::Arguments& arguments);

/// Hangs up the rig in the setup's model, and calls `use(experiment)`.
template <class Use>
void with_experiment(const phone::Setup& setup, const Use& use) {
  switch (setup.model) {
    case phone::ModelKind::elastic:
      return use(phone::Experiment<phone::ElasticModel>(setup.rig));
    case phone::ModelKind::rigid:
      return use(phone::Experiment<phone::RigidModel>(setup.rig));
    case phone::ModelKind::point:
      return use(phone::Experiment<phone::PointModel>(setup.rig));
  }
}

/// The warnings for the rig that a user would build, with the knob turned to an answer.
template <class Model>
std::vector<hooke::Warning> warnings_at(const phone::Experiment<Model>& lab,
                                        const phone::Start& start, phone::Knob knob, double value) {
  return phone::warnings(phone::Experiment<Model>(with(lab.rig(), knob, value)), start);
}

}  // namespace app
