// The `resonance` command.

#include <iomanip>

#include "common/destinations.hpp"
#include "phone/advice.hpp"
#include "phone/target.hpp"

namespace app {
namespace {

/// With the error to two digits, and the value to match.
std::string shown(const Target& target, const Knob& knob) {
  const int decimals =
      knob.value.whole || target.error <= 0
          ? 0
          : std::max(0, 1 - static_cast<int>(std::floor(std::log10(target.error))));
  if (target.error <= 0) return common::shown(target.value, knob.unit);
  return common::text(std::fixed, std::setprecision(decimals), target.value, " ± ", target.error,
                      knob.unit.empty() ? "" : " ", knob.unit);
}

common::Figure scan_figure(const phone::Search& found, const Knob& knob,
                           const phone::Setup& setup) {
  const bool damped = setup.rig.damping != phone::Damping::none;
  const std::string key(knob.key);
  const std::optional<Target> target = target_of(found, knob);
  common::Panel amount{.title = "How much energy changes hands",
                       .x_label = knob.unit.empty() ? key : common::text(key, " (", knob.unit, ")"),
                       .y_label = damped ? "transfer (share of the start's energy)" : "exchange η",
                       .series = {{.style = common::Style::line_with_dots}}};
  if (target) {
    amount.marks = {{target->value, "build"}, {found.best.knob, "quickest"}};
    amount.bands = {{found.plateau[0], found.plateau[1], "allowed error"}};
  }
  if (found.linear_knob) amount.marks.push_back({*found.linear_knob, "linear 2:1"});
  common::Panel time = amount;
  time.title = "How soon";
  time.y_label = "exchange time (s)";
  bool any_timed = false;
  for (const auto& [value, exchange, failure] : found.scan) {
    constexpr double gap = std::numeric_limits<double>::quiet_NaN();
    const bool timed = failure.empty() && exchange.eta > hooke::ExchangeMeter::threshold &&
                       !exchange.cut_short && !exchange.died;
    any_timed = any_timed || timed;
    const double share = damped ? exchange.transfer : exchange.eta;
    amount.series[0].points.push_back({value, failure.empty() ? share : gap});
    time.series[0].points.push_back({value, timed ? exchange.time : gap});
  }
  common::Figure figure{target ? "Resonance at " + key + " = " + shown(*target, knob)
                               : "No resonance in this range of " + key,
                        describe(setup, true, {key}),
                        {amount}};
  if (any_timed) figure.panels.push_back(time);
  return figure;
}

nlohmann::ordered_json scan_json(const phone::Search& found) {
  nlohmann::ordered_json scan = nlohmann::ordered_json::array();
  for (const auto& [value, exchange, failure] : found.scan) {
    if (failure.empty()) {
      scan.push_back({{"knob", value},
                      {"eta", exchange.eta},
                      {"exchange_time", exchange.time},
                      {"cut_short", exchange.cut_short},
                      {"transfer", exchange.transfer},
                      {"died", exchange.died}});
    } else {
      scan.push_back({{"knob", value},
                      {"eta", nullptr},
                      {"exchange_time", nullptr},
                      {"transfer", nullptr},
                      {"failure", failure}});
    }
  }
  return scan;
}

void add_target(common::Report& report, const phone::Search& found, const Knob& knob,
                const phone::Rig& rig) {
  const std::optional<Target> target = target_of(found, knob);
  const std::optional<double> now = knob.value.get(rig);
  const bool in_tune = target && now && *now >= found.plateau[0] && *now <= found.plateau[1];
  if (target) {
    report.add_json(
        "build_knob", target->value, shown(*target, knob),
        common::text(knob.key, " to build",
                     knob.value.whole ? ", the nearest whole number" : ", and its allowed error"));
    report.add_json("build_error", target->error);
  } else {
    report.add_json("build_knob", nullptr, "none", "no setting in this range gives an exchange");
    report.add_json("build_error", nullptr);
  }
  report.add_json("in_tune", in_tune);
  if (in_tune) {
    report.add_note(common::text("The rig is already in tune: its ", knob.key, " of ",
                                 common::shown(*now, knob.unit), " lies on the plateau."));
  }
}

void add_findings(common::Report& report, const phone::Search& found, const Knob& knob, bool damped,
                  double tie) {
  const auto add_trial = [&](const std::string& name, const hooke::Trial& trial, const char* what) {
    report.add(name + "_knob", trial.knob, knob.unit, what);
    report.add(name + "_transfer", trial.exchange.transfer, "",
               "the most energy gained there, as a share of the start's");
    report.add(name + "_eta", trial.exchange.eta, "",
               damped ? "the change in the share of what damping has left"
                      : "the share of the energy that changes hands there");
  };
  report.add_json(
      "plateau", found.plateau,
      common::shown(found.plateau[0]) + " to " + common::shown(found.plateau[1], knob.unit),
      common::text("where ", damped ? "transfer" : "eta", " is within ", tie, " of its peak"));
  add_trial("peak", found.peak, "where most energy changes hands");
  add_trial("best", found.best, "the quickest exchange on the plateau, often at its edge");
  report.add("best_time", found.best.exchange.time, "s", "the time of that exchange");
  report.add("linear_knob", found.linear_knob, knob.unit, "for 2:1 at small amplitude");
  report.add_json("scan", scan_json(found));
}

}  // namespace

void resonance(const common::Arguments& arguments) {
  const Knob& knob = read_knob(arguments);
  const std::vector varied{std::string(knob.key)};
  const phone::Setup setup = read_setup(arguments);
  phone::SearchOptions options{.from = arguments.quantity("from", knob.unit),
                               .to = arguments.quantity("to", knob.unit)};
  options.tie = arguments.quantity("tie", "").value_or(options.tie);
  options.run = read_exchange_options(arguments, setup);
  options.threads = common::read_threads(arguments);
  common::Destinations out(arguments);
  common::Report report;
  report.add_warnings(key_warnings(arguments, setup, Work::exchange, varied));

  phone::Search found;
  std::vector<hooke::Warning> of_rig;
  with_experiment(setup, [&](const auto& lab) {
    common::ProgressBar bar("searching", forecast_runs(lab, setup, options.run, 32));
    options.progress = [&](double fraction) {
      bar.update(fraction);
      return true;
    };
    found = phone::find_resonance(lab, setup.start, knob, options);
    const std::optional<Target> target = target_of(found, knob);
    of_rig = warnings_at(lab, setup.start, knob, target ? target->value : found.best.knob);
  });

  report.add_warnings(found.warnings);
  report.add_warnings(of_rig);
  add_target(report, found, knob, setup.rig);
  add_findings(report, found, knob, setup.rig.damping != phone::Damping::none, options.tie);
  report.add_json("light_scan", found.light_scan);
  if (found.light_scan)
    report.add_note("The scan is the light model's, and the elastic model confirmed the answer.");
  add_assumed(report, setup, true, varied);
  report.write(out.result(), arguments.has("json"));
  if (out.wants_plot()) out.draw(scan_figure(found, knob, setup));
  out.commit();
}

}  // namespace app
