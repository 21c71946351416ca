#pragma once

#include <hooke/phone.hpp>

#include "common/forecast.hpp"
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
void stability(const common::Arguments& arguments);
void response(const common::Arguments& arguments);
void section(const common::Arguments& arguments);
void inspect(const common::Arguments& arguments);
void fit(const common::Arguments& arguments);

/// What the rig file or the link says; empty without one.
hooke::Settings read_stored(const common::Arguments& arguments);

/// The defaults, under the preset, under the file or link, under the flags.
phone::Setup read_setup(const common::Arguments& arguments);
phone::Setup read_setup(const common::Arguments& arguments, const hooke::Settings& stored);

/// The same. Unless a model is named, it is the quickest of rigid, light and elastic that has the
/// keys that were given and the `knob`, but the light one only where it holds.
phone::Setup read_setup_for_orbits(const common::Arguments& arguments, std::string_view knob = "");

using Knob = hooke::Parameter<phone::Rig>;

const Knob& read_knob(const common::Arguments& arguments);

/// Only flags set these. The duration or step in a file or link is that of its one run.
hooke::RunOptions read_exchange_options(const common::Arguments& arguments,
                                        const phone::Setup& setup);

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
    case phone::ModelKind::light:
      return use(phone::Experiment<phone::LightModel>(setup.rig));
  }
}

/// What would shorten a long run of this model.
inline const char* cure_for_long_work(phone::ModelKind model) {
  return model == phone::ModelKind::elastic
             ? "fewer segments, the light model or a shorter duration"
             : "a shorter duration";
}

/// Notes if one run of a search or a sweep is so long that its progress bar will be slow to tell.
/// A run ends with its exchange, so this is only a bound. Returns the cause, for that bar.
template <class Model>
std::string forecast_runs(const phone::Experiment<Model>& lab, const phone::Setup& setup,
                          hooke::RunOptions run, double runs) {
  std::string count = common::text("it makes about ", runs, " runs");
  if (phone::takes_long_steps(setup.model, run)) return count;
  run.integrator = phone::exchange_integrator(setup.model, run);
  try {
    const common::RunCost cost(lab, lab.state_at(setup.start), run,
                               cure_for_long_work(setup.model));
    std::string cause = count + ", and a run of " + cost.cause();
    if (const double most = cost.seconds_for(run.duration); most > 10)
      common::note_time("each run", "up to", most, cause);
    return cause;
  } catch (const hooke::Error&) {
    return count;  // The runs themselves say what is wrong with this start.
  }
}

}  // namespace app
