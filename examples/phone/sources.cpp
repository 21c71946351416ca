// From the command line to a setup.

#include "common/settings_file.hpp"
#include "phone/commands.hpp"

namespace app {
namespace {

bool light_model_holds(const phone::Rig& rig, const phone::Start& start) {
  try {
    const auto all = phone::warnings(phone::Experiment<phone::LightModel>(rig), start);
    return std::ranges::count(all, "light_model", &hooke::Warning::code) == 0;
  } catch (const hooke::NoAnswer&) {
    return false;
  }
}

}  // namespace

hooke::Settings read_stored(const common::Arguments& arguments) {
  const common::Arguments sources{arguments.parameters, {}};
  const std::string file = sources.text("rig");
  const std::string url = sources.text("link");
  if (!file.empty() && !url.empty())
    throw hooke::BadInput("link", "give either rig or link, not both");

  hooke::Settings stored =
      file.empty() ? phone::parse_link(url) : common::read_settings_file(file, "rig");
  if (!url.empty() && stored.empty()) {
    throw hooke::BadInput("link",
                          hooke::parse_query_string(url).empty()
                              ? "link holds no settings"
                              : "link holds no settings that count; the original's dX0 needs "
                                "icMode=cartesian, its wire springGeometry=direct, its moduli "
                                "wireMaterial=custom, and its tilts alignPhone=0");
  }
  return stored;
}

phone::Setup read_setup(const common::Arguments& arguments) {
  return read_setup(arguments, read_stored(arguments));
}

phone::Setup read_setup(const common::Arguments& arguments, const hooke::Settings& stored) {
  hooke::Settings flags = arguments.parameters;
  std::erase_if(flags,
                [](const hooke::Setting& flag) { return flag.key == "rig" || flag.key == "link"; });
  try {
    return phone::setup_from({stored, flags});
  } catch (const hooke::BadInput& error) {
    if (hooke::find_setting(stored, error.key()) == nullptr ||
        hooke::find_setting(flags, error.key()) != nullptr)
      throw;
    const std::string* file = hooke::find_setting(arguments.parameters, "rig");
    throw hooke::BadInput(error.key(),
                          (file != nullptr ? *file : "in the link") + ": " + error.what());
  }
}

phone::Setup read_setup_for_orbits(const common::Arguments& arguments, std::string_view knob) {
  const hooke::Settings stored = read_stored(arguments);
  phone::Setup setup = read_setup(arguments, stored);
  const auto among = [](const hooke::Settings& source, std::string_view key) {
    return hooke::find_setting(source, key) != nullptr;
  };
  if (among(stored, "model") || among(arguments.parameters, "model")) return setup;
  const hooke::Settings usual = phone::to_settings({});
  const auto has_keys = [&](phone::ModelKind model) {
    return std::ranges::all_of(phone::to_settings(setup), [&](const hooke::Setting& one) {
      const std::string* before = hooke::find_setting(usual, one.key);
      const bool given = one.key == knob || among(arguments.parameters, one.key) ||
                         before == nullptr || *before != one.value;
      return !given || phone::why_unused(model, setup.rig, one.key).empty() ||
             !phone::why_unused(phone::ModelKind::elastic, setup.rig, one.key).empty();
    });
  };
  const phone::Start start = setup.rig.drive_amplitude > 0
                                 ? phone::Start{.stretch = 0, .alpha = 0, .beta = 0}
                                 : setup.start;
  if (has_keys(phone::ModelKind::rigid) && !setup.rig.turns) {
    setup.model = phone::ModelKind::rigid;
  } else if (has_keys(phone::ModelKind::light) && light_model_holds(setup.rig, start)) {
    setup.model = phone::ModelKind::light;
  }
  return setup;
}

const Knob& read_knob(const common::Arguments& arguments) {
  if (!arguments.has("knob")) {
    throw hooke::BadInput("knob",
                          "name a knob: --knob extra_mass, cord_length, nuts_per_side, spring_k or "
                          "any other number of the rig");
  }
  return phone::knob_named(arguments.text("knob"));
}

hooke::RunOptions read_exchange_options(const common::Arguments& arguments,
                                        const phone::Setup& setup) {
  const auto given = [&](std::string_view key) {
    return hooke::find_setting(arguments.parameters, key) != nullptr;
  };
  hooke::RunOptions options = phone::SearchOptions{}.run;
  if (given("duration")) options.duration = setup.run.duration;
  if (given("step")) options.step = setup.run.step;
  if (given("integrator")) options.integrator = setup.run.integrator;
  if (given("accuracy")) options.accuracy = setup.run.accuracy;
  if (given("tolerance")) options.tolerance = setup.run.tolerance;
  return options;
}

}  // namespace app
