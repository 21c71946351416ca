#pragma once

// What hooke-phone says beside its answer: what it assumed, what it ignored, and what will not fit.

#include "common/report.hpp"
#include "phone/commands.hpp"

namespace app {

/// What a command does with its setup, which decides the keys that it reads.
enum class Work : unsigned char {
  modes,
  tuning,
  timing,
  exchange,
  run,
  storing,
  stability,
  response,
  section,
  fitting
};

/// A warning for each key that was set and has no effect on this work, or whose unit has probably
/// slipped. `varied` counts as set.
std::vector<hooke::Warning> key_warnings(const common::Arguments& arguments,
                                         const phone::Setup& setup, Work work,
                                         const std::vector<std::string>& varied = {});

/// The model, the rig and, if it matters, the start, in a line. It leaves out the `varied` keys.
std::string describe(const phone::Setup& setup, bool with_start,
                     const std::vector<std::string>& varied = {});

/// Adds that line below the table, and the same keys to the JSON as `assumed`.
void add_assumed(common::Report& report, const phone::Setup& setup, bool with_start,
                 const std::vector<std::string>& varied = {});

/// The library's warnings about a rig, but for the keys, which `key_warnings` covers.
template <class Model>
std::vector<hooke::Warning> rig_warnings(const phone::Experiment<Model>& lab,
                                         const phone::Start& start) {
  std::vector<hooke::Warning> all = phone::warnings(lab, start);
  std::erase_if(all, [](const hooke::Warning& warning) { return warning.code == "ignored"; });
  return all;
}

/// An offset at which the nuts that tune the rig also fit. A larger offset lengthens the pendulum,
/// which then needs more nuts, so the two are found together.
template <class Model>
std::string offset_advice(phone::Rig rig) {
  try {
    for (;;) {
      const phone::Tuning tuned = tune(phone::Experiment<Model>(rig), phone::Knob::nuts_per_side);
      const double needed = phone::offset_for_nuts(static_cast<int>(tuned.value));
      if (needed <= rig.attachment_offset + 1e-12) {
        return common::text("with an attachment_offset of ", rig.attachment_offset, " m, ",
                            tuned.value, " nuts give 2:1 and fit");
      }
      rig.attachment_offset = needed;
    }
  } catch (const hooke::Error&) {
    return "no attachment_offset fits as many as 2:1 needs; use heavier nuts, or extra_mass";
  }
}

/// The warnings for the rig that a user would build, with the knob turned to an answer.
template <class Model>
std::vector<hooke::Warning> warnings_at(const phone::Experiment<Model>& lab,
                                        const phone::Start& start, const Knob& knob, double value) {
  const phone::Rig built = with(lab.rig(), knob, value);
  std::vector<hooke::Warning> all = rig_warnings(phone::Experiment<Model>(built), start);
  for (hooke::Warning& warning : all) {
    if (warning.code != "nut_stack" || knob.key != "nuts_per_side") continue;
    phone::Rig roomier = built;
    roomier.attachment_offset = phone::offset_for_nuts(built.nuts_per_side);
    warning.message =
        common::text(value, " nuts do not fit under the eyebolt; ", offset_advice<Model>(roomier));
  }
  return all;
}

}  // namespace app
