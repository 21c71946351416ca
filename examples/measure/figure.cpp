#include "measure/reading.hpp"
#include "measure/results.hpp"
#include "measure/showing.hpp"

namespace app {
namespace {

std::string unit_label(const hooke::recording::Trace& trace) {
  return " (" + (trace.unit.empty() ? "unit not known" : trace.unit) + ")";
}

void add_fit(common::Figure& figure, const Row& row) {
  const hooke::recording::Measurement& found = row.found;
  const hooke::recording::Trace& trace = found.trace;
  common::Series recorded =
      curve("recorded", trace.times, [&](std::size_t i) { return trace.values[i]; });
  recorded.style = common::Style::dots;
  std::string quantity(
      hooke::recording::names::quantity.at(static_cast<std::size_t>(trace.quantity)));
  std::ranges::replace(quantity, '_', ' ');
  figure.panels.push_back(
      {.title =
           short_name(row.file) + ": " + (trace.run.empty() ? "" : trace.run + ", ") + trace.name,
       .x_label = "time (s)",
       .y_label = (quantity == "unknown" ? "reading" : quantity) + unit_label(trace),
       .series = {curve("fitted", trace.times, [&](std::size_t i) { return found.fitted[i]; }),
                  recorded}});
  figure.panels.push_back(
      {.title = common::text("Residual: ", std::setprecision(2),
                             100 * std::sqrt(1 - found.explained), "% of the signal"),
       .x_label = "time (s)",
       .y_label = "recorded − fitted" + unit_label(trace),
       .series = {curve("", trace.times,
                        [&](std::size_t i) { return trace.values[i] - found.fitted[i]; })}});
}

void add_cycles(common::Figure& figure, const hooke::recording::Measurement& found) {
  common::Series amplitudes{.style = common::Style::dots};
  common::Series periods{.style = common::Style::dots};
  const std::size_t stride = 1 + found.cycles.size() / 1000;
  for (std::size_t i = 0; i < found.cycles.size(); i += stride) {
    const auto& [time, period, amplitude] = found.cycles[i];
    amplitudes.points.push_back({time, amplitude.value});
    periods.points.push_back({amplitude.value, period.value});
  }
  const std::string amplitude = "amplitude" + unit_label(found.trace);
  figure.panels.push_back({.title = "Each cycle's amplitude",
                           .x_label = "time (s)",
                           .y_label = amplitude,
                           .series = {amplitudes}});
  figure.panels.push_back({.title = "Each cycle's period",
                           .x_label = amplitude,
                           .y_label = "period (s)",
                           .series = {periods}});
}

}  // namespace

common::Figure figure_of(const Results& results) {
  const std::size_t count = std::min(results.rows.size(), most_drawn);
  common::Figure figure{.title = common::text(count, " oscillations"), .columns = 2};
  if (count == 1) {
    const hooke::recording::Measurement& found = results.rows[0].found;
    figure.title = short_name(results.rows[0].file);
    figure.subtitle = with_sigma(found.frequency.value, found.frequency.sigma, "Hz") +
                      ", decaying at " + with_sigma(found.decay.value, found.decay.sigma, "1/s");
  }
  for (const Row& row : std::span(results.rows).first(count)) {
    add_fit(figure, row);
    if (count <= 2 && !row.found.cycles.empty()) add_cycles(figure, row.found);
  }
  return figure;
}

}  // namespace app
