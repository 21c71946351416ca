// The `simulate` command.

#include <iostream>

#include "common/destinations.hpp"
#include "common/progress.hpp"
#include "common/report.hpp"
#include "phone/commands.hpp"
#include "phone/run_plot.hpp"

namespace app {

void simulate(const common::Arguments& arguments) {
  const phone::Setup setup = read_setup(arguments);
  if (arguments.has("format")) {
    hooke::parse_choice("format", arguments.text("format"), std::array<std::string_view, 1>{"csv"});
  }
  // With --json the summary is the result, and the rows are written only to a file.
  const bool json = arguments.has("json");
  const bool to_file = common::writes_to_file(arguments);
  common::Destinations out(arguments);
  common::Report summary;

  with_experiment(setup, [&](const auto& lab) {
    summary.add_warnings(phone::warnings(lab, setup.start));
    phone::Sample last;
    std::optional<phone::CsvExport> csv;
    std::optional<common::ProgressBar> bar;
    if (to_file || json || !common::output_is_terminal()) bar.emplace("simulating");
    RunPlot plot;
    const hooke::RunResult result =
        phone::simulate(lab, setup.start, setup.run, [&](const phone::Sample& sample) {
          if (sample.time == 0 && (to_file || !json)) csv.emplace(out.result(), setup);
          if (csv) (*csv)(sample);
          if (out.wants_plot()) plot.add(sample);
          if (bar && sample.time > 0) bar->update(sample.time / setup.run.duration);
          last = sample;
          return out.result().good();
        });
    summary.add_run(result);
    for (const auto& [key, time, meaning] :
         {std::tuple("slack_time", last.slack_time, "with the line slack"),
          std::tuple("contact_time", last.contact_time, "with coils touching")}) {
      summary.add_json(key, time, time > 0 ? common::shown(time, "s") : "", meaning);
    }
    if (out.wants_plot()) {
      out.draw(
          plot.figure(std::string(phone::names::model.at(static_cast<std::size_t>(setup.model))) +
                          " model; bounce " + common::shown(lab.modes().f_bounce, "Hz") +
                          ", swing " + common::shown(lab.modes().f_swing, "Hz"),
                      setup.chart));
    }
  });
  out.commit();
  summary.write(json ? std::cout : std::cerr, json);
}

}  // namespace app
