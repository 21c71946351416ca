// The `stability` command.

#include <hooke/phone/stability.hpp>
#include <iomanip>

#include "common/destinations.hpp"
#include "common/steady_curves.hpp"
#include "phone/advice.hpp"

namespace app {
namespace {

common::Figure tongue_figure(const std::vector<phone::UnstableBand>& bands, const Knob& knob,
                             const phone::Setup& setup, double stretch) {
  const std::string key(knob.key);
  common::Series edge{.name = "the edge: a swing grows above it"};
  for (std::size_t i = bands.size(); i-- > 0;)
    edge.points.push_back({bands[i].low.value_or(common::no_value), 100 * bands[i].stretch});
  for (const phone::UnstableBand& band : bands)
    edge.points.push_back({band.high.value_or(common::no_value), 100 * band.stretch});
  const common::Series rig{"this rig and start",
                           {{knob.value.get(setup.rig).value_or(0), 100 * stretch}},
                           common::Style::dots};
  return {"Where a bounce makes a swing grow",
          describe(setup, false, {key}),
          {{.title = "The 2:1 tongue, from Floquet's multipliers",
            .x_label = knob.unit.empty() ? key : common::text(key, " (", knob.unit, ")"),
            .y_label = "stretch (cm)",
            .series = {edge, rig}}}};
}

nlohmann::ordered_json edge_json(std::optional<double> edge) {
  return edge ? nlohmann::ordered_json(*edge) : nullptr;
}

std::string band_text(const phone::UnstableBand& band, std::string_view unit) {
  const auto shown = [](double edge) { return common::text(std::setprecision(4), edge, " "); };
  if (band.low && band.high) return common::text(shown(*band.low), "to ", shown(*band.high), unit);
  if (band.low) return common::text("from ", shown(*band.low), unit);
  return band.high ? common::text("up to ", shown(*band.high), unit) : "all that were tried";
}

bool is_within(const std::vector<phone::UnstableBand>& own, double value) {
  return !own.empty() && own[0].low.value_or(value) <= value &&
         value <= own[0].high.value_or(value);
}

void add_band(common::Report& report, const std::vector<phone::UnstableBand>& own,
              const Knob& knob) {
  if (own.empty()) {
    report.add_json("band", nullptr, "none",
                    common::text("no ", knob.key, " makes a swing grow under this bounce"));
    return;
  }
  const auto [stretch, low, high] = own[0];
  report.add_json("band", nlohmann::ordered_json::array({edge_json(low), edge_json(high)}),
                  band_text(own[0], knob.unit),
                  common::text("the ", knob.key, " at which a swing grows under this bounce"));
}

}  // namespace

void stability(const common::Arguments& arguments) {
  const std::string_view named =
      arguments.has("knob") ? phone::knob_named(arguments.text("knob")).key : "";
  const phone::Setup setup = read_setup_for_orbits(arguments, named);
  const bool by_wire = !phone::why_unused(setup.model, setup.rig, "spring_k").empty();
  const std::string_view usual = by_wire ? "turns" : "spring_k";
  const Knob& knob = phone::knob_named(named.empty() ? usual : named);
  const double stretch =
      std::abs(setup.start.is_cartesian() ? setup.start.dz.value_or(0) : setup.start.stretch);
  if (stretch == 0)
    throw hooke::BadInput("stretch", "the start has no bounce; give one, as with --stretch 4cm");
  const double most = arguments.quantity("to", "m").value_or(1.5 * stretch);
  if (!(most > 0))
    throw hooke::BadInput("to", "to is " + arguments.text("to") + ", but must be above 0 m");
  const int count = common::read_count(arguments, 50, 1);
  common::Destinations out(arguments);
  common::Report report;
  report.add_warnings(key_warnings(arguments, setup, Work::stability));

  std::vector<double> stretches;
  if (out.wants_plot() || arguments.has("count") || arguments.has("to")) {
    for (int i = 1; i <= count; ++i) stretches.push_back(most * i / count);
  }
  std::vector<phone::UnstableBand> bands;
  with_experiment(setup, [&](const auto& lab) {
    report.add_warnings(rig_warnings(lab, {.stretch = stretch, .alpha = 0, .beta = 0}));
    common::ProgressBar bar("solving",
                            "it runs a bounce for each way in which the rig can move; "
                            "use the light or the rigid model, or a smaller count");
    const double growth = phone::growth_rate(lab, stretch);
    const auto own = phone::tongue(lab, knob, std::span(&stretch, 1));
    const bool rocks = growth > 0 && !is_within(own, knob.value.get(setup.rig).value_or(0));
    report.add("growth_rate", growth, "1/s",
               common::text("of a small ", rocks ? "rocking" : "swing", " under a bounce of ",
                            common::shown(stretch, "m"),
                            rocks ? "; this rig is outside the swing's band" : ""));
    const double share = 1 / (3 + static_cast<double>(stretches.size()));
    add_band(report, own, knob);
    const double sag = std::max(stretch, lab.weight() / lab.bounce_stiffness());
    const std::optional<double> least =
        phone::least_stretch(lab, sag, common::progress_of(bar, 2 * share, 3 * share));
    if (least) {
      report.add("least_stretch", least, "m", "the least bounce under which a swing grows");
    } else {
      report.add_json("least_stretch", nullptr, "none",
                      "no bounce up to " + common::shown(sag, "m") + " makes a swing grow");
    }
    if (!stretches.empty())
      bands = phone::tongue(lab, knob, stretches, common::progress_of(bar, 3 * share));
  });

  report.add_json("knob", knob.key);
  nlohmann::ordered_json edges = nlohmann::ordered_json::array();
  for (const auto& [size, low, high] : bands)
    edges.push_back({{"stretch", size}, {"low", edge_json(low)}, {"high", edge_json(high)}});
  if (!stretches.empty()) report.add_json("edges", edges);
  if (setup.rig.damping != phone::Damping::none)
    report.add_note("The bounce is held at its size, so only the swing feels the damping.");
  add_assumed(report, setup, false);
  report.write(out.result(), arguments.has("json"));
  if (out.wants_plot()) out.draw(tongue_figure(bands, knob, setup, stretch));
  out.commit();
}

}  // namespace app
