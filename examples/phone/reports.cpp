// The commands that answer with a few numbers.

#include "common/destinations.hpp"
#include "common/report.hpp"
#include "phone/advice.hpp"

namespace app {
namespace {

/// Calls `fill(report, setup, experiment)`, and prints the report with what it assumed.
template <class Fill>
void print_report(const common::Arguments& arguments, Work work, const Fill& fill,
                  const std::vector<std::string>& varied = {}) {
  const phone::Setup setup = read_setup(arguments);
  common::Destinations out(arguments);
  common::Report report;
  report.add_warnings(key_warnings(arguments, setup, work, varied));
  with_experiment(setup, [&](const auto& lab) { fill(report, setup, lab); });
  add_assumed(report, setup, work == Work::timing, varied);
  report.write(out.result(), arguments.has("json"));
  out.commit();
}

constexpr const char* ratio_meaning = "f_bounce / 2 f_swing; 1 at the linear resonance";

}  // namespace

void modes(const common::Arguments& arguments) {
  print_report(
      arguments, Work::modes,
      []<class Model>(common::Report& report, const phone::Setup& setup,
                      const phone::Experiment<Model>& lab) {
        const phone::Modes& found = lab.modes();
        report.add_warnings(rig_warnings(lab, setup.start));
        report.add("rest_depth", lab.rest_depth(), "m", "centre of mass below the hook");
        report.add("f_bounce", found.f_bounce, "Hz", "up and down");
        report.add("f_swing", found.f_swing, "Hz", "swing in the plane of the screen");
        report.add("f_swing_y", found.f_swing_y, "Hz", "swing across it");
        report.add("f_rock", found.f_rock, "Hz",
                   "rocking on the eyebolt, in the plane of the screen");
        report.add("f_rock_y", found.f_rock_y, "Hz", "rocking across it");
        report.add("f_twist", found.f_twist, "Hz", "twist about the vertical");
        report.add("f_surge", found.f_surge, "Hz", "the first wave along the spring");
        report.add("f_max", found.f_max, "Hz", "the highest mode");
        report.add("ratio", found.ratio(), "", ratio_meaning);
        report.add("de_sousa_f", found.de_sousa_f(), "", "(f_swing / f_bounce)^2; 0.25 there");
        std::optional<double> wire_diameter, turns, static_yaw, loaded, unloaded, mass;
        if constexpr (requires { lab.model().coil(); }) {
          const hooke::Coil& coil = lab.model().coil();
          wire_diameter = coil.wire_diameter;
          turns = coil.turns;
          mass = coil.mass();
          loaded = phone::hanging_rate(coil, load_of(setup.rig).mass, setup.rig.gravity);
          unloaded = hooke::LoveHelix<>(coil).free_stiffness(coil.free_length);
          static_yaw = lab.model().static_yaw();
        } else if (!phone::why_unused(setup.model, setup.rig, "spring_k").empty()) {
          wire_diameter = setup.rig.wire_diameter;
          turns = setup.rig.turns;
          mass = lab.model().ideal_spring().mass;
          loaded = lab.model().ideal_spring().stiffness;
        }
        report.add("wire_diameter", wire_diameter, "m",
                   setup.rig.turns ? "as given" : "from calibration");
        report.add("turns", turns, "", "active turns");
        report.add("spring_k", loaded, "N/m", "the wire's rate under this load");
        report.add("spring_k_unloaded", unloaded, "N/m", "and under none");
        report.add("spring_mass", mass, "kg", "the wire's mass");
        report.add("static_yaw", static_yaw, "rad", "how far the load turns the spring's end");
        report.add("step", phone::schedule(lab, setup.start, setup.run).step, "s",
                   "time step for this start");
      });
}

void tune(const common::Arguments& arguments) {
  const Knob& knob = read_knob(arguments);
  const std::string key(knob.key);
  const auto fill = [&](common::Report& report, const phone::Setup& setup, const auto& lab) {
    const phone::Tuning tuning = phone::tune(lab, knob);
    report.add_warnings(warnings_at(lab, setup.start, knob, tuning.value));
    report.add("value", tuning.value, knob.unit,
               knob.value.whole ? key + ", the nearest whole number" : key);
    report.add("ratio", tuning.ratio, "", ratio_meaning);
    report.add_json("in_tune", tuning.in_tune);
    if (tuning.in_tune) {
      report.add_note("The rig is already in tune: as given, its ratio is " +
                      common::shown(lab.modes().ratio()) + ".");
    }
  };
  print_report(arguments, Work::tuning, fill, {key});
}

void frequencies(const common::Arguments& arguments) {
  print_report(
      arguments, Work::timing,
      [](common::Report& report, const phone::Setup& setup, const auto& lab) {
        report.add_warnings(rig_warnings(lab, setup.start));
        common::ProgressBar bar(
            "timing", common::text("it follows 20 bounces and 20 swings in steps of ",
                                   phone::schedule(lab, setup.start).step, " s",
                                   setup.model == phone::ModelKind::elastic
                                       ? "; for less, use fewer segments or the light model"
                                       : ""));
        const phone::Frequencies found = phone::frequencies(lab, setup.start, [&](double fraction) {
          bar.update(fraction);
          return true;
        });
        const auto against = [](double linear) {
          return "; " + common::shown(linear, "Hz") + " when small";
        };
        report.add("f_bounce", found.f_bounce, "Hz",
                   "with the start's stretch" + against(lab.modes().f_bounce));
        report.add("f_swing", found.f_swing, "Hz",
                   "with the start's swing" + against(lab.modes().f_swing));
        report.add("ratio", found.ratio(), "", "f_bounce / 2 f_swing");
      });
}

void link(const common::Arguments& arguments) {
  const phone::Setup setup = read_setup(arguments);
  const std::string query = phone::to_link(setup);
  common::Destinations out(arguments);
  common::Report report;
  report.add_warnings(key_warnings(arguments, setup, Work::storing));
  if (arguments.has("json")) {
    report.add_json("link", query);
    report.write(out.result(), true);
  } else {
    out.result() << query << '\n';
  }
  out.commit();
}

}  // namespace app
