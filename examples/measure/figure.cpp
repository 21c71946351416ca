#include <set>

#include "measure/reading.hpp"
#include "measure/results.hpp"
#include "measure/showing.hpp"

namespace app {
namespace {

std::string unit_label(const hooke::recording::Trace& trace) {
  return " (" + (trace.unit.empty() ? "unit not known" : trace.unit) + ")";
}

std::string reading_label(const hooke::recording::Trace& trace) {
  std::string quantity(
      hooke::recording::names::quantity.at(static_cast<std::size_t>(trace.quantity)));
  std::ranges::replace(quantity, '_', ' ');
  return (quantity == "unknown" ? "reading" : quantity) + unit_label(trace);
}

/// The whole record with its stretches, beside the decay of each.
void add_stretches(common::Figure& figure, const Row& row) {
  const hooke::recording::Trace& whole = row.whole;
  common::Panel record{
      .title = short_name(row.file) + ": the whole record",
      .x_label = "time (s)",
      .y_label = reading_label(whole),
      .series = {curve("", whole.times, [&](std::size_t i) { return whole.values[i]; })},
      .bands = {{row.found.window.from, row.found.window.to, "window"}}};
  common::Panel rates{
      .title = "Each stretch's decay",
      .x_label = "time (s)",
      .y_label = "decay (1/s)",
      .series = {{"measured"}, {"no decay", {{whole.times.front(), 0}, {whole.times.back(), 0}}}}};
  for (const auto& [window, kind, frequency, decay] : row.found.stretches) {
    record.marks.push_back({window.from, kind_name(kind)});
    if (!decay) continue;
    std::vector<common::Point>& points = rates.series[0].points;
    points.insert(points.end(),
                  {{window.from, decay->value}, {window.to, decay->value}, {NAN, NAN}});
  }
  rates.marks = record.marks;
  figure.panels.insert(figure.panels.end(), {record, rates});
}

/// `value(point)` at each point of a curve.
template <class Value>
common::Series dots(std::string name, const hooke::recording::Curve& curve, const Value& value) {
  common::Series series{.name = std::move(name), .style = common::Style::dots};
  for (std::size_t i = 0; i < curve.points.size(); i += 1 + curve.points.size() / 2000)
    series.points.push_back({curve.points[i].at, value(curve.points[i])});
  return series;
}

/// `value(at)` over the span of a curve.
template <class Value>
common::Series fitted_line(const hooke::recording::Curve& curve, const Value& value) {
  const auto [low, high] = std::ranges::minmax(curve.points, {}, &hooke::recording::CurvePoint::at);
  common::Series series{"fitted"};
  for (int i = 0; i <= 500; ++i) {
    const double at = std::lerp(low.at, high.at, i / 500.0);
    series.points.push_back({at, value(at)});
  }
  return series;
}

/// A curve with its fit, and beside it the residuals.
template <class Model>
void add_curve(common::Figure& figure, const std::string& title,
               const hooke::recording::Curve& curve, const std::string& x_label,
               const std::string& y_label, const Model& model) {
  using hooke::recording::CurvePoint;
  figure.panels.push_back(
      {.title = title,
       .x_label = x_label,
       .y_label = y_label,
       .series = {fitted_line(curve, model),
                  dots("measured", curve, [](const CurvePoint& point) { return point.value; })}});
  figure.panels.push_back({.title = "Residual",
                           .x_label = x_label,
                           .y_label = "measured − fitted",
                           .series = {dots("", curve, [&](const CurvePoint& point) {
                             return point.value - model(point.at);
                           })}});
}

void add_resonance(common::Figure& figure, const CurveRow<hooke::recording::ResonanceFit>& row) {
  const hooke::recording::ResonanceFit& fit = row.fit;
  const bool sweep = row.curve.points[0].phase.has_value();
  add_curve(figure,
            with_sigma(fit.frequency.value, fit.frequency.sigma, "Hz") + ", Q " +
                with_sigma(fit.q.value, fit.q.sigma),
            row.curve, "frequency (Hz)",
            sweep ? "gain" : "amplitude" + unit_label({.unit = row.curve.unit}),
            [&](double hertz) { return std::abs(fit(hertz)); });
  if (!sweep) return;
  const double centre = std::arg(fit(fit.frequency.value));
  const auto in_degrees = [&](double phase) {
    return (centre + std::remainder(phase - centre, 2 * hooke::pi)) / hooke::degrees(1);
  };
  figure.panels.back() = {
      .title = "The response's phase",
      .x_label = "frequency (Hz)",
      .y_label = "phase (deg)",
      .series = {
          fitted_line(row.curve, [&](double hertz) { return in_degrees(std::arg(fit(hertz))); }),
          dots("measured", row.curve,
               [&](const auto& point) { return in_degrees(point.phase->value); })}};
}

void add_fit(common::Figure& figure, const Row& row) {
  const hooke::recording::Measurement& found = row.found;
  const hooke::recording::Trace& trace = found.trace;
  common::Series recorded =
      curve("recorded", trace.times, [&](std::size_t i) { return trace.values[i]; });
  recorded.style = common::Style::dots;
  figure.panels.push_back(
      {.title =
           short_name(row.file) + ": " + (trace.run.empty() ? "" : trace.run + ", ") + trace.name,
       .x_label = "time (s)",
       .y_label = reading_label(trace),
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
  common::Figure figure{.title = common::text(results.size(), " results"), .columns = 2};
  std::set<std::string> files;
  for (const auto& row : results.resonances) {
    add_resonance(figure, row);
    files.insert(row.file);
  }
  for (const auto& row : results.springs) {
    add_curve(figure, with_sigma(row.fit.spring_k.value, row.fit.spring_k.sigma, "N/m"), row.curve,
              "load (N)", "length (m)",
              [&](double load) { return row.fit.length.value + row.fit.slope * load; });
    files.insert(row.file);
  }
  const Row* before = nullptr;
  for (const Row& row : std::span(results.rows).first(count)) {
    files.insert(row.file);
    if (!row.whole.times.empty()) add_stretches(figure, row);
    // The modes of one column and window share their fit.
    if (before == nullptr || before->found.trace.values != row.found.trace.values)
      add_fit(figure, row);
    if (count <= 2 && !row.found.cycles.empty()) add_cycles(figure, row.found);
    before = &row;
  }
  if (files.size() == 1) figure.title = short_name(*files.begin());
  for (const Row& row :
       std::span(results.rows).first(files.size() == 1 && count <= 2 ? count : 0)) {
    const hooke::recording::Measurement& found = row.found;
    figure.subtitle +=
        (figure.subtitle.empty() ? "" : "; ") +
        with_sigma(found.frequency.value, found.frequency.sigma, "Hz") +
        (found.driven ? ", driven"
                      : ", decaying at " + with_sigma(found.decay.value, found.decay.sigma, "1/s"));
  }
  return figure;
}

}  // namespace app
