// The `resonance` command.

#include "common/destinations.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "phone/commands.hpp"

namespace app {
namespace {

common::Figure scan_figure(const phone::Search& found, const hooke::Parameter<phone::Rig>& knob) {
  const std::string unit(knob.unit);
  common::Panel eta{.title = "How much energy changes hands",
                    .x_label = std::string(knob.key) + (unit.empty() ? "" : " (" + unit + ")"),
                    .y_label = "exchange η",
                    .series = {{.style = common::Style::line_with_dots}},
                    .marks = {{found.peak.knob, "peak"}, {found.best.knob, "best"}},
                    .bands = {{found.plateau[0], found.plateau[1], "plateau"}}};
  if (found.linear_knob) eta.marks.push_back({*found.linear_knob, "linear 2:1"});
  common::Panel time = eta;
  time.title = "How soon";
  time.y_label = "exchange time (s)";
  for (const auto& [value, exchange, failure] : found.scan) {
    constexpr double gap = std::numeric_limits<double>::quiet_NaN();
    const bool timed =
        failure.empty() && exchange.eta > hooke::ExchangeMeter::threshold && !exchange.cut_short;
    eta.series[0].points.push_back({value, failure.empty() ? exchange.eta : gap});
    time.series[0].points.push_back({value, timed ? exchange.time : gap});
  }
  return {"The real 2:1 resonance",
          "best at " + common::shown(found.best.knob, unit) +
              ": η = " + common::shown(found.best.exchange.eta) + " in " +
              common::shown(found.best.exchange.time, "s"),
          {eta, time}};
}

nlohmann::ordered_json scan_json(const phone::Search& found) {
  nlohmann::ordered_json scan = nlohmann::ordered_json::array();
  for (const auto& [value, exchange, failure] : found.scan) {
    if (failure.empty()) {
      scan.push_back({{"knob", value},
                      {"eta", exchange.eta},
                      {"exchange_time", exchange.time},
                      {"cut_short", exchange.cut_short}});
    } else {
      scan.push_back(
          {{"knob", value}, {"eta", nullptr}, {"exchange_time", nullptr}, {"failure", failure}});
    }
  }
  return scan;
}

}  // namespace

void resonance(const common::Arguments& arguments) {
  const phone::Knob knob = read_knob(arguments);
  const std::string_view unit = parameter_of(knob).unit;
  const phone::Setup setup = read_setup(arguments);
  phone::SearchOptions options{.from = arguments.quantity("from", unit),
                               .to = arguments.quantity("to", unit)};
  options.tie = arguments.quantity("tie", "").value_or(options.tie);
  options.run = read_exchange_options(arguments, setup);
  options.threads = read_threads(arguments);
  common::Destinations out(arguments);

  phone::Search found;
  with_experiment(setup, [&](const auto& lab) {
    common::ProgressBar bar("searching");
    options.progress = [&](double fraction) {
      bar.update(fraction);
      return true;
    };
    found = phone::find_resonance(lab, setup.start, knob, options);
    const auto of_rig = warnings_at(lab, setup.start, knob, found.best.knob);
    found.warnings.insert(found.warnings.end(), of_rig.begin(), of_rig.end());
  });

  common::Report report;
  report.add_warnings(found.warnings);
  report.add("linear_knob", found.linear_knob, unit,
             std::string(parameter_of(knob).key) + " for 2:1 at small amplitude");
  report.add("peak_knob", found.peak.knob, unit, "where most energy changes hands");
  report.add("peak_eta", found.peak.exchange.eta, "", "the share that does");
  report.add_json("plateau", found.plateau,
                  common::shown(found.plateau[0]) + " to " + common::shown(found.plateau[1], unit),
                  "within " + common::shown(options.tie) + " of that share");
  report.add("best_knob", found.best.knob, unit, "the quickest exchange on the plateau");
  report.add("best_eta", found.best.exchange.eta, "", "its share");
  report.add("best_time", found.best.exchange.time, "s", "and its time");
  report.add_json("scan", scan_json(found));
  report.write(out.result(), arguments.has("json"));
  if (out.wants_plot()) out.draw(scan_figure(found, parameter_of(knob)));
  out.commit();
}

}  // namespace app
