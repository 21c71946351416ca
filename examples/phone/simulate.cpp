// The `simulate` command.

#include <hooke/phone/phyphox.hpp>
#include <iostream>

#include "common/destinations.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "common/segment_error.hpp"
#include "phone/advice.hpp"
#include "phone/run_plot.hpp"

namespace app {
namespace {

/// The sensor that `--format phyphox` writes; empty for our own CSV, which has them all.
std::optional<hooke::recording::Sensor> exported_sensor(const common::Arguments& arguments) {
  constexpr std::array<std::string_view, 2> formats{"csv", "phyphox"};
  const bool phyphox = arguments.has("format") &&
                       hooke::parse_choice("format", arguments.text("format"), formats) == 1;
  if (!arguments.has("sensor")) {
    return phyphox ? std::optional(hooke::recording::Sensor::accelerometer) : std::nullopt;
  }
  if (!phyphox) {
    throw hooke::BadInput("sensor", "sensor needs --format phyphox; the CSV has every sensor");
  }
  return static_cast<hooke::recording::Sensor>(
      hooke::parse_choice("sensor", arguments.text("sensor"), hooke::recording::names::sensor));
}

/// How far the phone is from where a spring with no segments would take it, m.
template <class Model>
std::optional<double> segment_error(const phone::Experiment<Model>& lab,
                                    const phone::Setup& setup) {
  return common::segment_error(
      setup.rig.segments, [&](double factor, const common::PathSink& sink) {
        phone::Rig rig = lab.rig();
        rig.segments = static_cast<int>(factor * rig.segments);
        const phone::Experiment<Model> cut(rig);
        return common::follow_path(cut, cut.model(), cut.state_at(setup.start), setup.run, sink);
      });
}

template <class Model>
std::optional<double> rough_segment_error(const phone::Experiment<Model>& lab,
                                          const phone::Setup& setup,
                                          const common::SegmentEstimate& estimate,
                                          const hooke::RunResult& result) {
  phone::Rig rig = lab.rig();
  rig.segments = rig.segments < 4 ? 2 * rig.segments : rig.segments / 2;
  const double factor = 1.0 * rig.segments / lab.rig().segments;
  const auto other = [&](const hooke::RunOptions& briefly, const common::PathSink& sink) {
    hooke::simulate(phone::Experiment<Model>(rig), setup.start, briefly,
                    [&](const phone::Sample& sample) { sink(sample.position.eigen()); });
  };
  return estimate.finish(common::SegmentEstimate::share_of(result, lab.rest().size(), factor),
                         factor, 1, other);
}

}  // namespace

void simulate(const common::Arguments& arguments) {
  phone::Setup setup = read_setup(arguments);
  if (arguments.has("check")) setup.run.check = hooke::PathCheck::measure;
  const std::optional<hooke::recording::Sensor> sensor = exported_sensor(arguments);
  // With --json the summary is the result, and the rows are written only to a file.
  const bool json = arguments.has("json");
  const bool to_file = common::writes_to_file(arguments);
  common::Destinations out(arguments);
  const std::vector<std::size_t> panels = common::chosen_panels(arguments, RunPlot::names);
  common::Report summary;
  summary.add_warnings(key_warnings(arguments, setup, Work::run));

  with_experiment(setup, [&](const auto& lab) {
    summary.add_warnings(rig_warnings(lab, setup.start));
    const auto start = lab.state_at(setup.start);
    hooke::RunOptions options = setup.run;
    options.pace = hooke::pace(lab, start);
    const std::string cause =
        common::forecast("simulating", lab, start, options, cure_for_long_work(setup.model));
    phone::Sample last;
    std::function<void(const phone::Sample&)> write_row;
    common::ProgressBar bar("simulating", cause, to_file || json || !common::output_is_terminal());
    const bool shaken = setup.rig.drive_amplitude > 0;
    // Against the checked run's three, the runs with these segments and twice as many cost five.
    const bool recut =
        setup.model == phone::ModelKind::elastic && arguments.has("check") && !shaken;
    const double share = recut ? 3.0 / 8 : 1;
    common::SegmentEstimate estimate(options);
    RunPlot plot;
    const hooke::RunResult result =
        hooke::simulate(lab, start, options, [&](const phone::Sample& sample) {
          if (sample.time == 0 && (to_file || !json)) {
            if (sensor) {
              write_row = phone::PhyphoxExport(out.result(), *sensor);
            } else {
              write_row = phone::CsvExport(out.result(), setup);
            }
          }
          if (write_row) write_row(sample);
          if (out.wants_plot()) plot.add(sample);
          if (sample.time > 0) bar.update(share * sample.time / setup.run.duration);
          if (setup.model == phone::ModelKind::elastic)
            estimate.add(sample.time, sample.position.eigen());
          last = sample;
          return out.result().good();
        });
    summary.add_run(result);
    if (shaken)
      summary.add("supplied", last.supplied, "J", "the work of the hook, as seen from it");
    if constexpr (requires { lab.model().spring(); }) {
      if (arguments.has("check") && shaken)
        summary.add_note("The error of the segments is measured only with a still hook.");
      summary.add_segment_error(
          recut ? segment_error(lab, setup) : rough_segment_error(lab, setup, estimate, result),
          recut);
    }
    for (const auto& [key, time, meaning] :
         {std::tuple("slack_time", last.slack_time, "with the line slack"),
          std::tuple("contact_time", last.contact_time, "with coils touching")}) {
      summary.add_json(key, time, time > 0 ? common::shown(time, "s") : "", meaning);
    }
    if (out.wants_plot()) {
      out.draw(plot.figure(describe(setup, true) + "; bounce " +
                               common::shown(lab.modes().f_bounce, "Hz") + ", swing " +
                               common::shown(lab.modes().f_swing, "Hz"),
                           setup.chart, panels));
    }
  });
  out.commit();
  summary.write(json ? std::cout : std::cerr, json);
}

}  // namespace app
